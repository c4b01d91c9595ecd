"""An effect has an author, targets and an amount. Turns and the GM's calls are made of them."""

from collections.abc import Iterable, Iterator
from enum import Enum, auto
from typing import TypeAlias

from msgspec import Struct

from ansage.rules import limits, sustaining
from ansage.rules.announcing import TargetMissing
from ansage.rules.command import Command, Referee
from ansage.rules.events import (
    ConditionMarked,
    ConditionRemoved,
    Damaged,
    EffectEvent,
    Event,
    Healed,
    Missed,
)
from ansage.rules.evolve import evolve
from ansage.rules.state import Condition, Fight
from ansage.rules.values import Id, Ids, Refusal
from ansage.translatable import N_


class Hit(Struct, frozen=True):
    """Armour counts. Without `targets`, it is for the turn's target."""

    amount: int
    targets: Ids = ()


class Miss(Struct, frozen=True):
    targets: Ids = ()


class Damage(Struct, frozen=True):
    """Armour does not count."""

    targets: Ids
    amount: int


class Heal(Struct, frozen=True):
    targets: Ids
    amount: int


class Aspect(Enum):
    """What can be said of a condition."""

    LENGTH = auto()
    AMOUNT = auto()
    SECRECY = auto()


class Mark(Struct, frozen=True):
    """A condition. `damage` or `heal` recurs as each round ends.

    Where a target has it already, what is left empty here stays as it is, unless it is in `clears`.
    """

    targets: Ids
    text: str
    rounds: int | None = None
    until: Id | None = None
    damage: int = 0
    heal: int = 0
    secret: bool = False
    clears: frozenset[Aspect] = frozenset()


Effect: TypeAlias = Hit | Miss | Damage | Heal | Mark


class Apply(Command, frozen=True):
    """Effects outside a turn. `by` is credited with them, and uses no turn."""

    works_after_the_end = True
    effects: tuple[Effect, ...]
    by: Id | None = None

    @property
    def actors(self) -> Ids:
        return () if self.by is None else (self.by,)

    def decide(self, fight: Fight, referee: Referee) -> list[Event]:
        if not self.effects:
            raise NoEffect
        if any(isinstance(effect, Hit | Miss) for effect in self.effects):
            raise OnlyInATurn
        happened = list(events_of(fight, self.effects, self.by))
        return [*happened, *sustaining.lost_to_damage(fight, happened)]


def events_of(
    fight: Fight, effects: Iterable[Effect], by: Id | None, *, in_turn: bool = False
) -> Iterator[EffectEvent]:
    """One for each target of each effect."""
    for effect in effects:
        if not effect.targets and isinstance(effect, Miss) and by:
            yield Missed(None, by)
        elif not effect.targets:
            raise TargetMissing
        for whom in sorted(set(effect.targets)):
            if isinstance(effect, Mark):
                marked = _marked(fight, effect, whom, by, in_turn)
                fight = evolve(fight, marked)
                yield marked
            else:
                yield _event(effect, whom, by, in_turn)


def _event(
    effect: Hit | Miss | Damage | Heal, whom: Id, by: Id | None, in_turn: bool
) -> EffectEvent:
    match effect:
        case Hit() | Damage():
            return Damaged(
                whom, limits.number(effect.amount), by, in_turn, is_hit=type(effect) is Hit
            )
        case Heal():
            return Healed(whom, limits.number(effect.amount), by, in_turn)
        case Miss():
            assert by is not None
            return Missed(whom, by)


def _marked(fight: Fight, mark: Mark, whom: Id, by: Id | None, in_turn: bool) -> ConditionMarked:
    """The event says all that holds from now on, so it folds the same whatever came before."""
    text = limits.required_text(mark.text, limits.NAME)
    rounds = None if mark.rounds is None else limits.number(mark.rounds, least=1)
    until, damage, heal = mark.until, limits.number(mark.damage), limits.number(mark.heal)
    if (rounds and until) or (damage and heal):
        raise ConditionContradicts
    held = fight.combatants[whom].condition(text) or Condition(text, None)
    if not (rounds or until or Aspect.LENGTH in mark.clears):
        rounds, until = held.last_round and held.last_round - fight.round + 1, held.until
    if not (damage or heal or Aspect.AMOUNT in mark.clears):
        damage, heal = held.damage, held.heal
    secret = mark.secret or (held.secret and Aspect.SECRECY not in mark.clears)
    return ConditionMarked(whom, text, rounds, until, damage, heal, secret, by, in_turn)


class Unmark(Command, frozen=True):
    recorded_as = ConditionRemoved
    works_after_the_end = True
    whom: Id
    text: str

    def decide(self, fight: Fight, referee: Referee) -> list[Event]:
        bearer, text = fight.combatants[self.whom], limits.text(self.text, limits.NAME)
        if condition := bearer.condition(text):
            return [ConditionRemoved(bearer.id, condition.text)]
        raise NoSuchCondition(bearer.name, text, tuple(each.text for each in bearer.conditions))


class NoEffect(Refusal):
    sentence = N_("Say what happens: damage, healing or a condition.")


class OnlyInATurn(Refusal):
    sentence = N_("A hit or a miss takes a turn. Outside a turn, enter it as damage.")


class ConditionContradicts(Refusal):
    sentence = N_("A condition lasts for rounds or until a turn, and either harms or heals.")


class NoSuchCondition(Refusal):
    name: str
    text: str
    conditions: tuple[str, ...]

    def fitting_sentence(self) -> str:
        if self.conditions:
            return N_("{name} is not marked “{text}”, but: {conditions}.")
        return N_("{name} has no conditions.")
