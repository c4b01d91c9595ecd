"""A short list in which each line can be ticked."""

from collections.abc import Iterable
from typing import Generic, TypeVar

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QListWidget, QListWidgetItem

from ansage.language import left_to_right
from ansage_desktop.controls import keys
from ansage_desktop.controls.basics import tooltip
from ansage_desktop.theme import Look

_LEAST_ROWS = 3

T = TypeVar("T")


class TickList(QListWidget, Generic[T]):
    """A click anywhere on a line ticks it, as does Space."""

    def __init__(self, look: Look, name: str, most_rows: int) -> None:
        super().__init__()
        self._row_height, self._most_rows, self._values = look.px(30), most_rows, list[T]()
        self.setAccessibleName(name)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.itemPressed.connect(_toggle)

    @property
    def ticked(self) -> list[T]:
        return [each for row, each in enumerate(self._values) if _is_ticked(self.item(row))]

    def offer(self, lines: Iterable[tuple[T, str, bool]]) -> None:
        self.clear()
        self._values = []
        for value, text, is_ticked in lines:
            self._values.append(value)
            item = QListWidgetItem(left_to_right(text), self)
            item.setFlags(item.flags() & ~Qt.ItemFlag.ItemIsUserCheckable)
            item.setSizeHint(QSize(0, self._row_height))
            item.setToolTip(tooltip(text))
            item.setCheckState(Qt.CheckState.Checked if is_ticked else Qt.CheckState.Unchecked)
        self.setMinimumHeight(self._height_for(_LEAST_ROWS))
        self.setMaximumHeight(self._height_for(self._most_rows))

    def sizeHint(self) -> QSize:
        return QSize(super().sizeHint().width(), self.maximumHeight())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if keys.pressed(event) == Qt.Key.Key_Space and (item := self.currentItem()):
            _toggle(item)
        else:
            super().keyPressEvent(event)

    def _height_for(self, rows: int) -> int:
        return self._row_height * min(self.count(), rows) + 6


def _is_ticked(item: QListWidgetItem) -> bool:
    return item.checkState() == Qt.CheckState.Checked


def _toggle(item: QListWidgetItem) -> None:
    item.setCheckState(Qt.CheckState.Unchecked if _is_ticked(item) else Qt.CheckState.Checked)
