"""Cells as text, whatever they were read from."""

from collections.abc import Mapping, Sequence
from typing import TypeAlias

from msgspec import Struct

from ansage.importing.user_files import BadFile
from ansage.language import _

ROWS, CELLS, CHARACTERS = 20_000, 500_000, 20_000_000

Row: TypeAlias = tuple[str, ...]

# These come along, unseen, with text copied from the web or a PDF.
_INVISIBLE = dict.fromkeys(map(ord, "\u00ad\u200b\u200e\u200f\u2060\ufeff\x1a"))


class BadRow(BadFile):
    def __init__(self, sentence: str, row: int, column: int | None) -> None:
        super().__init__(sentence)
        self.row, self.column = row, column


class Sheet(Struct, frozen=True):
    """Rows of equal width, counted as their program counts them, so empty ones stay."""

    rows: tuple[Row, ...]
    source: str
    worksheets: Mapping[int, str] = {}
    """Their titles by their first rows, if several stand one below the other."""

    def place(self, index: int) -> str:
        """A row as its author would look it up."""
        for start, title in sorted(self.worksheets.items(), reverse=True):
            if index >= start:
                return _("row {number} of “{title}”").format(number=index - start + 1, title=title)
        return _("row {number}").format(number=index + 1)

    def fault(self, index: int, reason: str, column: int | None = None) -> BadRow:
        sentence = _("{file}, {row}: {reason} Nothing was imported.")
        message = sentence.format(file=self.source, row=self.place(index), reason=reason)
        return BadRow(message, index, column)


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
    return cell and cell.translate(_INVISIBLE).strip()
