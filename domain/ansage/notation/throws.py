"""The arguments of `throw` and `resolve`."""

from collections.abc import Iterator
from functools import partial

from ansage.language import Keyword, _
from ansage.notation.line import Line, Speller
from ansage.notation.options import DAMAGE, HEAL, read_options
from ansage.rules.dice import Dice, read_amount
from ansage.rules.throwing import Resolve, ThrowDice, ThrowTurn
from ansage.rules.values import Blow

AT, DODGE = Keyword("at", "ziel"), Keyword("dodge", "ausweichen")
AGAINST, BUT = Keyword("against", "gegen"), Keyword("but", "außer")


def read_throw(line: Line) -> ThrowTurn | ThrowDice:
    words = line.words
    if (word := words.peek()) and isinstance(dice := read_amount(word.text), Dice):
        words.pass_over(word)
        against = words.number(_("the number to reach")) if words.accept(AGAINST) else None
        return ThrowDice(dice, against, line.by.author())
    blows = _read_blows(line)
    while words.accept_sign(";"):
        blows += _read_blows(line)
    return ThrowTurn(line.by.acting(), () if blows == [Blow()] else tuple(blows))


def _read_blows(line: Line) -> list[Blow]:
    """One for each target that is named."""
    words = line.words
    faces = partial(words.several, partial(words.number, _("what a die shows")))
    dice = faces() if (word := words.peek()) and word.is_number else ()
    given = read_options(words, (AT, DODGE, DAMAGE, HEAL), {AT: line.targets, DODGE: faces})
    amount = str(given.get("damage", given.get("heal", "")))
    return [Blow(each, dice, given.get("dodge", ()), amount) for each in given.get("at", [None])]


def write_throw(throw: ThrowTurn | ThrowDice, spell: Speller) -> Iterator[object]:
    if isinstance(throw, ThrowDice):
        yield from (throw.dice, None if throw.against is None else f"{AGAINST} {throw.against}")
    else:
        yield "; ".join(" ".join(_written(each, spell)) for each in throw.blows)


def _written(blow: Blow, spell: Speller) -> Iterator[str]:
    yield from [_with_commas(blow.dice)] if blow.dice else []
    parts = {DODGE: _with_commas(blow.dodge), DAMAGE: blow.amount, AT: spell.name(blow.target)}
    yield from (f"{keyword} {value}" for keyword, value in parts.items() if value)


def read_resolve(line: Line) -> Resolve:
    words = line.words
    targets = line.targets() if words.accept(AT) else ()
    number = partial(words.number, _("the number of a blow"))
    return Resolve(line.by.acting(), targets, words.several(number) if words.accept(BUT) else ())


def write_resolve(resolve: Resolve, spell: Speller) -> Iterator[object]:
    parts = {AT: spell.names(resolve.targets), BUT: _with_commas(resolve.spared)}
    return (f"{keyword} {value}" for keyword, value in parts.items() if value)


def _with_commas(numbers: tuple[int, ...]) -> str:
    return ",".join(map(str, numbers))
