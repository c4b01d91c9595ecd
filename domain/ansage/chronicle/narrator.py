"""Which events are worth telling. Rolls are in the picture, and announcements in their deeds."""

from collections import Counter
from collections.abc import Iterator, Sequence

from ansage.chronicle import hits, incidents, lost_turns, turns
from ansage.chronicle.beat import Beat, named
from ansage.chronicle.line_up import brought_along, line_up
from ansage.chronicle.parts import Aside
from ansage.language import _
from ansage.rules.events import (
    ActionCarriedOut,
    ActionLapsed,
    Damaged,
    EffectEvent,
    Event,
    Healed,
    Interrupted,
    Missed,
    Overruled,
    Revoked,
    RoundBegan,
    Shouted,
    StandingDeclared,
)
from ansage.rules.evolve import unfold
from ansage.rules.state import Fight
from ansage.rules.values import Id, Stance, Standing
from ansage.views.scenes import Scene
from ansage.wording import terms
from ansage.wording.events import attacks, is_hit_or_miss


class Narrator:
    """Follows one fight from its first scene to its last."""

    def __init__(self, scenes: Sequence[Scene]) -> None:
        self._line_up = set(line_up(scenes))
        self._brought_along = brought_along(scenes)
        self._hits: Counter[Stance] = Counter()
        self._acting: set[Id] = set()

    def look_ahead(self, round_: Sequence[Scene]) -> None:
        """Someone who falls may act all the same: after being healed, or after a correction."""
        events = (event for scene in round_ for event in scene.events)
        self._acting = {
            combatant for e in events if isinstance(e, ActionCarriedOut) for combatant in e.who
        }

    def beats(self, scene: Scene, notes: Sequence[Aside]) -> Iterator[Beat | Aside]:
        if scene not in self._line_up and any(
            isinstance(each, RoundBegan) or not isinstance(each, incidents.UNTOLD)
            for each in scene.events
        ):
            yield from self._told(scene)
        yield from notes

    def _told(self, scene: Scene) -> Iterator[Beat | Aside]:
        """An attack is one sentence: the deed, the damage and the fall."""
        strikers = {
            each.by
            for each in scene.events
            if isinstance(each, EffectEvent) and is_hit_or_miss(each)
        }
        unfolded = list(unfold(scene.before, scene.events))
        while unfolded:
            event, before, after = unfolded.pop(0)
            if isinstance(event, Damaged | Healed):
                # Players learn of an enemy's fall from an event of its own.
                if (
                    unfolded
                    and isinstance(fall := unfolded[0][0], StandingDeclared)
                    and fall.who == (event.whom,)
                ):
                    after = unfolded.pop(0)[2]
                yield from self._wound(event, before, after)
            elif isinstance(event, Missed):
                yield hits.missed(before, event)
            elif isinstance(event, ActionCarriedOut):
                for actor in before.each(event.who):
                    if not (actor.id in strikers and attacks(actor)):
                        yield from turns.done(before, actor, event)
            elif isinstance(event, Overruled):
                yield _ruling(scene, event)
            elif event not in self._brought_along[scene]:
                yield from self._beats(event, before)

    def _wound(self, event: Damaged | Healed, before: Fight, after: Fight) -> Iterator[Beat]:
        was, victim, author = (
            before.combatants[event.whom],
            after.combatants[event.whom],
            before.find(event.by),
        )
        falls = was.is_up and victim.standing is Standing.DOWN
        if isinstance(event, Healed):
            yield incidents.healed(victim, event, author, rises=victim.is_up and not was.is_up)
        elif author and event.is_hit and attacks(author):
            nth = self._hits[author.turn.stance]
            self._hits[author.turn.stance] += not falls
            is_stopped = victim.id not in self._acting
            yield hits.hit(before, author, event, nth, falls=falls, is_stopped=is_stopped)
        else:
            yield incidents.wounded(victim, event, was.loss(event), author, falls=falls)

    def _beats(self, event: Event, before: Fight) -> Iterator[Beat]:
        match event:
            case ActionLapsed(who, reason):
                for combatant in before.each(who):
                    yield from lost_turns.lapsed(before, combatant, reason)
            case Revoked(who):
                yield from (lost_turns.revoked(before, each) for each in before.each(who))
            case Interrupted(whom):
                yield from lost_turns.lost(before.combatants[whom], event)
            case _:
                yield from incidents.told(event, before)


def _ruling(scene: Scene, event: Overruled) -> Aside:
    who: tuple[Id, ...] = ()
    for each in scene.events[: scene.events.index(event)]:
        who = who or ((each.by,) if isinstance(each, Shouted) else getattr(each, "who", ()))
    text = _("Allowed for {who}: {ruling}.") if who else _("Allowed in a correction: {ruling}.")
    said = text.format(who=named(scene.before.each(who)), ruling=terms.ruling(event.ruling))
    return Aside(_("Ruling"), said)
