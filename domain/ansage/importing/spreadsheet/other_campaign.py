"""Another campaign's roster as a sheet, so that it is previewed and imported like one."""

from pathlib import Path

from ansage.campaign import Campaign
from ansage.importing.spreadsheet.sheet import Sheet
from ansage.importing.user_files import BadFile
from ansage.language import _
from ansage.store import errors, file


def is_campaign(path: Path) -> bool:
    """Also one in name only, so that it is refused as a campaign and not as a spreadsheet."""
    try:
        file.recognise(path)
    except (errors.Missing, errors.Foreign, OSError):
        return path.suffix.lower() == file.SUFFIX
    return True


def roster_sheet(path: Path, source: str) -> Sheet:
    with Campaign(path, writable=False) as campaign:
        entries = tuple(campaign.roster.entries())
    if not entries:
        raise BadFile(_("The roster of {file} is empty.").format(file=source))
    return Sheet(tuple((each.name,) for each in entries), source, roster=entries)
