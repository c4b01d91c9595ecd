"""The initiative timeline: a token for each slot on a numbered axis."""

from collections import defaultdict
from enum import Enum, auto

from msgspec import Struct
from PySide6.QtCore import QEasingCurve, QPoint, QPropertyAnimation, QRectF, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QMouseEvent, QPaintEvent, QPen, QRegion, QResizeEvent
from PySide6.QtWidgets import QAbstractButton, QApplication, QWidget

from ansage.language import _
from ansage.rules import delaying
from ansage.rules.delaying import Delay
from ansage.rules.state import Fight, ids, names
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
from ansage_desktop.timeline.layout import AXIS, DISC_CENTRE, HEIGHT, TOKEN_TOP, lay_out

Figure = scenery.Caption | scenery.Rule | scenery.Trail | Bow | Bubble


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


class Face(Struct, frozen=True):
    """All that a token paints."""

    name: str
    letters: str
    number: str
    emblem: Emblem
    halo: Halo
    sign: str
    """Once it has had its turn, or has fallen."""
    is_selected: bool
    is_hidden: bool


class Token(QAbstractButton):
    dragged = Signal(float)
    dropped = Signal(float)
    """Both with the x on the timeline."""

    def __init__(self, look: Look, timeline: QWidget) -> None:
        super().__init__(timeline)
        self._look, self.can_drag, self.is_dragged = look, False, False
        self._displayed: object = None
        self._placed: object = None
        self._pressed_at: QPoint | None = None
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._glide = QPropertyAnimation(self, b"pos", self)
        self._glide.setDuration(220)
        self._glide.setEasingCurve(QEasingCurve.Type.OutCubic)

    def display(self, slot: Slot, face: Face) -> None:
        self.slot, self.face = slot, face
        if self._displayed == (displayed := (face, slot.tie, names(slot.members))):
            return
        name = _("{who}, initiative {number}") if face.number else _("{who}, sitting out")
        name = name.format(who=terms.who(slot.members), number=face.number)
        if slot.tie:
            name += ". " + _("First in the tie: {why}").format(why=terms.tie_break(slot.tie))
        self._displayed = displayed
        self.setAccessibleName(name)
        self.setToolTip(tooltip(name))
        self.update()

    def place(self, x: float, top: int, width: float, *, glide: bool) -> None:
        if self._placed == (placed := (x, top, width)):
            return
        self._placed, corner = placed, QPoint(round(x - width / 2), top)
        self.resize(int(width), self._look.px(AXIS + 20 - TOKEN_TOP))
        self._glide.stop()
        if glide and self.isVisible() and corner != self.pos():
            self._glide.setStartValue(self.pos())
            self._glide.setEndValue(corner)
            self._glide.start()
        else:
            self.move(corner)

    def paintEvent(self, _event: QPaintEvent) -> None:
        look, colours, px, face = self._look, self._look.colours, self._look.px, self.face
        size, is_lit = scenery.disc_size(look, self.width()), face.halo is not Halo.NONE
        disc = QRectF((self.width() - size) / 2, px(DISC_CENTRE) - size / 2, size, size)
        font, ink = look.small, colours.muted if face.sign else colours.text
        if is_lit:
            font = look.small_strong
            ink = colours.accent_text if face.halo is Halo.ON_TURN else colours.replay
        with brush.painting(self) as painter:
            if is_lit or face.is_selected:
                is_target = face.halo is Halo.TARGET
                pen = brush.dashed(ink, look.scale * 1.6) if is_target else QPen(ink, px(2.4))
                around = disc.adjusted(-px(4), -px(4), px(4), px(4))
                emblems.shape(painter, around, face.emblem.shape, colours.card, pen)
            on_disc = emblems.paint(
                painter, look, disc, face.emblem, is_hidden=face.is_hidden, is_faded=bool(face.sign)
            )
            lettering = look.strong if size > px(30) else look.caption
            brush.write(painter, disc, face.letters, lettering, on_disc, brush.CENTRE)
            line = QRectF(2, px(AXIS - 22 - TOKEN_TOP), self.width() - 4, px(18))
            signed = f"{face.sign} {face.name}".strip()
            name = signed if brush.width_of(signed, font) <= line.width() else face.name
            for text in () if self.is_dragged else (name, face.number):
                brush.write(painter, line, text, font, ink, brush.CENTRE)
                line.translate(0, px(24))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        is_left = event.button() == Qt.MouseButton.LeftButton
        self._pressed_at = event.position().toPoint() if is_left else None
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
        """Those in sight. The others wait for their next roll."""
        self._token_of = defaultdict[Id, Token](self._new_token)
        self.figures: list[Figure] = []
        self._regions: list[QRegion] = []
        brush.opaque(self)
        self.setAccessibleName(_("Initiative timeline"))
        self.setFixedHeight(look.px(HEIGHT))

    def display(
        self, board: Board, selection: Id | None = None, *, live: bool = False, replay: bool = False
    ) -> None:
        """Only in a `live` fight can tokens be dragged."""
        if replay != self._is_replay:
            self.update()
        self._board, self._selection = board, selection
        self._is_live, self._is_replay = live and board.shown is board.fight, replay
        self.setAccessibleDescription(terms.phase(board.fight.phase))
        self._arrange(glide=not live)

    def resizeEvent(self, _event: QResizeEvent) -> None:
        self._arrange(glide=False)

    def paintEvent(self, event: QPaintEvent) -> None:
        look, colours, exposed = self._look, self._look.colours, event.region()
        ground = colours.replay_ground if self._is_replay else colours.card
        is_inside = self.rect().adjusted(look.px(9), 0, -look.px(9), 0).contains(event.rect())
        with brush.painting(self, ground if is_inside else colours.ground) as painter:
            if not is_inside:
                brush.box(painter, QRectF(self.rect()), look.px(9), ground)
            for figure, region in zip(self.figures, self._regions, strict=True):
                if exposed.intersects(region):
                    figure.paint(painter, look)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if isinstance(token := self.childAt(event.pos()), Token):
            self.menu_wanted.emit(token.slot.lead.id, event.globalPos())

    def _arrange(self, *, glide: bool) -> None:
        self._layout = layout = lay_out(self._board, self.width(), self._look.scale)
        old, self.tokens, lettered = self.tokens, {}, letters(self._board)
        for place in (*layout.places, *layout.bench):
            slot, lead = place.slot, place.slot.lead.id
            token = self.tokens[lead] = self._token_of[lead]
            token.display(slot, self._face(slot, lettered[lead]))
            token.can_drag = slot.lead.takes_part and self._is_live
            token.place(place.x, self._look.px(TOKEN_TOP), layout.cell, glide=glide)
        for lead in old.keys() ^ self.tokens.keys():
            self._token_of[lead].setVisible(lead in self.tokens)
        self._set_figures()

    def _face(self, slot: Slot, lettered: str) -> Face:
        lead = slot.lead
        return Face(
            slot.name,
            lettered,
            "" if lead.turn.rolled is None else str(lead.turn.initiative),
            emblem(self._board.shown, lead),
            halo_of(self._board, slot),
            ("✓" if lead.is_up else "▼") if slot.has_gone else "",
            self._selection in ids(slot.members),
            all(each.hidden for each in slot.members),
        )

    def _set_figures(self, dragged: Id | None = None, to: int = 0) -> None:
        look, board, layout, width = self._look, self._board, self._layout, self.width()
        held = next((each for each in layout.places if each.slot.lead.id == dragged), None)
        old, old_regions = self.figures, self._regions
        self.figures = [
            *scenery.phases(look, board, width, is_replay=self._is_replay),
            *scenery.axis(look, board, layout, width),
            *scenery.trails(look, board, layout, held, to),
            *scenery.reach(look, board, layout, dragged or self._selection),
            *overhead(look, board, layout, width, self._selection),
        ]
        self._regions = []
        for figure in self.figures:
            if figure in old:
                del old[at := old.index(figure)]
                self._regions.append(old_regions.pop(at))
            else:
                self._regions.append(figure.region(look))
                self.update(self._regions[-1])
        for region in old_regions:
            self.update(region)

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
        self._set_figures(token.slot.lead.id, at)

    def _drop(self, token: Token, x: float) -> None:
        slot, number = token.slot, self._number_for(token.slot, x)
        token.update()
        self._arrange(glide=False)
        if number is not None:
            waiting = ids(each for each in slot.members if not each.turn.outcome)
            self.delay_wanted.emit(Delay(waiting, number))
