"""Joining a fight: alone, as a group, or as the campaign's party, which also rests together."""

from collections.abc import Iterable, Iterator
from itertools import count, islice
from typing import Self

from msgspec.structs import replace

from ansage.rules import events, limits
from ansage.rules.calls import check_names
from ansage.rules.command import Command, NotUp, Referee, named
from ansage.rules.dice import Amount, Dice, as_entered, faces_of, points
from ansage.rules.events import Arrived, ConditionMarked, Event, Joined, PartyCalled, Rested
from ansage.rules.evolve import fold
from ansage.rules.profile import NO_HERO, Hero, HeroId, Profile, checked, first_id
from ansage.rules.state import Fight, ids, numbered
from ansage.rules.values import Id, Ids, Standing, mentioned, recast, refusal

_PREPARING = events.CastEvent | events.TraitsSet | events.CueSet | Rested


class Join(Command, frozen=True):
    """With `members`, that many join as a group."""

    recorded_as = Joined
    profile: Profile
    members: int | None = None
    hero: HeroId = NO_HERO
    """Of a player character whom the campaign has looked up."""
    stood: Hero | None = None
    dice: tuple[Dice, ...] = ()
    """Hit points that are thrown already, for the first so many members."""

    def decide(self, fight: Fight, referee: Referee) -> list[Event]:
        profile = checked_for(fight, self.profile)
        size = 1 if self.members is None else limits.number(self.members, least=1)
        check_room(fight, size)
        key = limits.key(profile.name)
        taken = {limits.key(each.name) for each in fight.everyone}
        namesakes = [each for each in fight.everyone if limits.key(each.profile.name) == key]
        if profile.player and (namesakes or key in taken or (self.hero and fight.hero(self.hero))):
            raise AlreadyInFight(name=profile.name)

        first = Id(referee.headcount + 1)
        who = tuple(map(Id, range(first, first + size)))
        group = None if self.members is None else first
        if leader := next((each for each in namesakes if each.group), None):
            if profile.base in (leader.profile.base, leader.next_base):
                group = leader.group
            elif group:
                raise GroupHasOtherBase(group=leader.profile.name, base=leader.profile.base)
        if not (group or namesakes or key in taken):
            return [self.completed(Joined(who, profile, (0,), None), referee)]

        spelled = replace(profile, name=namesakes[0].profile.name) if namesakes else profile
        numbers = free_numbers(fight, profile.name, size)
        return [self.completed(Joined(who, spelled, numbers, group), referee)]

    def completed(self, joined: Joined, referee: Referee) -> Joined:
        """With each member's thrown hit points, and the ids of heroes."""
        formula = [Dice.read(dice)] * len(joined.who) if (dice := joined.profile.hp_dice) else []
        due = [*self.dice, *formula][: len(formula)]
        joined = replace(joined, dice=tuple(str(referee.thrown(each)) for each in due))
        if not joined.profile.player:
            return replace(joined, heroes=(), stood=None)
        new = (first_id(numbered(joined.profile.name, number)) for number in joined.numbers)
        is_known = self.hero and len(joined.who) == 1
        return replace(joined, heroes=(self.hero,) if is_known else tuple(new), stood=self.stood)

    @classmethod
    def recall(cls, event: Joined) -> Self:
        members = len(event.who) if event.group else None
        return cls(event.profile, members, dice=tuple(map(Dice.read, event.dice)))


class Arrive(Command, frozen=True):
    """They come out of the reserve, and join as newcomers do."""

    recorded_as = Arrived
    who: Ids

    def decide(self, fight: Fight, referee: Referee) -> list[Event]:
        combatants = named(fight, self.who)
        if who := ids(each for each in combatants if each.profile.reserve):
            return [Arrived(who)]
        raise NotInReserve(name=combatants[0].name)


def check_reserve(fight: Fight, happened: Iterable[Event]) -> None:
    """Until they arrive they can be prepared and can rest, and nothing else can happen to them.

    Once the fight has started, nobody gets into the reserve, or out of it but by arriving.
    """
    waiting = {each.id: each for each in fight.reserve}
    for event in happened:
        if isinstance(event, Arrived):
            waiting = {each: waiting[each] for each in waiting if each not in event.who}
        elif isinstance(event, events.TraitsSet) and "reserve" in event.values:
            waits = bool(event.values["reserve"])
            if not fight.is_prepared and any((each in waiting) != waits for each in event.who):
                raise TooLateForReserve
        elif waiting and not isinstance(event, _PREPARING):
            for each in filter(waiting.__contains__, mentioned(event, witnesses=False)):
                raise NotUp(Standing.RESERVE, name=waiting[each].name)


