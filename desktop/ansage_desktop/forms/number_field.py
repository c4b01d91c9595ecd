"""Fields for a number, a sum or dice."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent, QWheelEvent
from PySide6.QtWidgets import QMenu, QToolButton, QWidget, QWidgetAction

from ansage.errors import AnsageError
from ansage.language import _
from ansage.notation.words import amount, amount_or_dice
from ansage.rules.dice import Amount, Dice
from ansage.wording import terms
from ansage_desktop.controls import keys
from ansage_desktop.controls.basics import pop_up, restyle
from ansage_desktop.controls.fields import TextField
from ansage_desktop.controls.layouts import column, with_layout
from ansage_desktop.controls.pickers import Pad
from ansage_desktop.theme import Look

_NOTCH = 120
_PAD_ACROSS, _PAD_MOST = 10, 50


class NumberField(TextField):
    """Takes a number or a sum, and keeps whatever else is typed for `check_numbers` to refuse.

    A line edit, since a QSpinBox cannot be empty. Until a number is begun, letters work as the
    window's keys.
    """

    unfinished = ""
    """Last characters, beside a sign, after which more is to come."""
    shares_keys = is_terse = True

    def __init__(self, look: Look, name: str, placeholder: str = "", *, least: int = 0) -> None:
        super().__init__(name, placeholder)
        self.least, self.start = least, max(least, 0)
        self.textChanged.connect(self._show_fault)
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setFixedWidth(look.px(112))
        self._turned, self._is_clicked_into = 0, False
        self.add_button(look, "minus", _("One less"), partial(self.step, -1), leads=True)
        self.add_button(look, "plus", _("One more"), partial(self.step, 1))
        for button in self.findChildren(QToolButton):
            button.setAutoRepeat(True)

    def read(self) -> int | None:
        """None if it is empty. Raises for what is no number."""
        typed = self.text().strip()
        return amount(typed, self.accessibleName()) if typed else None

    @property
    def value(self) -> int | None:
        """For previews: None also while it holds no number."""
        try:
            return self.read()
        except AnsageError:
            return None

    @value.setter
    def value(self, number: int | None) -> None:
        self.setText("" if number is None else str(number))

    def check(self) -> None:
        """Raises for what it cannot take."""
        self.read()

    @property
    def is_whole(self) -> bool:
        """Whether it holds something that it can take."""
        try:
            self.check()
        except AnsageError:
            return False
        return bool(self.text().strip())

    def step(self, by: int) -> None:
        if self.value is not None or not self.text().strip():
            self.value = max(self.least, (self.start if self.value is None else self.value) + by)
        self.selectAll()

    def needs(self, key: QKeyEvent) -> bool:
        is_plain = not key.modifiers() & Qt.KeyboardModifier.ControlModifier
        is_the_windows = (
            self.shares_keys and is_plain and (keys.is_letter(key) or key.text() == "/")
        )
        return (self.is_begun or not is_the_windows) and super().needs(key)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if by := keys.vertical(event):
            self.step(-by)
        else:
            super().keyPressEvent(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self._is_clicked_into = event.reason() is Qt.FocusReason.MouseFocusReason

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        """After the click that gave it the focus, a number that is typed replaces the old one."""
        super().mouseReleaseEvent(event)
        if self._is_clicked_into and not self.hasSelectedText():
            self.selectAll()
        self._is_clicked_into = False

    def wheelEvent(self, event: QWheelEvent) -> None:
        """As in a spin box, a step takes a whole notch. A trackpad sends many small turns."""
        event.setAccepted(event.angleDelta().y() != 0)
        self._turned += event.angleDelta().y()
        if notches := int(self._turned / _NOTCH):
            self._turned -= notches * _NOTCH
            self.step(notches)

    def _show_fault(self) -> None:
        is_unfinished = self.text().strip()[-1:] in ("", "+", "-", *self.unfinished)
        restyle(self, "stray", not (self.is_whole or is_unfinished))


class DiceField(NumberField):
    """Takes dice as well."""

    unfinished = "dDwW"

    def read_amount(self) -> Amount | None:
        typed = self.text().strip()
        return amount_or_dice(typed, self.accessibleName()) if typed else None

    def fill(self, given: Amount | None) -> None:
        self.setText("" if given is None else terms.die(str(given)))

    def check(self) -> None:
        self.read_amount()

    def step(self, by: int) -> None:
        if self.is_whole and isinstance(dice := self.read_amount(), Dice):
            self.fill(replace(dice, bonus=dice.bonus + by))
        super().step(by)


class AmountField(DiceField):
    """With a pad, on which any usual amount is one click."""

    def __init__(self, look: Look, name: str) -> None:
        super().__init__(look, name)
        self._look = look
        self.textChanged.connect(self._align)
        self._align()
        self.setFixedWidth(look.px(156))
        self.add_button(look, "chevron", _("Pick a number"), self._open_pad)

    def _align(self) -> None:
        """Qt hides a centred placeholder in a field that has the focus, as this one mostly does."""
        flag = Qt.AlignmentFlag
        self.setAlignment(flag.AlignCenter if self.text() else flag.AlignLeft)

    def _open_pad(self) -> None:
        menu, look, steps = QMenu(self), self._look, (10, _PAD_MOST)
        numbers = Pad(look.body, partial(self._pick, menu))
        numbers.offer(range(1, _PAD_MOST + 1), _PAD_ACROSS)
        numbers.setFixedWidth(look.px(35) * _PAD_ACROSS)
        more = Pad(look.body, lambda place: self.step(steps[place]))
        more.offer([f"+{by}" for by in steps], len(steps))
        holder = QWidgetAction(menu)
        holder.setDefaultWidget(with_layout(column(numbers, more, spacing=3)))
        menu.addAction(holder)
        pop_up(menu, self)

    def _pick(self, menu: QMenu, place: int) -> None:
        menu.close()
        self.value = place + 1
        self.selectAll()


def check_numbers(form: QWidget) -> None:
    """Raises for the first field in sight that holds something other than a number."""
    for field in form.findChildren(NumberField):
        if field.isVisibleTo(form) and field.isEnabled():
            field.check()
