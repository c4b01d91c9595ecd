"""Abilities and counters in a line: after their own verb, or as options of `add` and `set`."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from msgspec.structs import asdict, replace

from ansage.language import Keyword, _
from ansage.notation import names, options
from ansage.notation.line import Line, Speller
from ansage.notation.options import ANEW, DAMAGE, HEAL, read_options, write_options
from ansage.notation.words import Unreadable, Words, brief, in_quotes, quoted
from ansage.rules.abilities import Ability, Counter, ListChange, Removed
from ansage.rules.calls import Spend
from ansage.rules.dice import Dice, read_amount
from ansage.rules.limits import key

REMOVE, COSTS = Keyword("remove", "entfernen"), Keyword("costs", "kostet")
_NUMBERS = (options.DICE, options.ATTACKS_ON, options.DODGES_ON, options.ROUNDS, options.STRIKES)
_FLAGS = (options.RANGED, Keyword("piercing", "durchschlagend"), options.SECRET)
_OPTIONS = (*_NUMBERS, DAMAGE, HEAL, *_FLAGS, *options.STANCES, options.FREE, options.PUBLIC)
_LONGEST_NAME = 8
"""In words, where options follow."""


def read_ability(words: Words, kept: Sequence[Ability]) -> Ability | Removed:
    """What is not said stays as it is, unless it is entered `anew`. `kept` may be of several."""
    name = words.take(_("the ability"), (quoted(each.name) for each in kept)).text
    if (opening := words.accept(REMOVE, ANEW)) is REMOVE:
        return Removed(name)
    values = read_options(words, (*_OPTIONS, COSTS), {COSTS: lambda: _read_cost(words)})
    if values.keys() & {"damage", "heal"}:
        values |= {field: str(values.get(field, "")) for field in ("damage", "heal")}
    values |= values.pop("costs", {})
    were = [each for each in kept if key(each.name) == key(name) and not opening] or [Ability(name)]
    ability, *others = {replace(each, name=were[0].name, **values) for each in were}
    if others:
        message = _("“{ability}” differs among them. Change it for each one, or enter it anew.")
        raise Unreadable(message.format(ability=brief(name)))
    return ability


def named_with_options(typed: str) -> Ability:
    """Such as "Mend heal 2d6 costs 3 Mana", or as a sheet shows it: "Bite · 3 dice · 1d6"."""
    words = typed.replace("·", " ").split()
    if words[1:] and isinstance(read_amount(words[-1]), Dice) and not _takes_amount(words[-2]):
        words.insert(-1, DAMAGE.english)
    for at in range(1, min(len(words), _LONGEST_NAME + 1)):
        name, rest = in_quotes(" ".join(words[:at])), words[at:]
        if rest[1:] and rest[0].isdecimal() and options.DICE.matches(rest[1]):
            rest[:2] = rest[1], rest[0]
        # Without a number, "The secret" is a name.
        if any(map(str.isdecimal, "".join(rest))):
            with suppress(Unreadable):
                found = read_ability(line := Words(" ".join([name, *rest])), ())
                line.finish()
                return found if isinstance(found, Ability) else Ability(typed)
    return Ability(typed)


def _takes_amount(word: str) -> bool:
    return DAMAGE.matches(word) or HEAL.matches(word)


def _read_cost(words: Words) -> dict[str, object]:
    costs = words.number(_("the cost"))
    return {"costs": costs, "counter": words.take(_("the counter")).text if costs else ""}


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
        yield from write_options(_OPTIONS, asdict(change), asdict(Ability("")))
        yield f"{COSTS} {change.costs} {quoted(change.counter)}" if change.costs else None


def read_spend(line: Line) -> Spend:
    whom = names.take(line.words, line.fight, leave=1).single()
    counter = names.take_kept(line.words, _("the counter"), whom.profile.counters)
    return Spend(whom.id, counter, line.words.number(_("how many")) if line.words.peek() else 1)


def write_spend(spend: Spend, spell: Speller) -> Iterator[object]:
    yield from (spell.name(spend.whom), spell.text_after(spend.whom, spend.counter), spend.amount)
