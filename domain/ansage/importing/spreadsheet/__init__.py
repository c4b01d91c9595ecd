"""The roster from a spreadsheet: read a `Sheet`, settle its `Layout`, take its `profiles`."""

from ansage.importing.spreadsheet.entries import profiles
from ansage.importing.spreadsheet.headings import Field, field_label
from ansage.importing.spreadsheet.layout import Layout, guess_layout
from ansage.importing.spreadsheet.sheet import BadRow, Sheet
from ansage.importing.spreadsheet.sources import pasted_sheet, read_sheet

__all__ = [
    "BadRow",
    "Field",
    "Layout",
    "Sheet",
    "field_label",
    "guess_layout",
    "pasted_sheet",
    "profiles",
    "read_sheet",
]
