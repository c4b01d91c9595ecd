"""The sheet in the card: for changing a combatant, for a newcomer, and for mending either."""

from typing import Any, cast

from msgspec.structs import replace
from PySide6.QtCore import QSignalBlocker
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QApplication, QWidget

from ansage.campaign.subjects import FromNowOn, FromTheStart, Joining, Subject
from ansage.history.entries import Entry
from ansage.language import _
from ansage.rules.calls import SetTraits
from ansage.rules.joining import CallParty, Join
from ansage.rules.profile import TraitValue
from ansage.rules.values import Ids, Phase
from ansage.wording import terms
from ansage_desktop.controls.fields import TextField
from ansage_desktop.controls.layouts import row
from ansage_desktop.controls.notice import Offer
from ansage_desktop.controls.pickers import Choice
from ansage_desktop.forms.card import Card, Foot, Form
from ansage_desktop.forms.names_field import NameField
from ansage_desktop.forms.newcomers import NewcomerField
from ansage_desktop.forms.refusals import Incomplete
from ansage_desktop.forms.sheet import Sheet


class SheetForm(Form):
    """Each value is entered as its field is left, so the form stays until it is closed."""

    def __init__(self, card: Card) -> None:
        super().__init__(card)
        self.whom, self.sheet = NameField(self.look, _("Combatants")), Sheet(self.context)
        ways = [(False, _("From now on"), ""), (True, _("From the start"), "")]
        self.from_the_start = Choice(self.look, _("Since when"), [ways])
        self.lay_out(row((self.whom, 2), (self.from_the_start, 3)), self.sheet)
        self.sheet.rare.add("name")
        self.follow(self.sheet.edited)
        for change in (self.whom.textChanged, self.from_the_start.changed):
            change.connect(self._turn_to_another)
        self.sheet.done.connect(self.submit)

    @property
    def first_field(self) -> QWidget:
        focused = QApplication.focusWidget()
        return focused if focused and self.isAncestorOf(focused) else self.whom

    @property
    def stays_open(self) -> bool:
        return set(self.whom.value) <= self.fight.combatants.keys()

    def present(self, who: Ids) -> None:
        """Without anybody named, it goes on with those that it shows."""
        shown = who or self.whom.value
        self.whom.offer(self.fight, self.fight.everyone)
        with QSignalBlocker(self.whom):
            self.whom.fill(tuple(each for each in shown if each in self.fight.combatants))
        self._show_sheet()

    def foot(self) -> Foot:
        return [self.confirm(_("Done")), None, None, _more(self.sheet)]

    def point_at(self, who: Ids) -> None:
        if self.finish_editing():
            self.whom.fill(who)

    def finish_editing(self) -> bool:
        return self.sheet.finish_editing()

    def submit(self) -> None:
        if self.whom.hasFocus() and self.whom.read():
            self.sheet.begin_at("base")
        elif self.finish_editing():
            self.card.close_opened()
            self.card.focus()

    def hideEvent(self, _event: QHideEvent) -> None:
        if self.card.form is not self:
            self.sheet.show_subject(None, None)
            self.whom.clear()
            self.from_the_start.value = False

    def _turn_to_another(self) -> None:
        self.finish_editing()
        self._show_sheet()
        self.edited.emit()

    def _show_sheet(self) -> None:
        who, fight = self.whom.value, self.controller.fight
        subject: Subject | None = FromNowOn(fight, who) if who else None
        if who and self.from_the_start.value:
            subject = FromTheStart(self.controller.history.past(), who[0])
            who = subject.joining()[1].who
        self.title = terms.who(fight.each(who)) if who else _("Whose sheet?")
        self.sheet.suggest_from(fight)
        self.sheet.show_subject(subject, (who[:1], self.from_the_start.value))


