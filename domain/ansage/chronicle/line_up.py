"""What combatants bring along. It belongs to the cast, and is no part of the story."""

from collections.abc import Iterator, Sequence

from ansage.rules import events
from ansage.rules.values import Ids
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


def line_up(scenes: Sequence[Scene]) -> Iterator[Scene]:
    """The scenes before the first roll that only set the stage."""
    for scene in scenes:
        if any(isinstance(e, events.InitiativeRolled | events.FightEnded) for e in scene.events):
            return
        if all(isinstance(e, _LINING_UP) and not getattr(e, "by", None) for e in scene.events):
            yield scene


def brought_along(scenes: Sequence[Scene]) -> dict[Scene, list[events.ConditionMarked]]:
    """The conditions that latecomers are given as they join, before anything else is entered."""
    newcomers: Ids = ()
    brought = {}
    for scene in scenes:
        joined = [each for e in scene.events if isinstance(e, events.Joined) for each in e.who]
        bearers = tuple(joined) or newcomers
        marks = [e for e in scene.events if isinstance(e, events.ConditionMarked)]
        brought[scene] = [each for each in marks if each.whom in bearers and not each.by]
        newcomers = bearers if joined or brought[scene] else ()
    return brought
