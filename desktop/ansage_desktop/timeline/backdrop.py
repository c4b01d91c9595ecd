"""All of the timeline but its tokens: the axis, the direction of play, delays and shouts."""

from itertools import count
from math import atan2, degrees

from msgspec import Struct
from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QColor, QPaintDevice, QPainter, QPainterPath, QPen, QPolygonF, QTransform

from ansage.language import _, ngettext
from ansage.rules.state import ids
from ansage.rules.values import Id, Phase
from ansage.views.board import Board, Slot
from ansage.wording import terms
from ansage_desktop.controls import brush
from ansage_desktop.theme import Look
from ansage_desktop.timeline import token
from ansage_desktop.timeline.layout import Axis, Layout, spread

HEIGHT, TOKEN_TOP = 172, 48
_AXIS, _DISC = 131, TOKEN_TOP + token.DISC_CENTRE


class Arc(Struct, frozen=True):
    start: float
    end: float
    letters: str
    label: str
    player: bool


class Floor(Struct, frozen=True):
    low: int
    high: int
    label: str
    player: bool


class Scenery(Struct, frozen=True):
    """Everything that the backdrop shows. While it stays equal, nothing is painted anew."""

    width: int
    axis: Axis
    cell: float
    caption: str
    hint: str
    replay: bool
    stems: tuple[tuple[float, int], ...]
    arcs: tuple[Arc, ...]
    floor: Floor | None
    bubbles: tuple[tuple[float, str], ...]
    beyond: tuple[int, int]


def scenery(
    board: Board,
    layout: Layout,
    width: int,
    selection: Id | None,
    drag: tuple[Slot, int] | None,
    *,
    replay: bool,
) -> Scenery:
    arcs: list[Arc] = []
    marked: tuple[int, Slot] | None = None
    for place in layout.places:
        slot, x, ghost_x = place.slot, place.x, place.ghost_x
        turn, to = slot.lead.turn, slot.lead.turn.initiative
        recency = turn.delayed_at + (selection in ids(slot.members)) * board.shown.clock
        if drag and drag[0].lead.id == slot.lead.id:
            ghost_x, x, to = ghost_x or x, layout.axis.x(drag[1]), drag[1]
            recency = 3 * board.shown.clock
        if ghost_x is not None and to != turn.rolled:
            label = _("delays {old} → {new}").format(old=turn.rolled, new=to)
            arcs.append(Arc(ghost_x, x, token.letters(slot), label, slot.lead.profile.player))
        if recency > (marked[0] if marked else 0):
            marked = (recency, slot)
    places = {combatant.id: place.x for place in layout.places for combatant in place.slot.members}
    shouts = () if board.is_between_rounds else board.shown.shouts
    bubbles = (
        (places[shout.by], terms.in_quotes(shout.text) if shout.text else "…")
        for _at, shout in shouts
        if shout.by in places
    )
    return Scenery(
        width,
        layout.axis,
        layout.cell,
        _caption(board),
        "" if layout.places else _("Each combatant appears here with its initiative."),
        replay,
        tuple((place.x, place.slot.lead.turn.initiative or 0) for place in layout.places),
        tuple(arcs),
        _floor(board, marked[1]) if marked and board.shown.phase is not Phase.ENDED else None,
        tuple(sorted(bubbles)),
        (layout.slower, layout.faster),
    )


def _caption(board: Board) -> str:
    match board.shown.phase:
        case _ if board.is_between_rounds:
            return _("Round {number} is over").format(number=board.shown.round)
        case Phase.ANNOUNCING:
            return _("Announcing: slowest first") + "  →"
        case Phase.ACTING:
            return "←  " + _("Acting: fastest first")
    return terms.phase(board.shown.phase)


def _floor(board: Board, slot: Slot) -> Floor:
    lead = slot.lead
    label = _("floor of {name}").format(name=slot.name)
    return Floor(board.shown.floor(lead) or 0, lead.turn.rolled or 0, label, lead.profile.player)


def paint(device: QPaintDevice, look: Look, scene: Scenery) -> None:
    colours, px = look.colours, look.px
    with brush.painting(device) as painter:
        whole = QRectF(0, 0, scene.width, px(HEIGHT))
        brush.box(painter, whole, px(9), colours.replay_ground if scene.replay else colours.card)
        ink = colours.replay if scene.replay else colours.accent_text
        top = QRectF(px(16), px(8), scene.width - px(32), px(18))
        brush.write(painter, top, scene.caption.upper(), look.caption, ink)
        middle = QRectF(0, px(_DISC - 10), scene.width, px(20))
        brush.write(painter, middle, scene.hint, look.body, colours.muted, brush.CENTRE)
        _axis(painter, look, scene)
        for level, arc in enumerate(scene.arcs):
            _arc(painter, look, arc, level % 3, min(px(36), scene.cell - px(10)))
        _bubbles(painter, look, scene)


