"""What the bar at the top offers when an entry was not saved."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject

from ansage import explain
from ansage.history.history import History
from ansage.history.step import Step
from ansage.language import _
from ansage.store import errors
from ansage_desktop.context import Context
from ansage_desktop.controls.notice import Offer, Offers


class WaysOut(QObject):
    def __init__(
        self,
        context: Context,
        save_copy: Callable[[], Path | None],
        open_campaign: Callable[[Path], bool],
    ) -> None:
        super().__init__(context.dialog_parent)
        self._context, self._controller = context, context.controller
        self._save_copy, self._open = save_copy, open_campaign
        self._unsaved: tuple[Offers, History, Step | None] | None = None
        """The ways out that are on offer, and where the fight stood then."""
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
