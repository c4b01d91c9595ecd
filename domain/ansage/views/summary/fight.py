"""The summary of one fight. It keeps no history alive, so a campaign's can be held at once."""

from msgspec import Struct

from ansage.history.history import History
from ansage.rules.state import Fight
from ansage.views.scenes import Account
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
    return summary_of(Account(history, players=players), number)


def summary_of(account: Account, number: int) -> FightSummary:
    last = account.last
    told = list(passages(account.scenes, number, max(last.rounds_played, 1)))
    balance = curve(told)
    return FightSummary(
        number,
        last,
        durations(account.history.past(), last.rounds_played),
        [deed for passage in told for deed in deeds(passage)],
        balance,
        chosen(candidates(told, last, balance.turning_point)),
    )
