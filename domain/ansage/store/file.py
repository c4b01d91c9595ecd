"""The campaign as an SQLite file: recognising one, connecting to it, and making one."""

import os
import shutil
import sqlite3
import struct
import tempfile
import threading
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from functools import lru_cache
from pathlib import Path
from typing import Literal

from ansage.language import _
from ansage.store import errors, system
from ansage.store.codec import Row
from ansage.store.system import Need, waiting_for
from ansage.store.topics import FORMAT_VERSION

SUFFIX = ".ansage"
APPLICATION_ID = int.from_bytes(b"Ansg")
# The table of eventsourcing's SQLite recorder, spelled out because it is part of our format.
TABLE = (
    "CREATE TABLE stored_events (originator_id TEXT, originator_version INTEGER, topic TEXT, "
    "state BLOB, PRIMARY KEY (originator_id, originator_version))"
)
# On macOS, a commit without fullfsync gets only as far as the drive's cache.
PRAGMAS = ("synchronous=EXTRA", "fullfsync=ON", "trusted_schema=OFF", "cell_size_check=ON")
HEADER_SIZE = 100
# Held for every connection to a campaign and every plain read of one. Closing a plain file drops
# all POSIX locks that the process has on it, those of another thread's transaction too.
ACCESS_LOCK = threading.RLock()

_MAGIC = b"SQLite format 3\0"
_HEADER = struct.Struct(">16sHH8xI28xI4xI28x")
_NO_WAL = 0x0101
_SECTOR = 512


def recognise(path: Path) -> None:
    """Goes by the header, so that SQLite never touches a file that is not ours."""
    if not path.exists():
        raise errors.Missing(path)
    if not path.is_file():
        raise errors.Foreign(path)
    try:
        _judge(path, path)
    except errors.StoreError:
        if not _may_be_torn(path):
            raise
        with recovered(path) as copy:
            _judge(copy, path)


def is_campaign(path: Path) -> bool:
    """Goes by the content, since a campaign can have any name. A damaged one is one too."""
    try:
        recognise(path)
    except errors.StoreError as error:
        return not isinstance(error, errors.Missing | errors.Foreign)
    return True


def _judge(found: Path, path: Path) -> None:
    magic, page_size, journal, pages, version, application = _HEADER.unpack(header(found))
    if magic != _MAGIC or application != APPLICATION_ID:
        raise errors.Foreign(path)
    if version > FORMAT_VERSION:
        raise errors.TooNew(path)
    if version < 1 or journal != _NO_WAL:
        raise errors.Corrupt(path, _("its header was changed"))
    # In the middle of a write, the header is ahead of the file. A write makes the journal first
    # and removes it last, so the size is read after looking for it.
    if not companions(found)[0].exists() and found.stat().st_size < page_size * pages:
        raise errors.Corrupt(path, _("it is cut short"))


def _may_be_torn(path: Path) -> bool:
    """A power cut can leave any bytes in the header, while the journal has the right ones.

    But a journal may also have outlived its campaign, and lie beside a stranger of the same name.
    """
    magic, *_others, application = _HEADER.unpack(header(path))
    is_another_database = magic == _MAGIC and application != APPLICATION_ID
    has_whole_sectors = path.stat().st_size % _SECTOR == 0
    return has_hot_journal(path) and has_whole_sectors and not is_another_database


def has_hot_journal(path: Path) -> bool:
    """Whether there is one that SQLite would play into the file."""
    for companion in companions(path):
        with suppress(FileNotFoundError):
            if header(companion)[0] != 0:
                return True
    return False


@contextmanager
def recovered(path: Path) -> Iterator[Path]:
    """A scratch copy, with an unfinished write taken back and another program's WAL taken in."""
    with tempfile.TemporaryDirectory() as scratch:
        copy = Path(scratch, "copy")
        with ACCESS_LOCK:
            shutil.copyfile(path, copy)
            for companion, beside in zip(companions(path), companions(copy), strict=True):
                if companion.is_file():
                    shutil.copyfile(companion, beside)
        with suppress(sqlite3.Error, ValueError), closing(sqlite3.connect(copy)) as connection:
            connection.execute("PRAGMA journal_mode=DELETE")
        for leftover in companions(copy):
            leftover.unlink(missing_ok=True)
        yield copy


def header(path: Path) -> bytes:
    with waiting_for(path, Need.READ), ACCESS_LOCK, path.open("rb", buffering=0) as opened:
        return opened.read(HEADER_SIZE).ljust(HEADER_SIZE, b"\0")


@contextmanager
def connected(path: Path, mode: Literal["ro", "rw"]) -> Iterator[sqlite3.Connection]:
    """Leaving takes back what is not committed. Only "rw" undoes a killed writer's last write."""
    address = path.as_uri()
    if not address.startswith("file:///"):
        # SQLite takes no host, so the server of a Windows share must be part of the path.
        address = address.replace("file://", "file:////", 1)
    address += f"?mode={mode}"
    with (
        waiting_for(path, Need.READ),
        ACCESS_LOCK,
        closing(sqlite3.connect(address, uri=True, isolation_level=None)) as opened,
    ):
        configure(opened)
        # A trigger or view in the file would be somebody else's code.
        schema = opened.execute("SELECT sql FROM sqlite_master WHERE sql IS NOT NULL")
        if schema.fetchall() != [(TABLE,)]:
            raise errors.Corrupt(path, _("its tables were changed"))
        yield opened


def configure(connection: sqlite3.Connection) -> None:
    for pragma in PRAGMAS:
        connection.execute(f"PRAGMA {pragma}")


def insert(connection: sqlite3.Connection, rows: Sequence[Row]) -> None:
    """From its first new row on, a file is of today's format."""
    if rows:
        connection.executemany("INSERT INTO stored_events VALUES (?,?,?,?)", rows)
        connection.execute(f"PRAGMA user_version={FORMAT_VERSION}")


def create(path: Path, rows: Sequence[Row] = (), page_size: int = 4096) -> None:
    with replacing(path) as draft:
        draft.executescript(
            f"PRAGMA page_size={page_size}; PRAGMA application_id={APPLICATION_ID};"
            f"PRAGMA user_version={FORMAT_VERSION}; {TABLE}"
        )
        insert(draft, rows)
        draft.commit()


@contextmanager
def replacing(path: Path) -> Iterator[sqlite3.Connection]:
    """An empty database, which becomes `path` once it is complete and on the disk."""
    with system.replacing(path) as draft:
        with closing(sqlite3.connect(draft)) as connection:
            connection.executescript("PRAGMA journal_mode=OFF; PRAGMA synchronous=OFF")
            yield connection
        # SQLite would play what an earlier file of this name left behind into the new one.
        for leftover in companions(path):
            leftover.unlink(missing_ok=True)


@lru_cache
def companions(path: Path) -> tuple[Path, Path]:
    """The files beside a database that SQLite takes for a part of it."""
    return path.with_name(f"{path.name}-journal"), path.with_name(f"{path.name}-wal")


def resolved(path: str | os.PathLike[str]) -> Path:
    """One name for a file, so that a link to it meets the same lock and the same backups."""
    return Path(os.path.realpath(path))
