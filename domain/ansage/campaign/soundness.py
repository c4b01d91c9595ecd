"""Checking a whole campaign file, and rescuing the sound part of a damaged one."""

import os
from collections.abc import Mapping, Sequence
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

from ansage.campaign import fights, sense
from ansage.history.records import StepTaken
from ansage.language import _
from ansage.store import catalog, errors, failures, file, salvage, scan
from ansage.store.catalog import BOOKMARKS, CONTENTS, ROSTER, FightListed, FightOpened
from ansage.store.journal import Journal
from ansage.store.topics import Stored


class Report(NamedTuple):
    fights: int
    steps: int
    """All that were ever entered, undone ones too."""
    records: int


def check(path: str | os.PathLike[str]) -> Report:
    """Raises the `StoreError` that names the first fault. Works while the file is being written."""
    streams: dict[str, list[Stored]] = {}
    with Journal(Path(path), writable=False) as journal:
        for row in scan.rows(journal):
            streams.setdefault(row.stream, []).append(row.record)
        scan.check_pages(journal)
    for stream, records in streams.items():
        if number := catalog.fight_number(stream):
            fights.folded(journal.path, number, records)
        else:
            sense.checked(journal.path, stream, records)
    report = _report(streams)
    listed = {each.number for each in streams.get(CONTENTS, ()) if isinstance(each, FightListed)}
    if listed != set(range(1, report.fights + 1)):
        raise failures.senseless(journal.path, CONTENTS)
    return report


def rescue(path: str | os.PathLike[str], target: str | os.PathLike[str]) -> Report:
    """Writes each fight and the roster, as far as they are sound, to a new campaign.

    Fights of which nothing is left drop out, and the later ones move up.
    """
    path, target = file.resolved(path), file.resolved(target)
    found = salvage.intact_streams(path)
    with failures.reported(target, errors.NotSaved):
        if target.exists() and target.samefile(path):
            raise errors.NotSaved(target, _("that is the damaged campaign itself"))
    roster = takewhile(lambda record: sense.fits(ROSTER, record), found.get(ROSTER, ()))
    streams: dict[str, list[Stored]] = {ROSTER: list(roster), CONTENTS: []}
    for old in sorted(filter(None, map(catalog.fight_number, found))):
        if records := fights.sound_part(found[catalog.fight_stream(old)]):
            number = len(streams[CONTENTS]) + 1
            streams[catalog.fight_stream(number)] = list(records)
            streams[CONTENTS].append(fights.listing(number, fights.folded(path, old, records)))
            streams[BOOKMARKS] = [FightOpened(number, number)]
    if not any(streams.values()):
        raise errors.Damaged(path, _("no part of it is sound"))
    salvage.write(target, streams)
    return _report(streams)


def _report(streams: Mapping[str, Sequence[Stored]]) -> Report:
    return Report(
        fights=sum(catalog.fight_number(stream) is not None for stream in streams),
        steps=sum(isinstance(each, StepTaken) for records in streams.values() for each in records),
        records=sum(map(len, streams.values())),
    )
