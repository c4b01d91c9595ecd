"""Backs the open campaign up now and then, on a thread of its own so that no entry waits."""

from contextlib import suppress
from pathlib import Path
from threading import Thread

from PySide6.QtCore import QObject, QTimer, Signal

from ansage.store import errors
from ansage_desktop.campaign import locations

FIRST_AFTER_MS, THEN_EVERY_MS = 3_000, 15 * 60_000


class BackupClock(QObject):
    damage_found = Signal(object)
    """A backup reads every record, so it finds what opening one fight cannot."""
    found_intact = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._path = Path()
        self._timer = QTimer(self)
        self._timer.timeout.connect(self.back_up)

    def watch(self, path: Path) -> None:
        self._path = path
        self._timer.start(FIRST_AFTER_MS)

    def stop(self) -> None:
        self._timer.stop()

    def back_up(self) -> Thread:
        self._timer.start(THEN_EVERY_MS)
        thread = Thread(target=self._run, args=(self._path,), daemon=True)
        thread.start()
        return thread

    def _run(self, path: Path) -> None:
        from ansage.store.integrity.backups import back_up

        # A backup that cannot be written is tried again next time; the campaign itself is safe.
        with suppress(errors.StoreError):
            try:
                back_up(path, locations.backup_folder())
            except (errors.Corrupt, errors.TooNew) as error:
                self.damage_found.emit(error)
            else:
                self.found_intact.emit(path)
