"""Abilities and counters in a line: after their own verb, or as options of `add` and `set`."""

from collections.abc import Iterator, Sequence
from typing import Any

from msgspec.structs import replace

from ansage.language import Keyword, _
from ansage.notation import names
from ansage.notation.effects import ATTACKS_ON, DAMAGE, DODGES_ON, HEAL
from ansage.notation.line import Line, Speller
from ansage.notation.moves import (
    ANEW,
    FREE,
    PUBLIC,
    RANGED,
    ROUNDS,
    SECRET,
    STANCES,
    read_kept_name,
)
from ansage.notation.words import Words, in_quotes, quoted
from ansage.rules import abilities
from ansage.rules.abilities import Ability, Counter, ListChange, Removed
from ansage.rules.calls import Spend
from ansage.rules.values import Stance

REMOVE, COSTS = Keyword("remove", "entfernen"), Keyword("costs", "kostet")
_NUMBERS = (Keyword("dice", "würfel"), ATTACKS_ON, DODGES_ON, ROUNDS, Keyword("strikes", "schläge"))
_FLAGS = (RANGED, Keyword("piercing", "durchschlagend"), SECRET)
_RIVALS = (STANCES, (DAMAGE, HEAL), (SECRET, PUBLIC))
_OPTIONS = (*_NUMBERS, DAMAGE, HEAL, *_FLAGS, *STANCES, FREE, COSTS, PUBLIC)


def read_ability(words: Words, kept: Sequence[Ability]) -> Ability | Removed:
    """What is not said stays as it is, unless the ability is entered `anew`."""
    name = words.take(_("the ability"), (quoted(each.name) for each in kept)).text
    was = abilities.called(kept, name)
    if (opening := words.accept(REMOVE, ANEW)) is REMOVE:
        return Removed(name)
    values, given = dict[str, Any](), list[Keyword]()
    while option := words.accept(*_OPTIONS, given=given):
        given += next((each for each in _RIVALS if option in each), [option] * (option is not FREE))
        if option in _NUMBERS:
            values[_field(option)] = words.number(_("a number"))
        elif option in (DAMAGE, HEAL):
            amount = str(words.amount(_("the hit points")))
            values |= {"damage": "", "heal": "", option.english: amount}
        elif option in STANCES:
            values["stance"] = Stance(option.english)
        elif option is FREE:
            values["free"] = (*values.get("free", ()), words.take(_("the free action")).text)
        elif option is COSTS:
            values["costs"] = costs = words.number(_("the cost"))
            values["counter"] = words.take(_("the counter")).text if costs else ""
        else:
            values |= {"secret": False} if option is PUBLIC else {option.english: True}
    return replace(was if was and not opening else Ability(name), **values)


def read_counter(words: Words) -> Counter | Removed:
    name = words.take(_("the counter")).text
    if words.accept(REMOVE):
        return Removed(name)
    if part := words.accept_fraction():
        return Counter(name, *part)
    return Counter(name, full := words.number(_("how many, such as 12 or 7/12")), full)


def write_change(change: ListChange, *, replaces: bool) -> Iterator[object]:
    yield in_quotes(change.name) if change.name[:1].isdigit() else quoted(change.name)
    if isinstance(change, Removed):
        yield REMOVE
    elif isinstance(change, Counter):
        yield change.most if change.left == change.most else f"{change.left}/{change.most}"
    else:
        yield ANEW if replaces else None
        for option in (*_NUMBERS, DAMAGE, HEAL, *_FLAGS):
            if (value := getattr(change, _field(option))) != getattr(Ability(""), _field(option)):
                yield option if option in _FLAGS else f"{option} {value}"
        yield None if change.stance is Stance.NORMAL else change.stance
        yield from (f"{FREE} {quoted(each)}" for each in change.free)
        yield f"{COSTS} {change.costs} {quoted(change.counter)}" if change.costs else None


def read_spend(line: Line) -> Spend:
    whom = names.take(line.words, line.fight, leave=1).single()
    counter = read_kept_name(line.words, _("the counter"), [e.name for e in whom.profile.counters])
    return Spend(whom.id, counter, line.words.number(_("how many")) if line.words.peek() else 1)


def write_spend(spend: Spend, spell: Speller) -> Iterator[object]:
    yield from (spell.name(spend.whom), spell.text_after(spend.whom, spend.counter), spend.amount)


def _field(option: Keyword) -> str:
    return option.english.replace("-", "_")
