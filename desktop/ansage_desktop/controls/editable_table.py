"""A table whose cells are edited in place, by typing, Enter or a double click."""

from collections.abc import Sequence
from typing import Any, Generic

from PySide6.QtCore import QRect, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QAbstractItemDelegate, QWidget

from ansage.errors import AnsageError
from ansage_desktop.controls import keys
from ansage_desktop.controls.basics import restyle
from ansage_desktop.controls.columns import Column
from ansage_desktop.controls.pickers import CompletingField
from ansage_desktop.controls.table import Delegate, Heading, Index, R, Table
from ansage_desktop.theme import Look

Hint = QAbstractItemDelegate.EndEditHint


class EditableTable(Table[R]):
    refused = Signal(object)
    """With the error that a column's `edit` raised."""

    def __init__(self, look: Look, name: str, **options: Any) -> None:
        super().__init__(look, name, **options)
        self.setObjectName("bare")
        self.setItemDelegate(_Delegate(self))
        self.setEditTriggers(Table.EditTrigger.AnyKeyPressed)

    def display(self, columns: Sequence[Column[R]], rows: Sequence[R | Heading]) -> None:
        if (editor := self._editor) and not self._keeps(editor.row, rows):
            self.drop_editing()
        super().display(columns, rows)

    def typed(self, index: Index) -> str | None:
        row = self.row_at(index.row())
        if row is None or not (column := self.columns[index.column()]).edit:
            return None
        return column.typed(row) if column.typed else self.spoken(index.row(), index.column())

    def is_editable(self, index: Index) -> bool:
        return self.typed(index) is not None

    def room_for_editing(self, index: Index) -> QRect:
        return self.visualRect(index)

    def wants_key(self, event: QKeyEvent) -> bool:
        begins_editing = keys.is_typing(event) and self.is_editable(self.currentIndex())
        return begins_editing or super().wants_key(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Qt hands the key that begins the editing on to the window as well."""
        super().keyPressEvent(event)
        if keys.is_typing(event) and self._editor:
            event.accept()

    def open(self, index: Index) -> bool:
        if not (self._editor or self.is_editable(index)):
            return super().open(index)
        if not self._editor:
            self.edit(index)
        return True

    def finish_editing(self) -> bool:
        """Takes what is typed in a cell. False if that was refused, and is still there."""
        if editor := self._editor:
            self.commitData(editor)
            self.closeEditor(editor, Hint.NoHint)
        return self._editor is None

    def drop_editing(self) -> str:
        """Returns what was typed in a cell, and is now given up."""
        if editor := self._editor:
            self.closeEditor(editor, Hint.RevertModelCache)
        return editor.text() if editor else ""

    def commitData(self, editor: QWidget) -> None:
        if isinstance(editor, _Editor) and (error := editor.commit()):
            self.refused.emit(error)

    def closeEditor(self, editor: QWidget, hint: Hint) -> None:
        if hint is Hint.RevertModelCache or not editor.property("stray"):
            super().closeEditor(editor, hint)

    @property
    def _editor(self) -> "_Editor[R] | None":
        """Qt hides one that it has closed, and deletes it only later."""
        return next((each for each in self.findChildren(_Editor) if not each.isHidden()), None)

    def _keeps(self, edited: R, rows: Sequence[R | Heading]) -> bool:
        if not (key := self._key):
            return len(rows) == len(self.rows)
        return key(edited) in (key(each) for each in rows if not isinstance(each, Heading))


class _Delegate(Delegate):
    def createEditor(self, parent: QWidget, _option: object, index: Index) -> QWidget:
        table = self.parent()
        assert isinstance(table, EditableTable)
        row, column = table.row_at(index.row()), table.columns[index.column()]
        editor = _Editor(parent, table.typed(index) or "", row, column)
        if not editor.text():
            editor.setPlaceholderText(table.spoken(index.row(), index.column()))
        return editor

    def setEditorData(self, _editor: QWidget, _index: Index) -> None:
        """It has its text already, and a change elsewhere must not overwrite what is typed."""

    def updateEditorGeometry(self, editor: QWidget, _option: object, index: Index) -> None:
        table = self.parent()
        assert isinstance(table, EditableTable)
        editor.setGeometry(table.room_for_editing(index))


class _Editor(CompletingField, Generic[R]):
    def __init__(self, parent: QWidget, text: str, row: R, column: Column[R]) -> None:
        super().__init__(column.title, column.known)
        self.setParent(parent)
        self.setText(text)
        self._taken, self.row, self._edit = text, row, column.edit

    def commit(self) -> AnsageError | None:
        """Qt asks more than once, and a text is taken only the first time."""
        before, self._taken = self._taken, self.text()
        try:
            if self._edit and self._taken != before:
                self._edit(self.row, self._taken)
        except AnsageError as error:
            self._taken = before
            restyle(self, "stray", True)
            return error
        restyle(self, "stray", False)
        return None
