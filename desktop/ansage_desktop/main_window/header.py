"""The round, the phase, and what Undo would undo."""

from collections.abc import Callable

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QStackedWidget, QWidget

from ansage.language import _
from ansage.views import log
from ansage.wording import terms
from ansage_desktop.context import Context
from ansage_desktop.controls.basics import Button, ElidedLabel, Label, tooltip
from ansage_desktop.controls.layouts import row, with_layout
from ansage_desktop.theme import Look


class _Undo(Button):
    """Its text changes with every entry, and a button's own would lay the window out anew."""

    def __init__(self, look: Look, run: Callable[[], object]) -> None:
        super().__init__("", run)
        self._colours, self.line = look.colours, ElidedLabel("", look.body, look.colours.text)
        icon = Label()
        icon.setPixmap(look.icon("undo").pixmap(look.px(16)))
        for part in (icon, self.line):
            part.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        with_layout(row(icon, (self.line, 1), spacing=look.px(8)), self, (look.px(10), 0))

    def display(self, text: str, *, possible: bool) -> None:
        self.line.set_text(text, self._colours.text if possible else self._colours.faint)
        self.setEnabled(possible)
        self.setAccessibleName(text)
        self.setToolTip(tooltip(text))


class Header(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        look, controller = context.look, context.controller
        self._controller, self._actions, colours = controller, context.actions, look.colours
        self.round, self.title = Label("", look.large), ElidedLabel("", look.body, colours.muted)
        self._look = look
        self.undo = _Undo(look, lambda: context.actions.trigger("undo"))
        self.undo.why_not = lambda: context.actions.by_id["undo"].when.why_not()
        self.redo = context.button(" " + _("Redo"), "redo")
        self.redo.setIcon(look.icon("redo"))
        self.redo.setIconSize(QSize(look.px(16), look.px(16)))
        self.replay = ElidedLabel("", look.strong, colours.replay, right=True)
        self.back = Button(_("Back to the fight"), controller.return_to_fight, _("Esc"))
        self._right = QStackedWidget()
        self._right.addWidget(with_layout(row((self.undo, 1), self.redo, spacing=8)))
        self._right.addWidget(with_layout(row((self.replay, 1), self.back, spacing=12)))
        left = with_layout(row(self.round, (self.title, 1), spacing=look.px(14)), margins=(4, 0))
        for side in (left, self._right):
            side.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            side.setFixedHeight(look.px(34))
        with_layout(row((left, 4), (self._right, 5), spacing=look.px(24)), self)

    def resizeEvent(self, _event: QResizeEvent) -> None:
        is_narrow = self.width() < self._look.px(1100)
        self.redo.setText("" if is_narrow else " " + _("Redo"))

    def display(self) -> None:
        controller = self._controller
        fight, history, moment = controller.fight, controller.history, controller.moment
        round_ = fight.last_round
        if moment and history.is_in_play(moment):
            # The last turn of a fight opens a round that is never played.
            round_ = min(round_, history.fight.last_round)
        self.round.set_text(_("Round {number}").format(number=round_))
        self.title.set_text(terms.title(fight.title))
        self._right.setCurrentIndex(moment is not None)
        head = history.head
        if moment:
            is_variation = controller.campaign.variation
            self.back.set_text(
                _("Back to the variation") if is_variation else _("Back to the fight")
            )
        if moment and history.is_in_play(moment):
            text = _("Replay: step {number} of {last}")
            self.replay.set_text(text.format(number=moment.number, last=head.number))
        elif moment:
            self.replay.set_text(_("Replay: an undone step"))
        else:
            what = _("Undo: {step}").format(step=log.headline(history, head))
            possible = self._actions.by_id["undo"].is_enabled
            self.undo.display(what if head.parent else _("Nothing to undo"), possible=possible)
            undone = history.line[head.number : head.number + 1]
            self.redo.setEnabled(self._actions.by_id["redo"].is_enabled)
            self.redo.setToolTip(tooltip("".join(log.sentence(history, each) for each in undone)))
