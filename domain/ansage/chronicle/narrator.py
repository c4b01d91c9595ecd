"""Which events are worth telling. Rolls are in the picture, and announcements in their deeds."""

from collections import Counter
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from ansage.chronicle import hits, incidents, lost_turns, turns
from ansage.chronicle.beat import Beat, Role, named
from ansage.chronicle.parts import Aside
from ansage.language import _
from ansage.rules.events import (
    ActionCarriedOut,
    ActionLapsed,
    Damaged,
    Event,
    Healed,
    InitiativeRolled,
    Interrupted,
    Joined,
    Overruled,
    Revoked,
    Shouted,
    StandingDeclared,
)
from ansage.rules.evolve import evolve, fold
from ansage.rules.state import Fight
from ansage.rules.values import Id, Stance, Standing
from ansage.views.scenes import Scene
from ansage.wording import terms


class Narrator:
    """Follows one fight from its first scene to its last."""

    def __init__(self) -> None:
        self._is_under_way = False
        self._hits: Counter[Stance] = Counter()
        self._acting: set[Id] = set()

    def look_ahead(self, round_: Sequence[Scene]) -> None:
        """Someone who falls may act all the same: after being healed, or after a correction."""
        events = (event for scene in round_ for event in scene.events)
        self._acting = {
            combatant for e in events if isinstance(e, ActionCarriedOut) for combatant in e.who
        }

    def beats(self, scene: Scene, notes: Sequence[Aside]) -> Iterator[Beat | Aside]:
        self._is_under_way |= any(isinstance(event, InitiativeRolled) for event in scene.events)
        if not all(isinstance(event, incidents.UNTOLD) for event in scene.events):
            yield from self._told(scene)
        yield from notes

    def _told(self, scene: Scene) -> Iterator[Beat | Aside]:
        events, before = scene.events, scene.before
        wound = next((each for each in events if isinstance(each, Damaged | Healed)), None)
        for event in events:
            if isinstance(event, Overruled):
                yield _ruling(scene, event)
            elif wound and isinstance(event, Damaged | Healed):
                yield from self._wound(event, before, fold(scene.before, events))
            elif not (wound and _is_told_with(wound, event)):
                yield from self._beats(event, before)
            before = evolve(before, event)

    def _wound(self, event: Damaged | Healed, before: Fight, end: Fight) -> Iterator[Beat]:
        was, combatant = before.combatants[event.whom], end.combatants[event.whom]
        falls = was.is_up and combatant.standing is Standing.DOWN
        if isinstance(event, Healed):
            yield incidents.healed(combatant, event.amount, rises=combatant.is_up and not was.is_up)
        elif event.by is None:
            yield incidents.wounded(combatant, event.amount, falls=falls)
        else:
            striker = before.combatants[event.by]
            nth = self._hits[striker.turn.stance]
            self._hits[striker.turn.stance] += not falls
            is_stopped = combatant.id not in self._acting
            for beat in hits.hit(before, striker, event, nth, falls=falls, is_stopped=is_stopped):
                yield replace(beat, role=Role.TURN)

    def _beats(self, event: Event, before: Fight) -> Iterator[Beat]:
        match event:
            case ActionCarriedOut(who):
                for combatant in before.each(who):
                    yield from turns.done(before, combatant, event)
            case ActionLapsed(who, reason):
                for combatant in before.each(who):
                    yield from lost_turns.lapsed(before, combatant, reason)
            case Revoked(who):
                yield from (lost_turns.revoked(before, each) for each in before.each(who))
            case Interrupted(whom):
                yield from lost_turns.lost(before.combatants[whom], event)
            case Joined() if not self._is_under_way:
                return
            case _:
                yield from incidents.told(event, before)


def _is_told_with(wound: Damaged | Healed, event: Event) -> bool:
    """A hit is one sentence: the deed, the damage and the fall."""
    if isinstance(event, ActionCarriedOut):
        return isinstance(wound, Damaged) and wound.by in event.who
    return isinstance(event, StandingDeclared) and wound.whom in event.who


def _ruling(scene: Scene, event: Overruled) -> Aside:
    who: tuple[Id, ...] = ()
    for each in scene.events[: scene.events.index(event)]:
        who = who or ((each.by,) if isinstance(each, Shouted) else getattr(each, "who", ()))
    text = _("Allowed for {who}: {ruling}.") if who else _("Allowed in a correction: {ruling}.")
    said = text.format(who=named(scene.before.each(who)), ruling=terms.ruling(event.ruling))
    return Aside(_("Ruling"), said)
