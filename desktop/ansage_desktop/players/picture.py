"""The players' screen as a picture that is 720 high. Nobody can scroll it, so all is fitted in."""

from bisect import bisect_left
from collections.abc import Iterable
from functools import cache
from html import escape
from math import ceil

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen, QTextDocument

from ansage.language import _, ngettext
from ansage.rules.values import Phase
from ansage.views.emblems import Emblem
from ansage.views.screen import PartyRow, Screen, ScreenLine, ScreenToken, Tone
from ansage.wording import terms
from ansage_desktop import emblems
from ansage_desktop.controls import brush, cells
from ansage_desktop.controls.cells import Bar, Tag, Text
from ansage_desktop.theme import Colours, Look
from ansage_desktop.timeline.arrows import Bow

HEIGHT = 720
_SMALLEST = 19
"""2.6% of the height, which can be read across a table."""
_EDGE, _GAP, _HEADER, _INSET, _TRACK, _LEAST_MIDDLE = 14, 8, 52, 22, 186, 190
_BRIEF, _CROWD = 200, 8
"""In characters of narration, and in lines."""
_DIRECTIONS = {Phase.ANNOUNCING: "{} →", Phase.ACTING: "← {}"}


class Prose(QTextDocument):
    """Wrapped text, magnified as far as its room allows."""

    def __init__(self, look: Look) -> None:
        super().__init__()
        self.zoom = 1.0
        self.setDefaultFont(look.small)
        self.setDocumentMargin(0)
        self.setUseDesignMetrics(True)

    @property
    def height(self) -> float:
        return self.size().height() * self.zoom

    def fit(self, html: str, room: QSizeF, most: float = 1) -> bool:
        self.setHtml(html)
        for tenths in range(round(10 * most), 9, -1):
            self.zoom = tenths / 10
            self.setTextWidth(room.width() / self.zoom)
            if self.height <= room.height():
                return True
        return False

    def paint(self, painter: QPainter, corner: QPointF) -> None:
        painter.save()
        painter.translate(corner)
        painter.scale(self.zoom, self.zoom)
        self.drawContents(painter)
        painter.restore()


