"""Where Windows and macOS treat files in their own way."""

import errno
import os
import sqlite3
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from enum import Enum
from pathlib import Path

from ansage.language import _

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
