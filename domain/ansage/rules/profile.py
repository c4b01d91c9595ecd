"""What a combatant brings to a fight, and a hero from one to the next.

`wording.traits` has the words for each trait.
"""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from enum import Enum, auto
from typing import Any, NewType, TypeAlias

from msgspec import Struct
from msgspec.structs import asdict, replace

from ansage.rules import abilities, limits
from ansage.rules.abilities import Ability, Counter, ListChange, Removed
from ansage.rules.dice import Dice
from ansage.rules.values import Fact, Refusal

COMMON, NO_LANGUAGE = "Common", "none"
EVERY_LANGUAGE = ("all", "alle")
PARTY, ENEMIES = "party", "enemies"
# Each is stored under one name, whichever language the GM types in.
_LANGUAGES = {"common": COMMON, "gemeinsprache": COMMON, "none": NO_LANGUAGE, "keine": NO_LANGUAGE}
_SIDES = dict.fromkeys((PARTY, "helden", "heldengruppe"), PARTY) | dict.fromkeys(
    (ENEMIES, "gegner", "feinde"), ENEMIES
)

TraitValue: TypeAlias = bool | int | str | tuple[str | Ability | Counter | Removed, ...] | None
"""For abilities and counters it holds only those that change."""
WHEN_CALLED = -1
HeroId = NewType("HeroId", str)
"""Stays with a hero whatever they are called later. Anyone else has the empty one."""
NO_HERO = HeroId("")


class Profile(Fact, frozen=True):
    name: str
    base: int
    hp: int | None = None
    """The maximum."""
    player: bool = False
    hidden: bool = False
    languages: tuple[str, ...] = ()
    wounds: int = 0
    """Taken from `hp`, and entered together with it."""
    armour: int = 0
    extra_hp: int = 0
    side: str = ""
    """Empty for the usual one: the party for a player character, else the enemies."""
    alias: str = ""
    notes: str = ""
    hp_dice: str = ""
    """Thrown for `hp` by each who joins."""
    dodge_pool: int = 0
    place: str = ""
    reserve: int = 0
    """While it waits outside the fight: the round in which it is due, or `WHEN_CALLED`."""
    abilities: tuple[Ability, ...] = ()
    counters: tuple[Counter, ...] = ()

    def having(self, values: Mapping[str, Any]) -> "Profile":
        lists = {
            field: abilities.merged(getattr(self, field), values[field])
            for field in ("abilities", "counters")
            if field in values
        }
        return replace(self, **{**({"hp_dice": ""} if "hp" in values else {}), **values, **lists})

    @property
    def for_another_fight(self) -> "Profile":
        """Without what holds in one fight only."""
        passing = (each for each in TRAITS.values() if not each.is_in_roster)
        return replace(self, **{each.field: each.default for each in passing})

    @property
    def spoken(self) -> tuple[str, ...]:
        return self.languages or (COMMON,)

    def understands(self, language: str) -> bool:
        spoken, key = set(map(limits.key, self.spoken)), limits.key(language)
        return key != NO_LANGUAGE and (key in spoken or not spoken.isdisjoint(EVERY_LANGUAGE))

    @property
    def allegiance(self) -> str:
        return self.side or (PARTY if self.player else ENEMIES)


class Sort(Enum):
    """How a value is typed, checked and shown."""

    FLAG = auto()
    NUMBER = auto()
    TEXT = auto()
    LANGUAGES = auto()
    KEPT = auto()
    """Abilities or counters."""


class Trait(Struct, frozen=True):
    """A field of the profile. Notation, forms, spreadsheets and JSON are made from these."""

    field: str
    sort: Sort
    least: int = 0
    longest: int = limits.NAME
    is_required: bool = False
    is_in_roster: bool = True

    def of(self, profile: Profile) -> Any:
        return getattr(profile, self.field)

    @property
    def default(self) -> Any:
        return self.of(_BLANK)

    def is_set_in(self, profile: Profile) -> bool:
        return self.is_required or self.of(profile) != self.default

    def checked(self, value: Any) -> Any:
        match self.sort:
            case Sort.NUMBER if self.field == "dodge_pool":
                return abilities.checked_pool(value)
            case Sort.KEPT:
                return tuple(map(abilities.checked, value))
            case Sort.NUMBER if value is not None:
                return limits.number(value, self.least)
            case Sort.TEXT if self.field == "side":
                return _SIDES.get(limits.key(value), limits.text(value, self.longest))
            case Sort.TEXT:
                return limits.name(value) if self.is_required else limits.text(value, self.longest)
            case Sort.LANGUAGES:
                spoken = (language(part) for each in value for part in each.split(","))
                return limits.names(tuple(spoken))
        return value


