"""The summary of one fight. It keeps no history alive, so a campaign's can be held at once."""

from msgspec import Struct

from ansage.history.history import History
from ansage.rules.profile import HeroId
from ansage.rules.state import Fight
from ansage.rules.values import Id
from ansage.views.scenes import KnownFight
from ansage.views.summary.contributions import Contribution, contributions
from ansage.views.summary.curve import Curve, curve
from ansage.views.summary.durations import Duration, durations
from ansage.views.summary.moment_candidates import candidates
from ansage.views.summary.moments import Moment, chosen
from ansage.views.summary.unfolded_steps import unfolded_steps


class FightSummary(Struct, frozen=True):
    number: int
    last: Fight
    """As it ended or stands, and as the audience knows it."""
    rounds: list[Duration]
    contributions: list[Contribution]
    curve: Curve
    moments: list[Moment]
    heroes: dict[Id, HeroId]
    """Who is the same in other fights, whatever they are called there."""


def summarise(history: History, number: int = 1, *, players: bool = False) -> FightSummary:
    return summary_of(KnownFight(history, players=players), number)


def summary_of(known_fight: KnownFight, number: int) -> FightSummary:
    last = known_fight.last
    told = list(unfolded_steps(known_fight.scenes, number, max(last.rounds_played, 1)))
    balance = curve(told)
    return FightSummary(
        number,
        last,
        durations(known_fight.history.past(), last.rounds_played),
        [contribution for unfolded in told for contribution in contributions(unfolded)],
        balance,
        chosen(candidates(told, last, balance.turning_point)),
        {each.id: each.hero for each in known_fight.history.fight.cast},
    )
