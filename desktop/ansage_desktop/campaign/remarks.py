"""A box of sentences to read, which is only as high as they need."""

from collections.abc import Iterable

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QPlainTextEdit

from ansage.language import left_to_right
from ansage_desktop.theme import Look

_LINES_IN_VIEW = 7


class Remarks(QPlainTextEdit):
    def __init__(self, look: Look, name: str) -> None:
        super().__init__()
        self._margin, self._first_lines = look.px(22), ""
        self.setObjectName("remarks")
        self.setAccessibleName(name)
        self.setReadOnly(True)
        self.setTabChangesFocus(True)
        self.setFont(look.cell)
        self.setMinimumHeight(look.px(32))
        self.hide()

    def display(self, sentences: Iterable[str]) -> None:
        lines = [left_to_right(each) for each in sentences]
        self._first_lines = "\n".join(lines[:_LINES_IN_VIEW])
        self.setPlainText("\n".join(lines))
        self.setVisible(bool(lines))
        self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def _fit(self) -> None:
        metrics, width = self.fontMetrics(), self.width() - 2 * self._margin
        text = metrics.boundingRect(0, 0, width, 0, Qt.TextFlag.TextWordWrap, self._first_lines)
        most = _LINES_IN_VIEW * metrics.lineSpacing()
        self.setMaximumHeight(min(text.height(), most) + self._margin)
