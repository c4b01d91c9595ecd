"""Cells as text, whatever they were read from."""

import re
from collections.abc import Mapping, Sequence
from typing import TypeAlias

from msgspec import Struct

from ansage.importing.user_files import BadFile
from ansage.language import _
from ansage.rules.profile import Profile

ROWS, CELLS, CHARACTERS = 20_000, 500_000, 20_000_000

Row: TypeAlias = tuple[str, ...]

# These come along, unseen, with text copied from the web or a PDF.
_INVISIBLE = re.compile(r"[\u00ad\u200b\u200e\u200f\u2060\ufeff\x1a]")


class Sheet(Struct, frozen=True):
    """Rows of equal width, counted as their program counts them, so empty ones stay."""

    rows: tuple[Row, ...]
    source: str
    worksheets: Mapping[int, str] = {}
    """Their titles by their first rows, if several stand one below the other."""
    unread_worksheets: tuple[str, ...] = ()
    faults: Mapping[int, str] = {}
    """By row, why its cells cannot be trusted."""
    assumed_encoding: str = ""
    """Of a file that is not Unicode, unless the user has named one."""
    roster: tuple[Profile, ...] = ()
    """Another campaign's entries, one for each row. They are taken as they are."""

    def number(self, index: int) -> int:
        """A row's number in its worksheet."""
        return index + 1 - max((start for start in self.worksheets if start <= index), default=0)

    def place(self, index: int) -> str:
        """A row as its author would look it up."""
        number = self.number(index)
        if title := self.worksheets.get(index + 1 - number):
            return _("row {number} of “{title}”").format(number=number, title=title)
        return _("row {number}").format(number=number)

    def about(self, index: int, sentence: str) -> str:
        return f"{self.source}, {self.place(index)}: {sentence}"


def check_size(source: str, rows: int, cells: int, characters: int = 0) -> None:
    if rows > ROWS or cells > CELLS or characters > CHARACTERS:
        sentence = _(
            "{file} spans more than {rows} rows or {cells} cells, or repeats too much text. "
            "Copy the roster to a file of its own."
        )
        raise BadFile(sentence.format(file=source, rows=ROWS, cells=CELLS))


def grid(rows: Sequence[Sequence[str]], source: str) -> tuple[Row, ...]:
    width = max(map(len, rows), default=0)
    check_size(source, len(rows), len(rows) * width)
    return tuple((*map(tidy, row), *[""] * (width - len(row))) for row in rows)


def tidy(cell: str) -> str:
    return cell and _INVISIBLE.sub("", cell).strip()
