"""An effect has an author, targets and an amount. Turns and the GM's calls are made of them."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from ansage.rules import limits, sustaining
from ansage.rules.announcing import TargetMissing
from ansage.rules.command import Command
from ansage.rules.events import ConditionMarked, Damaged, EffectEvent, Event, Healed, Missed
from ansage.rules.referee import Referee
from ansage.rules.refusals import Refusal
from ansage.rules.state import Fight
from ansage.rules.values import Id, Ids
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


class Mark(Struct, frozen=True):
    """A condition. `damage` or `heal` recurs as each round ends."""

    targets: Ids
    text: str
    rounds: int | None = None
    until: Id | None = None
    damage: int = 0
    heal: int = 0
    secret: bool = False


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
        happened = list(events_of(self.effects, self.by))
        return [*happened, *sustaining.lost_to_damage(fight, happened)]


def events_of(
    effects: Iterable[Effect], by: Id | None, *, in_turn: bool = False
) -> Iterator[EffectEvent]:
    """One for each target of each effect."""
    for effect in effects:
        if not effect.targets and isinstance(effect, Miss) and by:
            yield Missed(None, by)
        elif not effect.targets:
            raise TargetMissing
        for whom in sorted(set(effect.targets)):
            yield _event(effect, whom, by, in_turn)


def recalled(events: Sequence[Event]) -> tuple[Effect, ...]:
    """The effects that led to these events, with targets together again."""
    effects: list[Effect] = []
    for effect in (_effect(event) for event in events if isinstance(event, EffectEvent)):
        last = effects[-1] if effects else None
        goes_on = last and last.targets and effect.targets > last.targets[-1:]
        if last and goes_on and replace(last, targets=effect.targets) == effect:
            effects[-1] = replace(last, targets=last.targets + effect.targets)
        else:
            effects.append(effect)
    return tuple(effects)


def _event(effect: Effect, whom: Id, by: Id | None, in_turn: bool) -> EffectEvent:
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
        case Mark(_, text, rounds, until, damage, heal, secret):
            if (rounds is not None and until is not None) or (damage and heal):
                raise ConditionContradicts
            return ConditionMarked(
                whom,
                limits.required_text(text, limits.NAME),
                None if rounds is None else limits.number(rounds, least=1),
                until,
                limits.number(damage),
                limits.number(heal),
                secret,
                by,
                in_turn,
            )


def _effect(event: EffectEvent) -> Effect:
    targets = () if event.whom is None else (event.whom,)
    match event:
        case Damaged():
            return Hit(event.amount, targets) if event.is_hit else Damage(targets, event.amount)
        case Healed():
            return Heal(targets, event.amount)
        case Missed():
            return Miss(targets)
        case ConditionMarked(_, text, rounds, until, damage, heal, secret):
            return Mark(targets, text, rounds, until, damage, heal, secret)


class NoEffect(Refusal):
    sentence = N_("Say what happens: damage, healing or a condition.")


class OnlyInATurn(Refusal):
    sentence = N_("A hit or a miss takes a turn. Outside a turn, enter it as damage.")


class ConditionContradicts(Refusal):
    sentence = N_("A condition lasts for rounds or until a turn, and either harms or heals.")
