"""Salvaging what is left of a damaged campaign."""

import os
import sqlite3
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from itertools import count, takewhile
from pathlib import Path

from ansage.history.records import FightDeleted, FightRestored, HeadMoved, StepTaken
from ansage.language import _
from ansage.store import codec, errors, file, streams
from ansage.store.codec import Row
from ansage.store.errors import reported
from ansage.store.integrity import Report, report_on
from ansage.store.streams import CAMPAIGN, OLD_ROSTER, Stored
from ansage.store.system import writer_lock

_PAGE_SIZES = [2**power for power in range(9, 16)]
# Far below any real row, so that dividing a file's size by it gives a bound for row ids.
_SMALLEST_ROW = 20


def rescue(path: str | os.PathLike[str], target: str | os.PathLike[str]) -> Report:
    """Writes each fight and the campaign's changes, as far as they are sound, to a new file.

    Fights of which nothing is left drop out, and the later ones move up.
    """
    path, target = file.resolved(path), file.resolved(target)
    intact = _intact_rows(path)
    found: dict[str, dict[int, Row]] = defaultdict(dict)
    for row in intact:
        found[row[0]][row[1]] = row
    kept = {each: _sound_part(path, each, found[each]) for each in (CAMPAIGN, OLD_ROSTER)}
    renamed, numbers, variations = {each: each for each in kept}, dict[int, int](), Counter[int]()
    for old, variation in sorted(filter(None, map(streams.fight_of, found))):
        stream = streams.fight_stream(old, variation)
        records = _sound_part(path, stream, found[stream])
        if records and (old in numbers or not variation):
            number = numbers.setdefault(old, len(numbers) + 1)
            variations[number] += bool(variation)
            renamed[stream] = streams.fight_stream(number, variations[number])
            kept[renamed[stream]] = records
    # In the order written, which tells what came last. The index is made anew on opening.
    rows = [
        _renumbered(row, renamed)
        for row in intact
        if row[0] in renamed and 1 <= row[1] <= len(kept[renamed[row[0]]])
        if found[row[0]][row[1]] is row
    ]
    with reported(target, errors.NotSaved):
        if target.exists() and target.samefile(path):
            raise errors.NotSaved(target, _("that is the damaged campaign itself"))
        if not rows:
            raise errors.Corrupt(path, _("no part of it is sound"))
        with writer_lock(target):
            file.create(target, rows)
    return report_on(kept)


def _renumbered(row: Row, renamed: Mapping[str, str]) -> Row:
    stream, version, topic, state = row
    record = codec.decode(topic, state, stream, version) if stream == CAMPAIGN else None
    if not isinstance(record, FightDeleted | FightRestored):
        return codec.moved(row, renamed[stream])
    meant = renamed.get(streams.fight_stream(record.fight, record.variation), "")
    moved = type(record)(*streams.fight_of(meant) or (0, 0))
    return stream, version, *codec.encode(moved, stream, version)


def _sound_part(path: Path, stream: str, rows: Mapping[int, Row]) -> list[Stored]:
    """The whole steps before the first record that is lost or makes no sense."""
    unbroken = (rows[version] for version in takewhile(rows.__contains__, count(1)))
    records = [
        codec.decode(topic, state, stream, version) for _stream, version, topic, state in unbroken
    ]

    def fails(length: int) -> bool:
        with suppress(errors.Corrupt):
            streams.check(path, stream, records[:length])
            return False
        return length > 0

    # Whatever fails where a step begins fails at every later one, so halving comes close.
    starts = [at for at, each in enumerate(records) if isinstance(each, StepTaken | HeadMoved)]
    length = [*starts, len(records)][bisect_left(starts, True, key=fails)]
    while fails(length):
        length -= 1
    return list(records[:length])


def _intact_rows(path: Path) -> list[Row]:
    """One at a time, since a scan would end at the first bad page."""
    found: list[Row] = []
    with reported(path, errors.Inaccessible), _mended_copy(path) as connection:
        for row_id in range(1, path.stat().st_size // _SMALLEST_ROW):
            try:
                rows = connection.execute("SELECT * FROM stored_events WHERE rowid=?", (row_id,))
                for stream, version, topic, state in rows:
                    codec.decode(topic, state, stream, version)
                    found.append((stream, version, topic, state))
            except codec.FromNewerVersion as error:
                raise errors.TooNew(path) from error
            except (sqlite3.Error, ValueError):
                continue
    return found


@contextmanager
def _mended_copy(path: Path) -> Iterator[sqlite3.Connection]:
    """With the first page of an empty campaign: a sound header, and no schema but our own."""
    with suppress(errors.Corrupt):
        file.recognise(path)
    with file.recovered(path) as copy:
        empty = copy.with_name("empty")
        page_size = int.from_bytes(file.header(copy)[16:18])
        page_size = page_size if page_size in _PAGE_SIZES else 4096
        file.create(empty, page_size=page_size)
        page = bytearray(empty.read_bytes()[:page_size])
        # Without a page count, SQLite goes by the length of the file.
        page[28:32] = bytes(4)
        with copy.open("r+b") as opened:
            opened.write(page)
        with closing(sqlite3.connect(copy, isolation_level=None)) as connection:
            connection.execute("PRAGMA locking_mode=EXCLUSIVE")
            yield connection
