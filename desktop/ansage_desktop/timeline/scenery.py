"""What is painted around the tokens: phases, axis and delays behind them, arrows and shouts above.

Each record holds all that it paints, so only what differs from the last board is repainted.
"""

from collections import Counter
from collections.abc import Collection
from functools import lru_cache
from itertools import count
from math import atan2, degrees, sqrt

from msgspec import Struct
from PySide6.QtCore import QLineF, QPoint, QPointF, QRect, QRectF
from PySide6.QtGui import QPaintDevice, QPainter, QPainterPath, QPen, QPolygonF, QRegion

from ansage.language import _, ngettext
from ansage.rules.state import ids
from ansage.rules.values import Id, Phase
from ansage.views.board import Board, Slot
from ansage.views.emblems import Emblem, emblem, letters, side_emblem
from ansage.views.threats import arrows
from ansage.wording import terms
from ansage_desktop import emblems
from ansage_desktop.controls import brush
from ansage_desktop.theme import Look
from ansage_desktop.timeline.layout import Axis, Layout, spread

HEIGHT, TOKEN_TOP, TOKEN_HEIGHT, DISC_CENTRE = 176, 56, 74, 28
_AXIS, _DISC, _FOOT, _HIGHEST = 137, TOKEN_TOP + DISC_CENTRE, TOKEN_TOP + 4, 10
_PHASES = (Phase.INITIATIVE, Phase.ANNOUNCING, Phase.ACTING)
_PHASES_END = 300
"""Arrows stay beneath the phases, which reach about this far."""


class Trail(Struct, frozen=True):
    """From where a slot stood before its delay to where it stands."""

    start: float
    end: float
    letters: str
    label: str
    emblem: Emblem


class Reach(Struct, frozen=True):
    """How far down a slot can delay."""

    low: int
    high: int
    label: str
    emblem: Emblem


class Backdrop(Struct, frozen=True):
    width: int
    axis: Axis
    cell: float
    phase: Phase
    caption: str
    hint: str
    replay: bool
    stems: tuple[tuple[float, int], ...]
    trails: tuple[Trail, ...]
    reach: Reach | None
    bench: tuple[int, str]
    """How many sit there, and why."""
    beyond: tuple[int, int]


def backdrop(
    board: Board,
    layout: Layout,
    width: int,
    selection: Id | None,
    drag: tuple[Slot, int] | None,
    *,
    replay: bool,
) -> Backdrop:
    trails: list[Trail] = []
    marked: tuple[int, Slot] | None = None
    for place in layout.places:
        slot, x, ghost_x = place.slot, place.x, place.ghost_x
        turn, to = slot.lead.turn, slot.lead.turn.initiative
        recency = turn.delayed_at + (selection in ids(slot.members)) * board.shown.clock
        if drag and drag[0].lead.id == slot.lead.id:
            ghost_x, x, to = ghost_x or x, layout.axis.x(drag[1]), drag[1]
            recency = 3 * board.shown.clock
        if ghost_x is not None and to != turn.rolled:
            label, worn = f"{turn.rolled} → {to}", emblem(board.shown, slot.lead)
            trails.append(Trail(ghost_x, x, letters(board)[slot.lead.id], label, worn))
        if recency > (marked[0] if marked else 0):
            marked = (recency, slot)
    is_ambush = all(place.slot.lead.turn.surprised for place in layout.bench)
    return Backdrop(
        width,
        layout.axis,
        layout.cell,
        board.fight.phase,
        _caption(board),
        ""
        if layout.places or layout.bench
        else _("Each combatant appears here with its initiative."),
        replay,
        tuple((place.x, place.slot.lead.turn.initiative or 0) for place in layout.places),
        tuple(trails),
        _reach(board, marked[1]) if marked and board.shown.phase is not Phase.ENDED else None,
        (len(layout.bench), _("Surprised") if is_ambush else _("Sitting out")),
        (layout.slower, layout.faster),
    )


def _caption(board: Board) -> str:
    match board.shown.phase:
        case _ if board.is_between_rounds:
            return _("Round {number} is over").format(number=board.shown.round)
        case Phase.ANNOUNCING:
            return _("Slowest first") + "  →"
        case Phase.ACTING:
            return "←  " + _("Fastest first")
    return ""


def _reach(board: Board, slot: Slot) -> Reach:
    lead = slot.lead
    label = _("{name} can delay to here").format(name=slot.name)
    low, high = board.shown.floor(lead) or 0, lead.turn.rolled or 0
    return Reach(low, high, label, emblem(board.shown, lead))


def paint(device: QPaintDevice, look: Look, scene: Backdrop) -> None:
    colours, px = look.colours, look.px
    with brush.painting(device) as painter:
        whole = QRectF(0, 0, scene.width, px(HEIGHT))
        brush.box(painter, whole, px(9), colours.replay_ground if scene.replay else colours.card)
        _phases(painter, look, scene)
        middle = QRectF(0, px(_DISC - 10), scene.width, px(20))
        brush.write(painter, middle, scene.hint, look.body, colours.muted, brush.CENTRE)
        _axis(painter, look, scene)
        for level, trail in enumerate(scene.trails):
            _trail(painter, look, trail, level, disc_size(look, scene.cell))


