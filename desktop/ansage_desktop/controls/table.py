"""The one kind of list: rows of any type, shown through columns.

A row is worded only when it comes into view or is read out, so thousands cost no more than ten.
"""

from collections.abc import Callable, Hashable, Sequence
from typing import Any, Generic, TypeVar, cast

from msgspec import Struct
from PySide6.QtCore import (
    QEvent,
    QItemSelection,
    QItemSelectionModel,
    QModelIndex,
    QPersistentModelIndex,
    QPoint,
    QRect,
    QRectF,
    QSignalBlocker,
    Qt,
    Signal,
)
from PySide6.QtGui import (
    QColor,
    QFocusEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QShowEvent,
    QStandardItemModel,
)
from PySide6.QtWidgets import QHeaderView, QStyledItemDelegate, QTableView, QWidget

from ansage_desktop.controls import brush, keys
from ansage_desktop.controls.basics import tooltip
from ansage_desktop.controls.cells import Cross, Part, Placed, Tick
from ansage_desktop.controls.columns import PADDING, Column, Titles, Worded, widths
from ansage_desktop.theme import Look

R = TypeVar("R")
Role = Qt.ItemDataRole
Index = QModelIndex | QPersistentModelIndex

_FADED = 0.5
_PLAIN = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable


class Heading(Struct, frozen=True):
    """A row across all columns, which cannot be chosen."""

    text: str
    ink: QColor | None = None


class Ground(Struct, frozen=True):
    """What lies beneath a row's cells."""

    fill: QColor | None = None
    outline: QColor | None = None
    is_dashed: bool = False
    joins: tuple[bool, bool] = (False, False)
    """Whether it is one with that of the row above, and with that below."""


