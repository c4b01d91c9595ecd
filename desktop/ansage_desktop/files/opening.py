"""Opening and copying campaigns, and what to do about one that cannot be opened."""

import shutil
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from PySide6.QtCore import QDateTime, QLocale, QObject

from ansage import AnsageError, Campaign, explain
from ansage.language import _, language, system_error
from ansage.store import errors
from ansage.store.backups import backups
from ansage.store.file import SUFFIX
from ansage.store.rescue import rescue
from ansage_desktop.action import Action
from ansage_desktop.context import Context
from ansage_desktop.controls import file_dialogs
from ansage_desktop.controls.notice import Offer
from ansage_desktop.files import locations
from ansage_desktop.files.safekeeping import BackupClock, LastCopy, UnsavedEntry
from ansage_desktop.preferences import Preferences


class CampaignFiles(QObject):
    def __init__(self, context: Context, preferences: Preferences) -> None:
        super().__init__(context.content)
        self._context, self._controller = context, context.controller
        self._preferences = preferences
        self._unsaved = UnsavedEntry(context, self.save_copy, self.open)
        self._last_copy, self._failed_to_keep = LastCopy(context), False
        self.backup_clock = BackupClock(self)
        self.backup_clock.damage_found.connect(self._stop_writing)
        self.backup_clock.found_intact.connect(self._trust)
        self._controller.not_saved.connect(self._not_saved)

    def report_opening(self, problem: AnsageError | None) -> None:
        """Notes the campaign, or says why it is not the one that was asked for."""
        if problem is None:
            self._context.alert.hide()
            self._preferences.remember(self._path)
            self.backup_clock.watch(self._path)
        else:
            self.complain(problem)

    def open(self, path: Path, *, writable: bool = True, create: bool = False) -> bool:
        campaign = self._controller.campaign
        if campaign.writable and path.exists() and path.resolve() == campaign.path:
            return self._switch(self._reopened) if campaign.has_changed() else True
        return self._switch(partial(locations.opened, path, writable=writable, create=create))

    def open_example(self) -> None:
        self._switch(locations.example)

    def choose_existing(self) -> None:
        if path := self.choose_campaign(_("Open a campaign")):
            self.open(path)

    def choose_campaign(self, title: str) -> Path | None:
        return file_dialogs.to_open(self._context.content, title, self._path.parent, _kinds())

    def choose_new(self) -> None:
        path = self._choose_target(_("New campaign"), _("campaign"))
        if path and path.exists():
            text = _("{file} exists already, and is left as it is. Choose another name.")
            offer = Offer(_("Open it"), partial(self.open, path))
            self._context.alert.warn(text.format(file=path.name), lambda: [offer])
        elif path:
            self.open(path, create=True)

    def save_copy(self) -> Path | None:
        name = _("{name} copy").format(name=self._path.stem)
        path = self._choose_target(_("Save a copy"), name, replaces=True)
        if path is None or not self.attempt(partial(self._controller.campaign.save_copy, path)):
            return None
        self._last_copy.note_copy()
        self._context.alert.show_message(_("A copy is at {path}.").format(path=path))
        return path

    def recent(self) -> list[Action]:
        paths = locations.still_there(self._preferences.recent)
        return [
            Action("", locations.name_of(path), partial(self.open, path))
            for path in paths
            if path != self._path
        ]

    def backups(self, of: Path | None = None) -> list[Action]:
        name = _("{name} restored").format(name=(of or self._path).stem)
        return [
            Action(
                "",
                _local_time(each.made_at.timestamp()),
                partial(self._open_copy, partial(shutil.copyfile, each.path), name),
            )
            for each in backups(of or self._path, locations.backup_folder())
        ]

    def attempt(self, work: Callable[[], object]) -> bool:
        """If it fails, the bar at the top says why."""
        try:
            work()
        except AnsageError as error:
            self.complain(error)
        except OSError as error:
            self._context.alert.warn(f"{error.filename}: {system_error(error)}")
        else:
            return True
        return False

    def may_close(self, quit_: Callable[[], object]) -> bool:
        """Not at the first request, if the GM has to learn what became of the fight on screen."""
        if self.attempt(self._last_copy.make_if_needed):
            return not self._last_copy.announce(lambda: [Offer(_("Quit"), quit_)])
        is_warned, self._failed_to_keep = self._failed_to_keep, True
        return is_warned

    def close(self) -> None:
        self.backup_clock.stop()
        self._last_copy.stop()
        self._controller.campaign.close()

    @property
    def _path(self) -> Path:
        return self._controller.campaign.path

    def _choose_target(self, title: str, name: str, *, replaces: bool = False) -> Path | None:
        suggested = locations.unused(file_dialogs.documents() / f"{name}{SUFFIX}")
        parent, kinds = self._context.content, file_dialogs.or_any(_kinds())
        return file_dialogs.to_save(parent, title, suggested, kinds, replaces=replaces)

    def _switch(self, opener: Callable[[], Campaign]) -> bool:
        def switch() -> None:
            # What is half typed belongs to this campaign. A refusal does not keep the GM in it.
            self._controller.may_leave()
            self._last_copy.make_if_needed()
            self._controller.switch_to(opener())
            self.report_opening(None)
            self._last_copy.announce()
            self._last_copy.watch()

        return self.attempt(switch)

    def _reopened(self) -> Campaign:
        # If the file is no campaign any more, the open one has to stay as it is.
        locations.opened(self._path, writable=False).close()
        self._controller.campaign.give_up_writing()
        return locations.opened(self._path)

    def complain(self, error: AnsageError) -> None:
        text = explain(error)
        if isinstance(error, errors.Foreign) and error.path.suffix.lower() == ".fight":
            text += " " + _("“ansage play CAMPAIGN FILE” plays its lines into one.")
        self._context.alert.warn(text, partial(self._remedies, error))

    def _remedies(self, error: AnsageError) -> Iterator[Offer]:
        if isinstance(error, errors.InUse | errors.Inaccessible):
            if error.path != self._path:
                yield Offer(_("Open read-only"), partial(self.open, error.path, writable=False))
            yield Offer(_("Try again"), partial(self.open, error.path))
        if isinstance(error, errors.Corrupt):
            yield Offer(_("Open the sound part as a copy"), partial(self._rescue, error.path))
            for backup in self.backups(error.path)[:1]:
                yield Offer(_("Open the last backup"), backup.run)

    def _not_saved(self, error: errors.StoreError, retry: Callable[[], None]) -> None:
        if isinstance(error, errors.Corrupt | errors.TooNew):
            self._stop_writing(error)
        else:
            self._unsaved.offer(error, retry)

    def _trust(self, path: Path) -> None:
        if path == self._path:
            self._controller.campaign.trust()

    def _stop_writing(self, error: errors.StoreError) -> None:
        if error.path == self._path:
            self._controller.campaign.give_up_writing()
            self._controller.return_to_fight()
            self.complain(error)

    def _rescue(self, damaged: Path) -> None:
        self._open_copy(partial(rescue, damaged), _("{name} rescued").format(name=damaged.stem))

    def _open_copy(self, write: Callable[[Path], object], name: str) -> None:
        """Backups and damaged files are never played in, so they stay what they are."""
        path = self._choose_target(_("Where to put the copy"), name)
        if path and self.attempt(partial(write, path := locations.unused(path))):
            self.open(path)


def _kinds() -> str:
    return _("Ansage campaigns") + f" (*{SUFFIX})"


def _local_time(timestamp: float) -> str:
    moment = QDateTime.fromSecsSinceEpoch(int(timestamp))
    return QLocale(language()).toString(moment, QLocale.FormatType.ShortFormat)
