"""Who did what, as a table: a group shares a row that opens, and so do the others of each fight."""

from collections.abc import Sequence
from itertools import groupby

from msgspec import Struct

from ansage.views.emblems import Emblem, emblem
from ansage.views.summary.contributions import Figure
from ansage.views.summary.fight import FightSummary
from ansage.views.summary.totals import Summary, Tally
from ansage.wording import terms


class Row(Struct, frozen=True, eq=False):
    title: str
    tallies: Sequence[Tally]
    emblem: Emblem | None
    depth: int = 0
    """How many rows it lies within."""

    @property
    def opens(self) -> bool:
        return self.emblem is None or len(self.tallies) > 1

    def total(self, *figures: Figure) -> int:
        return sum(tally.total(figure) for tally in self.tallies for figure in figures)

    def within(self) -> list["Row"]:
        if self.emblem is None:
            return _groups(self.tallies, self.depth + 1)
        return [_row([each], self.depth + 1) for each in self.tallies]


def rows(summary: Summary) -> list[Row]:
    heroes = [_row([each], 0) for each in summary.tallies if each.combatant.profile.player]
    others = summary.tallies[len(heroes) :]
    if len(summary.fights) == 1:
        return heroes + _groups(others, 0)
    by_fight = (list(run) for _number, run in groupby(others, lambda each: each.fight.number))
    return heroes + [Row(_title(each[0].fight), each, None) for each in by_fight]


def _title(fight: FightSummary) -> str:
    return f"{fight.number} · {terms.title(fight.last.title)}"


def _groups(tallies: Sequence[Tally], depth: int) -> list[Row]:
    alike = groupby(tallies, lambda each: (each.combatant.side, each.combatant.slot))
    return [_row(list(members), depth) for _group, members in alike]


def _row(tallies: list[Tally], depth: int) -> Row:
    title = terms.who(each.combatant for each in tallies)
    return Row(title, tallies, emblem(tallies[0].fight.last, tallies[0].combatant), depth)
