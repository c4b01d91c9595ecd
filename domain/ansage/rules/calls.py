"""The GM's calls, which need no turn: new values, standing, hiding, notes, rules and the end."""

from collections.abc import Iterator, Mapping

from ansage.rules import abilities, house_rules, limits
from ansage.rules.abilities import TooLittle
from ansage.rules.command import Command, OneActorOnly, Referee, named
from ansage.rules.events import (
    CueDismissed,
    CueSet,
    Event,
    FightEnded,
    Hid,
    HouseRuleSet,
    Narrated,
    Noted,
    PlayBegan,
    Revealed,
    Spent,
    StandingDeclared,
    TraitsSet,
)
from ansage.rules.evolve import evolve
from ansage.rules.profile import NO_HERO, TRAITS, HeroId, Sort, TraitValue
from ansage.rules.state import Combatant, Fight, ids, names
from ansage.rules.values import Id, Ids, Moment, Standing, refusal
from ansage.translatable import N_


class Declare(Command, frozen=True):
    recorded_as = StandingDeclared
    who: Ids
    standing: Standing

    def decide(self, fight: Fight, referee: Referee) -> list[Event]:
        combatants = named(fight, self.who)
        if who := ids(each for each in combatants if each.standing is not self.standing):
            return [StandingDeclared(who, self.standing)]
        raise AlreadyStanding(self.standing, name=combatants[0].name)


class Hide(Command, frozen=True):
    recorded_as = Hid
    who: Ids

    def decide(self, fight: Fight, referee: Referee) -> list[Event]:
        combatants = named(fight, self.who)
        if who := ids(each for each in combatants if not each.hidden):
            return [Hid(who)]
        raise AlreadyHidden(name=combatants[0].name)


class Reveal(Command, frozen=True):
    recorded_as = Revealed
    who: Ids

    def decide(self, fight: Fight, referee: Referee) -> list[Event]:
        combatants = named(fight, self.who)
        if who := ids(each for each in combatants if each.hidden):
            return [Revealed(who)]
        raise NotHidden(name=combatants[0].name)


class Note(Command, frozen=True):
    recorded_as = Noted
    works_after_the_end = True
    text: str
    about: int | None = None

    def decide(self, fight: Fight, referee: Referee) -> list[Event]:
        return [Noted(limits.required_text(self.text), self.about)]


class Tell(Command, frozen=True):
    recorded_as = Narrated
    works_after_the_end = True
    text: str

    def decide(self, fight: Fight, referee: Referee) -> list[Event]:
        return [Narrated(limits.required_text(self.text))]


class SetCue(Command, frozen=True):
    """A reminder for the GM alone. Of several, one has to be hurt or complete, but all to fall."""

    recorded_as = CueSet
    text: str
    moment: Moment
    about: Ids = ()
    number: int = 0

    def decide(self, fight: Fight, referee: Referee) -> list[Event]:
        if len(fight.cues) >= limits.CUES:
            raise TooManyCues(most=limits.CUES)
        about = () if self.moment is Moment.ROUND else ids(named(fight, self.about))
        least = {Moment.ROUND: 1, Moment.HP: -limits.NUMBER}.get(self.moment)
        number = 0 if least is None else limits.number(self.number, least)
        return [CueSet(limits.required_text(self.text), self.moment, about, number)]


class Dismiss(Command, frozen=True):
    """The due cue with this text, or without one all that are due."""

    recorded_as = CueDismissed
    works_after_the_end = True
    text: str = ""

    def decide(self, fight: Fight, referee: Referee) -> list[Event]:
        event = CueDismissed(limits.text(self.text))
        if evolve(fight, event).cues == fight.cues:
            raise NoCueDue
        return [event]


class Spend(Command, frozen=True):
    recorded_as = Spent
    works_after_the_end = True
    whom: Id
    counter: str
    amount: int = 1

    def decide(self, fight: Fight, referee: Referee) -> list[Event]:
        spender = fight.combatants[self.whom]
        if (counter := spender.counter(self.counter)) is None:
            raise abilities.no_such_counter(spender.name, self.counter, spender.profile.counters)
        if limits.number(self.amount, least=1) > counter.left:
            referee.object(
                TooLittle(
                    name=spender.name, counter=counter.name, amount=self.amount, left=counter.left
                )
            )
        return [Spent(spender.id, counter.name, self.amount)]


class SetHouseRule(Command, frozen=True):
    recorded_as = HouseRuleSet
    name: str
    value: str

    def decide(self, fight: Fight, referee: Referee) -> list[Event]:
        return [HouseRuleSet(self.name, house_rules.checked(self.name, self.value))]


class Start(Command, frozen=True):
    recorded_as = PlayBegan

    def decide(self, fight: Fight, referee: Referee) -> list[Event]:
        if not fight.is_prepared:
            raise AlreadyStarted
        return [PlayBegan()]


class End(Command, frozen=True):
    recorded_as = FightEnded

    def decide(self, fight: Fight, referee: Referee) -> list[Event]:
        return [FightEnded()]


class SetTraits(Command, frozen=True):
    """`values` go by the profile's fields. With `hp`, `wounds` also sets the present points."""

    recorded_as = TraitsSet
    works_after_the_end = True
    who: Ids
    values: dict[str, TraitValue]
    hero: HeroId = NO_HERO

    def decide(self, fight: Fight, referee: Referee) -> list[Event]:
        combatants, values = named(fight, self.who), checked_values(self.values)
        if not values:
            raise NothingToSet
        if isinstance(side := values.get("side"), str):
            values["side"] = fight.side_as_spelled(side)
        parted = [each for each in _slots(fight, combatants) if not set(ids(each)) <= set(self.who)]
        if "base" in values and parted:
            raise GroupSharesBase(group=parted[0][0].profile.name)
        is_one_group = not parted and len({each.slot for each in combatants}) == 1
        if "name" in values and len(combatants) > 1 and not is_one_group:
            raise OneActorOnly(names=names(combatants))
        event = TraitsSet(ids(combatants), values, self.hero)
        for each in combatants:
            profile = each.profile.having({f: v for f, v in values.items() if f in TRAITS})
            abilities.check_lengths(profile.abilities, profile.counters)
            if bool(profile.reserve) != bool(each.profile.reserve) and not fight.is_prepared:
                raise TooLateForReserve
        if "name" in values:
            check_names(evolve(fight, event))
        return [event]


def checked_values(values: Mapping[str, TraitValue]) -> dict[str, TraitValue]:
    """In the order of the traits. Raises KeyError for a field that cannot be set."""
    settable = {field: trait for field, trait in TRAITS.items() if trait.sort is not Sort.FLAG}
    checked = {
        field: settable[field].checked(values[field])
        for field in values
        if field != "wounds" and values[field] is not None
    }
    ordered = {field: checked[field] for field in settable if field in checked}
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


def _slots(fight: Fight, combatants: list[Combatant]) -> Iterator[list[Combatant]]:
    return map(fight.members, dict.fromkeys(each.slot for each in combatants))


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
TooLateForReserve = refusal("The fight has started. A reserve now arrives, and the others leave.")
TooManyCues = refusal("A fight can hold {most} cues at most.")
NoCueDue = refusal("No such cue is due.")
NothingToSet = refusal("Say what changes, such as “armour 2” or “hp 20”.")
GroupSharesBase = refusal("A group has one base initiative. Set it for {group} as a whole.")
NameTaken = refusal("Somebody else is called {name} already.")
