"""A few rotating copies of each campaign, made beside the window's work."""

import os
import re
import zlib
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from msgspec import Struct

from ansage.store import errors, file, scan
from ansage.store.failures import reported
from ansage.store.journal import Journal
from ansage.store.lock import WriterLock

KEPT = 5

_NAME = re.compile(rf"([0-9]+)-([0-9]{{8}}T[0-9]{{6}}Z){re.escape(file.SUFFIX)}")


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
        for each in _shelf(path, folder).iterdir():
            if named := _NAME.fullmatch(each.name):
                with suppress(ValueError):
                    found.append(Backup(int(named[1]), each, datetime.fromisoformat(named[2])))
    return sorted(found, key=lambda backup: backup.serial, reverse=True)


def back_up(path: str | os.PathLike[str], folder: str | os.PathLike[str]) -> Path | None:
    """The new backup, or None if none is needed. Raises for a damaged campaign and keeps the old.

    Meant for a background thread: it takes its time so that no entry has to wait.
    """
    shelf = _shelf(path, folder)
    with Journal(Path(path), writable=False) as journal:
        contents = _digest(journal)
        if not contents.records:
            return None
        with reported(shelf, errors.NotSaved), suppress(errors.InUse):
            shelf.mkdir(parents=True, exist_ok=True)
            # A second window on the same campaign may be at it already.
            with WriterLock(shelf / "backups"):
                return _rotate(journal, contents, shelf, backups(path, folder))
    return None


class _Digest(Struct, frozen=True):
    records: int
    checksum: int


def _rotate(journal: Journal, contents: _Digest, shelf: Path, old: list[Backup]) -> Path | None:
    if old and _holds(old[0].path, contents):
        return None
    for draft in shelf.glob(".*.part"):
        draft.unlink()
    serial = old[0].serial + 1 if old else 1
    target = shelf / f"{serial:04}-{datetime.now(UTC):%Y%m%dT%H%M%SZ}{file.SUFFIX}"
    file.create(
        target,
        (
            (row.stream, row.version, row.topic, row.state)
            for row in scan.rows(journal, gently=True)
        ),
    )
    for backup in old[KEPT - 1 :]:
        # On Windows it may be open. It then goes next time.
        with suppress(OSError):
            backup.path.unlink()
    return target


def _holds(backup: Path, contents: _Digest) -> bool:
    with suppress(errors.StoreError), Journal(backup, writable=False) as journal:
        return journal.size() == contents.records and _digest(journal) == contents
    return False


def _digest(journal: Journal) -> _Digest:
    records = checksum = 0
    for row in scan.rows(journal, gently=True):
        records, checksum = records + 1, zlib.crc32(row.state, checksum)
    return _Digest(records, checksum)


def _shelf(path: str | os.PathLike[str], folder: str | os.PathLike[str]) -> Path:
    """A folder for each campaign. The number tells those of the same file name apart."""
    path = file.resolved(path)
    place = zlib.crc32(os.fsencode(os.path.normcase(path)))
    return file.resolved(folder) / f"{path.stem[:40]}-{place:08x}"