def _axis(painter: QPainter, look: Look, scene: Scenery) -> None:
    colours, px, axis = look.colours, look.px, scene.axis
    y = px(_AXIS) + 0.5
    painter.setPen(QPen(colours.edge, 1))
    painter.drawLine(QLineF(px(26), y, scene.width - px(26), y))
    painter.setPen(QPen(colours.muted, 1))
    for x, number in scene.stems:
        painter.drawLine(QLineF(x, px(TOKEN_TOP + token.HEIGHT), axis.x(number), y))
    room = brush.width_of(str(max(axis.high, -10 * axis.low)), look.small) + px(14)
    strides = (digit * 10**power for power in count() for digit in (1, 2, 5))
    stride = next(each for each in strides if each * axis.pitch >= room)
    labelled = float("inf")
    for number in range(axis.high // stride * stride, axis.low - 1, -stride):
        x = round(axis.x(number)) + 0.5
        painter.setPen(QPen(colours.edge, 1))
        painter.drawLine(QLineF(x, y - px(4), x, y + px(4)))
        if labelled - x < room - 1:
            continue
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
    if floor := scene.floor:
        colour, left = look.side(floor.player), axis.x(max(floor.low, axis.low))
        painter.setPen(QPen(colour, px(3)))
        painter.drawLine(QLineF(left, y, axis.x(floor.high), y))
        if floor.low >= axis.low:
            painter.drawLine(QLineF(left, y - px(7), left, y + px(5)))
            wide = min(brush.width_of(floor.label, look.small), px(260))
            under = QRectF(max(left - wide / 2, px(8)), foot.top(), wide, foot.height())
            brush.write(painter, under, floor.label, look.small, colour, brush.CENTRE)


def _arc(painter: QPainter, look: Look, arc: Arc, level: int, size: float) -> None:
    px, colour = look.px, look.side(arc.player)
    ghost = QRectF(arc.start - size / 2, px(_DISC) - size / 2, size, size)
    brush.marker(painter, ghost, arc.player, None, brush.dashed(brush.faded(colour, 0.6), 1.3))
    brush.write(painter, ghost, arc.letters, look.caption, colour, brush.CENTRE)
    start, end = QPointF(arc.start, ghost.top() - 2), QPointF(arc.end + px(12), px(_DISC - 22))
    reach, crest = (start.x() - end.x()) / 5, px(14 + 10 * level)
    path = QPainterPath(start)
    path.cubicTo(QPointF(start.x() - reach, crest), QPointF(end.x() + reach, crest), end)
    painter.strokePath(path, brush.dashed(colour, 1.6 * look.scale))
    angle = degrees(atan2(end.y() - crest, -reach))
    turned = QTransform().translate(end.x(), end.y()).rotate(angle)
    head = [QPointF(px(2), 0), QPointF(-px(8), -px(4.5)), QPointF(-px(8), px(4.5))]
    _fill(painter, turned.map(QPolygonF(head)), colour)
    summit = path.pointAtPercent(0.5)
    above = QRectF(summit.x() - px(90), summit.y() - px(17), px(180), px(15))
    brush.write(painter, above, arc.label, look.small, colour, brush.CENTRE)


def _bubbles(painter: QPainter, look: Look, scene: Scenery) -> None:
    if not scene.bubbles:
        return
    colours, px = look.colours, look.px
    fill = brush.faded(colours.replay, 0.22) if scene.replay else colours.raised
    widths = [brush.width_of(text, look.small) + px(22) for _x, text in scene.bubbles]
    gap = min(max(widths) + px(6), (scene.width - px(20)) / len(widths))
    # A bubble leans to the left where an arc comes down on its token from the right.
    landings = {arc.end for arc in scene.arcs}
    leaning = zip(scene.bubbles, widths, strict=True)
    wanted = [x - (width / 2 - px(12)) * (x in landings) for (x, _text), width in leaning]
    xs = spread(wanted, gap, px(10) + gap / 2, scene.width - px(10) - gap / 2)
    for (source, text), x, whole in zip(scene.bubbles, xs, widths, strict=True):
        width = min(whole, gap - px(6))
        bubble = QRectF(x - width / 2, px(25), width, px(21))
        root = min(max(source, bubble.left() + px(16)), bubble.right() - px(16))
        tail = [QPointF(root + side * px(6), bubble.bottom()) for side in (-1, 1)]
        _fill(painter, QPolygonF([*tail, QPointF(source, px(54))]), fill)
        brush.box(painter, bubble, px(10), fill)
        inside = bubble.adjusted(px(6), 0, -px(6), 0)
        brush.write(painter, inside, text, look.small, colours.text, brush.CENTRE)


def _fill(painter: QPainter, shape: QPolygonF, colour: QColor) -> None:
    path = QPainterPath()
    path.addPolygon(shape)
    painter.fillPath(path, colour)
