"""Whatever SQLite, the library or the system raise becomes a `StoreError`."""

import errno
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from eventsourcing.persistence import IntegrityError, PersistenceError

from ansage.language import _, system_error
from ansage.store import errors

# Our statements are fixed, so if SQLite rejects one, the file is at fault.
_DAMAGE = sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR, sqlite3.SQLITE_TOOBIG


@contextmanager
def reported(path: Path, failure: Callable[[Path, str], errors.StoreError]) -> Iterator[None]:
    try:
        yield
    except IntegrityError as raised:
        cause = _("something else was saved in the meantime, and this entry does not know of it")
        raise errors.NotSaved(path, cause) from raised
    except (PersistenceError, sqlite3.Error, OSError, UnicodeDecodeError) as raised:
        error = raised.__cause__ or raised
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        # Python raises these two itself, for stored text that is not UTF-8.
        is_garbled = not code and isinstance(error, sqlite3.OperationalError | UnicodeDecodeError)
        if code in _DAMAGE or is_garbled:
            raise bad_pages(path) from raised
        raise failure(path, _cause(error, code)) from raised


def gap(path: Path, stream: str, version: int) -> errors.Corrupt:
    cause = _("record {number} of “{stream}” is missing")
    return errors.Corrupt(path, cause.format(number=version, stream=stream))


def inconsistent(path: Path, stream: str) -> errors.Corrupt:
    cause = _("the records of “{stream}” do not fit together")
    return errors.Corrupt(path, cause.format(stream=stream))


def bad_pages(path: Path) -> errors.Corrupt:
    return errors.Corrupt(path, _("its pages do not fit together"))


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
    return system_error(error) if isinstance(error, OSError) else str(error)
