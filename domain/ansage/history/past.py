"""The line of play up to one step, read with the corrections made until then."""

from collections.abc import Sequence

from ansage.history.records import StepStruck
from ansage.history.refusals import NoSuchStep
from ansage.history.step import Revised, Step
from ansage.rules.events import Event
from ansage.rules.state import Fight


class Past:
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

    def revised(self, number: int) -> Revised | None:
        return self.last.revisions.by_step.get(number)

    def is_struck(self, number: int) -> bool:
        revised = self.revised(number)
        return revised is not None and isinstance(revised.revision, StepStruck)

    def events(self, number: int) -> tuple[Event, ...]:
        return self.last.revisions.events(self.step(number))

    def after(self, number: int) -> Fight:
        return self.last.revisions.after(self.step(number)) if number else Fight()

    def before(self, number: int) -> Fight:
        return self.after(self.step(number).number - 1)
