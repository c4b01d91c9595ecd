"""The summary of one fight. It keeps no history alive, so a campaign's can be held at once."""

from msgspec import Struct

from ansage.history.history import History
from ansage.rules.state import Fight
from ansage.views.secrets.state import for_players
from ansage.views.summary.curve import Curve, curve
from ansage.views.summary.deeds import Deed, deeds
from ansage.views.summary.durations import Duration, durations
from ansage.views.summary.moments import Moment, chosen
from ansage.views.summary.passages import passages
from ansage.views.summary.telling import candidates


class FightSummary(Struct, frozen=True):
    number: int
    last: Fight
    """As it ended or stands, and as the audience knows it."""
    rounds: list[Duration]
    deeds: list[Deed]
    curve: Curve
    moments: list[Moment]


def summarise(history: History, number: int = 1, *, players: bool = False) -> FightSummary:
    past = history.past()
    last = for_players(history.fight) if players else history.fight
    told = list(passages(past, number, max(last.rounds_played, 1), players=players))
    balance = curve(told)
    return FightSummary(
        number,
        last,
        durations(past, last.rounds_played),
        [deed for passage in told for deed in deeds(passage)],
        balance,
        chosen(candidates(told, last, balance.turning_point)),
    )
