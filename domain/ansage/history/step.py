"""One entry by the GM, and the fight as it is known from there."""

from collections.abc import Sequence

from msgspec import Struct

from ansage.history.records import Revision, StepStruck
from ansage.history.refusals import NoSuchStep
from ansage.rules.events import Event
from ansage.rules.evolve import fold
from ansage.rules.state import Fight


class Step(Struct, frozen=True):
    id: int
    """Counts steps in the order entered."""
    number: int
    """Counts them along the line of play. After an undo, two steps can have the same."""
    parent: int
    at: str
    round: int
    events: tuple[Event, ...]
    fight: Fight
    """What the table saw after this step."""
    revision: Revision | None = None
    rewrites: "tuple[Rewrite, ...]" = ()
    """The revisions up to and including this step."""
    replaced: tuple[Event, ...] = ()
    """With a revision: what the revised step said until then."""


class Rewrite(Struct, frozen=True):
    """A revision, with the states from the revised step on as they would have been."""

    by: int
    revision: Revision
    before: Fight
    fights: tuple[Fight, ...]


class Past:
    """The line of play up to one step, read with the corrections made until then."""

    def __init__(self, line: Sequence[Step], last: Step) -> None:
        self._line = line
        self.last = last

    @property
    def numbers(self) -> range:
        return range(1, self.last.number + 1)

    def step(self, number: int) -> Step:
        """As it was entered."""
        if number not in self.numbers:
            raise NoSuchStep(number, self.last.number)
        return self.last if number == self.last.number else self._line[number - 1]

    def rewrite_of(self, number: int) -> Rewrite | None:
        rewrites = reversed(self.last.rewrites)
        return next((each for each in rewrites if each.revision.step == number), None)

    def is_struck(self, number: int) -> bool:
        rewrite = self.rewrite_of(number)
        return rewrite is not None and isinstance(rewrite.revision, StepStruck)

    def events(self, number: int) -> tuple[Event, ...]:
        rewrite = self.rewrite_of(number)
        return rewrite.revision.events if rewrite else self.step(number).events

    def after(self, number: int) -> Fight:
        for rewrite in reversed(self.last.rewrites):
            if rewrite.by <= number:
                break
            if rewrite.revision.step <= number:
                return rewrite.fights[number - rewrite.revision.step]
        return self.step(number).fight if number else Fight()

    def before(self, number: int) -> Fight:
        return self.after(self.step(number).number - 1)

    def rewritten(self, revision: Revision) -> Rewrite:
        """Folds the past anew from the revised step on. Nothing is decided again."""
        before = self.before(revision.step)
        fights = [fold(before, revision.events)]
        for number in range(revision.step + 1, self.last.number + 1):
            fights.append(fold(fights[-1], self.events(number)))
        return Rewrite(self.last.number + 1, revision, before, tuple(fights))
