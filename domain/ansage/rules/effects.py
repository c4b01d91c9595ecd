"""An effect has an author, targets and an amount. Turns and the GM's calls are made of them."""

from collections.abc import Iterable, Iterator
from enum import Enum, auto
from typing import TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from ansage.rules import events, limits, sustaining
from ansage.rules.announcing import TargetMissing
from ansage.rules.command import Command, Referee, named
from ansage.rules.dice import Amount, faces_of, points
from ansage.rules.events import ConditionMarked, Damaged, EffectEvent, Event, Healed, Missed
from ansage.rules.evolve import evolve
from ansage.rules.state import Condition, Fight
from ansage.rules.values import Id, Ids, refusal


class Hit(Struct, frozen=True):
    """Armour counts. Without `targets`, it is for the turn's target."""

    amount: Amount
    targets: Ids = ()


class Miss(Struct, frozen=True):
    targets: Ids = ()


class Damage(Struct, frozen=True):
    """Armour does not count."""

    targets: Ids
    amount: Amount


class Heal(Struct, frozen=True):
    targets: Ids
    amount: Amount


class Aspect(Enum):
    """What can be said of a condition."""

    LENGTH = auto()
    AMOUNT = auto()
    SECRECY = auto()
    ATTACK = auto()
    DODGE = auto()


class Mark(Struct, frozen=True):
    """A condition. `damage` or `heal` recurs as each round ends.

    Where a target has it already, what is left empty here stays as it is, unless it is in `clears`.
    """

    targets: Ids
    text: str
    rounds: int | None = None
    until: Id | None = None
    damage: Amount = 0
    heal: Amount = 0
    secret: bool = False
    clears: frozenset[Aspect] = frozenset()
    attacks_on: int = 0
    dodges_on: int = 0
    holder: Id | None = None
    this_fight: bool = False


Effect: TypeAlias = Hit | Miss | Damage | Heal | Mark


class Apply(Command, frozen=True):
    """Effects outside a turn. `by` is credited with them, and uses no turn."""

    works_after_the_end = True
    effects: tuple[Effect, ...]
    by: Id | None = None

    def decide(self, fight: Fight, referee: Referee) -> list[Event]:
        if not self.effects:
            raise NoEffect
        if any(isinstance(effect, Hit | Miss) for effect in self.effects):
            raise OnlyInATurn
        happened = list(events_of(fight, thrown(self.effects, referee), self.by))
        return [*happened, *sustaining.lost_to_damage(fight, happened)]


def thrown(effects: Iterable[Effect], referee: Referee) -> Iterator[Effect]:
    """An effect's dice are thrown once, for all its targets."""
    for effect in effects:
        amounts = (field for field in ("amount", "damage", "heal") if hasattr(effect, field))
        yield replace(effect, **{each: referee.thrown(getattr(effect, each)) for each in amounts})


def events_of(
    fight: Fight, effects: Iterable[Effect], by: Id | None, *, in_turn: bool = False
) -> Iterator[EffectEvent]:
    """One for each target of each effect, whose dice must be `thrown`."""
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
                yield _event(fight, effect, whom, by, in_turn)


def _event(
    fight: Fight, effect: Hit | Miss | Damage | Heal, whom: Id, by: Id | None, in_turn: bool
) -> EffectEvent:
    if isinstance(effect, Miss):
        assert by is not None
        return Missed(whom, by)
    kind = Healed if isinstance(effect, Heal) else Damaged
    event = kind(whom, points(effect.amount), by, in_turn, dice=faces_of(effect.amount))
    if isinstance(effect, Hit):
        ability = fight.combatants[by].ability if by else None
        return replace(event, is_hit=True, piercing=bool(ability and ability.piercing))
    return event


def _marked(fight: Fight, mark: Mark, whom: Id, by: Id | None, in_turn: bool) -> ConditionMarked:
    """The event says all that holds from now on, so it folds the same whatever came before."""
    text = limits.required_text(mark.text, limits.NAME)
    rounds = None if mark.rounds is None else limits.number(mark.rounds, least=1)
    until, damage, heal = mark.until, points(mark.damage), points(mark.heal)
    if (rounds and until) or (damage and heal):
        raise ConditionContradicts
    held = fight.combatants[whom].condition(text) or Condition(text)
    if not (rounds or until or Aspect.LENGTH in mark.clears):
        rounds, until = held.last_round and held.last_round - fight.round + 1, held.until
    if not (mark.damage or mark.heal or Aspect.AMOUNT in mark.clears):
        damage, heal = held.damage, held.heal
    secret = mark.secret or (held.secret and Aspect.SECRECY not in mark.clears)
    ends = Condition(text) if Aspect.LENGTH in mark.clears else held
    if (holder := fight.find(mark.holder)) and not holder.is_up:
        raise HolderHasFallen(name=holder.name)

    def change(typed: int, was: int, aspect: Aspect) -> int:
        return limits.number(typed, -limits.NUMBER) if typed or aspect in mark.clears else was

    return replace(
        ConditionMarked(whom, text, rounds, until, damage, heal, secret, by, in_turn),
        dice=faces_of(mark.damage or mark.heal) if damage or heal else "",
        attacks_on=change(mark.attacks_on, held.attacks_on, Aspect.ATTACK),
        dodges_on=change(mark.dodges_on, held.dodges_on, Aspect.DODGE),
        holder=mark.holder or ends.holder,
        this_fight=mark.this_fight or ends.this_fight,
    )


class Unmark(Command, frozen=True):
    """For those of them who have the condition."""

    recorded_as = events.ConditionRemoved
    works_after_the_end = True
    bearers: Ids
    text: str

    def decide(self, fight: Fight, referee: Referee) -> list[Event]:
        bearers, text = named(fight, self.bearers), limits.text(self.text, limits.NAME)
        held = ((each.id, each.condition(text)) for each in bearers)
        if lifted := [events.ConditionRemoved(whom, each.text) for whom, each in held if each]:
            return [*lifted]
        if known := tuple(each.text for each in bearers[0].conditions):
            raise NoSuchCondition(name=bearers[0].name, text=text, conditions=known)
        raise NoConditions(name=bearers[0].name)


NoEffect = refusal("Say what happens: damage, healing or a condition.")
OnlyInATurn = refusal("A hit or a miss takes a turn. Outside a turn, enter it as damage.")
ConditionContradicts = refusal(
    "A condition lasts for rounds or until a turn, and either harms or heals."
)
HolderHasFallen = refusal("{name} is not up, so the condition would end at once.")
NoSuchCondition = refusal("{name} is not marked “{text}”, but: {conditions}.")
NoConditions = refusal("{name} has no conditions.")
