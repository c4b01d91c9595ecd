"""Whether stored steps make sense. A checksum proves only that nobody changed them since.

Views and rules rely on what is checked here. It holds for all that Ansage has ever written and
asks nothing of the rules of play, so changing one cannot make an old fight damaged. It does ask
`rules.limits` and the house rules' values, which therefore may grow but never shrink.
"""

from collections.abc import Sequence
from datetime import datetime

from msgspec import Struct
from msgspec.structs import astuple

from ansage.history.history import History
from ansage.history.records import StepCorrected
from ansage.history.step import Step
from ansage.rules import events, house_rules, limits, profile
from ansage.rules.mentions import mentioned
from ansage.rules.recall import command_type

# A total is the sum of two numbers within the limit.
_LARGEST = 2 * limits.NUMBER


def validate(history: History) -> None:
    """Raises ValueError, or the refusal of a limit. Undone steps are checked too."""
    headcounts = [0]
    for step in history.steps:
        moment = datetime.fromisoformat(step.at)
        # The first and last years overflow when turned into local time.
        _require(moment.tzinfo is not None and 1 < moment.year < 9999)
        if revision := step.revision:
            revised = history.past_until(step).step(revision.step)
            _require(not revised.revision and _frame(revision.events) == _frame(revised.events))
            if isinstance(revision, StepCorrected):
                _require(command_type(revision.events) is command_type(revised.events))
            _check(revision.events, revised, headcounts[revised.parent])
        headcounts.append(_check(step.events, step, headcounts[step.parent]))
    history.past()


def _frame(step_events: Sequence[events.Event]) -> list[object]:
    """What no correction can change."""
    fixed = events.Joined | events.InitiativeRolled | events.RoundBegan | events.FightStarted
    return [
        event.who if isinstance(event, events.Joined) else type(event)
        for event in step_events
        if isinstance(event, fixed)
    ]


def _check(step_events: Sequence[events.Event], step: Step, headcount: int) -> int:
    """Returns how many have joined by the end of the step."""
    round_ = step.round
    for index, event in enumerate(step_events):
        match event:
            case events.RoundBegan():
                round_ += 1
                _require(event.round == round_)
            case events.Joined(who, _, numbers):
                first, headcount = headcount + 1, headcount + len(who)
                _require(index == 0 and who == tuple(range(first, headcount + 1)))
                _require(len(numbers) == len(who) and all(0 <= n <= _LARGEST for n in numbers))
                profile.checked(event.profile)
            case events.FightStarted(_, rules):
                _require(index == 0 and step.number == 1)
                for name, value in rules.items():
                    house_rules.checked(name, value)
            case events.HouseRuleSet(name, value):
                house_rules.checked(name, value)
            case events.Noted(_, about):
                _require(index == 0 and (about is None or 1 <= about < step.number))
        _require(getattr(event, "who", True))
        _require(all(1 <= each <= headcount for each in mentioned(event)))
        _check_numbers(event)
    return headcount


def _check_numbers(record: Struct) -> None:
    for value in astuple(record):
        if type(value) is int:
            _require(-_LARGEST <= value <= _LARGEST)
        elif isinstance(value, Struct):
            _check_numbers(value)


def _require(holds: object) -> None:
    if not holds:
        raise ValueError("a record makes no sense")
