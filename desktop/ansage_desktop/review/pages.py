"""The pages of the review. Whatever is clicked leads to its moment."""

from msgspec import Struct
from msgspec.structs import replace
from PySide6.QtCore import QEvent, QModelIndex, QRectF, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QColor, QFontMetricsF, QKeyEvent, QMouseEvent, QPainter
from PySide6.QtWidgets import (
    QHeaderView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableWidget,
    QTableWidgetItem,
)

from ansage.history.history import History
from ansage.language import _, left_to_right
from ansage.views import rounds_table
from ansage_desktop.context import Context
from ansage_desktop.controller import Controller
from ansage_desktop.controls import brush, keys
from ansage_desktop.controls.basics import tooltip
from ansage_desktop.controls.painted_table import Index
from ansage_desktop.theme import Look

_WRAPPED = Qt.TextFlag.TextWordWrap.value


class Pair(Struct, frozen=True):
    """A cell of two texts and perhaps a footnote, each with the step that it leads to."""

    upper: str
    lower: str = ""
    upper_step: int | None = None
    lower_step: int | None = None
    lower_ink: QColor | None = None
    footnote: str = ""
    footnote_step: int | None = None


class Page(QTableWidget):
    sought = Signal(int)
    _controller: Controller

    def __init__(self, look: Look, name: str) -> None:
        super().__init__()
        self.look, self.pairs = look, dict[tuple[int, int], Pair]()
        self._filled_for: object = None
        self._position = 0
        self._fitting = QTimer(self, singleShot=True)
        self._fitting.timeout.connect(self.resizeRowsToContents)
        self.setAccessibleName(name)
        self.setFont(look.cell)
        self.setItemDelegate(_TwoTexts(self))
        self.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.setSelectionMode(QTableWidget.SelectionMode.NoSelection)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setTabKeyNavigation(False)
        self.setCornerButtonEnabled(False)
        self.setHorizontalScrollMode(QTableWidget.ScrollMode.ScrollPerPixel)
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        self.setVerticalScrollMode(QTableWidget.ScrollMode.ScrollPerPixel)
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.horizontalHeader().sectionResized.connect(self._fit_soon)
        self.verticalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignTop)
        self.verticalHeader().setMaximumWidth(look.px(150))
        self.verticalHeader().setTextElideMode(Qt.TextElideMode.ElideRight)
        self.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        self.horizontalHeader().setMinimumSectionSize(look.px(150))
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)

    def fill(self, history: History) -> None:
        raise NotImplementedError

    def display(self) -> None:
        history, position = self._controller.history, self._controller.position
        if self._filled_for != (history, history.head.id):
            self._filled_for, self.pairs = (history, history.head.id), {}
            self.clear()
            self.fill(history)
            self._fit_soon()
        self._position = position
        for (row, column), pair in self.pairs.items():
            if self.is_shown(pair):
                self.scrollTo(self.model().index(row, column))
                break
        self.viewport().update()

    def pair_at(self, index: Index) -> Pair:
        return self.pairs.get((index.row(), index.column()), Pair(""))

    def is_shown(self, pair: Pair) -> bool:
        return self._position in (pair.upper_step, pair.lower_step, pair.footnote_step)

    def shape(self, rows: list[str], columns: list[str]) -> None:
        self.setRowCount(len(rows))
        self.setColumnCount(len(columns))
        short = (brush.shortened(name, self.look.strong, self.look.px(132)) for name in rows)
        self.setVerticalHeaderLabels([left_to_right(name) for name in short])
        self.setHorizontalHeaderLabels(columns)

    def put(self, row: int, column: int, pair: Pair) -> None:
        upper, lower = brush.unbroken(pair.upper), brush.unbroken(pair.lower)
        self.pairs[row, column] = replace(pair, upper=upper, lower=lower)
        item = QTableWidgetItem("\n".join(filter(None, (pair.upper, pair.lower, pair.footnote))))
        item.setToolTip(tooltip(item.text()))
        self.setItem(row, column, item)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        index = self.indexAt(event.position().toPoint())
        parts = _parts(self.look, self.pair_at(index), QRectF(self.visualRect(index)))
        self._go(
            index, sum(event.position().y() > part.top() for part in parts[1:] if part.height())
        )

    def event(self, event: QEvent) -> bool:
        """With the focus here, the arrows move between cells and not between steps."""
        arrows = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_Left, Qt.Key.Key_Right)
        if isinstance(event, QKeyEvent) and keys.is_shortcut_override(event):
            event.setAccepted(event.key() in arrows)
            return event.isAccepted()
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if keys.is_enter(event):
            has_shift = event.modifiers() & Qt.KeyboardModifier.ShiftModifier
            self._go(self.currentIndex(), int(bool(has_shift)))
        elif not event.text():
            super().keyPressEvent(event)

    def _fit_soon(self) -> None:
        """Once, however many columns have just changed their width."""
        self._fitting.start(0)

    def _go(self, index: QModelIndex, part: int) -> None:
        """To the step of that text among those that the cell has, or else to its first."""
        pair = self.pair_at(index)
        steps = [pair.upper_step, *([pair.lower_step] if pair.lower else []), pair.footnote_step]
        if step := steps[part] or next(filter(None, (*steps, pair.lower_step)), None):
            self.sought.emit(step)


