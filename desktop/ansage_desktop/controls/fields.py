"""Text fields that leave the window's keys alone unless they need them."""

import re
from collections.abc import Callable
from typing import cast

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QAction, QFocusEvent, QInputMethodEvent, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QLineEdit, QPlainTextEdit

from ansage.language import _
from ansage_desktop.controls import keys
from ansage_desktop.theme import Look

_KEY = QKeySequence.StandardKey
_NUMBER_CELL = re.compile(r'(^|[,;|])[ "]*[-+−]?\d+( ?\+ ?\d*[dwDW]\d+| ?\([^)]*\))?[ "]*($|[,;|])')
_SAMPLE = 50_000


class TextField(QLineEdit):
    is_terse = False
    """Whether what it holds is sooner typed anew than mended."""
    _selects_on_focus = False

    def __init__(self, name: str, placeholder: str | None = None) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setPlaceholderText(name if placeholder is None else placeholder)

    def event(self, event: QEvent) -> bool:
        if keys.is_shortcut_override(event) and not self.needs(cast(QKeyEvent, event)):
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
        return self.text() != self.selectedText() and not self._selects_on_focus

    def selectAll(self) -> None:
        """Once it has the focus. Without, Qt would show a caret where no key goes."""
        self._selects_on_focus = not self.hasFocus()
        if self.hasFocus():
            super().selectAll()

    def setText(self, text: str | None) -> None:
        self._selects_on_focus = False
        super().setText(text)

    def clear(self) -> None:
        """For good. Otherwise Ctrl+Z would bring the text back, and not undo its entry."""
        self.setText("")

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if self._selects_on_focus:
            self.selectAll()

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

    def add_button(
        self, look: Look, icon: str, name: str, run: Callable[[], object], *, leads: bool = False
    ) -> None:
        """A small one, inside the field."""
        side = QLineEdit.ActionPosition
        where = side.LeadingPosition if leads else side.TrailingPosition
        action = self.addAction(look.icon(icon, look.colours.muted), where)
        action.setText(name)
        action.triggered.connect(lambda: run())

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
            return not _clipboard_holds_cells()
        if key.modifiers() & Qt.KeyboardModifier.ControlModifier and keys.is_letter(key):
            return any(map(key.matches, (_KEY.Copy, _KEY.Cut, _KEY.SelectAll)))
        return True


class TextBox(QPlainTextEdit):
    """A text field of several lines."""

    left = Signal()

    def __init__(self, name: str, placeholder: str) -> None:
        super().__init__()
        self.setObjectName("typed")
        self.setAccessibleName(name)
        self.setPlaceholderText(placeholder)
        self.setTabChangesFocus(True)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.left.emit()

    def text(self) -> str:
        return self.toPlainText()

    def setText(self, text: str) -> None:
        self.setPlainText(text)

    def isModified(self) -> bool:
        return self.document().isModified()

    def setModified(self, is_modified: bool) -> None:
        self.document().setModified(is_modified)


def _clipboard_holds_cells() -> bool:
    """Tabs, or several lines with separators and a number between them, which prose lacks."""
    text = QApplication.clipboard().text()[:_SAMPLE].strip()
    separated = [line for line in text.splitlines() if re.search("[,;|]", line)]
    return "\t" in text or (len(separated) > 1 and any(map(_NUMBER_CELL.search, separated)))
