"""Above the tokens: an arrow for each attack to come, and a bubble for each shout.

Each part holds all that it paints, so only those that differ from the last board are repainted.
"""

from collections import Counter
from collections.abc import Collection
from functools import lru_cache
from math import atan2, degrees, sqrt

from msgspec import Struct
from PySide6.QtCore import QLineF, QPoint, QPointF, QRect, QRectF
from PySide6.QtGui import QPainter, QPainterPath, QPen, QPolygonF, QRegion

from ansage.rules.values import Id
from ansage.views.arrows import arrows
from ansage.views.board import Board
from ansage.views.emblems import Emblem, side_emblem
from ansage.wording import terms
from ansage_desktop.controls import brush
from ansage_desktop.theme import Look
from ansage_desktop.timeline.backdrop import TOKEN_TOP, arrowhead
from ansage_desktop.timeline.layout import Layout, spread

_FOOT, _HIGHEST = TOKEN_TOP + 4, 10
_CAPTION = 340
"""Arrows stay beneath the caption, which reaches about this far."""


class Bow(Struct, frozen=True):
    """An arrow as it is drawn."""

    start: float
    end: float
    rise: float
    count: int
    emblem: Emblem | None
    """None for what the replayed step did."""
    is_strong: bool

    def region(self, look: Look) -> QRegion:
        """A long arrow comes down among the tokens only at its ends."""
        px, (left, right) = look.px, sorted((round(self.start), round(self.end)))
        top, reach = round(px(_FOOT - 16) - self.rise), px(44)
        whole = QRect(QPoint(left - px(14), top), QPoint(right + px(14), px(_FOOT + 8)))
        between = QRect(left + reach, px(TOKEN_TOP), right - left - 2 * reach, px(20))
        return QRegion(whole).subtracted(QRegion(between))

    def paint(self, painter: QPainter, look: Look) -> None:
        px, colours = look.px, look.colours
        side = colours.sides[self.emblem.colour] if self.emblem else colours.replay
        path, angle = _curve(self.start, self.end, px(_FOOT), self.rise)
        colour = side if self.is_strong else brush.faded(side, 0.55)
        painter.strokePath(path, QPen(colour, look.scale * (2.2 if self.is_strong else 1)))
        # Past the end of the line, which would show beside the very tip.
        tip = QPointF(self.end, px(_FOOT)) + QLineF.fromPolar(px(3), -angle).p2()
        arrowhead(painter, tip, angle, px(11 if self.is_strong else 7), colour)
        if self.count > 1:
            text, font = f"×{self.count}", look.small_strong if self.is_strong else look.tag
            plate = QRectF(0, 0, brush.width_of(text, font) + px(4), px(14))
            plate.moveCenter(QPointF((self.start + self.end) / 2, px(_FOOT) - self.rise))
            if abs(self.end - self.start) > 4 * plate.width():
                brush.box(painter, plate, px(7), look.colours.card)
            else:
                # On a short arrow it would hide the line, so it goes outside a duel's pair.
                plate.translate(0, px(9 if self.end < self.start else -8))
            brush.write(painter, plate, text, font, side, brush.CENTRE)


class Bubble(Struct, frozen=True):
    source: float
    x: float
    width: float
    text: str

    def region(self, look: Look) -> QRegion:
        tail = QRectF(self.source - 1, look.px(_FOOT), 2, look.px(3))
        return QRegion(self._body(look).united(tail).adjusted(-1, -1, 1, 1).toAlignedRect())

    def paint(self, painter: QPainter, look: Look) -> None:
        px, body, fill = look.px, self._body(look), look.colours.raised
        root = min(max(self.source, body.left() + px(16)), body.right() - px(16))
        base = [QPointF(root + side * px(5), body.bottom() - 1) for side in (-1, 1)]
        brush.box(painter, body, px(10), fill)
        painter.drawPolygon(QPolygonF([*base, QPointF(self.source, px(_FOOT))]))
        inside = body.adjusted(px(6), 0, -px(6), 0)
        brush.write(painter, inside, self.text, look.small, look.colours.text, brush.CENTRE)

    def _body(self, look: Look) -> QRectF:
        return QRectF(self.x - self.width / 2, look.px(25), self.width, look.px(20))


def overhead(
    look: Look, board: Board, layout: Layout, width: int, foremost: Collection[Id]
) -> list[Bow | Bubble]:
    """In the order of painting. The arrows from and to those in `foremost` are strong."""
    places = (*layout.places, *layout.bench)
    xs = {member.id: place.x for place in places for member in place.slot.members}
    bows = [
        Bow(
            *_span(look, xs[arrow.start], xs[arrow.end]),
            arrow.count,
            side_emblem(board.shown, arrow.side),
            arrow.concerns(foremost),
        )
        for arrow in arrows(board)
        if arrow.start in xs and arrow.end in xs
    ]
    pairs = board.involved.pairs if board.involved else ()
    placed = Counter((xs[by], xs[whom]) for by, whom in pairs if by in xs and whom in xs)
    bows += [Bow(*_span(look, *ends), count, None, True) for ends, count in placed.items()]
    return [*sorted(bows, key=lambda bow: bow.is_strong), *_bubbles(look, board, xs, width)]


def _span(look: Look, start: float, end: float) -> tuple[float, float, float]:
    """Longer arrows rise higher, and so do those to the right, which keeps a duel's two apart."""
    px = look.px
    if start == end:
        return start - px(10), end + px(10), px(16)
    way = 1 if end > start else -1
    rise = min(px(6) + 1.1 * sqrt(abs(end - start) * look.scale), px(_FOOT - _HIGHEST - 9))
    rise += px(9) * (way > 0)
    if (start + end) / 2 < px(_CAPTION):
        rise = min(rise, px(_FOOT - 27) - px(6) * (way < 0))
    return start - way * px(2), end - way * px(11), rise


@lru_cache(maxsize=256)
def _curve(start: float, end: float, foot: float, rise: float) -> tuple[QPainterPath, float]:
    """With the angle at which it comes down."""
    reach, crest = (end - start) / 5, foot - rise * 4 / 3
    path = QPainterPath(QPointF(start, foot))
    path.cubicTo(QPointF(start + reach, crest), QPointF(end - reach, crest), QPointF(end, foot))
    return path, degrees(atan2(foot - crest, reach))


def _bubbles(look: Look, board: Board, xs: dict[Id, float], width: int) -> list[Bubble]:
    px, shouts = look.px, () if board.is_between_rounds else board.shown.shouts
    said = sorted(
        (xs[shout.by], terms.in_quotes(shout.text) if shout.text else "…")
        for _at, shout in shouts
        if shout.by in xs
    )
    if not said:
        return []
    widths = [brush.width_of(text, look.small) + px(22) for _x, text in said]
    gap = min(max(widths) + px(6), (width - px(20)) / len(widths))
    middles = spread([x for x, _text in said], gap, px(10) + gap / 2, width - px(10) - gap / 2)
    return [
        Bubble(source, x, min(whole, gap - px(6)), text)
        for (source, text), x, whole in zip(said, middles, widths, strict=True)
    ]
