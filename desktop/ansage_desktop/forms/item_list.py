"""A short list that is edited in place, such as a hero's conditions. Its last row adds to it."""

from collections.abc import Callable, Sequence
from typing import Any, Generic, TypeAlias, TypeVar

from PySide6.QtCore import QModelIndex, Qt

from ansage import AnsageError
from ansage_desktop.controls.cells import Cell, Cross, Text
from ansage_desktop.controls.table import Column, Ground, Table
from ansage_desktop.theme import Look

T = TypeVar("T")
Item: TypeAlias = tuple[int, T]
"""With its place in the list."""


class ItemList(Table[Item[T]], Generic[T]):
    def __init__(
        self, look: Look, name: str, blank: T, adding: str, save: Callable[[Any], object]
    ) -> None:
        """`save` gets all items after each change."""
        super().__init__(look, name, selects=Table.SelectionMode.SingleSelection)
        self.setObjectName("items")
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._blank, self._adding, self._save = blank, adding, save
        self.items: tuple[T, ...] = ()
        self.own_columns: Sequence[Column[Item[T]]] = ()
        self.remove = self._remove
        self.clicked.connect(self._add_by_click)

    def show_items(self, items: Sequence[T]) -> None:
        self.items = tuple(items)
        cross = Column[Item[T]]("", lambda row: Cross() if row[0] < len(self.items) else None)
        self.display([*self.own_columns, cross], list(enumerate((*items, self._blank))))
        self.fit_to_rows()
        self.setMinimumHeight(self.maximumHeight())

    def column(
        self,
        cell: Callable[[T], Cell],
        edit: Callable[[T, str], T],
        typed: Callable[[T], str],
        *,
        stretch: int,
        adds: bool = True,
    ) -> Column[Item[T]]:
        """`edit` gives the item as that text leaves it."""

        def shown(row: Item[T]) -> Cell:
            if row[0] < len(self.items):
                return cell(row[1])
            return Text(self._adding, self.look.colours.muted) if adds else None

        return Column[Item[T]](
            "",
            shown,
            stretch,
            edit=lambda row, text: self.put(row[0], edit(row[1], text)),
            typed=lambda row: typed(row[1]) if adds or row[0] < len(self.items) else None,
        )

    def put(self, place: int, item: T) -> None:
        self._save((*self.items[:place], item, *self.items[place + 1 :]))

    def ground(self, number: int) -> Ground | None:
        return super().ground(number) if self.hasFocus() else None

    def _remove(self, rows: list[Item[T]]) -> None:
        gone = {place for place, _item in rows}
        kept = tuple(each for place, each in enumerate(self.items) if place not in gone)
        try:
            if kept != self.items:
                self._save(kept)
        except AnsageError as error:
            self.refused.emit(error)

    def _add_by_click(self, index: QModelIndex) -> None:
        if index.row() == len(self.items) and index.column() < len(self.own_columns):
            self.setCurrentIndex(first := index.siblingAtColumn(0))
            self.open(first)
