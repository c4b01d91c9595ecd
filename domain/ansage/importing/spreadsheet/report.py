"""What an import has made of a sheet, in sentences, so that nothing happens in silence."""

from collections.abc import Iterator, Sequence

from ansage.importing.spreadsheet.entries import RowReading
from ansage.importing.spreadsheet.headings import field_label
from ansage.importing.spreadsheet.sheet import Sheet
from ansage.importing.spreadsheet.table import Table
from ansage.language import _
from ansage.wording.terms import listed


def encoding(sheet: Sheet) -> str:
    """Empty if none had to be assumed."""
    sentence = _("{file} is not Unicode, and was read as {encoding}.")
    assumed = sheet.assumed_encoding
    return assumed and sentence.format(file=sheet.source, encoding=assumed)


def table_title(sheet: Sheet, table: Table) -> str:
    return _("Table from {row}").format(row=sheet.place(table.first_row))


def columns(table: Table) -> Iterator[str]:
    taken = (f"{table.column_name(i)} → {field_label(f)}" for i, f in sorted(table.fields.items()))
    sentence = _("Columns: {columns}.") if table.headings else _("No headings, so: {columns}.")
    yield sentence.format(columns=", ".join(taken))
    others = [
        table.column_name(i) + (f" ({table.reasons[i]})" if i in table.reasons else "")
        for i in table.filled
        if i not in table.fields
    ]
    if others:
        yield _("Passed over: {columns}.").format(columns=", ".join(others))


def passed_over(
    sheet: Sheet, tables: Sequence[Table], readings: Sequence[RowReading]
) -> Iterator[str]:
    """Worksheets, and rows such as titles and totals, that hold something and gave no entry."""
    if sheet.unread_worksheets:
        sentence = _("Worksheets passed over, as hidden or without a roster's headings: {titles}.")
        titles = (_("“{text}”").format(text=each) for each in sheet.unread_worksheets)
        yield sentence.format(titles=listed(titles))
    read, headings = {each.row for each in readings}, {table.headings for table in tables}
    rows = [
        i for i, row in enumerate(sheet.rows) if i not in read and any(row) and row not in headings
    ]
    if rows and readings:
        yield _("Passed over as no entry: {rows}.").format(rows=listed(map(sheet.place, rows)))
