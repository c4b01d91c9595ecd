"""Reading what is left of a damaged file, and writing it as a new one."""

import shutil
import sqlite3
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, suppress
from itertools import count, takewhile
from pathlib import Path

from ansage.store import codec, errors, file
from ansage.store.failures import reported
from ansage.store.lock import WriterLock
from ansage.store.topics import Stored

_PAGE_SIZES = [2**power for power in range(9, 16)]
# Far below any real row, so that dividing a file's size by it gives a bound for row ids.
_SMALLEST_ROW = 20


def intact_streams(path: Path) -> dict[str, list[Stored]]:
    """Every stream up to its first record that is altered or lost. Works on a copy."""
    found: dict[str, dict[int, Stored]] = {}
    with reported(path, errors.Inaccessible), tempfile.TemporaryDirectory() as scratch:
        with suppress(errors.Damaged):
            file.recognise(path)
        copy = _mended_copy(path, Path(scratch))
        try:
            for stream, version, record in _intact_rows(copy):
                found.setdefault(stream, {})[version] = record
        except codec.UnknownTopic as error:
            raise errors.TooNew(path) from error
    return {
        stream: [records[version] for version in takewhile(records.__contains__, count(1))]
        for stream, records in found.items()
    }


def write(target: Path, streams: Mapping[str, Sequence[Stored]]) -> None:
    rows = (
        (stream, version, *codec.encode(record, stream, version))
        for stream, records in streams.items()
        for version, record in enumerate(records, 1)
    )
    with reported(target, errors.NotSaved), WriterLock(target):
        file.create(target, rows)


def _mended_copy(path: Path, scratch: Path) -> Path:
    """With the first page of an empty campaign: a sound header, and no schema but our own."""
    copy, empty = scratch / "copy", scratch / "empty"
    with file.TURN:
        shutil.copyfile(path, copy)
        for companion, beside in zip(file.companions(path), file.companions(copy), strict=True):
            if companion.is_file():
                shutil.copyfile(companion, beside)
    # Rolls an unfinished write back, and takes in what another program left in a WAL.
    with suppress(sqlite3.Error, ValueError), closing(sqlite3.connect(copy)) as connection:
        connection.execute("PRAGMA journal_mode=DELETE")
    for leftover in file.companions(copy):
        leftover.unlink(missing_ok=True)
    with copy.open("r+b") as opened:
        page_size = int.from_bytes(opened.read(18)[16:])
        page_size = page_size if page_size in _PAGE_SIZES else 4096
        file.create(empty, page_size=page_size)
        page = bytearray(empty.read_bytes()[:page_size])
        # Without a page count, SQLite goes by the length of the file.
        page[28:32] = bytes(4)
        opened.seek(0)
        opened.write(page)
    return copy


def _intact_rows(copy: Path) -> Iterator[tuple[str, int, Stored]]:
    """One row at a time, since a scan would end at the first bad page."""
    with closing(sqlite3.connect(copy, isolation_level=None)) as connection:
        connection.execute("PRAGMA locking_mode=EXCLUSIVE")
        for row_id in range(1, copy.stat().st_size // _SMALLEST_ROW):
            try:
                found = connection.execute("SELECT * FROM stored_events WHERE rowid=?", (row_id,))
                for stream, version, topic, state in found:
                    yield stream, version, codec.decode(topic, state, stream, version)
            except (sqlite3.Error, ValueError):
                continue
