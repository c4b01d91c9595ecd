"""The campaign as a file: making one, and recognising one before SQLite may touch it."""

import os
import sqlite3
import struct
import threading
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from ansage.language import _
from ansage.store import codec, errors
from ansage.store.drafts import whole
from ansage.store.topics import FORMAT_VERSION

SUFFIX = ".ansage"
APPLICATION_ID = int.from_bytes(b"Ansg")
# The table of eventsourcing's SQLite recorder, spelled out because it is part of our format.
TABLE = (
    "CREATE TABLE stored_events (originator_id TEXT, originator_version INTEGER, topic TEXT, "
    "state BLOB, PRIMARY KEY (originator_id, originator_version))"
)
# Held for every transaction and every plain read of a campaign. Closing a plain file drops all
# POSIX locks that the process has on it, those of another thread's transaction too.
TURN = threading.RLock()

_MAGIC = b"SQLite format 3\0"
_HEADER = struct.Struct(">16sHH8xI28xI4xI")
_NO_WAL = 0x0101


def create(
    path: Path, rows: Iterable[tuple[str, int, str, bytes]] = (), page_size: int = 4096
) -> None:
    with whole_campaign(path) as draft, closing(sqlite3.connect(draft)) as connection:
        connection.executescript(
            f"PRAGMA page_size={page_size}; PRAGMA journal_mode=OFF; PRAGMA synchronous=OFF; "
            f"PRAGMA application_id={APPLICATION_ID}; {TABLE}"
        )
        connection.executemany("INSERT INTO stored_events VALUES (?,?,?,?)", rows)
        stored = connection.execute("SELECT topic, state FROM stored_events")
        version = max((codec.format_of(*row) for row in stored), default=1)
        connection.execute(f"PRAGMA user_version={version}")
        connection.commit()


@contextmanager
def whole_campaign(path: Path) -> Iterator[Path]:
    with whole(path) as draft:
        yield draft
        # SQLite would play what an earlier file of this name left behind into the new one.
        for leftover in companions(path):
            leftover.unlink(missing_ok=True)
    # Makes the new name survive a power cut. Windows cannot open a folder and has no need to.
    with suppress(OSError):
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def recognise(path: Path) -> None:
    """Reads the header alone. Given any database, the library would add its table to it."""
    if not path.exists():
        raise errors.Missing(path)
    if not path.is_file():
        raise errors.Foreign(path)
    with TURN, path.open("rb") as opened:
        header = opened.read(_HEADER.size).ljust(_HEADER.size, b"\0")
    magic, page_size, journal, pages, version, application = _HEADER.unpack(header)
    if magic != _MAGIC or application != APPLICATION_ID:
        raise errors.Foreign(path)
    if version > FORMAT_VERSION:
        raise errors.TooNew(path)
    if version < 1 or journal != _NO_WAL:
        raise errors.Damaged(path, _("its header was changed"))
    # In the middle of a write, the header is ahead of the file. A write makes the journal first
    # and removes it last, so the size is read after looking for it.
    if not has_journal(path) and path.stat().st_size < page_size * pages:
        raise errors.Damaged(path, _("it is cut short"))


def uri(path: Path, *, mode: str = "rw") -> str:
    address = path.as_uri()
    if not address.startswith("file:///"):
        # SQLite takes no host, so the server of a Windows share must be part of the path.
        address = address.replace("file://", "file:////", 1)
    return f"{address}?mode={mode}"


def companions(path: Path) -> tuple[Path, Path]:
    """The files beside a database that SQLite takes for a part of it."""
    return path.with_name(f"{path.name}-journal"), path.with_name(f"{path.name}-wal")


def has_journal(path: Path) -> bool:
    return companions(path)[0].exists()


def resolved(path: str | os.PathLike[str]) -> Path:
    """One name for a file, so that a link to it meets the same lock and the same backups."""
    return Path(os.path.realpath(path))
