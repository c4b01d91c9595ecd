"""The curve of what is left of each side, with the turning point. A click replays from there."""

from msgspec import Struct
from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from ansage.language import _
from ansage.rules.profile import ENEMIES, PARTY
from ansage.views.emblems import Emblem, side_emblem
from ansage.views.scenes import When
from ansage.views.summary.fight import PHASES, Duration, FightSummary, in_words, together
from ansage.views.summary.totals import Summary
from ansage.wording import terms
from ansage_desktop import emblems
from ansage_desktop.controls import brush
from ansage_desktop.controls.basics import tooltip
from ansage_desktop.theme import Look

MOST_CURVES = 8
"""Of more fights, the chart shows only what each left of the party."""


class Section(Struct, frozen=True):
    """A round, or one of several fights."""

    start: float
    title: str
    number: int
    duration: Duration


class Trace(Struct, frozen=True):
    side: str
    emblem: Emblem
    points: list[tuple[float, float]]
    end: float


class Spot(Struct, frozen=True):
    x: float
    when: When
    shares: dict[str, float]


class Plot:
    def __init__(self, summary: Summary) -> None:
        self.sections: list[Section] = []
        self.traces: list[Trace] = []
        self.spots: list[Spot] = []
        fights = summary.fights
        self.is_outcomes = len(fights) > MOST_CURVES
        if len(fights) == 1:
            self._rounds(fights[0])
            return
        for index, fight in enumerate(fights):
            start, width = index / len(fights), 1 / len(fights)
            title = fight.title
            self.sections.append(Section(start, title, fight.number, together(fight.rounds)))
            count = len(fight.curve.changes)
            if self.is_outcomes and count:
                self._add(fight, {count - 1: start}, start + width, (PARTY,))
            elif count:
                xs = {at: start + 0.94 * width * at / count for at in range(count)}
                self._add(fight, xs, start + 0.94 * width, (PARTY, ENEMIES))

    def spot_of(self, when: When) -> Spot | None:
        """The last at or before that in its fight. Of outcomes, there is only one."""
        own = [each for each in self.spots if each.when.fight == when.fight]
        earlier = [each for each in own if each.when.order <= when.order]
        return (earlier or own)[-1 if earlier else 0] if own else None

    def _rounds(self, fight: FightSummary) -> None:
        count = max(len(fight.rounds), 1)
        for number, duration in enumerate(fight.rounds, 1):
            title = _("Round {number}").format(number=number)
            self.sections.append(Section((number - 1) / count, title, number, duration))
        if xs := dict(enumerate(fight.curve.positions(count))):
            self._add(fight, xs, 1, tuple(fight.last.sides))

    def _add(
        self, fight: FightSummary, xs: dict[int, float], end: float, sides: tuple[str, ...]
    ) -> None:
        lines = [line for line in fight.curve.lines if line.side in sides]
        for line in lines:
            points = [(x, line.shares[at]) for at, x in xs.items()]
            self.traces.append(Trace(line.side, side_emblem(fight.last, line.side), points, end))
        for at, x in xs.items():
            shares = {line.side: line.shares[at] for line in lines}
            self.spots.append(Spot(x, fight.curve.changes[at], shares))


def phases_of(duration: Duration) -> str:
    parts = (
        f"{terms.phase(each)} {in_words(duration.phases[each], brief=True)}" for each in PHASES
    )
    return " · ".join(parts) if duration.is_timed else ""


