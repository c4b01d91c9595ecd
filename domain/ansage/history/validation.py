"""Whether stored steps make sense. A checksum proves only that nobody changed them since.

Views and rules rely on what is checked here. It holds for all that Ansage has ever written and
asks nothing of the rules of play, so changing one cannot make an old fight damaged. It does ask
`rules.limits` and the house rules' values, which therefore may grow but never shrink.
"""

from collections.abc import Sequence
from datetime import datetime

from msgspec import Struct
from msgspec.structs import astuple

from ansage.history.corrections import INSERTABLE, dice_in
from ansage.history.history import History
from ansage.history.records import Revision, StepCorrected, StepDeleted, StepInserted
from ansage.history.step import Step, joining
from ansage.rules import events, house_rules, limits, profile
from ansage.rules.calls import checked_values
from ansage.rules.dice import points, stored_amount
from ansage.rules.recall import command_type
from ansage.rules.values import Standing, mentioned

# A total is the sum of two numbers within the limit.
LARGEST = 2 * limits.NUMBER


def validate(history: History) -> None:
    """Raises ValueError, or the refusal of a limit. Undone steps are checked too."""
    for step in history.steps:
        _require(is_a_time(step.at))
        headcount = history.by_id(step.parent).headcount if step.parent else 0
        if step.revision:
            revised = history.past_until(step).step(step.revision.step)
            _check_revision(step.revision, revised, headcount)
        if joined := joining(step.events):
            _require(joined == tuple(range(headcount + 1, step.headcount + 1)))
        _check(step.events, step, step.headcount)
    # Folding finds whoever is named where they were not present.
    _require(history.past().last.fight)


def is_a_time(text: str) -> bool:
    """Raises ValueError for what cannot even be read as one."""
    moment = datetime.fromisoformat(text)
    # The first and last years overflow when turned into local time.
    return moment.tzinfo is not None and 1 < moment.year < 9999


def _check_revision(revision: Revision, revised: Step, headcount: int) -> None:
    if isinstance(revision, StepInserted):
        _require(command_type(revision.events) in INSERTABLE and not _frame(revision.events))
    else:
        _require(not isinstance(revised.revision, StepCorrected | StepDeleted))
        _require(_frame(revision.events) == _frame(revised.entered))
    if isinstance(revision, StepCorrected):
        _require(command_type(revision.events) is command_type(revised.entered))
        _require(joining(revision.events)[:1] == joining(revised.entered)[:1])
    _check(revision.events, revised, max((headcount, *joining(revision.events))))


def _frame(step_events: Sequence[events.Event]) -> list[type]:
    """What no revision can add or take away."""
    fixed = events.InitiativeRolled | events.RoundBegan | events.FightStarted
    return [type(event) for event in step_events if isinstance(event, fixed)]


def _check(step_events: Sequence[events.Event], step: Step, headcount: int) -> None:
    round_ = step.round
    for index, event in enumerate(step_events):
        match event:
            case events.RoundBegan():
                round_ += 1
                _require(event.round == round_)
            case events.Joined(who, _, numbers):
                _require(index == 0 or isinstance(step_events[0], events.PartyCalled))
                _require(len(set(who)) == len(who))
                _require(len(numbers) == len(who) and all(0 <= n <= LARGEST for n in numbers))
                _require({len(event.heroes), len(event.dice)} <= {0, len(who)})
                profile.checked(event.profile)
            case events.FightStarted(_, rules):
                _require(index == 0 and step.number == 1)
                for name, value in rules.items():
                    house_rules.checked(name, value)
            case events.HouseRuleSet(name, value):
                house_rules.checked(name, value)
            case events.TraitsSet(_, values):
                _require(checked_values(values) == values)
            case events.StandingDeclared(_, standing):
                _require(standing is not Standing.RESERVE)
            case events.TurnThrown(_, blows):
                for blow in blows:
                    points(stored_amount(blow.amount or "0"))
            case events.PartyCalled(present):
                _require(index == 0 and set(present) <= step.fight.combatants.keys())
            case events.Noted(_, about):
                _require(index == 0 and (about is None or 1 <= about < step.number))
        _require(getattr(event, "who", True))
        _require(all(1 <= each <= headcount for each in mentioned(event)))
        _require(all(each.is_thrown for each in dice_in([event])))
        _check_numbers(event)


def _check_numbers(record: Struct) -> None:
    for value in astuple(record):
        if type(value) is int:
            _require(-LARGEST <= value <= LARGEST)
        elif isinstance(value, Struct):
            _check_numbers(value)


def _require(holds: object) -> None:
    if not holds:
        raise ValueError("a record makes no sense")
