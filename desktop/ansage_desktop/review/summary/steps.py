"""The steps behind a number. Each leads into replay."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter
from PySide6.QtWidgets import QWidget

from ansage.language import _
from ansage.views.summary.contributions import Contribution
from ansage.views.summary.totals import Summary
from ansage_desktop.controls import brush, keys
from ansage_desktop.controls.basics import ElidedLabel, hint, icon_button, tooltip
from ansage_desktop.controls.layouts import column, row, with_layout
from ansage_desktop.controls.painted_table import Index, PaintedTable, Role
from ansage_desktop.theme import Look


class StepList(PaintedTable):
    sought = Signal(object)
    """With the place."""

    def __init__(self, look: Look) -> None:
        super().__init__(look, _("The steps behind this number"), _("No step adds to this."))
        self._summary: Summary | None = None
        self._contributions: list[Contribution] = []
        self.setObjectName("figures")
        self.horizontalHeader().hide()
        self.horizontalHeader().setStretchLastSection(True)
        self.verticalHeader().setDefaultSectionSize(look.px(52))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAutoScroll(True)
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        self.clicked.connect(self._seek)

    def display(self, summary: Summary, contributions: list[Contribution]) -> None:
        self.grid.setRowCount(0)
        self._summary, self._contributions = summary, contributions
        self.grid.setRowCount(len(contributions))
        self.setCurrentIndex(self.grid.index(0, 0))

    def cell_text(self, index: Index, role: int) -> str | None:
        summary, contribution = self._summary, self._contributions[index.row()]
        assert summary
        if role == Role.AccessibleDescriptionRole:
            step = _("Step {number}").format(number=contribution.place.step)
            return f"{summary.where(contribution.place)} · {step}"
        if role == Role.ToolTipRole:
            return tooltip(summary.told(contribution))
        return summary.told(contribution) if role == Role.DisplayRole else None

    def paint_cell(self, painter: QPainter, rect: QRectF, index: Index) -> None:
        look, colours, px = self.look, self.look.colours, self.look.px
        is_current = index == self.currentIndex() and self.hasFocus()
        fill, edge = (
            (colours.replay_ground, colours.replay) if is_current else (colours.ground, None)
        )
        brush.box(painter, rect.adjusted(0.5, 0.5, -px(4) - 0.5, -px(4) - 0.5), px(8), fill, edge)
        line = QRectF(rect.left() + px(12), rect.top() + px(5), rect.width() - px(24), px(18))
        where = index.data(Role.AccessibleDescriptionRole)
        brush.write(painter, line, where, look.small, colours.muted)
        brush.write(painter, line.translated(0, px(19)), index.data(), look.body, colours.text)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if keys.is_enter(event):
            self._seek(self.currentIndex())
        else:
            super().keyPressEvent(event)

    def _seek(self, index: Index) -> None:
        if index.isValid():
            self.sought.emit(self._contributions[index.row()].place)


class StepsPanel(QWidget):
    def __init__(self, look: Look, close: Callable[[], None]) -> None:
        super().__init__()
        self._close = close
        self.title, self.list = ElidedLabel("", look.strong, look.colours.text), StepList(look)
        top = row((self.title, 1), icon_button(look, "close", _("Back to the key moments"), close))
        keys_hint = hint(look, _("Click a step or press Enter to replay it. Esc goes back."))
        with_layout(column(top, (self.list, 1), keys_hint, spacing=look.px(8)), self)

    def event(self, event: QEvent) -> bool:
        """Esc closes this panel before it leaves the summary."""
        if isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Escape:
            if keys.pressed(event):
                self._close()
            event.accept()
            return True
        return super().event(event)
