"""The log's lines, painted from the bottom up so that only those in view are ever worded."""

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import (
    QKeyEvent,
    QMouseEvent,
    QPaintEvent,
    QResizeEvent,
    QStaticText,
    QTransform,
)
from PySide6.QtWidgets import QAbstractScrollArea, QFrame

from ansage.history.history import History
from ansage.history.records import StepStruck
from ansage.history.step import Step
from ansage.language import _
from ansage_desktop.controls import brush, keys
from ansage_desktop.log.lines import LogLine, LogLines, Sort
from ansage_desktop.theme import Look

_GUTTER = 44


class LogList(QAbstractScrollArea):
    """The scroll bar counts lines, and names the lowest one in view."""

    picked = Signal(object)

    def __init__(self, look: Look) -> None:
        super().__init__()
        self._look, self.content = look, LogLines()
        self._moment: Step | None = None
        self._struck: dict[int, bool] = {}
        """For each revised step's number, whether it was struck rather than corrected."""
        self._shaped: dict[str, QStaticText] = {}
        self.setAccessibleName(_("Log"))
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        brush.opaque(self.viewport())
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        self.setMinimumHeight(look.px(24))

    def display(self, history: History, moment: Step | None) -> None:
        self._moment = moment
        revisions = (each.revision for each in history.head.rewrites)
        self._struck = {each.step: isinstance(each, StepStruck) for each in revisions}
        index = self._scroll_to_moment()
        if self.content.lines:
            self.setAccessibleDescription(self.content.text(self.content.lines[index]))
        self.viewport().update()

    def neighbour(self, by: int) -> Step | None:
        """The step above or below the one shown. From the live fight, the last one."""
        lines, moment = self.content.lines, self._moment
        index = self.content.index_of(moment) if moment else None
        if index is None:
            index, by = (len(lines), -1) if moment is None else (-1, 1)
        elif by < 0 and lines[index].step is not moment:
            index += 1
        ahead = range(index + by, len(lines) if by > 0 else -1, by)
        return next((lines[at].step for at in ahead if lines[at].sort is not Sort.HEADING), None)

    def in_view(self) -> list[tuple[int, QRectF]]:
        """Whole lines only."""
        lines, view = self.content.lines, self.viewport()
        placed, bottom = list[tuple[int, QRectF]](), float(view.height())
        for index in range(min(self.verticalScrollBar().value(), len(lines) - 1), -1, -1):
            height = self._height(lines[index])
            if placed and height > bottom:
                return placed
            bottom -= height
            placed.append((index, QRectF(0, bottom, view.width(), height)))
        # A short log hangs from the top.
        return [(index, rect.translated(0, -bottom)) for index, rect in placed]

    def paintEvent(self, _event: QPaintEvent) -> None:
        look, colours, px, lines = self._look, self._look.colours, self._look.px, self.content.lines
        with brush.painting(self.viewport(), colours.card) as painter:
            if not lines:
                whole = QRectF(self.viewport().rect())
                brush.write(
                    painter, whole, _("No step matches."), look.cell, colours.muted, brush.CENTRE
                )
            for index, rect in self.in_view():
                line = lines[index]
                if line.sort is Sort.HEADING:
                    heading = rect.adjusted(px(14), px(3), 0, 0)
                    brush.write(painter, heading, line.text.upper(), look.caption, colours.muted)
                    continue
                is_shown = line.step is self._moment
                is_newest = self._moment is None and index == len(lines) - 1
                if is_shown:
                    inside = rect.adjusted(px(6), 0.5, -px(2), -0.5)
                    brush.box(painter, inside, px(6), colours.replay_ground, colours.replay)
                is_step = line.sort is Sort.STEP
                number = QRectF(0, rect.top() + px(3), px(_GUTTER - 9), px(16))
                label = str(line.step.number) if is_step else "↩"
                brush.write(painter, number, label, look.tag, colours.muted, brush.RIGHT)
                is_struck = is_step and self._struck.get(line.step.number)
                painter.setFont(look.struck if is_struck else look.cell)
                painter.setPen(
                    colours.text if is_shown or (is_newest and is_step) else colours.muted
                )
                brush.place(painter, px(_GUTTER), rect.top() + px(3), self._shape(line))

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self._shaped = {}
        self._scroll_to_moment()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        for index, rect in self.in_view():
            if rect.contains(event.position()):
                self.picked.emit(self.content.lines[index].step)
                return

    def keyPressEvent(self, event: QKeyEvent) -> None:
        by = keys.vertical(event) or -keys.is_enter(event)
        if by and (step := self.neighbour(by)):
            self.picked.emit(step)
        else:
            event.ignore()

    def _scroll_to_moment(self) -> int:
        """Returns its line, which in the live fight is the last."""
        bar = self.verticalScrollBar()
        self._fit_bar()
        index = self.content.index_of(self._moment) if self._moment else None
        if index is None:
            bar.setValue(bar.maximum())
            return -1
        # With room for it, a little of what follows is shown too.
        for lowest in (index + 2, index):
            if index not in dict(self.in_view()):
                bar.setValue(lowest)
        return index

    def _fit_bar(self) -> None:
        lines, room, first_page = self.content.lines, self.viewport().height(), 0
        while first_page < len(lines) and (room := room - self._height(lines[first_page])) >= 0:
            first_page += 1
        self.verticalScrollBar().setRange(max(first_page - 1, 0), max(len(lines) - 1, 0))
        self.verticalScrollBar().setPageStep(max(first_page, 1))

    def _height(self, line: LogLine) -> int:
        if line.sort is Sort.HEADING:
            return self._look.px(22)
        return round(self._shape(line).size().height()) + self._look.px(7)

    def _shape(self, line: LogLine) -> QStaticText:
        text = self.content.text(line)
        if line.sort is Sort.STEP and self._struck.get(line.step.number) is False:
            text = _("{sentence} (corrected later)").format(sentence=text)
        if text not in self._shaped:
            if len(self._shaped) > 500:
                self._shaped = {}
            shaped = self._shaped[text] = QStaticText(brush.unbroken(text))
            shaped.setTextFormat(Qt.TextFormat.PlainText)
            shaped.setTextWidth(max(self.viewport().width() - self._look.px(_GUTTER + 6), 40))
            shaped.prepare(QTransform(), self._look.cell)
        return self._shaped[text]
