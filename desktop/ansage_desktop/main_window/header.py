"""The round, the phase, and what Undo would undo."""

from collections.abc import Callable

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QStackedWidget, QWidget

from ansage.language import _
from ansage.rules.values import Phase
from ansage.views import log
from ansage.wording import terms
from ansage_desktop.context import Context
from ansage_desktop.controls import brush
from ansage_desktop.controls.basics import Button, ElidedLabel, Label, row, tooltip, with_layout
from ansage_desktop.theme import Look

_PHASES = (Phase.INITIATIVE, Phase.ANNOUNCING, Phase.ACTING)


class Phases(QWidget):
    def __init__(self, look: Look) -> None:
        super().__init__()
        self._look, self._shown = look, (Phase.INITIATIVE, False)
        longest = max(brush.width_of(f"✓ {terms.phase(each)}", look.strong) for each in _PHASES)
        self._pill = max(longest + look.px(22), look.px(108))
        self.setFixedSize(3 * self._pill + 2 * look.px(8), look.px(30))

    def display(self, phase: Phase, *, replay: bool = False) -> None:
        self.setAccessibleName(terms.phase(phase))
        if (phase, replay) != self._shown:
            self._shown = (phase, replay)
            self.update()

    def paintEvent(self, _event: QPaintEvent) -> None:
        look, colours, (now, replay) = self._look, self._look.colours, self._shown
        lit = (colours.replay, colours.on_token) if replay else (colours.accent, colours.on_accent)
        radius = self.height() / 2
        with brush.painting(self) as painter:
            if now is Phase.ENDED:
                brush.box(painter, QRectF(self.rect()), radius, colours.raised)
                text = _("The fight has ended")
                brush.write(
                    painter, QRectF(self.rect()), text, look.strong, colours.text, brush.CENTRE
                )
                return
            for index, phase in enumerate(_PHASES):
                pill = QRectF(index * (self._pill + look.px(8)), 0, self._pill, self.height())
                fill, ink = lit if phase is now else (colours.card, colours.muted)
                name = (
                    f"✓ {terms.phase(phase)}" if index < _PHASES.index(now) else terms.phase(phase)
                )
                brush.box(painter, pill, radius, fill)
                brush.write(
                    painter,
                    pill,
                    name,
                    look.strong if phase is now else look.body,
                    ink,
                    brush.CENTRE,
                )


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

    def tell(self, text: str, *, possible: bool) -> None:
        self.line.set_text(text, self._colours.text if possible else self._colours.faint)
        self.setEnabled(possible)
        self.setAccessibleName(text)
        self.setToolTip(tooltip(text))


class Header(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        look, controller, trigger = context.look, context.controller, context.trigger
        self._controller, colours = controller, look.colours
        self.round, self.title = Label("", look.large), ElidedLabel("", look.body, colours.muted)
        self.phases = Phases(look)
        self.undo = _Undo(look, lambda: trigger("undo"))
        self.redo = Button(" " + _("Redo"), lambda: trigger("redo"))
        self.redo.setIcon(look.icon("redo"))
        self.redo.setIconSize(QSize(look.px(16), look.px(16)))
        self.replay = ElidedLabel("", look.strong, colours.replay)
        self.replay.alignment = Qt.AlignmentFlag.AlignRight
        self.back = Button(_("Back to the fight"), controller.return_to_fight, _("Esc"))
        self._right = QStackedWidget()
        self._right.addWidget(with_layout(row((self.undo, 1), self.redo, spacing=8)))
        self._right.addWidget(with_layout(row((self.replay, 1), self.back, spacing=12)))
        left = with_layout(row(self.round, (self.title, 1), spacing=look.px(14)), margins=(4, 0))
        for side in (left, self._right):
            side.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            side.setFixedHeight(look.px(34))
        with_layout(row((left, 4), self.phases, (self._right, 5), spacing=look.px(24)), self)

    def display(self) -> None:
        controller = self._controller
        fight, history, moment = controller.board.fight, controller.history, controller.moment
        self.round.set_text(_("Round {number}").format(number=fight.round))
        self.title.set_text(terms.title(fight.title))
        self.phases.display(fight.phase, replay=moment is not None)
        self._right.setCurrentIndex(moment is not None)
        head = history.head
        if moment and history.is_in_play(moment):
            text = _("Replay: step {number} of {last}")
            self.replay.set_text(text.format(number=moment.number, last=head.number))
        elif moment:
            self.replay.set_text(_("Replay: an undone step"))
        else:
            what = _("Undo: {step}").format(step=log.headline(history, head))
            possible = controller.can_write and bool(head.parent)
            self.undo.tell(what if head.parent else _("Nothing to undo"), possible=possible)
            undone = history.line[head.number : head.number + 1]
            self.redo.setEnabled(controller.can_write and bool(undone))
            self.redo.setToolTip(tooltip("".join(log.sentence(history, each) for each in undone)))
