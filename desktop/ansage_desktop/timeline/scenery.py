"""What is painted behind the tokens: the phases, the axis and the delays.

Its record holds all that it paints, so it is painted anew only when that differs.
"""

from itertools import count

from msgspec import Struct
from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QPaintDevice, QPainter, QPen

from ansage.language import _, ngettext
from ansage.rules.state import ids
from ansage.rules.values import Id, Phase
from ansage.views.board import Board, Slot
from ansage.views.emblems import Emblem, emblem, letters
from ansage.wording import terms
from ansage_desktop import emblems
from ansage_desktop.controls import brush
from ansage_desktop.theme import Look
from ansage_desktop.timeline.layout import (
    DISC_CENTRE,
    HEIGHT,
    TOKEN_HEIGHT,
    TOKEN_TOP,
    Axis,
    Layout,
)

_AXIS, _DISC = 137, TOKEN_TOP + DISC_CENTRE
_PHASES = (Phase.INITIATIVE, Phase.ANNOUNCING, Phase.ACTING)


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