class Table(QTableView, Generic[R]):
    chosen_changed = Signal()

    row_height, lowest_row = 30, 30
    """Rows move this close together before the table has to scroll."""
    is_ruled = True
    marks_focus = False
    """Whether the cell with the focus is outlined, where no chosen row says enough."""
    opens_on_click = False
    remove: Callable[[list[R]], object] | None = None
    """For Del, or a click on a row's `Cross`."""

    def __init__(
        self,
        look: Look,
        name: str,
        when_empty: str = "",
        *,
        key: Callable[[R], Hashable] | None = None,
        is_faded: Callable[[R], bool] | None = None,
    ) -> None:
        """With a `key`, the chosen rows stay chosen wherever they move."""
        super().__init__()
        self.look, self.when_empty, self._key, self._is_faded = look, when_empty, key, is_faded
        self.rows: Sequence[R | Heading] = ()
        self.columns: Sequence[Column[R]] = ()
        self._lines: dict[int, Worded[R]] = {}
        self._scrolls_past = 0
        self._grounds: dict[int, Ground | Heading | None] = {}
        self._is_fitting, self._usual_height = False, look.tall(self.row_height)
        # Handed a plain widget that Qt has made, PySide would first load every kind of widget.
        self.setViewport(QWidget())
        brush.opaque(self.viewport())
        self.grid = _Model(self)
        self.setModel(self.grid)
        self.setItemDelegate(Delegate(self))
        self._titles = Titles(look)
        self.setHorizontalHeader(self._titles)
        self.setAccessibleName(name)
        self.setShowGrid(False)
        self.setCornerButtonEnabled(False)
        self.setTabKeyNavigation(False)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setVerticalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setMinimumSectionSize(0)
        self.verticalHeader().hide()
        self.clicked.connect(lambda index: self.opens_on_click and self.open(index))
        self.selectionModel().selectionChanged.connect(self.chosen_changed)

    # What it shows

    def display(self, columns: Sequence[Column[R]], rows: Sequence[R | Heading]) -> None:
        """Repaints only the cells that have changed."""
        key, painted, count = self._key, self._lines, self.grid.rowCount()
        chosen = {key(row) for row in self.chosen} if key else set()
        titles = [column.title for column in columns]
        is_alike = titles == [column.title for column in self.columns]
        self.columns, self.rows, self._lines = columns, rows, {}
        if is_alike and count == len(rows) == 0:
            return
        with QSignalBlocker(self):
            self._is_fitting = True
            self.grid.setRowCount(len(rows))
            if not is_alike:
                self.grid.setColumnCount(len(columns))
                self.grid.setHorizontalHeaderLabels(titles)
                self._titles.setVisible(any(titles))
            self._is_fitting = False
            if key and chosen != {key(row) for row in self.chosen}:
                self.choose(lambda row: key(row) in chosen)
        for number in self.in_view if is_alike else ():
            old, row = painted.get(number), self.row_at(number)
            if old and old.row is not None and row is not None and self.is_unchanged(old.row, row):
                self._lines[number] = old
        self._fit()
        if is_alike and count == len(rows):
            for number in self.in_view:
                self._repaint_changes(number, painted.get(number))
        else:
            self.viewport().update()

    @property
    def in_view(self) -> range:
        first, last = self.rowAt(0), self.rowAt(self.viewport().height() - 1)
        return range(first, last + 1 or len(self.rows)) if first >= 0 else range(0)

    def row_at(self, number: int) -> R | None:
        row = self.rows[number] if 0 <= number < len(self.rows) else None
        return None if isinstance(row, Heading) else row

    def spoken(self, number: int, at: int) -> str:
        row, column = self.rows[number], self.columns[at]
        if isinstance(row, Heading):
            return "" if at else row.text
        if column.spoken:
            return column.spoken(row)
        return " · ".join(filter(None, (part.spoken for part in self.parts(number, at))))

    def parts(self, number: int, at: int) -> tuple[Part, ...]:
        return self._line(number).cells[at]

    def placed(self, number: int, at: int) -> Placed:
        corner = self.visualRect(self.grid.index(number, at)).topLeft().toPointF()
        return [(part, place.translated(corner)) for part, place in self._within_cell(number, at)]

    def part_at(self, point: QPoint) -> tuple[Part, QRectF] | None:
        index, near = self.indexAt(point), self.look.px(PADDING)
        placed = self.placed(index.row(), index.column()) if index.isValid() else []
        hits = (each for each in placed if each[1].adjusted(-near, 0, near, 0).contains(point))
        return next(hits, None)

    def reveal(self, number: int) -> None:
        """Scrolls no further than it takes to show that row whole."""
        top, room = self.rowViewportPosition(number), self.viewport().height()
        if 0 <= top <= room - self.rowHeight(number):
            return
        if self._wraps:
            above = number
            while room > 0 and above >= 0:
                room, above = room - self._fit_row(above), above - 1
            self.updateGeometries()
        top, bar = self.rowViewportPosition(number), self.verticalScrollBar()
        below = top + self.rowHeight(number) - self.viewport().height()
        bar.setValue(bar.value() + min(top, max(below, 0)))

    def height_of_rows(self) -> int:
        """What it takes to show them all without scrolling."""
        header, usual = self._titles, self.look.tall(self.row_height)
        heights = (self._fit_row(each) if self._wraps else usual for each in range(len(self.rows)))
        return self.look.px(8) + (0 if header.isHidden() else header.height()) + sum(heights)

    def fit_to_rows(self, scrolls_past: int) -> None:
        """No higher than its rows need. Short of room, it keeps that many of them in view."""
        self._scrolls_past, further = scrolls_past, max(len(self.rows) - scrolls_past, 0)
        self.setMaximumHeight(height := self.height_of_rows())
        self.setMinimumHeight(height - further * self.look.tall(self.row_height))

    # What a kind of table may do in its own way

    def ground(self, number: int) -> Ground | None:
        is_chosen = self.selectionModel().isSelected(self.grid.index(number, 0))
        return Ground(self.look.colours.raised) if is_chosen else None

    def description(self, _number: int, _at: int) -> str:
        """What a screen reader and the tooltip add to a cell."""
        return ""

    def is_unchanged(self, _old: R, _new: R) -> bool:
        """Whether the old row's cells will do for the new one."""
        return False

    def wants_key(self, event: QKeyEvent) -> bool:
        """In place of the window's action on that key."""
        arrows = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_Left, Qt.Key.Key_Right)
        if event.key() in (*arrows, Qt.Key.Key_Space):
            return not event.modifiers() & Qt.KeyboardModifier.ControlModifier
        return bool(self.remove) and keys.matches(event, "Del")

    def is_editable(self, _index: Index) -> bool:
        return False

    # Choosing, opening and ticking

    @property
    def chosen(self) -> list[R]:
        selection = self.selectionModel().selection()
        spans = map(selection.at, range(selection.count()))
        numbers = sorted({at for span in spans for at in range(span.top(), span.bottom() + 1)})
        return [row for row in map(self.row_at, numbers) if row is not None]

    def choose(self, is_wanted: Callable[[R], bool]) -> None:
        selection, model = QItemSelection(), self.selectionModel()
        for number, row in enumerate(self.rows):
            if not isinstance(row, Heading) and is_wanted(row):
                selection.select(*self._ends_of(number))
        if selection.count():
            self._move_focus(selection.at(0).top())
        model.select(selection, QItemSelectionModel.SelectionFlag.ClearAndSelect)

    def open(self, index: Index) -> bool:
        """Returns whether that cell leads anywhere."""
        row = self.row_at(index.row())
        if row is None or not (run := self.columns[index.column()].open):
            return False
        run(row)
        return True

    def tick_of(self, index: Index) -> Tick | None:
        parts = self.parts(index.row(), index.column()) if index.isValid() else ()
        return next((part for part in parts if isinstance(part, Tick)), None)

    # Qt's events

    def event(self, event: QEvent) -> bool:
        if keys.is_shortcut_override(event) and self.wants_key(cast(QKeyEvent, event)):
            event.accept()
            return True
        return super().event(event)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.StyleChange:
            self._fit()

    def focusInEvent(self, event: QFocusEvent) -> None:
        # Beneath a heading, Qt finds no cell to begin at.
        numbers = (at for at, row in enumerate(self.rows) if not isinstance(row, Heading))
        if not self.currentIndex().isValid() and (first := next(numbers, None)) is not None:
            self._move_focus(first)
        super().focusInEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        index = self.currentIndex()
        if keys.is_enter(event):
            event.setAccepted(event.isAutoRepeat() or self.open(index))
        elif event.key() == Qt.Key.Key_Space and any(column.tick for column in self.columns):
            at = next(at for at, column in enumerate(self.columns) if column.tick)
            self._tick(self.grid.index(max(index.row(), 0), at), self.chosen)
        elif self.remove and keys.matches(event, "Del"):
            self.remove(self.chosen)
        else:
            super().keyPressEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        index = self.indexAt(event.position().toPoint())
        if self._is_on(Tick, event):
            self._tick(index, [])
        elif self.remove and self._is_on(Cross, event) and (row := self.row_at(index.row())):
            self.remove([row])

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        is_done = self.opens_on_click or self._is_on(Tick, event)
        if event.button() is Qt.MouseButton.LeftButton and not is_done:
            self.open(self.indexAt(event.position().toPoint()))

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def verticalScrollbarValueChanged(self, _value: int) -> None:
        """Qt's own would wait for the system to say where the mouse is."""
        self._fit()

    def paintEvent(self, event: QPaintEvent) -> None:
        """Row by row. Qt would go through the style and the model for each cell."""
        look, width, exposed = self.look, self.viewport().width(), event.region()
        numbers = range(len(self.columns))
        spans = [(self.columnViewportPosition(at), self.columnWidth(at)) for at in numbers]
        focus = self.currentIndex() if self.hasFocus() else QModelIndex()
        with brush.painting(self.viewport(), look.colours.card) as painter:
            for number in self.in_view:
                top, height = self.rowViewportPosition(number), self.rowHeight(number)
                if not exposed.intersects(whole := QRect(0, top, width, height)):
                    continue
                painter.setClipRect(whole)
                self._paint_ground(painter, QRectF(whole), number)
                if number == focus.row() and (self.marks_focus or self.is_editable(focus)):
                    frame = QRectF(self.visualRect(focus)).adjusted(0.5, 1.5, -0.5, -1.5)
                    brush.box(painter, frame, look.px(6), None, look.colours.accent_text)
                painter.setOpacity(_FADED if self._line(number).is_faded else 1)
                for at, (left, wide) in enumerate(spans):
                    if exposed.intersects(cell := QRect(left, top, wide, height)):
                        self.paint_cell(painter, cell, number, at)
                painter.setOpacity(1)
            if not self.rows:
                middle, ink = QRectF(self.viewport().rect()), look.colours.muted
                brush.write(painter, middle, self.when_empty, look.body, ink, brush.CENTRE)

    def paint_cell(self, painter: QPainter, rect: QRect, number: int, at: int) -> None:
        painter.translate(rect.topLeft())
        for part, place in self._within_cell(number, at):
            part.paint(painter, self.look, place)
        painter.resetTransform()

    def _paint_ground(self, painter: QPainter, rect: QRectF, number: int) -> None:
        look, px = self.look, self.look.px
        self._grounds[number] = ground = self._beneath(number)
        if isinstance(ground, Heading):
            inside = rect.adjusted(px(PADDING), rect.height() - px(22), 0, 0)
            ink = ground.ink or look.colours.muted
            brush.write(painter, inside, ground.text.upper(), look.caption, ink)
        elif ground:
            up, down = (px(8) * joins for joins in ground.joins)
            line = ground.outline
            pen = brush.dashed(line, 1) if line and ground.is_dashed else line
            whole = rect.adjusted(0.5, 0.5 - up, -0.5, down - 0.5)
            brush.box(painter, whole, px(6), ground.fill, pen)
        elif self.is_ruled:
            painter.fillRect(rect.adjusted(0, rect.height() - 1, 0, 0), look.colours.line)

    def _beneath(self, number: int) -> Ground | Heading | None:
        row = self.rows[number]
        return row if isinstance(row, Heading) else self.ground(number)

    def _ends_of(self, number: int) -> tuple[Index, Index]:
        return self.grid.index(number, 0), self.grid.index(number, len(self.columns) - 1)

    def _move_focus(self, number: int) -> None:
        index = self.grid.index(number, max(self.currentIndex().column(), 0))
        self.selectionModel().setCurrentIndex(index, QItemSelectionModel.SelectionFlag.NoUpdate)

    def _is_on(self, kind: type[Part], event: QMouseEvent) -> bool:
        hit = self.part_at(event.position().toPoint())
        return event.button() is Qt.MouseButton.LeftButton and isinstance(hit and hit[0], kind)

    def _tick(self, index: Index, rows: list[R]) -> None:
        """All the rows get the opposite of what this cell has."""
        row, tick = self.row_at(index.row()), self.tick_of(index)
        if row is not None and tick and (run := self.columns[index.column()].tick):
            run(rows or [row], not tick.is_set)

    # Measuring

    @property
    def _wraps(self) -> bool:
        return any(column.wraps for column in self.columns)

    def _line(self, number: int) -> Worded[R]:
        if (line := self._lines.get(number)) is None:
            row = self.row_at(number)
            is_faded = row is not None and self._is_faded is not None and self._is_faded(row)
            line = self._lines[number] = Worded(self.look, self.columns, row, is_faded=is_faded)
        return line

    def _within_cell(self, number: int, at: int) -> Placed:
        return self._line(number).placed(at, self.columnWidth(at), self._usual_height)

    def _repaint_changes(self, number: int, old: Worded[R] | None) -> None:
        new, index = self._line(number), self.grid.index
        is_alike = self._grounds.get(number) == self._beneath(number)
        if not (old and is_alike and old.is_faded == new.is_faded):
            self.grid.dataChanged.emit(*self._ends_of(number))
        elif old is not new:
            for at, (before, after) in enumerate(zip(old.cells, new.cells, strict=True)):
                if before != after:
                    self.grid.dataChanged.emit(index(number, at), index(number, at))

    def _fit(self) -> None:
        """To the rows that have been in view. The others keep the usual height until they are."""
        if self._is_fitting or not (self.columns and self.window().isVisible()):
            return
        self._is_fitting, tall, room = True, self.look.tall, self.viewport().height()
        bar, rows = self.verticalScrollBar(), self.verticalHeader()
        height = min(
            max(room // max(len(self.rows), 1), tall(self.lowest_row)), tall(self.row_height)
        )
        self._usual_height = height
        if height != rows.defaultSectionSize():
            rows.setDefaultSectionSize(height)
        if self.rows and self.rowAt(0) < 0:
            # Rows have gone, and the view still lies beyond the last.
            self.updateGeometries()
        for number in self.in_view:
            self._line(number)
        shared = widths(self.look, self.columns, self._lines.values(), self.viewport().width())
        self._titles.fit(self.columns, shared)
        if self._scrolls_past:
            self.fit_to_rows(self._scrolls_past)
        if self._wraps:
            is_at_end, number = 0 < bar.maximum() == bar.value(), max(self.rowAt(0), 0)
            while number < len(self.rows) and self.rowViewportPosition(number) < room:
                self._fit_row(number)
                number += 1
            if is_at_end:
                self.reveal(len(self.rows) - 1)
        self._is_fitting = False

    def _fit_row(self, number: int) -> int:
        """With as much room beneath its wrapped texts as there is above them."""
        height = self._usual_height
        for at, column in enumerate(self.columns):
            if column.wraps and (placed := self._within_cell(number, at)):
                height = max(height, round(placed[0][1].top() + placed[-1][1].bottom()))
        self.setRowHeight(number, height)
        return height


class _Model(QStandardItemModel):
    """It holds no items. Qt asks for the counts all the time, and this way they stay in C++."""

    def __init__(self, table: Table[Any]) -> None:
        super().__init__(table)
        self._table = table

    def data(self, index: Index, role: int = Role.DisplayRole) -> object:
        table, number, at = self._table, index.row(), index.column()
        if not (0 <= number < len(table.rows) and at < len(table.columns)):
            return None
        match role:
            case Role.DisplayRole:
                return table.spoken(number, at)
            case Role.AccessibleDescriptionRole:
                return table.description(number, at)
            case Role.ToolTipRole:
                return tooltip(table.description(number, at) or table.spoken(number, at))
            case Role.CheckStateRole if tick := table.tick_of(index):
                return Qt.CheckState.Checked if tick.is_set else Qt.CheckState.Unchecked
        return None

    def flags(self, index: Index) -> Qt.ItemFlag:
        table, at = self._table, index.column()
        if table.row_at(index.row()) is None or at >= len(table.columns):
            return Qt.ItemFlag.NoItemFlags
        flags = _PLAIN | Qt.ItemFlag.ItemIsEditable if table.is_editable(index) else _PLAIN
        return flags | Qt.ItemFlag.ItemIsUserCheckable if table.columns[at].tick else flags


class Delegate(QStyledItemDelegate):
    def editorEvent(self, *_event: object) -> bool:
        """Qt would look for a tick box where its own style has one."""
        return False
