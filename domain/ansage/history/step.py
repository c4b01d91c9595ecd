"""One entry by the GM, and the past up to it as the corrections made until then have it."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping, Sequence
from copy import copy
from operator import attrgetter
from typing import TypeVar

from msgspec import Struct

from ansage.history.entries import NoSuchStep
from ansage.history.records import Revision, StepDeleted, StepInserted
from ansage.rules.events import Event, InitiativeRolled, Joined
from ansage.rules.evolve import fold
from ansage.rules.state import Fight
from ansage.rules.values import Id, Ids, mentioned, without

E = TypeVar("E")


class Step(Struct, frozen=True):
    id: int
    """Counts steps in the order entered."""
    number: int
    """Counts them along the line of play. After an undo, two steps can have the same."""
    parent: int
    at: str
    round: int
    round_after: int
    events: tuple[Event, ...]
    revisions: "Revisions"
    """Those made up to and including this step."""
    headcount: int = 0
    """The highest id given out up to here."""
    has_ended: bool = False
    """Whether the fight has, with this step or before it."""
    revision: Revision | None = None
    replaced: tuple[Event, ...] = ()
    """With a revision: what the revised step said until then."""

    @property
    def fight(self) -> Fight:
        """What the table saw after this step."""
        return self.revisions.after(self)

    @property
    def entered(self) -> tuple[Event, ...]:
        """What was entered. An insertion's own `events` are only what followed from it."""
        return self.revision.events if isinstance(self.revision, StepInserted) else self.events


class Revised(Struct, frozen=True):
    by: int
    """The number of the step that did it."""
    revision: Revision
    replaced: tuple[Event, ...] = ()


class Revisions:
    """The corrections made up to some step. All steps until the next correction share them.

    A state is folded when it is first asked for, and kept by the latest revision that affects it.
    So opening a fight folds each step once, however many corrections there are.
    """

    def __init__(self, steps: list[Step]) -> None:
        self.steps = steps
        self.by_step: Mapping[int, Revised] = {}
        """For the number of each corrected or deleted step, its last revision."""
        self.insertions: Mapping[int, tuple[Revised, ...]] = {}
        """By the number of the step that they follow."""
        self._removed = self._withdrawn = frozenset[Id]()
        self._earlier: Revisions | None = None
        self._first_affected = 0
        self._fights: dict[int, Fight] = {}

    def and_then(self, latest: Revised) -> "Revisions":
        later, number = copy(self), latest.revision.step
        later._earlier, later._fights, later._first_affected = self, {}, number
        if isinstance(latest.revision, StepInserted):
            inserted = (*self.insertions.get(number, ()), latest)
            later.insertions = {**self.insertions, number: inserted}
            return later
        later.by_step = {**self.by_step, number: latest}
        removed = self._removed.union(joining(latest.replaced))
        later._removed = removed.difference(joining(latest.revision.events))
        for place, inserted in self.insertions.items():
            if any(each.by == number for each in inserted):
                later._first_affected = place
        return later

    def without(self, withdrawn: Ids) -> "Revisions":
        later = copy(self)
        later._earlier, later._fights, later._first_affected = self, {}, 1
        later._withdrawn = self._withdrawn.union(withdrawn)
        return later

    def as_revised(self, number: int, entered: tuple[Event, ...]) -> tuple[Event, ...]:
        revised = self.by_step.get(number)
        return self.among_the_present(revised.revision.events if revised else entered)

    def among_the_present(self, events: tuple[Event, ...]) -> tuple[Event, ...]:
        """Without those whose joining was taken back."""
        gone = self._withdrawn
        if self._removed:
            gone |= self._removed - set(joining(events))
        if not gone:
            return events
        kept = (without(event, gone) for event in events)
        return tuple(
            each for each in kept if getattr(each, "who", True) and gone.isdisjoint(mentioned(each))
        )

    def in_place_of(self, step: Step) -> list[tuple[int, tuple[Event, ...]]]:
        """The step's events and then those inserted after it, each with the number of its entry."""
        own = (
            self.among_the_present(step.events)
            if step.revision
            else self.as_revised(step.number, step.events)
        )
        inserted = self.insertions.get(step.number, ())
        return [
            (step.number, own),
            *((each.by, self.as_revised(each.by, each.revision.events)) for each in inserted),
        ]

    def after(self, step: Step) -> Fight:
        """Nothing is decided again: later events are folded as they were played."""
        keeper, fight, unfolded = self, Fight(), []
        while True:
            while keeper._earlier and step.number < keeper._first_affected:
                keeper = keeper._earlier
            # A draft has the id that the next step will get, so its state is not kept.
            is_adopted = step.id <= len(self.steps) and self.steps[step.id - 1] is step
            if is_adopted and step.id in keeper._fights:
                fight = keeper._fights[step.id]
                break
            unfolded.append((step, keeper._fights if is_adopted else {}))
            if not step.parent:
                break
            step = self.steps[step.parent - 1]
        for step, kept in reversed(unfolded):
            for _number, events in self.in_place_of(step):
                fight = fold(fight, events)
            kept[step.id] = fight
        return fight

    def __eq__(self, other: object) -> bool:
        revised = attrgetter("by_step", "insertions", "_withdrawn")
        return isinstance(other, Revisions) and revised(self) == revised(other)


