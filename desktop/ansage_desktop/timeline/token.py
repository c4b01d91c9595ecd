"""One slot on the timeline."""

from enum import Enum, auto

from PySide6.QtCore import QEasingCurve, QPoint, QPropertyAnimation, QRectF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPaintEvent, QPen
from PySide6.QtWidgets import QAbstractButton, QApplication, QWidget

from ansage.language import _
from ansage.views.board import Board, Slot
from ansage.views.emblems import Emblem, letters
from ansage.wording import terms
from ansage_desktop import emblems
from ansage_desktop.controls import brush
from ansage_desktop.controls.basics import tooltip
from ansage_desktop.theme import Look

HEIGHT = 74
DISC_CENTRE = 28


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
        self, slot: Slot, emblem: Emblem, halo: Halo, *, selected: bool, can_drag: bool
    ) -> None:
        self.slot, self.can_drag, self._is_selected = slot, can_drag, selected
        if self._displayed == (displayed := (slot, emblem, halo, selected)):
            return
        self._displayed, self.emblem, lead = displayed, emblem, slot.lead
        self.halo, has_number = halo, lead.turn.rolled is not None
        name = _("{who}, initiative {number}") if has_number else _("{who}, sitting out")
        name = name.format(who=terms.who(slot.members), number=lead.turn.initiative)
        if slot.tie:
            name += ". " + _("First in the tie: {why}").format(why=terms.tie_break(slot.tie))
        self.setAccessibleName(name)
        self.setToolTip(tooltip(name))
        self._is_hidden = all(each.hidden for each in slot.members)
        looks = name, emblem, self._is_hidden, halo, lead.is_up, slot.has_gone, selected
        if looks != self._looks:
            self._looks = looks
            self.update()

    def place(self, x: float, top: int, width: float, *, glide: bool) -> None:
        if self._placed == (placed := (x, top, width)):
            return
        self._placed, corner = placed, QPoint(round(x - width / 2), top)
        self.resize(int(width), self._look.px(HEIGHT))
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
            brush.write(painter, disc, letters(slot.members), font, ink, brush.CENTRE)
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


def disc_size(look: Look, cell: float) -> float:
    """It leaves room for the halo around the widest shape."""
    return min(look.px(36), cell * 0.82 - look.px(9))
