"""The roster from a spreadsheet: read a `Sheet`, find its tables, and read their entries."""

from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from ansage.campaign import Campaign
from ansage.errors import printable
from ansage.importing import user_files
from ansage.importing.spreadsheet.headings import Choices
from ansage.importing.spreadsheet.sheet import Sheet, check_kind, delimited_sheet
from ansage.language import _
from ansage.store import file

_ZIP = b"PK\x03\x04"
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"


def read_sheet(path: Path, encoding: str | None = None, choices: Choices = ()) -> Sheet:
    """A file's content tells its form, since endings often lie."""
    source = printable(path.name)
    # One in name only is refused as a campaign, and not as a spreadsheet.
    with suppress(OSError):
        if path.suffix.lower() == file.SUFFIX or file.is_campaign(path):
            return _roster_sheet(path, source)
    content = user_files.read_bytes(path)
    if content.startswith(_ZIP):
        from ansage.importing.spreadsheet.workbook import workbook_sheet

        return workbook_sheet(content, source, choices)
    if content.startswith(_OLD_OFFICE):
        sentence = _("{file} is an old xls file or has a password. Save it as plain xlsx or CSV.")
        raise user_files.BadFile(sentence.format(file=source))
    check_kind(content[:200].decode("latin-1"), source)
    text, assumed = user_files.decoded(content, source, encoding)
    return replace(delimited_sheet(text, source, choices), assumed_encoding=assumed)


def pasted_sheet(text: str) -> Sheet:
    source = _("The clipboard")
    if len(text) > user_files.LARGEST:
        raise user_files.TooLarge(source)
    return delimited_sheet(text, source)


def _roster_sheet(path: Path, source: str) -> Sheet:
    with Campaign(path, writable=False) as campaign:
        entries = tuple(campaign.roster.entries())
    if not entries:
        raise user_files.BadFile(_("The roster of {file} is empty.").format(file=source))
    return Sheet(tuple((each.name,) for each in entries), source, roster=entries)
