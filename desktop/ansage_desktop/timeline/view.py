"""The initiative timeline: a token for each slot on a numbered axis."""

from PySide6.QtCore import QPoint, Signal
from PySide6.QtGui import QContextMenuEvent, QPaintEvent, QPixmap, QRegion, QResizeEvent
from PySide6.QtWidgets import QWidget

from ansage.language import _
from ansage.rules import delaying
from ansage.rules.delaying import Delay
from ansage.rules.state import Fight, ids
from ansage.rules.values import Id
from ansage.views.board import Board, Slot
from ansage.views.emblems import emblem
from ansage_desktop.controls import brush
from ansage_desktop.theme import Look
from ansage_desktop.timeline import backdrop
from ansage_desktop.timeline.layout import lay_out
from ansage_desktop.timeline.overhead import Bow, Bubble, overhead
from ansage_desktop.timeline.token import Token, halo_of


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
        self.scenery: backdrop.Scenery | None = None
        self.overhead: dict[Bow | Bubble, QRegion] = {}
        self._picture: QPixmap | None = None
        brush.opaque(self)
        self.setAccessibleName(_("Initiative timeline"))
        self.setFixedHeight(look.px(backdrop.HEIGHT))

    def display(
        self, board: Board, selection: Id | None = None, *, live: bool = False, replay: bool = False
    ) -> None:
        """Only in a `live` fight can tokens be dragged."""
        self._board, self._selection = board, selection
        self._is_live, self._is_replay = live and board.shown is board.fight, replay
        self._arrange(glide=not live)

    def resizeEvent(self, _event: QResizeEvent) -> None:
        self._picture = None
        self._arrange(glide=False)

    def paintEvent(self, event: QPaintEvent) -> None:
        # Kept as a picture, because most entries change two tokens and nothing behind them.
        ratio = self.devicePixelRatioF()
        if self.scenery and (self._picture is None or self._picture.devicePixelRatio() != ratio):
            self._picture = QPixmap(self.size() * ratio)
            self._picture.setDevicePixelRatio(ratio)
            self._picture.fill(self._look.colours.ground)
            backdrop.paint(self._picture, self._look, self.scenery)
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
        old, self.tokens = self.tokens, {}
        for place in (*layout.places, *layout.bench):
            slot, lead = place.slot, place.slot.lead.id
            token = self.tokens[lead] = old.pop(lead) if lead in old else self._new_token()
            selected = self._selection is not None and self._selection in ids(slot.members)
            worn, can_drag = emblem(self._board.shown, slot.lead), slot.lead.takes_part
            halo = halo_of(self._board, slot)
            token.display(slot, worn, halo, selected=selected, can_drag=can_drag and self._is_live)
            token.place(place.x, self._look.px(backdrop.TOKEN_TOP), layout.cell, glide=glide)
        for token in old.values():
            token.hide()
            token.deleteLater()
        self._set_scenery(None)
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

    def _set_scenery(self, drag: tuple[Slot, int] | None) -> None:
        scenery = backdrop.scenery(
            self._board, self._layout, self.width(), self._selection, drag, replay=self._is_replay
        )
        if scenery != self.scenery:
            self.scenery, self._picture = scenery, None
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
        lifted = self._look.px(backdrop.TOKEN_TOP - 26)
        token.place(self._layout.axis.x(at), lifted, self._layout.cell, glide=False)
        self._set_scenery((token.slot, at))

    def _drop(self, token: Token, x: float) -> None:
        slot, number = token.slot, self._number_for(token.slot, x)
        token.update()
        self._arrange(glide=False)
        if number is not None:
            waiting = ids(each for each in slot.members if not each.turn.outcome)
            self.delay_wanted.emit(Delay(waiting, number))