TRAITS = {
    trait.field: trait
    for trait in (
        Trait("name", Sort.TEXT, is_required=True),
        Trait("base", Sort.NUMBER, least=-limits.NUMBER, is_required=True),
        Trait("hp", Sort.NUMBER, least=1),
        Trait("player", Sort.FLAG),
        Trait("hidden", Sort.FLAG, is_in_roster=False),
        Trait("languages", Sort.LANGUAGES),
        Trait("armour", Sort.NUMBER),
        Trait("extra_hp", Sort.NUMBER),
        Trait("side", Sort.TEXT),
        Trait("alias", Sort.TEXT),
        Trait("notes", Sort.TEXT, longest=limits.TEXT),
        Trait("dodge_pool", Sort.NUMBER),
        Trait("place", Sort.TEXT, is_in_roster=False),
        Trait("reserve", Sort.NUMBER, least=WHEN_CALLED, is_in_roster=False),
        Trait("abilities", Sort.KEPT),
        Trait("counters", Sort.KEPT),
    )
}
SETTABLE = {field: trait for field, trait in TRAITS.items() if trait.sort is not Sort.FLAG}
"""Those that can change in play."""
_BLANK = Profile("", 0)


def checked(profile: Profile) -> Profile:
    """The profile in its stored spelling, or a refusal."""
    values = {field: trait.checked(trait.of(profile)) for field, trait in TRAITS.items()}
    found = _BLANK.having(values)
    abilities.check_lengths(found.abilities, found.counters)
    if profile.hp_dice:
        return replace(found, hp=None, hp_dice=str(Dice.read(profile.hp_dice).unthrown))
    return replace(found, wounds=0 if profile.hp is None else limits.number(profile.wounds))


def for_roster(profile: Profile) -> Profile:
    """Unhurt and rested."""
    counters = abilities.refilled(profile.counters)
    return checked(replace(profile.for_another_fight, wounds=0, counters=counters))


def differences(old: Profile, new: Profile) -> dict[str, Any]:
    """The values that make the one of the other, as far as traits can change."""
    found = {}
    for trait in SETTABLE.values():
        was, now = trait.of(old), trait.of(new)
        if trait.sort is not Sort.KEPT and was != now:
            found[trait.field] = now
        elif trait.sort is Sort.KEPT and (changes := abilities.changes_between(was, now)):
            found[trait.field] = changes
    return found


def changed_alike(profile: Profile, old: Profile, new: Profile) -> Profile:
    """With what has changed from `old` to `new`, down to the single options of an ability."""

    def changed(change: ListChange) -> ListChange:
        was, own = (abilities.called(each.abilities, change.name) for each in (old, profile))
        if was and own and isinstance(change, Ability):
            options = {f: value for f, value in asdict(change).items() if value != getattr(was, f)}
            # If the two do not go together, as damage and healing, the new one wins.
            with suppress(Refusal):
                return abilities.checked(replace(own, **options))
        return change

    values = differences(old, new)
    # A sheet's counters are full, so one with the same maximum says nothing new.
    rested = abilities.refilled(profile.counters)
    values["counters"] = [each for each in values.get("counters", ()) if each not in rested]
    return profile.having(values | {"abilities": map(changed, values.get("abilities", ()))})


def language(typed: str) -> str:
    return _LANGUAGES.get(limits.key(typed), typed)


class LastingCondition(Fact, frozen=True):
    """One that has no end, and so follows a hero out of a fight."""

    text: str
    damage: int = 0
    heal: int = 0
    secret: bool = False
    attacks_on: int = 0
    dodges_on: int = 0


class Hero(Fact, frozen=True):
    id: HeroId
    profile: Profile
    """With the wounds."""
    conditions: tuple[LastingCondition, ...] = ()

    @property
    def name(self) -> str:
        return self.profile.name

    @property
    def hp(self) -> int | None:
        return None if self.profile.hp is None else self.profile.hp - self.profile.wounds

    def rested(self, amount: int | None) -> "Hero":
        if amount is None:
            counters = abilities.refilled(self.profile.counters)
            return Hero(self.id, replace(self.profile, wounds=0, counters=counters))
        return self.having({"wounds": max(self.profile.wounds - amount, 0)})

    def having(self, values: Mapping[str, Any]) -> "Hero":
        """A higher maximum keeps the wounds, and a lower one only caps the hit points."""
        profile = self.profile.having(values)
        if profile.hp is None:
            profile = replace(profile, wounds=0)
        elif self.hp is not None and "wounds" not in values:
            profile = replace(profile, wounds=min(profile.wounds, max(profile.hp - self.hp, 0)))
        return replace(self, profile=profile)

    def marked(self, new: Iterable[LastingCondition], lifted: Iterable[str]) -> "Hero":
        new = tuple(new)
        gone = {limits.key(text) for text in (*lifted, *(each.text for each in new))}
        kept = (each for each in self.conditions if limits.key(each.text) not in gone)
        return replace(self, conditions=(*kept, *new))


def first_id(name: str, taken: Iterable[HeroId] = ()) -> HeroId:
    """For a hero who is new to the campaign."""
    found, taken = HeroId(limits.key(name)), set(taken)
    while found in taken:
        # No key holds a space, so this is never the first choice for another name.
        found = HeroId(f"{found} 2")
    return found
