"""The whole party, however large: its rows get lower, and then stand in columns."""

from math import ceil

from PySide6.QtCore import QRectF

from ansage.views.screen import Member
from ansage_desktop.controls import brush
from ansage_desktop.players.canvas import SMALLEST, Canvas, square

_INDENT, _POINTS, _LOWEST, _TWO_LINES, _HIGHEST = 28, 84, 25, 48, 78


def width_wanted(canvas: Canvas, party: tuple[Member, ...]) -> float:
    names = (canvas.width_of(each.name, SMALLEST, bold=True) for each in party)
    return max(names, default=0) + _INDENT + _POINTS + 8


def paint(canvas: Canvas, rect: QRectF, party: tuple[Member, ...]) -> None:
    columns = ceil(len(party) / max(rect.height() // _LOWEST, 1))
    rows = ceil(len(party) / columns)
    width, pitch = (rect.width() + 24) / columns, min(rect.height() / rows, _HIGHEST)
    room = width - 24 - _INDENT - _POINTS
    sizes = tuple(each for each in (27, 24, 21) if each * 2.4 <= pitch)
    size = min(canvas.fitting(each.name, room, (*sizes, SMALLEST), bold=True) for each in party)
    for index, member in enumerate(party):
        column, row = divmod(index, rows)
        place = QRectF(rect.left() + column * width, rect.top() + row * pitch, width - 24, pitch)
        _member(canvas, place, member, size)


def _member(canvas: Canvas, rect: QRectF, member: Member, size: int) -> None:
    colours, is_high = canvas.colours, rect.height() >= _TWO_LINES
    if member.is_on_turn:
        canvas.card(rect.adjusted(-10, 0, 10, 0), colours.current, 9)
    upper = QRectF(rect.left() + _INDENT, 0, rect.width() - _INDENT, size + 4)
    has_more = member.state or member.threats or member.share is not None
    upper.moveTop(rect.center().y() - (size + (27 if is_high and has_more else 4)) / 2)
    lower = QRectF(upper.left(), upper.bottom(), upper.width(), 23)
    dot = square(rect.left() + 9, upper.center().y(), 18)
    canvas.emblem(dot, member.emblem, is_faded=not member.is_up)
    quiet = colours.text if member.is_up else colours.muted
    points = canvas.write(upper, member.points, size, quiet, brush.RIGHT)
    upper.adjust(0, 0, -points - 8, 0)
    ink = colours.accent_text if member.is_on_turn else quiet
    named = canvas.write(upper, member.name, size, ink, bold=True)
    if not is_high:
        lower = upper.adjusted(named + 10, 0, 0, 0)
    elif member.share is not None:
        _bar(canvas, QRectF(lower.right() - _POINTS, lower.top() + 7, _POINTS, 9), member.share)
        lower.adjust(0, 0, -_POINTS - 8, 0)
    if taken := canvas.write(lower, member.state, SMALLEST, colours.sand):
        lower.adjust(taken + 12, 0, 0, 0)
    canvas.write(lower, member.threats and f"⚠ {member.threats}", SMALLEST, colours.enemy)


def _bar(canvas: Canvas, rect: QRectF, share: float) -> None:
    colours = canvas.colours
    canvas.card(rect, colours.raised, 4.5)
    if share:
        ink = colours.good if share > 1 / 2 else colours.accent if share > 1 / 4 else colours.enemy
        rect.setWidth(max(rect.width() * share, rect.height()))
        canvas.card(rect, ink, 4.5)
