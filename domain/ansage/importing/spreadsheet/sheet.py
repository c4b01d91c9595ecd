"""Cells as text, whatever they were read from, and reading them from CSV, TSV or the clipboard."""

import csv
import io
import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from typing import TypeAlias

from msgspec import Struct

from ansage.importing.spreadsheet import cells, headings
from ansage.importing.spreadsheet.headings import Choices
from ansage.importing.user_files import BadFile
from ansage.language import _, ngettext
from ansage.notation.words import brief
from ansage.rules.profile import Profile
from ansage.wording.terms import spans

ROWS, CELLS, CHARACTERS = 20_000, 500_000, 20_000_000

SheetRow: TypeAlias = tuple[str, ...]

# These come along, unseen, with text copied from the web or a PDF.
_INVISIBLE = re.compile(r"[\u00ad\u200b\u200e\u200f\u2060\ufeff\x1a]")

# The comma comes last, because it is also found in decimals and lists of languages.
_SEPARATORS = "\t;|,"
_SAMPLE = 50_000
# Links and emphasis, each around the text that is shown.
_MARKDOWN = re.compile(
    r"\[\[(?:[^\[\]|]+\|)?([^\[\]|]+)\]\]|\[([^\[\]|]+)\]\([^()|]*\)"
    r"|(?<![\w*])([*_`~=]{1,3})([^\s*_`~=|](?:[^*_`~=|\n]*[^\s*_`~=|])?)\3(?![\w*])"
)
_NO_TABLE = re.compile(
    r'\s*(\{\s*["}]|(\[\s*)+[{"]|\{\\rtf|%PDF|<(\?xml|!doctype|html|table))', re.I
)


class Sheet(Struct, frozen=True):
    """Rows of equal width, counted as their program counts them, so empty ones stay."""

    rows: tuple[SheetRow, ...]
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

    def place(self, index: int, *more: int) -> str:
        """Rows of one worksheet, as their author would look them up."""
        numbers = [self.number(each) for each in (index, *more)]
        if title := self.worksheets.get(index + 1 - numbers[0]):
            text = ngettext("row {number} of “{title}”", "rows {number} of “{title}”", len(numbers))
        else:
            text = ngettext("row {number}", "rows {number}", len(numbers))
        return text.format(number=", ".join(spans(numbers)), title=title)

    def about(self, index: int, sentence: str) -> str:
        return f"{self.source}, {self.place(index)}: {sentence}"


def check_size(source: str, rows: int, cells: int, characters: int = 0) -> None:
    if rows > ROWS or cells > CELLS or characters > CHARACTERS:
        sentence = _(
            "{file} spans more than {rows} rows or {cells} cells, or repeats too much text. "
            "Copy the roster to a file of its own."
        )
        raise BadFile(sentence.format(file=source, rows=ROWS, cells=CELLS))


def grid(rows: Sequence[Sequence[str]], source: str) -> tuple[SheetRow, ...]:
    width = max(map(len, rows), default=0)
    check_size(source, len(rows), len(rows) * width)
    return tuple((*map(tidy, row), *[""] * (width - len(row))) for row in rows)


def tidy(cell: str) -> str:
    return cell and _INVISIBLE.sub("", cell).strip()


def delimited_sheet(text: str, source: str, choices: Choices = ()) -> Sheet:
    text = text.removeprefix("\ufeff")
    check_kind(text, source)
    # Excel's hint stays as an empty row, so that rows are numbered as in a text editor.
    hint = re.match(r'"?sep=([^\w\r\n"])[^\r\n]*', text, re.IGNORECASE)
    body = text[hint.end() :] if hint else text
    sample = body[:_SAMPLE]
    separator = hint[1] if hint else max(_SEPARATORS, key=lambda each: _fit(sample, each, choices))
    if separator == "|":
        body = _without_markdown(body)
    rows = _rows(body, separator, source)
    tidied = grid(rows, source)
    faults = {} if separator == "\t" else dict(_overflows(tidied, rows, separator, choices))
    return Sheet(tidied, source, faults=faults)


def check_kind(beginning: str, source: str) -> None:
    """JSON and its like would pass for a table without headings."""
    if _NO_TABLE.match(beginning[:200]):
        sentence = _(
            "{file} is no spreadsheet. Ansage reads CSV, TSV, Markdown tables, xlsx, ods, and the "
            "roster of another campaign."
        )
        raise BadFile(sentence.format(file=source))


def _without_markdown(text: str) -> str:
    # Twice, for a link in bold.
    for _pass in range(2):
        text = _MARKDOWN.sub(lambda found: found[1] or found[2] or found[4], text)
    return text.replace("\\|", "/")


def _split(text: str, separator: str, most: int) -> list[list[str]]:
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True)
    return list(islice(reader, most))


def _fit(sample: str, separator: str, choices: Choices) -> tuple[int, int]:
    """`csv.Sniffer` is misled by a title row and by decimal commas; headings are not."""
    rows = [[tidy(cell) for cell in row] for row in _split(sample, separator, 200)]
    named = max((len(headings.named_fields(row, choices)) for row in rows), default=0)
    return named if named > 1 else 0, sum(bool(cells.numbers(row)) for row in rows)


def _rows(text: str, separator: str, source: str) -> list[list[str]]:
    # Excel saves every row that was ever formatted.
    filled = len(text.rstrip(f"{separator} \r\n"))
    text = text[:filled] + text[filled:].partition("\n")[0].partition("\r")[0]
    check_size(source, rows=0, cells=text.count(separator))
    try:
        *rows, last = _split(text + "\n\n", separator, ROWS + 2)
    except csv.Error as error:
        sentence = _("{file} has an overlong cell, or a quotation mark that is not closed.")
        raise BadFile(sentence.format(file=source)) from error
    # The empty line added above is still there unless an open quotation swallowed it.
    if last and len(rows) <= ROWS:
        reason = _("A quotation mark is not closed: {text}")
        swallowed = brief(last[-1].partition("\n")[0])
        raise BadFile(Sheet((), source).about(len(rows), reason.format(text=f"“{swallowed}”.")))
    return rows


def _overflows(
    tidied: Sequence[SheetRow], rows: list[list[str]], separator: str, choices: Choices
) -> Iterator[tuple[int, str]]:
    """An unquoted `20,0` or `Common,Goblin` would shift the cells after it unnoticed."""
    if headings.heading_row(tidied, choices) is None:
        return
    width = None
    for index, row in enumerate(tidied):
        if headings.is_heading(row, choices):
            width = len(rows[index])
        elif width and any(row[width:]) and not row[0].startswith("#"):
            reason = _(
                "“{value}” has no heading. Give it one, or put quotation marks around a value "
                "that contains “{separator}”."
            )
            value = brief(next(filter(None, row[width:])))
            yield index, reason.format(value=value, separator=separator)
