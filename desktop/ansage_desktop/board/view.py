"""The board: a row for each combatant."""

from typing import Any

from PySide6.QtCore import (
    QAbstractListModel,
    QModelIndex,
    QPersistentModelIndex,
    QPoint,
    QRectF,
    Qt,
    Signal,
)
from PySide6.QtGui import (
    QContextMenuEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
)
from PySide6.QtWidgets import (
    QHeaderView,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QWidget,
)

from ansage.language import _
from ansage.rules.state import Fight, ids
from ansage.rules.values import Id, Phase
from ansage.views.board import Board
from ansage_desktop.board import painter as board_painter
from ansage_desktop.board.rows import Row, row_at
from ansage_desktop.controls import brush, keys
from ansage_desktop.controls.basics import tooltip
from ansage_desktop.theme import Look

_Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()


class _Rows(QAbstractListModel):
    """Words a row only when it is looked at, so a crowd costs no more than a screenful."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.board = Board(Fight(), Fight())
        self.selection: Id | None = None
        self.worded: dict[int, Row] = {}

    def at(self, index: int) -> Row:
        if index not in self.worded:
            self.worded[index] = row_at(self.board, index, self.selection)
        return self.worded[index]

    def rowCount(self, parent: _Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.board.rows)

    def data(self, index: _Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if role in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.AccessibleTextRole):
            return self.at(index.row()).spoken()
        return (
            tooltip(self.at(index.row()).spoken()) if role == Qt.ItemDataRole.ToolTipRole else None
        )


class BoardView(QTableView):
    picked = Signal(object)
    """With the combatant's id, or None."""
    menu_wanted = Signal(int, QPoint)

    def __init__(self, look: Look) -> None:
        super().__init__()
        self.look, self.rows = look, _Rows(self)
        self._needs = board_painter.Needs()
        self._heading = _Heading(self)
        self.setHorizontalHeader(self._heading)
        self.setModel(self.rows)
        self.setItemDelegate(_Painter(self))
        self.setAccessibleName(_("Board"))
        self.setShowGrid(False)
        self.setSelectionMode(QTableView.SelectionMode.NoSelection)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setTabKeyNavigation(False)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(look.px(board_painter.ROW_HEIGHT))

    def display(self, board: Board, selection: Id | None = None) -> None:
        rows = self.rows
        was, painted = rows.board, rows.worded
        needs = board_painter.needs(self.look, board)
        is_reshaped = len(board.rows) != len(was.rows) or needs != self._needs
        if is_reshaped:
            rows.beginResetModel()
        rows.board, rows.selection, rows.worded = board, selection, {}
        self._needs = needs
        if is_reshaped:
            rows.endResetModel()
            self._heading.viewport().update()
        else:
            top = self.verticalScrollBar().value()
            for index in range(top, min(top + self._page() + 1, len(board.rows))):
                if painted.get(index) != rows.at(index):
                    self.update(rows.index(index))
        self._keep_in_view()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._keep_in_view()

    def _keep_in_view(self) -> None:
        rows = self.rows
        board, selection = rows.board, rows.selection
        is_playing = board.shown is board.fight and board.fight.phase is not Phase.INITIATIVE
        wanted = (selection,) if selection else board.current if is_playing else ()
        if wanted:
            for combatant in (wanted[-1], wanted[0]):
                self.scrollTo(rows.index(ids(board.rows).index(combatant)))

    def cells(self, rect: QRectF) -> board_painter.Columns:
        return board_painter.columns(self.look, rect, self._needs)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.rows.board.rows:
            with brush.painting(self.viewport()) as painter:
                whole, text = QRectF(self.viewport().rect()), _("Nobody has joined the fight yet.")
                brush.write(
                    painter, whole, text, self.look.body, self.look.colours.muted, brush.CENTRE
                )

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            combatant = self._id_at(event.position().toPoint())
            self.picked.emit(None if combatant == self.rows.selection else combatant)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if combatant := self._id_at(event.position().toPoint()):
            self.menu_wanted.emit(combatant, event.globalPosition().toPoint())

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        by_mouse = event.reason() == QContextMenuEvent.Reason.Mouse
        if combatant := self._id_at(event.pos()) if by_mouse else self.rows.selection:
            self.menu_wanted.emit(combatant, event.globalPos())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Letters are the window's keys, so there is no type-ahead here."""
        everyone, selection = ids(self.rows.board.rows), self.rows.selection
        by = keys.vertical(event)
        if by and everyone:
            index = (everyone.index(selection) + by) % len(everyone) if selection else min(by, 0)
            self.picked.emit(everyone[index])
            self.setCurrentIndex(self.rows.index(index % len(everyone)))
        elif keys.is_enter(event) and selection:
            row = self.visualRect(self.rows.index(everyone.index(selection)))
            self.menu_wanted.emit(selection, self.viewport().mapToGlobal(row.center()))
        else:
            event.ignore()

    def _page(self) -> int:
        return self.viewport().height() // self.look.px(board_painter.ROW_HEIGHT)

    def _id_at(self, point: QPoint) -> Id | None:
        index = self.indexAt(point)
        return self.rows.board.rows[index.row()].id if index.isValid() else None


class _Heading(QHeaderView):
    def __init__(self, view: BoardView) -> None:
        super().__init__(Qt.Orientation.Horizontal, view)
        self._view = view
        self.setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.setFixedHeight(view.look.px(28))
        self.setAccessibleName(_("Columns"))

    def paintEvent(self, _event: QPaintEvent) -> None:
        with brush.painting(self.viewport()) as painter:
            cells = self._view.cells(QRectF(self.viewport().rect()))
            board_painter.paint_heading(painter, self._view.look, cells)


class _Painter(QStyledItemDelegate):
    def __init__(self, view: BoardView) -> None:
        super().__init__(view)
        self._view = view

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: _Index) -> None:
        view, rect = self._view, QRectF(option.rect)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        board_painter.paint_row(
            painter, view.look, rect, view.cells(rect), view.rows.at(index.row())
        )
