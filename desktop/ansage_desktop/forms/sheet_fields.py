"""What a sheet can hold: each field with its label, and how it is written and read."""

import re
from collections.abc import Callable, Iterable
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from ansage.language import _
from ansage.notation.abilities import named_with_options
from ansage.notation.names import fitting
from ansage.notation.options import SECRET
from ansage.notation.words import Unreadable, amount, amount_or_dice, brief
from ansage.rules.abilities import Ability, Counter
from ansage.rules.profile import TRAITS, WHEN_CALLED, LastingCondition, Sort
from ansage.rules.values import Stance
from ansage.translatable import N_
from ansage.wording import terms
from ansage.wording.traits import WORDS_OF
from ansage_desktop.forms.refusals import required

ACROSS = 3
_FRACTION = r"([0-9]{1,9})(?: ?/ ?([0-9]{1,9}))?"


class Field(Struct, frozen=True):
    label: str
    sort: Sort
    blank: Any = ...
    """The value of an empty field. With none, it has to be filled in."""
    width: int = 1
    """In places, of which a row has `ACROSS`."""
    least: int = 0
    write: Callable[[Any], str] = str
    read: Callable[[str], Any] = str
    """Not for a whole number."""
    takes_dice: bool = False
    choices: Callable[[], Iterable[str]] | None = None

    def text(self, value: Any) -> str:
        return "" if value in (..., self.blank) else self.write(value)

    def value(self, typed: str) -> Any:
        if not typed.strip():
            return required(None, _(self.label)) if self.blank is ... else self.blank
        if self.sort is Sort.NUMBER:
            return (amount_or_dice if self.takes_dice else amount)(typed, _(self.label))
        return self.read(typed.strip())


def _trait(name: str, width: int = 1, **differently: Any) -> Field:
    trait, words = TRAITS[name], WORDS_OF[name]
    blank, least = ... if trait.is_required else trait.default, max(trait.least, -99)
    field = Field(words.label, trait.sort, blank, width, least, words.text, trait.checked)
    return replace(field, **differently)


def _one_of(words: dict[str, Any], typed: str) -> Any:
    if found := fitting(typed, words):
        return words[found[0]]
    text = _("“{word}” is not one of: {choices}.")
    raise Unreadable(text.format(word=brief(typed), choices=", ".join(words)))


def _arrivals() -> dict[str, int]:
    return {WORDS_OF["reserve"].text(each): each for each in (0, 2, 3, 4, 5, WHEN_CALLED)}


def _arrival(typed: str) -> int:
    if number := re.fullmatch(r"\D*([0-9]{1,9})", typed):
        return int(number[1])
    return int(_one_of(_arrivals(), typed))


def _stances() -> dict[str, Stance]:
    return {terms.stance(each): each for each in Stance}


def _cost(typed: str) -> tuple[int, str]:
    number, _space, counter = typed.partition(" ")
    return amount(number, _("a cost such as “3 Mana”")), counter


def _dice(value: object) -> str:
    return terms.die(str(value))


