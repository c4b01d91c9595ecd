"""What all docked dialogs share: a title, Enter, and refusals in place."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QDialog, QLayout, QWidget

from ansage import AnsageError, explain
from ansage.history.entries import Entry
from ansage.language import _
from ansage.rules.refusals import Refusal
from ansage.rules.state import Fight
from ansage.rules.values import Id, Ids
from ansage_desktop.context import Context
from ansage_desktop.controls import keys
from ansage_desktop.controls.basics import Button, ElidedLabel, Label, column, row, with_layout
from ansage_desktop.forms.combatant_picker import CombatantPicker


class EntryDialog(QDialog):
    """A subclass lays out its fields, fills them in `present`, and turns them into an `order`."""

    holds_height = False
    """Whether it never shrinks while it is up, so that its buttons stay under the mouse."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self.setWindowFlags(Qt.WindowType.Widget)
        self.context, self.look, self.controller = context, context.look, context.controller
        self.who: Ids = ()
        self.title = ElidedLabel("", self.look.heading, self.look.colours.text)
        # A long name gives way, and its number and the verb stay.
        self.title.elision = Qt.TextElideMode.ElideMiddle
        self.refusal = Label("", self.look.cell, self.look.colours.enemy, wrap=True)
        self.overrule_button = self.action_button(_("Overrule"), "overrule")
        self._refused: Entry | None = None
        self._objection = with_layout(row((self.refusal, 1), self.overrule_button))
        self._objection.hide()

    def present(self, who: Ids) -> None:
        raise NotImplementedError

    def entry(self) -> Entry:
        raise NotImplementedError

    @property
    def first_field(self) -> QWidget:
        return self

    @property
    def stays_open(self) -> bool:
        """Whether, once opened by hand, it outlasts an entry."""
        return False

    def point_at(self, combatant: Id) -> None:
        """The GM clicked on a combatant."""

    @property
    def fight(self) -> Fight:
        return self.controller.board.fight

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
        return Button(text, lambda: self.context.trigger(action), self.context.key_of(action), role)

    def cancel_button(self, text: str = "") -> Button:
        return self.action_button(text or _("Cancel"), "back")

    def hint(self, text: str = "") -> Label:
        return Label(text, self.look.cell, self.look.colours.muted, wrap=True)

    def set_title(self, text: str) -> None:
        self.title.set_text(text)
        self.setAccessibleName(text)

    def submit(self) -> None:
        self.send_typed()

    def send_typed(self) -> bool:
        try:
            for picker in self.findChildren(CombatantPicker):
                if picker.stray and picker.isVisible():
                    text = _("No name fits “{typed}”. Backspace starts over.")
                    raise Incomplete(text.format(typed=picker.stray.strip()))
            return self.send(self.entry())
        except Incomplete as error:
            self.refuse(error)
            return False

    def send(self, entry: Entry, *, overrule: bool = False) -> bool:
        try:
            self.controller.enter(entry, overrule=overrule)
        except AnsageError as error:
            self.refuse(error, entry)
            return False
        return True

    def refuse(self, error: AnsageError, entry: Entry | None = None) -> None:
        self._refused = entry if isinstance(error, Refusal) and error.ruling else None
        self.refusal.set_text(f"⚠ {explain(error)}")
        self.overrule_button.setVisible(self._refused is not None)
        self._objection.show()

    def overrule(self) -> None:
        if self._refused is not None:
            self.send(self._refused, overrule=True)

    def clear_refusal(self) -> None:
        self._refused = None
        self._objection.hide()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not keys.is_enter(event):
            event.ignore()
        # A key held down would otherwise run through a whole round.
        elif not event.isAutoRepeat():
            self.submit()


class Incomplete(AnsageError):
    """A field that the order needs is empty."""


def required(value: int | None, what: str) -> int:
    if value is None:
        raise Incomplete(_("Missing here: {what}.").format(what=what))
    return value
