"""What all docked dialogs share: a title, Enter, and refusals in place."""

from collections.abc import Sequence
from typing import Self

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QDialog, QLayout, QWidget

from ansage import AnsageError, explain
from ansage.history.entries import Entry
from ansage.language import _
from ansage.rules.refusals import Refusal
from ansage.rules.state import Combatant, Fight
from ansage.rules.values import Id, Ids
from ansage.wording import terms
from ansage_desktop.context import Context
from ansage_desktop.controls import keys
from ansage_desktop.controls.basics import Button, ElidedLabel, hint
from ansage_desktop.controls.fields import check_numbers
from ansage_desktop.controls.layouts import column, row, with_layout
from ansage_desktop.forms.combatant_picker import CombatantPicker
from ansage_desktop.forms.member_picker import MemberPicker


class EntryDialog(QDialog):
    """A subclass lays out its fields, fills them in `present`, and turns them into an `entry`."""

    leads_to = Signal(object, object)
    """With the kind of dialog that is to open in its place, and whom that is for."""

    holds_height = False
    """Whether it never shrinks while it is up, so that its buttons stay under the mouse."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self.setWindowFlags(Qt.WindowType.Widget)
        self.context, self.look, self.controller = context, context.look, context.controller
        self.who: Ids = ()
        self.picker: CombatantPicker | None = None
        """If the dialog has one, it is the first field and follows a click on a combatant."""
        self.title = ElidedLabel("", self.look.heading, self.look.colours.text)
        # A long name gives way, and its number and the verb stay.
        self.title.elision = Qt.TextElideMode.ElideMiddle
        self.refusal = hint(self.look, colour=self.look.colours.enemy)
        self.overrule_button = self.action_button(_("Overrule"), "overrule")
        self._sent: Entry | None = None
        self._error: AnsageError | None = None
        self._objection = with_layout(row((self.refusal, 1), self.overrule_button))
        self._objection.hide()
        self.controller.entered.connect(self._on_entered)

    def present(self, who: Ids) -> None:
        raise NotImplementedError

    def entry(self) -> Entry:
        raise NotImplementedError

    @property
    def first_field(self) -> QWidget:
        return self.picker or self

    @property
    def stays_open(self) -> bool:
        """Whether, once opened by hand, it outlasts an entry."""
        return False

    def after_saving(self, entry: Entry) -> None:
        """What follows on this dialog's entry, also if only "Try again" has saved it."""

    def point_at(self, combatant: Id) -> None:
        """The GM clicked on a combatant."""
        if self.picker:
            self.picker.value = (combatant,)

    @property
    def fight(self) -> Fight:
        return self.controller.fight

    def lay_out(
        self, *parts: QWidget | QLayout, buttons: list[Button], beside_title: QWidget | None = None
    ) -> None:
        px = self.look.px
        heading = row((self.title, 1), *([beside_title] if beside_title else []))
        footer = row(*((button, 3 if index else 4) for index, button in enumerate(buttons)))
        layout = column(heading, *parts, None, self._objection, footer, spacing=px(7))
        with_layout(layout, self, (px(11), px(8)))

    def primary_button(self, text: str, role: str = "primary") -> Button:
        return Button(text, self.submit, "⏎", role)

    def action_button(self, text: str, action: str, role: str = "") -> Button:
        return self.context.button(text, action, role, self.context.actions.key_of(action))

    def cancel_button(self, text: str = "") -> Button:
        return self.action_button(text or _("Cancel"), "back")

    def confirm_or_cancel(self, text: str, role: str = "primary") -> list[Button]:
        return [self.primary_button(text, role), self.cancel_button()]

    def set_title(self, text: str) -> None:
        self.title.set_text(text)
        self.setAccessibleName(text)

    def set_title_for(self, actors: Sequence[Combatant], text: str) -> None:
        self.set_title(text.format(who=terms.who(actors)))

    def submit(self) -> None:
        self.send_typed()

    def send_typed(self) -> bool:
        try:
            return self.send(self.typed_entry())
        except AnsageError as error:
            self.refuse(error)
            return False

    def typed_entry(self) -> Entry:
        self._check_fields()
        return self.entry()

    def is_readable(self) -> bool:
        """If a field holds what it cannot take, the dialog says so."""
        try:
            self._check_fields()
        except AnsageError as error:
            self.refuse(error)
            return False
        return True

    def _check_fields(self) -> None:
        check_numbers(self)
        for picker in self.findChildren(CombatantPicker):
            if picker.stray and picker.isVisibleTo(self):
                text = _("No name fits “{typed}”. Backspace starts over.")
                raise Incomplete(text.format(typed=picker.stray.strip()))
        for members in self.findChildren(MemberPicker):
            if members.stray is not None and members.isVisibleTo(self):
                text = _("There is no number {number} to choose. Choose the members again.")
                raise Incomplete(text.format(number=members.stray))

    def send(self, entry: Entry, *, overrule: bool = False) -> bool:
        self._sent = entry
        try:
            self.controller.enter(entry, overrule=overrule)
        except AnsageError as error:
            self.refuse(error)
            return False
        return True

    def refuse(self, error: AnsageError) -> None:
        self._error = error
        self.refusal.set_text(f"⚠ {explain(error)}")
        self.overrule_button.setVisible(can_be_overruled(error))
        self._objection.show()

    def object_ahead(self) -> None:
        """Shows a refusal that can be overruled before Enter is pressed, which saves that key."""
        try:
            entry = self.typed_entry()
            self.controller.campaign.plan(entry)
        except AnsageError as error:
            if can_be_overruled(error):
                self._sent = entry
                self.refuse(error)

    def overrule(self) -> None:
        if self._sent is not None and can_be_overruled(self._error):
            self.send(self._sent, overrule=True)
        else:
            self.context.actions.say(_("There is no refusal that you could overrule."))

    def clear_refusal(self) -> None:
        self._error = None
        self._objection.hide()

    def take_over(self, old: Self) -> None:
        self._sent, old._sent = old._sent, None
        if old._error:
            self.refuse(old._error)

    def _on_entered(self, entry: Entry) -> None:
        if entry is self._sent:
            self.after_saving(entry)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.text().isdecimal() and keys.is_typing(event):
            text = _("“{typed}” went into no field. Nothing has been entered yet.")
            self.refuse(_Unheard(text.format(typed=event.text())))
        elif not keys.is_enter(event):
            event.ignore()
        elif isinstance(self._error, _Unheard):
            # This Enter was meant for the number. The next one confirms what is on the screen.
            self._error = None
        else:
            self.submit()


class Incomplete(AnsageError):
    """A field that the entry needs is empty."""


class _Unheard(AnsageError):
    """A digit was typed while no field had the focus."""


def can_be_overruled(error: AnsageError | None) -> bool:
    return isinstance(error, Refusal) and error.ruling is not None


def required(value: int | None, what: str) -> int:
    if value is None:
        raise Incomplete(_("Missing here: {what}.").format(what=what))
    return value
