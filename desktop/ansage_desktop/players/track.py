"""The order of initiative: tokens at even distances, with the attacks between them."""

from math import atan2, degrees, sqrt

from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QPainterPath

from ansage.views.screen import Attack, Screen, Token
from ansage_desktop import emblems
from ansage_desktop.controls import brush
from ansage_desktop.players.canvas import SMALLEST, Canvas, square

HEIGHT = 186
_DISC, _SIZE, _NARROWEST, _WIDEST, _MARGIN = 84, 46, 72, 190, 8
_FOOT = _DISC - _SIZE / 2 - 6


def paint(canvas: Canvas, rect: QRectF, screen: Screen) -> None:
    tokens, room = screen.tokens, rect.width() - 2 * _MARGIN
    shown = _around_current(tokens, max(int(room // _NARROWEST), 3))
    cell = min(room / max(len(shown), 1), _WIDEST)
    left = rect.center().x() - cell * (len(shown) - 1) / 2
    xs = {index: left + place * cell for place, index in enumerate(shown)}
    for attack in sorted(screen.attacks, key=lambda each: each.is_at_hand):
        if attack.start in xs and attack.end in xs:
            _arrow(canvas, attack, xs[attack.start], xs[attack.end], rect.top() + _FOOT)
    for index, x in xs.items():
        _token(canvas, tokens[index], QRectF(x - cell / 2, rect.top(), cell, HEIGHT))
    corners = QRectF(rect.left() + 16, rect.top() + 6, rect.width() - 32, 26)
    if shown.start:
        canvas.write(corners, f"‹ {shown.start}", SMALLEST, canvas.colours.muted)
    if faster := len(tokens) - shown.stop:
        canvas.write(corners, f"{faster} ›", SMALLEST, canvas.colours.muted, brush.RIGHT)


def _around_current(tokens: tuple[Token, ...], capacity: int) -> range:
    now = next((index for index, each in enumerate(tokens) if each.is_current), len(tokens))
    start = max(0, min(now - capacity // 2, len(tokens) - capacity))
    return range(start, min(start + capacity, len(tokens)))


def _token(canvas: Canvas, token: Token, cell: QRectF) -> None:
    colours, top = canvas.colours, cell.top()
    disc = square(cell.center().x(), top + _DISC, _SIZE)
    if token.is_current:
        halo, ring = canvas.pixels(disc.adjusted(-5, -5, 5, 5)), canvas.pen(colours.accent_text, 3)
        emblems.shape(canvas.painter, halo, token.emblem.shape, None, ring)
    on_disc = canvas.emblem(disc, token.emblem, is_faded=token.has_gone)
    canvas.write(disc, token.letters, SMALLEST, on_disc, brush.CENTRE, bold=True)
    quiet = colours.muted if token.has_gone else colours.text
    ink = colours.accent_text if token.is_current else quiet
    line = QRectF(cell.left() + 3, top + 114, cell.width() - 6, 22)
    canvas.write(line, token.initiative, SMALLEST, ink, brush.CENTRE, bold=True)
    first, *rest = canvas.wrapped(token.name, SMALLEST, line.width())
    if not token.name.startswith((f"{first} ", f"{first.removesuffix('-')}-")):
        first, rest = token.name, []
    for text in (first, token.name[len(first) :].strip() if rest else ""):
        line.translate(0, 22)
        canvas.write(line, text, SMALLEST, ink, brush.CENTRE)


def _arrow(canvas: Canvas, attack: Attack, start: float, end: float, foot: float) -> None:
    """Those to the right rise higher, which keeps a duel's two apart."""
    way = 1 if end >= start else -1
    start, end = (start - 16, end + 16) if start == end else (start + way * 4, end - way * 13)
    rise = min(8 + 1.1 * sqrt(abs(end - start)), 31) + 9 * (way > 0)
    reach, crest, scale = (end - start) / 5, foot - rise * 4 / 3, canvas.scale
    path, tip = QPainterPath(QPointF(start, foot) * scale), QPointF(end, foot) * scale
    path.cubicTo(QPointF(start + reach, crest) * scale, QPointF(end - reach, crest) * scale, tip)
    side, is_strong = canvas.colours.sides[attack.emblem.colour], attack.is_at_hand
    colour, angle = brush.faded(side, 1 if is_strong else 0.45), degrees(atan2(foot - crest, reach))
    canvas.painter.strokePath(path, canvas.pen(colour, 3.2 if is_strong else 1.5))
    tip += QLineF.fromPolar(4 * scale, -angle).p2()
    brush.arrowhead(canvas.painter, tip, angle, (15 if is_strong else 10) * scale, colour)
    if attack.count > 1 and is_strong:
        text = f"×{attack.count}"
        plate = QRectF(0, 0, canvas.width_of(text, SMALLEST, bold=True) + 12, 23)
        plate.moveCenter(QPointF((start + end) / 2, foot - rise))
        canvas.card(plate, side, 11)
        canvas.write(plate, text, SMALLEST, canvas.colours.on_token, brush.CENTRE, bold=True)
