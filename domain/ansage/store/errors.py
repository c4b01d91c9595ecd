"""What can be wrong with a campaign file, each with its cause in a sentence."""

import errno
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from eventsourcing.persistence import IntegrityError, PersistenceError

from ansage.errors import AnsageError
from ansage.language import _, system_error

# Our statements are fixed, so if SQLite rejects one, the file is at fault.
_DAMAGE = sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR, sqlite3.SQLITE_TOOBIG


class StoreError(AnsageError):
    def __init__(self, path: Path, sentence: str, **facts: object) -> None:
        super().__init__(sentence.format(file=path.name or path, **facts))
        self.path = path


class Missing(StoreError):
    def __init__(self, path: Path) -> None:
        super().__init__(path, _("There is no campaign file at {place}."), place=path)


class Foreign(StoreError):
    def __init__(self, path: Path) -> None:
        super().__init__(path, _("{file} is not an Ansage campaign. It was left as it is."))


class TooNew(StoreError):
    def __init__(self, path: Path) -> None:
        sentence = _("{file} was written by a newer Ansage. Update Ansage to open it.")
        super().__init__(path, sentence)


class Corrupt(StoreError):
    def __init__(self, path: Path, cause: str) -> None:
        super().__init__(path, _("{file} is damaged: {cause}. It was left as it is."), cause=cause)


class InUse(StoreError):
    def __init__(self, path: Path) -> None:
        sentence = _("{file} is open in another Ansage. Only one can write to it at a time.")
        super().__init__(path, sentence)


class Inaccessible(StoreError):
    def __init__(self, path: Path, cause: str) -> None:
        super().__init__(path, _("{file} cannot be opened: {cause}."), cause=cause)


class NotSaved(StoreError):
    def __init__(self, path: Path, cause: str) -> None:
        super().__init__(path, _("Not saved to {file}: {cause}."), cause=cause)


class Changed(NotSaved):
    """Another program has written to the open file, or put another in its place."""


@contextmanager
def reported(path: Path, failure: Callable[[Path, str], StoreError]) -> Iterator[None]:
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
