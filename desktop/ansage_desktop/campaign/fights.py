"""The campaign's fights: to open, prepare, rename, annotate, reuse and delete."""

from functools import partial

from PySide6.QtCore import QEvent, QObject, QSignalBlocker, Qt

from ansage.campaign import preparing
from ansage.history.history import History
from ansage.language import _
from ansage.wording import terms
from ansage_desktop.campaign.fight_details import FightDetails
from ansage_desktop.campaign.fight_list import FightList
from ansage_desktop.campaign.new_fight import NewFightWindow
from ansage_desktop.campaign.undoing import UndoingOverlay
from ansage_desktop.context import Context
from ansage_desktop.controls import keys
from ansage_desktop.controls.basics import Button
from ansage_desktop.controls.layouts import column, row, with_layout


class FightsWindow(UndoingOverlay):
    """Title and notes are saved as soon as the GM turns to something else."""

    def __init__(self, context: Context) -> None:
        super().__init__(context, _("Fights"), 1080, 560)
        look, self._campaign = self.look, self.controller.campaign
        self.list, self.details = FightList(look), FightDetails(look)
        self._chosen = _likeliest(context)
        self.new = self.keyed_button(_("Prepare a fight…"), self._prepare, "Ctrl+N")
        self.rename = self.keyed_button(_("Rename…"), self.details.title.focus_to_replace, "F2")
        self.delete = self.keyed_button(_("Delete"), self._delete_or_restore, "Del")
        self.reuse = self.keyed_button(_("Use the opponents again…"), self._reuse, "Ctrl+D")
        self.review = Button(_("Review"), lambda: self._open("page-1"))
        self.open_button = self.primary_button(_("Open"), self._open)
        tools = row((self.rename, 1), (self.delete, 1))
        side = with_layout(column((self.details, 1), self.reuse, tools, spacing=look.px(8)))
        side.setFixedWidth(look.px(360))
        body = with_layout(row((self.list, 1), side, spacing=look.px(14)))
        right = (self.close_button(), self.review, self.open_button)
        self.lay_out((body, 1), left=(self.new, self.undo), right=right)
        self.list.itemDoubleClicked.connect(lambda: self._open())
        # Queued, since saving fills the list anew, which Qt cannot take in mid-move.
        queued = Qt.ConnectionType.QueuedConnection
        self.list.itemSelectionChanged.connect(self._turn_to_chosen, queued)
        self.details.title.installEventFilter(self)
        self.reload()
        self.list.setFocus()

    def reload(self) -> None:
        with QSignalBlocker(self.list):
            self.list.display(self._campaign, self._chosen)
        self._show_chosen()

    def done(self, result: int) -> None:
        if self._keep_edits():
            super().done(result)

    def eventFilter(self, _title: QObject, event: QEvent) -> bool:
        if keys.is_enter(event) and self._keep_edits():
            self.list.setFocus()
        return keys.is_enter(event)

    def _turn_to_chosen(self) -> None:
        self._chosen = self.list.chosen.number if self.list.chosen else 0
        if self._keep_edits():
            self._show_chosen()
        else:
            self._chosen = self.details.number
            with QSignalBlocker(self.list):
                self.list.display(self._campaign, self._chosen)

    def _show_chosen(self) -> None:
        fight, campaign = self.list.chosen, self._campaign
        self._chosen, is_kept = (fight.number, not fight.is_deleted) if fight else (0, False)
        self.details.display(0, History())
        is_kept = is_kept and self.attempt(self._read_chosen)
        self.details.setEnabled(is_kept and campaign.writable)
        self.delete.set_text(_("Restore") if fight and fight.is_deleted else _("Delete"))
        read_only = _("The campaign is read-only.")
        not_kept = _("Restore this fight first.") if fight else _("No fight has begun.")
        self.new.enable_if(campaign.writable, read_only)
        self.delete.enable_if(campaign.writable and fight, read_only if fight else not_kept)
        for button in (self.rename, self.reuse):
            button.enable_if(campaign.writable and is_kept, read_only if is_kept else not_kept)
        for button in (self.review, self.open_button):
            button.enable_if(is_kept, not_kept)

    def _read_chosen(self) -> None:
        self.details.display(self._chosen, self._campaign.read_fight(self._chosen))

    def _keep_edits(self) -> bool:
        details = self.details

        def save() -> None:
            edits = details.edits()
            # If saving fails, the "Not saved" bar holds them, and this window closes.
            details.history = History()
            self.enter(*edits, fight=details.number)

        return not details.is_edited or self.change(save)

    def _open(self, *actions: str) -> None:
        if self._keep_edits() and self.attempt(lambda: self.controller.open_fight(self._chosen)):
            self.leave_for(*actions)

    def _prepare(self) -> None:
        if self._keep_edits():
            self.leave_for("prepare")

    def _reuse(self) -> None:
        if self._keep_edits():
            copied = preparing.opponents(self.details.history)
            self.accept()
            NewFightWindow(self.context, copied=copied).open()

    def _delete_or_restore(self) -> None:
        if not self._keep_edits() or not (fight := self.list.chosen):
            return
        controller, was_open = self.controller, self._campaign.number
        below = self.list.neighbour

        def delete() -> None:
            controller.delete_fight(fight.number)
            self._chosen = below
            if was_open == fight.number:
                self.on_undo(partial(controller.open_fight, was_open))
            self.on_undo(restore_it)

        def restore_it() -> None:
            controller.restore_fight(fight.number)
            self._chosen = fight.number

        def restore() -> None:
            restore_it()
            self.on_undo(partial(controller.delete_fight, fight.number))

        deleted = _("“{title}” is deleted. It can be restored from the end of the list.")
        text = _("“{title}” is restored.") if fight.is_deleted else deleted
        self.change(
            restore if fight.is_deleted else delete, text.format(title=terms.title(fight.title))
        )


def _likeliest(context: Context) -> int:
    """After the end of the last fight that is the next prepared one, and else the open one."""
    campaign = context.controller.campaign
    prepared = (each.number for each in campaign.fights() if each.state == "prepared")
    is_over = campaign.number == campaign.last_played and context.controller.is_finished
    return next(prepared, campaign.number) if is_over else campaign.number
