"""Spreadsheets for tests: importing one in a line, and altering a workbook's XML."""

import io
import zipfile
from pathlib import Path

from ansage.importing.spreadsheet.entries import profiles
from ansage.importing.spreadsheet.layout import guess_layout

ROSTERS = Path(__file__).parents[1] / "fixtures" / "rosters"


def imported(sheet, known=()):
    layout, doubt = guess_layout(sheet)
    assert doubt == ""
    return profiles(sheet, layout, known)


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
