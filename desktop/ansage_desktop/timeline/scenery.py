"""What is drawn behind the tokens: the phases, the axis and the delays.

A figure holds all that it paints, so only those that differ from the last board's are repainted.
"""

from collections.abc import Iterator

from msgspec import Struct
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QFont, QPainter, QRegion

from ansage.language import _, ngettext
from ansage.rules import order
from ansage.rules.state import ids
from ansage.rules.values import Id, Phase
from ansage.views.board import Board
from ansage.views.emblems import Emblem, emblem, letters
from ansage.wording import terms
from ansage_desktop import emblems
from ansage_desktop.controls import brush
from ansage_desktop.theme import Look
from ansage_desktop.timeline.layout import AXIS, DISC_CENTRE, TOKEN_TOP, Layout, Seat

_DISC, _BELOW = TOKEN_TOP + DISC_CENTRE, AXIS + 20
_PHASES = (Phase.INITIATIVE, Phase.ANNOUNCING, Phase.ACTING)


class Caption(Struct, frozen=True):
    rect: QRectF
    text: str
    font: QFont
    ink: QColor
    align: float = brush.LEFT

    def region(self, _look: Look) -> QRegion:
        return QRegion(self.rect.toAlignedRect())

    def paint(self, painter: QPainter, _look: Look) -> None:
        brush.write(painter, self.rect, self.text, self.font, self.ink, self.align)


class Rule(Struct, frozen=True):
    rect: QRectF
    ink: QColor

    def region(self, _look: Look) -> QRegion:
        return QRegion(self.rect.toAlignedRect())

    def paint(self, painter: QPainter, _look: Look) -> None:
        painter.fillRect(self.rect.toRect(), self.ink)


class Trail(Struct, frozen=True):
    """From where a slot stood before its delay to where it stands, behind the tokens between."""

    ghost: QRectF
    tip: QPointF
    letters: str
    emblem: Emblem

    def region(self, look: Look) -> QRegion:
        whole = self.ghost.united(QRectF(self.tip, self.ghost.center()).normalized())
        near = look.px(6)
        return QRegion(whole.toAlignedRect().adjusted(-near, -near, near, near))

    def paint(self, painter: QPainter, look: Look) -> None:
        ink = look.colours.sides[self.emblem.colour]
        if self.tip.x() < self.ghost.left():
            painter.setPen(brush.dashed(ink, 1.4 * look.scale))
            painter.drawLine(QPointF(self.ghost.left(), self.tip.y()), self.tip)
            brush.arrowhead(painter, self.tip, 180, look.px(8), ink)
        outline = brush.dashed(brush.faded(ink, 0.6), 1.3)
        emblems.shape(painter, self.ghost, self.emblem.shape, look.colours.card, outline)
        brush.write(painter, self.ghost, self.letters, look.caption, ink, brush.CENTRE)


def disc_size(look: Look, cell: float) -> float:
    """It leaves room for the halo around the widest shape."""
    return min(look.px(36), cell * 0.82 - look.px(9))


def phases(look: Look, board: Board, width: int, *, is_replay: bool) -> Iterator[Caption]:
    colours, px, phase = look.colours, look.px, board.fight.phase
    lit = colours.replay if is_replay else colours.accent_text
    words = [(_("The fight has ended"), lit)]
    if phase in _PHASES:
        named = ((terms.phase(each), lit if each is phase else colours.muted) for each in _PHASES)
        words = [word for each in named for word in (("›", colours.muted), each)][1:]
    rest = QRectF(px(14), px(7), width - px(28), px(18))
    for text, ink in words:
        wide = brush.width_of(text.upper(), look.caption)
        yield Caption(QRectF(rest.x(), rest.y(), wide, px(18)), text.upper(), look.caption, ink)
        rest.adjust(wide + px(3), 0, 0, 0)
    yield Caption(rest, _direction(board), look.small, colours.muted, brush.RIGHT)


