"""A step can hold the turns of several. Each is taken apart from the others, and corrected so."""

from collections.abc import Sequence

from msgspec.structs import replace

from ansage.rules.acting import CarryOut, Revoke
from ansage.rules.command import Referee
from ansage.rules.effects import Hit, Miss
from ansage.rules.events import ActionCarriedOut, EffectEvent, Event, Interrupted, TurnEvent
from ansage.rules.state import Combatant, Fight
from ansage.rules.values import Cause, Id, Ids, Ruling, mentioned

_OWN_DOING = (Cause.OTHER_ACTION, Cause.REVOKED, Cause.LAPSED)


def actors(events: Sequence[Event]) -> Ids:
    return tuple(sorted(who for turn in events if isinstance(turn, TurnEvent) for who in turn.who))


def part_of(events: Sequence[Event], who: Ids) -> list[Event]:
    """Their turns, what they gave up by them, and their effects."""
    part: list[Event] = []
    for event in events:
        if isinstance(event, TurnEvent) and not set(who).isdisjoint(event.who):
            part.append(replace(event, who=tuple(each for each in event.who if each in who)))
        elif _doer(event) in who:
            part.append(event)
    return part


def corrected_turn(
    before: Fight, played: Sequence[Event], command: CarryOut | Revoke, referee: Referee
) -> list[Event]:
    who = tuple(sorted(set(command.who)))
    old = part_of(played, who)
    # The correction says whom the turn was really for, so that needs no ruling of its own.
    referee.grant(Ruling.NEW_TARGET)
    if set(mentioned(command)) <= {each for event in old for each in mentioned(event)}:
        referee.grant(Ruling.FALLEN_TARGET)
    as_played = [_as_played(actor, old, command) for actor in before.each(who)]
    new = part_of(command.taken(before.having(as_played), as_played, referee), who)
    if all(part_of(new, (each,)) == part_of(old, (each,)) for each in who):
        return list(played)
    if _outline(new) == _outline(old):
        turns = [event for event in played if _is_turn(event)]
    else:
        others = tuple(actor for actor in actors(played) if actor not in who)
        turns = [event for event in (*part_of(played, others), *new) if _is_turn(event)]
    effects = [event for event in played if isinstance(event, EffectEvent) and event.by not in who]
    effects += (event for event in new if isinstance(event, EffectEvent))
    following = (each for each in played if not (_is_turn(each) or isinstance(each, EffectEvent)))
    return [*turns, *sorted(effects, key=lambda event: event.by or 0), *following]


def _as_played(actor: Combatant, played: Sequence[Event], command: CarryOut | Revoke) -> Combatant:
    """What was carried out does not lapse for an earlier correction, and keeps its target."""
    done = (each for each in played if isinstance(each, ActionCarriedOut) and actor.id in each.who)
    turn, action = next(done, None), actor.turn.announcement
    if turn is None or action is None or isinstance(command, Revoke):
        return actor
    names_none = any(isinstance(each, Hit | Miss) and not each.targets for each in command.effects)
    if names_none and command.target is None:
        action = replace(action, target=turn.target)
    if action.target != turn.target:
        return actor.with_turn(interrupted=False)
    return actor.with_turn(announcement=action, despite_fall=True, interrupted=False)


def _outline(events: Sequence[Event]) -> dict[Id, object]:
    turns = (event for event in events if isinstance(event, TurnEvent))
    return {who: (type(turn), getattr(turn, "target", None)) for turn in turns for who in turn.who}


def _is_turn(event: Event) -> bool:
    return isinstance(event, TurnEvent) or getattr(event, "cause", None) in _OWN_DOING


def _doer(event: Event) -> Id | None:
    if isinstance(event, Interrupted) and event.cause in _OWN_DOING:
        return event.whom
    return event.by if isinstance(event, EffectEvent) else None
