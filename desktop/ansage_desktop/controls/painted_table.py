"""A Qt item view that asks for a cell's words only when they are painted or read out."""

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QStandardItemModel
from PySide6.QtWidgets import (
    QHeaderView,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QWidget,
)

from ansage_desktop.controls import brush
from ansage_desktop.theme import Look

Role = Qt.ItemDataRole
Index = QModelIndex | QPersistentModelIndex


class PaintedTable(QTableView):
    """Of Qt's views, only a table with fixed sections does not ask every row for its size."""

    def __init__(self, look: Look, name: str, when_empty: str) -> None:
        super().__init__()
        self.look, self._when_empty = look, when_empty
        # Handed a plain widget that Qt has made, PySide would first load every kind of widget.
        self.setViewport(QWidget())
        self.grid = _Model(self)
        self.setModel(self.grid)
        self.setItemDelegate(_Delegate(self))
        self.setAccessibleName(name)
        self.setShowGrid(False)
        self.setAutoScroll(False)
        self.setEditTriggers(QTableView.EditTrigger.NoEditTriggers)
        self.setSelectionMode(QTableView.SelectionMode.NoSelection)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setTabKeyNavigation(False)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().hide()

    def cell_text(self, index: Index, role: int) -> str | None:
        raise NotImplementedError

    def paint_cell(self, painter: QPainter, rect: QRectF, index: Index) -> None:
        raise NotImplementedError

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.grid.rowCount():
            look, whole = self.look, QRectF(self.viewport().rect())
            with brush.painting(self.viewport()) as painter:
                text, ink = self._when_empty, look.colours.muted
                brush.write(painter, whole, text, look.body, ink, brush.CENTRE)


class _Model(QStandardItemModel):
    """It holds no items. Qt asks for the counts all the time, and this way they stay in C++."""

    def __init__(self, view: PaintedTable) -> None:
        super().__init__(0, 1, view)
        self._view = view

    def data(self, index: Index, role: int = Role.DisplayRole) -> str | None:
        return self._view.cell_text(index, role) if index.isValid() else None


class _Delegate(QStyledItemDelegate):
    def __init__(self, view: PaintedTable) -> None:
        super().__init__(view)
        self._view = view

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        self._view.paint_cell(painter, QRectF(option.rect), index)
