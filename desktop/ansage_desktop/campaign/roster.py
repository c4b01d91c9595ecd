"""The roster: the campaign's characters and creatures, ready to be added."""

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QKeySequence, QShortcut

from ansage.campaign.encounters import yet_to_join
from ansage.language import _, ngettext
from ansage.rules.joining import Join
from ansage.rules.limits import key
from ansage.rules.profile import ENEMIES, PARTY, Profile, Sort
from ansage.wording.traits import IN_ROSTER
from ansage_desktop.campaign.profile_list import ProfileList, ProfileModel, trait_columns
from ansage_desktop.context import Context
from ansage_desktop.controls import keys
from ansage_desktop.controls.basics import Button, Label, column, hint, row, with_layout
from ansage_desktop.controls.fields import TextField
from ansage_desktop.forms.overlay import Overlay
from ansage_desktop.forms.profile_form import ProfileForm

_SEARCHED = [words for words in IN_ROSTER if words.trait.sort in (Sort.TEXT, Sort.LANGUAGES)]


class RosterWindow(Overlay):
    def __init__(self, context: Context) -> None:
        super().__init__(context, _("Roster"), 1160, 580)
        look, self._roster = self.look, self.controller.campaign.roster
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
        self.save = self.primary_button(_("Save entry"), lambda: self.attempt(self._save))
        self.remove = Button(_("Remove"), lambda: self.attempt(self._remove))
        self._removed: list[Profile] = []
        self.put_back = Button(_("Put back"), lambda: self.attempt(self._put_back))
        self.join = Button(_("Add to the fight"), lambda: self.finish(self._join))
        advice = _(
            "A new name makes a new entry. You can also drop a spreadsheet on Ansage's window."
        )
        buttons = row(self.save, self.remove)
        side = with_layout(
            column(self.form, buttons, hint(look, advice), None, spacing=look.px(10))
        )
        side.setFixedWidth(look.px(340))
        ways_in = (
            Button(_("Import a spreadsheet…"), lambda: self.leave_for("import")),
            Button(_("From another campaign…"), lambda: self.leave_for("take-roster")),
            pasting := Button(_("Paste cells"), lambda: self.leave_for("paste")),
        )
        QShortcut(QKeySequence.StandardKey.Paste, self, pasting.click)
        QShortcut(QKeySequence("Ctrl+F"), self, self._go_to_search)
        finding = row((self.search, 1), self.put_back, self.count, spacing=look.px(12))
        entries = with_layout(column(finding, self.list, spacing=look.px(8)))
        body = with_layout(row((entries, 1), side, spacing=look.px(14)))
        self.lay_out((body, 1), left=ways_in, right=(self.join, self.close_button()))
        # The dialog for adding offers the roster, and has to hear of changes.
        self.finished.connect(self.controller.return_to_fight)
        self._reload()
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

    def _go_to_search(self) -> None:
        self.search.setFocus()
        self.search.selectAll()

    def _reload(self) -> None:
        entries = self._roster.entries()
        self.put_back.setVisible(bool(self._removed))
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
        found = [each for each in self._entries if all(map(self._text(each).__contains__, words))]
        return sorted(
            found, key=lambda each: not all(map(each.name.casefold().__contains__, words))
        )

    def _text(self, entry: Profile) -> str:
        if entry not in self._texts:
            self._texts[entry] = " ".join(words.cell(entry) for words in _SEARCHED).casefold()
        return self._texts[entry]

    def _show_chosen(self) -> None:
        chosen = self._chosen
        self.form.fill(chosen[0] if len(chosen) == 1 else None)
        self.remove.enable_if(chosen, _("Select a combatant first."))
        no_fight = self.context.can_play.why_not()
        self.join.enable_if(chosen and not no_fight, no_fight or _("Select a combatant first."))

    def _save(self) -> None:
        """The form is left empty for the next, and the list shows the entry that was saved."""
        saved = self.form.value
        self._roster.save([saved])
        self._reload()
        if key(saved.name) not in (key(each.name) for each in self.shown):
            self.search.clear()
        names = [key(each.name) for each in self.shown]
        self.list.scrollTo(self.list.model().index(names.index(key(saved.name)), 0))
        self.form.name.setFocus()

    def _remove(self) -> None:
        chosen = self._chosen
        self._roster.remove(*(each.name for each in chosen))
        self._removed += chosen
        self._reload()
        self.form.fill(chosen[0])

    def _put_back(self) -> None:
        """All that was removed since the window opened, unless its name was saved anew."""
        saved = {key(each.name) for each in self._entries}
        self._roster.save(each for each in self._removed if key(each.name) not in saved)
        self._removed = []
        self._reload()

    def _join(self) -> None:
        self.controller.enter(*map(Join, yet_to_join(self.controller.history.fight, self._chosen)))
