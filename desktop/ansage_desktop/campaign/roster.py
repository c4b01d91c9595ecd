"""The roster: the campaign's characters and creatures, ready to be added."""

from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QTreeWidget, QTreeWidgetItem

from ansage.campaign.party import yet_to_join
from ansage.language import _
from ansage.rules.joining import Join
from ansage.rules.limits import key
from ansage.rules.profile import Profile
from ansage.wording.traits import IN_ROSTER
from ansage_desktop.context import Context
from ansage_desktop.controls.basics import Button, column, hint, row, with_layout
from ansage_desktop.controls.listing import listing
from ansage_desktop.forms.overlay import Overlay
from ansage_desktop.forms.profile_form import ProfileForm


class RosterWindow(Overlay):
    def __init__(self, context: Context) -> None:
        super().__init__(context, _("Roster"), 940, 480)
        self._roster = self.controller.campaign.roster
        self._entries: list[Profile] = []
        self.list = listing(profile_columns(), _("Roster"), stretch=0)
        self.list.setSelectionMode(QTreeWidget.SelectionMode.ExtendedSelection)
        self.list.itemSelectionChanged.connect(self._show_chosen)
        self.form = ProfileForm(self.look, IN_ROSTER)
        self.save = self.primary_button(_("Save entry"), lambda: self.attempt(self._save))
        self.remove = Button(_("Remove"), lambda: self.attempt(self._remove))
        self.join = Button(_("Add to the fight"), lambda: self.finish(self._join))
        advice = hint(
            self.look,
            _("A new name makes a new entry. You can also drop a spreadsheet on Ansage's window."),
        )
        side = with_layout(
            column(self.form, row(self.save, self.remove), advice, None, spacing=self.look.px(10))
        )
        side.setFixedWidth(self.look.px(320))
        importing = Button(_("Import a spreadsheet…"), lambda: self.leave_for("import"))
        pasting = Button(_("Paste cells"), lambda: self.leave_for("paste"))
        QShortcut(QKeySequence.StandardKey.Paste, self, pasting.click)
        body = row((self.list, 1), side, spacing=self.look.px(14))
        self.lay_out(body, left=(importing, pasting), right=(self.join, self.close_button()))
        # The dialog for adding offers the roster, and has to hear of changes.
        self.finished.connect(self.controller.return_to_fight)
        self._refill()
        (self.list if self._entries else self.form.name).setFocus()

    @property
    def _chosen(self) -> list[Profile]:
        return [self._entries[index.row()] for index in self.list.selectionModel().selectedRows()]

    def _refill(self) -> None:
        self.list.clear()
        self._entries = sorted(
            self._roster.entries(), key=lambda each: (not each.player, key(each.name))
        )
        for entry in self._entries:
            QTreeWidgetItem(self.list, profile_cells(entry))
        self._show_chosen()

    def _show_chosen(self) -> None:
        chosen = self._chosen
        self.form.fill(chosen[0] if len(chosen) == 1 else None)
        self.remove.setEnabled(bool(chosen))
        self.join.setEnabled(bool(chosen) and self.controller.can_play)

    def _save(self) -> None:
        self._roster.save([self.form.value])
        self._refill()
        self.form.name.setFocus()

    def _remove(self) -> None:
        """The form keeps the values of one, so that Save entry brings it back."""
        chosen = self._chosen
        for entry in chosen:
            self._roster.remove(entry.name)
        self._refill()
        self.form.fill(chosen[0])

    def _join(self) -> None:
        self.controller.enter(*map(Join, yet_to_join(self.controller.history.fight, self._chosen)))


def profile_columns() -> list[str]:
    return [_(words.column) for words in IN_ROSTER]


def profile_cells(profile: Profile) -> list[str]:
    return [words.cell(profile) for words in IN_ROSTER]
