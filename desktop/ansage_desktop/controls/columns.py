"""A table's columns: what they make of a row, how they share the width, and their titles."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import Generic, TypeVar

from msgspec import Struct
from PySide6.QtCore import QPoint, QRect, QRectF, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QHeaderView

from ansage.language import _
from ansage_desktop.controls import brush, cells
from ansage_desktop.controls.cells import Cell, Part, Placed
from ansage_desktop.theme import Look

R = TypeVar("R")

PADDING = 6
_STEP, _LEAST_STRETCHED = 8, 90


class Column(Struct, Generic[R], frozen=True):
    title: str
    cell: Callable[[R], Cell]
    stretch: int = 0
    """Its share of the spare width. A column with a share also gives way when room is short."""
    least: float = 0
    most: float = 240
    """Between these two it is as wide as its cells, in pixels at 100 % text. 0 measures none."""
    sample: Callable[[R], Cell] | None = None
    """Measured in place of a cell that changes often, so that the columns keep still."""
    wraps: bool = False
    """Its texts stand beneath each other, and the row grows with them."""
    spoken: Callable[[R], str] | None = None
    """For screen readers and tooltips, where the parts' own words do not say it all."""
    open: Callable[[R], object] | None = None
    """For a double click or Enter."""
    tick: Callable[[list[R], bool], object] | None = None
    """For a click on the cell's `Tick`, or Space."""
    edit: Callable[[R, str], object] | None = None
    """In an `EditableTable`, takes what was typed. If that raises, the text stays in its cell."""
    typed: Callable[[R], str | None] | None = None
    """What editing begins with, if not the cell's words. None for a cell that is not edited."""
    known: Callable[[], Iterable[str]] = tuple
    """What the typing is completed to."""


class Worded(Generic[R]):
    """A row in words. A heading has no cells."""

    def __init__(
        self, look: Look, columns: Sequence[Column[R]], row: R | None, *, is_faded: bool
    ) -> None:
        self._look, self._columns, self.row, self.is_faded = look, columns, row, is_faded
        self.cells = [() if row is None else cells.parts_of(each.cell(row)) for each in columns]
        self.widths = list(map(self._measure, columns, self.cells))
        self._placed: dict[tuple[int, int, int], Placed] = {}

    def placed(self, at: int, width: int, height: int) -> Placed:
        """From the cell's corner. Wrapped texts begin level with a row of that height."""
        if (at, width, height) not in self._placed:
            look, padding = self._look, self._look.px(PADDING)
            arrange = cells.stacked if self._columns[at].wraps else cells.in_a_line
            inside = QRectF(padding, 0, width - 2 * padding, height)
            self._placed[at, width, height] = arrange(look, self.cells[at], inside)
        return self._placed[at, width, height]

    def _measure(self, column: Column[R], parts: tuple[Part, ...]) -> float:
        if self.row is None or column.least >= column.most:
            return 0
        shown = cells.parts_of(column.sample(self.row)) if column.sample else parts
        # In steps, so that a wider digit moves nothing.
        return -(-cells.width_of(self._look, shown) // _STEP) * _STEP


def widths(
    look: Look, columns: Sequence[Column[R]], rows: Iterable[Worded[R]], room: int
) -> list[int]:
    measured = zip(*(each.widths for each in rows), strict=True)
    widest = [max(each) for each in measured] or [0] * len(columns)
    spans = [_span(look, *each) for each in zip(columns, widest, strict=True)]
    spare = room - sum(wanted for _least, wanted in spans)
    shares, given = [column.stretch for column in columns], []
    if spare < 0:
        shares = [wanted - least for least, wanted in spans]
        spare = max(spare, -sum(shares))
    for at, (_least, wanted) in enumerate(spans):
        more = spare * shares[at] // max(sum(shares[at:]), 1)
        given.append(wanted + more)
        spare -= more
    return given


class Titles(QHeaderView):
    def __init__(self, look: Look) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self._look, self._titles = look, list[str]()
        self.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.setMinimumSectionSize(0)
        self.setAccessibleName(_("Columns"))
        self.hide()

    def fit(self, columns: Sequence[Column[R]], widths: Sequence[int]) -> None:
        """Where a title finds no room, they get a second line."""
        self._titles, is_narrow = [each.title for each in columns], False
        for at, width in enumerate(widths):
            is_narrow |= _title_width(self._look, self._titles[at]) > width
            self.resizeSection(at, width)
        self.setFixedHeight(self._look.px(40) if is_narrow else self._look.tall(28))

    def paintSection(self, painter: QPainter, rect: QRect, at: int) -> None:
        look, title = self._look, _tied(self._titles[at]).upper()
        shaped = brush.wrapped(title, look.caption, rect.width() - 2 * look.px(PADDING))
        top = rect.bottom() - look.px(5) - round(shaped.size().height())
        corner = QPoint(rect.left() + look.px(PADDING), top).toPointF()
        brush.place(painter, corner, shaped, look.caption, look.colours.muted)


def _span(look: Look, column: Column[R], widest: float) -> tuple[int, int]:
    """The least width that the column can do with, and the width that it wants."""
    px, words = look.px, _tied(column.title).split(" ")
    wanted = max(min(round(widest) + 2 * px(PADDING), px(column.most)), px(column.least))
    least = min(wanted, px(column.least or _LEAST_STRETCHED)) if column.stretch else wanted
    longest_word = max(_title_width(look, word) for word in words)
    return max(least, longest_word), max(wanted, _title_width(look, column.title))


def _tied(title: str) -> str:
    """No line of a title is a lone slash."""
    return title.replace(" /", "\xa0/")


@lru_cache(maxsize=256)
def _title_width(look: Look, title: str) -> int:
    return brush.width_of(title.upper(), look.caption) + 2 * look.px(PADDING)
