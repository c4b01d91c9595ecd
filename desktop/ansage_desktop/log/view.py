"""The log's lines, laid out from the bottom up so that only those in view are ever worded."""

from PySide6.QtCore import QPointF, QRectF, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QStaticText
from PySide6.QtWidgets import QAbstractButton

from ansage.history.step import Step
from ansage.language import _
from ansage_desktop.controls import brush, keys
from ansage_desktop.controls.painted_table import Index, PaintedTable, Role
from ansage_desktop.log.lines import LineKind, LogLine, LogLines
from ansage_desktop.theme import Look

_GUTTER = 44


class LogList(PaintedTable):
    """The scroll bar counts lines, and names the lowest one in view."""

    picked = Signal(object)

    def __init__(self, look: Look) -> None:
        self.content = LogLines()
        self.in_view = range(0)
        """The lines that are shown. One that would be cut at the top is left out."""
        self._moment: Step | None = None
        super().__init__(look, _("Log"), _("No step matches."))
        self.setObjectName("log")
        self.grid.setHorizontalHeaderLabels([_("Log")])
        for part in (self.horizontalHeader(), *self.findChildren(QAbstractButton)):
            part.hide()
        self.verticalHeader().setMinimumSectionSize(0)
        self.verticalHeader().setDefaultSectionSize(look.px(22))
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        brush.opaque(self.viewport())
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        self.setMinimumHeight(look.px(24))

    def display(self, moment: Step | None) -> None:
        self._moment = moment
        self.grid.setRowCount(len(self.content.lines))
        self.doItemsLayout()
        self.setCurrentIndex(self.grid.index(self._shown_line(), 0))

    def neighbour(self, by: int) -> Step | None:
        """The step above or below the one shown. From the live fight, the last one."""
        lines, moment = self.content.lines, self._moment
        index = self.content.index_of(moment) if moment else None
        if index is None:
            index, by = (len(lines), -1) if moment is None else (-1, 1)
        elif by < 0 and lines[index].step is not moment:
            index += 1
        ahead = (lines[at] for at in range(index + by, len(lines) if by > 0 else -1, by))
        return next((line.step for line in ahead if line.kind is not LineKind.HEADING), None)

    def cell_text(self, index: Index, role: int) -> str | None:
        line = self.content.lines[index.row()]
        if role == Role.AccessibleDescriptionRole and line.kind is LineKind.STEP:
            step = _("Step {number} is struck.") if self._is_struck(line) else _("Step {number}")
            return step.format(number=line.step.number)
        is_text = role in (Role.DisplayRole, Role.AccessibleTextRole)
        return self.content.text(line) if is_text else None

    def paint_cell(self, painter: QPainter, rect: QRectF, index: Index) -> None:
        if index.row() not in self.in_view:
            return
        look, colours, px, lines = self.look, self.look.colours, self.look.px, self.content.lines
        line = lines[index.row()]
        if line.kind is LineKind.HEADING:
            text, inside = self.content.text(line).upper(), rect.adjusted(px(14), px(3), 0, 0)
            ink = colours.teal if line.begins_variation else colours.muted
            brush.write(painter, inside, text, look.caption, ink)
            return
        is_shown, is_step = line.step is self._moment, line.kind is LineKind.STEP
        is_newest = is_step and self._moment is None and line is lines[-1]
        if is_shown:
            inside = rect.adjusted(px(6), 0.5, -px(2), -0.5)
            brush.box(painter, inside, px(6), colours.replay_ground, colours.replay)
        gutter = QRectF(0, rect.top() + px(3), px(_GUTTER - 9), px(16))
        number = str(line.step.number) if is_step else "↩"
        brush.write(painter, gutter, number, look.tag, colours.muted, brush.RIGHT)
        font = look.struck if is_step and self._is_struck(line) else look.cell
        ink = colours.text if is_shown or is_newest else colours.muted
        brush.place(painter, QPointF(px(_GUTTER), gutter.top()), self._wrapped(line), font, ink)

    def paintEvent(self, event: QPaintEvent) -> None:
        brush.painting(self.viewport(), self.look.colours.card).end()
        super().paintEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if (index := self.rowAt(round(event.position().y()))) in self.in_view:
            self.picked.emit(self.content.lines[index].step)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        by = keys.vertical(event) or -keys.is_enter(event)
        if by and (step := self.neighbour(by)):
            self.picked.emit(step)
        else:
            event.ignore()

    def updateGeometries(self) -> None:
        """Qt calls this when the size or the lines have changed."""
        size, last, shown = self.viewport().size(), self.grid.rowCount() - 1, self._shown_line()
        self._text_width = max(size.width() - self.look.px(_GUTTER + 6), 40)
        for header in (self.verticalHeader(), self.horizontalHeader()):
            header.resize(size)  # Even when hidden, they bound what the table paints.
        self.setColumnWidth(0, size.width())
        self._scroll_to(min(self.verticalScrollBar().value(), last) if self._moment else last)
        # With room for it, a little of what follows is shown too.
        for lowest in (min(shown + 2, last), shown):
            if shown not in self.in_view:
                self._scroll_to(lowest)

    def scrollContentsBy(self, _dx: int, _dy: int) -> None:
        # The bar's minimum is a guess until the first lines are measured.
        bar = self.verticalScrollBar()
        self._scroll_to(0 if bar.value() == bar.minimum() else bar.value())

    def _scroll_to(self, lowest: int) -> None:
        """Measures the lines that come into view. The others keep the height that they had."""
        header, bar, count = self.verticalHeader(), self.verticalScrollBar(), self.grid.rowCount()
        first, end, room = lowest + 1, lowest + 1, self.viewport().height()
        with QSignalBlocker(header), QSignalBlocker(bar):
            while first > 0 and (room >= self._measure(first - 1) or first == end):
                first -= 1
                room -= header.sectionSize(first)
            # The top of the log hangs from the top of the view.
            while first == 0 and end < count and (room := room - self._measure(end)) >= 0:
                end += 1
            header.setOffset(header.sectionPosition(first) - room if first else 0)
            first_page = self.rowAt(self.viewport().height() - header.offset()) if first else end
            bar.setRange(max(first_page - 1, 0), max(count - 1, 0))
            bar.setPageStep(max(first_page, 1))
            bar.setValue(end - 1)
        self.in_view = range(first, end)
        self.viewport().update()

    def _measure(self, index: int) -> int:
        line, px = self.content.lines[index], self.look.px
        is_heading = line.kind is LineKind.HEADING
        height = px(22) if is_heading else round(self._wrapped(line).size().height()) + px(7)
        self.setRowHeight(index, height)
        return height

    def _wrapped(self, line: LogLine) -> QStaticText:
        return brush.wrapped(self.content.text(line), self.look.cell, self._text_width)

    def _is_struck(self, line: LogLine) -> bool:
        return self.content.struck.get(line.step.number, False)

    def _shown_line(self) -> int:
        index = self.content.index_of(self._moment) if self._moment else None
        last = self.grid.rowCount() - 1
        return last if index is None else min(index, last)
