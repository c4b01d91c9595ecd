"""A slider over the whole fight, with a segment for each round."""

from itertools import pairwise

from PySide6.QtCore import QEvent, QRectF, Qt, Signal
from PySide6.QtGui import QHelpEvent, QMouseEvent, QPaintEvent
from PySide6.QtWidgets import QAbstractSlider, QToolTip

from ansage.history import rounds
from ansage.history.history import History
from ansage.language import _
from ansage.views import log
from ansage.views.log import Highlight
from ansage_desktop.controls import brush
from ansage_desktop.controls.basics import tooltip
from ansage_desktop.signs import STEP_SIGNS
from ansage_desktop.theme import Look

_MOST_SEGMENTS = 24


class Scrubber(QAbstractSlider):
    sought = Signal(int)

    def __init__(self, look: Look) -> None:
        super().__init__()
        self._look, self._history, self._is_replay = look, History(), False
        self._marks: tuple[object, list[tuple[int, Highlight]]] = (None, [])
        brush.opaque(self)
        self.setOrientation(Qt.Orientation.Horizontal)
        self.setAccessibleName(_("Steps of the fight"))
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setFixedHeight(look.px(44))
        self.actionTriggered.connect(lambda _action: self.sought.emit(self.sliderPosition()))

    def display(self, history: History, position: int, *, replay: bool) -> None:
        self._history, self._is_replay = history, replay
        self.setRange(1, history.head.number)
        self.setValue(position)
        self.update()

    def x_of(self, step: int) -> float:
        edge = self._look.px(10)
        return edge + (self.width() - 2 * edge) * (step - 1) / max(self.maximum() - 1, 1)

    def marks(self) -> list[tuple[int, Highlight]]:
        """In replay, those that have room: where two would touch, the first is kept."""
        if not self._is_replay:
            return []
        history, key = self._history, (self._history, self._history.head.id, self.width())
        if self._marks[0] != key:
            kept: list[tuple[int, Highlight]] = []
            for step in history.in_play:
                free_from = self.x_of(kept[-1][0]) + self._look.px(7) if kept else 0
                is_free = self.x_of(step.number) >= free_from
                if is_free and (highlight := log.highlight(history, step)):
                    kept.append((step.number, highlight))
            self._marks = (key, kept)
        return self._marks[1]

    def paintEvent(self, _event: QPaintEvent) -> None:
        if not self._history.line:
            return
        look, colours, px = self._look, self._look.colours, self._look.px
        live = colours.teal if self._history.shared_steps else colours.accent
        lit = colours.replay if self._is_replay else live
        inks = {
            Highlight.FALL: colours.enemy,
            Highlight.SHOUT: colours.player,
            Highlight.RULING: colours.accent_text,
        }
        now, y = self.x_of(self.value()), px(17)
        with brush.painting(self, colours.ground) as painter:
            track = QRectF(px(10), y + px(3), self.width() - px(20), px(2))
            brush.box(painter, track, 1, colours.line)
            for round_, start, end in self._segments():
                left, right = self.x_of(start), self.x_of(end)
                bar = QRectF(left, y, max(right - left - px(4), px(3)), px(8))
                is_now = start <= self.value() < end or self.value() == end == self.maximum()
                brush.box(painter, bar, px(4), lit if is_now else colours.edge)
                label = _("Round {number}").format(number=round_)
                under = QRectF(left, y + px(11), max(right - left, px(12)), px(15))
                text = label if under.width() > px(70) else str(round_)
                brush.write(painter, under, text, look.tag, colours.muted)
            for step, highlight in self.marks():
                over = QRectF(self.x_of(step) - px(8), 0, px(16), px(13))
                ink = inks.get(highlight, colours.text)
                brush.write(painter, over, STEP_SIGNS[highlight], look.sign, ink, brush.CENTRE)
            knob = QRectF(now - px(8), y - px(4), px(16), px(16))
            brush.box(
                painter, knob, px(8), colours.accent_text if self.hasFocus() else colours.text
            )

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.sought.emit(self._step_at(event.position().x()))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if (step := self._step_at(event.position().x())) != self.value():
            self.sought.emit(step)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            x, reach = event.pos().x(), self._look.px(6)
            marked = (n for n, _mark in self.marks() if abs(self.x_of(n) - x) <= reach)
            step = self._history.line[next(marked, self._step_at(x)) - 1]
            QToolTip.showText(event.globalPos(), tooltip(log.sentence(self._history, step)), self)
            return True
        return super().event(event)

    def _segments(self) -> list[tuple[int, int, int]]:
        """In a very long fight, a segment spans several rounds."""
        history = self._history
        last = history.fight.last_round
        numbers = range(1, last + 1, -(-last // _MOST_SEGMENTS))
        starts = [1, *(rounds.start_of(history.line, each) or 1 for each in numbers[1:])]
        spans = pairwise([*starts, self.maximum()])
        return [
            (n, start, end) for n, (start, end) in zip(numbers, spans, strict=True) if end > start
        ]

    def _step_at(self, x: float) -> int:
        edge = self._look.px(10)
        share = min(max((x - edge) / (self.width() - 2 * edge), 0), 1)
        return 1 + round(share * (self.maximum() - 1))
