"""Checking a campaign file, backing it up, and salvaging what is left of a damaged one."""

import filecmp
import os
import re
import sqlite3
import time
import zlib
from bisect import bisect_left
from collections import Counter, defaultdict, deque
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime
from itertools import count, takewhile
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct

from ansage.history.records import FightDeleted, FightRestored, HeadMoved, StepTaken
from ansage.language import _
from ansage.store import codec, errors, file, streams
from ansage.store.codec import Row
from ansage.store.errors import reported
from ansage.store.store import Store
from ansage.store.streams import CAMPAIGN, OLD_ROSTER, Stored
from ansage.store.system import writer_lock

KEPT = 5

_NAME = re.compile(rf"([0-9]+)-([0-9]{{8}}T[0-9]{{6}}Z){re.escape(file.SUFFIX)}")
_PAGE_SIZES = [2**power for power in range(9, 16)]
# Far below any real row, so that dividing a file's size by it gives a bound for row ids.
_SMALLEST_ROW = 20


class Report(NamedTuple):
    fights: int
    steps: int
    """All that were ever entered, undone ones too."""
    records: int


def check(path: str | os.PathLike[str]) -> Report:
    """Verifies and replays everything. Raises the `StoreError` that names the first fault."""
    found: dict[str, list[Stored]] = defaultdict(list)
    with closing(Store(Path(path))) as store:
        for stream, record in verified_records(store):
            found[stream].append(record)
    for stream, records in found.items():
        streams.check(store.path, stream, records)
    return _report_on(found)


def _report_on(found: Mapping[str, Sequence[Stored]]) -> Report:
    fights = {stream: fight[0] for stream in found if (fight := streams.fight_of(stream))}
    return Report(
        fights=len(set(fights.values())),
        steps=sum(isinstance(each, StepTaken) for stream in fights for each in found[stream]),
        records=sum(map(len, found.values())),
    )


def verify(store: Store, *, in_background: bool = False) -> None:
    """Raises for whatever is altered or missing, as far as that shows without replaying a fight."""
    deque(verified_records(store, in_background=in_background), maxlen=0)


def verified_records(store: Store, *, in_background: bool = False) -> Iterator[tuple[str, Stored]]:
    """In the background it rests after every few, to leave the interpreter to the window."""
    versions: Counter[str] = Counter()
    promised: dict[str, int] = {}
    size, batch = store.size(), 40 if in_background else 1_000
    for start in range(1, size + 1, batch):
        stop = min(start + batch - 1, size)
        section = store.log(start, stop)
        for envelope in section:
            stream, record = envelope.originator_id, envelope.record
            versions[stream] += 1
            if envelope.originator_version != versions[stream]:
                raise errors.gap(store.path, stream, versions[stream])
            if isinstance(record, StepTaken):
                promised[stream] = versions[stream] + record.size
            yield stream, record
        if [each.position for each in section] != list(range(start, stop + 1)):
            raise errors.Corrupt(store.path, _("some of its records are missing"))
        if in_background:
            time.sleep(0.001)
    fights = {fight[0] for fight in map(streams.fight_of, versions) if fight}
    needed = [streams.CAMPAIGN] if versions[streams.INDEX] else []
    for stream in (*versions, *needed, *map(streams.fight_stream, range(1, len(fights) + 1))):
        if versions[stream] < promised.get(stream, 1):
            raise errors.gap(store.path, stream, versions[stream] + 1)
        if not (streams.fight_of(stream) or stream in streams.OTHERS):
            raise errors.inconsistent(store.path, stream)
    store.check_pages()


class Backup(Struct, frozen=True):
    serial: int
    """Decides which is newest, since a clock can be set back."""
    path: Path
    made_at: datetime
    """In UTC."""


def backups(path: str | os.PathLike[str], folder: str | os.PathLike[str]) -> list[Backup]:
    """Newest first. The campaign itself need not exist any more."""
    found = []
    with suppress(OSError):
        for each in _subfolder(path, folder).iterdir():
            if named := _NAME.fullmatch(each.name):
                with suppress(ValueError):
                    found.append(Backup(int(named[1]), each, datetime.fromisoformat(named[2])))
    return sorted(found, key=lambda backup: backup.serial, reverse=True)


def back_up(path: str | os.PathLike[str], folder: str | os.PathLike[str]) -> Path | None:
    """The new backup, or None if none is needed. Raises for a damaged campaign and keeps the old.

    Meant for a background thread: it takes its time so that no entry has to wait.
    """
    subfolder = _subfolder(path, folder)
    with closing(Store(Path(path), recover=False)) as store:
        verify(store, in_background=True)
        if not store.size():
            return None
        with reported(subfolder, errors.NotSaved), suppress(errors.InUse):
            subfolder.mkdir(parents=True, exist_ok=True)
            # A second window on the same campaign may be at it already.
            with writer_lock(subfolder / "backups"):
                return _rotate(store, subfolder, backups(path, folder))
    return None


def _rotate(store: Store, subfolder: Path, old: list[Backup]) -> Path | None:
    for leftover in subfolder.glob(".*.part"):
        leftover.unlink()
    serial = old[0].serial + 1 if old else 1
    target = subfolder / f"{serial:04}-{datetime.now(UTC):%Y%m%dT%H%M%SZ}{file.SUFFIX}"
    store.copy_to(target)
    if old and filecmp.cmp(target, old[0].path, shallow=False):
        target.unlink()
        return None
    for backup in old[KEPT - 1 :]:
        # On Windows it may be open. It then goes next time.
        with suppress(OSError):
            backup.path.unlink()
    return target


def _subfolder(path: str | os.PathLike[str], folder: str | os.PathLike[str]) -> Path:
    """A folder for each campaign. The number tells those of the same file name apart."""
    path = file.resolved(path)
    place = zlib.crc32(os.fsencode(os.path.normcase(path)))
    return file.resolved(folder) / f"{path.stem[:40]}-{place:08x}"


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
    return _report_on(kept)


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
