"""Text and number fields that leave the window's keys alone unless they need them."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QAction, QInputMethodEvent, QKeyEvent, QKeySequence, QWheelEvent
from PySide6.QtWidgets import (
    QApplication,
    QGridLayout,
    QLineEdit,
    QMenu,
    QPlainTextEdit,
    QToolButton,
    QWidget,
    QWidgetAction,
)

from ansage.errors import AnsageError
from ansage.language import _
from ansage.notation.words import amount, amount_or_dice
from ansage.rules.dice import Amount
from ansage.wording import terms
from ansage_desktop.controls import clipboard, keys
from ansage_desktop.controls.basics import Button, restyle
from ansage_desktop.controls.layouts import with_layout
from ansage_desktop.theme import Look

_KEY = QKeySequence.StandardKey
_NOTCH = 120
_PAD_ACROSS, _PAD_MOST = 10, 50


class TextField(QLineEdit):
    def __init__(self, name: str, placeholder: str | None = None) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setPlaceholderText(name if placeholder is None else placeholder)

    def event(self, event: QEvent) -> bool:
        if (
            keys.is_shortcut_override(event)
            and isinstance(event, QKeyEvent)
            and not self.needs(event)
        ):
            event.ignore()
            return False
        return super().event(event)

    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        """What a dead key composes counts as typed, for those who follow the keys of this field."""
        if not event.commitString() or event.preeditString() or event.replacementLength():
            super().inputMethodEvent(event)
            return
        super().inputMethodEvent(QInputMethodEvent())
        for letter in event.commitString():
            plain = Qt.KeyboardModifier.NoModifier
            key = QKeyEvent(QEvent.Type.KeyPress, Qt.Key.Key_unknown, plain, letter)
            QApplication.sendEvent(self.window().focusWidget() or self, key)

    @property
    def is_begun(self) -> bool:
        """Whether the next character would add to what it holds."""
        return self.text() != self.selectedText()

    def focus_to_replace(self) -> None:
        """What is typed next takes the place of what it holds."""
        self.setFocus()
        self.selectAll()

    def type_anew(self, typed: str) -> None:
        """For typing that has begun in another field."""
        self.focus_to_replace()
        if typed:
            self.insert(typed)

    def show_eye(self, look: Look, meaning: str = "") -> QAction:
        """Tells the GM that players will read it. Hide the action while it holds a secret."""
        meaning = meaning or _("Players see this.")
        eye = QAction(look.icon("eye", look.colours.muted), meaning, self)
        self.addAction(eye, QLineEdit.ActionPosition.TrailingPosition)
        self.setAccessibleDescription(meaning)
        eye.visibleChanged.connect(
            lambda: self.setAccessibleDescription(meaning if eye.isVisible() else "")
        )
        return eye

    def add_arrow(self, look: Look, name: str, open_menu: Callable[[], None]) -> None:
        icon = look.icon("chevron", look.colours.muted)
        arrow = self.addAction(icon, QLineEdit.ActionPosition.TrailingPosition)
        arrow.setText(name)
        arrow.triggered.connect(open_menu)

    def drop_down(self, menu: QMenu) -> None:
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.popup(self.mapToGlobal(self.rect().bottomLeft()))

    def needs(self, key: QKeyEvent) -> bool:
        """Left to itself, a line edit swallows Ctrl+Z even when it is empty, and Ctrl+K too."""
        if keys.is_typing(key):
            return True
        if key.matches(_KEY.Undo):
            return self.isUndoAvailable()
        if key.matches(_KEY.Redo):
            return self.isRedoAvailable()
        if key.matches(_KEY.Paste):
            # Cells from a spreadsheet are meant for the roster, wherever the focus is.
            return not clipboard.holds_cells()
        if key.modifiers() & Qt.KeyboardModifier.ControlModifier and _is_letter(key):
            return any(map(key.matches, (_KEY.Copy, _KEY.Cut, _KEY.SelectAll)))
        return True


class NumberField(TextField):
    """Takes a number or a sum, and keeps whatever else is typed for `check_numbers` to refuse.

    A line edit, since a QSpinBox cannot be empty. Until a number is begun, letters work as the
    window's keys.
    """

    prefix = ""
    """A sign that may stand before the number."""
    unfinished = ""
    """Further last characters after which more is to come."""

    def __init__(
        self, look: Look, name: str, placeholder: str = "", *, least: int = 0, steps: bool = True
    ) -> None:
        super().__init__(name, placeholder)
        self.least, self.start = least, max(least, 0)
        self.textChanged.connect(self._show_fault)
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setFixedWidth(look.px(112 if steps else 52))
        self._steps, self._turned = steps, 0
        if steps:
            side = QLineEdit.ActionPosition
            for icon, label, by, where in (
                ("minus", _("One less"), -1, side.LeadingPosition),
                ("plus", _("One more"), 1, side.TrailingPosition),
            ):
                action = self.addAction(look.icon(icon, look.colours.muted), where)
                action.setText(label)
                action.triggered.connect(lambda _checked=False, by=by: self.step(by))
            for button in self.findChildren(QToolButton):
                button.setAutoRepeat(True)

    def read(self) -> int | None:
        """None if it is empty. Raises for what is no number."""
        typed = self.text().strip()
        return amount(typed.removeprefix(self.prefix), self.accessibleName()) if typed else None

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
        is_the_windows = is_plain and (_is_letter(key) or key.text() == "/")
        return (self.is_begun or not is_the_windows) and super().needs(key)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self._steps and (by := keys.vertical(event)):
            self.step(-by)
        else:
            super().keyPressEvent(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        """As in a spin box, a step takes a whole notch. A trackpad sends many small turns."""
        event.setAccepted(self._steps and event.angleDelta().y() != 0)
        self._turned += event.angleDelta().y()
        if self._steps and (notches := int(self._turned / _NOTCH)):
            self._turned -= notches * _NOTCH
            self.step(notches)

    def _show_fault(self) -> None:
        is_unfinished = self.text().strip()[-1:] in ("", "+", "-", self.prefix, *self.unfinished)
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


class AmountField(DiceField):
    """With a pad, on which any usual amount is one click."""

    def __init__(self, look: Look, name: str) -> None:
        super().__init__(look, name)
        self._look = look
        self.textChanged.connect(self._align)
        self._align()
        self.setFixedWidth(look.px(156))
        self.add_arrow(look, _("Pick a number"), self._open_pad)

    def _align(self) -> None:
        """Qt hides a centred placeholder in a field that has the focus, as this one mostly does."""
        flag = Qt.AlignmentFlag
        self.setAlignment(flag.AlignCenter if self.text() else flag.AlignLeft)

    def _open_pad(self) -> None:
        pad, grid = QMenu(self), QGridLayout()
        grid.setSpacing(3)
        for number in range(1, _PAD_MOST + 1):
            button = Button(str(number), partial(self._pick, pad, number), role="choice")
            button.setFixedWidth(self._look.px(32))
            grid.addWidget(button, *divmod(number - 1, _PAD_ACROSS))
        for place, by in enumerate((10, _PAD_MOST)):
            more = Button(f"+{by}", partial(self.step, by), role="choice")
            grid.addWidget(
                more, _PAD_MOST // _PAD_ACROSS, place * _PAD_ACROSS // 2, 1, _PAD_ACROSS // 2
            )
        holder = QWidgetAction(pad)
        holder.setDefaultWidget(with_layout(grid))
        pad.addAction(holder)
        self.drop_down(pad)

    def _pick(self, pad: QMenu, number: int) -> None:
        pad.close()
        self.value = number
        self.selectAll()


class TextBox(QPlainTextEdit):
    """A text field of several lines."""

    def __init__(self, name: str, placeholder: str) -> None:
        super().__init__()
        self.setObjectName("typed")
        self.setAccessibleName(name)
        self.setPlaceholderText(placeholder)
        self.setTabChangesFocus(True)

    def text(self) -> str:
        return self.toPlainText()

    def setText(self, text: str) -> None:
        self.setPlainText(text)

    def isModified(self) -> bool:
        return self.document().isModified()

    def setModified(self, is_modified: bool) -> None:
        self.document().setModified(is_modified)


def check_numbers(form: QWidget) -> None:
    """Raises for the first field in sight that holds something other than a number."""
    for field in form.findChildren(NumberField):
        if field.isVisibleTo(form) and field.isEnabled():
            field.check()


def _is_letter(key: QKeyEvent) -> bool:
    return Qt.Key.Key_A <= key.key() <= Qt.Key.Key_Z
