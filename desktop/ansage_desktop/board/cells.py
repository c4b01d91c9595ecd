"""The kinds of cell. A cell holds all that it paints, so an equal one needs no repainting."""

from msgspec import Struct
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QFont, QPainter

from ansage_desktop.controls import brush
from ansage_desktop.theme import Look

BAR_ROOM = 54


class Cell(Struct, frozen=True):
    text: str
    font: QFont
    ink: QColor
    spoken: str
    """In full, for screen readers and tooltips."""

    def paint(self, painter: QPainter, look: Look, rect: QRectF) -> None:
        brush.write(painter, rect, self.text, self.font, self.ink, elision=brush.KEEP_NUMBERS)

    def member_at(self, look: Look, rect: QRectF, x: float) -> int | None:
        """In a shared row, the index of the member that is painted there."""
        return None


class SignsCell(Cell, frozen=True):
    """A short sign for each member of a shared row."""

    signs: tuple[tuple[str, QColor], ...]

    def paint(self, painter: QPainter, look: Look, rect: QRectF) -> None:
        widths = [brush.width_of(sign, self.font) for sign, _ink in self.signs]
        gap = min(look.px(8), (rect.width() - sum(widths)) / len(widths))
        left = rect.left()
        for (sign, ink), width in zip(self.signs, widths, strict=True):
            place = QRectF(left, rect.top(), width, rect.height())
            brush.write(painter, place, sign if gap >= 0 else sign[0], self.font, ink)
            left += width + gap


class BarCell(Cell, frozen=True):
    share: float | None
    extra: str

    def paint(self, painter: QPainter, look: Look, rect: QRectF) -> None:
        px = look.px
        if self.share is not None:
            hit_point_bar(
                painter, look, QRectF(rect.left(), rect.top(), px(48), rect.height()), self.share
            )
            rect = rect.adjusted(px(BAR_ROOM), 0, 0, 0)
        rect = rect.adjusted(0, 0, px(6), 0)
        taken = brush.write(painter, rect, self.text, self.font, self.ink)
        rest = rect.adjusted(taken + px(3) * bool(taken), 0, 0, 0)
        brush.write(painter, rest, self.extra, self.font, look.colours.player)


class MemberBar(Struct, frozen=True):
    share: float | None
    has_extra: bool
    ring: QColor | None
    """Around the one who is selected or on turn."""


class BarsCell(Cell, frozen=True):
    """A small bar for each member of a shared row."""

    bars: tuple[MemberBar, ...]

    def paint(self, painter: QPainter, look: Look, rect: QRectF) -> None:
        px, pitch = look.px, self._pitch(look, rect)
        gap = min(px(6), pitch / 4)
        for index, bar in enumerate(self.bars):
            place = QRectF(rect.left() + index * pitch, rect.top(), pitch - gap, rect.height())
            middle = place.center().y()
            if bar.share is not None:
                hit_point_bar(painter, look, place, bar.share)
            if bar.has_extra:
                above = QRectF(place.left(), middle - px(7), place.width(), px(2))
                brush.box(painter, above, 1, look.colours.player)
            if bar.ring:
                around = QRectF(place.left() - 2.5, middle - px(5.5), place.width() + 5, px(11))
                brush.box(painter, around, px(5), None, bar.ring)

    def member_at(self, look: Look, rect: QRectF, x: float) -> int | None:
        index = int((x - rect.left()) // self._pitch(look, rect))
        return index if 0 <= index < len(self.bars) else None

    def _pitch(self, look: Look, rect: QRectF) -> float:
        return min(look.px(27), rect.width() / len(self.bars))


def hit_point_bar(painter: QPainter, look: Look, place: QRectF, share: float) -> None:
    colours, px = look.colours, look.px
    bar = QRectF(place.left(), place.center().y() - px(3), place.width(), px(6))
    brush.box(painter, bar, px(3), brush.faded(colours.edge, 0.55))
    if share > 0:
        bar.setWidth(max(bar.width() * share, min(px(5), bar.width())))
        brush.box(painter, bar, px(3), colours.good if share > 0.4 else colours.enemy)
