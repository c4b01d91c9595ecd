"""Paints a side's emblem, as a token or as the dot before a name."""

from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen

from ansage.views.emblems import Emblem, Shape
from ansage_desktop.controls import brush
from ansage_desktop.controls.cells import Part
from ansage_desktop.theme import Look

_ROUNDING = 0.17


class Dot(Part, frozen=True):
    """Before a name in a table. It is dashed for someone who is hidden."""

    emblem: Emblem
    is_hidden: bool = False
    span = 13

    def paint(self, painter: QPainter, look: Look, rect: QRectF) -> None:
        side = look.px(11)
        dot = QRectF(rect.left() + 1, rect.center().y() - side / 2, side, side)
        paint(painter, look, dot, self.emblem, is_hidden=self.is_hidden)


def paint(
    painter: QPainter,
    look: Look,
    rect: QRectF,
    emblem: Emblem,
    *,
    is_hidden: bool = False,
    is_faded: bool = False,
) -> QColor:
    """Returns the ink for letters on it."""
    colours, side = look.colours, look.colours.sides[emblem.colour]
    if is_hidden or emblem.is_hollow:
        width = max(rect.width() / (22 if is_hidden else 13), 1 if is_hidden else 1.6)
        line = brush.faded(side, 0.5 if is_faded else 1)
        pen = brush.dashed(line, width) if is_hidden else QPen(line, width)
        inside = rect.adjusted(width / 2, width / 2, -width / 2, -width / 2)
        shape(painter, inside, emblem.shape, colours.card, pen)
        return colours.muted if is_faded else side
    shape(painter, rect, emblem.shape, _blend(side, colours.card) if is_faded else side)
    return colours.text if is_faded else colours.on_token


def shape(
    painter: QPainter, rect: QRectF, kind: Shape, fill: QColor | None, outline: QPen | None = None
) -> None:
    painter.setPen(outline or Qt.PenStyle.NoPen)
    painter.setBrush(fill or Qt.BrushStyle.NoBrush)
    painter.drawPath(_path(kind, rect.width() / 2).translated(rect.center()))


def _blend(colour: QColor, ground: QColor) -> QColor:
    """Opaque, because a delay's trail passes behind the tokens."""
    return QColor.fromRgbF(
        0.3 * colour.redF() + 0.7 * ground.redF(),
        0.3 * colour.greenF() + 0.7 * ground.greenF(),
        0.3 * colour.blueF() + 0.7 * ground.blueF(),
    )


@lru_cache(maxsize=128)
def _path(kind: Shape, radius: float) -> QPainterPath:
    path, corners = QPainterPath(), [QPointF(x, y) * radius for x, y in kind.value]
    if not corners:
        path.addEllipse(QPointF(), radius, radius)
    for index, corner in enumerate(corners):
        before, after = corners[index - 1], corners[(index + 1) % len(corners)]
        (path.lineTo if index else path.moveTo)(corner + (before - corner) * _ROUNDING)
        path.quadTo(corner, corner + (after - corner) * _ROUNDING)
    path.closeSubpath()
    return path
