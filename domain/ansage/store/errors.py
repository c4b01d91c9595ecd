"""What can be wrong with a campaign file, each with its cause in a sentence."""

import errno
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import ClassVar

from eventsourcing.persistence import IntegrityError, PersistenceError

from ansage.errors import AnsageError
from ansage.language import _, system_error
from ansage.translatable import N_

# Our statements are fixed, so if SQLite rejects one, the file is at fault.
_DAMAGE = sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR, sqlite3.SQLITE_TOOBIG


class StoreError(AnsageError):
    sentence: ClassVar[str]

    def __init__(self, path: Path, cause: str = "") -> None:
        super().__init__(_(self.sentence).format(file=path.name or path, place=path, cause=cause))
        self.path = path


class Missing(StoreError):
    sentence = N_("There is no campaign file at {place}.")


class Foreign(StoreError):
    sentence = N_("{file} is not an Ansage campaign. It was left as it is.")


class TooNew(StoreError):
    sentence = N_("{file} was written by a newer Ansage. Update Ansage to open it.")


class Corrupt(StoreError):
    sentence = N_("{file} is damaged: {cause}. It was left as it is.")


class InUse(StoreError):
    sentence = N_("{file} is open in another Ansage. Only one can write to it at a time.")


class Inaccessible(StoreError):
    sentence = N_("{file} cannot be opened: {cause}.")


class NotSaved(StoreError):
    sentence = N_("Not saved to {file}: {cause}.")


class Changed(NotSaved):
    """Another program has written to the open file, or put another in its place."""


@contextmanager
def reported(path: Path, failure: type[StoreError]) -> Iterator[None]:
    try:
        yield
    except IntegrityError as raised:
        cause = _("something else was saved in the meantime, and this entry does not know of it")
        raise NotSaved(path, cause) from raised
    except (PersistenceError, sqlite3.Error, OSError, UnicodeDecodeError) as raised:
        error = raised.__cause__ or raised
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        # Python raises these two itself, for stored text that is not UTF-8.
        is_garbled = not code and isinstance(error, sqlite3.OperationalError | UnicodeDecodeError)
        if code in _DAMAGE or is_garbled:
            raise bad_pages(path) from raised
        raise failure(path, _cause(error, code)) from raised


def gap(path: Path, stream: str, version: int) -> Corrupt:
    cause = _("record {number} of “{stream}” is missing")
    return Corrupt(path, cause.format(number=version, stream=stream))


def inconsistent(path: Path, stream: str) -> Corrupt:
    cause = _("the records of “{stream}” do not fit together")
    return Corrupt(path, cause.format(stream=stream))


def bad_pages(path: Path) -> Corrupt:
    return Corrupt(path, _("its pages do not fit together"))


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
