"""The kinds of cell. A cell holds all that it paints, so an equal one needs no repainting."""

from msgspec import Struct
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QFont, QPainter

from ansage_desktop.controls import brush
from ansage_desktop.theme import Look

Tag = tuple[str, QColor, QColor]
"""Its text, fill and ink."""


class Cell(Struct, frozen=True):
    text: str
    font: QFont
    ink: QColor
    spoken: str
    """In full, for screen readers and tooltips."""

    def paint(self, painter: QPainter, look: Look, rect: QRectF) -> None:
        brush.write(painter, rect, self.text, self.font, self.ink)


class BarCell(Cell, frozen=True):
    share: float

    def paint(self, painter: QPainter, look: Look, rect: QRectF) -> None:
        colours, px = look.colours, look.px
        if rect.width() > px(80):
            bar = QRectF(rect.left(), rect.center().y() - px(3), px(48), px(6))
            brush.box(painter, bar, px(3), colours.raised)
            if self.share > 0:
                bar.setWidth(max(bar.width() * self.share, px(6)))
                brush.box(painter, bar, px(3), colours.good if self.share > 0.4 else colours.enemy)
            rect = rect.adjusted(px(54), 0, px(6), 0)
        super().paint(painter, look, rect)


class NameCell(Cell, frozen=True):
    player: bool
    hidden: bool
    tags: tuple[Tag, ...]

    def paint(self, painter: QPainter, look: Look, rect: QRectF) -> None:
        px, side, middle = look.px, look.side(self.player), rect.center().y()
        dot = QRectF(rect.left(), middle - px(5.5), px(11), px(11))
        fill, outline = (None, brush.dashed(side, 1)) if self.hidden else (side, None)
        brush.marker(painter, dot, self.player, fill, outline)
        rest = rect.adjusted(px(19), 0, 0, 0)
        room = rest.adjusted(0, 0, -min(px(50), rest.width() / 3) if self.tags else 0, 0)
        name = brush.shortened(self.text, self.font, int(room.width()))
        left = rest.left() + brush.write(painter, room, name, self.font, self.ink) + px(6)
        for index, (tag, fill, ink) in enumerate(self.tags):
            # Room is kept for a count of those that do not fit.
            more, space = len(self.tags) - index - 1, rect.right() + px(4) - left
            if space < px(48) and index:
                tag, more = f"+{more + 1}", 0
            width = min(brush.width_of(tag, look.tag) + px(10), space - (px(28) if more else 0))
            chip = QRectF(left, middle - px(9), width, px(18))
            brush.box(painter, chip, px(5), fill)
            brush.write(painter, chip.adjusted(2, 0, -2, 0), tag, look.tag, ink, brush.CENTRE)
            left += width + px(3)
            if not more:
                break
