"""Joining a fight: alone, as a group, or as the campaign's party, which also rests together."""

from collections.abc import Iterator
from itertools import count, islice
from typing import Self

from msgspec.structs import replace

from ansage.rules import limits
from ansage.rules.calls import check_names
from ansage.rules.command import Command, Referee, named
from ansage.rules.events import ConditionMarked, Event, Joined, PartyCalled, Rested, Withdrawn
from ansage.rules.evolve import fold
from ansage.rules.profile import NO_HERO, Hero, HeroId, Profile, checked, first_id
from ansage.rules.state import Fight, ids, numbered
from ansage.rules.values import Id, Ids, Refusal
from ansage.translatable import N_


class Join(Command, frozen=True):
    """With `members`, that many join as a group."""

    recorded_as = Joined
    profile: Profile
    members: int | None = None
    hero: HeroId = NO_HERO
    """Of a player character whom the campaign has looked up."""
    stood: Hero | None = None

    def decide(self, fight: Fight, referee: Referee) -> list[Event]:
        profile = checked_for(fight, self.profile)
        size = 1 if self.members is None else limits.number(self.members, least=1)
        if len(fight.combatants) + size > limits.COMBATANTS:
            raise TooManyCombatants(limits.COMBATANTS)
        key = limits.key(profile.name)
        taken = {limits.key(each.name) for each in fight.cast}
        namesakes = [each for each in fight.cast if limits.key(each.profile.name) == key]
        if profile.player and (namesakes or key in taken or (self.hero and fight.hero(self.hero))):
            raise AlreadyInFight(profile.name)

        first = Id(referee.headcount + 1)
        who = tuple(map(Id, range(first, first + size)))
        group = None if self.members is None else first
        if leader := next((each for each in namesakes if each.group), None):
            if profile.base in (leader.profile.base, leader.next_base):
                group = leader.group
            elif group:
                raise GroupHasOtherBase(leader.profile.name, leader.profile.base)
        if not (group or namesakes or key in taken):
            return [self.with_heroes(Joined(who, profile, (0,), None))]

        spelled = replace(profile, name=namesakes[0].profile.name) if namesakes else profile
        numbers = free_numbers(fight, profile.name, size)
        return [self.with_heroes(Joined(who, spelled, numbers, group))]

    def with_heroes(self, joined: Joined) -> Joined:
        if not joined.profile.player:
            return replace(joined, heroes=(), stood=None)
        new = (first_id(numbered(joined.profile.name, number)) for number in joined.numbers)
        is_known = self.hero and len(joined.who) == 1
        return replace(joined, heroes=(self.hero,) if is_known else tuple(new), stood=self.stood)

    @classmethod
    def recall(cls, event: Joined) -> Self:
        return cls(event.profile, len(event.who) if event.group else None)


class Withdraw(Command, frozen=True):
    """Before the start: they will not take part after all. A group goes as a whole."""

    recorded_as = Withdrawn
    who: Ids

    def decide(self, fight: Fight, referee: Referee) -> list[Event]:
        if not fight.is_prepared:
            raise TooLateToWithdraw
        slots = {each.slot for each in named(fight, self.who)}
        staying = [each for each in fight.cast if each.slot not in slots and each.is_up]
        if staying and all(each.turn.surprised for each in staying):
            raise OnlySurprisedWouldStay
        who = ids(each for each in fight.cast if each.slot in slots)
        if set(who) != set(self.who):
            raise GroupGoesAsOne
        return [Withdrawn(who)]


def checked_for(fight: Fight, profile: Profile) -> Profile:
    profile = checked(profile)
    return replace(profile, side=fight.side_as_spelled(profile.side))


def free_numbers(fight: Fight, name: str, how_many: int) -> tuple[int, ...]:
    """Numbers are never reused, and a namesake without one counts as the first."""
    key, taken = limits.key(name), {limits.key(each.name) for each in fight.cast}
    given = (each.number or 1 for each in fight.cast if limits.key(each.profile.name) == key)
    numbers = count(max(given, default=int(key in taken)) + 1)
    return tuple(islice((each for each in numbers if f"{key}{each}" not in taken), how_many))


class CallParty(Command, frozen=True):
    """Those who are missing join, and the others stay as they are."""

    recorded_as = PartyCalled
    heroes: tuple[Hero, ...]

    def decide(self, fight: Fight, referee: Referee) -> list[Event]:
        if not self.heroes:
            raise NoParty
        events: list[Event] = []
        present: list[Id] = []
        for hero in self.heroes:
            if combatant := fight.hero(hero.id):
                present.append(combatant.id)
                continue
            joined = Join(hero.profile, hero=hero.id).decide(fight, referee)
            referee.headcount += 1
            joined += marks(hero, Id(referee.headcount))
            events, fight = events + joined, fold(fight, joined)
        check_names(fight)
        return [PartyCalled(tuple(present)), *events]


def marks(hero: Hero, bearer: Id) -> Iterator[ConditionMarked]:
    """The conditions that a hero comes in with."""
    for each in hero.conditions:
        yield ConditionMarked(bearer, each.text, None, None, each.damage, each.heal, each.secret)


class Rest(Command, frozen=True):
    """Without an amount it heals fully and lifts all conditions."""

    recorded_as = Rested
    works_after_the_end = True
    present: Ids
    absent: tuple[str, ...] = ()
    amount: int | None = None
    heroes: tuple[HeroId, ...] = ()

    def decide(self, fight: Fight, referee: Referee) -> list[Event]:
        if not (self.present or self.absent):
            raise NoParty
        amount = None if self.amount is None else limits.number(self.amount)
        return [Rested(tuple(sorted(set(self.present))), self.absent, amount, self.heroes)]


class TooManyCombatants(Refusal):
    sentence = N_("A fight can hold {most} combatants at most.")
    most: int


class TooLateToWithdraw(Refusal):
    sentence = N_("The fight has started. Let them leave, or delete the step at which they joined.")


class OnlySurprisedWouldStay(Refusal):
    sentence = N_("Only the surprised would be left. Take the surprise back first.")


class GroupGoesAsOne(Refusal):
    sentence = N_("A group is withdrawn as a whole. For fewer of them, correct their number.")


class AlreadyInFight(Refusal):
    sentence = N_("{name} is in the fight already. A player character joins only once.")
    name: str


class GroupHasOtherBase(Refusal):
    sentence = N_("The group {group} has base {base}. Use that base, or another name.")
    group: str
    base: int


class NoParty(Refusal):
    sentence = N_(
        "The campaign has no party yet. Add player characters to a fight or to the roster."
    )
