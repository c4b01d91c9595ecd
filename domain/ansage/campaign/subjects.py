"""Whom a sheet is about: their values, and the entry that it takes to change one."""

from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from ansage.campaign.commands import AnyEntry, ChangeHero, SaveToRoster
from ansage.campaign.party import Party
from ansage.history import corrections
from ansage.history.entries import Correct, Insert
from ansage.history.step import Past
from ansage.rules import events
from ansage.rules.abilities import changes_between
from ansage.rules.calls import Hide, NameTaken, Reveal, SetTraits
from ansage.rules.dice import Dice
from ansage.rules.joining import Join
from ansage.rules.profile import SETTABLE, TRAITS, Hero, Profile, Sort, checked
from ansage.rules.state import Combatant, Fight
from ansage.rules.values import Id, Ids, mentioned, refusal

Values: TypeAlias = Mapping[str, Any]
"""By the profile's fields, and by `points` (hit points now), `members` and `conditions`.

`hp` may be dice, and `abilities` and `counters` are whole lists.
"""
MIXED = ...
"""In place of a value in which the members of a group differ."""

_IN_ROSTER = [each.field for each in TRAITS.values() if each.is_in_roster]
_LISTS = [each.field for each in TRAITS.values() if each.sort is Sort.KEPT]


class Subject(Struct, frozen=True):
    @property
    def is_hero(self) -> bool:
        """Only for a hero is there no choice about that."""
        return self.values().get("player", True) is True

    def values(self) -> Values:
        """Only those that can be changed here."""
        raise NotImplementedError

    def changing(self, new: Values) -> AnyEntry:
        raise NotImplementedError


class InParty(Subject, frozen=True):
    hero: Hero

    def values(self) -> Values:
        fields = (each for each in _IN_ROSTER if each in SETTABLE)
        points = {} if self.hero.hp is None else {"points": self.hero.hp}
        return _traits(self.hero.profile, fields) | points | {"conditions": self.hero.conditions}

    def changing(self, new: Values) -> ChangeHero:
        traits = _as_changes(new, self.values())
        conditions = traits.pop("conditions", self.hero.conditions)
        return ChangeHero(replace(self.hero.having(traits), conditions=conditions))


class InRoster(Subject, frozen=True):
    profile: Profile
    hero: Hero | None = None

    def values(self) -> Values:
        return _traits(self.hero.profile if self.hero else self.profile, _IN_ROSTER)

    def changing(self, new: Values) -> SaveToRoster | ChangeHero:
        if self.hero and "player" not in new:
            return InParty(self.hero).changing(new)
        return SaveToRoster((_replaced(self.profile, new),), self.profile.name)


class Joining(Subject, frozen=True):
    join: Join

    def values(self) -> Values:
        profile = self.join.profile
        points = {"points": (profile.hp or 0) - profile.wounds} if profile.wounds else {}
        return _traits(profile, TRAITS) | points | {"members": self.join.members or 1}

    def changing(self, new: Values) -> Join:
        join, traits = self.join, _with_wounds(new, self.join.profile.hp)
        if (members := traits.pop("members", None)) is not None:
            join = replace(join, members=None if members == 1 else members)
        profile = checked(_replaced(join.profile, traits))
        is_thrown = profile.hp_dice == join.profile.hp_dice
        return replace(join, profile=profile, dice=join.dice if is_thrown else ())


class FromNowOn(Subject, frozen=True):
    fight: Fight
    who: Ids
    given: Values | None = None
    """In a correction or an insertion: what its step sets so far."""

    @property
    def is_hero(self) -> bool:
        return self.fight.combatants[self.who[0]].profile.player

    def values(self) -> Values:
        first, *others = (_as_it_stands(each, self.who) for each in self.fight.each(self.who))
        differing = {f for f in first for each in others if each.get(f) != first[f]}
        # Of a list, only what all have alike, since a change takes the place of each one's own.
        alike = {f: tuple(x for x in first[f] if all(x in e[f] for e in others)) for f in _LISTS}
        values = first | dict.fromkeys(differing, MIXED) | alike
        if not (values["reserve"] or self.fight.is_prepared):
            del values["reserve"]
        if self.given is None:
            return values
        del values["hidden"]
        if "wounds" in self.given:
            values["points"] = self.given["hp"] - self.given["wounds"]
        given = self.fight.combatants[self.who[0]].profile.having(self.given)
        return values | _traits(given, self.given.keys() & values.keys())

    def changing(self, new: Values) -> SetTraits | Hide | Reveal:
        if "hidden" in new:
            return Hide(self.who) if new["hidden"] else Reveal(self.who)
        if "hp" in new and new["hp"] is None:
            raise HitPointsStay
        before = {**replace(self, given=None).values(), "hp": self.values()["hp"]}
        return SetTraits(self.who, {**(self.given or {}), **_as_changes(new, before)})


