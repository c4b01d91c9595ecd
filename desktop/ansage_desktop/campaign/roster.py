"""The roster: the campaign's characters and creatures, ready to be added."""

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QKeySequence, QShortcut

from ansage.campaign.commands import RemoveFromRoster, SaveToRoster
from ansage.language import _, ngettext
from ansage.rules.joining import CallParty, Join
from ansage.rules.limits import key
from ansage.rules.profile import ENEMIES, PARTY, Profile, Sort
from ansage.wording.traits import IN_ROSTER
from ansage_desktop.campaign.profile_list import ProfileList, ProfileModel, trait_columns
from ansage_desktop.campaign.remarks import Remarks
from ansage_desktop.campaign.undoing import UndoingOverlay
from ansage_desktop.context import Context
from ansage_desktop.controls import keys
from ansage_desktop.controls.basics import Button, Label, hint
from ansage_desktop.controls.fields import TextField
from ansage_desktop.controls.layouts import column, row, with_layout
from ansage_desktop.forms.profile_form import ProfileForm

_SEARCHED = [words for words in IN_ROSTER if words.trait.sort in (Sort.TEXT, Sort.LANGUAGES)]


class RosterWindow(UndoingOverlay):
    def __init__(self, context: Context) -> None:
        super().__init__(context, _("Roster"), 1160, 580)
        look = self.look
        self._entries: list[Profile] = []
        self._texts: dict[Profile, str] = {}
        self.shown: list[Profile] = []
        self.search = TextField(_("Search"), _("Search names, notes, sides and languages"))
        self.search.addAction(
            look.icon("search", look.colours.muted), TextField.ActionPosition.LeadingPosition
        )
        self.search.textChanged.connect(self._search)
        self.search.installEventFilter(self)
        self.count = Label("", look.cell, look.colours.muted)
        self.list = ProfileList(look, _("Roster"), ProfileModel())
        self.list.selectionModel().selectionChanged.connect(self._show_chosen)
        self.form = ProfileForm(look, IN_ROSTER)
        self.form.unfold()
        self.save = self.primary_button(_("Save entry"), self._save)
        self.remove = self.keyed_button(_("Remove"), self._remove, "Del")
        self.notes = Remarks(look, _("Notes"))
        self.form.edited.connect(self._show_notes)
        self.join = Button(_("Add to the fight"), lambda: self.finish(self._join))
        self.advice = hint(
            look,
            _("A new name makes a new entry. You can also drop a spreadsheet on Ansage's window."),
        )
        buttons = row(self.save, self.remove)
        side = with_layout(
            column(self.form, buttons, self.notes, self.advice, None, spacing=look.px(10))
        )
        side.setFixedWidth(look.px(340))
        ways_in = (
            Button(_("Import a spreadsheet…"), lambda: self.leave_for("import")),
            Button(_("From another campaign…"), lambda: self.leave_for("take-roster")),
            pasting := Button(_("Paste cells"), lambda: self.leave_for("paste")),
        )
        QShortcut(QKeySequence.StandardKey.Paste, self, pasting.click)
        QShortcut(QKeySequence("Ctrl+F"), self, self.search.focus_to_replace)
        finding = row((self.search, 1), self.count, self.undo, spacing=look.px(12))
        entries = with_layout(column(finding, self.list, spacing=look.px(8)))
        body = with_layout(row((entries, 1), side, spacing=look.px(14)))
        self.lay_out((body, 1), left=ways_in, right=(self.join, self.close_button()))
        # The dialog for adding offers the roster, and has to hear of changes.
        self.finished.connect(self.controller.return_to_fight)
        self.reload()
        (self.search if self._entries else self.form.name).setFocus()

    def eventFilter(self, _search: QObject, event: QEvent) -> bool:
        """In the search field, ↑ and ↓ move through the list, and Enter goes on to the form."""
        if by := keys.vertical(event):
            self.list.selectRow(max(self.list.currentIndex().row() + by, 0))
        elif keys.is_enter(event):
            self.form.name.setFocus()
        return bool(by) or keys.is_enter(event)

    @property
    def _chosen(self) -> list[Profile]:
        return [self.shown[row] for row in self.list.chosen_rows]

    def reload(self) -> None:
        entries = self.controller.campaign.roster.entries()
        self._entries = sorted(entries, key=lambda each: (not each.player, each.name.casefold()))
        self.form.offer_sides(
            dict.fromkeys([PARTY, ENEMIES, *(each.allegiance for each in entries)])
        )
        self._refill()

    def _search(self) -> None:
        self._refill()
        if self.search.text().strip():
            self.list.selectRow(0)

    def _refill(self) -> None:
        self.shown = self._matching(self.search.text().casefold().split())
        self.list.display(trait_columns(self.shown, self._entries), len(self.shown))
        shown, total = len(self.shown), len(self._entries)
        every = ngettext("{count} entry", "{count} entries", total)
        text = every if shown == total else _("{shown} of {count}")
        self.count.set_text(text.format(shown=shown, count=total))
        self._show_chosen()

    def _matching(self, words: list[str]) -> list[Profile]:
        """Those with every word, and first those that have them in their name."""
        if not words:
            return self._entries

        def has_all(text: str) -> bool:
            return all(word in text for word in words)

        found = [each for each in self._entries if has_all(self._text(each))]
        return sorted(found, key=lambda each: not has_all(each.name.casefold()))

    def _text(self, entry: Profile) -> str:
        if entry not in self._texts:
            self._texts[entry] = " ".join(words.cell(entry) for words in _SEARCHED).casefold()
        return self._texts[entry]

    def _show_chosen(self) -> None:
        chosen = self._chosen
        self.form.fill(chosen[0] if len(chosen) == 1 else None)
        self.remove.enable_if(chosen, _("Select a combatant first."))
        why_not = self.context.can_play.why_not()
        if not chosen:
            why_not = why_not or _("Select a combatant first.")
        self.join.enable_if(not why_not, why_not or "")

    def _show_notes(self) -> None:
        """In full, where they are too long for their field."""
        field = self.form.fields["notes"]
        notes, room = field.text(), field.contentsRect().width() - self.look.px(24)
        self.notes.display([notes] if field.fontMetrics().horizontalAdvance(notes) > room else [])
        self.advice.setVisible(self.notes.isHidden())

    def _save(self) -> None:
        """The form is left empty for the next, and the list shows the entry that was saved."""
        name = self.form.name.text().strip()
        old = self.controller.campaign.roster.called(name)

        def save() -> None:
            self.change_campaign(SaveToRoster((self.form.value,)))

        text = _("{name} has the new values.") if old else _("{name} is saved.")
        if self.change(save, text.format(name=name)):
            if key(name) not in (key(each.name) for each in self.shown):
                self.search.clear()
            names = [key(each.name) for each in self.shown]
            self.list.scrollTo(self.list.model().index(names.index(key(name)), 0))
            self.form.name.setFocus()

    def _remove(self) -> None:
        chosen = self._chosen

        def remove() -> None:
            self.change_campaign(RemoveFromRoster(tuple(each.name for each in chosen)))

        text = ngettext("{count} entry is removed.", "{count} entries are removed.", len(chosen))
        self.change(remove, text.format(count=len(chosen)))

    def _join(self) -> None:
        party = self.controller.campaign.party
        for each in self._chosen:
            hero = party.called(each.name) if each.player else None
            self.controller.enter(CallParty((hero,)) if hero else Join(each))
