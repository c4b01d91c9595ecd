"""The bar under a fight: pulling its slider back is replay."""

from functools import partial
from itertools import pairwise

from PySide6.QtCore import QEvent, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import QHelpEvent, QMouseEvent, QPaintEvent
from PySide6.QtWidgets import QAbstractSlider, QToolTip

from ansage.history.history import History
from ansage.history.step import round_start, round_start_after, round_start_before
from ansage.language import _
from ansage.views import log
from ansage.views.log import Highlight
from ansage.wording import terms
from ansage_desktop.context import Context, Panel
from ansage_desktop.controls import brush, keys
from ansage_desktop.controls.basics import Button, ElidedLabel, icon_button, tooltip
from ansage_desktop.controls.layouts import row, with_layout
from ansage_desktop.signs import STEP_SIGNS
from ansage_desktop.theme import Look

_MOST_SEGMENTS = 24
_STEP_MS = 1500
_PACES = {"1×": 1, "2×": 2, "4×": 4, "8×": 8, "½×": 0.5}


class ReplayBar(Panel):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        look, controller = context.look, context.controller
        self._paces = list(_PACES)
        self.scrubber = Scrubber(look)
        self.scrubber.sought.connect(self._seek)
        back = icon_button(look, "previous", _("One step back"), partial(self._step, -1))
        self.play = icon_button(look, "play", _("Play or pause"), self.toggle_play)
        on = icon_button(look, "next", _("One step on"), partial(self._step, 1))
        self.pace = Button(self._paces[0], self._change_pace, role="flat")
        self.pace.setToolTip(_("Pace of the replay"))
        self.leave = Button(_("Back to the fight"), controller.return_to_fight, _("Esc"), "replay")
        self.status = ElidedLabel("", look.cell, look.colours.good, right=True)
        # The same width live and in replay, so the slider does not move under the mouse.
        end = with_layout(row(self.pace, (self.leave, 1), (self.status, 1)))
        end.setFixedWidth(look.px(224))
        self._clock = QTimer(self, interval=_STEP_MS)
        self._clock.timeout.connect(self._tick)
        self.bindings: keys.Bindings = {
            "Left": partial(self._step, -1),
            "Right": partial(self._step, 1),
            "PgUp": partial(self._round, back=True),
            "PgDown": partial(self._round, back=False),
            "Home": partial(controller.seek, 1),
            "End": lambda: controller.seek(controller.history.head.number),
            "Space": self.toggle_play,
        }
        """A slider's keys, with a round for a page."""
        with_layout(row(back, self.play, on, (self.scrubber, 1), end, spacing=2), self)

    @property
    def is_playing(self) -> bool:
        return self._clock.isActive()

    def display(self) -> None:
        controller, colours = self.controller, self.look.colours
        is_replay = controller.moment is not None
        self.scrubber.display(controller.history, controller.position, replay=is_replay)
        self.status.setVisible(not is_replay)
        self.pace.setVisible(is_replay)
        self.leave.setVisible(is_replay)
        if controller.campaign.writable and controller.campaign.variation:
            self.status.set_text("● " + _("Variation"), colours.teal)
        elif controller.campaign.writable:
            self.status.set_text("● " + _("Live · saved"), colours.good)
        else:
            self.status.set_text("○ " + _("Read-only"), colours.accent_text)
        self.status.setToolTip(tooltip(str(controller.campaign.path)))
        if not is_replay:
            self.pause()

    def hideEvent(self, _event: QEvent) -> None:
        self.pause()

    def toggle_play(self) -> None:
        controller = self.controller
        if self.is_playing:
            self.pause()
            return
        if controller.position >= controller.history.head.number:
            controller.seek(self.scrubber.minimum())
        self._clock.start()
        self.play.setIcon(self.look.icon("pause", self.look.colours.replay))

    def pause(self) -> None:
        if self.is_playing:
            self._clock.stop()
            self.play.setIcon(self.look.icon("play", self.look.colours.muted))

    def _change_pace(self) -> None:
        self._paces.append(self._paces.pop(0))
        self.pace.set_text(self._paces[0])
        self._clock.setInterval(round(_STEP_MS / _PACES[self._paces[0]]))

    def _tick(self) -> None:
        self._step(1)
        if self.controller.position >= self.controller.history.head.number:
            self.pause()

    def _step(self, by: int) -> None:
        if self.controller.moment or by < 0:
            self.controller.seek(self.controller.position + by)

    def _round(self, *, back: bool) -> None:
        controller, history = self.controller, self.controller.history
        head, find = history.head.number, round_start_before if back else round_start_after
        controller.seek(find(history.line, min(controller.position, head)) or (1 if back else head))

    def _seek(self, step: int) -> None:
        if step < self.controller.history.head.number:
            self.controller.seek(step)
        elif self.controller.moment:
            self.controller.return_to_fight()


