"""Telling entries from the rest. Heroes and monsters often have a table each."""

from collections.abc import Iterator, Mapping

from msgspec import Struct

from ansage.importing.spreadsheet import headings
from ansage.importing.spreadsheet.headings import Field
from ansage.importing.spreadsheet.layout import Layout, below_heading
from ansage.importing.spreadsheet.sheet import Row, Sheet

_TOTALS = ("summe", "gesamt", "gesamtergebnis", "ergebnis", "total", "sum", "grandtotal")


class Table(Struct, frozen=True):
    columns: Mapping[Field, int]
    entries: list[int]


def tables(sheet: Sheet, layout: Layout) -> Iterator[Table]:
    """The layout holds until other headings follow."""
    rows, start, columns = sheet.rows, max(layout.first_row, 0), layout.columns
    own = rows[start - 1] if 0 < start <= len(rows) else ()
    later = [index for index in range(start, len(rows)) if headings.is_heading(rows[index])]
    for heading, end in zip([None, *later], [*later, len(rows)], strict=True):
        if heading is not None:
            start = heading + 1
            columns = layout.columns if rows[heading] == own else _columns(sheet, heading, end)
        # What stands above the next worksheet's headings is no part of this table.
        breaks = [first for first in sheet.worksheets if start <= first <= end]
        entries = [i for i in range(start, min([*breaks, end])) if _is_entry(rows[i], columns)]
        # A lone cell above the next headings is their title.
        if entries and not breaks and end < len(rows) and sum(map(bool, rows[entries[-1]])) == 1:
            entries.pop()
        if entries and _is_total(rows[entries[-1]], columns):
            entries.pop()
        yield Table(columns, entries)


def _columns(sheet: Sheet, heading: int, end: int) -> Mapping[Field, int]:
    layout, doubt = below_heading(Sheet(sheet.rows[heading:end], sheet.source), 0)
    if doubt:
        raise sheet.fault(heading, doubt)
    return layout.columns


def _is_entry(row: Row, columns: Mapping[Field, int]) -> bool:
    """Not an empty row, a remark, a ruled line, or a spare row with an unticked box."""
    values = [row[column] for field, column in columns.items() if field is not Field.PLAYER]
    is_remark = row[0].startswith("#") and not row[columns[Field.BASE]][-1:].isdigit()
    return not is_remark and any(value.strip("-=:`") for value in values)


def _is_total(row: Row, columns: Mapping[Field, int]) -> bool:
    return headings.bare(row[columns[Field.NAME]] or next(filter(None, row))) in _TOTALS
