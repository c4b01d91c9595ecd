"""The party page: everyone as they stand, to be edited, rested and retired."""

from collections.abc import Collection, Sequence
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QEvent, QItemSelectionModel, QObject, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QShortcut

from ansage.campaign.commands import ChangeHero, RestParty, Retire, SaveToRoster
from ansage.campaign.party import Member
from ansage.language import _
from ansage.rules.calls import NameTaken
from ansage.rules.profile import Hero
from ansage.wording import terms
from ansage_desktop.campaign.hero_form import HeroForm
from ansage_desktop.campaign.party_list import PartyList
from ansage_desktop.campaign.undoing import UndoingOverlay
from ansage_desktop.context import Context
from ansage_desktop.controls import keys
from ansage_desktop.controls.basics import Label, hint
from ansage_desktop.controls.fields import NumberField
from ansage_desktop.controls.layouts import column, row, scrolling, with_layout

_SELECT = QItemSelectionModel.SelectionFlag


class _Amount(NumberField):
    def needs(self, key: QKeyEvent) -> bool:
        """R rests, also straight after the number."""
        return key.key() != Qt.Key.Key_R and super().needs(key)


class PartyWindow(UndoingOverlay):
    def __init__(self, context: Context) -> None:
        super().__init__(context, _("The party"), 1160, 580)
        look, self._campaign = self.look, self.controller.campaign
        px = look.px
        self.list, self.form = PartyList(look), HeroForm(look)
        self.amount = _Amount(look, _("Hit points that a rest heals"), _("all"), least=1)
        self.amount.start = 0
        self.rest_all = self.keyed_button(_("Everyone rests"), self._rest_all, "R")
        self.rest_chosen = self.keyed_button(_("The chosen rest"), self._rest_chosen, "Shift+R")
        self.save = self.primary_button(_("Save hero"), self._save)
        self.retire = self.keyed_button(_("Retire"), self._retire, "Del")
        self.new = self.keyed_button(_("New hero"), self._begin_new, "Ctrl+N")
        self.advice = hint(look)
        caption = Label(_("A rest heals"), look.cell, look.colours.muted)
        full_rest = hint(look, _("Without a number, a rest heals fully and lifts all conditions."))
        how_much = row(caption, self.amount, (full_rest, 1), spacing=px(8))
        who = row(self.rest_all, self.rest_chosen, None, spacing=px(8))
        table = with_layout(column((self.list, 1), how_much, who, spacing=px(8)))
        form = with_layout(column(self.form, self.save, self.advice, None, spacing=px(10)))
        side = scrolling(form)
        side.setFixedWidth(px(340))
        body = with_layout(row((table, 1), side, spacing=px(14)))
        left = (self.new, self.retire, self.undo)
        self.lay_out((body, 1), left=left, right=(self.close_button(),))
        for part in (self.list, self.amount):
            part.installEventFilter(self)
        self.list.selectionModel().selectionChanged.connect(self._show_chosen)
        QShortcut(QKeySequence.StandardKey.Paste, self, lambda: self.leave_for("paste"))
        QShortcut(QKeySequence("F2"), self, self.form.profile.name.focus_to_replace)
        # What a prepared fight offers depends on the party.
        self.finished.connect(self.controller.return_to_fight)
        self.reload()
        (self.list if self.list.members else self.form.profile.name).setFocus()

    def reload(self) -> None:
        chosen = {each.hero.id for each in self.list.chosen}
        self.list.show_members(self._campaign.party.members())
        self._choose(chosen)

    def eventFilter(self, part: QObject, event: QEvent) -> bool:
        """Enter goes on from the list to the form, and from the amount to its buttons."""
        if keys.is_enter(event):
            following = self.form.profile.base if part is self.list else self.rest_all
            following.setFocus(Qt.FocusReason.TabFocusReason)
        return keys.is_enter(event)

    @property
    def _active(self) -> list[Member]:
        return [each for each in self.list.members if not each.is_retired]

    def _choose(self, heroes: Collection[str]) -> None:
        rows = [row for row, each in enumerate(self.list.members) if each.hero.id in heroes]
        for line in rows or [0]:
            index = self.list.model().index(line, 0)
            self.list.selectionModel().setCurrentIndex(index, _SELECT.Select | _SELECT.Rows)
        self._show_chosen()

    def _show_chosen(self) -> None:
        chosen, campaign = self.list.chosen, self._campaign
        self.form.fill(chosen[0] if chosen else None)
        self.form.setEnabled(campaign.writable and len(chosen) < 2)
        self.retire.set_text(_("Call back") if _are_retired(chosen) else _("Retire"))
        nobody, no_fight = _("Choose a hero first."), _("Nobody has fought yet.")
        needs = (
            (self.new, True, ""),
            (self.save, len(chosen) < 2, _("Choose only one hero to change.")),
            (self.retire, chosen, nobody),
            (self.rest_all, campaign.last_played and self._active, no_fight),
            (self.rest_chosen, campaign.last_played and chosen, no_fight if chosen else nobody),
        )
        for button, is_met, otherwise in needs:
            reason = otherwise if campaign.writable else _("The campaign is read-only.")
            button.enable_if(campaign.writable and is_met, reason)
        if not chosen:
            advice = _("A name and a base initiative are enough for a new hero.")
        elif chosen[0].fight:
            advice = _("New values hold from the next fight on, and the wounds stay.")
        else:
            advice = _("Wounds and conditions are kept from a hero's first fight on.")
        self.advice.set_text(advice)

    def _begin_new(self) -> None:
        self.list.clearSelection()
        self.form.profile.name.focus_to_replace()

    def _save(self) -> None:
        if chosen := self.list.chosen:
            done = _("{name} is saved.").format(name=self.form.profile.name.text().strip())
            if self.change(partial(self._edit, chosen[0]), done):
                self.list.setFocus()
        elif self.change(self._add):
            self._begin_new()

    def _edit(self, member: Member) -> None:
        self.change_campaign(ChangeHero(replace(self.form.value, id=member.hero.id)))

    def _add(self) -> None:
        hero = self.form.value
        if self._campaign.party.called(hero.name):
            raise NameTaken(hero.name)
        self.change_campaign(SaveToRoster((hero.profile,)))

    def _rest_all(self) -> None:
        self._rest([each.hero for each in self._active])

    def _rest_chosen(self) -> None:
        self._rest([each.hero for each in self.list.chosen])

    def _rest(self, heroes: Sequence[Hero]) -> None:
        amount = self.amount.value
        rest = partial(self.change_campaign, RestParty(tuple(each.id for each in heroes), amount))
        names = terms.series([each.name for each in heroes])
        text = _("A full rest for {names}.") if amount is None else _("{amount} HP for {names}.")
        if self.change(rest, text.format(names=names, amount=amount)):
            # In the field, Ctrl+Z would take back the typing and not the rest.
            self.list.setFocus()

    def _retire(self) -> None:
        chosen = self.list.chosen
        are_back = _are_retired(chosen)
        names = [each.hero.name for each in chosen if each.is_retired == are_back]
        work = partial(self.change_campaign, Retire(tuple(e.hero.id for e in chosen), are_back))
        text = _("Back in the party: {names}.") if are_back else _("No longer offered: {names}.")
        self.change(work, text.format(names=terms.series(names)))


def _are_retired(members: Sequence[Member]) -> bool:
    return bool(members) and all(each.is_retired for each in members)