class Scrubber(QAbstractSlider):
    sought = Signal(int)

    def __init__(self, look: Look) -> None:
        super().__init__()
        self._look, self._history, self._is_replay = look, History(), False
        self._marks: tuple[object, list[tuple[int, Highlight]]] = (None, [])
        self.setOrientation(Qt.Orientation.Horizontal)
        self.setAccessibleName(_("Steps of the fight"))
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setFixedHeight(look.px(40))
        self.actionTriggered.connect(lambda _action: self.sought.emit(self.sliderPosition()))

    def display(self, history: History, position: int, *, replay: bool) -> None:
        self._history, self._is_replay = history, replay
        # How the fight was prepared is left to the log and the keys.
        last, start = history.head.number, round_start(history.line, 1) or 1
        self.setRange(start if start < last else 1, last)
        self.setValue(position)
        self.update()

    @property
    def _steps(self) -> int:
        return max(self.maximum() - self.minimum(), 1)

    def x_of(self, step: int) -> float:
        edge = self._look.px(10)
        return edge + (self.width() - 2 * edge) * max(step - self.minimum(), 0) / self._steps

    def marks(self) -> list[tuple[int, Highlight]]:
        """In replay, those that have room: where two would touch, the first is kept."""
        if not self._is_replay:
            return []
        history, key = self._history, (self._history, self._history.head.id, self.width())
        if self._marks[0] != key:
            kept: list[tuple[int, Highlight]] = []
            for step in history.in_play[self.minimum() - 1 :]:
                free_from = self.x_of(kept[-1][0]) + self._look.px(7) if kept else 0
                is_free = self.x_of(step.number) >= free_from
                if is_free and (highlight := log.highlight(history, step)):
                    kept.append((step.number, highlight))
            self._marks = (key, kept)
        return self._marks[1]

    def showEvent(self, _event: QEvent) -> None:
        # Not earlier, since the style takes this from every slider that it polishes.
        brush.opaque(self)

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
        now, y = self.x_of(self.value()), px(15)
        with brush.painting(self, colours.ground) as painter:
            track = QRectF(px(10), y + px(3), self.width() - px(20), px(2))
            brush.box(painter, track, 1, colours.line)
            for round_, start, end in self._segments():
                left, right = self.x_of(start), self.x_of(end)
                bar = QRectF(left, y, max(right - left - px(4), px(3)), px(8))
                is_now = start <= self.value() < end or self.value() == end == self.maximum()
                brush.box(painter, bar, px(4), lit if is_now else colours.edge)
                label = terms.round_title(round_)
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
        starts = [self.minimum(), *(round_start(history.line, each) or 1 for each in numbers[1:])]
        spans = pairwise([*starts, self.maximum()])
        return [
            (n, start, end) for n, (start, end) in zip(numbers, spans, strict=True) if end > start
        ]

    def _step_at(self, x: float) -> int:
        edge = self._look.px(10)
        share = min(max((x - edge) / (self.width() - 2 * edge), 0), 1)
        return self.minimum() + round(share * self._steps)
