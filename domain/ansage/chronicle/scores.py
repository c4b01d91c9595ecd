"""Who did what: a line for each hero, and one for each group of the others."""

from collections import defaultdict

from msgspec import Struct

from ansage.language import _
from ansage.views.emblems import Emblem, emblem
from ansage.views.summary.deeds import Figure, heading
from ansage.views.summary.totals import Summary, Tally, behind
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
    """Over several fights, only those of the heroes."""
    groups: defaultdict[object, list[Tally]] = defaultdict(list)
    for tally in summary.tallies:
        combatant = tally.combatant
        if combatant.profile.player:
            groups[tally.name].append(tally)
        elif len(summary.fights) == 1:
            groups[combatant.side, combatant.slot].append(tally)
    return [_score(summary, members) for members in groups.values()]


def _score(summary: Summary, members: list[Tally]) -> Score:
    lead, falls = members[0], behind(members, Figure.FELLED)
    felled = []
    for fight in summary.fights:
        if victims := {deed.other for deed in falls if deed.place.fight == fight.number}:
            felled.append(terms.who(each for each in fight.last.cast if each.id in victims))
    return Score(
        terms.who(each.combatant for each in members),
        emblem(lead.fight.last, lead.combatant),
        lead.combatant.profile.player,
        {figure: sum(each.total(figure) for each in members) for figure in _COUNTED},
        "; ".join(felled),
        len(behind(members, Figure.LAPSED, Figure.REVOKED)),
    )
