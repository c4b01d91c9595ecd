"""The store's edge: whatever SQLite, the library or the system raise becomes a `StoreError`."""

import errno
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from eventsourcing.persistence import PersistenceError

from ansage.language import _
from ansage.store import errors


@contextmanager
def reported(path: Path, failure: Callable[[Path, str], errors.StoreError]) -> Iterator[None]:
    try:
        yield
    except (PersistenceError, sqlite3.Error, OSError) as raised:
        error = raised.__cause__ or raised
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            raise errors.Damaged(path, _("its pages do not fit together")) from raised
        if code == sqlite3.SQLITE_CONSTRAINT:
            raise errors.InUse(path) from raised
        raise failure(path, _cause(error, code)) from raised


def _cause(error: BaseException, code: int) -> str:
    number = getattr(error, "errno", None)
    if code == sqlite3.SQLITE_FULL or number in (errno.ENOSPC, errno.EFBIG):
        return _("the disk is full")
    if code == sqlite3.SQLITE_READONLY or number in (errno.EACCES, errno.EPERM, errno.EROFS):
        return _("the file or its folder is read-only")
    if code == sqlite3.SQLITE_CANTOPEN or number in (errno.ENOENT, errno.ENOTDIR):
        return _("its folder is missing or read-only")
    if code == sqlite3.SQLITE_BUSY:
        return _("another program is holding the file")
    if code == sqlite3.SQLITE_IOERR:
        return _("the disk is full or failing")
    return getattr(error, "strerror", None) or str(error)
