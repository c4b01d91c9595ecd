"""What is drawn behind the tokens: the phases, the axis and the delays.

A figure holds all that it paints, so only those that differ from the last board's are repainted.
"""

from collections.abc import Iterator

from msgspec import Struct
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QFont, QPainter, QRegion

from ansage.language import _, ngettext
from ansage.rules.state import ids
from ansage.rules.values import Id, Phase
from ansage.views.board import Board, Slot
from ansage.views.emblems import Emblem, emblem, letters
from ansage.wording import terms
from ansage_desktop import emblems
from ansage_desktop.controls import brush
from ansage_desktop.theme import Look
from ansage_desktop.timeline.layout import AXIS, DISC_CENTRE, TOKEN_TOP, Layout

_DISC, _BELOW = TOKEN_TOP + DISC_CENTRE, AXIS + 20
_PHASES = (Phase.INITIATIVE, Phase.ANNOUNCING, Phase.ACTING)


class Words(Struct, frozen=True):
    rect: QRectF
    text: str
    font: QFont
    ink: QColor
    align: float = brush.LEFT

    def region(self, _look: Look) -> QRegion:
        return QRegion(self.rect.toAlignedRect())

    def paint(self, painter: QPainter, _look: Look) -> None:
        brush.write(
            painter, self.rect, self.text, self.font, self.ink, self.align, brush.KEEP_NUMBERS
        )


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
        whole, near = (
            self.ghost.united(QRectF(self.tip, self.ghost.center()).normalized()),
            look.px(6),
        )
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


def phases(look: Look, board: Board, width: int, *, is_replay: bool) -> Iterator[Words]:
    colours, px, phase = look.colours, look.px, board.fight.phase
    lit, left = colours.replay if is_replay else colours.accent_text, px(14)
    names = [terms.phase(each) for each in _PHASES]
    for at, text in enumerate(
        [names[0], "›", names[1], "›", names[2]] if phase in _PHASES else [_("The fight has ended")]
    ):
        ink = lit if phase not in _PHASES or at == 2 * _PHASES.index(phase) else colours.muted
        wide = brush.width_of(text.upper(), look.caption)
        yield Words(QRectF(left, px(7), wide, px(18)), text.upper(), look.caption, ink)
        left += wide + px(3)
    captions = {
        Phase.ANNOUNCING: _("Slowest first") + "  →",
        Phase.ACTING: "←  " + _("Fastest first"),
    }
    caption = captions.get(board.shown.phase, "")
    if board.is_between_rounds:
        caption = _("Round {number} is over").format(number=board.shown.round)
    yield Words(
        QRectF(left, px(7), width - left - px(14), px(18)),
        caption,
        look.small,
        colours.muted,
        brush.RIGHT,
    )


def axis(look: Look, layout: Layout, width: int) -> Iterator[Words | Rule]:
    px, bench = look.px, len(layout.bench) * layout.cell
    yield Rule(QRectF(px(26) + bench, px(AXIS), width - px(52) - bench, 1), look.colours.edge)
    foot = QRectF(px(16), px(_BELOW), width - px(32), px(16))
    notes = []
    if layout.bench:
        is_ambush = all(place.slot.lead.turn.surprised for place in layout.bench)
        under = QRectF(px(12), px(AXIS + 3), bench + px(28), px(16))
        notes.append((under, _("Surprised") if is_ambush else _("Sitting out"), brush.CENTRE))
    elif not layout.places:
        notes.append(
            (
                foot.translated(0, px(_DISC - 8 - _BELOW)),
                _("Each combatant appears here with its initiative."),
                brush.CENTRE,
            )
        )
    if count := layout.slower:
        notes.append(
            (
                foot,
                "‹ " + ngettext("{count} slower", "{count} slower", count).format(count=count),
                brush.LEFT,
            )
        )
    if count := layout.faster:
        notes.append(
            (
                foot,
                ngettext("{count} faster", "{count} faster", count).format(count=count) + " ›",
                brush.RIGHT,
            )
        )
    for rect, text, align in notes:
        yield Words(rect, text, look.small, look.colours.muted, align)


def delays(
    look: Look, board: Board, layout: Layout, selection: Id | None, drag: tuple[Slot, int] | None
) -> Iterator[Words | Rule | Trail]:
    """With how far down it can go, for whoever is dragged, is selected or delayed last."""
    px, size, level = look.px, disc_size(look, layout.cell), 0
    marked, latest = None, 0
    for place in layout.places:
        slot, x, ghost_x = place.slot, place.x, place.ghost_x
        turn, to = slot.lead.turn, slot.lead.turn.initiative
        recency = turn.delayed_at + (selection in ids(slot.members)) * board.shown.clock
        if drag and drag[0].lead.id == slot.lead.id:
            ghost_x, x, to, recency = (
                ghost_x or x,
                layout.axis.x(drag[1]),
                drag[1],
                3 * board.shown.clock,
            )
        if ghost_x is not None and to != turn.rolled:
            worn, ghost = (
                emblem(board.shown, slot.lead),
                QRectF(ghost_x - size / 2, px(_DISC) - size / 2, size, size),
            )
            tip = QPointF(x + size / 2 + px(6), px(_DISC + (0, 8, -8)[level % 3]) + 0.5)
            yield Trail(ghost, tip, letters(board)[slot.lead.id], worn)
            below, level = QRectF(ghost_x - px(45), px(AXIS - 22), px(90), px(18)), level + 1
            yield Words(
                below,
                f"{turn.rolled} → {to}",
                look.small,
                look.colours.sides[worn.colour],
                brush.CENTRE,
            )
        if recency > latest:
            marked, latest = place, recency
    if marked and board.shown.phase is not Phase.ENDED:
        lead = marked.slot.lead
        ink, low = (
            look.colours.sides[emblem(board.shown, lead).colour],
            board.shown.floor(lead) or 0,
        )
        left = layout.axis.x(max(low, layout.axis.low))
        yield Rule(
            QRectF(left, px(AXIS - 1), max((marked.ghost_x or marked.x) - left, px(3)), px(3)), ink
        )
        if low >= layout.axis.low:
            text = _("{name} can delay down to {number}").format(name=marked.slot.name, number=low)
            yield Words(
                QRectF(max(left - px(30), px(14)), px(_BELOW), px(320), px(16)),
                text,
                look.small,
                ink,
            )
