"""Announcing an action, slowest first."""

from msgspec.structs import replace

from ansage.rules import limits, sustaining
from ansage.rules.commands import Announce, Skip
from ansage.rules.events import ActionAnnounced, Event, Skipped
from ansage.rules.referee import Referee, during, still_to_act
from ansage.rules.refusals import (
    AlreadyAnnounced,
    NothingToSkip,
    OutOfReach,
    TargetHasFallen,
    TargetIsSelf,
    TargetMissing,
    TextMissing,
)
from ansage.rules.state import Combatant, Fight, ids
from ansage.rules.values import Announcement, Id, Kind, Phase


def announce(fight: Fight, command: Announce, referee: Referee) -> list[Event]:
    during(fight, Phase.ANNOUNCING, Phase.ACTING)
    actors = still_to_act(fight, command.who)
    for combatant in actors:
        if combatant.turn.announcement:
            referee.object(AlreadyAnnounced(combatant.name))
    if fight.phase is Phase.ANNOUNCING:
        due = [
            combatant
            for combatant in actors
            if not (combatant.turn.announcement or combatant.turn.skipped)
        ]
        referee.insist_on_turn(fight, due)
    return announced(fight, actors, command.announcement, referee)


def announced(
    fight: Fight, actors: list[Combatant], wish: Announcement, referee: Referee
) -> list[Event]:
    """The announcement, and the sustained actions that it breaks off."""
    action = _checked(wish)
    if action.target is not None:
        check_target(fight, actors, action.target, referee)
    if is_out_of_reach(fight, action):
        referee.object(OutOfReach(action.distance or 0, fight.rules.reach))
    has_fallen = action.target is not None and not fight.combatants[action.target].is_up
    event = ActionAnnounced(ids(actors), action, despite_fall=has_fallen)
    return [event, *sustaining.broken_off(actors, action)]


def skip(fight: Fight, command: Skip, referee: Referee) -> Skipped:
    during(fight, Phase.ANNOUNCING)
    actors = still_to_act(fight, command.who)
    for combatant in actors:
        if combatant.turn.announcement or combatant.turn.skipped:
            raise NothingToSkip(combatant.name)
    referee.insist_on_turn(fight, actors)
    return Skipped(ids(actors))


def check_target(fight: Fight, actors: list[Combatant], target: Id, referee: Referee) -> None:
    victim = fight.combatants[target]
    if target in ids(actors):
        raise TargetIsSelf(victim.name)
    if not victim.is_up:
        referee.object(TargetHasFallen(victim.name, victim.standing))


def is_out_of_reach(fight: Fight, action: Announcement) -> bool:
    on_foot = action.kind is Kind.ATTACK and not (action.ranged or action.move)
    return on_foot and (action.distance or 0) > fight.rules.reach


def _checked(wish: Announcement) -> Announcement:
    """Keeps only the details that belong to the kind of action."""
    kind = wish.kind
    action = Announcement(
        kind, stance=wish.stance, free=limits.names(wish.free), note=limits.text(wish.note)
    )
    if kind.has_target:
        if wish.target is None and kind is not Kind.ATTACK:
            raise TargetMissing
        action = replace(action, target=wish.target)
    if kind.is_described:
        action = replace(action, what=limits.text(wish.what))
        if not action.what:
            raise TextMissing
    if kind is Kind.ATTACK:
        action = replace(action, ranged=wish.ranged, move=wish.move)
    if kind in (Kind.ATTACK, Kind.APPROACH) and wish.distance is not None:
        action = replace(action, distance=limits.number(wish.distance))
    if kind is Kind.SUSTAIN and wish.rounds is not None:
        action = replace(action, rounds=limits.number(wish.rounds, least=1))
    return action
