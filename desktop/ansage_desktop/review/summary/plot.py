"""Where things lie in the chart of a summary, from 0 to 1 in both directions."""

from itertools import groupby

from msgspec import Struct

from ansage.language import _
from ansage.rules.profile import ENEMIES, PARTY
from ansage.views.emblems import Emblem, side_emblem
from ansage.views.summary.durations import Duration, together
from ansage.views.summary.fight import FightSummary
from ansage.views.summary.totals import Summary
from ansage.views.summary.unfolded_steps import Place
from ansage.wording import terms

MOST_CURVES = 8
"""Of more fights, the chart shows only what each left of the party."""


class Section(Struct, frozen=True):
    """A round, or one of several fights."""

    start: float
    title: str
    number: int
    duration: Duration


class Trace(Struct, frozen=True):
    side: str
    emblem: Emblem
    points: list[tuple[float, float]]
    end: float


class Spot(Struct, frozen=True):
    x: float
    place: Place
    shares: dict[str, float]


class Plot:
    def __init__(self, summary: Summary) -> None:
        self.sections: list[Section] = []
        self.traces: list[Trace] = []
        self.spots: list[Spot] = []
        fights = summary.fights
        self.is_outcomes = len(fights) > MOST_CURVES
        if len(fights) == 1:
            self._rounds(fights[0])
            return
        for index, fight in enumerate(fights):
            start, width = index / len(fights), 1 / len(fights)
            title = terms.title(fight.last.title)
            self.sections.append(Section(start, title, fight.number, together(fight.rounds)))
            count = len(fight.curve.places)
            if self.is_outcomes and count:
                self._add(fight, {count - 1: start}, start + width, (PARTY,))
            elif count:
                xs = {at: start + 0.94 * width * at / count for at in range(count)}
                self._add(fight, xs, start + 0.94 * width, (PARTY, ENEMIES))

    def spot_of(self, place: Place) -> Spot | None:
        """The last at or before that place in its fight. Of outcomes, there is only one."""
        own = [each for each in self.spots if each.place.fight == place.fight]
        earlier = [each for each in own if each.place.order <= place.order]
        return (earlier or own)[-1 if earlier else 0] if own else None

    def _rounds(self, fight: FightSummary) -> None:
        """Each round is as wide as the others, and its changes are spread evenly."""
        places, count, xs = fight.curve.places, max(len(fight.rounds), 1), {0: 0.0}
        for number, duration in enumerate(fight.rounds, 1):
            title = _("Round {number}").format(number=number)
            self.sections.append(Section((number - 1) / count, title, number, duration))
        for round_, run in groupby(range(1, len(places)), key=lambda at: places[at].round):
            changes = list(run)
            for rank, at in enumerate(changes, 1):
                xs[at] = (round_ - 1 + rank / (len(changes) + 1)) / count
        if places:
            self._add(fight, xs, 1, tuple(fight.last.sides))

    def _add(
        self, fight: FightSummary, xs: dict[int, float], end: float, sides: tuple[str, ...]
    ) -> None:
        lines = [line for line in fight.curve.lines if line.side in sides]
        for line in lines:
            points = [(x, line.shares[at]) for at, x in xs.items()]
            self.traces.append(Trace(line.side, side_emblem(fight.last, line.side), points, end))
        for at, x in xs.items():
            shares = {line.side: line.shares[at] for line in lines}
            self.spots.append(Spot(x, fight.curve.places[at], shares))
