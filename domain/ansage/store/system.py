"""Replacing and locking a file, and where Windows and macOS treat files in their own way."""

import errno
import os
import shutil
import sqlite3
import stat
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from enum import Enum
from pathlib import Path

from ansage.language import _
from ansage.store import errors

PATIENCE = 2.0
"""In seconds. Virus scanners and sync clients take hold of a file for a moment after it changes."""

_READ, _WRITE, _DELETE, _SHARE_ALL = 0x80000000, 0x40000000, 0x10000, 7
_SHARING_VIOLATION, _LOCK_VIOLATION, _HIDDEN = 32, 33, 2


class Need(Enum):
    """The access that Windows must grant, and what others may do meanwhile."""

    READ = _READ, _SHARE_ALL
    WRITE = _READ | _WRITE, _SHARE_ALL
    REMOVE = _READ | _DELETE, _SHARE_ALL
    REPLACE = _READ, 0


@contextmanager
def waiting_for(path: Path, need: Need) -> Iterator[None]:
    """Waits briefly for a file that another program holds, and names that if it is the cause.

    Python and SQLite would report such a file as read-only, or blame the disk.
    """
    deadline = time.monotonic() + PATIENCE
    while is_held(path, need):
        if time.monotonic() >= deadline:
            raise _busy(path)
        time.sleep(0.02)
    try:
        yield
    except (OSError, sqlite3.Error):
        if is_held(path, need):
            raise _busy(path) from None
        raise


def is_held(path: Path, need: Need) -> bool:
    """Only on Windows does an open file keep other programs out."""
    if sys.platform == "win32":
        # `os.open` cannot say what to share, and reports every refusal as "Permission denied".
        import _winapi

        try:
            handle = _winapi.CreateFile(str(path), *need.value, 0, _winapi.OPEN_EXISTING, 0, 0)
            try:
                _winapi.ReadFile(handle, 1)
            finally:
                _winapi.CloseHandle(handle)
        except OSError as error:
            return error.winerror in (_SHARING_VIOLATION, _LOCK_VIOLATION)
    return False


def hide(path: Path) -> None:
    """Elsewhere the dot before its name is enough."""
    if sys.platform == "win32":
        import ctypes

        ctypes.windll.kernel32.SetFileAttributesW(str(path), _HIDDEN)


def flush(descriptor: int) -> None:
    """Right through to the disk. On macOS, `fsync` stops at the drive's cache."""
    if sys.platform == "darwin":
        import fcntl

        # Network drives and some others do not offer it.
        with suppress(OSError):
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
    os.fsync(descriptor)


def _busy(path: Path) -> OSError:
    return OSError(errno.EBUSY, _("another program is holding the file"), str(path))


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A place to write to, which becomes `path` only once it is complete and on the disk."""
    # Replacing a file needs no right to write to it, and `os.access` allows root everything.
    if path.exists() and not (os.access(path, os.W_OK) and path.stat().st_mode & stat.S_IWUSR):
        raise PermissionError(None, _("it is write-protected"))
    draft = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        draft.unlink(missing_ok=True)
        yield draft
        with waiting_for(draft, Need.WRITE), draft.open("r+b") as written:
            flush(written.fileno())
        if path.is_file():
            # A file that only the GM could read stays private.
            shutil.copymode(path, draft)
        with waiting_for(path, Need.REPLACE), waiting_for(draft, Need.REMOVE):
            draft.replace(path)
    finally:
        # A draft that cannot be removed must not hide why it was not used.
        with suppress(OSError):
            draft.unlink()
    _flush_folder(path.parent)


def _flush_folder(folder: Path) -> None:
    """Makes a new name survive a power cut. Windows cannot open a folder and has no need to."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            flush(descriptor)
        finally:
            os.close(descriptor)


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
