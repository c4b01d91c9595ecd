"""A player character as the campaign knows them, between two fights."""

from collections.abc import Iterable, Mapping
from typing import Any, NewType

from msgspec.structs import replace

from ansage.rules import limits
from ansage.rules.profile import Profile
from ansage.rules.values import Fact

HeroId = NewType("HeroId", str)
"""Stays with a hero whatever they are called later. Anyone else has the empty one."""
NO_HERO = HeroId("")


class LastingCondition(Fact, frozen=True):
    """One that has no end, and so follows a hero out of a fight."""

    text: str
    damage: int = 0
    heal: int = 0
    secret: bool = False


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
            return Hero(self.id, replace(self.profile, wounds=0))
        return self.having({"wounds": max(self.profile.wounds - amount, 0)})

    def having(self, values: Mapping[str, Any]) -> "Hero":
        """A higher maximum keeps the wounds, and a lower one only caps the hit points."""
        profile = replace(self.profile, **values)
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
