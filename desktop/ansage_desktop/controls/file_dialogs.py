"""Asking for a file, and showing one in the browser."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from PySide6.QtCore import QStandardPaths, QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QFileDialog, QWidget

from ansage.errors import AnsageError
from ansage.language import _, system_error


def documents() -> Path:
    return _folder(QStandardPaths.StandardLocation.DocumentsLocation)


def for_the_browser(name: str) -> Path:
    """A Snap or Flatpak has a temporary folder of its own, but can read the downloads."""
    folder = _folder(QStandardPaths.StandardLocation.DownloadLocation) / _("Ansage previews")
    try:
        folder.mkdir(mode=0o700, exist_ok=True)
    except OSError as error:
        raise AnsageError(f"{folder}: {system_error(error)}") from error
    return folder / name


def browse(path: Path) -> None:
    with _without_bundled_libraries():
        if not QDesktopServices.openUrl(QUrl.fromLocalFile(path)):
            raise AnsageError(_("No browser has opened. The page is at {path}.").format(path=path))


@contextmanager
def _without_bundled_libraries() -> Iterator[None]:
    """PyInstaller puts its folder on the search paths, and what Ansage starts inherits them."""
    bundle, before = getattr(sys, "_MEIPASS", None), dict(os.environ)
    for name, value in before.items():
        if bundle and bundle in value:
            del os.environ[name]
            if others := [each for each in value.split(os.pathsep) if bundle not in each]:
                os.environ[name] = os.pathsep.join(others)
    _search_for_libraries_in(None)
    try:
        yield
    finally:
        os.environ.update(before)
        _search_for_libraries_in(bundle)


def _search_for_libraries_in(folder: str | None) -> None:
    if sys.platform == "win32":
        import ctypes

        ctypes.windll.kernel32.SetDllDirectoryW(folder)


def _folder(location: QStandardPaths.StandardLocation) -> Path:
    folder = Path(QStandardPaths.writableLocation(location))
    return folder if folder.is_dir() else Path.home()


def to_open(parent: QWidget, title: str, folder: Path, kinds: str) -> Path | None:
    name, _kind = QFileDialog.getOpenFileName(parent, title, str(folder), or_any(kinds))
    return Path(name) if name else None


def to_save(
    parent: QWidget, title: str, suggested: Path, kinds: str, *, replaces: bool = True
) -> Path | None:
    """The file always gets the suggested ending. To Qt, "Round 29.12" has one already."""
    dialog = QFileDialog(parent, title, str(suggested), kinds)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(suggested.suffix)
    dialog.setOption(QFileDialog.Option.DontConfirmOverwrite, not replaces)
    chosen = Path(dialog.selectedFiles()[0]) if dialog.exec() else None
    dialog.deleteLater()
    if chosen is None or chosen.suffix.lower() == suggested.suffix:
        return chosen
    completed = chosen.with_name(chosen.name + suggested.suffix)
    # The dialog has not asked whether to replace this one.
    return (
        to_save(parent, title, completed, kinds) if replaces and completed.exists() else completed
    )


def or_any(kinds: str) -> str:
    return kinds + ";;" + _("All files") + " (*)"
