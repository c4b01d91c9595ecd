"""The roster from a spreadsheet: read a `Sheet`, guess its `Layout`, take its `profiles`."""

from pathlib import Path

from ansage.errors import printable
from ansage.importing import user_files
from ansage.importing.spreadsheet.delimited import delimited_sheet
from ansage.importing.spreadsheet.sheet import Sheet
from ansage.language import _

_ZIP = b"PK\x03\x04"
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"


def read_sheet(path: Path) -> Sheet:
    """A file's content tells its form, since endings often lie."""
    content, source = user_files.read_bytes(path), printable(path.name)
    if content.startswith(_ZIP):
        from ansage.importing.spreadsheet.workbook import workbook_sheet

        return workbook_sheet(content, source)
    if content.startswith(_OLD_OFFICE):
        sentence = _("{file} is an old xls file or has a password. Save it as plain xlsx or CSV.")
        raise user_files.BadFile(sentence.format(file=source))
    return delimited_sheet(user_files.decode(content, source), source)


def pasted_sheet(text: str) -> Sheet:
    source = _("The clipboard")
    if len(text) > user_files.LARGEST:
        raise user_files.TooLarge(source)
    return delimited_sheet(text, source)
