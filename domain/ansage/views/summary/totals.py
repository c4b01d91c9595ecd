"""One or more fights put together: who did what, and the moments of them all."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import groupby
from operator import attrgetter

from msgspec import Struct

from ansage.language import _, ngettext
from ansage.rules.limits import key
from ansage.rules.state import Combatant
from ansage.rules.values import Id
from ansage.views.emblems import Emblem, emblem
from ansage.views.scenes import When
from ansage.views.summary.fight import FightSummary, in_words, together
from ansage.views.summary.figures import Contribution, Figure, heading, told
from ansage.views.summary.moments import chosen
from ansage.wording import terms

SCORED = (Figure.DEALT, Figure.TAKEN, Figure.HEALED, Figure.HITS, Figure.MISSES)
_LONGEST_TITLE, _MOST_NAMED = 30, 8


class Tally(Struct, frozen=True):
    """A hero through all the fights, or anyone else in one of them."""

    name: str
    """No two in a summary have the same."""
    fight: FightSummary
    combatant: Combatant
    """As it was at the end of `fight`, the last that it was in."""
    contributions: dict[Figure, list[Contribution]]

    def total(self, figure: Figure) -> int:
        return sum(each.amount for each in self.contributions[figure])


class TallyRow(Struct, frozen=True, eq=False):
    """A group shares a row that opens, and so do the others of each fight."""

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

    def within(self) -> list["TallyRow"]:
        if self.emblem is None:
            return _groups(self.tallies, self.depth + 1)
        return [_row([each], self.depth + 1) for each in self.tallies]


class Summary:
    def __init__(self, fights: Sequence[FightSummary]) -> None:
        self.fights = fights = [each for each in fights if not each.is_secret] or fights
        self.rounds = sum(len(fight.rounds) for fight in fights)
        self.duration = together(each for fight in fights for each in fight.rounds)
        self.is_timed = any(together(fight.rounds).is_timed for fight in fights)
        # Of moments that weigh the same, those of the fight that turned most sharply are told.
        sharpest = sorted(fights, key=lambda fight: -abs(fight.curve.swing))
        places = {fight.number: place for place, fight in enumerate(fights)}
        moments = chosen(moment for fight in sharpest for moment in fight.moments)
        self.moments = sorted(moments, key=lambda each: places[each.when.fight])
        self.turning_point = sharpest[0].curve.turning_point
        self._titles = {fight.number: fight.title for fight in fights}
        self._tallies = _tallies(fights)
        for fight in fights:
            for contribution in fight.contributions:
                tally = self._tallies[fight.number, contribution.who]
                tally.contributions[contribution.figure].append(contribution)
        distinct = {each.name: each for each in self._tallies.values()}
        self.tallies = sorted(distinct.values(), key=partial(_rank, places))

    @property
    def title(self) -> str:
        first, *others = self._titles
        if not others:
            return self._titles[first]
        return _("Fights {first} to {last}").format(first=first, last=others[-1])

    @property
    def length(self) -> str:
        """Such as "3 rounds · 41 minutes"."""
        count = len(self.fights)
        fights = ngettext("{count} fight", "{count} fights", count).format(count=count)
        parts = (
            fights if count > 1 else "",
            terms.rounds(self.rounds),
            in_words(self.duration.seconds) if self.is_timed else "",
        )
        return " · ".join(filter(None, parts))

    @property
    def outcomes(self) -> list[str]:
        """A line for each fight."""
        is_one = len(self.fights) == 1
        return [each.outcome if is_one else f"{each.title}: {each.outcome}" for each in self.fights]

    def where(self, when: When) -> str:
        """Such as "Round 2", after the fight's title if there are several."""
        round_ = terms.round_title(when.round)
        title = self._titles[when.fight]
        if len(title) > _LONGEST_TITLE:
            title = title[: _LONGEST_TITLE - 1].rstrip() + "…"
        return f"{title} · {round_}" if len(self.fights) > 1 else round_

    def other(self, contribution: Contribution) -> str | None:
        """The name of whom it was done to, or by."""
        other = contribution.other
        return None if other is None else self._tallies[contribution.when.fight, other].name

    def other_in_fight(self, contribution: Contribution) -> str:
        """The same without a fight's number, for where the fight is shown or does not matter."""
        other = contribution.other
        return self._tallies[contribution.when.fight, other].combatant.name if other else ""

    def told(self, contribution: Contribution) -> str:
        who = self._tallies[contribution.when.fight, contribution.who].combatant.name
        return told(contribution, who, self.other_in_fight(contribution))

    def scores(self) -> list[TallyRow]:
        """The rows of those who did or took anything. Over several fights, only the heroes'."""
        return [each for each in rows(self) if each.emblem and self.in_words(each)]

    def in_words(self, row: TallyRow) -> str:
        figures = (f"{heading(each)} {total}" for each in SCORED if (total := row.total(each)))
        return " · ".join((*figures, *self.remarks(row)))

    def remarks(self, row: TallyRow) -> Iterator[str]:
        """What the row's figures leave out."""
        felled: dict[int, set[Id | None]] = defaultdict(set)
        for fall in behind(row.tallies, Figure.FELLED):
            felled[fall.when.fight].add(fall.other)
        if len(felled) > _MOST_NAMED:
            yield f"{heading(Figure.FELLED)}: {row.total(Figure.FELLED)}"
        elif felled:
            casts = ((fight.last.cast, felled[fight.number]) for fight in self.fights)
            names = (
                terms.who(each for each in cast if each.id in who) for cast, who in casts if who
            )
            yield f"{heading(Figure.FELLED)}: {'; '.join(names)}"
        if lost := row.total(Figure.LAPSED, Figure.REVOKED):
            yield _("Turns lost: {count}").format(count=lost)


