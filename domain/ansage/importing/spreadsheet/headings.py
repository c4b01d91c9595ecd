"""Recognising the headings of columns. `wording.traits` lists them."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from itertools import islice
from string import digits
from typing import TypeAlias

from ansage.language import Keyword, _
from ansage.rules.profile import Sort, Trait
from ansage.translatable import N_
from ansage.wording.traits import TRAIT_WORDS, TraitWords

_DEEPEST_HEADING = 50
_LONGEST_HEADING = 60

Choices: TypeAlias = Sequence[tuple[str, str]]
"""Fields, each with the heading or the column letter that the user has given it."""

NAME, BASE, PLAYER, NOTES = "name", "base", "player", "notes"
ARMS = WEAPON, ATTACK, DAMAGE, DODGE = "weapon", "attack", "damage", "dodge_pool"
"""Like the notes, these can have any number of columns."""


def _of_an_ability(keyword: Keyword, label: str, headings: str) -> TraitWords:
    return TraitWords(
        Trait(keyword.english, Sort.TEXT), keyword, label, "", "", headings=(headings,)
    )


FIELDS = {
    words.trait.field: words
    for words in (
        *(words for words in TRAIT_WORDS if words.headings),
        _of_an_ability(
            Keyword(WEAPON, "waffe"), N_("Weapon"), "weapon weapons waffe waffen attackname"
        ),
        _of_an_ability(
            Keyword(ATTACK, "angriff"),
            N_("Attack dice"),
            "attack attacks attackdice attackpool angriff angriffe angriffswürfel angriffspool",
        ),
        _of_an_ability(
            Keyword(DAMAGE, "schaden"), N_("Damage"), "damage dmg damagedice schaden schadenswürfel"
        ),
    )
}
"""What a column can hold."""
REQUIRED = {NAME, BASE}

_MEANINGS = {
    heading: (field, rank)
    for field, words in FIELDS.items()
    for rank, headings in enumerate(words.headings)
    for heading in headings.split()
}
_LOOKALIKES = {
    N_("an armour class is not armour"): re.compile(
        r"(armou?r|rüstung|touch|flatfooted)?(ac|rk)|armou?rclass.*|rüstungsklasse.*"
    ),
    N_("a roll is not a base"): re.compile(
        r"ini(t|tiative?)?(roll|rolled|wurf|gewürfelt)|(rolled|gewürfelte)ini(t|tiative)?"
    ),
}
_VALUE = re.compile(r"[-+−–']*\d[-+\d\s.,/()dwDW]*")


def field_label(field: str) -> str:
    return _(FIELDS[field].label)


def claims(row: Sequence[str]) -> dict[str, list[tuple[int, int]]]:
    """For each field that the row names, the rank and column of each claim, best first."""
    found: dict[str, list[tuple[int, int]]] = {}
    for column, cell in enumerate(row):
        if 0 < len(cell) <= _LONGEST_HEADING and (meaning := _meaning(cell)):
            found.setdefault(meaning[0], []).append((meaning[1], column))
    return {field: sorted(ranked) for field, ranked in found.items()}


def named_fields(row: Sequence[str], choices: Choices = ()) -> set[str]:
    chosen = (field for field, heading in choices if heading and columns_headed(row, heading))
    # "Attack" is as likely to stand in an entry as above one.
    return {*(claims(row).keys() - ARMS), *chosen}


def columns_headed(row: Sequence[str], heading: str) -> list[int]:
    """Case and punctuation count only where they tell two columns apart."""
    exact = [column for column, cell in enumerate(row) if cell == heading]
    short = ((column, cell) for column, cell in enumerate(row) if len(cell) <= _LONGEST_HEADING)
    wanted = bare(heading)
    return exact or [column for column, cell in short if wanted and bare(cell) == wanted]


def lookalike(heading: str) -> str:
    """Why a heading is not the field that it resembles. Empty for all others."""
    word = bare(heading[:_LONGEST_HEADING])
    return next((_(why) for why, pattern in _LOOKALIKES.items() if pattern.fullmatch(word)), "")


def is_heading(row: Sequence[str], choices: Choices = ()) -> bool:
    # A chosen letter may also be a cell's whole text, so the row must not look like an entry.
    return claims(row).keys() >= REQUIRED or bool(
        choices and not has_values(row) and named_fields(row, choices) >= REQUIRED
    )


def has_values(row: Sequence[str]) -> bool:
    return any(map(_VALUE.fullmatch, row))


def heading_row(rows: Sequence[Sequence[str]], choices: Choices = ()) -> int | None:
    """The first row that names both required fields, else the one that comes closest."""
    filled = list(islice((index for index, row in enumerate(rows) if any(row)), _DEEPEST_HEADING))
    complete = (index for index in filled if is_heading(rows[index], choices))
    # "Monster;12;NSC" names a field too, but is an entry.
    named = {i: len(named_fields(rows[i], choices)) for i in filled if not has_values(rows[i])}
    return next(complete, max(filter(named.get, named), key=named.__getitem__, default=None))


def bare(cell: str) -> str:
    """Letters and digits alone, in one case."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFC", cell).casefold()))


@lru_cache(maxsize=4096)
def _meaning(cell: str) -> tuple[str, int] | None:
    without_remark = cell.partition("(")[0].partition("[")[0]
    meaning = _MEANINGS.get(bare(cell))
    if not meaning and without_remark != cell:
        meaning = _MEANINGS.get(bare(without_remark))
    if not meaning and (numbered := _MEANINGS.get(bare(cell).rstrip(digits))):
        meaning = numbered if numbered[0] in ARMS else None
    return None if meaning and lookalike(cell) else meaning
