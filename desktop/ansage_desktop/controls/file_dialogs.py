"""Asking for a file."""

from pathlib import Path

from PySide6.QtCore import QStandardPaths
from PySide6.QtWidgets import QFileDialog, QWidget

from ansage.language import _


def documents() -> Path:
    folder = Path(
        QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    )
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
