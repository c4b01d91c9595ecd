"""The board: a row for each combatant, or for members of a group who do the same."""

from itertools import accumulate, pairwise
from typing import Self

from PySide6.QtCore import QEvent, QPoint, QRect, QRectF, Qt, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
)

from ansage.language import _
from ansage.rules.state import Fight
from ansage.rules.values import Id
from ansage.views.board import Board
from ansage_desktop.board import strokes
from ansage_desktop.board.cells import Cell
from ansage_desktop.board.columns import Column, columns
from ansage_desktop.board.names import HANDLE
from ansage_desktop.board.rows import Fold, Listing, Row
from ansage_desktop.controls import brush, keys
from ansage_desktop.controls.basics import tooltip
from ansage_desktop.controls.painted_table import Index, PaintedTable, Role
from ansage_desktop.theme import Look

ROW_HEIGHT, _LOWEST_ROW = 30, 22
_NAMES = 1


class BoardView(PaintedTable):
    picked = Signal(object)
    """With the combatant's id, or None."""
    menu_wanted = Signal(int, QPoint)

    def __init__(self, look: Look) -> None:
        super().__init__(look, _("Board"), _("Nobody has joined the fight yet."))
        self.board = Board(Fight(), Fight())
        self._selection: Id | None = None
        self._opened: set[Id] = set()
        self.listing = Listing(self.board, None, self._opened)
        self._columns: tuple[Column, ...] = ()
        self._layout: object = None
        self._worded: dict[int, tuple[Row, list[Cell]]] = {}
        self.setObjectName("board")
        brush.opaque(self.viewport())
        self.setHorizontalHeader(strokes.Header(look))
        self.verticalHeader().setMinimumSectionSize(0)

    def display(self, board: Board, selection: Id | None = None) -> None:
        painted, self._worded = self._worded, {}
        before = self.listing.setting, self._layout
        self.board, self._selection = board, selection
        self.listing = Listing(board, selection, self._opened)
        self.grid.setRowCount(len(self.listing.rows))
        self._lay_out_columns()
        self._lay_out_rows()
        is_alike = before == (self.listing.setting, self._layout)
        for number in self._rows_in(self.viewport().rect()):
            was, old_cells = painted.get(number, (None, []))
            row = Row(self.listing, number, self.look.colours)
            if was and is_alike and was.says == row.says:
                self._worded[number] = row, old_cells
            elif was and strokes.highlight(was) == strokes.highlight(row):
                for at, cell in enumerate(self._word(number, row)):
                    if cell != old_cells[at]:
                        self._repaint(number, at, at)
            else:
                self._repaint(number, 0, len(self._word(number, row)) - 1)
        wanted = (selection,) if selection else (*board.lit, *board.targets)
        for combatant in wanted[-1:] + wanted[:1]:
            index = self.grid.index(self.listing.numbers.get(combatant, 0), 0)
            if not self.viewport().rect().contains(self.visualRect(index)):
                self.scrollTo(index)

    def toggle(self, combatant: Id) -> None:
        """Gives each member of its group a row of its own, or lets them share again."""
        self._opened ^= {self.board.shown.combatants[combatant].slot}
        self.display(self.board, self._selection)

    def toggle_all(self) -> None:
        shared = {members[0].slot for members, fold in self.listing.rows if fold is Fold.SHARED}
        self._opened = self._opened | shared if shared else set()
        self.display(self.board, self._selection)

    def take_over(self, old: Self) -> None:
        self._opened = old._opened
        self.display(self.board, self._selection)

    def row(self, number: int) -> tuple[Row, list[Cell]]:
        """Worded only when it is looked at, so a crowd costs no more than a screenful."""
        if number not in self._worded:
            self._word(number, Row(self.listing, number, self.look.colours))
        return self._worded[number]

    def cell_text(self, index: Index, role: int) -> str | None:
        if role in (Role.DisplayRole, Role.AccessibleTextRole):
            return self.row(index.row())[1][index.column()].spoken
        if role in (Role.ToolTipRole, Role.AccessibleDescriptionRole):
            number, name, *others = (cell.spoken for cell in self.row(index.row())[1])
            whole_row = " · ".join(filter(None, (name, number, *others)))
            return tooltip(whole_row) if role == Role.ToolTipRole else whole_row
        return None

    def paint_cell(self, painter: QPainter, rect: QRectF, index: Index) -> None:
        cell = self.row(index.row())[1][index.column()]
        cell.paint(painter, self.look, strokes.inside_of(self.look, rect))

    def paintEvent(self, event: QPaintEvent) -> None:
        with brush.painting(self.viewport(), self.look.colours.card) as painter:
            for number in self._rows_in(event.rect()):
                top, width = self.rowViewportPosition(number), self.viewport().width()
                rect = QRectF(0, top, width, self.rowHeight(number))
                if event.region().intersects(rect.toRect()):
                    strokes.paint_highlight(painter, self.look, rect, self.row(number)[0])
        super().paintEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.display(self.board, self._selection)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        if event.button() != Qt.MouseButton.LeftButton:
            return
        if (combatant := self._id_at(point)) and self._is_on_handle(point):
            self.toggle(combatant)
        else:
            self.picked.emit(None if combatant == self._selection else combatant)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if self._is_on_handle(point := event.position().toPoint()):
            self.mousePressEvent(event)
        elif combatant := self._id_at(point):
            self.menu_wanted.emit(combatant, event.globalPosition().toPoint())

    def event(self, event: QEvent) -> bool:
        if keys.is_shortcut_override(event) and isinstance(event, QKeyEvent) and self._folds(event):
            event.accept()
            return True
        return super().event(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        by_mouse = event.reason() == QContextMenuEvent.Reason.Mouse
        if combatant := self._id_at(event.pos()) if by_mouse else self._selection:
            self.menu_wanted.emit(combatant, event.globalPos())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Letters are the window's keys, so there is no type-ahead here."""
        numbers, selection, by = self.listing.numbers, self._selection, keys.vertical(event)
        everyone = list(numbers)
        if by and everyone:
            at = everyone.index(selection) + by if selection in numbers else min(by, 0)
            self.picked.emit(combatant := everyone[at % len(everyone)])
            self.setCurrentIndex(self.grid.index(numbers[combatant], _NAMES))
        elif selection and self._folds(event):
            self.toggle(selection)
            self.setCurrentIndex(self.grid.index(self.listing.numbers[selection], _NAMES))
        elif keys.is_enter(event) and selection:
            y = self.visualRect(self.grid.index(numbers[selection], 0)).center().y()
            middle = QPoint(self.viewport().rect().center().x(), y)
            self.menu_wanted.emit(selection, self.viewport().mapToGlobal(middle))
        else:
            event.ignore()

    def _word(self, number: int, row: Row) -> list[Cell]:
        cells = [column.cell(self.look, row) for column in self._columns]
        self._worded[number] = row, cells
        return cells

    def _repaint(self, number: int, first: int, last: int) -> None:
        self.grid.dataChanged.emit(self.grid.index(number, first), self.grid.index(number, last))

    def _folds(self, event: QKeyEvent) -> bool:
        """As in a tree, → opens the selected row and ← closes it."""
        if self._selection not in self.listing.numbers or keys.modifiers(event):
            return False
        fold = self.listing.rows[self.listing.numbers[self._selection]][1]
        key = Qt.Key.Key_Right if fold is Fold.SHARED else Qt.Key.Key_Left
        return fold is not Fold.ALONE and event.key() == key

    def _lay_out_rows(self) -> None:
        """Rows move closer together before the board has to scroll."""
        fitting = self.viewport().height() // max(len(self.listing.rows), 1)
        height = min(max(fitting, self.look.px(_LOWEST_ROW)), self.look.px(ROW_HEIGHT))
        if height != self.verticalHeader().defaultSectionSize():
            self.verticalHeader().setDefaultSectionSize(height)

    def _lay_out_columns(self) -> None:
        px, whole = self.look.px, self.viewport().width()
        self._columns = columns(self.look, self.listing, whole)
        asked = [column.width for column in self._columns]
        room = (
            whole
            - px(strokes.LEFT_MARGIN + strokes.RIGHT_MARGIN)
            - sum(w for w in asked if not callable(w))
        )
        widths = [width(max(room, 0)) if callable(width) else width for width in asked]
        edges = [0, *(px(strokes.LEFT_MARGIN) + round(right) for right in accumulate(widths))]
        titles = [column.title for column in self._columns]
        if self._layout != (titles, edges):
            self._layout = titles, edges
            self.grid.setHorizontalHeaderLabels(titles)
            for number, (left, right) in enumerate(pairwise(edges)):
                self.setColumnHidden(number, left == right)
                self.setColumnWidth(number, right - left)
            self.viewport().update()

    def _rows_in(self, rect: QRect) -> range:
        first, last = self.rowAt(rect.top()), self.rowAt(rect.bottom())
        return range(first, last + 1 or len(self.listing.rows)) if first >= 0 else range(0)

    def _id_at(self, point: QPoint) -> Id | None:
        """In a shared row: whose bar it is, or else the one selected, on turn or first."""
        if not (index := self.indexAt(point)).isValid():
            return None
        row, cells = self.row(index.row())
        inside = strokes.inside_of(self.look, QRectF(self.visualRect(index)))
        if (at := cells[index.column()].member_at(self.look, inside, point.x())) is not None:
            return row.members[at].id
        return (row.selected or (row.lit or row.members)[0]).id

    def _is_on_handle(self, point: QPoint) -> bool:
        index, x = self.indexAt(point), point.x() - self.columnViewportPosition(_NAMES)
        is_near = index.column() == _NAMES and x < self.look.px(HANDLE)
        return is_near and self.listing.rows[index.row()][1] in (Fold.SHARED, Fold.FIRST)
