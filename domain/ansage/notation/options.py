"""Options are keywords in any order, each with the value of one field. Many verbs share them."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from ansage.language import Keyword, _
from ansage.notation.words import Words, quoted
from ansage.rules.values import Stance
from ansage.translatable import N_
from ansage.wording.traits import WORDS_OF

DAMAGE, HEAL = Keyword("damage", "schaden"), Keyword("heal", "heilen", "heilung")
ATTACKS_ON, DODGES_ON = Keyword("attacks-on", "angriff-auf"), Keyword("dodges-on", "ausweichen-auf")
DICE, STRIKES = Keyword("dice", "würfel"), Keyword("strikes", "schläge")
ROUNDS, DISTANCE = Keyword("rounds", "runden"), Keyword("distance", "entfernung", "distanz")
UNTIL, WHILE = Keyword("until", "bis"), Keyword("while", "solange")
FREE, NOTE = Keyword("free", "frei"), Keyword("note", "notiz")
WITH, ANEW = Keyword("with", "mit"), Keyword("anew", "von-vorn")
RANGED = Keyword("ranged", "fern", "fernkampf")
SECRET, PUBLIC = Keyword("secret", "geheim"), Keyword("public", "offen", "öffentlich")
HIDDEN, VISIBLE = WORDS_OF["hidden"].keyword, Keyword("visible", "sichtbar")
STANCES = (Keyword("normal"), Keyword("offensive", "offensiv"), Keyword("defensive", "defensiv"))

_NUMBERS = {
    **dict.fromkeys((DICE, STRIKES), N_("a number")),
    **dict.fromkeys((ATTACKS_ON, DODGES_ON), N_("the change, such as +1")),
    ROUNDS: N_("the number of rounds"),
    DISTANCE: N_("the distance in paces"),
}
_FIELDS = {WHILE: "holder", WITH: "ability", PUBLIC: "secret", **dict.fromkeys(STANCES, "stance")}
"""All other options are named like their fields."""
_MEANINGS = {PUBLIC: False, **{each: Stance(each.english) for each in STANCES}}
"""Any other option that stands alone means True."""
_RIVALS = (STANCES, (DAMAGE, HEAL), (ROUNDS, UNTIL), (SECRET, PUBLIC), (HIDDEN, VISIBLE))
_REPEATABLE = (FREE, WORDS_OF["abilities"].keyword, WORDS_OF["counters"].keyword)


def each_option(words: Words, offered: Sequence[Keyword]) -> Iterator[Keyword]:
    """Refuses one that repeats or contradicts an earlier one."""
    given: list[Keyword] = []
    while option := words.accept(*offered, given=given):
        if option not in _REPEATABLE:
            given += next((rivals for rivals in _RIVALS if option in rivals), [option])
        yield option


def read_options(
    words: Words, offered: Sequence[Keyword], readers: Mapping[Keyword, Callable[[], object]]
) -> dict[str, Any]:
    """By field. `readers` are for the values that only the verb knows how to read."""
    values: dict[str, Any] = {}
    for option in each_option(words, offered):
        field = _field(option)
        if option in readers:
            values[field] = readers[option]()
        elif option in _NUMBERS:
            values[field] = words.number(_(_NUMBERS[option]))
        elif option in (DAMAGE, HEAL):
            values[field] = words.amount(_("the hit points"))
        elif option is FREE:
            values[field] = (*values.get(field, ()), words.take(_("the free action")).text)
        else:
            values[field] = _MEANINGS.get(option, True)
    return values


def write_options(
    offered: Sequence[Keyword], values: Mapping[str, Any], usual: Mapping[str, Any]
) -> Iterator[object]:
    """Those that it takes to get from the usual values to these."""
    for option in offered:
        value, was = values.get(_field(option)), usual.get(_field(option))
        if option is FREE:
            yield from (f"{FREE} {quoted(each)}" for each in values["free"][len(usual["free"]) :])
        elif value != was and not isinstance(value, bool | Stance):
            yield f"{option} {quoted(str(value))}"
        elif value != was and value is _MEANINGS.get(option, True):
            yield option


def _field(option: Keyword) -> str:
    return _FIELDS.get(option, option.english.replace("-", "_"))