def rows(summary: Summary) -> list[TallyRow]:
    heroes = [_row([each], 0) for each in summary.tallies if each.combatant.profile.player]
    others = summary.tallies[len(heroes) :]
    if len(summary.fights) == 1:
        return heroes + _groups(others, 0)
    by_fight = (list(run) for _number, run in groupby(others, lambda each: each.fight.number))
    return heroes + [
        TallyRow(f"{each[0].fight.number} · {each[0].fight.title}", each, None) for each in by_fight
    ]


def _groups(tallies: Sequence[Tally], depth: int) -> list[TallyRow]:
    alike = groupby(tallies, lambda each: (each.combatant.side, each.combatant.slot))
    return [_row(list(members), depth) for _group, members in alike]


def _row(tallies: list[Tally], depth: int) -> TallyRow:
    title = terms.who(each.combatant for each in tallies)
    return TallyRow(title, tallies, emblem(tallies[0].fight.last, tallies[0].combatant), depth)


def behind(tallies: Iterable[Tally], *figures: Figure) -> list[Contribution]:
    """The contributions that add up to those figures, in the order of the story."""
    found = (
        each for tally in tallies for figure in figures for each in tally.contributions[figure]
    )
    return sorted(found, key=attrgetter("when.fight", "when.order"))


def _tallies(fights: Sequence[FightSummary]) -> dict[tuple[int, Id | None], Tally]:
    cast = [(fight, each) for fight in fights for each in fight.last.cast]
    heroes = {fight.heroes[each.id]: (fight, each) for fight, each in cast if fight.heroes[each.id]}
    rows = [*heroes.values(), *((f, each) for f, each in cast if not f.heroes[each.id])]
    bearers = Counter(key(each.name) for _fight, each in rows)
    found: dict[tuple[int, Id | None], Tally] = {}
    given: set[str] = set()
    for fight, each in rows:
        name = each.name
        while key(name) in given or (
            not each.profile.player and bearers[key(name)] > (name == each.name)
        ):
            name += f" #{fight.number}"
        given.add(key(name))
        found[fight.number, each.id] = Tally(name, fight, each, defaultdict(list))
    for fight, each in cast:
        if last := heroes.get(fight.heroes[each.id]):
            found[fight.number, each.id] = found[last[0].number, last[1].id]
    return found


def _rank(places: dict[int, int], tally: Tally) -> tuple[object, ...]:
    """The heroes by what they dealt, and then the others by fight and side, as they joined."""
    fight, combatant = tally.fight, tally.combatant
    if combatant.profile.player:
        return -1, -tally.total(Figure.DEALT)
    return places[fight.number], fight.last.sides.index(combatant.side), combatant.slot