def _phases(painter: QPainter, look: Look, scene: Backdrop) -> None:
    colours, px, font = look.colours, look.px, look.caption
    rest = QRectF(px(14), px(7), scene.width - px(28), px(18))
    lit = colours.replay if scene.replay else colours.accent_text
    words = [(_("The fight has ended"), lit)]
    if scene.phase in _PHASES:
        words = []
        for phase in _PHASES:
            words += [("›", colours.muted)] if words else []
            words.append((terms.phase(phase), lit if phase is scene.phase else colours.muted))
    for word, ink in words:
        rest.setLeft(rest.left() + brush.write(painter, rest, word.upper(), font, ink) + px(5))
    brush.write(painter, rest, scene.caption, look.small, colours.muted, brush.RIGHT)


def _axis(painter: QPainter, look: Look, scene: Backdrop) -> None:
    colours, px, axis = look.colours, look.px, scene.axis
    y = px(_AXIS) + 0.5
    painter.setPen(QPen(colours.edge, 1))
    seated, why = scene.bench
    bench = QRectF(px(26), y + px(7), seated * scene.cell, px(16))
    painter.drawLine(QLineF(bench.right(), y, scene.width - px(26), y))
    if seated:
        painter.setPen(brush.dashed(colours.edge, 1))
        painter.drawLine(QLineF(bench.left(), y, bench.right() - px(12), y))
        wider = bench.adjusted(-px(14), 0, px(14), 0)
        brush.write(painter, wider, why, look.small, colours.muted, brush.CENTRE)
    painter.setPen(QPen(colours.muted, 1))
    for x, number in scene.stems:
        painter.drawLine(QLineF(x, px(TOKEN_TOP + TOKEN_HEIGHT), axis.x(number), y))
    room = brush.width_of(str(max(axis.high, -10 * axis.low)), look.small) + px(14)
    strides = (digit * 10**power for power in count() for digit in (1, 2, 5))
    stride = next(each for each in strides if each * axis.pitch >= room)
    labelled = float("inf")
    for number in range(axis.high // stride * stride, axis.low - 1, -stride):
        x = round(axis.x(number)) + 0.5
        painter.setPen(QPen(colours.edge, 1))
        if labelled - x < room - 1:
            continue
        painter.drawLine(QLineF(x, y - px(4), x, y + px(4)))
        labelled = x
        under = QRectF(x - room, y + px(7), 2 * room, px(16))
        brush.write(painter, under, str(number), look.small, colours.muted, brush.CENTRE)
    foot = QRectF(px(16), y + px(22), scene.width - px(32), px(15))
    slower, faster = scene.beyond
    if slower:
        text = ngettext("{count} slower", "{count} slower", slower).format(count=slower)
        brush.write(painter, foot, f"‹ {text}", look.small, colours.muted)
    if faster:
        text = ngettext("{count} faster", "{count} faster", faster).format(count=faster)
        brush.write(painter, foot, f"{text} ›", look.small, colours.muted, brush.RIGHT)
    if reach := scene.reach:
        colour, left = look.colours.sides[reach.emblem.colour], axis.x(max(reach.low, axis.low))
        painter.setPen(QPen(colour, px(3)))
        painter.drawLine(QLineF(left, y, axis.x(reach.high), y))
        if reach.low >= axis.low:
            painter.drawLine(QLineF(left, y - px(7), left, y + px(5)))
            wide = min(brush.width_of(reach.label, look.small), px(260))
            under = QRectF(max(left - wide / 2, px(8)), foot.top(), wide, foot.height())
            label = brush.shortened(reach.label, look.small, wide + 1)
            brush.write(painter, under, label, look.small, colour, brush.CENTRE)


def _trail(painter: QPainter, look: Look, trail: Trail, level: int, size: float) -> None:
    """It runs behind the tokens, which leaves the room above them to the arrows."""
    px, colour = look.px, look.colours.sides[trail.emblem.colour]
    ghost = QRectF(trail.start - size / 2, px(_DISC) - size / 2, size, size)
    y = px(_DISC + (0, 8, -8)[level % 3]) + 0.5
    tip = QPointF(trail.end + size / 2 + px(6), y)
    if tip.x() < ghost.left():
        painter.setPen(brush.dashed(colour, 1.4 * look.scale))
        painter.drawLine(QPointF(ghost.left(), y), tip)
        brush.arrowhead(painter, tip, 180, px(8), colour)
    outline = brush.dashed(brush.faded(colour, 0.6), 1.3)
    emblems.shape(painter, ghost, trail.emblem.shape, look.colours.card, outline)
    brush.write(painter, ghost, trail.letters, look.caption, colour, brush.CENTRE)
    below = QRectF(trail.start - px(45), px(TOKEN_TOP + TOKEN_HEIGHT - 19), px(90), px(18))
    brush.write(painter, below, trail.label, look.small, colour, brush.CENTRE)


def disc_size(look: Look, cell: float) -> float:
    """It leaves room for the halo around the widest shape."""
    return min(look.px(36), cell * 0.82 - look.px(9))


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
        brush.arrowhead(painter, tip, angle, px(11 if self.is_strong else 7), colour)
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
    if (start + end) / 2 < px(_PHASES_END):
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
