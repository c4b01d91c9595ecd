"""Bringing the campaign's party into a fight, and resting it."""

from collections.abc import Iterator

from msgspec import Struct

from ansage.rules import limits
from ansage.rules.changes import check_names, checked_values
from ansage.rules.command import Command
from ansage.rules.events import (
    ConditionMarked,
    ConditionRemoved,
    Event,
    PartyCalled,
    Rested,
    TraitsSet,
)
from ansage.rules.evolve import fold
from ansage.rules.joining import Join
from ansage.rules.profile import TRAITS, Profile, Sort
from ansage.rules.referee import Referee
from ansage.rules.refusals import Refusal
from ansage.rules.state import Combatant, Condition, Fight
from ansage.rules.values import Id, Ids
from ansage.translatable import N_


class Hero(Struct, frozen=True):
    """A player character between two fights."""

    profile: Profile
    """With the wounds."""
    conditions: tuple[Condition, ...] = ()
    other_keys: frozenset[str] = frozenset()
    """Of the names that a renamed hero has in other fights."""

    @property
    def name(self) -> str:
        return self.profile.name

    @property
    def hp(self) -> int | None:
        return None if self.profile.hp is None else self.profile.hp - self.profile.wounds

    @classmethod
    def after(cls, combatant: Combatant) -> "Hero":
        lasting = (
            Condition(each.text, None, damage=each.damage, heal=each.heal, secret=each.secret)
            for each in combatant.conditions
            if each.last_round is None and each.until is None
        )
        return cls(combatant.profile_to_go, tuple(lasting))

    def in_fight(self, fight: Fight) -> Combatant | None:
        players = {limits.key(each.name): each for each in fight.cast if each.profile.player}
        keys = (self.key, *sorted(self.other_keys))
        return next((players[each] for each in keys if each in players), None)

    @property
    def key(self) -> str:
        return limits.key(self.name)

    @property
    def keys(self) -> frozenset[str]:
        return self.other_keys | {self.key}


class CallParty(Command, frozen=True):
    """Those who are missing join. Before the first roll, the others are brought up to date."""

    recorded_as = PartyCalled
    heroes: tuple[Hero, ...]

    def decide(self, fight: Fight, referee: Referee) -> list[Event]:
        if not self.heroes:
            raise NoParty
        events: list[Event] = []
        called: list[Id] = []
        for hero in self.heroes:
            if (present := hero.in_fight(fight)) is None:
                new = Join(hero.profile).decide(fight, referee)
                referee.headcount += 1
                new += (_marked(Id(referee.headcount), each) for each in hero.conditions)
            else:
                new = list(updates(present, hero)) if fight.is_prepared else []
                called.append(present.id)
            events, fight = events + new, fold(fight, new)
        check_names(fight)
        return [PartyCalled(tuple(called)), *events]


def updates(combatant: Combatant, hero: Hero) -> Iterator[Event]:
    """What it takes for the combatant to stand as the hero does."""
    was, now = Hero.after(combatant), hero.profile
    differing = (each for each in TRAITS.values() if each.of(was.profile) != each.of(now))
    values = {each.field: each.of(now) for each in differing if each.sort is not Sort.FLAG}
    if combatant.extra_hp == now.extra_hp:
        values.pop("extra_hp", None)
    if "hp" in values or was.hp != hero.hp:
        values |= {"hp": now.hp, "wounds": now.wounds}
    if changed := checked_values(values):
        yield TraitsSet((combatant.id,), changed)
    for condition in was.conditions:
        if condition not in hero.conditions:
            yield ConditionRemoved(combatant.id, condition.text)
    yield from (_marked(combatant.id, new) for new in hero.conditions if new not in was.conditions)


def _marked(bearer: Id, condition: Condition) -> ConditionMarked:
    return ConditionMarked(
        bearer, condition.text, None, None, condition.damage, condition.heal, condition.secret
    )


class Rest(Command, frozen=True):
    """Without an amount it heals fully and lifts all conditions."""

    recorded_as = Rested
    works_after_the_end = True
    present: Ids
    absent: tuple[str, ...] = ()
    amount: int | None = None

    def decide(self, fight: Fight, referee: Referee) -> list[Event]:
        if not (self.present or self.absent):
            raise NoParty
        amount = None if self.amount is None else limits.number(self.amount)
        return [Rested(tuple(sorted(set(self.present))), self.absent, amount)]


class NoParty(Refusal):
    sentence = N_(
        "The campaign has no party yet. Add player characters to a fight or to the roster."
    )
