"""What a program has to ask for on a Mac, and gets unasked elsewhere."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

from ansage.store.file import SUFFIX


def adapt(app: QApplication, owner: QObject, open_campaign: Callable[[Path], object]) -> None:
    # By the system's default, Tab stops at text fields and lists alone.
    app.styleHints().setTabFocusBehavior(Qt.TabFocusBehavior.TabFocusAllControls)
    app.installEventFilter(_Finder(owner, open_campaign))


class _Finder(QObject):
    """A double click on a campaign arrives as an event, and not on the command line."""

    def __init__(self, owner: QObject, open_campaign: Callable[[Path], object]) -> None:
        super().__init__(owner)
        self._open_campaign = open_campaign

    def eventFilter(self, _watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QFileOpenEvent):
            return False
        # Started from a terminal, Python may be handed its own script in this way.
        if (path := Path(event.file())).suffix.lower() == SUFFIX:
            self._open(path)
        return True

    def _open(self, path: Path) -> None:
        """A dialog that is open belongs to the present campaign, and is left to finish."""
        if QApplication.activeModalWidget():
            QTimer.singleShot(200, self, lambda: self._open(path))
        else:
            self._open_campaign(path)
