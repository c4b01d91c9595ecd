"""The line of play up to one step, read with the corrections made until then."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from ansage.history.records import StepInserted, StepStruck
from ansage.history.refusals import NoSuchStep
from ansage.history.step import Revised, Step
from ansage.rules.events import Event
from ansage.rules.evolve import fold
from ansage.rules.state import Fight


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
            raise NoSuchStep(number, self.last.number)
        return self.last if number == self.last.number else self._line[number - 1]

    def revised(self, number: int) -> Revised | None:
        return self._revisions.by_step.get(number)

    def latest_word(self, number: int) -> Step:
        """The step itself, or the one that last corrected or struck it."""
        return self.step(revised.by if (revised := self.revised(number)) else number)

    def is_struck(self, number: int) -> bool:
        revised = self.revised(number)
        return revised is not None and isinstance(revised.revision, StepStruck)

    def events(self, number: int) -> tuple[Event, ...]:
        """What the entry says by now."""
        return self._revisions.said(number, self.step(number).said)

    def original_events(self, number: int) -> tuple[Event, ...]:
        return self._revisions.among_the_present(self.step(number).said)

    def after(self, number: int) -> Fight:
        """After that step, and after whatever was inserted behind it."""
        return self._revisions.after(self.step(number)) if number else Fight()

    def before(self, number: int) -> Fight:
        """The state in which the entry takes place."""
        if isinstance(inserted := self.step(number).revision, StepInserted):
            return next(each.before for each in self.played(inserted.step) if each.number == number)
        return self.after(number - 1)

    def played(self, since: int = 1) -> Iterator[Played]:
        return self.played_within(range(since, self.last.number + 1))

    def played_within(self, places: range) -> Iterator[Played]:
        fight = self.after(places.start - 1)
        for place in places:
            *earlier, (number, events) = self._revisions.in_place_of(self.step(place))
            for own_number, own_events in earlier:
                yield Played(own_number, own_events, fight, fight := fold(fight, own_events))
            yield Played(number, events, fight, fight := self.after(place))
