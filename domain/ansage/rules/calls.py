"""The GM's calls, which need no turn: new values, standing, hiding, notes, rules and the end."""

from collections.abc import Mapping

from ansage.rules import abilities, events, house_rules, limits
from ansage.rules.announcing import check_cost
from ansage.rules.command import Command, OneActorOnly, Referee, named
from ansage.rules.events import Event
from ansage.rules.evolve import evolve
from ansage.rules.profile import NO_HERO, SETTABLE, TRAITS, HeroId, TraitValue
from ansage.rules.state import Fight, ids, names
from ansage.rules.values import Id, Ids, Standing, refusal
from ansage.translatable import N_


class Declare(Command, frozen=True):
    recorded_as = events.StandingDeclared
    who: Ids
    standing: Standing

    def decide(self, fight: Fight, referee: Referee) -> list[Event]:
        combatants = named(fight, self.who)
        if who := ids(each for each in combatants if each.standing is not self.standing):
            return [events.StandingDeclared(who, self.standing)]
        raise AlreadyStanding(self.standing, name=combatants[0].name)


class Hide(Command, frozen=True):
    recorded_as = events.Hid
    who: Ids

    def decide(self, fight: Fight, referee: Referee) -> list[Event]:
        combatants = named(fight, self.who)
        if who := ids(each for each in combatants if not each.hidden):
            return [events.Hid(who)]
        raise AlreadyHidden(name=combatants[0].name)


class Reveal(Command, frozen=True):
    recorded_as = events.Revealed
    who: Ids

    def decide(self, fight: Fight, referee: Referee) -> list[Event]:
        combatants = named(fight, self.who)
        if who := ids(each for each in combatants if each.hidden):
            return [events.Revealed(who)]
        raise NotHidden(name=combatants[0].name)


class Note(Command, frozen=True):
    recorded_as = events.Noted
    works_after_the_end = True
    text: str
    about: int | None = None

    def decide(self, fight: Fight, referee: Referee) -> list[Event]:
        return [events.Noted(limits.required_text(self.text), self.about)]


class Tell(Command, frozen=True):
    recorded_as = events.Narrated
    works_after_the_end = True
    text: str

    def decide(self, fight: Fight, referee: Referee) -> list[Event]:
        return [events.Narrated(limits.required_text(self.text))]


class Spend(Command, frozen=True):
    recorded_as = events.Spent
    works_after_the_end = True
    whom: Id
    counter: str
    amount: int = 1

    def decide(self, fight: Fight, referee: Referee) -> list[Event]:
        spender = fight.combatants[self.whom]
        if (counter := spender.counter(self.counter)) is None:
            raise abilities.no_such_counter(spender.name, self.counter, spender.profile.counters)
        check_cost(spender, counter.name, limits.number(self.amount, least=1), referee)
        return [events.Spent(spender.id, counter.name, self.amount)]


class SetHouseRule(Command, frozen=True):
    recorded_as = events.HouseRuleSet
    name: str
    value: str

    def decide(self, fight: Fight, referee: Referee) -> list[Event]:
        return [events.HouseRuleSet(self.name, house_rules.checked(self.name, self.value))]


class Start(Command, frozen=True):
    recorded_as = events.PlayBegan

    def decide(self, fight: Fight, referee: Referee) -> list[Event]:
        if not fight.is_prepared:
            raise AlreadyStarted
        return [events.PlayBegan()]


class End(Command, frozen=True):
    recorded_as = events.FightEnded

    def decide(self, fight: Fight, referee: Referee) -> list[Event]:
        return [events.FightEnded()]


class SetTraits(Command, frozen=True):
    """`values` go by the profile's fields. With `hp`, `wounds` also sets the present points."""

    recorded_as = events.TraitsSet
    works_after_the_end = True
    who: Ids
    values: dict[str, TraitValue]
    hero: HeroId = NO_HERO

    def decide(self, fight: Fight, referee: Referee) -> list[Event]:
        combatants = named(fight, self.who)
        values = fight.as_spelled(checked_values(self.values), self.who)
        if not values:
            raise NothingToSet
        slots = {each.slot for each in combatants}
        others = [each for each in fight.everyone if each.slot in slots and each.id not in self.who]
        if "base" in values and others:
            raise GroupSharesBase(group=others[0].profile.name)
        if "name" in values and len(combatants) > 1 and (others or len(slots) > 1):
            raise OneActorOnly(names=names(combatants))
        event = events.TraitsSet(ids(combatants), values, self.hero)
        for each in combatants:
            profile = each.profile.having({f: v for f, v in values.items() if f in TRAITS})
            abilities.check_lengths(profile.abilities, profile.counters)
        if "name" in values:
            check_names(evolve(fight, event))
        return [event]


def checked_values(values: Mapping[str, TraitValue]) -> dict[str, TraitValue]:
    """In the order of the traits. Raises KeyError for a field that cannot be set."""
    given = (field for field in values if field != "wounds" and values[field] is not None)
    checked = {field: SETTABLE[field].checked(values[field]) for field in given}
    ordered = {field: checked[field] for field in SETTABLE if field in checked}
    if isinstance(wounds := values.get("wounds"), int) and checked.get("hp"):
        ordered["wounds"] = limits.number(wounds)
    return ordered


def check_names(fight: Fight) -> None:
    """No two combatants may be typed alike, and no two groups."""
    groups = {each.group: each.profile.name for each in fight.everyone if each.group}
    for spelled in (names(fight.everyone), groups.values()):
        seen: set[str] = set()
        for name in spelled:
            if limits.key(name) in seen:
                raise NameTaken(name=name)
            seen.add(limits.key(name))


AlreadyStarted = refusal("This fight has started already.")
AlreadyStanding = refusal(
    {
        Standing.UP: N_("{name} is up already."),
        Standing.DOWN: N_("{name} is down already."),
        Standing.GONE: N_("{name} has left already."),
        Standing.RESERVE: N_("{name} is in reserve already."),
    }
)
AlreadyHidden = refusal("{name} is hidden already.")
NotHidden = refusal("{name} is not hidden.")
NothingToSet = refusal("Say what changes, such as “armour 2” or “hp 20”.")
GroupSharesBase = refusal("A group has one base initiative. Set it for {group} as a whole.")
NameTaken = refusal("Somebody else is called {name} already.")
