"""The few strokes that the painted widgets share."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPaintDevice, QPainter, QPen

LEFT = (Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter).value
RIGHT = (Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter).value
CENTRE = Qt.AlignmentFlag.AlignCenter.value


def painting(device: QPaintDevice) -> QPainter:
    painter = QPainter(device)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    return painter


def write(
    painter: QPainter, rect: QRectF, text: str, font: QFont, colour: QColor, align: int = LEFT
) -> float:
    """One line, ending in "…" if need be. Returns the width it took."""
    if not text:
        return 0
    painter.setFont(font)
    painter.setPen(colour)
    shown = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, int(rect.width()))
    return painter.drawText(rect, align, shown).width()


def width_of(text: str, font: QFont) -> int:
    return QFontMetrics(font).horizontalAdvance(text) + 2


def box(
    painter: QPainter,
    rect: QRectF,
    radius: float,
    fill: QColor | None,
    outline: QPen | QColor | None = None,
) -> None:
    painter.setPen(outline or Qt.PenStyle.NoPen)
    painter.setBrush(fill or Qt.BrushStyle.NoBrush)
    painter.drawRoundedRect(rect, radius, radius)


def marker(
    painter: QPainter, rect: QRectF, player: bool, fill: QColor | None, outline: QPen | None = None
) -> None:
    """Player characters are round and all others square, so colour is not the only sign."""
    box(painter, rect, rect.width() * (0.5 if player else 0.2), fill, outline)


def dashed(colour: QColor, width: float) -> QPen:
    pen = QPen(colour, width)
    pen.setDashPattern([3, 2])
    return pen


def faded(colour: QColor, opacity: float) -> QColor:
    paler = QColor(colour)
    paler.setAlphaF(opacity)
    return paler
