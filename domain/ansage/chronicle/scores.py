"""Who did what: a line for each hero, and one for each group of the others."""

from msgspec import Struct

from ansage.language import _
from ansage.views.emblems import Emblem
from ansage.views.summary.contributions import Figure, heading
from ansage.views.summary.rows import Row, rows
from ansage.views.summary.totals import Summary, behind
from ansage.wording import terms

_COUNTED = (Figure.DEALT, Figure.TAKEN, Figure.HEALED, Figure.HITS, Figure.MISSES)


class Score(Struct, frozen=True):
    name: str
    emblem: Emblem
    is_hero: bool
    figures: dict[Figure, int]
    felled: str
    lost_turns: int

    @property
    def remarks(self) -> list[str]:
        felled = [f"{heading(Figure.FELLED)}: {self.felled}"] if self.felled else []
        lost = _("Turns lost: {count}").format(count=self.lost_turns)
        return [*felled, lost] if self.lost_turns else felled

    @property
    def in_words(self) -> str:
        figures = (f"{heading(each)} {total}" for each, total in self.figures.items() if total)
        return " · ".join((*figures, *self.remarks))


def scores(summary: Summary) -> list[Score]:
    """Of those who did or took anything. Over several fights, only the heroes'."""
    found = (_score(summary, row, row.emblem) for row in rows(summary) if row.emblem)
    return [each for each in found if each.in_words]


def _score(summary: Summary, row: Row, emblem: Emblem) -> Score:
    falls, felled = behind(row.tallies, Figure.FELLED), []
    for fight in summary.fights:
        if victims := {each.other for each in falls if each.place.fight == fight.number}:
            felled.append(terms.who(each for each in fight.last.cast if each.id in victims))
    return Score(
        row.title,
        emblem,
        row.tallies[0].combatant.profile.player,
        {figure: row.total(figure) for figure in _COUNTED},
        "; ".join(felled),
        row.total(Figure.LAPSED, Figure.REVOKED),
    )
