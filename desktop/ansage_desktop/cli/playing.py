"""`ansage play`."""

import io
import sys
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path
from typing import cast

from ansage import Campaign
from ansage.importing import user_files
from ansage.importing.script import play_all
from ansage.language import _


def play(arguments: Namespace) -> None:
    lines = (
        _standard_input() if arguments.file == "-" else user_files.file_lines(Path(arguments.file))
    )
    with Campaign(arguments.campaign, create=True) as campaign:
        try:
            if arguments.fight is not None:
                campaign.open_fight(arguments.fight)
            elif fights := campaign.fights():
                campaign.open_fight(fights[-1].number)
            for answer in play_all(campaign, lines, arguments.file):
                print(answer, flush=True)
        except BaseException:
            campaign.discard_if_unused()
            raise


def _standard_input() -> Iterator[str]:
    if sys.stdin is None:
        raise user_files.BadFile(_("There is no standard input to read from."))
    return user_files.stream_lines(cast(io.BufferedReader, sys.stdin.buffer), _("The input"))
