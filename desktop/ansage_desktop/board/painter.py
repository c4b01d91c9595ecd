"""How a row of the board is painted."""

from itertools import accumulate

from msgspec import Struct
from msgspec.structs import astuple
from PySide6.QtCore import QLineF, QRectF
from PySide6.QtGui import QColor, QPainter

from ansage.language import _
from ansage.rules.state import Combatant
from ansage.views.board import Board
from ansage.wording import terms
from ansage_desktop.board.rows import Row, Tone
from ansage_desktop.controls import brush
from ansage_desktop.theme import Look

ROW_HEIGHT = 30


class Columns(Struct, frozen=True):
    initiative: QRectF
    name: QRectF
    hit_points: QRectF
    stance: QRectF
    announced: QRectF
    status: QRectF


class Needs(Struct, frozen=True):
    """What the cast asks of the columns."""

    name: int = 0
    hit_points: bool = False


def needs(look: Look, board: Board) -> Needs:
    px = look.px

    def tags(combatant: Combatant) -> tuple[str, ...]:
        corrected = (_("corrected later"),) if combatant.id in board.corrected else ()
        return (*corrected, *terms.tags(board.fight, combatant))

    longest = max(board.rows, key=lambda combatant: len(combatant.name), default=None)
    widths = (
        brush.width_of(combatant.name, look.strong)
        + sum(brush.width_of(tag, look.tag) + px(13) for tag in tags(combatant))
        for combatant in board.rows
        if combatant is longest
        or combatant.conditions
        or combatant.hidden
        or combatant.id in board.corrected
    )
    return Needs(
        max(widths, default=0) + px(32), any(combatant.hp is not None for combatant in board.rows)
    )


def columns(look: Look, rect: QRectF, wanted: Needs) -> Columns:
    """The name and the announcement share what the others leave, so large screens are used."""
    px = look.px
    is_narrow = rect.width() < px(800)
    points = px(58 if is_narrow else 112) if wanted.hit_points else 0
    stance, status = px(64 if is_narrow else 152), min(px(142), rect.width() / 5)
    rest = rect.width() - px(16 + 38 + 6) - points - stance - status
    name = min(max(wanted.name, rest * 0.34), rest * 0.55)
    widths = [px(38), name, points, stance, rest - name, status]
    lefts = accumulate(widths, initial=rect.left() + px(16))
    cells = (
        QRectF(x, rect.top(), max(w - px(8), 0), rect.height())
        for x, w in zip(lefts, widths, strict=False)
    )
    return Columns(*cells)


def paint_heading(painter: QPainter, look: Look, cells: Columns) -> None:
    is_narrow = cells.stance.width() < look.px(100)
    stance = _("Stance") if is_narrow else _("Stance · att. / dodge")
    points = _("HP") if is_narrow else _("Hit points")
    titles = (_("Init"), _("Combatant"), points, stance, _("Announced"), _("Outcome"))
    for cell, title in zip(astuple(cells), titles, strict=True):
        if cell.width():
            wider = cell.adjusted(0, 0, look.px(6), 0)
            brush.write(painter, wider, title.upper(), look.caption, look.colours.muted)


def paint_row(painter: QPainter, look: Look, rect: QRectF, cells: Columns, row: Row) -> None:
    colours, px = look.colours, look.px
    inside = rect.adjusted(px(5) + 0.5, 0.5, -px(5) - 0.5, -0.5)
    if row.is_current:
        up, down = (px(8) * joins for joins in row.joins)
        painter.save()
        painter.setClipRect(rect)
        whole = inside.adjusted(0, -up, 0, down)
        brush.box(painter, whole, px(6), colours.current, colours.accent_text)
        painter.restore()
        if row.is_selected:
            brush.box(painter, inside, px(6), None, colours.text)
    elif row.is_selected:
        brush.box(painter, inside, px(6), colours.raised, colours.edge)
    else:
        painter.setPen(colours.line)
        y = rect.bottom() - 0.5
        painter.drawLine(QLineF(rect.left() + px(12), y, rect.right() - px(12), y))
    ink = colours.muted if row.is_faded else colours.text
    number_ink = colours.accent_text if row.is_current else ink
    brush.write(painter, cells.initiative, row.initiative, look.strong, number_ink)
    _name(painter, look, cells.name, row, ink)
    if row.hit_points:
        _hit_points(painter, look, cells.hit_points, *row.hit_points, ink)
    is_narrow = cells.stance.width() < px(100)
    stance = f"{row.stance[:1]} {row.stance[-5:]}" if is_narrow else row.stance
    brush.write(painter, cells.stance, stance, look.cell, ink)
    font = look.struck if row.is_forfeited else look.cell
    brush.write(painter, cells.announced, row.announced, font, ink)
    status_ink = {Tone.NOW: colours.accent_text, Tone.WARNING: colours.enemy}.get(row.tone)
    font = look.strong if row.tone is Tone.NOW else look.cell
    brush.write(painter, cells.status, row.status, font, status_ink or colours.muted)


def _name(painter: QPainter, look: Look, cell: QRectF, row: Row, ink: QColor) -> None:
    colours, px, side = look.colours, look.px, look.side(row.player)
    dot = QRectF(cell.left(), cell.center().y() - px(5.5), px(11), px(11))
    brush.marker(
        painter,
        dot,
        row.player,
        None if row.hidden else side,
        brush.dashed(side, 1) if row.hidden else None,
    )
    rest = cell.adjusted(px(19), 0, 0, 0)
    tags = [(tag, colours.raised, colours.text) for tag in row.tags]
    if row.is_corrected:
        tags.insert(0, (_("corrected later"), colours.replay, colours.on_token))
    if row.relation:
        tags.insert(0, (row.relation, colours.accent, colours.on_accent))
    room = rest.adjusted(0, 0, -min(px(50), rest.width() / 3) if tags else 0, 0)
    font = look.strong if row.is_current else look.body
    used = brush.write(painter, room, brush.shortened(row.name, font, int(room.width())), font, ink)
    left = rest.left() + used + px(6)
    for index, (tag, fill, tag_ink) in enumerate(tags):
        # Room is kept for a count of those that do not fit.
        more, space = len(tags) - index - 1, cell.right() + px(4) - left
        if space < px(48) and index:
            tag, more = f"+{more + 1}", 0
        width = min(brush.width_of(tag, look.tag) + px(10), space - (px(28) if more else 0))
        chip = QRectF(left, cell.center().y() - px(9), width, px(18))
        brush.box(painter, chip, px(5), fill)
        brush.write(painter, chip.adjusted(2, 0, -2, 0), tag, look.tag, tag_ink, brush.CENTRE)
        left += width + px(3)
        if not more:
            break


def _hit_points(
    painter: QPainter, look: Look, cell: QRectF, left: int, most: int, ink: QColor
) -> None:
    colours, px = look.colours, look.px
    if cell.width() > px(80):
        bar = QRectF(cell.left(), cell.center().y() - px(3), px(48), px(6))
        brush.box(painter, bar, px(3), colours.raised)
        if left > 0:
            bar.setWidth(max(bar.width() * left / most, px(6)))
            brush.box(painter, bar, px(3), colours.good if left / most > 0.4 else colours.enemy)
        cell = cell.adjusted(px(54), 0, px(6), 0)
    brush.write(painter, cell, f"{left}/{most}", look.small, ink)
