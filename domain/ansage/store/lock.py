"""One writer a file."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from ansage.store import errors
from ansage.store.system import Need, hide, waiting_for


@contextmanager
def writer_lock(campaign: Path) -> Iterator[None]:
    """An open transaction on an empty database beside the campaign.

    SQLite brings the operating system's own lock on every platform, and that ends with the
    process. A lock file left behind by a kill therefore means nothing.
    """
    path = campaign.with_name(f".{campaign.name}.lock")
    with waiting_for(path, Need.WRITE):
        connection = next(filter(None, (_take(path) for _attempt in range(5))), None)
    if connection is None:
        raise errors.InUse(campaign)
    try:
        yield
    finally:
        # Removed while still held, or the next writer could lock a file about to lose its name.
        # Windows removes no open file, so there the other order is safe.
        with suppress(OSError):
            try:
                with closing(connection):
                    path.unlink(missing_ok=True)
            except OSError:
                path.unlink()


def _take(path: Path) -> sqlite3.Connection | None:
    """None if another writer holds the file, or has removed it meanwhile."""
    with suppress(FileExistsError):
        path.touch(exist_ok=False)
        hide(path)
    with suppress(FileNotFoundError), ExitStack() as opened:
        before = path.stat()
        connection = sqlite3.connect(path, timeout=0, check_same_thread=False)
        opened.callback(connection.close)
        try:
            connection.executescript("PRAGMA journal_mode=OFF; BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            if error.sqlite_errorcode & 0xFF != sqlite3.SQLITE_BUSY:
                raise
            return None
        if os.path.samestat(before, path.stat()):
            opened.pop_all()
            return connection
    return None
