"""The few strokes that the painted widgets share."""

import re
from functools import lru_cache
from typing import cast

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetrics,
    QPaintDevice,
    QPainter,
    QPen,
    QPolygonF,
    QStaticText,
    QTransform,
)
from PySide6.QtWidgets import QWidget

from ansage.language import left_to_right

LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0
_NUMBERS = re.compile(r" \d+(?:(?:–|, | \w+ )\d+)*\b")


def opaque(widget: QWidget) -> None:
    """A promise to paint every pixel, which spares Qt painting all that lies beneath."""
    widget.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)


def painting(device: QPaintDevice, ground: QColor | None = None) -> QPainter:
    painter = QPainter(device)
    if ground is not None:
        painter.fillRect(0, 0, device.width(), device.height(), ground)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    return painter


def write(
    painter: QPainter, rect: QRectF, text: str, font: QFont, colour: QColor, align: float = LEFT
) -> float:
    """One line, ending in "…" if need be. Returns the width it took."""
    if not text:
        return 0
    left, top, room, tall = cast(tuple[float, ...], rect.getRect())
    shaped, width, height = _shaped(text, font)
    if width > room:
        shaped, width, height = _shaped(elided(text, font, int(room)), font)
    corner = QPointF(round(left + (room - width) * align), round(top + (tall - height) / 2))
    place(painter, corner, shaped, font, colour)
    return width


def place(painter: QPainter, at: QPointF, shaped: QStaticText, font: QFont, ink: QColor) -> None:
    painter.setFont(font)
    painter.setPen(ink)
    if font.strikeOut():
        # Qt strikes a shaped text beside where it stands.
        room = QSizeF(max(shaped.textWidth(), shaped.size().width() + 1), shaped.size().height())
        painter.drawText(QRectF(at, room), Qt.TextFlag.TextWordWrap, shaped.text())
    else:
        painter.drawStaticText(at, shaped)


def unbroken(text: str) -> str:
    """For wrapping: no line begins with a separating dot, or breaks "9 − 2" or "24 → 18"."""
    return re.sub(" ([→−]) ", "\xa0\\1\xa0", left_to_right(text).replace(" · ", "\xa0· "))


def width_of(text: str, font: QFont) -> int:
    return int(_shaped(text, font)[1]) + 2


@lru_cache(maxsize=1024)
def shortened(text: str, font: QFont, room: int) -> str:
    """Numbers tell a group's members apart, so in a first clause the words give way to them."""
    metrics, numbers = QFontMetrics(font), _NUMBERS.search(text)
    if (
        not numbers
        or metrics.horizontalAdvance(text) < room
        or set("·:") & set(text[: numbers.start()])
    ):
        return text
    before, after = text[: numbers.start()], text[numbers.end() :]
    room -= metrics.horizontalAdvance(numbers[0]) + 2
    share = max(room - metrics.horizontalAdvance(after), room * 3 // 5)
    before = metrics.elidedText(before, Qt.TextElideMode.ElideRight, share) or before[:1]
    room -= metrics.horizontalAdvance(before)
    return before + numbers[0] + metrics.elidedText(after, Qt.TextElideMode.ElideRight, room + 1)


@lru_cache(maxsize=1024)
def _shaped(text: str, font: QFont) -> tuple[QStaticText, float, float]:
    """Shaping a text costs more than painting it, and most texts outlast many entries."""
    shaped = _prepared(left_to_right(text), font)
    return shaped, shaped.size().width(), shaped.size().height()


@lru_cache(maxsize=512)
def elided(text: str, font: QFont, room: int) -> str:
    return QFontMetrics(font).elidedText(
        shortened(text, font, room), Qt.TextElideMode.ElideRight, room
    )


@lru_cache(maxsize=512)
def wrapped(text: str, font: QFont, width: int) -> QStaticText:
    return _prepared(unbroken(text), font, width)


def _prepared(text: str, font: QFont, width: int = -1) -> QStaticText:
    shaped = QStaticText(text)
    shaped.setTextFormat(Qt.TextFormat.PlainText)
    shaped.setTextWidth(width)
    shaped.prepare(font=font)
    return shaped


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


def dashed(colour: QColor, width: float) -> QPen:
    pen = QPen(colour, width)
    pen.setDashPattern([3, 2])
    return pen


def faded(colour: QColor, opacity: float) -> QColor:
    paler = QColor(colour)
    paler.setAlphaF(opacity)
    return paler


def arrowhead(painter: QPainter, tip: QPointF, angle: float, size: float, colour: QColor) -> None:
    """The angle is in degrees, clockwise from pointing right."""
    corners = QPolygonF([QPointF(), QPointF(-size, -size / 2), QPointF(-size, size / 2)])
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(colour)
    painter.drawPolygon(QTransform().translate(tip.x(), tip.y()).rotate(angle).map(corners))
