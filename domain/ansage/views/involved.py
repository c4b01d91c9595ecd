"""Who acted in a step, and on whom."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from ansage.history.step import Step
from ansage.rules import events
from ansage.rules.state import Fight
from ansage.rules.values import Id, Ids, mentioned


class Involved(Struct, frozen=True):
    actors: Ids = ()
    targets: Ids = ()
    """Also those whom the GM's own calls befell."""
    pairs: tuple[tuple[Id, Id], ...] = ()
    """Each an actor and one of its targets."""


def involved(step: Step, before: Fight) -> Involved:
    """Of a correction or a strike: those of the step that it mends."""
    happened = (step.revision.events or step.replaced) if step.revision else step.events
    return involved_in(happened, before, step.fight)


def involved_in(happened: Sequence[events.Event], before: Fight, after: Fight) -> Involved:
    effects = (each for each in happened if isinstance(each, events.EffectEvent))
    authors = {each.by for each in effects if not getattr(each, "condition", "")}
    found = dict.fromkeys(pair for each in happened for pair in _pairs(each, before, authors))
    present = after.combatants
    return Involved(
        tuple(dict.fromkeys(by for by, _whom in found if by and by in present)),
        tuple(dict.fromkeys(whom for _by, whom in found if whom and whom in present)),
        tuple((by, whom) for by, whom in found if by and whom and {by, whom} <= present.keys()),
    )


def _pairs(
    event: events.Event, before: Fight, authors: set[Id | None]
) -> Iterator[tuple[Id | None, Id | None]]:
    match event:
        case events.Damaged() | events.Healed() if event.condition:
            # Whoever marked the condition does nothing in this step.
            yield None, event.whom
        case events.Damaged() | events.Missed() | events.Healed() | events.ConditionMarked():
            yield event.by, event.whom
        case events.ActionAnnounced(who, announcement):
            yield from ((each, announcement.target) for each in who)
        case events.ActionCarriedOut(who, target):
            # Where a turn has effects, they say whom it really reached.
            for each in set(who) - authors:
                action = (actor := before.find(each)) and actor.turn.announcement
                yield each, target or (action.target if action else None)
        case events.Shouted(by):
            yield by, None
        case (
            events.InitiativeRolled(who)
            | events.Skipped(who)
            | events.Delayed(who)
            | events.ActionLapsed(who)
            | events.Revoked(who)
        ):
            yield from ((each, None) for each in who)
        case _:
            yield from ((None, each) for each in mentioned(event, witnesses=False))
