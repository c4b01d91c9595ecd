"""Changing a combatant's traits in play. The past keeps the old ones, unlike in a correction."""

from collections.abc import Iterator, Mapping

from ansage.rules import limits
from ansage.rules.command import Command
from ansage.rules.events import Event, TraitsSet
from ansage.rules.evolve import evolve
from ansage.rules.hero import NO_HERO, HeroId
from ansage.rules.profile import TRAITS, Sort, TraitValue
from ansage.rules.referee import OneActorOnly, Referee, named
from ansage.rules.refusals import Refusal
from ansage.rules.state import Combatant, Fight, ids, names
from ansage.rules.values import Ids
from ansage.translatable import N_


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
            raise GroupSharesBase(parted[0][0].profile.name)
        is_one_group = not parted and len({each.slot for each in combatants}) == 1
        if "name" in values and len(combatants) > 1 and not is_one_group:
            raise OneActorOnly(names(combatants))
        event = TraitsSet(ids(combatants), values, self.hero)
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
    groups = {each.group: each.profile.name for each in fight.cast if each.group}
    for spelled in (names(fight.cast), groups.values()):
        seen: set[str] = set()
        for name in spelled:
            if limits.key(name) in seen:
                raise NameTaken(name)
            seen.add(limits.key(name))


def _slots(fight: Fight, combatants: list[Combatant]) -> Iterator[list[Combatant]]:
    return map(fight.members, dict.fromkeys(each.slot for each in combatants))


class NothingToSet(Refusal):
    sentence = N_("Say what changes, such as “armour 2” or “hp 20”.")


class GroupSharesBase(Refusal):
    sentence = N_("A group has one base initiative. Set it for {group} as a whole.")
    group: str


class NameTaken(Refusal):
    sentence = N_("Somebody else is called {name} already.")
    name: str
