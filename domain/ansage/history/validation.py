"""Whether intact records make sense. A checksum proves only that nobody changed them since.

Views and rules rely on what is checked here. It holds for all that Ansage has ever written and
asks nothing of the rules of play, so changing one cannot make an old fight damaged. It does ask
`rules.limits` and the house rules' values, which therefore may grow but never shrink.
"""

from collections.abc import Sequence
from datetime import datetime

from msgspec.structs import astuple

from ansage.history.history import History
from ansage.history.records import StepCorrected
from ansage.history.step import Step
from ansage.rules import events as ev
from ansage.rules import house_rules, limits
from ansage.rules.actions import Announcement
from ansage.rules.mentions import mentioned
from ansage.rules.profile import checked
from ansage.rules.recall import recall
from ansage.rules.state import Fight

_SPECIAL = frozenset((ev.RoundBegan, ev.Joined, ev.FightStarted, ev.Noted, ev.HouseRuleSet))
# A total is the sum of two numbers within the limit.
_LARGEST = 2 * limits.NUMBER


def _check_time(at: str) -> None:
    moment = datetime.fromisoformat(at)
    # The first and last years overflow when turned into local time.
    _require(moment.tzinfo is not None and 1 < moment.year < 9999)


def check_step(history: History, step: Step) -> None:
    _check_time(step.at)
    if revision := step.revision:
        rewrite, revised = step.rewrites[-1], step
        while revised.number > revision.step:
            revised = history.by_id(revised.parent)
        _require(not revised.revision and _frame(revision.events) == _frame(revised.events))
        _check_events(revision.events, rewrite.before, rewrite.fights[0], revision.step)
        if isinstance(revision, StepCorrected):
            old, new = (recall(each.events, rewrite.before) for each in (revised, revision))
            _require(list(map(type, old)) == list(map(type, new)))
    _check_events(step.events, history.before(step), step.fight, step.number)


def _frame(events: Sequence[ev.Event]) -> list[object]:
    """What no correction can change."""
    return [
        each.who if isinstance(each, ev.Joined) else type(each)
        for each in events
        if isinstance(each, ev.Joined | ev.InitiativeRolled | ev.RoundBegan | ev.FightStarted)
    ]


def _check_events(events: Sequence[ev.Event], before: Fight, after: Fight, number: int) -> None:
    round_ = before.round
    for index, event in enumerate(events):
        _check_facts(event, after)
        # Spares most events the match, which would show in the time to open a fight.
        if type(event) not in _SPECIAL:
            continue
        match event:
            case ev.RoundBegan():
                round_ += 1
                _require(event.round == round_)
            case ev.Joined(who, profile, numbers):
                first = len(before.combatants) + 1
                _require(index == 0 and who == tuple(range(first, first + len(who))))
                _require(all(0 <= each <= _LARGEST for each in numbers))
                checked(profile)
            case ev.FightStarted(_, rules):
                _require(index == 0 and number == 1)
                for name, value in rules.items():
                    house_rules.checked(name, value)
            case ev.HouseRuleSet(name, value):
                house_rules.checked(name, value)
            case ev.Noted(_, about):
                _require(index == 0 and (about is None or 1 <= about < number))


def _check_facts(thing: ev.Event | Announcement, fight: Fight) -> None:
    _require(all(each in fight.combatants for each in mentioned(thing)))
    _require(getattr(thing, "who", True))
    for value in astuple(thing):
        if type(value) is int:
            _require(-_LARGEST <= value <= _LARGEST)
        elif type(value) is Announcement:
            _check_facts(value, fight)


def _require(holds: object) -> None:
    if not holds:
        raise ValueError("senseless record")
