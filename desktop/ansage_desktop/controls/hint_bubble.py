"""A passing remark over the window, which moves nothing and takes no focus."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QWidget

from ansage_desktop.controls.basics import Label

_MILLISECONDS = 4000


class HintBubble(Label):
    def __init__(self, over: QWidget) -> None:
        super().__init__(wrap=True)
        self.setParent(over)
        self.setObjectName("bubble")
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._over, self._timer = over, QTimer(self, singleShot=True, interval=_MILLISECONDS)
        self._timer.timeout.connect(self.hide)
        self.hide()

    def say(self, text: str) -> None:
        self.set_text(text)
        self.ensurePolished()
        room, metrics = self._over.size(), self.fontMetrics()
        width = min(metrics.size(0, text).width() + 3 * metrics.height(), room.width() * 2 // 3)
        height = self.heightForWidth(width)
        self.setGeometry(
            (room.width() - width) // 2, room.height() * 5 // 6 - height, width, height
        )
        self.show()
        self.raise_()
        self._timer.start()
