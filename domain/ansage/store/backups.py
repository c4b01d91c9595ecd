"""The last few sound states of a campaign, as copies in a folder of their own."""

import filecmp
import os
import re
import zlib
from contextlib import closing, suppress
from datetime import UTC, datetime
from pathlib import Path

from msgspec import Struct

from ansage.store import errors, file
from ansage.store.errors import reported
from ansage.store.integrity import verify
from ansage.store.store import Store
from ansage.store.system import writer_lock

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