class FromTheStart(Subject, frozen=True):
    """Those who joined together are corrected together."""

    past: Past
    combatant: Id

    def joining(self) -> tuple[int, events.Joined]:
        joinings = self.past.all_events(events.Joined)
        return next((step, joined) for step, joined in joinings if self.combatant in joined.who)

    def as_joined(self) -> Joining | FromNowOn:
        """The party's step holds copies of its heroes, so a change is inserted behind it."""
        number, joined = self.joining()
        match corrections.entered(self.past, number):
            case [Join() as join]:
                return Joining(join)
        return FromNowOn(self.past.after(number), joined.who, {})

    def values(self) -> Values:
        return self.as_joined().values()

    def changing(self, new: Values) -> Correct | Insert:
        command, (number, _joined) = self.as_joined().changing(new), self.joining()
        return Correct(number, command) if isinstance(command, Join) else Insert(number, command)


class Prepared(Subject, frozen=True):
    """Before the start. Where it can, a change mends the joining, which keeps a group alike."""

    past: Past
    who: Ids
    party: Party

    @property
    def is_hero(self) -> bool:
        return FromNowOn(self.past.last.fight, self.who).is_hero

    def values(self) -> Values:
        now, joining = FromNowOn(self.past.last.fight, self.who).values(), self._joining()
        if joining is None:
            return now
        values = {**now, **joining.values(), **self._set_since(now)}
        if isinstance(values["hp"], Dice):
            del values["points"]
        return values

    def changing(self, new: Values) -> AnyEntry:
        now = FromNowOn(self.past.last.fight, self.who)
        # Under an absent hero's name, these values would take the place of that hero's.
        namesake = self.party.called(new.get("name", "")) if self.is_hero else None
        hero = now.fight.combatants[self.who[0]].hero
        if namesake and namesake.id != hero:
            raise NameTaken(name=namesake.name)
        since = self._set_since(now.values())
        # Set in the fight, a new maximum would leave the hero wounded even after a rest.
        if hero in self.party and new.keys() == {"hp"} - since.keys() and not self._joining():
            return InParty(self.party.member(hero).hero).changing(new)
        if not self._joining() or new.keys() & since.keys():
            return now.changing(new)
        # Further members come as the others are by now.
        alike = {f: value for f, value in since.items() if value is not MIXED and "members" in new}
        return FromTheStart(self.past, self.who[0]).changing({**alike, **new})

    def _set_since(self, now: Values) -> Values:
        """The values that later steps have set, which mending the joining would not reach."""
        fields = set[str]()
        for event in (each for n in self.past.numbers for each in self.past.events(n)):
            match event if set(mentioned(event)) & set(self.who) else None:
                case events.TraitsSet(_, values):
                    fields |= {*values, *(["points"] if "hp" in values else [])}
                case events.Hid() | events.Revealed():
                    fields.add("hidden")
                case events.Damaged() | events.Healed():
                    fields |= {"hp", "points"}
        return {field: now[field] for field in fields & now.keys()}

    def _joining(self) -> Joining | None:
        start = FromTheStart(self.past, self.who[0])
        found = start.as_joined()
        return found if isinstance(found, Joining) and start.joining()[1].who == self.who else None


def _traits(profile: Profile, fields: Iterable[str]) -> dict[str, Any]:
    traits = {field: getattr(profile, field) for field in fields}
    is_to_throw = "hp" in traits and profile.hp is None and profile.hp_dice
    return traits | {"hp": Dice.read(profile.hp_dice)} if is_to_throw else traits


def _replaced(profile: Profile, new: Values) -> Profile:
    if isinstance(hp := new.get("hp"), Dice):
        return replace(profile, **{**new, "hp": None, "hp_dice": str(hp), "wounds": 0})
    return replace(profile, **new, hp_dice="" if "hp" in new else profile.hp_dice)


def _as_changes(new: Values, before: Values) -> dict[str, Any]:
    """As a step records them: of a list only what changes, and no dice."""
    if isinstance(new.get("hp"), Dice):
        raise ThrownOnJoining
    lists = {f: changes_between(before[f], new[f]) for f in _LISTS if f in new}
    return _with_wounds(new, before["hp"]) | lists


def _as_it_stands(combatant: Combatant, among: Ids) -> dict[str, Any]:
    profile = combatant.profile
    return _traits(profile, SETTABLE) | {
        "name": profile.name if among[1:] else combatant.name,
        "base": profile.base if combatant.next_base is None else combatant.next_base,
        "extra_hp": combatant.extra_hp,
        "hidden": combatant.hidden,
        **({} if combatant.hp is None else {"points": combatant.hp}),
    }


def _with_wounds(new: Values, most: Any) -> dict[str, Any]:
    """With the wounds in place of the hit points that are left."""
    traits = dict(new)
    if (points := traits.pop("points", None)) is None:
        return traits
    if not isinstance(most := traits.get("hp", most), int):
        raise NoMaximum
    if points > most:
        raise AboveMaximum(most=most)
    return traits | {"hp": most, "wounds": most - points}


AboveMaximum = refusal("That is more than the maximum of {most} HP.")
NoMaximum = refusal("Give the maximum of hit points first.")
ThrownOnJoining = refusal("Hit points are thrown as somebody joins. Here they need a number.")
HitPointsStay = refusal("Hit points can be changed from now on, but not taken away.")
