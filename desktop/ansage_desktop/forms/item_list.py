"""A short list that is edited in place, such as a hero's conditions. Its last row adds to it."""

from collections.abc import Callable, Sequence
from typing import Any, Generic, TypeAlias, TypeVar

from PySide6.QtCore import QModelIndex, QRect
from PySide6.QtGui import QMouseEvent

from ansage_desktop.controls.cells import Cell, Cross, Text
from ansage_desktop.controls.columns import Column
from ansage_desktop.controls.editable_table import EditableTable
from ansage_desktop.controls.table import Ground, Index
from ansage_desktop.forms.refusals import attempt
from ansage_desktop.theme import Look

T = TypeVar("T")
Item: TypeAlias = tuple[int, T]
"""With its place in the list."""


class ItemList(EditableTable[Item[T]], Generic[T]):
    rows_in_view = 30

    def __init__(
        self, look: Look, name: str, blank: T, adding: str, save: Callable[[Any], object]
    ) -> None:
        """`save` gets all items after each change."""
        super().__init__(look, name)
        self._blank, self._adding, self._save = blank, adding, save
        self.items: tuple[T, ...] = ()
        self._own_columns: list[Column[Item[T]]] = []
        self._open: int | None = None
        self.remove = self._remove
        self.clicked.connect(self._open_by_click)

    def show_items(self, items: Sequence[T], opened: int | None = None) -> None:
        """The one that is `opened` is lit."""
        self.items, self._open = tuple(items), opened
        cross = Column[Item[T]]("", lambda row: Cross() if row[0] < len(self.items) else None)
        self.display([*self._own_columns, cross], list(enumerate((*items, self._blank))))
        self.fit_to_rows(self.rows_in_view)

    def add_column(
        self,
        cell: Callable[[T], Cell],
        typed: Callable[[T], str],
        edit: Callable[[T, str], T],
        stretch: int = 1,
    ) -> None:
        """Its cells are edited in place. `edit` gives the item as that text leaves it."""
        is_first = not self._own_columns

        def put(row: Item[T], text: str) -> None:
            self._save((*self.items[: row[0]], edit(row[1], text), *self.items[row[0] + 1 :]))

        def text(row: Item[T]) -> str | None:
            return typed(row[1]) if is_first or row[0] < len(self.items) else None

        least = 110 if is_first else 64
        self._own_columns.append(Column("", self._cell(cell), stretch, least, edit=put, typed=text))

    def add_opener(
        self, cell: Callable[[T], Cell], run: Callable[[Item[T]], object], stretch: int = 1
    ) -> None:
        """A click on its cells, or Enter, leads to fields elsewhere."""
        self._own_columns.append(Column("", self._cell(cell), stretch, open=run))

    def ground(self, number: int) -> Ground | None:
        if number == self._open:
            return Ground(self.look.colours.current)
        return super().ground(number) if self.hasFocus() else None

    def room_for_editing(self, index: Index) -> QRect:
        """A new item is typed whole, so it gets the whole row."""
        room = super().room_for_editing(index)
        if index.row() == len(self.items):
            room.setRight(self.viewport().width() - 1)
        return room

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Its first click has opened an opener already."""
        if self.is_editable(self.indexAt(event.position().toPoint())):
            super().mouseDoubleClickEvent(event)

    def _cell(self, cell: Callable[[T], Cell]) -> Callable[[Item[T]], Cell]:
        adding = None if self._own_columns else Text(self._adding, self.look.colours.muted)
        return lambda row: cell(row[1]) if row[0] < len(self.items) else adding

    def _remove(self, rows: list[Item[T]]) -> None:
        gone = {place for place, _item in rows}
        kept = tuple(each for place, each in enumerate(self.items) if place not in gone)
        if kept != self.items:
            attempt(lambda: self._save(kept), self.refused.emit)

    def _open_by_click(self, index: QModelIndex) -> None:
        if index.column() == len(self._own_columns):
            return
        if index.row() == len(self.items):
            self.setCurrentIndex(index.siblingAtColumn(0))
            self.open(self.currentIndex())
        elif not self.is_editable(index):
            self.open(index)
