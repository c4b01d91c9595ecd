"""Answers a key that nothing in the window has a use for."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QWidget

from ansage.language import _
from ansage_desktop.action import Actions
from ansage_desktop.controls import keys


class IdleKeys(QObject):
    """A key reaches the window only if no shortcut and no field has taken it."""

    def __init__(self, window: QWidget, actions: Actions) -> None:
        super().__init__(window)
        self._actions = actions
        window.installEventFilter(self)

    def eventFilter(self, window: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent):
            is_letter = Qt.Key.Key_A <= event.key() <= Qt.Key.Key_Z
            # Lists and number fields swallow letters, so those are caught as Qt offers them around.
            if keys.pressed(event) or (is_letter and keys.is_shortcut_override(event)):
                self._answer(window, event)
        return False

    def _answer(self, window: QObject, event: QKeyEvent) -> None:
        actions, key = self._actions, QKeySequence(event.keyCombination())
        owners = (each.parent() for each in window.findChildren(QShortcut) if each.key() == key)
        if any(isinstance(owner, QWidget) and owner.isVisible() for owner in owners):
            return
        meant = [
            each for each in actions.by_id.values() if key in map(keys.sequence, each.keys.split())
        ]
        if meant and not any(each.is_enabled for each in meant):
            actions.explain(*meant)
        elif not meant and keys.is_typing(event) and event.text().isalpha():
            text = _("{key} does nothing here. {palette} lists all commands.")
            actions.say(text.format(key=event.text().upper(), palette=actions.key_of("palette")))
