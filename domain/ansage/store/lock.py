"""One writer a file."""

import os
import sqlite3
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Self

from ansage.store import errors


class WriterLock:
    """An open transaction on an empty database beside the campaign.

    SQLite brings the operating system's own lock on every platform, and that ends with the
    process. A lock file left behind by a kill therefore means nothing.
    """

    def __init__(self, campaign: Path) -> None:
        self._path = campaign.with_name(f".{campaign.name}.lock")
        self._connection: sqlite3.Connection | None = None
        try:
            if any(self._take() for _attempt in range(5)):
                return
        except sqlite3.Error as error:
            if error.sqlite_errorcode & 0xFF != sqlite3.SQLITE_BUSY:
                raise
        raise errors.InUse(campaign)

    def release(self) -> None:
        if self._connection is None:
            return
        # Removed while still held, or the next writer could lock a file about to lose its name.
        is_removed = self._remove()
        self._connection.close()
        self._connection = None
        if not is_removed:
            # Windows removes no open file, so there the other order is safe.
            self._remove()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.release()

    def _take(self) -> bool:
        """False if the previous writer removed the file meanwhile."""
        with suppress(FileExistsError):
            self._path.touch(exist_ok=False)
        with ExitStack() as opened:
            before = self._stat()
            connection = sqlite3.connect(
                self._path, timeout=0, isolation_level=None, check_same_thread=False
            )
            opened.callback(connection.close)
            connection.execute("PRAGMA journal_mode=OFF")
            connection.execute("BEGIN EXCLUSIVE")
            after = self._stat()
            if not (before and after and os.path.samestat(before, after)):
                return False
            opened.pop_all()
        self._connection = connection
        return True

    def _stat(self) -> os.stat_result | None:
        with suppress(FileNotFoundError):
            return self._path.stat()
        return None

    def _remove(self) -> bool:
        with suppress(OSError):
            self._path.unlink(missing_ok=True)
            return True
        return False
