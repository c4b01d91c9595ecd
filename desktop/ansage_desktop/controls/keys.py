"""What a key press means, for widgets that read keys themselves."""

import string
import sys
from collections.abc import Callable
from functools import partial
from typing import TypeAlias

from PySide6.QtCore import QEvent, QKeyCombination, QObject, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QWidget

from ansage.language import pgettext

# There F11 shows the desktop, and a MacBook has no forward Delete. Qt itself turns Ctrl into Cmd.
_ON_A_MAC = {"F11": "Ctrl+Shift+P", "Del": "Ctrl+Backspace"}
_MODIFIER = Qt.KeyboardModifier
_SIGNS = frozenset(string.punctuation)

Bindings: TypeAlias = dict[str, Callable[[], object]]
"""What each key runs, by its name in Qt's portable spelling."""


def pressed(event: QEvent) -> int | None:
    is_press = event.type() == QEvent.Type.KeyPress
    return event.key() if is_press and isinstance(event, QKeyEvent) else None


def vertical(event: QEvent) -> int:
    """-1 for ↑, 1 for ↓, and 0 for anything else."""
    key = pressed(event)
    return (key == Qt.Key.Key_Down) - (key == Qt.Key.Key_Up)


def horizontal(event: QEvent) -> int:
    key = pressed(event)
    return (key == Qt.Key.Key_Right) - (key == Qt.Key.Key_Left)


def is_enter(event: QEvent) -> bool:
    return pressed(event) in (Qt.Key.Key_Return, Qt.Key.Key_Enter)


def is_letter(key: QKeyEvent) -> bool:
    return Qt.Key.Key_A <= key.key() <= Qt.Key.Key_Z


def modifiers(key: QKeyEvent) -> Qt.KeyboardModifier:
    """Those that are held down. A Mac also marks each arrow key as one of the keypad."""
    return key.modifiers() & ~(_MODIFIER.KeypadModifier | _MODIFIER.GroupSwitchModifier)


def is_typing(key: QKeyEvent) -> bool:
    """Also with AltGr, which arrives as Ctrl+Alt on Windows, and with a Mac's Option key."""
    alt_gr = _MODIFIER.ControlModifier | _MODIFIER.AltModifier
    typing = (_MODIFIER.NoModifier, _MODIFIER.AltModifier if sys.platform == "darwin" else alt_gr)
    return bool(key.text()) and key.text().isprintable() and key.modifiers() & alt_gr in typing


def typed(event: QEvent) -> str:
    """The character that a key press types, if any."""
    return (
        event.text() if isinstance(event, QKeyEvent) and pressed(event) and is_typing(event) else ""
    )


def is_shortcut_override(event: QEvent) -> bool:
    """Qt asks the focused widget whether it wants a key, before it runs a shortcut."""
    return event.type() == QEvent.Type.ShortcutOverride


def sequence(key: str) -> QKeySequence:
    """From Qt's portable spelling to what is pressed for it on this system."""
    return QKeySequence(_ON_A_MAC.get(key, key) if sys.platform == "darwin" else key)


def matches(event: QKeyEvent, key: str) -> bool:
    return _struck(event) == sequence(key)


def _struck(event: QKeyEvent) -> QKeySequence:
    """A sign is known by what it types, since each keyboard has it somewhere else."""
    if event.text() in _SIGNS and is_typing(event):
        return QKeySequence(ord(event.text()))
    key = Qt.Key.Key_Return if event.key() == Qt.Key.Key_Enter else Qt.Key(event.key())
    return QKeySequence(QKeyCombination(modifiers(event), key))


def up_and_down(move: Callable[[int], object]) -> Bindings:
    return {"Up": partial(move, -1), "Down": partial(move, 1)}


def bind(widget: QWidget, bindings: Bindings, when: Callable[[], object] = lambda: True) -> None:
    """For keys that come to this widget. They go before its own use for them, and the window's."""
    widget.installEventFilter(_Bound(widget, bindings, when))


class _Bound(QObject):
    def __init__(self, widget: QWidget, bindings: Bindings, when: Callable[[], object]) -> None:
        super().__init__(widget)
        self._runs, self._when = {sequence(key): run for key, run in bindings.items()}, when

    def eventFilter(self, _widget: QObject, event: QEvent) -> bool:
        if not (isinstance(event, QKeyEvent) and (pressed(event) or is_shortcut_override(event))):
            return False
        if (run := self._runs.get(_struck(event))) is None or not self._when():
            return False
        event.accept()
        if pressed(event):
            run()
        return True


def in_menu(text: str, keys: str) -> str:
    """With the first of its keys. A Mac's menu shows that by itself."""
    named = [] if sys.platform == "darwin" else keys.split()[:1]
    return "\t".join([text, *map(shown, named)])


def shown(key: str) -> str:
    """From Qt's portable spelling to the one on the GM's keyboard."""
    if sys.platform == "darwin":
        return sequence(key).toString(QKeySequence.SequenceFormat.NativeText)
    names = {
        "Ctrl": pgettext("key", "Ctrl"),
        "Shift": pgettext("key", "Shift"),
        "Del": pgettext("key", "Del"),
        "Ins": pgettext("key", "Ins"),
        "Home": pgettext("key", "Home"),
        "End": pgettext("key", "End"),
        "PgUp": pgettext("key", "PgUp"),
        "PgDown": pgettext("key", "PgDown"),
        "Space": pgettext("key", "Space"),
    } | {"Return": "Enter", "Left": "←", "Right": "→", "Up": "↑", "Down": "↓"}
    return "+".join(names.get(part, part) for part in key.split("+"))
