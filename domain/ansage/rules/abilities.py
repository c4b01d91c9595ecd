"""What a combatant keeps by name: abilities, and counters for whatever runs out."""

from collections.abc import Iterable, Sequence
from typing import TypeAlias, TypeVar

from msgspec.structs import replace

from ansage.rules import limits
from ansage.rules.dice import Dice, stored_amount
from ansage.rules.values import Announcement, Fact, Kind, Refusal, Ruling, Stance, refusal


class Ability(Fact, frozen=True, tag=True):
    """An announcement that is kept, with its dice. `damage` and `heal` are amounts as text."""

    name: str
    dice: int = 0
    damage: str = ""
    heal: str = ""
    attacks_on: int = 0
    dodges_on: int = 0
    ranged: bool = False
    rounds: int = 0
    stance: Stance = Stance.NORMAL
    free: tuple[str, ...] = ()
    piercing: bool = False
    strikes: int = 1
    costs: int = 0
    counter: str = ""
    secret: bool = False

    @property
    def kind(self) -> Kind:
        """As which it is usually announced."""
        if self.rounds:
            return Kind.SUSTAIN
        is_for_blows = self.dice or self.attacks_on or self.piercing or self.ranged
        is_attack = self.damage or self.strikes > 1 or (is_for_blows and not self.heal)
        return Kind.ATTACK if is_attack else Kind.OTHER

    @property
    def is_weapon(self) -> bool:
        """Whether an ordinary attack may use it unasked: it has dice, and no price or secret."""
        has_price = self.costs or self.attacks_on > 0 or self.dodges_on > 0 or self.secret
        return self.kind is Kind.ATTACK and bool(self.dice or self.damage) and not has_price

    def announcement(self, kind: Kind) -> Announcement:
        """With all that it knows filled in."""
        known = {"what": self.name, "ranged": self.ranged, "rounds": self.rounds or None}
        action = Announcement(kind, stance=self.stance, free=self.free, secret=self.secret)
        details = {name: value for name, value in known.items() if name in kind.details}
        return replace(action, ability=self.name, **details)


class Counter(Fact, frozen=True, tag=True):
    name: str
    left: int
    most: int


class Removed(Fact, frozen=True, tag=True):
    """Among changes to abilities or counters: the one of this name goes."""

    name: str


Kept = TypeVar("Kept", Ability, Counter)
ListChange: TypeAlias = Ability | Counter | Removed


def called(kept: Iterable[Kept], name: str) -> Kept | None:
    for each in kept:
        if each.name == name or limits.key(each.name) == limits.key(name):
            return each
    return None


def merged(kept: Iterable[Kept], changes: Iterable[Kept | Removed]) -> tuple[Kept, ...]:
    """Each change takes the place of its namesake, or comes last."""
    found = {limits.key(each.name): each for each in kept}
    for change in changes:
        if isinstance(change, Removed):
            found.pop(limits.key(change.name), None)
        else:
            found[limits.key(change.name)] = change
    return tuple(found.values())


def changes_between(old: Sequence[Kept], new: Sequence[Kept]) -> tuple[Kept | Removed, ...]:
    changes: list[Kept | Removed] = [Removed(was.name) for was in old if not called(new, was.name)]
    changes += (each for each in new if each not in old)
    return tuple(changes)


def refilled(counters: Iterable[Counter]) -> tuple[Counter, ...]:
    return tuple(replace(each, left=each.most) for each in counters)


def checked(change: ListChange) -> ListChange:
    """In its stored spelling, or a refusal."""
    name = limits.required_text(change.name, limits.NAME)
    if isinstance(change, Removed):
        return Removed(name)
    if isinstance(change, Counter):
        if limits.number(change.left) > limits.number(change.most):
            raise MoreThanFull(name=name, most=change.most)
        return replace(change, name=name)
    if change.damage and change.heal:
        raise HarmsAndHeals
    if not 1 <= change.strikes <= limits.LIST:
        raise TooManyStrikes(most=limits.LIST)
    costs = limits.number(change.costs)
    return replace(
        change,
        name=name,
        dice=checked_pool(change.dice),
        damage=_formula(change.damage),
        heal=_formula(change.heal),
        attacks_on=limits.number(change.attacks_on, -limits.NUMBER),
        dodges_on=limits.number(change.dodges_on, -limits.NUMBER),
        rounds=limits.number(change.rounds),
        free=limits.names(change.free),
        counter=limits.required_text(change.counter, limits.NAME) if costs else "",
    )


def checked_pool(dice: int) -> int:
    if limits.number(dice) > limits.DICE:
        raise PoolTooLarge(most=limits.DICE)
    return dice


def check_lengths(abilities: Sequence[Ability], counters: Sequence[Counter]) -> None:
    if len(abilities) > limits.LIST:
        raise TooManyAbilities(most=limits.LIST)
    if len(counters) > limits.LIST:
        raise TooManyCounters(most=limits.LIST)


def no_such_ability(bearer: str, typed: str, kept: Iterable[Ability]) -> Refusal:
    known, typed = tuple(each.name for each in kept), limits.text(typed, limits.NAME)
    return (NoSuchAbility if known else NoAbilities)(name=bearer, ability=typed, known=known)


def no_such_counter(bearer: str, typed: str, kept: Iterable[Counter]) -> Refusal:
    known, typed = tuple(each.name for each in kept), limits.text(typed, limits.NAME)
    return (NoSuchCounter if known else NoCounters)(name=bearer, counter=typed, known=known)


def _formula(typed: str) -> str:
    """Without faces. Empty for none."""
    amount = stored_amount(typed.strip() or "0")
    return str(amount.unthrown) if isinstance(amount, Dice) else str(limits.number(amount) or "")


HarmsAndHeals = refusal("An ability either deals damage or heals.")
MoreThanFull = refusal("What is left of {name} comes first, and cannot be more than {most}.")
PoolTooLarge = refusal("A pool can hold {most} dice at most.")
TooManyStrikes = refusal("A turn can have from 1 to {most} blows.")
TooManyAbilities = refusal("A combatant can have {most} abilities at most.")
TooManyCounters = refusal("A combatant can have {most} counters at most.")
NoSuchAbility = refusal("{name} has no ability “{ability}”, but: {known}.")
NoAbilities = refusal("{name} has no abilities.")
NoSuchCounter = refusal("{name} has no counter “{counter}”, but: {known}.")
NoCounters = refusal("{name} has no counters.")
TooLittle = refusal("That takes {amount} {counter}, and {name} has {left}.", Ruling.TOO_LITTLE)
