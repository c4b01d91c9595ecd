"""A number field with a pad, on which any usual amount is one click."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QMenu, QWidgetAction

from ansage.language import _
from ansage_desktop.controls.basics import Button
from ansage_desktop.controls.fields import NumberField
from ansage_desktop.controls.layouts import with_layout
from ansage_desktop.theme import Look

_ACROSS, _MOST = 10, 50


class AmountField(NumberField):
    def __init__(self, look: Look, name: str) -> None:
        super().__init__(look, name)
        self._look = look
        self.textChanged.connect(self._align)
        self._align()
        self.setFixedWidth(look.px(156))
        self.add_arrow(look, _("Pick a number"), self._open_pad)

    def _align(self) -> None:
        """Qt hides a centred placeholder in a field that has the focus, as this one mostly does."""
        flag = Qt.AlignmentFlag
        self.setAlignment(flag.AlignCenter if self.text() else flag.AlignLeft)

    def _open_pad(self) -> None:
        pad, grid = QMenu(self), QGridLayout()
        grid.setSpacing(3)
        for number in range(1, _MOST + 1):
            button = Button(str(number), partial(self._pick, pad, number), role="choice")
            button.setFixedWidth(self._look.px(32))
            grid.addWidget(button, *divmod(number - 1, _ACROSS))
        for place, by in enumerate((10, _MOST)):
            more = Button(f"+{by}", partial(self.step, by), role="choice")
            grid.addWidget(more, _MOST // _ACROSS, place * _ACROSS // 2, 1, _ACROSS // 2)
        holder = QWidgetAction(pad)
        holder.setDefaultWidget(with_layout(grid))
        pad.addAction(holder)
        self.drop_down(pad)

    def _pick(self, pad: QMenu, number: int) -> None:
        pad.close()
        self.value = number
        self.selectAll()
