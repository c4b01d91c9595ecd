"""Joining a fight, alone or as a group."""

from itertools import count, islice
from typing import Self

from msgspec.structs import replace

from ansage.rules import limits
from ansage.rules.command import Command
from ansage.rules.events import Event, Joined
from ansage.rules.profile import Profile, checked
from ansage.rules.referee import Referee
from ansage.rules.refusals import Refusal
from ansage.rules.state import Fight
from ansage.rules.values import Id
from ansage.translatable import N_


class Join(Command, frozen=True):
    """With `members`, that many join as a group."""

    recorded_as = Joined
    profile: Profile
    members: int | None = None

    def decide(self, fight: Fight, referee: Referee) -> list[Event]:
        profile = checked(self.profile)
        size = 1 if self.members is None else limits.number(self.members, least=1)
        if len(fight.combatants) + size > limits.COMBATANTS:
            raise TooManyCombatants(limits.COMBATANTS)
        key = limits.key(profile.name)
        taken = {limits.key(each.name) for each in fight.cast}
        namesakes = [each for each in fight.cast if limits.key(each.profile.name) == key]
        if profile.player and (namesakes or key in taken):
            raise AlreadyInFight(profile.name)

        first = Id(len(fight.combatants) + 1)
        who = tuple(map(Id, range(first, first + size)))
        group = None if self.members is None else first
        if leader := next((each for each in namesakes if each.group), None):
            if leader.profile.base == profile.base:
                group = leader.group
            elif group:
                raise GroupHasOtherBase(leader.profile.name, leader.profile.base)
        if not (group or namesakes or key in taken):
            return [Joined(who, profile, (0,), None)]

        # Numbers are never reused, and a namesake without one counts as the first.
        highest = max((each.number or 1 for each in namesakes), default=int(key in taken))
        free = (number for number in count(highest + 1) if f"{key}{number}" not in taken)
        spelled = replace(profile, name=namesakes[0].profile.name) if namesakes else profile
        return [Joined(who, spelled, tuple(islice(free, size)), group)]

    @classmethod
    def recall(cls, event: Joined) -> Self:
        return cls(event.profile, len(event.who) if event.group else None)


class TooManyCombatants(Refusal):
    sentence = N_("A fight can hold {most} combatants at most.")
    most: int


class AlreadyInFight(Refusal):
    sentence = N_("{name} is in the fight already. A player character joins only once.")
    name: str


class GroupHasOtherBase(Refusal):
    sentence = N_("The group {group} has base {base}. Use that base, or another name.")
    group: str
    base: int
