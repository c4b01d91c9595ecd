"""One writer a file."""

import sqlite3
from contextlib import suppress
from pathlib import Path

from ansage.store import errors


class WriterLock:
    """An open transaction on an empty database beside the campaign.

    SQLite brings the operating system's own lock on every platform, and that ends with the
    process. A lock file left behind by a kill therefore means nothing.
    """

    def __init__(self, campaign: Path) -> None:
        self._path = campaign.with_name(f".{campaign.name}.lock")
        self._connection = sqlite3.connect(self._path, timeout=0, isolation_level=None)
        try:
            self._connection.execute("PRAGMA journal_mode=OFF")
            self._connection.execute("BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            self._connection.close()
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise errors.InUse(campaign) from error
            raise

    def release(self) -> None:
        self._connection.close()
        with suppress(OSError):
            self._path.unlink()