def joining(events: Iterable[Event]) -> Ids:
    return tuple(each for event in events if isinstance(event, Joined) for each in event.who)


class Played(Struct, frozen=True):
    """An entry in its place in the story. For an insertion, that is not where it was entered."""

    number: int
    events: tuple[Event, ...]
    before: Fight
    after: Fight


class Past:
    def __init__(self, line: Sequence[Step], last: Step) -> None:
        self._line, self._revisions = line, last.revisions
        self.last = last

    @property
    def numbers(self) -> range:
        return range(1, self.last.number + 1)

    def step(self, number: int) -> Step:
        """As it was entered."""
        if not 1 <= number <= self.last.number:
            raise NoSuchStep(number=number, last=self.last.number)
        return self.last if number == self.last.number else self._line[number - 1]

    def revised(self, number: int) -> Revised | None:
        return self._revisions.by_step.get(number)

    def latest_word(self, number: int) -> Step:
        """The step itself, or the one that last corrected or deleted it."""
        return self.step(revised.by if (revised := self.revised(number)) else number)

    def is_deleted(self, number: int) -> bool:
        revised = self.revised(number)
        return revised is not None and isinstance(revised.revision, StepDeleted)

    def events(self, number: int) -> tuple[Event, ...]:
        """What the entry says by now."""
        return self._revisions.as_revised(number, self.step(number).entered)

    def all_events(self, kind: type[E]) -> Iterator[tuple[int, E]]:
        """Those of that kind, each with the number of its entry."""
        for number in self.numbers:
            yield from ((number, each) for each in self.events(number) if isinstance(each, kind))

    def original_events(self, number: int) -> tuple[Event, ...]:
        return self._revisions.among_the_present(self.step(number).entered)

    def after(self, number: int) -> Fight:
        """After that step, and after whatever was inserted behind it."""
        return self._revisions.after(self.step(number)) if number else Fight()

    def place_of(self, number: int) -> int:
        """Where the entry stands in the story: an insertion at the step that it follows."""
        revision = self.step(number).revision
        return revision.step if isinstance(revision, StepInserted) else number

    def before(self, number: int) -> Fight:
        """The state in which the entry takes place."""
        if (place := self.place_of(number)) != number:
            return next(each.before for each in self.played(place) if each.number == number)
        return self.after(number - 1)

    def first_played(self) -> Step | None:
        """The step that started the fight."""
        played = (number for number in self.numbers if not self.after(number).is_prepared)
        return next(map(self.step, played), None)

    def played(self, since: int = 1) -> Iterator[Played]:
        return self.played_within(range(since, self.last.number + 1))

    def played_within(self, places: range) -> Iterator[Played]:
        fight = self.after(places.start - 1)
        for place in places:
            *earlier, (number, events) = self._revisions.in_place_of(self.step(place))
            for own_number, own_events in earlier:
                yield Played(own_number, own_events, fight, fight := fold(fight, own_events))
            yield Played(number, events, fight, fight := self.after(place))


def round_start(line: Sequence[Step], round_: int) -> int | None:
    """The step after which the round begins. Round 1 begins just before its first roll."""
    if round_ == 1:
        rolls = (step for step in line if any(isinstance(e, InitiativeRolled) for e in step.events))
        return next((step.number - 1 for step in rolls), None)
    index = bisect_left(line, round_, key=lambda step: step.round_after)
    return index + 1 if round_ > 1 and index < len(line) else None


def round_start_before(line: Sequence[Step], number: int) -> int | None:
    round_ = line[number - 1].round_after
    starts = (round_start(line, each) for each in (round_, round_ - 1))
    return next((start for start in starts if start and start < number), None)


def round_start_after(line: Sequence[Step], number: int) -> int | None:
    round_ = line[number - 1].round_after
    starts = (round_start(line, each) for each in (round_, round_ + 1))
    return next((start for start in starts if start and start > number), None)
