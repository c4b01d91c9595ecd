"""Going through every record of a file, in the order written."""

import time
from collections import deque
from collections.abc import Iterator
from pathlib import Path

from msgspec import Struct

from ansage.history.records import StepTaken
from ansage.language import _
from ansage.store import catalog, codec, errors, failures
from ansage.store.journal import Journal
from ansage.store.topics import Stored

# Streams are read through the index, so each row is also looked up that way.
_BATCH = """
    SELECT rowid, *, (
        SELECT rowid FROM stored_events
        WHERE originator_id = row.originator_id AND originator_version = row.originator_version
    ) FROM stored_events AS row WHERE rowid BETWEEN ? AND ? ORDER BY rowid
"""


class Row(Struct, frozen=True):
    stream: str
    version: int
    topic: str
    state: bytes
    record: Stored


def verify(journal: Journal) -> None:
    deque(rows(journal), maxlen=0)
    check_pages(journal)


def check_pages(journal: Journal) -> None:
    if journal.query("PRAGMA integrity_check(1)")[0][0] != "ok":
        raise failures.torn(journal.path)


def rows(journal: Journal, *, gently: bool = False) -> Iterator[Row]:
    """The file as it was at the start, verified. Raises at the first fault, or after the last row.

    Rows never change, so many short reads see the same as one long one, which would hold a writer
    up. `gently` makes them tiny and rests in between, to leave the interpreter to another thread.
    """
    tally = _Tally(journal.path)
    size, batch = journal.size(), 40 if gently else 5_000
    for first in range(1, size + 1, batch):
        wanted = range(first, min(first + batch, size + 1))
        found = journal.query(_BATCH, wanted[0], wanted[-1])
        for row_id, stream, version, topic, state, indexed in found:
            try:
                record = codec.decode(topic, state, stream, version)
            except (codec.UnknownTopic, ValueError) as error:
                raise failures.undecodable(journal.path, stream, error) from error
            if indexed != row_id:
                raise failures.torn(journal.path)
            tally.count(stream, version, record)
            yield Row(stream, version, topic, state, record)
        if [row[0] for row in found] != list(wanted):
            raise errors.Damaged(journal.path, _("some of its records are missing"))
        if gently:
            time.sleep(0.001)
    tally.finish()


class _Tally:
    """What can be told without folding: no gap, no half step, no stream missing or unknown."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._versions: dict[str, int] = {}
        self._step_ends: dict[str, int] = {}
        self._newest = 0

    def count(self, stream: str, version: int, record: Stored) -> None:
        expected = self._versions[stream] = self._versions.get(stream, 0) + 1
        if version != expected:
            raise failures.gap(self._path, stream, expected)
        if isinstance(record, StepTaken):
            self._step_ends[stream] = version + record.size
        elif isinstance(record, catalog.FightOpened):
            self._newest = record.newest

    def finish(self) -> None:
        for stream, end in self._step_ends.items():
            if self._versions[stream] < end:
                raise failures.gap(self._path, stream, self._versions[stream] + 1)
        # One more than there are streams is enough to find one missing, whatever a bookmark says.
        fights = range(1, min(self._newest, len(self._versions) + 1) + 1)
        expected = [catalog.fight_stream(number) for number in fights]
        expected += [catalog.CONTENTS, catalog.BOOKMARKS] if fights else []
        for stream in expected:
            if stream not in self._versions:
                raise failures.gap(self._path, stream, 1)
        if self._versions.keys() - {*expected, catalog.ROSTER}:
            raise failures.senseless(self._path, catalog.BOOKMARKS)
