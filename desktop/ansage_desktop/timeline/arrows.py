"""What is drawn above the tokens: who goes for whom, and what is shouted."""

from collections import Counter
from functools import lru_cache
from math import atan2, degrees, sqrt

from msgspec import Struct
from PySide6.QtCore import QLineF, QPoint, QPointF, QRect, QRectF
from PySide6.QtGui import QPainter, QPainterPath, QPen, QPolygonF, QRegion

from ansage.rules.values import Id
from ansage.views.board import Board
from ansage.views.emblems import side_emblem
from ansage.views.threats import arrows
from ansage.wording import terms
from ansage_desktop.controls import brush
from ansage_desktop.theme import Look
from ansage_desktop.timeline.layout import TOKEN_TOP, Layout, spread

_FOOT, _PHASES_END = TOKEN_TOP + 4, 300
"""Arrows stay beneath the phases, which reach about this far."""


class Bow(Struct, frozen=True):
    """An arrow from one token to another."""

    start: float
    end: float
    foot: float
    highest: float
    count: int
    colour: int | None
    """A side's, and None for what the replayed step did."""
    is_strong: bool
    is_guard: bool = False
    """It is dashed, and ends in a dot."""

    def region(self, look: Look) -> QRegion:
        """A long arrow comes down among the tokens only at its ends."""
        px, (left, right) = look.px, sorted((round(self.start), round(self.end)))
        foot, reach = round(self.foot), px(54)
        top = foot - round(self._curve(look)[1]) - px(16)
        whole = QRect(QPoint(left - px(24), top), QPoint(right + px(24), foot + px(8)))
        between = QRect(left + reach, foot - px(4), max(right - left - 2 * reach, 0), px(20))
        return QRegion(whole).subtracted(QRegion(between))

    def paint(self, painter: QPainter, look: Look) -> None:
        px, colours, (path, rise, angle) = look.px, look.colours, self._curve(look)
        side = colours.replay if self.colour is None else colours.sides[self.colour]
        ink = side if self.is_strong else brush.faded(side, 0.55)
        width, tip = look.scale * (2.2 if self.is_strong else 1), path.currentPosition()
        if self.is_guard:
            painter.strokePath(path, brush.dashed(ink, max(width, 1.4 * look.scale)))
            brush.box(painter, QRectF(tip.x() - px(3), tip.y() - px(3), px(6), px(6)), px(3), ink)
        else:
            painter.strokePath(path, QPen(ink, width))
            # Past the end of the line, which would show beside the very tip.
            tip += QLineF.fromPolar(px(3), -angle).p2()
            brush.arrowhead(painter, tip, angle, px(11 if self.is_strong else 7), ink)
        if self.count > 1:
            text, font = f"×{self.count}", look.small_strong if self.is_strong else look.tag
            plate = QRectF(0, 0, brush.width_of(text, font) + px(4), px(14))
            plate.moveCenter(QPointF(path.boundingRect().center().x(), self.foot - rise))
            if abs(self.end - self.start) > 4 * plate.width():
                brush.box(painter, plate, px(7), colours.card)
            else:
                # On a short arrow it would hide the line, so it goes outside a duel's pair.
                plate.translate(0, px(9 if self.end < self.start else -8))
            brush.write(painter, plate, text, font, side, brush.CENTRE)

    def _curve(self, look: Look) -> tuple[QPainterPath, float, float]:
        return _curve(look, self.start, self.end, self.foot, self.highest)


@lru_cache(maxsize=256)
def _curve(
    look: Look, start: float, end: float, foot: float, highest: float
) -> tuple[QPainterPath, float, float]:
    """With its rise, and the angle at which it comes down.

    Longer arrows rise higher, and so do those to the right, which keeps a duel's two apart.
    """
    px, way = look.px, 1 if end >= start else -1
    rise = min(px(6) + 1.1 * sqrt(abs(end - start) * look.scale), highest - px(8))
    rise += px(8) if way > 0 else 0
    lead_in, lead_out = (px(10), -px(10)) if start == end else (way * px(2), way * px(11))
    start, end = start - lead_in, end - lead_out
    reach, crest = (end - start) / 5, foot - rise * 4 / 3
    path = QPainterPath(QPointF(start, foot))
    path.cubicTo(QPointF(start + reach, crest), QPointF(end - reach, crest), QPointF(end, foot))
    return path, rise, degrees(atan2(foot - crest, reach))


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
    look: Look, board: Board, layout: Layout, width: int, selection: Id | None
) -> list[Bow | Bubble]:
    """The arrows from and to whoever is on turn or selected are strong."""
    # In replay the step's own arrows stand out, and not those of whoever is next.
    foremost = (*(() if board.involved else board.on_turn), selection)
    px, places = look.px, (*layout.places, *layout.bench)
    xs = {member.id: place.x for place in places for member in place.slot.members}

    def span(start: float, end: float) -> tuple[float, float, float, float]:
        return start, end, px(_FOOT), px(_FOOT - (27 if start + end < 2 * px(_PHASES_END) else 10))

    bows = []
    for each in arrows(board):
        if each.start in xs and each.end in xs:
            colour, is_strong = side_emblem(board.shown, each.side).colour, each.concerns(foremost)
            ends = span(xs[each.start], xs[each.end])
            bows.append(Bow(*ends, each.count, colour, is_strong, each.is_guard))
    pairs = board.involved.pairs if board.involved else ()
    placed = Counter((xs[by], xs[whom]) for by, whom in pairs if by in xs and whom in xs)
    bows += [Bow(*span(*ends), count, None, True) for ends, count in placed.items()]
    return [*sorted(bows, key=lambda each: each.is_strong), *_bubbles(look, board, xs, width)]


def _bubbles(look: Look, board: Board, xs: dict[Id, float], width: int) -> list[Bubble]:
    px, shouts = look.px, () if board.is_between_rounds else board.shown.shouts
    shouted = sorted(
        (xs[shout.by], terms.in_quotes(shout.text) if shout.text else "…")
        for _at, shout in shouts
        if shout.by in xs
    )
    if not shouted:
        return []
    widths = [brush.width_of(text, look.small) + px(22) for _x, text in shouted]
    gap = min(max(widths) + px(6), (width - px(20)) / len(widths))
    middles = spread([x for x, _text in shouted], gap, px(10) + gap / 2, width - px(10) - gap / 2)
    return [
        Bubble(source, x, min(whole, gap - px(6)), text)
        for (source, text), x, whole in zip(shouted, middles, widths, strict=True)
    ]