class JoinForm(Form):
    """Nothing is entered before Enter, so that a hidden newcomer is never seen."""

    def __init__(self, card: Card) -> None:
        super().__init__(card)
        self.sheet = Sheet(self.context, self._keep)
        self.follow(self.sheet.edited)
        self.sheet.done.connect(lambda: card.attempt(card.form.submit))
        self.sheet.rare.add("points")
        self._drafts = 0
        self._build()

    @property
    def first_field(self) -> QWidget:
        return cast(QWidget, self.sheet.fields["name"])

    def fill(self, command: Any) -> None:
        self._drafts += 1
        self.sheet.suggest_from(self.fight)
        self._keep(command)
        self.sheet.fields["name"].selectAll()

    def entry(self) -> Entry:
        if self.sheet.subject is None:
            raise Incomplete(_("Whom does it affect? Type a name, or click one."))
        command = self.sheet.subject.changing(self.sheet.typed())
        assert isinstance(command, Join | SetTraits)
        return command

    def finish_editing(self) -> bool:
        return self.sheet.finish_editing()

    def _build(self) -> None:
        self.lay_out(self.sheet, row(self.sheet.more, None))

    def _keep(self, command: object) -> None:
        self.sheet.show_subject(
            Joining(command) if isinstance(command, Join) else None, self._drafts
        )


class ChangeForm(JoinForm):
    """For correcting or inserting a change of values."""

    def present(self, who: Ids) -> None:
        self.fill(SetTraits(who, {}))

    def fill(self, command: SetTraits) -> None:
        self.whom.offer(self.fight, self.fight.everyone)
        self.whom.fill(command.who)
        super().fill(command)
        self.sheet.bring_into_sight(self._given)
        if isinstance(field := self.first_field, TextField):
            field.selectAll()

    @property
    def first_field(self) -> QWidget:
        given = next(iter(self._given), None)
        return self.sheet.fields[given] if given and self.sheet.subject else self.whom

    def point_at(self, who: Ids) -> None:
        self.whom.point_at(who)

    def _build(self) -> None:
        self.whom, self._given = NameField(self.look, _("Combatants")), dict[str, TraitValue]()
        self.whom.textChanged.connect(lambda: self._keep(SetTraits((), self._given)))
        self.sheet.rare.add("name")
        self.lay_out(self.whom, self.sheet, row(self.sheet.more, None))

    def _keep(self, command: object) -> None:
        assert isinstance(command, SetTraits)
        who, self._given = self.whom.value, command.values
        self.sheet.show_subject(
            FromNowOn(self.fight, who, self._given) if who else None, self._drafts
        )
        self.edited.emit()


class AddForm(JoinForm):
    def _build(self) -> None:
        self.title = _("Add a combatant")
        self.newcomers = NewcomerField(self.context)
        self.newcomers.wanted.connect(lambda: self.card.attempt(self._choose))
        self.lay_out(self.newcomers, self.sheet)

    @property
    def first_field(self) -> QWidget:
        return self.newcomers

    @property
    def stays_open(self) -> bool:
        return self.controller.can_play and bool(self.sheet.subject or self.newcomers.is_begun)

    def foot(self) -> Foot:
        return [self.confirm(_("Add")), None, _more(self.sheet), self.cancel()]

    def submit(self) -> None:
        if self.newcomers.is_begun or self.sheet.subject is None:
            self._choose()
        else:
            super().submit()

    def entry(self) -> Entry:
        """A hero comes with their conditions."""
        join = super().entry()
        assert isinstance(join, Join)
        hero = self.controller.campaign.party.called(join.profile.name)
        if hero and hero.conditions and join.profile.player and not self.fight.hero(hero.id):
            return CallParty((replace(hero, profile=join.profile),))
        return join

    def after_saving(self, _entry: Entry) -> None:
        self.fill(None)
        self.card.close_opened()
        self.card.focus()
        if self.controller.fight.phase is Phase.ANNOUNCING:
            self.context.actions.trigger("initiative")

    def hideEvent(self, _event: QHideEvent) -> None:
        if self.card.form is not self:
            self.newcomers.clear()
            self.fill(None)

    def _choose(self) -> None:
        newcomers = self.newcomers.take()
        self.newcomers.clear()
        self.fill(newcomers.join)
        self.refresh()
        self.sheet.begin_at("base" if newcomers.is_new else "hp")


def _more(sheet: Sheet) -> Offer:
    return Offer(_("More…"), sheet.unfold, why_not="" if sheet.has_more else _("All is in sight."))
