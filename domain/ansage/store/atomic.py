"""Replacing a file by a complete one, or not at all."""

import os
import shutil
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from ansage.language import _
from ansage.store.system import Need, flush, waiting_for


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
