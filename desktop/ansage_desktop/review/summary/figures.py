"""Who did what. Every number leads to the steps behind it, by a click or by Enter."""

from msgspec import Struct
from PySide6.QtCore import QModelIndex, QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter, QResizeEvent
from PySide6.QtWidgets import QHeaderView, QTableView

from ansage.language import _
from ansage.views.summary.contributions import Figure, heading
from ansage.views.summary.rows import Row, rows
from ansage.views.summary.totals import Summary, behind
from ansage.wording import terms
from ansage_desktop import emblems
from ansage_desktop.controls import brush, keys
from ansage_desktop.controls.basics import tooltip
from ansage_desktop.controls.painted_table import Index, PaintedTable, Role
from ansage_desktop.theme import Look

_BARS = (1, 2)
_MOST_NAMES = 3


class Column(Struct, frozen=True):
    title: str
    figures: tuple[Figure, ...]
    share: int = 0
    """Of the width that the titles leave."""


def _columns() -> list[Column]:
    return [
        Column(_("Who did what"), (), 6),
        Column(heading(Figure.DEALT), (Figure.DEALT,), 4),
        Column(heading(Figure.TAKEN), (Figure.TAKEN,), 4),
        Column(heading(Figure.HEALED), (Figure.HEALED,)),
        Column(_("Hits / misses"), (Figure.HITS, Figure.MISSES)),
        Column(heading(Figure.FELLED), (Figure.FELLED,), 3),
        Column(_("Lost turns"), (Figure.LAPSED, Figure.REVOKED)),
    ]


