"""What combatants bring along. It belongs to the cast, and is no part of the story."""

from collections.abc import Iterator, Sequence

from ansage.rules import events
from ansage.views.scenes import Scene

_LINING_UP = (
    events.FightStarted
    | events.HouseRuleSet
    | events.PartyCalled
    | events.Joined
    | events.TraitsSet
    | events.Rested
    | events.ConditionMarked
    | events.ConditionRemoved
)


def line_up(told: Sequence[Scene]) -> Iterator[Scene]:
    """The scenes before the first roll that only set the stage."""
    for scene in told:
        if any(isinstance(e, events.InitiativeRolled | events.FightEnded) for e in scene.events):
            return
        if all(isinstance(e, _LINING_UP) and not getattr(e, "by", None) for e in scene.events):
            yield scene


def is_brought_along(event: events.Event, scene: Scene) -> bool:
    """A condition with which a hero comes into a fight that is under way."""
    return isinstance(event, events.ConditionMarked) and any(
        isinstance(each, events.Joined) and event.whom in each.who for each in scene.events
    )
