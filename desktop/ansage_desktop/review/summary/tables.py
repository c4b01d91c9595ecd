"""The summary's tables: who did what, the moments to replay, and a variation's other outcome."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QPointF, QRectF, Qt, Signal, SignalInstance
from PySide6.QtGui import QColor, QPainter, QPen, QPolygonF
from PySide6.QtWidgets import QWidget

from ansage.history.history import History
from ansage.history.step import round_start
from ansage.language import _
from ansage.views import review
from ansage.views.comparison import Beside
from ansage.views.summary.figures import Contribution, Figure, heading
from ansage.views.summary.moments import KeyMoment
from ansage.views.summary.totals import Summary, TallyRow, behind, rows
from ansage.wording import terms
from ansage_desktop.controls import brush, keys
from ansage_desktop.controls.basics import Button, ElidedLabel, icon_button
from ansage_desktop.controls.cells import Bar, Cell, Handle, Muted, Part, Tag, Text
from ansage_desktop.controls.columns import Column
from ansage_desktop.controls.layouts import column, row, with_layout
from ansage_desktop.controls.table import Table
from ansage_desktop.emblems import Dot
from ansage_desktop.theme import Look

_MOST_NAMES = 3


class Course(Part, frozen=True):
    """Hit points from the first roll to the last step, each as a share of the most."""

    shares: tuple[tuple[float, float], ...]
    ink: QColor
    span = 56
    gives_way = True

    def paint(self, painter: QPainter, look: Look, rect: QRectF) -> None:
        area = rect.adjusted(0, look.px(6), 0, -look.px(6))
        ends = [*(x for x, _share in self.shares[1:]), 1]
        line = [
            QPointF(area.left() + x * area.width(), area.bottom() - share * area.height())
            for (start, share), end in zip(self.shares, ends, strict=True)
            for x in (start, end)
        ]
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(brush.faded(self.ink, 0.22))
        painter.drawPolygon(
            QPolygonF([QPointF(line[0].x(), area.bottom()), *line, area.bottomRight()])
        )
        painter.setPen(QPen(self.ink, 1.4 * look.scale))
        painter.drawPolyline(QPolygonF(line))


class FiguresTable(Table[TallyRow]):
    """Every number leads to the steps behind it."""

    asked = Signal(str, object)
    """With a title, and the contributions behind a number."""

    row_height, lowest_row = 36, 27
    marks_focus = opens_on_click = True
    rows: list[TallyRow]

    def __init__(self, look: Look) -> None:
        super().__init__(look, _("Who did what"), _("Nobody has joined this fight."))
        self.setSelectionMode(Table.SelectionMode.NoSelection)
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)

    def show_summary(self, summary: Summary, history: History | None) -> None:
        """With the history of a single fight, also how each one's hit points went."""
        listed, self._summary = rows(summary), summary
        self._points = review.hit_points(history.past()) if history else {}
        self._span = (round_start(history.line, 1) or 0, history.head.number) if history else (0, 0)
        bars = (Figure.DEALT, Figure.TAKEN)
        self._longest = max((each.total(bar) for each in listed for bar in bars), default=0) or 1

        hits, lost = (Figure.HITS, Figure.MISSES), (Figure.LAPSED, Figure.REVOKED)
        taken = (Figure.TAKEN, Figure.FELLED_BY)
        further = (
            self._column(lambda each: str(each.total(Figure.HEALED) or ""), (Figure.HEALED,)),
            self._column(_hits_and_misses, hits, _("Hits / misses")),
            self._column(self._felled, (Figure.FELLED,)),
            self._column(lambda each: str(each.total(*lost) or ""), lost, _("Lost turns")),
        )
        columns = [
            Column(_("Who did what"), self._name, stretch=2, least=132, open=self._open_name),
            *([self._column(self._course, taken, _("Hit points"))] if self._points else []),
            self._column(partial(self._bar, Figure.DEALT), (Figure.DEALT,)),
            self._column(partial(self._bar, Figure.TAKEN), taken),
            *(each for each in further if any(map(each.cell, listed))),
        ]
        self.display(columns, listed)
        self.setCurrentIndex(self.grid.index(0, 1 + bool(self._points)))

    def description(self, number: int, at: int) -> str:
        shown, text = self.rows[number], self.spoken(number, at)
        if at:
            return text and f"{shown.title} · {self.columns[at].title}: {text}"
        if shown.opens:
            closes, opens = _("{name}: Enter closes it"), _("{name}: Enter opens it")
            return (closes if self._within(shown) else opens).format(name=text)
        combatant = shown.tallies[0].combatant
        return text if combatant.is_up else f"{text} · {terms.standing(combatant.standing)}"

    def _column(
        self, cell: Callable[[TallyRow], Cell], figures: tuple[Figure, ...], title: str = ""
    ) -> Column[TallyRow]:
        return Column(
            title or heading(figures[0]), cell, 1, most=130, open=partial(self._ask, figures)
        )

    def _name(self, shown: TallyRow) -> Cell:
        handle = Handle(bool(self._within(shown))) if shown.opens else None
        dot = Dot(shown.emblem) if shown.emblem else None
        return [*[Handle(None)] * shown.depth, dot, handle, shown.title]

    def _course(self, shown: TallyRow) -> Cell:
        members = [each.combatant for each in shown.tallies if each.combatant.id in self._points]
        if not (members and shown.emblem):
            return None
        changes = sorted(
            (step, each.id, hp) for each in members for step, hp in self._points[each.id]
        )
        left, totals = dict[int, int](), dict[int, int]()
        for step, whose, hp in changes:
            left[whose] = max(hp, 0)
            totals[step] = sum(left.values())
        whole = sum(each.profile.hp or 0 for each in members)
        most, ink = max(whole, *totals.values(), 1), self.look.colours.sides[shown.emblem.colour]
        start, end = self._span
        since = {max(step - start, 0): total for step, total in totals.items()}
        shares = tuple((step / max(end - start, 1), total / most) for step, total in since.items())
        points = f"{sum(left.values())}/{whole}" if members[1:] else terms.hit_points(members[0])
        return [Course(shares, ink), Text(points, font=self.look.small)]

    def _bar(self, figure: Figure, shown: TallyRow) -> Cell:
        colours, total = self.look.colours, shown.total(figure)
        emblem = shown.emblem if figure is Figure.DEALT else None
        ink = colours.sides[emblem.colour] if emblem else colours.faint
        number = Text(str(total), None if total else colours.muted)
        return [Bar(total / self._longest, ink, 36), number]

    def _felled(self, shown: TallyRow) -> Cell:
        felled = behind(shown.tallies, Figure.FELLED)
        names = (Tag(self._summary.other_in_fight(each)) for each in felled)
        return str(len(felled)) if felled[_MOST_NAMES:] else list(names)

    def _within(self, shown: TallyRow) -> int:
        """How many rows it has open beneath it."""
        beneath = self.rows[self.rows.index(shown) + 1 :]
        return next(
            (at for at, each in enumerate(beneath) if each.depth <= shown.depth), len(beneath)
        )

    def _open_name(self, shown: TallyRow) -> None:
        if shown.opens:
            after, within = self.rows.index(shown) + 1, self._within(shown)
            opened = [] if within else shown.within()
            self.display(self.columns, [*self.rows[:after], *opened, *self.rows[after + within :]])
        else:
            # A hit is told by its damage, where both are listed.
            self._ask(tuple(each for each in Figure if each is not Figure.HITS), shown)

    def _ask(self, figures: tuple[Figure, ...], shown: TallyRow) -> None:
        at = self.currentIndex().column()
        told = self.description(self.rows.index(shown), at)
        title = told or f"{shown.title} · {self.columns[at].title}"
        self.asked.emit(title, behind(shown.tallies, *figures))


