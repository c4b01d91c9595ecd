"""What the board paints around its cells: the header, and each row's highlight."""

from PySide6.QtCore import QLineF, QRect, QRectF, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QHeaderView

from ansage.language import _
from ansage_desktop.board.rows import Row
from ansage_desktop.controls import brush
from ansage_desktop.theme import Look

LEFT_MARGIN, RIGHT_MARGIN, _GAP = 16, 6, 8


class Header(QHeaderView):
    def __init__(self, look: Look) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self._look = look
        self.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.setMinimumSectionSize(0)
        self.setStretchLastSection(True)
        self.setFixedHeight(look.px(28))
        self.setAccessibleName(_("Columns"))

    def paintSection(self, painter: QPainter, rect: QRect, column: int) -> None:
        look, title = self._look, self.model().headerData(column, self.orientation())
        wider = inside_of(look, QRectF(rect)).adjusted(0, 0, look.px(6), 0)
        brush.write(painter, wider, title.upper(), look.caption, look.colours.muted)


def inside_of(look: Look, cell: QRectF) -> QRectF:
    return cell.adjusted(0 if cell.left() else look.px(LEFT_MARGIN), 0, -look.px(_GAP), 0)


def highlight(row: Row) -> object:
    return row.is_current, row.joins, row.is_selected, row.glow, bool(row.targets)


def paint_highlight(painter: QPainter, look: Look, rect: QRectF, row: Row) -> None:
    colours, px = look.colours, look.px
    inside = rect.adjusted(px(5) + 0.5, 0.5, -px(5) - 0.5, -0.5)
    painter.setClipRect(rect)
    if row.is_current:
        up, down = (px(8) * joins for joins in row.joins)
        whole = inside.adjusted(0, -up, 0, down)
        fill = colours.replay_ground if row.board.involved else colours.current
        brush.box(painter, whole, px(6), fill, row.glow)
        if row.is_selected:
            brush.box(painter, inside, px(6), None, colours.text)
    elif row.is_selected:
        brush.box(painter, inside, px(6), colours.raised, colours.edge)
    elif row.targets:
        painter.setPen(brush.dashed(row.glow, 1))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRoundedRect(inside, px(6), px(6))
    else:
        painter.setPen(colours.line)
        painter.drawLine(QLineF(px(12), inside.bottom(), rect.right() - px(12), inside.bottom()))