_signed = "{:+}".format
OF_AN_ABILITY = {
    "dice": Field(N_("Attack dice"), Sort.NUMBER, 0),
    "damage": Field(N_("Damage"), Sort.NUMBER, "", write=_dice, takes_dice=True),
    "heal": Field(N_("Healing"), Sort.NUMBER, "", write=_dice, takes_dice=True),
    "attacks_on": Field(N_("Attacks on ±"), Sort.NUMBER, 0, least=-99, write=_signed),
    "dodges_on": Field(N_("Dodges on ±"), Sort.NUMBER, 0, least=-99, write=_signed),
    "strikes": Field(N_("Blows"), Sort.NUMBER, 1, least=1),
    "rounds": Field(N_("Rounds"), Sort.NUMBER, 0),
    "cost": Field(N_("Costs"), Sort.TEXT, (0, ""), write="{0[0]} {0[1]}".format, read=_cost),
    "stance": Field(
        N_("Stance"),
        Sort.TEXT,
        Stance.NORMAL,
        write=terms.stance,
        read=lambda typed: _one_of(_stances(), typed),
        choices=_stances,
    ),
    "ranged": Field(N_("Ranged"), Sort.FLAG),
    "piercing": Field(N_("Piercing"), Sort.FLAG),
    "secret": Field(N_("Secret"), Sort.FLAG),
    "free": Field(
        N_("Free actions"), Sort.TEXT, (), ACROSS, 0, ", ".join, lambda to: tuple(to.split(","))
    ),
}
"""They stand beneath the list of abilities, for the one that is open."""
FIELDS = {
    "name": _trait("name", ACROSS),
    "base": _trait("base"),
    "hp": _trait("hp", write=_dice, takes_dice=True),
    "armour": _trait("armour"),
    "points": Field(N_("HP now"), Sort.NUMBER, least=-99),
    "members": Field(N_("How many"), Sort.NUMBER, least=1),
    "side": _trait("side", choices=list),
    "dodge_pool": _trait("dodge_pool"),
    "place": _trait("place", choices=list),
    "reserve": _trait("reserve", 2, sort=Sort.TEXT, read=_arrival, choices=_arrivals),
    "extra_hp": _trait("extra_hp"),
    "alias": _trait("alias", 2, label=N_("Alias for the players")),
    "hidden": _trait("hidden"),
    "languages": _trait("languages", 2, read=lambda typed: TRAITS["languages"].checked((typed,))),
    "player": _trait("player", 2),
    "conditions": Field(N_("Conditions"), Sort.KEPT, width=ACROSS),
    "abilities": _trait("abilities", ACROSS),
    **OF_AN_ABILITY,
    "counters": _trait("counters", ACROSS),
    "notes": _trait("notes", ACROSS),
}
"""In the sheet's order. A trait that needs nothing special comes last, as `TRAITS` describes it."""
FIELDS |= {name: _trait(name) for name in TRAITS if name not in FIELDS}


def values_of(ability: Ability) -> dict[str, Any]:
    own = {name: getattr(ability, name) for name in OF_AN_ABILITY if name != "cost"}
    return own | {"cost": (ability.costs, ability.counter)}


def ability_with(ability: Ability, name: str, value: Any, counters: tuple[Counter, ...]) -> Ability:
    """A cost that names no counter is paid from the first."""
    if name == "cost":
        costs, counter = value
        first = counters[0].name if counters else ""
        return replace(ability, costs=costs, counter=counter or first)
    return replace(ability, **{name: str(value) if OF_AN_ABILITY[name].takes_dice else value})


def ability_called(ability: Ability, typed: str) -> Ability:
    """A new one may bring its options along."""
    return replace(ability, name=typed) if ability.name else named_with_options(typed)


def condition_called(condition: LastingCondition, typed: str) -> LastingCondition:
    """A secret one reads "Marked (secret)", so that has to make one."""
    text, _space, last = typed.strip().rpartition(" ")
    if text and SECRET.matches(last.strip("()")):
        return replace(condition, text=text, secret=True)
    return replace(condition, text=typed)


def counter_called(counter: Counter, typed: str) -> Counter:
    """A new one may bring its amount along, as in "Mana 12"."""
    if found := not counter.name and re.fullmatch(rf"(.+?) +({_FRACTION})", typed.strip()):
        return counter_at(replace(counter, name=found[1]), found[2])
    return replace(counter, name=typed)


def counter_at(counter: Counter, typed: str) -> Counter:
    if not (found := re.fullmatch(_FRACTION, typed.strip())):
        text = _("“{word}” is not an amount such as 12 or 7/12.")
        raise Unreadable(text.format(word=brief(typed)))
    return replace(counter, left=int(found[1]), most=int(found[2] or found[1]))
