"""The campaign as a file: making one, and recognising one before SQLite may touch it."""

import os
import sqlite3
import struct
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from ansage.language import _
from ansage.store import errors

SUFFIX = ".ansage"
APPLICATION_ID = int.from_bytes(b"Ansg")
FORMAT_VERSION = 1
# The table of eventsourcing's SQLite recorder, spelled out because it is part of our format.
TABLE = (
    "CREATE TABLE stored_events (originator_id TEXT, originator_version INTEGER, topic TEXT, "
    "state BLOB, PRIMARY KEY (originator_id, originator_version))"
)

_MAGIC = b"SQLite format 3\0"
_HEADER = struct.Struct(">16sHB9xI28xI4xI")


def create(path: Path) -> None:
    with whole(path) as draft, closing(sqlite3.connect(draft)) as connection:
        connection.executescript(
            f"BEGIN; PRAGMA application_id={APPLICATION_ID}; "
            f"PRAGMA user_version={FORMAT_VERSION}; {TABLE}; COMMIT"
        )


@contextmanager
def whole(path: Path) -> Iterator[Path]:
    """A place to write to, which becomes `path` only once it is complete and on the disk."""
    draft = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        draft.unlink(missing_ok=True)
        yield draft
        with draft.open("r+b") as written:
            os.fsync(written.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def recognise(path: Path) -> None:
    """Reads the header alone. Given any database, the library would add its table to it."""
    if not path.exists():
        raise errors.Missing(path)
    if not path.is_file():
        raise errors.Foreign(path)
    with path.open("rb") as opened:
        header = opened.read(_HEADER.size).ljust(_HEADER.size, b"\0")
    magic, page_size, journal, pages, version, application = _HEADER.unpack(header)
    if magic != _MAGIC or application != APPLICATION_ID:
        raise errors.Foreign(path)
    if version > FORMAT_VERSION:
        raise errors.TooNew(path)
    if version < 1 or journal != 1:
        raise errors.Damaged(path, _("its header was changed"))
    # In the middle of a write, the header is ahead of the file. A write makes the journal first
    # and removes it last, so the size is read after looking for it.
    if not has_journal(path) and path.stat().st_size < page_size * pages:
        raise errors.Damaged(path, _("it is cut short"))


def uri(path: Path, *, writable: bool) -> str:
    # After a kill, SQLite must roll the unfinished write back before anyone can read.
    mode = "rw" if writable or has_journal(path) else "ro"
    return f"{path.as_uri()}?mode={mode}"


def has_journal(path: Path) -> bool:
    return path.with_name(f"{path.name}-journal").exists()