class RoundsPage(Page):
    def __init__(self, context: Context) -> None:
        super().__init__(context.look, _("Rounds"))
        self._controller = context.controller
        self.sought.connect(self._controller.seek)

    def fill(self, history: History) -> None:
        cells, colours = rounds_table.cells(history.past()), self.look.colours
        besides, cast = rounds_table.out_of_turn(history.past()), list(history.fight.cast)
        last = max((round_ for round_, _id in (*cells, *besides)), default=1)
        rounds = [_("Round {number}").format(number=each) for each in range(1, last + 1)]
        self.shape([each.name for each in cast], rounds)
        marks = {True: ("✓ ", colours.good), False: ("✗ ", colours.enemy), None: ("", None)}
        rows = {combatant.id: index for index, combatant in enumerate(cast)}
        for place in cells.keys() | besides.keys():
            pair = Pair("")
            if cell := cells.get(place):
                sign, ink = marks[cell.came_off]
                steps = (cell.announced_in, cell.happened_in)
                pair = Pair(cell.announced, sign + cell.happened, *steps, ink)
            if calls := besides.get(place):
                told = " · ".join(text for _step, text in calls)
                pair = replace(pair, footnote=told, footnote_step=calls[0][0])
            self.put(rows[place[1]], place[0] - 1, pair)


class _TwoTexts(QStyledItemDelegate):
    def __init__(self, page: Page) -> None:
        super().__init__(page)
        self._page = page

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        look, colours, px = self._page.look, self._page.look.colours, self._page.look.px
        pair, rect = self._page.pair_at(index), QRectF(option.rect)
        has_focus = option.state & QStyle.StateFlag.State_HasFocus
        if self._page.is_shown(pair) or has_focus:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            outline = colours.accent_text if has_focus else colours.replay
            inside = rect.adjusted(1.5, 1.5, -1.5, -1.5)
            brush.box(painter, inside, px(6), colours.replay_ground, outline)
        upper, lower, foot = _parts(look, pair, rect)
        for part, text, font, ink in (
            (upper, pair.upper, look.cell, colours.text),
            (lower, pair.lower, look.small, pair.lower_ink or colours.muted),
            (foot, pair.footnote, look.small, colours.accent_text),
        ):
            painter.setFont(font)
            painter.setPen(ink)
            painter.drawText(part, _WRAPPED, text)

    def sizeHint(self, _option: QStyleOptionViewItem, index: Index) -> QSize:
        width, pair = self._page.columnWidth(index.column()), self._page.pair_at(index)
        foot = _parts(self._page.look, pair, QRectF(0, 0, width, 0))[-1]
        return QSize(width, round(foot.bottom()) + self._page.look.px(6))


def _parts(look: Look, pair: Pair, rect: QRectF) -> list[QRectF]:
    inside, parts = rect.adjusted(look.px(8), look.px(5), -look.px(5), 0), list[QRectF]()
    fonts = (look.cell, look.small, look.small)
    for font, text in zip(fonts, (pair.upper, pair.lower, pair.footnote), strict=True):
        height = QFontMetricsF(font).boundingRect(inside, _WRAPPED, text).height() if text else 0
        top = parts[-1].bottom() if parts else inside.top()
        parts.append(QRectF(inside.left(), top, inside.width(), height))
    return parts
