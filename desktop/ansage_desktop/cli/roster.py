"""`ansage roster`."""

from argparse import Namespace
from pathlib import Path

from ansage import Campaign
from ansage.exporting.as_json import roster_json
from ansage.exporting.as_text import roster_text
from ansage.importing.user_files import BadFile
from ansage.rules.values import Profile
from ansage_desktop.cli.reading import as_json


def roster(wish: Namespace) -> None:
    if wish.file is None:
        with Campaign(wish.campaign, writable=False) as campaign:
            entries = campaign.roster.entries()
    else:
        entries = _imported(wish.campaign, wish.file)
    print(as_json(roster_json(entries)) if wish.json else "\n".join(roster_text(entries)))


def _imported(path: Path, file: Path) -> list[Profile]:
    from ansage.importing import spreadsheet

    sheet = spreadsheet.read_sheet(file)
    layout, doubt = spreadsheet.guess_layout(sheet)
    if doubt:
        raise BadFile(f"{sheet.source}: {doubt}")
    if not path.exists():
        # A refused import must not leave an empty campaign behind.
        spreadsheet.profiles(sheet, layout)
    with Campaign(path, create=True) as campaign:
        campaign.roster.save(spreadsheet.profiles(sheet, layout, campaign.roster.entries()))
        return campaign.roster.entries()
