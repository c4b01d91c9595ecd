"""The frame of the windows that open over the GM's."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QDialog, QLayout, QWidget

from ansage import AnsageError, explain
from ansage.language import _
from ansage_desktop.controls.basics import Button, Label, column, row, with_layout

if TYPE_CHECKING:
    from ansage_desktop.main_window.window import MainWindow


class Overlay(QDialog):
    def __init__(self, window: "MainWindow", title: str, width: int, height: int = 0) -> None:
        super().__init__(window)
        self.gm, self.look, self.controller = window, window.look, window.controller
        self.setWindowTitle(title)
        self.heading = Label(title, self.look.heading)
        self.message = Label("", self.look.cell, self.look.colours.enemy, wrap=True)
        self.message.hide()
        self._wanted = QSize(self.look.px(width), self.look.px(height))

    def lay_out(
        self,
        *parts: QWidget | QLayout | tuple[QWidget, int],
        left: tuple[Button, ...] = (),
        right: tuple[Button, ...],
    ) -> None:
        px = self.look.px
        for button in right:
            button.setMinimumWidth(max(px(100), button.sizeHint().width()))
        footer = row(*left, None, *right, spacing=px(8))
        layout = column(self.heading, *parts, self.message, footer, spacing=px(10))
        with_layout(layout, self, (px(18), px(14)))
        size = self._wanted.expandedTo(
            QSize(
                0, 0 if self._wanted.height() else layout.totalHeightForWidth(self._wanted.width())
            )
        )
        self.resize(size.boundedTo(self.screen().availableSize() - QSize(40, 60)))

    def primary_button(self, text: str, run: Callable[[], object]) -> Button:
        button = Button(text, run, "⏎", "primary")
        button.setDefault(True)
        return button

    def close_button(self, text: str = "") -> Button:
        return Button(text or _("Close"), self.reject, _("Esc"))

    def hint(self, text: str = "") -> Label:
        return Label(text, self.look.cell, self.look.colours.muted, wrap=True)

    def finish(self, work: Callable[[], object]) -> None:
        if self.attempt(work):
            self.accept()

    def attempt(self, work: Callable[[], object]) -> bool:
        try:
            work()
        except AnsageError as error:
            self.message.set_text_or_hide(f"⚠ {explain(error)}", self.look.colours.enemy)
            return False
        self.message.hide()
        return True
