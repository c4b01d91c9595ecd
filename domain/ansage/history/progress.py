"""When a fight was played, as opposed to prepared, mended or annotated."""

from ansage.history.past import Past
from ansage.history.step import Step
from ansage.rules import events
from ansage.rules.values import Phase

_PAPERWORK = events.Noted | events.Narrated | events.HouseRuleSet | events.FightEnded
_UPKEEP = events.TraitsSet | events.ConditionMarked | events.ConditionRemoved | events.Rested
"""The party page enters these into a hero's last fight, which may be an old one left open."""


def first_played(past: Past) -> Step | None:
    """The first roll, or the end of a fight that had none."""
    return next(
        (past.step(each) for each in past.numbers if not past.after(each).is_prepared), None
    )


def last_played(past: Past) -> Step | None:
    """Ending a fight that was left open weeks ago does not make it the latest."""
    if (first := first_played(past)) is None:
        return None
    later = (past.step(each) for each in range(past.last.number, first.number, -1))
    return next((step for step in later if is_play(past, step)), first)


def is_play(past: Past, step: Step) -> bool:
    if step.revision or isinstance(step.events[0], _PAPERWORK | _UPKEEP):
        return False
    fight = past.after(step.number)
    return not fight.is_prepared and fight.phase is not Phase.ENDED
