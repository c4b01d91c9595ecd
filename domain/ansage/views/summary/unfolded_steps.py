"""The steps of a fight that can count for its summary, event by event."""

from collections.abc import Iterable, Iterator

from msgspec import Struct

from ansage.rules import events
from ansage.rules.events import Event
from ansage.rules.evolve import unfold
from ansage.rules.state import Fight
from ansage.rules.values import Id, Ids, Standing
from ansage.views.scenes import Scene

# Half of all steps hold nothing else, and need not be folded again.
_PREPARATIONS = {
    events.InitiativeRolled,
    events.ActionAnnounced,
    events.AnnouncingBegan,
    events.ActingBegan,
}


class Place(Struct, frozen=True):
    """Where in the campaign something happened."""

    fight: int
    round: int
    step: int | None
    """None for the players."""
    order: int
    """Which scene it is. After an insertion, step numbers no longer go as the story does."""


class Incident(Struct, frozen=True):
    event: Event
    before: Fight
    after: Fight


class Fall(Struct, frozen=True):
    whom: Id
    damage: events.Damaged | None


class UnfoldedStep(Struct, frozen=True):
    place: Place
    incidents: list[Incident]
    falls: list[Fall]

    @property
    def after(self) -> Fight:
        return self.incidents[-1].after


def unfolded_steps(scenes: Iterable[Scene], fight: int, last_round: int) -> Iterator[UnfoldedStep]:
    for order, scene in enumerate(scenes):
        if _PREPARATIONS.issuperset(map(type, scene.events)):
            continue
        incidents = [Incident(*each) for each in unfold(scene.before, scene.events)]
        place = Place(fight, min(scene.round, last_round), scene.step, order)
        yield UnfoldedStep(place, incidents, list(_falls(incidents)))


def affected(event: Event) -> Ids:
    """Those whose hit points or standing the event can change."""
    if isinstance(event, events.Damaged | events.Healed):
        return (event.whom,)
    return event.who if isinstance(event, events.StandingDeclared | events.TraitsSet) else ()


def _falls(incidents: list[Incident]) -> Iterator[Fall]:
    previous: Event | None = None
    for incident in incidents:
        event = incident.event
        # Players learn of an enemy's fall right after the blow, by an event of its own.
        cause = previous if isinstance(event, events.StandingDeclared) else event
        for victim in incident.after.each(affected(event)):
            if victim.standing is Standing.DOWN and incident.before.combatants[victim.id].is_up:
                damage = cause if isinstance(cause, events.Damaged) else None
                yield Fall(victim.id, damage if damage and damage.whom == victim.id else None)
        previous = event
