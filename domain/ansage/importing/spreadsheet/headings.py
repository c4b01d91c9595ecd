"""Recognising the headings of columns. `wording.traits` lists them."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import islice

from ansage.language import _
from ansage.wording.traits import TRAIT_WORDS

_DEEPEST_HEADING = 50
_LONGEST_HEADING = 60


# The fields of a profile that can have a column.
FIELDS = {words.trait.field: words for words in TRAIT_WORDS if words.headings}
NAME, BASE, PLAYER = "name", "base", "player"
REQUIRED = {NAME, BASE}

_MEANINGS = {
    heading: (field, rank)
    for field, words in FIELDS.items()
    for rank, headings in enumerate(words.headings)
    for heading in headings.split()
}


def field_label(field: str) -> str:
    return _(FIELDS[field].label)


def candidates(row: Sequence[str]) -> dict[str, list[int]]:
    """For each field that the row names, the columns with the best claim to it."""
    claims: dict[str, list[tuple[int, int]]] = {}
    for column, cell in enumerate(row):
        if 0 < len(cell) <= _LONGEST_HEADING:
            without_remark = re.sub(r"[(\[].*", "", cell, flags=re.DOTALL)
            if meaning := _MEANINGS.get(bare(cell)) or _MEANINGS.get(bare(without_remark)):
                claims.setdefault(meaning[0], []).append((meaning[1], column))
    return {
        field: [column for rank, column in ranked if rank == min(ranked)[0]]
        for field, ranked in claims.items()
    }


def is_heading(row: Sequence[str]) -> bool:
    return candidates(row).keys() >= REQUIRED


def heading_row(rows: Sequence[Sequence[str]]) -> int | None:
    """The first row that names both required fields, else the one that comes closest."""
    filled = islice((index for index, row in enumerate(rows) if any(row)), _DEEPEST_HEADING)
    named = {index: candidates(rows[index]).keys() for index in filled}
    complete = (index for index, fields in named.items() if fields >= REQUIRED)
    # "Monster;12;NSC" names a field too, but is an entry.
    partial = [i for i in named if named[i] and not any(cell[-1:].isdigit() for cell in rows[i])]
    return next(complete, max(partial, key=lambda index: len(named[index]), default=None))


def bare(cell: str) -> str:
    """Letters and digits alone, in one case."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFC", cell).casefold()))
