"""What keeps a campaign from being lost: backups, a last copy, and a second chance to save."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from threading import Thread

from PySide6.QtCore import QObject, QTimer, Signal

from ansage import explain
from ansage.history.history import History
from ansage.history.step import Step
from ansage.language import _
from ansage.store import errors
from ansage.store.backups import back_up
from ansage.store.file import SUFFIX
from ansage_desktop.context import Context
from ansage_desktop.controls.notice import Offer, Offers
from ansage_desktop.files import locations

FIRST_AFTER_MS, THEN_EVERY_MS = 3_000, 15 * 60_000


class BackupClock(QObject):
    """Backs the campaign up now and then, on a thread of its own so that no entry waits."""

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
        # A backup that cannot be written is tried again next time; the campaign itself is safe.
        with suppress(errors.StoreError):
            try:
                back_up(path, locations.backup_folder())
            except (errors.Corrupt, errors.TooNew) as error:
                self.damage_found.emit(error)
            else:
                self.found_intact.emit(path)


class LastCopy:
    """Once another program has changed the open file, what is on screen may be nowhere else.

    So before such a campaign is left, a copy is put beside the backups.
    """

    def __init__(self, context: Context) -> None:
        self._context, self._controller = context, context.controller
        self._unannounced: dict[str, object] = {}
        self.watch()
        self._controller.entered.connect(lambda: self.watch())

    def watch(self) -> None:
        # For a reader, the file changes with every entry of its writer.
        self._is_at_stake = self._controller.campaign.writable

    def stop(self) -> None:
        self._is_at_stake = False

    def note_copy(self) -> None:
        """A changed file takes no more entries, so a copy that the GM saves then has them all."""
        self._is_at_stake &= not self._controller.campaign.has_changed()

    def make_if_needed(self) -> None:
        campaign = self._controller.campaign
        if self._is_at_stake and campaign.has_changed():
            name = _("{name} as it was").format(name=campaign.path.stem) + SUFFIX
            locations.backup_folder().mkdir(parents=True, exist_ok=True)
            campaign.save_copy(kept := locations.unused(locations.backup_folder() / name))
            self._is_at_stake, self._unannounced = False, {"file": campaign.path.name, "path": kept}

    def announce(self, offers: Offers = tuple) -> bool:
        """Whether there was a copy to tell of."""
        facts, self._unannounced = self._unannounced, {}
        if facts:
            text = _("{file} was changed from outside. What Ansage had of it is kept at {path}.")
            self._context.alert.show_message(text.format(**facts), offers)
        return bool(facts)


class UnsavedEntry(QObject):
    """What the bar at the top offers when an entry was not saved."""

    def __init__(
        self,
        context: Context,
        save_copy: Callable[[], Path | None],
        open_campaign: Callable[[Path], bool],
    ) -> None:
        super().__init__(context.content)
        self._context, self._controller = context, context.controller
        self._save_copy, self._open = save_copy, open_campaign
        self._unsaved: tuple[Offers, History, Step | None] | None = None
        """What is on offer, and where the fight stood then."""
        self._controller.changed.connect(self._withdraw)

    def offer(self, error: errors.StoreError, retry: Callable[[], None]) -> None:
        def in_a_copy() -> None:
            if (path := self._save_copy()) and self._open(path):
                retry()
            else:
                alert = self._context.alert
                alert.show_message(alert.message, offers, grave=True)

        def offers() -> Iterator[Offer]:
            yield Offer(_("Try again"), retry)
            yield Offer(_("Carry on in a copy…"), in_a_copy)
            if is_changed:
                path = self._controller.campaign.path
                yield Offer(_("Open it as it now is"), partial(self._open, path))

        text = explain(error)
        if is_changed := isinstance(error, errors.Changed):
            text += " " + _(
                "Opening it as it now is leaves behind what is on screen. A copy takes that along."
            )
        self._unsaved = (offers, *self._where_the_fight_stands())
        self._context.alert.warn(text, offers)

    def _withdraw(self) -> None:
        """Once the fight has moved on, the entry that was not saved no longer fits."""
        if self._unsaved and self._unsaved[1:] != self._where_the_fight_stands():
            if self._context.alert.offers is self._unsaved[0]:
                self._context.alert.hide()
            self._unsaved = None

    def _where_the_fight_stands(self) -> tuple[History, Step | None]:
        history = self._controller.history
        return history, history.head if history.line else None
