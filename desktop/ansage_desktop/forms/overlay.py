"""The frame of the windows that open over the GM's."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QDialog

from ansage.language import _
from ansage_desktop.context import Context
from ansage_desktop.controls.basics import Button, Label
from ansage_desktop.controls.layouts import Piece, column, row, with_layout
from ansage_desktop.forms.refusals import Complaint


class Overlay(QDialog):
    def __init__(self, context: Context, title: str, width: int, height: int = 0) -> None:
        super().__init__(context.content)
        self.context, self.look, self.controller = context, context.look, context.controller
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        # The "Not saved" bar now holds the entries, and Enter here would make them twice.
        self.controller.not_saved.connect(self.reject)
        self.setWindowTitle(title)
        self.heading = Label(title, self.look.heading)
        self.message = Complaint(self.look)
        self._width, self._height = self.look.px(width), self.look.px(height)

    def lay_out(self, *parts: Piece, left: Sequence[Button] = (), right: Sequence[Button]) -> None:
        px = self.look.px
        for button in right:
            button.setMinimumWidth(max(px(100), button.sizeHint().width()))
        footer = row(*left, None, *right, spacing=px(8))
        layout = column(self.heading, *parts, self.message, footer, spacing=px(10))
        with_layout(layout, self, (px(18), px(14)))
        size = QSize(self._width, self._height or layout.totalHeightForWidth(self._width))
        self.resize(size.boundedTo(self.screen().availableSize() - QSize(40, 60)))

    def primary_button(self, text: str, run: Callable[[], object]) -> Button:
        button = Button(text, run, "⏎", "primary")
        button.setDefault(True)
        return button

    def close_button(self, text: str = "") -> Button:
        return Button(text or _("Close"), self.reject, _("Esc"))
