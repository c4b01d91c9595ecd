"""What the GM most likely means, which a form fills in or offers first."""

from collections.abc import Iterator

from msgspec.structs import replace

from ansage.history import corrected_turns
from ansage.history.history import History
from ansage.history.step import Past
from ansage.rules.events import ActionAnnounced, EffectEvent, TurnThrown
from ansage.rules.limits import key
from ansage.rules.state import Combatant, Fight
from ansage.rules.values import Announcement, Ids, Kind
from ansage.views.log import announcements


def likely_announcement(history: History, fight: Fight, combatant: Combatant) -> Announcement:
    """What was just undone, else what stands, else last round's without its passing details."""
    for step in history.line[history.head.number :][:1]:
        for event in step.events:
            if isinstance(event, ActionAnnounced) and combatant.id in event.who:
                return event.announcement
    if combatant.turn.announcement:
        return combatant.turn.announcement
    last = combatant.last_announcement
    # A spell that has gone off, or was lost, is not begun again by a mere Enter.
    if last is None or (last.kind is Kind.SUSTAIN and not combatant.sustained):
        weapon = next((each for each in combatant.profile.abilities if each.is_weapon), None)
        return weapon.announcement(Kind.ATTACK) if weapon else Announcement(Kind.ATTACK)
    has_fallen = last.target is not None and not fight.combatants[last.target].is_up
    return replace(last, target=None if has_fallen else last.target, distance=None, move=False)


def was_secret(history: History, action: Announcement) -> bool:
    """Whether the fight's last action of that description, or with that ability, was secret."""
    name = key(action.what or action.ability)
    alike = (each for each in announcements(history) if key(each.what or each.ability) == name)
    return bool(name) and next((each.secret for each in alike), False)


def moves_of(past: Past, who: Ids, *, or_wounds: bool = False) -> Iterator[int]:
    """The steps in which any of them, or else anyone, announced, threw or acted. The latest first.

    `or_wounds` adds those in which they were damaged, healed or marked out of turn.
    """
    for number in reversed(past.numbers):
        events = past.events(number)
        announcers = (each.who for each in events if isinstance(each, ActionAnnounced))
        throwers = (each.by for each in events if isinstance(each, TurnThrown))
        moved = set(corrected_turns.actors(events)).union(throwers, *announcers)
        if or_wounds and not moved and events and isinstance(events[0], EffectEvent):
            moved = {each.whom for each in events if isinstance(each, EffectEvent) and each.whom}
        if moved & set(who) if who else moved:
            yield number


def last_moved_at(combatant: Combatant) -> int:
    turns = (combatant.turn, combatant.last_turn)
    return max(moment for turn in turns for moment in (turn.announced_at, turn.acted_at))
