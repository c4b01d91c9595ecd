"""Opening and copying campaigns, and the ways out when a file fails."""

import shutil
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QDateTime, QLocale, QObject, Qt, QUrl
from PySide6.QtWidgets import QApplication

from ansage import AnsageError, Campaign, explain
from ansage.history.entries import Entry
from ansage.language import _, language, system_error
from ansage.store import errors
from ansage.store.file import SUFFIX
from ansage_desktop.action import Action
from ansage_desktop.campaign import locations
from ansage_desktop.campaign.backup_clock import BackupClock
from ansage_desktop.controls import file_dialogs
from ansage_desktop.controls.notice import Offer

if TYPE_CHECKING:
    from ansage_desktop.main_window.window import MainWindow


class CampaignFiles(QObject):
    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window)
        self._window, self._controller = window, window.controller
        self.backup_clock = BackupClock(self)
        self.backup_clock.damage_found.connect(self._stop_writing)
        self.backup_clock.found_intact.connect(self._trust)
        self._controller.not_saved.connect(self._offer_ways_out)

    def report_opening(self, problem: AnsageError | None) -> None:
        """After opening: notes the campaign, or says why it is not the one that was asked for."""
        if problem is None:
            self._window.alert.hide()
            self._window.preferences.remember(self._path)
            self.backup_clock.watch(self._path)
        else:
            self._complain(problem)

    def open(self, path: Path, *, writable: bool = True, create: bool = False) -> bool:
        campaign = self._controller.campaign
        if campaign.writable and path.exists() and path.resolve() == campaign.path:
            return True
        return self._switch(partial(locations.opened, path, writable=writable, create=create))

    def open_example(self) -> None:
        self._switch(locations.example)

    def choose_existing(self) -> None:
        if path := file_dialogs.to_open(
            self._window, _("Open a campaign"), self._path.parent, _kinds()
        ):
            self.open(path)

    def choose_new(self) -> None:
        suggested = locations.unused(file_dialogs.documents() / (_("campaign") + SUFFIX))
        if path := file_dialogs.to_save(
            self._window, _("New campaign"), suggested, _kinds(), replaces=False
        ):
            if path.exists():
                text = _("{file} exists already, and is left as it is. Choose another name.")
                self._window.alert.show_message(
                    text.format(file=path.name),
                    [Offer(_("Open it"), partial(self.open, path))],
                    grave=True,
                )
            else:
                self.open(path, create=True)

    def save_copy(self) -> Path | None:
        name = _("{name} copy").format(name=self._path.stem)
        suggested = locations.unused(file_dialogs.documents() / f"{name}{SUFFIX}")
        path = file_dialogs.to_save(self._window, _("Save a copy"), suggested, _kinds())
        if path is None or not self._attempt(partial(self._controller.campaign.save_copy, path)):
            return None
        self._window.alert.show_message(_("A copy is at {path}.").format(path=path))
        return path

    def recent(self) -> list[Action]:
        others = (
            p for p in locations.still_there(self._window.preferences.recent) if p != self._path
        )
        return [Action("", path.stem, partial(self.open, path)) for path in others]

    def backups(self, of: Path | None = None) -> list[Action]:
        from ansage.store.integrity.backups import backups

        original = of or self._path
        return [
            Action(
                "",
                _local_time(each.made_at.timestamp()),
                partial(self._open_backup, each.path, original),
            )
            for each in backups(original, locations.backup_folder())
        ]

    def choose_roster(self) -> None:
        kinds = _("Spreadsheets") + " (*.csv *.tsv *.txt *.xlsx *.ods);;" + _("All files") + " (*)"
        if path := file_dialogs.to_open(
            self._window, _("Import a roster"), file_dialogs.documents(), kinds
        ):
            self._import(path)

    def paste_roster(self) -> None:
        self._import(QApplication.clipboard().text())

    def take_dropped(self, urls: list[QUrl]) -> None:
        path = next(Path(url.toLocalFile()) for url in urls if url.isLocalFile())
        if path.suffix.lower() == SUFFIX:
            self.open(path)
        else:
            self._import(path)

    def close(self) -> None:
        self.backup_clock.stop()
        self._controller.campaign.close()

    @property
    def _path(self) -> Path:
        return self._controller.campaign.path

    def _switch(self, opener: Callable[[], Campaign]) -> bool:
        if is_open := self._attempt(lambda: self._controller.switch_to(opener())):
            self.report_opening(None)
        return is_open

    def _attempt(self, work: Callable[[], object]) -> bool:
        try:
            work()
        except AnsageError as error:
            self._complain(error)
        except OSError as error:
            self._window.alert.show_message(f"{error.filename}: {system_error(error)}", grave=True)
        else:
            return True
        return False

    def _complain(self, error: AnsageError) -> None:
        offers = []
        if isinstance(error, errors.InUse | errors.Inaccessible):
            if error.path != self._path:
                offers.append(
                    Offer(_("Open read-only"), partial(self.open, error.path, writable=False))
                )
            offers.append(Offer(_("Try again"), partial(self.open, error.path)))
        if isinstance(error, errors.Damaged):
            offers.append(
                Offer(_("Open the sound part as a copy"), partial(self._rescue, error.path))
            )
            offers += [
                Offer(_("Open the last backup"), each.run) for each in self.backups(error.path)[:1]
            ]
        self._window.alert.show_message(explain(error), offers, grave=True)

    def _offer_ways_out(self, error: errors.StoreError, entry: Entry, overrule: bool) -> None:
        if isinstance(error, errors.Damaged | errors.TooNew):
            self._stop_writing(error)
            return

        def retry() -> None:
            # If it fails again, the controller reports that by the same signal.
            try:
                self._controller.enter(entry, overrule=overrule)
            except errors.StoreError:
                return

        def in_a_copy() -> None:
            if (path := self.save_copy()) and self.open(path):
                retry()

        offers = [Offer(_("Try again"), retry), Offer(_("Carry on in a copy…"), in_a_copy)]
        self._window.alert.show_message(explain(error), offers, grave=True)
        self._controller.changed.connect(
            self._window.alert.hide, Qt.ConnectionType.SingleShotConnection
        )

    def _trust(self, path: Path) -> None:
        if path == self._path:
            self._controller.campaign.trust()

    def _stop_writing(self, error: errors.StoreError) -> None:
        if error.path == self._path:
            self._controller.campaign.give_up_writing()
            self._controller.return_to_fight()
            self._complain(error)

    def _rescue(self, damaged: Path) -> None:
        from ansage.campaign.soundness import rescue

        self._open_copy(partial(rescue, damaged), _("{name} rescued").format(name=damaged.stem))

    def _open_backup(self, backup: Path, original: Path) -> None:
        self._open_copy(
            partial(shutil.copyfile, backup), _("{name} restored").format(name=original.stem)
        )

    def _open_copy(self, write: Callable[[Path], object], name: str) -> None:
        """Backups and damaged files are never played in, so they stay what they are."""
        suggested = locations.unused(file_dialogs.documents() / f"{name}{SUFFIX}")
        path = file_dialogs.to_save(
            self._window, _("Where to put the copy"), suggested, _kinds(), replaces=False
        )
        if path and self._attempt(partial(write, path := locations.unused(path))):
            self.open(path)

    def _import(self, source: Path | str) -> None:
        from ansage.importing.spreadsheet import pasted_sheet, read_sheet
        from ansage_desktop.campaign.roster_import import ImportWindow

        def preview() -> None:
            sheet = read_sheet(source) if isinstance(source, Path) else pasted_sheet(source)
            self._window.show_over(ImportWindow(self._window, sheet))

        self._attempt(preview)


def _kinds() -> str:
    return _("Ansage campaigns") + f" (*{SUFFIX});;" + _("All files") + " (*)"


def _local_time(timestamp: float) -> str:
    return QLocale(language()).toString(
        QDateTime.fromSecsSinceEpoch(int(timestamp)), QLocale.FormatType.ShortFormat
    )
