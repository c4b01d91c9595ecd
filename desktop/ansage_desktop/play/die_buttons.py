"""The results that a die can show, as buttons for a GM who plays by mouse."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QWidget

from ansage_desktop.controls.basics import Button
from ansage_desktop.controls.layouts import discard, with_layout

_MOST, _MOST_IN_A_ROW = 24, 12


class DieButtons(QWidget):
    def __init__(self, pick: Callable[[int], object]) -> None:
        super().__init__()
        self._pick, self._results = pick, range(0)
        self._grid = QGridLayout()
        self._grid.setSpacing(3)
        with_layout(self._grid, self)

    def offer(self, results: range) -> None:
        if results == self._results:
            return
        self._results = results
        for old in self.findChildren(Button):
            discard(old)
        self.setVisible(len(results) <= _MOST)
        across = len(results) if len(results) <= _MOST_IN_A_ROW else -(-len(results) // 2)
        for index, result in enumerate(results if len(results) <= _MOST else ()):
            button = Button(str(result), partial(self._pick, result), role="choice")
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            self._grid.addWidget(button, *divmod(index, across))
