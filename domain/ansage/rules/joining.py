"""Joining a fight, alone or as a group."""

from itertools import count, islice

from msgspec.structs import replace

from ansage.rules import limits
from ansage.rules.commands import Join
from ansage.rules.events import Joined
from ansage.rules.refusals import AlreadyInFight, GroupHasOtherBase, TooManyCombatants
from ansage.rules.state import Fight
from ansage.rules.values import COMMON, Id, Profile

_NAMES_OF_COMMON = ("common", "gemeinsprache")


def join(fight: Fight, command: Join) -> Joined:
    profile = checked(command.profile)
    size = 1 if command.members is None else limits.number(command.members, least=1)
    if len(fight.combatants) + size > limits.COMBATANTS:
        raise TooManyCombatants(limits.COMBATANTS)
    key = limits.key(profile.name)
    taken = {limits.key(combatant.name) for combatant in fight.cast}
    namesakes = [combatant for combatant in fight.cast if limits.key(combatant.profile.name) == key]
    if profile.player and (namesakes or key in taken):
        raise AlreadyInFight(profile.name)

    first = Id(len(fight.combatants) + 1)
    who = tuple(map(Id, range(first, first + size)))
    group = None if command.members is None else first
    if leader := next((combatant for combatant in namesakes if combatant.group), None):
        if leader.profile.base == profile.base:
            group = leader.group
        elif group:
            raise GroupHasOtherBase(leader.profile.name, leader.profile.base)
    if not (group or namesakes or key in taken):
        return Joined(who, profile, (0,), None)

    # Numbers are never reused, and a namesake without one counts as the first.
    highest = max((combatant.number or 1 for combatant in namesakes), default=int(key in taken))
    free = (number for number in count(highest + 1) if f"{key}{number}" not in taken)
    spelled = replace(profile, name=namesakes[0].profile.name) if namesakes else profile
    return Joined(who, spelled, tuple(islice(free, size)), group)


def checked(profile: Profile) -> Profile:
    """The profile in its stored spelling, or a refusal."""
    spoken = [language(part) for each in profile.languages for part in each.split(",")]
    return replace(
        profile,
        name=limits.name(profile.name),
        base=limits.number(profile.base, least=-limits.NUMBER),
        hp=None if profile.hp is None else limits.number(profile.hp, least=1),
        wounds=0 if profile.hp is None else limits.number(profile.wounds),
        languages=limits.names(tuple(spoken)),
    )


def language(typed: str) -> str:
    """Common is stored under one name, whichever language the GM types in."""
    return COMMON if limits.key(typed) in _NAMES_OF_COMMON else typed
