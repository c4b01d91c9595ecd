"""Paints in units of a screen that is 720 high, whatever its pixels."""

from msgspec import Struct
from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QColor, QFont, QPainter, QPen

from ansage.views.emblems import Emblem
from ansage_desktop import emblems
from ansage_desktop.controls import brush
from ansage_desktop.theme import Look

HEIGHT = 720
SMALLEST = 19
"""2.6% of the height, which can be read across a table."""
LEADING = 1.3


class Written(Struct, frozen=True):
    text: str
    pixels: int
    place: QRectF
    is_whole: bool


class Canvas:
    def __init__(self, painter: QPainter, look: Look, size: QSize) -> None:
        self.painter, self.colours, self.scale = painter, look.colours, size.height() / HEIGHT
        self.width = size.width() / self.scale
        self.written: list[Written] = []
        self._look = look
        self._fonts: dict[tuple[int, bool], QFont] = {}

    def font(self, size: int, bold: bool = False) -> QFont:
        if (size, bold) not in self._fonts:
            font = self._fonts[size, bold] = self._look.font(size, bold=bold)
            font.setPixelSize(round(size * self.scale))
        return self._fonts[size, bold]

    def pixels(self, rect: QRectF) -> QRectF:
        return QRectF(rect.topLeft() * self.scale, rect.size() * self.scale)

    def width_of(self, text: str, size: int, bold: bool = False) -> float:
        return brush.width_of(text, self.font(size, bold)) / self.scale if text else 0

    def fitting(self, text: str, room: float, sizes: tuple[int, ...], bold: bool = False) -> int:
        """The first size at which it fits on one line, or else the last."""
        return next((each for each in sizes if self.width_of(text, each, bold) <= room), sizes[-1])

    def write(
        self,
        rect: QRectF,
        text: str,
        size: int,
        ink: QColor,
        align: float = brush.LEFT,
        bold: bool = False,
    ) -> float:
        """One line. Returns the width that it took."""
        if not text or rect.width() < size:
            return 0
        font, place = self.font(size, bold), self.pixels(rect)
        shown = brush.shortened(text, font, int(place.width()) + 1)
        taken = brush.write(self.painter, place, shown, font, ink, align)
        is_whole = self.width_of(text, size, bold) <= rect.width() + 1
        left = place.left() + (place.width() - taken) * align
        inked = QRectF(left, place.center().y() - font.pixelSize() / 2, taken, font.pixelSize())
        self.written.append(Written(text, font.pixelSize(), inked, is_whole))
        return taken / self.scale

    def wrapped(self, text: str, size: int, room: float, bold: bool = False) -> list[str]:
        """Broken between words. `write` cuts a word that is longer than a line."""
        if self.width_of(text, size, bold) <= room:
            return [text]
        return brush.lines_of(text, self.font(size, bold), int(room * self.scale) - 3)

    def card(self, rect: QRectF, fill: QColor | None = None, radius: float = 12) -> None:
        brush.box(self.painter, self.pixels(rect), radius * self.scale, fill or self.colours.card)

    def emblem(self, rect: QRectF, emblem: Emblem, *, is_faded: bool = False) -> QColor:
        return emblems.paint(self.painter, self._look, self.pixels(rect), emblem, is_faded=is_faded)

    def pen(self, colour: QColor, width: float) -> QPen:
        return QPen(colour, width * self.scale)


def square(x: float, y: float, size: float) -> QRectF:
    """Around that point."""
    return QRectF(x - size / 2, y - size / 2, size, size)
