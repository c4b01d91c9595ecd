"""A private copy of the campaign, which answers every read and writes through to the file.

Other programs can overwrite the file at any time, so it is never read again in place of the copy.
"""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from msgspec import Struct

from ansage.language import _
from ansage.store import errors, file
from ansage.store.codec import Row
from ansage.store.system import Need, waiting_for

_LAST_ROWS = "SELECT rowid, * FROM stored_events WHERE rowid <= ? ORDER BY rowid DESC LIMIT 25"
_NO_LIMIT = 2**62


class _Stamp(Struct, frozen=True):
    """What shows at a glance that a file may have been written to."""

    status: tuple[int, ...]
    header: bytes
    has_hot_journal: bool

    @property
    def commits(self) -> int:
        return int.from_bytes(self.header[24:28])


class WorkingCopy:
    def __init__(self, path: Path, *, recover: bool) -> None:
        self.path = path
        with _source(path, recover) as source:
            self._ours = _stamp(path)
            # A database without a name stays in memory up to 8 MB, and ends with the process.
            self.connection = sqlite3.connect("", isolation_level=None, check_same_thread=False)
            self.connection.executescript("PRAGMA cache_size=-8000; PRAGMA journal_mode=MEMORY")
            file.configure(self.connection)
            source.backup(self.connection)
        self._foreign: _Stamp | None = None

    def size(self) -> int:
        """The number of rows. They are only ever added, so it is the highest row id."""
        return self.connection.execute("SELECT max(rowid) FROM stored_events").fetchone()[0] or 0

    def check_file(self) -> None:
        """Raises unless the file holds what the copy holds."""
        if not self.path.exists():
            raise errors.NotSaved(self.path, _("the file was moved or deleted"))
        stamp = _stamp(self.path)
        if stamp == self._foreign or (stamp != self._ours and not self._has_our_bytes(stamp)):
            raise self._changed(stamp)
        self._ours = stamp

    def check_pages(self) -> None:
        if self.connection.execute("PRAGMA integrity_check(1)").fetchone()[0] != "ok":
            raise errors.bad_pages(self.path)

    def append(self, rows: Sequence[Row]) -> range:
        """Gives the rows' ids. The copy's transaction commits only if the file's has."""
        journal, first = file.companions(self.path)[0], self.size() + 1
        with (
            self.connection as copy,
            waiting_for(self.path, Need.WRITE),
            waiting_for(journal, Need.REMOVE),
            file.connected(self.path, "rw") as target,
        ):
            target.execute("BEGIN EXCLUSIVE")
            # The lock may have taken a while, and a coarse clock can hide a write from the stamp.
            is_untouched = _status(self.path) == self._ours.status
            if not is_untouched or _last_rows(target) != _last_rows(copy):
                raise self._changed(self._ours)
            copy.execute("BEGIN")
            file.insert(copy, rows)
            file.insert(target, rows)
            target.commit()
        # The rows are saved. If the file is gone or another commit has followed, the next check
        # finds that by the old stamp.
        with suppress(OSError):
            if (stamp := _stamp(self.path)).commits == self._ours.commits + 1:
                self._ours = stamp
        return range(first, first + len(rows))

    def follow(self) -> None:
        """Takes in what another Ansage has appended, if the file still goes on from here."""
        with suppress(errors.StoreError, sqlite3.Error, OSError):
            if _stamp(self.path) == self._ours:
                return
            file.recognise(self.path)
            with file.connected(self.path, "ro") as source, self.connection as copy:
                source.execute("BEGIN")
                if _last_rows(source, size := self.size()) == _last_rows(copy):
                    new = source.execute("SELECT * FROM stored_events WHERE rowid > ?", (size,))
                    copy.execute("BEGIN")
                    file.insert(copy, new.fetchall())

    def copy_to(self, target: sqlite3.Connection) -> None:
        self.connection.backup(target)

    def close(self) -> None:
        self.connection.close()

    def _has_our_bytes(self, stamp: _Stamp) -> bool:
        """After a `touch`, a failed write of our own or a stick plugged in again, it has."""
        if stamp.has_hot_journal or stamp.header != self._ours.header:
            return False
        with waiting_for(self.path, Need.READ), file.ACCESS_LOCK:
            found = self.path.read_bytes()
        # The same inserts give the same pages. Only the counters in the two headers differ.
        return found[file.HEADER_SIZE :] == self.connection.serialize()[file.HEADER_SIZE :]

    def _changed(self, stamp: _Stamp) -> errors.Changed:
        self._foreign = stamp
        return errors.Changed(self.path, _("another program has changed the file"))


@contextmanager
def _source(path: Path, recover: bool) -> Iterator[sqlite3.Connection]:
    """The unfinished write of a write-protected file is taken back in a scratch copy."""
    with ExitStack() as opened:
        try:
            source = opened.enter_context(file.connected(path, "rw" if recover else "ro"))
        except sqlite3.OperationalError as error:
            if not recover or error.sqlite_errorcode != sqlite3.SQLITE_READONLY_ROLLBACK:
                raise
            copy = opened.enter_context(file.recovered(path))
            source = opened.enter_context(file.connected(copy, "ro"))
        yield source


def _stamp(path: Path) -> _Stamp:
    return _Stamp(_status(path), file.header(path), file.has_hot_journal(path))


def _status(path: Path) -> tuple[int, ...]:
    # A program can set the time of modification back, but on POSIX not that of the last change.
    status = path.stat()
    return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns


def _last_rows(connection: sqlite3.Connection, up_to: int = _NO_LIMIT) -> list[object]:
    return connection.execute(_LAST_ROWS, (up_to,)).fetchall()
