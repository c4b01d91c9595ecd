"""The initiative timeline: a token for each slot on a numbered axis."""

from enum import Enum, auto

from PySide6.QtCore import QEasingCurve, QPoint, QPropertyAnimation, QRectF, Qt, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QMouseEvent,
    QPaintEvent,
    QPen,
    QPixmap,
    QRegion,
    QResizeEvent,
)
from PySide6.QtWidgets import QAbstractButton, QApplication, QWidget

from ansage.language import _
from ansage.rules import delaying
from ansage.rules.delaying import Delay
from ansage.rules.state import Fight, ids
from ansage.rules.values import Id
from ansage.views.board import Board, Slot
from ansage.views.emblems import Emblem, emblem, letters
from ansage.wording import terms
from ansage_desktop import emblems
from ansage_desktop.controls import brush
from ansage_desktop.controls.basics import tooltip
from ansage_desktop.theme import Look
from ansage_desktop.timeline import scenery
from ansage_desktop.timeline.arrows import Bow, Bubble, overhead
from ansage_desktop.timeline.layout import DISC_CENTRE, HEIGHT, TOKEN_HEIGHT, TOKEN_TOP, lay_out
from ansage_desktop.timeline.scenery import disc_size


class Halo(Enum):
    NONE = auto()
    ON_TURN = auto()
    ACTOR = auto()
    TARGET = auto()


def halo_of(board: Board, slot: Slot) -> Halo:
    if board.involved is None:
        return Halo.ON_TURN if slot.is_current else Halo.NONE
    if any(each.id in board.lit for each in slot.members):
        return Halo.ACTOR
    return Halo.TARGET if any(each.id in board.targets for each in slot.members) else Halo.NONE


class Token(QAbstractButton):
    dragged = Signal(float)
    dropped = Signal(float)
    """Both with the x on the timeline."""

    def __init__(self, look: Look, timeline: QWidget) -> None:
        super().__init__(timeline)
        self._look, self.can_drag = look, False
        self._looks: object = None
        self._displayed: object = None
        self._placed: object = None
        self._pressed_at: QPoint | None = None
        self.is_dragged = False
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._glide = QPropertyAnimation(self, b"pos", self)
        self._glide.setDuration(220)
        self._glide.setEasingCurve(QEasingCurve.Type.OutCubic)

    def display(
        self,
        slot: Slot,
        emblem: Emblem,
        letters: str,
        halo: Halo,
        *,
        selected: bool,
        can_drag: bool,
    ) -> None:
        self.slot, self.can_drag, self._is_selected = slot, can_drag, selected
        if self._displayed == (displayed := (slot, emblem, letters, halo, selected)):
            return
        self._displayed, self.emblem, lead = displayed, emblem, slot.lead
        self.letters, self.halo, has_number = letters, halo, lead.turn.rolled is not None
        name = _("{who}, initiative {number}") if has_number else _("{who}, sitting out")
        name = name.format(who=terms.who(slot.members), number=lead.turn.initiative)
        if slot.tie:
            name += ". " + _("First in the tie: {why}").format(why=terms.tie_break(slot.tie))
        self.setAccessibleName(name)
        self.setToolTip(tooltip(name))
        self._is_hidden = all(each.hidden for each in slot.members)
        looks = name, emblem, letters, self._is_hidden, halo, lead.is_up, slot.has_gone, selected
        if looks != self._looks:
            self._looks = looks
            self.update()

    def place(self, x: float, top: int, width: float, *, glide: bool) -> None:
        if self._placed == (placed := (x, top, width)):
            return
        self._placed, corner = placed, QPoint(round(x - width / 2), top)
        self.resize(int(width), self._look.px(TOKEN_HEIGHT))
        self._glide.stop()
        if glide and self.isVisible() and corner != self.pos():
            self._glide.setStartValue(self.pos())
            self._glide.setEndValue(corner)
            self._glide.start()
        else:
            self.move(corner)
        self.show()

    def paintEvent(self, _event: QPaintEvent) -> None:
        look, colours, slot, ring = self._look, self._look.colours, self.slot, self._look.px(4)
        size = disc_size(look, self.width())
        disc = QRectF((self.width() - size) / 2, look.px(DISC_CENTRE) - size / 2, size, size)
        is_lit = self.halo is not Halo.NONE
        glow = colours.accent_text if self.halo is Halo.ON_TURN else colours.replay
        with brush.painting(self) as painter:
            if is_lit or self._is_selected:
                halo = QPen(glow if is_lit else colours.text, look.px(2.4))
                if self.halo is Halo.TARGET:
                    halo = brush.dashed(glow, look.scale * 1.6)
                around = disc.adjusted(-ring, -ring, ring, ring)
                emblems.shape(painter, around, self.emblem.shape, colours.card, halo)
            ink = emblems.paint(
                painter, look, disc, self.emblem, is_hidden=self._is_hidden, is_faded=slot.has_gone
            )
            font = look.strong if size > look.px(30) else look.caption
            brush.write(painter, disc, self.letters, font, ink, brush.CENTRE)
            if self.is_dragged:
                return
            below = QRectF(2, self.height() - look.px(19), self.width() - 4, look.px(18))
            name, font, ink = slot.name, look.small, colours.text
            if slot.has_gone:
                signed = f"{'✓' if slot.lead.is_up else '▼'} {name}"
                has_room = (
                    brush.width_of(signed, look.small_strong if is_lit else font) <= below.width()
                )
                name, ink = signed if has_room else name, colours.muted
            if is_lit:
                font, ink = look.small_strong, glow
            name = brush.shortened(name, font, int(below.width()))
            brush.write(painter, below, name, font, ink, brush.CENTRE)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed_at = (
            event.position().toPoint() if event.button() == Qt.MouseButton.LeftButton else None
        )
        super().mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._pressed_at is None or not self.can_drag:
            return
        moved = abs(event.position().x() - self._pressed_at.x())
        if self.is_dragged or moved >= QApplication.startDragDistance():
            self.is_dragged = True
            self.setDown(False)
            self.raise_()
            self.dragged.emit(self.mapToParent(event.position()).x())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        self._pressed_at, was_dragged, self.is_dragged = None, self.is_dragged, False
        if was_dragged:
            self.dropped.emit(self.mapToParent(event.position()).x())


