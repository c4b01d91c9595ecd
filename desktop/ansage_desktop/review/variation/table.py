"""Two outcomes side by side. What is the same in both steps back."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QFrame, QGridLayout, QWidget

from ansage.rules.state import Combatant
from ansage.views.comparison import Beside, Comparison
from ansage_desktop.controls import brush
from ansage_desktop.controls.basics import ElidedLabel, Label
from ansage_desktop.controls.layouts import row, with_layout
from ansage_desktop.theme import Look

_LABELS = 170


class ComparisonTable(QWidget):
    def __init__(self, look: Look, comparison: Comparison) -> None:
        super().__init__()
        self._look, self._grid = look, three_columns(look)
        for each in (comparison.parting, *comparison.totals):
            self._add(each)
        rule = QFrame()
        rule.setObjectName("rule")
        self._grid.addWidget(rule, self._grid.rowCount(), 0, 1, 3)
        for fate in comparison.fates:
            self._add(fate.told, _Bar(look, fate.real), _Bar(look, fate.varied))
        self._grid.setRowStretch(self._grid.rowCount(), 1)
        with_layout(self._grid, self)

    def _add(self, told: Beside, *bars: QWidget) -> None:
        look, at, top = self._look, self._grid.rowCount(), Qt.AlignmentFlag.AlignTop
        ink = look.colours.text if told.differs else look.colours.muted
        label = ElidedLabel(told.label, look.strong if told.differs else look.body, ink)
        label.elision = Qt.TextElideMode.ElideMiddle
        self._grid.addWidget(label, at, 0, top)
        for index, text in enumerate((told.real, told.varied)):
            is_news = index and told.differs
            answer = Label(text, look.body, look.colours.teal if is_news else ink, wrap=True)
            answer.setAlignment(top)
            cell = row((answer, 1), spacing=look.px(10))
            if bars:
                cell.insertWidget(0, bars[index], 0, top)
            self._grid.addLayout(cell, at, index + 1)


def three_columns(look: Look) -> QGridLayout:
    grid = QGridLayout()
    grid.setHorizontalSpacing(look.px(18))
    grid.setVerticalSpacing(look.px(7))
    grid.setColumnMinimumWidth(0, look.px(_LABELS))
    for column in (1, 2):
        grid.setColumnStretch(column, 1)
    return grid


class _Bar(QWidget):
    def __init__(self, look: Look, combatant: Combatant | None) -> None:
        super().__init__()
        self._look, self._combatant = look, combatant
        self.setFixedSize(look.px(70), look.px(17))

    def paintEvent(self, _event: QPaintEvent) -> None:
        each, colours, px = self._combatant, self._look.colours, self._look.px
        if each is None or each.hp is None or not each.profile.hp:
            return
        track, share = QRectF(0, px(6), self.width(), px(6)), each.hp / each.profile.hp
        with brush.painting(self) as painter:
            brush.box(painter, track, px(3), colours.raised)
            if share > 0:
                track.setWidth(max(track.width() * share, px(6)))
                brush.box(painter, track, px(3), colours.muted if each.is_up else colours.edge)