class Withdraw(Command, frozen=True):
    """Before the start: they will not take part after all. A group goes as a whole."""

    recorded_as = events.Withdrawn
    who: Ids

    def decide(self, fight: Fight, referee: Referee) -> list[Event]:
        if not fight.is_prepared:
            raise TooLateToWithdraw
        slots = {each.slot for each in named(fight, self.who)}
        staying = [each for each in fight.everyone if each.slot not in slots and each.is_up]
        if staying and all(each.turn.surprised for each in staying):
            raise OnlySurprisedWouldStay
        who = ids(each for each in fight.everyone if each.slot in slots)
        if set(who) != set(self.who):
            raise GroupGoesAsOne
        return [events.Withdrawn(who)]


def check_room(fight: Fight, newcomers: int) -> None:
    if len(fight.combatants) + newcomers > limits.COMBATANTS:
        raise TooManyCombatants(most=limits.COMBATANTS)


def checked_for(fight: Fight, profile: Profile) -> Profile:
    profile = checked(profile)
    return replace(profile, **fight.as_spelled({"side": profile.side, "place": profile.place}))


def free_numbers(fight: Fight, name: str, how_many: int) -> tuple[int, ...]:
    """Numbers are never reused, and a namesake without one counts as the first."""
    key, taken = limits.key(name), {limits.key(each.name) for each in fight.everyone}
    given = (each.number or 1 for each in fight.everyone if limits.key(each.profile.name) == key)
    numbers = count(max(given, default=int(key in taken)) + 1)
    return tuple(islice((each for each in numbers if f"{key}{each}" not in taken), how_many))


class CallParty(Command, frozen=True):
    """Those who are missing join, and the others stay as they are."""

    recorded_as = PartyCalled
    heroes: tuple[Hero, ...]

    def decide(self, fight: Fight, referee: Referee) -> list[Event]:
        if not self.heroes:
            raise NoParty
        happened: list[Event] = []
        present: list[Id] = []
        for hero in self.heroes:
            if combatant := fight.hero(hero.id):
                present.append(combatant.id)
                continue
            joined = Join(hero.profile, hero=hero.id).decide(fight, referee)
            referee.headcount += 1
            joined += marks(hero, Id(referee.headcount))
            happened, fight = happened + joined, fold(fight, joined)
        check_names(fight)
        return [PartyCalled(tuple(present)), *happened]


def marks(hero: Hero, bearer: Id) -> Iterator[ConditionMarked]:
    """The conditions that a hero comes in with."""
    for each in hero.conditions:
        yield recast(each, ConditionMarked, whom=bearer, rounds=None)


class Rest(Command, frozen=True):
    """Without an amount it heals fully, lifts all conditions and refills all counters."""

    recorded_as = Rested
    works_after_the_end = True
    present: Ids
    absent: tuple[str, ...] = ()
    amount: Amount | None = None
    heroes: tuple[HeroId, ...] = ()

    def decide(self, fight: Fight, referee: Referee) -> list[Event]:
        return [self.rested(referee)]

    def rested(self, referee: Referee) -> Rested:
        if not (self.present or self.absent):
            raise NoParty
        amount = None if self.amount is None else referee.thrown(self.amount)
        present = tuple(sorted(set(self.present)))
        healed = None if amount is None else points(amount)
        return Rested(present, self.absent, healed, self.heroes, faces_of(amount))

    @classmethod
    def recall(cls, event: Rested) -> Self:
        amount = None if event.amount is None else as_entered(event.amount, event.dice)
        return cls(event.present, event.absent, amount, event.heroes)


TooLateForReserve = refusal("The fight has started. A reserve now arrives, and the others leave.")
NotInReserve = refusal("{name} is not in reserve.")
TooManyCombatants = refusal("A fight can hold {most} combatants at most.")
TooLateToWithdraw = refusal(
    "The fight has started. Let them leave, or delete the step at which they joined."
)
OnlySurprisedWouldStay = refusal("Only the surprised would be left. Take the surprise back first.")
GroupGoesAsOne = refusal(
    "A group is withdrawn as a whole. For fewer of them, correct their number."
)
AlreadyInFight = refusal("{name} is in the fight already. A player character joins only once.")
GroupHasOtherBase = refusal("The group {group} has base {base}. Use that base, or another name.")
NoParty = refusal(
    "The campaign has no party yet. Add player characters to a fight or to the roster."
)