class Timeline(QWidget):
    picked = Signal(int)
    menu_wanted = Signal(int, QPoint)
    delay_wanted = Signal(object)

    def __init__(self, look: Look) -> None:
        super().__init__()
        self._look = look
        self._board = Board(Fight(), Fight())
        self._selection: Id | None = None
        self._is_live = self._is_replay = False
        self.tokens: dict[Id, Token] = {}
        self.backdrop: scenery.Backdrop | None = None
        self.overhead: dict[Bow | Bubble, QRegion] = {}
        self._picture: QPixmap | None = None
        brush.opaque(self)
        self.setAccessibleName(_("Initiative timeline"))
        self.setFixedHeight(look.px(HEIGHT))

    def display(
        self, board: Board, selection: Id | None = None, *, live: bool = False, replay: bool = False
    ) -> None:
        """Only in a `live` fight can tokens be dragged."""
        self._board, self._selection = board, selection
        self._is_live, self._is_replay = live and board.shown is board.fight, replay
        self.setAccessibleDescription(terms.phase(board.fight.phase))
        self._arrange(glide=not live)

    def resizeEvent(self, _event: QResizeEvent) -> None:
        self._picture = None
        self._arrange(glide=False)

    def paintEvent(self, event: QPaintEvent) -> None:
        # Kept as a picture, because most entries change two tokens and nothing behind them.
        ratio = self.devicePixelRatioF()
        if self.backdrop and (self._picture is None or self._picture.devicePixelRatio() != ratio):
            self._picture = QPixmap(self.size() * ratio)
            self._picture.setDevicePixelRatio(ratio)
            self._picture.fill(self._look.colours.ground)
            scenery.paint(self._picture, self._look, self.backdrop)
        if self._picture:
            with brush.painting(self) as painter:
                painter.drawPixmap(0, 0, self._picture)
                exposed = event.region()
                for part, region in self.overhead.items():
                    if exposed.intersects(region):
                        part.paint(painter, self._look)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if isinstance(token := self.childAt(event.pos()), Token):
            self.menu_wanted.emit(token.slot.lead.id, event.globalPos())

    def _arrange(self, *, glide: bool) -> None:
        self._layout = layout = lay_out(self._board, self.width(), self._look.scale)
        old, self.tokens, lettered = self.tokens, {}, letters(self._board)
        for place in (*layout.places, *layout.bench):
            slot, lead = place.slot, place.slot.lead.id
            token = self.tokens[lead] = old.pop(lead) if lead in old else self._new_token()
            selected = self._selection is not None and self._selection in ids(slot.members)
            worn, halo = emblem(self._board.shown, slot.lead), halo_of(self._board, slot)
            can_drag = slot.lead.takes_part and self._is_live
            token.display(slot, worn, lettered[lead], halo, selected=selected, can_drag=can_drag)
            token.place(place.x, self._look.px(TOKEN_TOP), layout.cell, glide=glide)
        for token in old.values():
            token.hide()
            token.deleteLater()
        self._set_backdrop(None)
        self._set_overhead()

    def _set_overhead(self) -> None:
        # In replay the step's own arrows stand out, and not those of whoever is next.
        on_turn = () if self._board.involved else self._board.on_turn
        foremost = (*on_turn, *([self._selection] if self._selection else []))
        parts = overhead(self._look, self._board, self._layout, self.width(), foremost)
        old = self.overhead
        self.overhead = {
            part: old[part] if part in old else part.region(self._look) for part in parts
        }
        for changed in old.keys() ^ self.overhead.keys():
            self.update((old | self.overhead)[changed])

    def _set_backdrop(self, drag: tuple[Slot, int] | None) -> None:
        backdrop = scenery.backdrop(
            self._board, self._layout, self.width(), self._selection, drag, replay=self._is_replay
        )
        if backdrop != self.backdrop:
            self.backdrop, self._picture = backdrop, None
            self.update()

    def _new_token(self) -> Token:
        token = Token(self._look, self)
        token.clicked.connect(lambda: self.picked.emit(token.slot.lead.id))
        token.dragged.connect(lambda x: self._drag(token, x))
        token.dropped.connect(lambda x: self._drop(token, x))
        return token

    def _number_for(self, slot: Slot, x: float) -> int | None:
        """Within the allowed span, and None for staying where it is."""
        waiting = next((each for each in slot.members if not each.turn.outcome), slot.lead)
        span, number = delaying.span(self._board.fight, waiting), self._layout.axis.number(x)
        return max(number, span.start) if span and number < span.stop else None

    def _drag(self, token: Token, x: float) -> None:
        number = self._number_for(token.slot, x)
        at = (token.slot.lead.turn.initiative or 0) if number is None else number
        lifted = self._look.px(TOKEN_TOP - 26)
        token.place(self._layout.axis.x(at), lifted, self._layout.cell, glide=False)
        self._set_backdrop((token.slot, at))

    def _drop(self, token: Token, x: float) -> None:
        slot, number = token.slot, self._number_for(token.slot, x)
        token.update()
        self._arrange(glide=False)
        if number is not None:
            waiting = ids(each for each in slot.members if not each.turn.outcome)
            self.delay_wanted.emit(Delay(waiting, number))