class FiguresTable(PaintedTable):
    asked = Signal(str, object)
    """With a title, and the contributions behind a number."""

    def __init__(self, look: Look) -> None:
        super().__init__(look, _("Who did what"), _("Nobody has joined this fight."))
        self.columns, self.rows, self._longest = _columns(), list[Row](), 1
        self._summary: Summary | None = None
        self._pointed = QModelIndex()
        self.grid.setHorizontalHeaderLabels([each.title for each in self.columns])
        header = self.horizontalHeader()
        header.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        wrapping = Qt.AlignmentFlag(Qt.TextFlag.TextWordWrap.value)
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignVCenter | wrapping)
        header.setSectionsClickable(False)
        self.setObjectName("figures")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAutoScroll(True)
        self.setVerticalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setMouseTracking(True)
        self.clicked.connect(self._open)
        self.entered.connect(self._point_at)

    def display(self, summary: Summary) -> None:
        self._summary, self.rows = summary, rows(summary)
        totals = (row.total(*self.columns[at].figures) for row in self.rows for at in _BARS)
        self._longest = max(totals, default=0) or 1
        self.grid.setRowCount(len(self.rows))
        self.setCurrentIndex(self.grid.index(0, 1))
        self._fit()
        self.viewport().update()

    def cell_text(self, index: Index, role: int) -> str | None:
        if role not in (Role.DisplayRole, Role.AccessibleDescriptionRole, Role.ToolTipRole):
            return None
        at, column = index.row(), self.columns[index.column()]
        row = self.rows[at]
        text = self._text(row, column) if column.figures else row.title
        if role == Role.DisplayRole:
            return text
        if column.figures:
            text = text and f"{row.title} · {column.title}: {text}"
        elif row.opens:
            hint = (
                _("{name}: Enter closes it") if self._is_open(at) else _("{name}: Enter opens it")
            )
            text = hint.format(name=text)
        elif not (combatant := row.tallies[0].combatant).is_up:
            text = f"{text} · {terms.standing(combatant.standing)}"
        return tooltip(text) if role == Role.ToolTipRole else text

    def paint_cell(self, painter: QPainter, rect: QRectF, index: Index) -> None:
        look, colours, px = self.look, self.look.colours, self.look.px
        row, at = self.rows[index.row()], index.column()
        painter.fillRect(QRectF(rect.left(), rect.top(), rect.width(), 1), colours.line)
        text = self.cell_text(index, Role.DisplayRole) or ""
        is_current = index == self.currentIndex() and self.hasFocus()
        if is_current or (text and index == self._pointed and self.underMouse()):
            frame, edge = (
                rect.adjusted(0.5, 3.5, -2.5, -2.5),
                colours.replay if is_current else None,
            )
            brush.box(painter, frame, px(6), colours.ground, edge)
        inside = rect.adjusted(px(6), 0, -px(6), 0)
        if at == 0:
            self._paint_name(painter, inside, index.row())
            return
        if at in _BARS:
            inside = self._paint_bar(painter, inside, row, at)
        elif (
            Figure.FELLED in self.columns[at].figures
            and brush.width_of(text, look.body) > inside.width()
        ):
            text = str(row.total(Figure.FELLED)) if row.total(Figure.FELLED) > 1 else text
        ink = colours.muted if text == "0" else colours.text
        brush.write(painter, inside, text, look.body, ink)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if keys.is_enter(event) or event.key() == Qt.Key.Key_Space:
            self._open(self.currentIndex())
        else:
            super().keyPressEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def _fit(self) -> None:
        """Few rows breathe, and many move together before they scroll."""
        px, room = self.look.px, self.viewport().size()
        tall = room.height() // max(sum(not row.depth for row in self.rows), 1)
        self.verticalHeader().setDefaultSectionSize(min(max(tall, px(29)), px(44)))
        least = [self._width_for(each.title) for each in self.columns]
        is_narrow = sum(least) + px(100) > room.width()
        if is_narrow:
            least = [max(map(self._width_for, each.title.split())) for each in self.columns]
        least[0] = max(least[0], px(130))
        self.horizontalHeader().setFixedHeight(px(40 if is_narrow else 30))
        spare, shares = room.width() - sum(least), sum(each.share for each in self.columns)
        for at, (column, width) in enumerate(zip(self.columns, least, strict=True)):
            more = spare * column.share // shares if spare > 0 else spare * width // sum(least)
            self.setColumnWidth(at, width + more)

    def _width_for(self, title: str) -> int:
        return brush.width_of(title, self.look.small_strong) + self.look.px(18)

    def _text(self, row: Row, column: Column) -> str:
        total = row.total(*column.figures)
        if Figure.HITS in column.figures and total:
            return " / ".join(str(row.total(each)) for each in column.figures)
        if Figure.FELLED in column.figures and self._summary and 0 < total <= _MOST_NAMES:
            return ", ".join(map(self._summary.other_in_fight, behind(row.tallies, Figure.FELLED)))
        return str(total) if total or self.columns.index(column) in _BARS else ""

    def _is_open(self, at: int) -> bool:
        return any(each.depth > self.rows[at].depth for each in self.rows[at + 1 : at + 2])

    def _open(self, index: Index) -> None:
        if not index.isValid():
            return
        at, column = index.row(), self.columns[index.column()]
        row, figures = self.rows[at], column.figures
        if not figures and row.opens:
            self._toggle(at)
            return
        if Figure.TAKEN in figures:
            figures += (Figure.FELLED_BY,)
        # A hit is told by its damage, where both are listed.
        everything = (each for each in Figure if each is not Figure.HITS)
        title = self.cell_text(index, Role.AccessibleDescriptionRole)
        self.asked.emit(
            title or f"{row.title} · {column.title}", behind(row.tallies, *(figures or everything))
        )

    def _toggle(self, at: int) -> None:
        if self._is_open(at):
            while self._is_open(at):
                self.grid.removeRow(at + 1)
                del self.rows[at + 1]
        else:
            self.rows[at + 1 : at + 1] = within = self.rows[at].within()
            self.grid.insertRows(at + 1, len(within))
        self.viewport().update()

    def _point_at(self, index: QModelIndex) -> None:
        self._pointed = index
        shape = Qt.CursorShape.PointingHandCursor if index.data() else Qt.CursorShape.ArrowCursor
        self.viewport().setCursor(shape)
        self.viewport().update()

    def _paint_name(self, painter: QPainter, rect: QRectF, at: int) -> None:
        look, px, row = self.look, self.look.px, self.rows[at]
        rect.setLeft(rect.left() + row.depth * px(16))
        if row.emblem:
            dot = QRectF(rect.left(), rect.center().y() - px(5.5), px(11), px(11))
            emblems.paint(painter, look, dot, row.emblem)
            rect.setLeft(rect.left() + px(19))
        if row.opens:
            sign = "▾" if self._is_open(at) else "▸"
            brush.write(painter, rect, sign, look.body, look.colours.muted)
            rect.setLeft(rect.left() + px(14))
        is_numbered = row.emblem and row.tallies[0].combatant.is_numbered
        elision = Qt.TextElideMode.ElideMiddle if is_numbered else Qt.TextElideMode.ElideRight
        brush.write(painter, rect, row.title, look.body, look.colours.text, elision=elision)

    def _paint_bar(self, painter: QPainter, rect: QRectF, row: Row, at: int) -> QRectF:
        """Returns the room that is left for the number."""
        look, px = self.look, self.look.px
        number = max(brush.width_of("0" * len(str(self._longest)), look.body), px(22)) + px(22)
        track = QRectF(rect.left(), rect.center().y() - px(3), rect.width() - number, px(6))
        if min(map(self.columnWidth, _BARS)) - number < px(32):
            return rect
        brush.box(painter, track, px(3), look.colours.line)
        if total := row.total(*self.columns[at].figures):
            is_dealt = Figure.DEALT in self.columns[at].figures
            fill = (
                look.colours.sides[row.emblem.colour]
                if row.emblem and is_dealt
                else look.colours.faint
            )
            width = max(track.width() * total / self._longest, px(6))
            brush.box(painter, QRectF(track.left(), track.top(), width, px(6)), px(3), fill)
        return rect.adjusted(track.width() + px(7), 0, 0, 0)
