"""The three phases of a round, with the present one lit."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QWidget

from ansage.language import _
from ansage.rules.values import Phase
from ansage.wording import terms
from ansage_desktop.controls import brush
from ansage_desktop.theme import Look

_PHASES = (Phase.INITIATIVE, Phase.ANNOUNCING, Phase.ACTING)


class Phases(QWidget):
    def __init__(self, look: Look) -> None:
        super().__init__()
        self._look, self._shown = look, (Phase.INITIATIVE, False)
        longest = max(brush.width_of(f"✓ {terms.phase(each)}", look.strong) for each in _PHASES)
        self._pill = max(longest + look.px(22), look.px(108))
        self.set_brief(False)

    def set_brief(self, is_brief: bool) -> None:
        """Where room is short, only the present phase is shown."""
        look, self._is_brief = self._look, is_brief
        ended = brush.width_of(_("The fight has ended"), look.strong) + look.px(22)
        width = max(self._pill, ended) if is_brief else 3 * self._pill + 2 * look.px(8)
        self.setFixedSize(width, look.px(30))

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
                whole, text = QRectF(self.rect()), _("The fight has ended")
                brush.box(painter, whole, radius, colours.raised)
                brush.write(painter, whole, text, look.strong, colours.text, brush.CENTRE)
                return
            if self._is_brief:
                whole, (fill, ink) = QRectF(self.rect()), lit
                brush.box(painter, whole, radius, fill)
                brush.write(painter, whole, terms.phase(now), look.strong, ink, brush.CENTRE)
                return
            for index, phase in enumerate(_PHASES):
                pill = QRectF(index * (self._pill + look.px(8)), 0, self._pill, self.height())
                fill, ink = lit if phase is now else (colours.card, colours.muted)
                font = look.strong if phase is now else look.body
                tick = "✓ " if index < _PHASES.index(now) else ""
                brush.box(painter, pill, radius, fill)
                brush.write(painter, pill, tick + terms.phase(phase), font, ink, brush.CENTRE)
