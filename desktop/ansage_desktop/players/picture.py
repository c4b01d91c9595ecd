"""Where each part of the players' screen goes."""

from PySide6.QtCore import QRectF

from ansage.language import _
from ansage.rules.values import Phase
from ansage.views.screen import Screen, Tone
from ansage.wording import terms
from ansage_desktop.controls import brush
from ansage_desktop.players import party, track
from ansage_desktop.players.canvas import HEIGHT, SMALLEST, Canvas
from ansage_desktop.players.text_box import Sentence, TextBox

_EDGE, _GAP, _HEADER, _INSET, _LEAST_MIDDLE = 14, 8, 52, 22, 190
_BRIEF, _CROWD = 200, 8
"""In characters of narration, and in lines."""
_DIRECTIONS = {Phase.ANNOUNCING: "{} →", Phase.ACTING: "← {}"}


def paint(canvas: Canvas, screen: Screen) -> None:
    """The foot takes the height that it needs, and a long narration that of the track too."""
    rest = QRectF(_EDGE, _HEADER, canvas.width - 2 * _EDGE, HEIGHT - _HEADER - _EDGE)
    _header(canvas, QRectF(_EDGE + 8, 4, rest.width() - 16, _HEADER - 6), screen)
    is_brief = len(screen.narration) <= _BRIEF
    # After the end, the last words take the place of the turn.
    last_words = screen.narration if is_brief and screen.phase is Phase.ENDED else ""
    narration = "" if last_words else screen.narration
    # A crowd's announcements need the whole height, so the foot goes beneath the party.
    is_beneath_party = is_brief and len(screen.lines) > _CROWD and 0 < len(screen.party) <= 8
    if not is_beneath_party:
        _foot(canvas, rest, screen, narration)
    if screen.tokens and rest.height() >= track.HEIGHT + _GAP + _LEAST_MIDDLE:
        place = QRectF(rest.left(), rest.top(), rest.width(), track.HEIGHT)
        canvas.card(place)
        track.paint(canvas, place, screen)
        rest.setTop(place.bottom() + _GAP)
    if screen.party:
        wanted = party.width_wanted(canvas, screen.party) + 2 * _INSET
        least = 0.5 if len(screen.party) > 10 else 0.35
        width = min(max(wanted, rest.width() * least), rest.width() * 0.5)
        place = QRectF(rest.right() - width, rest.top(), width, rest.height())
        if is_beneath_party:
            _foot(canvas, place, screen, narration)
        canvas.card(place)
        party.paint(canvas, place.adjusted(_INSET, 10, -_INSET, -10), screen.party)
        rest.setRight(place.left() - _GAP)
    canvas.card(rest)
    _turn(canvas, rest.adjusted(_INSET, 8, -_INSET, -10), screen, last_words)


def _header(canvas: Canvas, rect: QRectF, screen: Screen) -> None:
    colours = canvas.colours
    phase = _DIRECTIONS.get(screen.phase, "{}").format(terms.phase(screen.phase))
    for text, ink, is_bold in (
        (_("Replay") if screen.is_replay else "", colours.replay, True),
        (_("Round {number}").format(number=screen.round), colours.text, True),
        (phase, colours.accent_text, False),
    ):
        if text:
            rect.adjust(canvas.write(rect, text, 28, ink, bold=is_bold) + 18, 0, 0, 0)
    text, ink = (screen.up_next, colours.text) if screen.up_next else (screen.title, colours.muted)
    size = canvas.fitting(text, rect.width(), (25, 22, SMALLEST))
    canvas.write(rect, text, size, ink, brush.RIGHT)


def _turn(canvas: Canvas, rect: QRectF, screen: Screen, last_words: str) -> None:
    colours, is_crowded = canvas.colours, len(screen.lines) > _CROWD
    sizes = (46, 40, 34, 29, 25, 22)[2 * is_crowded :]
    size = canvas.fitting(screen.headline, rect.width(), sizes, bold=True)
    headline = QRectF(rect.left(), rect.top(), rect.width(), size * 1.25 + 6)
    canvas.write(headline, screen.headline, size, colours.accent_text, bold=True)
    rect.setTop(headline.bottom())
    if last_words:
        words = TextBox(canvas, [Sentence(last_words, colours.player)], rect.width(), 240, 37)
        words.paint(QRectF(rect.left(), rect.top() + 10, rect.width(), words.height))
        rect.adjust(0, words.height + 28, 0, 0)
    inks = {Tone.PLAIN: colours.text, Tone.THREAT: colours.enemy, Tone.ASIDE: colours.muted}
    sentences = [
        Sentence(line.text, inks[line.tone], line.emblem, line.tone is Tone.THREAT)
        for line in screen.lines
    ]
    TextBox(canvas, sentences, rect.width(), rect.height(), min(size - 3, 27)).paint(rect)


def _foot(canvas: Canvas, rest: QRectF, screen: Screen, narration: str) -> None:
    """Takes its height from `rest`."""
    colours, width = canvas.colours, rest.width() - 2 * _INSET
    label = "" if not screen.news else _("This step:") if screen.is_replay else _("Just now:")
    indent = canvas.width_of(label, 23) + 12
    news = screen.news[: 1 if narration or len(screen.lines) > _CROWD else None]
    inks = (colours.text, colours.muted)
    said = TextBox(canvas, list(map(Sentence, news, inks)), width - indent, 100, 23)
    told = [Sentence(narration, colours.player)] if narration else []
    words = TextBox(canvas, told, width, 100 if len(narration) <= _BRIEF else 400, 25)
    if not (height := said.height + words.height):
        return
    card = QRectF(rest.left(), rest.bottom() - height - 22, rest.width(), height + 22)
    canvas.card(card, colours.replay_ground if screen.is_replay else None)
    left, top = card.left() + _INSET, card.top() + 11
    canvas.write(QRectF(left, top, indent, said.pitch), label, said.size, colours.muted)
    said.paint(QRectF(left + indent, top, width - indent, said.height))
    words.paint(QRectF(left, top + said.height, width, words.height))
    rest.setBottom(card.top() - _GAP)
