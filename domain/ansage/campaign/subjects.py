"""Whom a sheet is about: their values, and the entry that it takes to change one."""

from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from ansage.campaign.commands import AnyEntry, ChangeHero, SaveToRoster
from ansage.history import corrections
from ansage.history.entries import Correct, Insert
from ansage.history.step import Past
from ansage.rules import events
from ansage.rules.calls import Hide, Reveal, SetTraits
from ansage.rules.joining import Join
from ansage.rules.profile import TRAITS, Hero, Profile, Sort, checked
from ansage.rules.state import Combatant, Fight
from ansage.rules.values import Id, Ids, Refusal, mentioned
from ansage.translatable import N_

Values: TypeAlias = Mapping[str, Any]
"""By the profile's fields, and by `points` (hit points now), `members` and `conditions`."""
MIXED = ...
"""In place of a value in which the members of a group differ."""

_SETTABLE = [each.field for each in TRAITS.values() if each.sort is not Sort.FLAG]
_IN_ROSTER = [each.field for each in TRAITS.values() if each.is_in_roster]
_CHANGES = events.TraitsSet | events.Hid | events.Revealed | events.Damaged | events.Healed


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
        fields = (each for each in _IN_ROSTER if each in _SETTABLE)
        points = {} if self.hero.hp is None else {"points": self.hero.hp}
        return _traits(self.hero.profile, fields) | points | {"conditions": self.hero.conditions}

    def changing(self, new: Values) -> ChangeHero:
        traits = _with_wounds(new, self.hero.profile.hp)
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
        return SaveToRoster((replace(self.profile, **new),), self.profile.name)


class Joining(Subject, frozen=True):
    join: Join

    def values(self) -> Values:
        profile = self.join.profile
        points = {"points": (profile.hp or 0) - profile.wounds} if profile.wounds else {}
        return _traits(profile, TRAITS) | points | {"members": self.join.members or 1}

    def changing(self, new: Values) -> Join:
        traits, members = _with_wounds(new, self.join.profile.hp), self.join.members
        if (wanted := traits.pop("members", None)) is not None:
            members = None if wanted == 1 else wanted
        profile = checked(replace(self.join.profile, **traits))
        return replace(self.join, profile=profile, members=members)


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
        values = {f: v if all(o.get(f) == v for o in others) else MIXED for f, v in first.items()}
        if self.given is None:
            return values
        del values["hidden"]
        if "wounds" in self.given:
            values["points"] = self.given["hp"] - self.given["wounds"]
        return values | {field: value for field, value in self.given.items() if field in values}

    def changing(self, new: Values) -> SetTraits | Hide | Reveal:
        if "hidden" in new:
            return Hide(self.who) if new["hidden"] else Reveal(self.who)
        if "hp" in new and new["hp"] is None:
            raise HitPointsStay
        return SetTraits(self.who, {**(self.given or {}), **_with_wounds(new, self.values()["hp"])})


class FromTheStart(Subject, frozen=True):
    """Those who joined together are corrected together."""

    past: Past
    combatant: Id

    def joining(self) -> tuple[int, events.Joined]:
        return next(
            (number, event)
            for number in self.past.numbers
            for event in self.past.events(number)
            if isinstance(event, events.Joined) and self.combatant in event.who
        )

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

    @property
    def is_hero(self) -> bool:
        return FromNowOn(self.past.last.fight, self.who).is_hero

    def values(self) -> Values:
        now, joining = FromNowOn(self.past.last.fight, self.who).values(), self._joining()
        return {**joining.values(), **now} if joining else now

    def changing(self, new: Values) -> AnyEntry:
        past, now = self.past, FromNowOn(self.past.last.fight, self.who)
        said = (event for number in past.numbers for event in past.events(number))
        changed = {who for each in said if isinstance(each, _CHANGES) for who in mentioned(each)}
        if not self._joining() or (changed & set(self.who) and new.keys() <= now.values().keys()):
            return now.changing(new)
        alike = {field: value for field, value in now.values().items() if value is not MIXED}
        # Further members come as the others are by now.
        return FromTheStart(past, self.who[0]).changing(
            {**alike, **new} if "members" in new else new
        )

    def _joining(self) -> Joining | None:
        start = FromTheStart(self.past, self.who[0])
        found = start.as_joined()
        return found if isinstance(found, Joining) and start.joining()[1].who == self.who else None


def _traits(profile: Profile, fields: Iterable[str]) -> dict[str, Any]:
    return {field: getattr(profile, field) for field in fields}


def _as_it_stands(combatant: Combatant, among: Ids) -> dict[str, Any]:
    profile = combatant.profile
    return _traits(profile, _SETTABLE) | {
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
        raise AboveMaximum(most)
    return traits | {"hp": most, "wounds": most - points}


class AboveMaximum(Refusal):
    sentence = N_("That is more than the maximum of {most} HP.")
    most: int


class NoMaximum(Refusal):
    sentence = N_("Give the maximum of hit points first.")


class HitPointsStay(Refusal):
    sentence = N_("Hit points can be changed from now on, but not taken away.")