class Picture:
    def __init__(self, painter: QPainter, colours: Colours, screen: Screen) -> None:
        self._painter, self._colours, self._screen = painter, colours, screen
        self._look = _look(colours, _SMALLEST)

    def paint(self, width: float) -> None:
        """The foot takes the height that it needs, and a long narration that of the track too."""
        screen = self._screen
        rest = QRectF(_EDGE, _HEADER, width - 2 * _EDGE, HEIGHT - _HEADER - _EDGE)
        self._header(QRectF(_EDGE + 8, 4, rest.width() - 16, _HEADER - 6))
        is_brief = len(screen.narration) <= _BRIEF
        # After the end, the last words take the place of the turn.
        last_words = screen.narration if is_brief and screen.phase is Phase.ENDED else ""
        narration = "" if last_words else screen.narration
        # A crowd's announcements need the whole height, so the foot goes beneath the party.
        is_beneath_party = is_brief and len(screen.lines) > _CROWD and 0 < len(screen.party) <= 8
        if not is_beneath_party:
            self._foot(rest, narration)
        if screen.tokens and rest.height() >= _TRACK + _GAP + _LEAST_MIDDLE:
            self._track(self._card(QRectF(rest.left(), rest.top(), rest.width(), _TRACK)))
            rest.setTop(rest.top() + _TRACK + _GAP)
        if screen.party:
            texts = (
                max(each.name, f"{each.state} ⚠ {each.threats}", key=len) for each in screen.party
            )
            wanted = self._widest(texts) + 160
            share = 0.5 if len(screen.party) > 10 else min(max(wanted / rest.width(), 0.36), 0.5)
            side = rest.adjusted(rest.width() * (1 - share), 0, 0, 0)
            if is_beneath_party:
                self._foot(side, narration)
            self._party(self._card(side))
            rest.setRight(side.left() - _GAP)
        self._turn(self._card(rest), last_words)

    def _card(self, rect: QRectF, fill: QColor | None = None) -> QRectF:
        """Returns its inside."""
        brush.box(self._painter, rect, 12, fill or self._colours.card)
        return rect.adjusted(_INSET, 10, -_INSET, -10)

    def _widest(self, texts: Iterable[str]) -> int:
        return max(brush.width_of(text, self._look.small_strong) for text in texts)

    def _header(self, rect: QRectF) -> None:
        painter, look, colours, screen = self._painter, self._look, self._colours, self._screen
        phase = _DIRECTIONS.get(screen.phase, "{}").format(terms.phase(screen.phase))
        words = [(_("Replay"), colours.replay)] if screen.is_replay else []
        words += [(terms.round_title(screen.round), colours.text)]
        for text, ink in (*words, (phase, colours.accent_text)):
            rect.adjust(brush.write(painter, rect, text, look.heading, ink) + 18, 0, 0, 0)
        text = screen.up_next or screen.title
        ink = colours.text if screen.up_next else colours.muted
        font = look.body if brush.width_of(text, look.body) <= rect.width() else look.small
        brush.write(painter, rect, text, font, ink, brush.RIGHT)

    def _track(self, rect: QRectF) -> None:
        """Tokens at even distances, around the one whose turn it is."""
        painter, look, tokens = self._painter, self._look, self._screen.tokens
        count = min(max(int(rect.width() // 72), 3), len(tokens))
        now = next((at for at, each in enumerate(tokens) if each.is_current), len(tokens))
        start = max(min(now - count // 2, len(tokens) - count), 0)
        cell, faster = min(rect.width() / count, 190), len(tokens) - start - count
        xs = {start + at: rect.center().x() + (at - (count - 1) / 2) * cell for at in range(count)}
        for attack in sorted(self._screen.attacks, key=lambda each: each.is_at_hand):
            if attack.start in xs and attack.end in xs:
                span = (xs[attack.start], xs[attack.end], rect.top() + 46, 42)
                is_strong, colour = attack.is_at_hand, attack.emblem.colour
                count = attack.count if is_strong else 1
                Bow(*span, count, colour, is_strong, attack.is_guard).paint(painter, look)
        for at, x in xs.items():
            self._token(tokens[at], QRectF(x - cell / 2 + 3, rect.top() + 104, cell - 6, 22))
        top, muted = QRectF(rect.left(), rect.top(), rect.width(), 22), self._colours.muted
        brush.write(painter, top, f"‹ {start}" if start else "", look.small, muted)
        brush.write(painter, top, f"{faster} ›" if faster else "", look.small, muted, brush.RIGHT)

    def _token(self, token: ScreenToken, line: QRectF) -> None:
        """Above that line, which takes its number."""
        painter, look, colours = self._painter, self._look, self._colours
        disc = QRectF(line.center().x() - 23, line.top() - 53, 46, 46)
        ink = colours.muted if token.has_gone else colours.text
        if token.is_current:
            ink, halo = colours.accent_text, disc.adjusted(-5, -5, 5, 5)
            emblems.shape(painter, halo, token.emblem.shape, None, QPen(ink, 3))
        on_disc = emblems.paint(painter, look, disc, token.emblem, is_faded=token.has_gone)
        brush.write(painter, disc, token.letters, look.small_strong, on_disc, brush.CENTRE)
        brush.write(painter, line, token.initiative, look.small_strong, ink, brush.CENTRE)
        is_long = brush.width_of(token.name, look.small) > line.width()
        for text in token.name.split(" ", int(is_long)):
            line.translate(0, 22)
            brush.write(painter, line, text, look.small, ink, brush.CENTRE)

    def _turn(self, rect: QRectF, last_words: str) -> None:
        """A sentence a line. In a crowd short ones share a line, and the last are only counted."""
        screen, colours, prose = self._screen, self._colours, Prose(self._look)
        size = 30 if self._widest([screen.headline]) * 1.6 < rect.width() else 22
        head = [_styled(screen.headline, colours.accent_text, 600, size)]
        head += [_styled(last_words, colours.player, size=24)] if last_words else []
        told = [self._sentence(prose, line) for line in screen.lines]
        shared, free = list[list[str]](), 0.0
        for line, sentence in zip(screen.lines, told, strict=True):
            if (wide := self._widest([line.text]) + 24) > free:
                shared.append([])
                free = rect.width()
            shared[-1].append(sentence)
            free -= wide

        def fits(rows: list[str], gap: int, most: float = 1) -> bool:
            hanging = f'<p style="margin: {gap}px 0 0 24px; text-indent: -24px">'
            html = f'<p style="margin: 0 0 4px">{"<br>".join(head)}{hanging.join(["", *rows])}'
            return prose.fit(html, rect.size(), most)

        def fits_without(cut: int) -> bool:
            rows = ["&ensp;".join(each) for each in shared[: len(shared) - cut]]
            count = sum(map(len, shared[len(rows) :]))
            more = ngettext("and {count} more line", "and {count} more lines", count)
            return fits(rows + [_styled(more.format(count=count), colours.muted)] * bool(cut), 0)

        if not (fits(told, 3, 1.5) or fits_without(0)):
            fits_without(bisect_left(range(len(shared)), True, key=fits_without))
        prose.paint(self._painter, rect.topLeft())

    def _sentence(self, prose: Prose, line: ScreenLine) -> str:
        colours = self._colours
        ink = {Tone.THREAT: colours.enemy, Tone.ASIDE: colours.muted}.get(line.tone, colours.text)
        name, bullet = f"emblem{hash(line.emblem)}", _bullet(self._look, line.emblem)
        prose.addResource(QTextDocument.ResourceType.ImageResource, name, bullet)
        text = _styled(line.text, ink, 600 if line.tone is Tone.THREAT else 400)
        return f'<img src="{name}" width="24" height="17" align="middle">{text}'

    def _foot(self, rest: QRectF, narration: str) -> None:
        """Takes its height from `rest`."""
        screen, colours, prose = self._screen, self._colours, Prose(self._look)
        news = screen.news[: 1 if narration or len(screen.lines) > _CROWD else None]
        told = list(map(_styled, news, (colours.text, colours.muted)))
        if told:
            label = _("This step:") if screen.is_replay else _("Just now:")
            told[0] = f"{_styled(label, colours.muted)} {told[0]}"
        if narration:
            told.append(_styled(narration, colours.player))
        if not told:
            return
        room = QSizeF(rest.width() - 2 * _INSET, 100 if len(narration) <= _BRIEF else 440)
        prose.fit("<br>".join(told), room, 1.2)
        card = rest.adjusted(0, max(rest.height() - prose.height - 20, _LEAST_MIDDLE / 2), 0, 0)
        inside = self._card(card, colours.replay_ground if screen.is_replay else None)
        prose.paint(self._painter, inside.topLeft())
        rest.setBottom(card.top() - _GAP)

    def _party(self, rect: QRectF) -> None:
        """However large it is: its rows get lower, and then stand in columns."""
        party = self._screen.party
        columns = ceil(len(party) / max(rect.height() // 25, 1))
        rows = ceil(len(party) / columns)
        width, pitch = (rect.width() + 24) / columns, min(rect.height() / rows, 78)
        longest = self._widest(each.name for each in party)
        size = min(pitch / 2.4, 27, _SMALLEST * (width - 24) / (longest + 110))
        look = _look(self._colours, max(int(size), _SMALLEST))
        for at, member in enumerate(party):
            corner = rect.topLeft() + QPointF(at // rows * width, at % rows * pitch)
            self._member(look, member, QRectF(corner, QSizeF(width - 24, pitch)))

    def _member(self, look: Look, member: PartyRow, rect: QRectF) -> None:
        """Where the row is high enough, all but name and hit points stands in a second line."""
        painter, colours, small = self._painter, self._colours, self._look
        ink = quiet = colours.text if member.is_up else colours.muted
        if member.is_on_turn:
            ink = colours.accent_text
            brush.box(painter, rect.adjusted(-10, 0, 10, 0), 9, colours.current)
        told = (
            (member.state, colours.sand),
            (member.threats and f"⚠ {member.threats}", colours.enemy),
        )
        notes: list[cells.Part] = [Text(text, ink, small.small) for text, ink in told if text]
        chips = [Tag(each) for each in member.counters]
        first = [emblems.Dot(member.emblem), Text(member.name, ink, look.small_strong), *chips]
        line = QRectF(rect)
        if rect.height() >= 48 and (notes or member.share is not None):
            line.setTop(rect.center().y() - look.px(7) - 12)
            line.setHeight(look.px(14))
            lower = line.adjusted(small.px(19), line.height(), 0, 24)
            if member.share is not None:
                Bar(member.share).paint(painter, small, lower.adjusted(lower.width() - 76, 0, 0, 0))
                lower.adjust(0, 0, -84, 0)
            cells.paint(painter, small, notes, lower)
            notes = []
        points = brush.write(painter, line, member.points, look.small, quiet, brush.RIGHT)
        line.adjust(0, 0, -points - 8, 0)
        cells.paint(painter, _look(colours, _SMALLEST + 2), [*first, *notes], line)


@cache
def _look(colours: Colours, small_type: int) -> Look:
    return Look(colours, small_type / Look(colours).small.pixelSize())


@cache
def _bullet(look: Look, emblem: Emblem | None) -> QImage:
    image = QImage(66, 48, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    with brush.painting(image) as painter:
        if emblem:
            emblems.paint(painter, look, QRectF(4, 6, 36, 36), emblem)
        else:
            brush.box(painter, QRectF(16, 18, 12, 12), 6, look.colours.muted)
    return image


def _styled(text: str, ink: QColor, weight: int = 400, size: int = _SMALLEST) -> str:
    style = f"color: {ink.name()}; font-weight: {weight}; font-size: {size}px"
    return f'<span style="{style}">{escape(brush.unbroken(text))}</span>'