class Chart(QWidget):
    sought = Signal(object)
    """With when it was."""

    def __init__(self, look: Look) -> None:
        super().__init__()
        self._look = look
        self._summary: Summary | None = None
        self.plot: Plot | None = None
        self._marked: When | None = None
        self.setMouseTracking(True)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setMinimumHeight(look.px(90))
        brush.opaque(self)

    @property
    def title(self) -> str:
        if self.plot and self.plot.is_outcomes:
            return _("The party’s hit points after each fight")
        return _("Hit points left, by side")

    def display(self, summary: Summary) -> None:
        self._summary, self.plot = summary, Plot(summary)
        self.setAccessibleName(self.title)
        ends = (self._told(spot) for spot in self.plot.spots[-1:])
        self.setAccessibleDescription("\n".join([*ends, *map(_timed, self.plot.sections)]))
        self.update()

    def mark(self, when: When) -> None:
        self._marked = when
        self.update()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.plot and (spot := self._nearest(event)):
            section = [each for each in self.plot.sections if each.start <= spot.x][-1:]
            times = [phases_of(each.duration) for each in section]
            self.setToolTip(tooltip("\n".join(filter(None, [self._told(spot), *times]))))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and (spot := self._nearest(event)):
            self.sought.emit(spot.when)

    def paintEvent(self, _event: QPaintEvent) -> None:
        look, plot = self._look, self.plot
        with brush.painting(self, look.colours.card) as painter:
            if not (plot and plot.traces):
                text, whole = _("Nobody has joined this fight."), QRectF(self.rect())
                brush.write(painter, whole, text, look.body, look.colours.muted, brush.CENTRE)
                return
            area = self._area()
            self._paint_grid(painter, area, plot.sections)
            for trace in reversed(plot.traces):
                self._paint_trace(painter, area, trace, as_bar=plot.is_outcomes)
            self._paint_sides(painter, area, plot)
            if not plot.is_outcomes:
                self._paint_moments(painter, area, plot)

    def _area(self) -> QRectF:
        px, traces = self._look.px, self.plot.traces if self.plot else []
        sides = {terms.side(each.side) for each in traces}
        widest = max((brush.width_of(each, self._look.cell) for each in sides), default=0)
        return QRectF(self.rect()).adjusted(px(42), px(26), -min(widest, px(110)) - px(26), -px(26))

    def _nearest(self, event: QMouseEvent) -> Spot | None:
        area, spots = self._area(), self.plot.spots if self.plot else []
        x = (event.position().x() - area.left()) / area.width()
        if self.plot and self.plot.is_outcomes:
            x -= 0.5 / len(self.plot.sections)
        return min(spots, key=lambda spot: abs(spot.x - x), default=None)

    def _told(self, spot: Spot) -> str:
        shares = (f"{terms.side(side)} {_percent(share)}" for side, share in spot.shares.items())
        return " · ".join([self._summary.where(spot.when) if self._summary else "", *shares])

    def _paint_grid(self, painter: QPainter, area: QRectF, sections: list[Section]) -> None:
        look, px = self._look, self._look.px
        line, muted = look.colours.line, look.colours.muted
        for share in (0, 0.5, 1):
            y = round(_at(area, 0, share).y())
            painter.fillRect(QRectF(area.left(), y, area.width(), 1), line)
            beside = QRectF(0, y - px(8), area.left() - px(7), px(16))
            brush.write(painter, beside, _percent(share), look.tag, muted, brush.RIGHT)
        each_room = area.width() / max(len(sections), 1)
        every = int(px(36) / each_room) + 1
        shown, room = sections[::every], each_room * every - px(8)
        labels = [str(each.number) for each in shown]
        for form in (_numbered, _timed):
            # Rounds are all labelled alike, but one fight's long title may be cut short.
            widths = (brush.width_of(form(each), look.small) for each in shown)
            if min(max(widths, default=0), px(150)) <= room:
                labels = list(map(form, shown))
        for section, label in zip(shown, labels, strict=True):
            x = round(_at(area, section.start, 0).x())
            painter.fillRect(QRectF(x, area.top(), 1, area.height() + px(22)), line)
            below = QRectF(x + px(6), area.bottom() + px(6), room, px(18))
            brush.write(painter, below, label, look.small, muted)

    def _paint_trace(self, painter: QPainter, area: QRectF, trace: Trace, *, as_bar: bool) -> None:
        colour = self._look.colours.sides[trace.emblem.colour]
        ends = [x for x, _y in trace.points[1:]]
        if as_bar:
            bar = QRectF(_at(area, *trace.points[0]), _at(area, trace.end, 0))
            painter.fillRect(bar.adjusted(bar.width() * 0.15, 0, -bar.width() * 0.15, 0), colour)
            return
        # Upright and level strokes as rectangles, which are sharp and quick to paint.
        thick, last = self._look.px(2.6), _at(area, *trace.points[0]).toPoint()
        for (x, share), end in zip(trace.points, [*ends, trace.end], strict=True):
            for corner in (_at(area, x, share).toPoint(), _at(area, end, share).toPoint()):
                stroke = QRectF(QPointF(last), QPointF(corner)).normalized()
                painter.fillRect(stroke.adjusted(-1, -1, thick - 1, thick - 1), colour)
                last = corner

    def _paint_sides(self, painter: QPainter, area: QRectF, plot: Plot) -> None:
        """Each name at its line's end, moved apart from its neighbours'."""
        look, px, tall = self._look, self._look.px, self._look.px(17)
        last = {trace.side: trace for trace in plot.traces}
        traces = sorted(last.values(), key=lambda trace: trace.points[-1][1])
        floor = area.bottom()
        for above, trace in zip(reversed(range(len(traces))), traces, strict=True):
            y = min(max(_at(area, 0, trace.points[-1][1]).y(), (above + 0.5) * tall), floor)
            floor, left = y - tall, area.right() + px(9)
            emblems.paint(painter, look, QRectF(left, y - px(4.5), px(9), px(9)), trace.emblem)
            name = QRectF(left + px(15), y - tall / 2, self.width() - left - px(15), tall)
            ink = look.colours.sides[trace.emblem.colour]
            brush.write(painter, name, terms.side(trace.side), look.cell, ink)

    def _paint_moments(self, painter: QPainter, area: QRectF, plot: Plot) -> None:
        """The turning point, which of several fights is the sharpest, and the chosen moment."""
        look, summary, marked = self._look, self._summary, self._marked
        assert summary
        turns = (each for each in summary.moments if each.when == summary.turning_point)
        turn = next((each for each in turns if each.is_turning_point), None)
        if marked and marked != summary.turning_point and (spot := plot.spot_of(marked)):
            self._paint_rule(painter, area, spot, look.colours.muted)
        if not (turn and (spot := plot.spot_of(turn.when))):
            return
        ink, px = look.colours.replay, look.px
        x = self._paint_rule(painter, area, spot, ink)
        before = plot.spots[max(plot.spots.index(spot) - 1, 0)].shares
        sides = [side for side in (PARTY, ENEMIES) if side in spot.shares]
        moved = max(sides, key=lambda side: abs(spot.shares[side] - before.get(side, 0)))
        painter.setPen(QPen(look.colours.card, px(2)))
        painter.setBrush(ink)
        painter.drawEllipse(QPointF(x, _at(area, 0, spot.shares[moved]).y()), px(7), px(7))
        text, font = turn.labelled(turn.caption or turn.text), look.font(13, bold=True)
        # The sides' names stand to the right of the curve.
        width = min(brush.width_of(text, font), area.right())
        left = max(min(x - px(6), area.right() - width), 0)
        brush.write(painter, QRectF(left, 0, width, px(18)), text, font, ink)

    def _paint_rule(self, painter: QPainter, area: QRectF, spot: Spot, ink: QColor) -> float:
        x = round(_at(area, spot.x, 0).x()) + 0.5
        painter.setPen(brush.dashed(ink, 1))
        painter.drawLine(QPointF(x, area.top() - self._look.px(7)), QPointF(x, area.bottom()))
        return x


def _at(area: QRectF, x: float, share: float) -> QPointF:
    return QPointF(area.left() + x * area.width(), area.bottom() - share * area.height())


def _percent(share: float) -> str:
    return _("{percent}%").format(percent=round(share * 100))


def _timed(section: Section, title: str = "") -> str:
    title, duration = title or section.title, section.duration
    return f"{title} · {in_words(duration.seconds, brief=True)}" if duration.is_timed else title


def _numbered(section: Section) -> str:
    return _timed(section, str(section.number))
