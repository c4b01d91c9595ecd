"""Text and number fields that leave the window's keys alone unless they need them."""

from PySide6.QtCore import QEvent, QRegularExpression, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QRegularExpressionValidator, QWheelEvent
from PySide6.QtWidgets import QLineEdit, QToolButton

from ansage.language import _
from ansage_desktop.controls import clipboard, keys
from ansage_desktop.theme import Look

_KEY = QKeySequence.StandardKey
_NOTCH = 120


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

    def needs(self, key: QKeyEvent) -> bool:
        """Left to itself, a line edit swallows Ctrl+Z even when it is empty, and Ctrl+K too."""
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
    """A line edit, since a QSpinBox cannot be empty. Letters work as the window's keys."""

    def __init__(
        self, look: Look, name: str, placeholder: str = "", *, least: int = 0, steps: bool = True
    ) -> None:
        super().__init__(name, placeholder)
        self.least, self.start = least, max(least, 0)
        self.accepts("-?[0-9]{0,7}" if least < 0 else "[0-9]{0,7}")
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

    def accepts(self, pattern: str) -> None:
        self.setValidator(QRegularExpressionValidator(QRegularExpression(pattern), self))

    @property
    def value(self) -> int | None:
        digits = self.text().lstrip("=")
        return int(digits) if digits.strip("-") else None

    @value.setter
    def value(self, number: int | None) -> None:
        self.setText("" if number is None else str(number))

    def step(self, by: int) -> None:
        self.value = max(self.least, (self.start if self.value is None else self.value) + by)
        self.selectAll()

    def needs(self, key: QKeyEvent) -> bool:
        is_plain = not key.modifiers() & Qt.KeyboardModifier.ControlModifier
        return not (is_plain and (_is_letter(key) or key.text() == "/")) and super().needs(key)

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


def _is_letter(key: QKeyEvent) -> bool:
    return Qt.Key.Key_A <= key.key() <= Qt.Key.Key_Z
