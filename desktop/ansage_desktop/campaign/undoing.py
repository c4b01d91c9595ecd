"""A window whose changes lie outside the open fight, and which so has an undo of its own."""

from collections.abc import Callable

from PySide6.QtGui import QShortcut

from ansage.campaign.commands import CampaignCommand, UndoChange
from ansage.history.entries import Entry, Undo
from ansage.language import _
from ansage_desktop.context import Context
from ansage_desktop.controls import keys
from ansage_desktop.controls.basics import Button
from ansage_desktop.forms.overlay import Overlay


class UndoingOverlay(Overlay):
    def __init__(self, context: Context, title: str, width: int, height: int) -> None:
        super().__init__(context, title, width, height)
        self._changes: list[list[Callable[[], object]]] = []
        """For each change, what takes its parts back."""
        self.undo = self.keyed_button(_("Undo"), self._undo, "Ctrl+Z")
        self._offer_undo()

    def reload(self) -> None:
        raise NotImplementedError

    def keyed_button(self, text: str, run: Callable[[], object], key: str) -> Button:
        button = Button(text, run, keys.shown(key))
        QShortcut(keys.sequence(key), self, button.click)
        return button

    def change(self, work: Callable[[], object], success: str = "") -> bool:
        """The work says with `on_undo` how each of its parts is taken back."""
        self._changes.append([])
        if has_worked := self.attempt(work):
            self.reload()
            if success:
                self.report_success(success)
        self._changes = [each for each in self._changes if each]
        self._offer_undo()
        return has_worked

    def on_undo(self, take_back: Callable[[], object]) -> None:
        self._changes[-1].append(take_back)

    def change_campaign(self, command: CampaignCommand) -> None:
        before = self.controller.campaign.changes.head
        self.controller.enter(command)
        if self.controller.campaign.changes.head > before:
            self.on_undo(lambda: self.controller.enter(UndoChange()))

    def enter(self, *entries: Entry, fight: int) -> None:
        """In one go, so that "Try again" holds them all."""
        self.controller.enter(*entries, fight=fight)
        for _entry in entries:
            self.on_undo(lambda: self.controller.enter(Undo(), fight=fight))

    def _undo(self) -> None:
        def take_back() -> None:
            while parts := self._changes[-1]:
                parts[-1]()
                parts.pop()
            self._changes.pop()

        self.attempt(take_back)
        self.reload()
        self._offer_undo()

    def _offer_undo(self) -> None:
        self.undo.enable_if(self._changes, _("Nothing to undo"))
