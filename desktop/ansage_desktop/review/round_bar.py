"""The way into replay: the scrubber, and playing by itself at a chosen pace."""

from typing import Self

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QWidget

from ansage.language import _
from ansage_desktop.context import Context
from ansage_desktop.controls.basics import ElidedLabel, icon_button, tooltip
from ansage_desktop.controls.layouts import row, with_layout
from ansage_desktop.controls.pickers import Dropdown
from ansage_desktop.review.scrubber import Scrubber

_STEP_MS = (3000, 1500, 600, 200)


class RoundBar(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        look, controller, trigger = context.look, context.controller, context.actions.trigger
        self._look, self._controller = look, controller
        self.scrubber = Scrubber(look)
        self.scrubber.sought.connect(self._seek)
        self.back = icon_button(look, "previous", _("One step back"), lambda: trigger("step-back"))
        self.play = icon_button(look, "play", _("Play or pause"), self.toggle_play)
        self.on = icon_button(look, "next", _("One step on"), lambda: trigger("step-on"))
        paces = (_("Slow pace"), _("Steady pace"), _("Brisk pace"), _("Fast pace"))
        self.pace = Dropdown[int](_("Pace of the replay"), list(zip(_STEP_MS, paces, strict=True)))
        self.pace.value = 1500
        self.pace.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.pace.hide()
        self.status = ElidedLabel("", look.cell, look.colours.good, right=True)
        # The same width for both, so the scrubber does not move under the mouse.
        end = with_layout(row((self.pace, 1), (self.status, 1)))
        end.setFixedWidth(look.px(140))
        self._clock = QTimer(self)
        self._clock.timeout.connect(self._tick)
        self.pace.currentIndexChanged.connect(lambda: self._clock.setInterval(self.pace.value))
        with_layout(row(self.back, self.play, self.on, (self.scrubber, 1), end, spacing=2), self)

    @property
    def is_playing(self) -> bool:
        return self._clock.isActive()

    def display(self) -> None:
        controller, colours = self._controller, self._look.colours
        is_replay = controller.moment is not None
        self.scrubber.display(controller.history, controller.position, replay=is_replay)
        self.pace.setVisible(is_replay)
        self.status.setVisible(not is_replay)
        if controller.campaign.writable and controller.campaign.variation:
            self.status.set_text("● " + _("Variation"), colours.teal)
        elif controller.campaign.writable:
            self.status.set_text("● " + _("Live · saved"), colours.good)
        else:
            self.status.set_text("○ " + _("Read-only"), colours.accent_text)
        self.status.setToolTip(tooltip(str(controller.campaign.path)))
        if not is_replay:
            self.pause()

    def take_over(self, old: Self) -> None:
        if old.is_playing:
            self.toggle_play()

    def toggle_play(self) -> None:
        controller = self._controller
        if self.is_playing:
            self.pause()
            return
        if controller.position >= controller.history.head.number:
            controller.seek(1)
        self._clock.start(self.pace.value)
        self.play.setIcon(self._look.icon("pause", self._look.colours.replay))

    def pause(self) -> None:
        if self.is_playing:
            self._clock.stop()
            self.play.setIcon(self._look.icon("play", self._look.colours.muted))

    def _tick(self) -> None:
        controller = self._controller
        controller.seek(controller.position + 1)
        if controller.position >= controller.history.head.number:
            self.pause()

    def _seek(self, step: int) -> None:
        if step >= self._controller.history.head.number:
            self._controller.return_to_fight()
        else:
            self._controller.seek(step)