def _direction(board: Board) -> str:
    if board.is_between_rounds:
        return _("Round {number} is over").format(number=board.shown.round)
    if board.shown.phase is Phase.ANNOUNCING:
        return _("Slowest first") + "  →"
    return "←  " + _("Fastest first") if board.shown.phase is Phase.ACTING else ""


def axis(look: Look, board: Board, layout: Layout, width: int) -> Iterator[Caption | Rule]:
    px, bench = look.px, len(layout.bench) * layout.cell
    yield Rule(QRectF(px(26) + bench, px(AXIS), width - px(52) - bench, 1), look.colours.edge)
    foot = QRectF(px(16), px(_BELOW), width - px(32), px(16))
    style = look.small, look.colours.muted
    if layout.bench:
        is_ambush = all(place.slot.lead.turn.surprised for place in layout.bench)
        under = QRectF(px(12), px(AXIS + 3), bench + px(28), px(16))
        text = _("Surprised") if is_ambush else _("Sitting out")
        # The round that is shown may be over, and in the new one they roll like all others.
        is_rolling = board.is_between_rounds or board.fight.phase is not Phase.ACTING
        text = _("Has to roll") if is_rolling and order.yet_to_roll(board.fight) else text
        yield Caption(under, text, *style, brush.CENTRE)
    elif not layout.places:
        text = _("Each combatant appears here with its initiative.")
        yield Caption(foot.translated(0, px(_DISC - 8 - _BELOW)), text, *style, brush.CENTRE)
    if count := layout.slower:
        text = ngettext("{count} slower", "{count} slower", count).format(count=count)
        yield Caption(foot, f"‹ {text}", *style)
    if count := layout.faster:
        text = ngettext("{count} faster", "{count} faster", count).format(count=count)
        yield Caption(foot, f"{text} ›", *style, brush.RIGHT)


def trails(
    look: Look, board: Board, layout: Layout, dragged: Seat | None, to: int
) -> Iterator[Caption | Trail]:
    """Of each delay, and of the one that is being dragged to that number."""
    px, size = look.px, disc_size(look, layout.cell)
    delayed = (each for each in layout.places if each.ghost_x is not None or each is dragged)
    for level, place in enumerate(delayed):
        lead, start = place.slot.lead, place.ghost_x or place.x
        worn = emblem(board.shown, lead)
        x, now = (layout.axis.x(to), to) if place is dragged else (place.x, lead.turn.initiative)
        ghost = QRectF(start - size / 2, px(_DISC) - size / 2, size, size)
        tip = QPointF(x + size / 2 + px(6), px(_DISC + (0, 8, -8)[level % 3]) + 0.5)
        below = QRectF(start - px(45), px(AXIS - 22), px(90), px(18))
        ink = look.colours.sides[worn.colour]
        yield Trail(ghost, tip, letters(board)[lead.id], worn)
        yield Caption(below, f"{lead.turn.rolled} → {now}", look.small, ink, brush.CENTRE)


def reach(look: Look, board: Board, layout: Layout, meant: Id | None) -> Iterator[Caption | Rule]:
    """How far down that one can delay, or else whoever delayed last."""
    own = [each for each in layout.places if meant in ids(each.slot.members)]
    delayed = [each for each in layout.places if each.ghost_x is not None]
    place = max(own or delayed, key=lambda each: each.slot.lead.turn.delayed_at, default=None)
    if place is None or board.shown.phase is Phase.ENDED or board.is_between_rounds:
        return
    if all(each.turn.outcome or not each.is_up for each in place.slot.members):
        return
    px, low = look.px, board.shown.floor(place.slot.lead) or 0
    ink = look.colours.sides[emblem(board.shown, place.slot.lead).colour]
    left, right = layout.axis.x(max(low, layout.axis.low)), place.ghost_x or place.x
    yield Rule(QRectF(left, px(AXIS - 1), max(right - left, px(3)), px(3)), ink)
    if low >= layout.axis.low:
        text = _("{name} can delay down to {number}").format(name=place.slot.name, number=low)
        below = QRectF(max(left - px(30), px(14)), px(_BELOW), px(320), px(16))
        yield Caption(below, text, look.small, ink)
