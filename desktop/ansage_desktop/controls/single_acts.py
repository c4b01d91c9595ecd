"""One physical act does one thing, be it a double click or a key that is held down."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QMouseEvent, QWindow
from PySide6.QtWidgets import QAbstractButton, QApplication, QWidget

from ansage_desktop.controls import keys
from ansage_desktop.controls.basics import Button

_KEY = Qt.Key
_STEPPING = (
    *(_KEY.Key_Left, _KEY.Key_Right, _KEY.Key_Up, _KEY.Key_Down),
    *(_KEY.Key_PageUp, _KEY.Key_PageDown, _KEY.Key_Tab, _KEY.Key_Backtab),
)
_UNDOING = (QKeySequence.StandardKey.Undo, QKeySequence.StandardKey.Redo)


class SingleActs(QObject):
    """Hears what reaches any window before its shortcuts and widgets do, and drops the echoes."""

    def __init__(self, owner: QWidget) -> None:
        super().__init__(owner)
        self._typed_into: QWidget | None = None
        self._released = (0, 0)
        self._clicked: tuple[QWidget | None, QWidget | None] = (None, None)
        """What the last two presses of a mouse button landed on."""
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusWindowChanged.connect(self._watch)

    def spend(self) -> None:
        """The key that is down has had its effect, so it does not even go on typing."""
        self._typed_into = None

    def eventFilter(self, window: QObject, event: QEvent) -> bool:
        kind = event.type()
        if isinstance(event, QKeyEvent) and kind == QEvent.Type.KeyRelease:
            self._released = (event.key(), event.timestamp())
        elif isinstance(event, QKeyEvent):
            if not self._is_repeated(event):
                self._typed_into = QApplication.focusWidget()
            elif not self._may_repeat(event):
                event.accept()
                return True
        elif isinstance(event, QMouseEvent) and kind == QEvent.Type.MouseButtonPress:
            top = next(
                each for each in QApplication.topLevelWidgets() if each.windowHandle() is window
            )
            self._clicked = (self._clicked[1], top.childAt(event.position().toPoint()))
        return kind == QEvent.Type.MouseButtonDblClick and not self._may_click_again()

    def _watch(self, window: QWindow | None) -> None:
        if window:
            window.installEventFilter(self)

    def _is_repeated(self, key: QKeyEvent) -> bool:
        """X11 repeats with a release and a press at one instant. Qt does not always notice."""
        is_at_once = bool(key.timestamp()) and self._released == (key.key(), key.timestamp())
        return key.isAutoRepeat() or is_at_once

    def _may_repeat(self, key: QKeyEvent) -> bool:
        if key.key() in _STEPPING or any(map(key.matches, _UNDOING)):
            return True
        field = QApplication.focusWidget()
        if not (field and field is self._typed_into):
            return False
        is_editing = keys.is_typing(key) or key.key() in (_KEY.Key_Backspace, _KEY.Key_Delete)
        return is_editing and field.testAttribute(Qt.WidgetAttribute.WA_InputMethodEnabled)

    def _may_click_again(self) -> bool:
        """Only on what the first click was for, and on a button only if it is made for that."""
        first, second = self._clicked
        if first is second and isinstance(second, QAbstractButton):
            return second.autoRepeat() or (isinstance(second, Button) and second.repeats)
        return first is second