def _hits_and_misses(shown: TallyRow) -> str:
    hits, misses = shown.total(Figure.HITS), shown.total(Figure.MISSES)
    return f"{hits} / {misses}" if hits or misses else ""


class MomentsPanel(QWidget):
    """The key moments, or in their place the steps behind a number."""

    sought, varied, chosen = Signal(object), Signal(object), Signal(object)
    """Each with when it was."""
    closed = Signal()

    def __init__(self, look: Look) -> None:
        super().__init__()
        self._look, self.title = look, ElidedLabel("", look.strong, look.colours.text)
        self.list = Table[KeyMoment | Contribution](look, "")
        self.list.setObjectName("bare")
        self.list.chosen_changed.connect(partial(self._emit, self.chosen))
        self.closer = icon_button(look, "close", _("Back to the key moments"), self.closed.emit)
        replay = Button(_("Replay from here"), partial(self._emit, self.sought), "⏎")
        vary = Button(_("Try it another way"), partial(self._emit, self.varied))
        self._offers = with_layout(column(replay, vary))
        self.setFocusProxy(self.list)
        keys.bind(self, {"Esc": self.closed.emit}, self.closer.isVisible)
        top = with_layout(row((self.title, 1), self.closer), margins=(look.px(6), 0))
        with_layout(column(top, (self.list, 1), self._offers), self)

    def show_moments(self, summary: Summary) -> None:
        self._summary, self.list.when_empty = summary, _("Nothing worth telling has happened yet.")
        turns = (at for at, each in enumerate(summary.moments) if each.is_turning_point)
        self._show(_("Key moments"), summary.moments, next(turns, 0))
        self.closer.hide()

    def show_steps(self, title: str, contributions: list[Contribution]) -> None:
        self.list.when_empty = _("No step adds to this.")
        self._show(title, contributions, 0)
        self.closer.show()
        self.setFocus()

    def _show(self, title: str, listed: Sequence[KeyMoment | Contribution], first: int) -> None:
        self.title.set_text(title)
        self.list.setAccessibleName(title)
        only = Column("", self._told, stretch=1, most=0, wraps=True, open=self._seek)
        self.list.display([only], listed)
        self.list.selectRow(first)
        self._offers.setVisible(bool(listed))
        self._emit(self.chosen)

    def _told(self, told: KeyMoment | Contribution) -> Cell:
        look, where = self._look, self._summary.where(told.when)
        if isinstance(told, Contribution):
            step = _("Step {number}").format(number=told.when.step)
            return [Muted(f"{where} · {step}"), self._summary.told(told)]
        turn = Text(f"{where} · " + _("Turning point"), look.colours.replay, look.small_strong)
        return [turn if told.is_turning_point else Muted(where), told.text]

    def _seek(self, told: KeyMoment | Contribution) -> None:
        self.sought.emit(told.when)

    def _emit(self, signal: SignalInstance) -> None:
        for each in self.list.chosen:
            signal.emit(each.when)


def show_comparison(table: Table[Beside], comparison: list[Beside]) -> None:
    """Two outcomes side by side. What is the same in both steps back."""
    look, colours = table.look, table.look.colours

    def label(told: Beside) -> Cell:
        ink, font = (colours.text, look.strong) if told.differs else (colours.muted, look.body)
        return Text(told.label, ink, font)

    def answer(told: Beside, *, is_real: bool) -> Cell:
        shown, ink = (told.real, colours.text) if is_real else (told.varied, colours.teal)
        bar = Bar(shown.health or 0) if shown.health is not None or shown.is_out else None
        return [bar, Text(shown.text, ink if told.differs else colours.muted)]

    wide = partial(Column[Beside], stretch=1, most=0, wraps=True)
    columns = [
        Column(" ", label),
        wide(_("The real fight"), partial(answer, is_real=True)),
        wide(_("This variation"), partial(answer, is_real=False)),
    ]
    table.display(columns, comparison)
