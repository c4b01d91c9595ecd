"""Hit points over the fight: one small chart for each combatant."""

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPainterPath, QPaintEvent, QPen
from PySide6.QtWidgets import QScrollArea, QWidget

from ansage.history.history import History, round_start
from ansage.language import _
from ansage.rules.state import Combatant
from ansage.views import review
from ansage.views.emblems import emblem
from ansage.wording import terms
from ansage_desktop.controls import brush
from ansage_desktop.theme import Look

_TOP, _NAMES, _VALUES, _LOWEST, _TALLEST = 28, 140, 88, 26, 64


class HitPointChart(QScrollArea):
    sought = Signal(int)

    def __init__(self, look: Look) -> None:
        super().__init__()
        self.canvas = _Canvas(look, self)
        self.setAccessibleName(_("Hit points"))
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setWidgetResizable(True)
        self.setWidget(self.canvas)

    def display(self, history: History, position: int) -> None:
        self.canvas.display(history, position)


class _Canvas(QWidget):
    def __init__(self, look: Look, chart: HitPointChart) -> None:
        super().__init__()
        self._look, self._chart = look, chart
        self._drawn_for: object = None
        self.setObjectName("scrolled")
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def display(self, history: History, position: int) -> None:
        if self._drawn_for != (history, history.head.id):
            self._drawn_for, self._last = (history, history.head.id), history.head.number
            series = review.hit_points(history.past())
            self.series = [(history.fight.combatants[who], series[who]) for who in series]
            self._fight, last = history.fight, history.fight.last_round
            numbers = range(1, last + 1, -(-last // 20))
            self._starts = [(each, round_start(history.line, each) or 1) for each in numbers]
            self.setMinimumHeight(self._look.px(_TOP + 8 + _LOWEST * len(series)))
        self._position = position
        self._then = history.past().after(min(position, self._last))
        self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        one_step = self._x(2) - self._x(1)
        self._chart.sought.emit(1 + round((event.position().x() - self._x(1)) / one_step))

    mouseMoveEvent = mousePressEvent

    def paintEvent(self, _event: QPaintEvent) -> None:
        look, whole = self._look, QRectF(self.rect())
        colours, px = look.colours, look.px
        with brush.painting(self) as painter:
            brush.box(painter, whole, px(9), colours.card)
            if not self.series:
                text = _("No hit points are kept in this fight.")
                brush.write(painter, whole, text, look.body, colours.muted, brush.CENTRE)
                return
            height = min((self.height() - px(_TOP + 8)) / len(self.series), px(_TALLEST))
            bottom = px(_TOP) + height * len(self.series)
            name = _("Round {number}") if len(self._starts) < 9 else "{number}"
            for round_, step in self._starts:
                painter.setPen(colours.line)
                painter.drawLine(QLineF(self._x(step), px(8), self._x(step), bottom))
                beside = QRectF(self._x(step) + px(5), px(6), px(70), px(16))
                brush.write(
                    painter, beside, name.format(number=round_), look.caption, colours.muted
                )
            for index, (combatant, points) in enumerate(self.series):
                strip = QRectF(0, px(_TOP) + index * height, self.width(), height)
                self._strip(painter, strip, combatant, points)
            now = self._x(self._position)
            painter.setPen(QPen(colours.replay, 2))
            painter.drawLine(QLineF(now, px(_TOP - 4), now, bottom))

    def _strip(
        self, painter: QPainter, rect: QRectF, combatant: Combatant, points: list[tuple[int, int]]
    ) -> None:
        look, px = self._look, self._look.px
        # The maximum may have been lowered in play.
        most = max(combatant.profile.hp or 1, *(hp for _step, hp in points))
        colour, floor = (
            look.colours.sides[emblem(self._fight, combatant).colour],
            rect.bottom() - px(3),
        )
        line = QPainterPath()
        ends = [*(step for step, _hp in points[1:]), self._last]
        for (step, hp), end in zip(points, ends, strict=True):
            y = floor - (rect.height() - px(8)) * max(hp, 0) / most
            (line.lineTo if line.elementCount() else line.moveTo)(QPointF(self._x(step), y))
            line.lineTo(QPointF(self._x(end), y))
        area = QPainterPath(line)
        area.lineTo(QPointF(self._x(self._last), floor))
        area.lineTo(QPointF(self._x(points[0][0]), floor))
        painter.fillPath(area, brush.faded(colour, 0.22))
        painter.strokePath(line, QPen(colour, 1.6))
        name = QRectF(px(16), rect.top(), px(_NAMES - 24), rect.height())
        short = brush.shortened(combatant.name, look.cell, int(name.width()))
        brush.write(painter, name, short, look.cell, look.colours.text)
        if then := self._then.find(combatant.id):
            value, text = rect.adjusted(0, 0, -px(16), 0), terms.hit_points(then)
            brush.write(painter, value, text, look.cell, look.colours.text, brush.RIGHT)

    def _x(self, step: int) -> float:
        room = self.width() - self._look.px(_NAMES + _VALUES)
        return self._look.px(_NAMES) + room * (step - 1) / max(self._last - 1, 1)
