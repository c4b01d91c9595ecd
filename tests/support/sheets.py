"""Spreadsheets for tests: importing one in a line, and altering a workbook's XML."""

import io
import zipfile
from pathlib import Path

from ansage.importing.spreadsheet import entries
from ansage.importing.spreadsheet.entries import compared, profiles, read_rows
from ansage.importing.spreadsheet.table import find_tables, with_choices
from ansage.importing.user_files import BadFile

ROSTERS = Path(__file__).parents[1] / "fixtures" / "rosters"


def imported(sheet, known=(), choices=()):
    """The entries. An open question or a bad row is raised."""
    tables = with_choices(find_tables(sheet, choices), choices)
    readings = compared(sheet, read_rows(sheet, tables, known))
    questions = [sheet.about(t.first_row, q) for t in tables for q in t.open_questions.values()]
    if faults := questions or [
        sheet.about(each.row, each.fault) for each in readings if each.fault
    ]:
        raise BadFile(faults[0])
    return profiles(readings)


def account(sheet):
    """All that is said about the import."""
    tables = find_tables(sheet)
    readings = compared(sheet, read_rows(sheet, tables, ()))
    said = [line for table in tables for line in entries.on_columns(table)]
    said += entries.passed_over(sheet, tables, readings)
    return "\n".join(
        [*said, *(f"{rows}: {text}" for rows, text in entries.on_rows(sheet, readings))]
    )


def listed(view):
    """The cells of a list in the window, by the titles of its columns."""
    model = view.model()
    return {
        column.title: [model.index(row, at).data() for row in range(model.rowCount())]
        for at, column in enumerate(view.columns)
    }


def parts_of(fixture):
    with zipfile.ZipFile(ROSTERS / fixture) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def packed(parts):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, part in parts.items():
            archive.writestr(name, part)
    return content.getvalue()


def altered(fixture, *changes):
    """The workbook with each (old, new) replaced wherever it occurs."""
    parts = parts_of(fixture)
    for old, new in changes:
        assert any(old.encode() in part for part in parts.values()), old
        parts = {name: part.replace(old.encode(), new.encode()) for name, part in parts.items()}
    return packed(parts)
