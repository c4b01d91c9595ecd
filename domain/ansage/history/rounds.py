"""Where rounds begin on the line of play."""

from bisect import bisect_left
from collections.abc import Sequence

from ansage.history.step import Step
from ansage.rules.events import InitiativeRolled


def start_of(line: Sequence[Step], round_: int) -> int | None:
    """The step after which the round begins. Round 1 begins just before its first roll."""
    if round_ == 1:
        rolls = (step for step in line if any(isinstance(e, InitiativeRolled) for e in step.events))
        return next((step.number - 1 for step in rolls), None)
    index = bisect_left(line, round_, key=lambda step: step.round_after)
    return index + 1 if round_ > 1 and index < len(line) else None


def start_before(line: Sequence[Step], number: int) -> int | None:
    round_ = line[number - 1].round_after
    starts = (start_of(line, each) for each in (round_, round_ - 1))
    return next((start for start in starts if start and start < number), None)


def start_after(line: Sequence[Step], number: int) -> int | None:
    round_ = line[number - 1].round_after
    starts = (start_of(line, each) for each in (round_, round_ + 1))
    return next((start for start in starts if start and start > number), None)
