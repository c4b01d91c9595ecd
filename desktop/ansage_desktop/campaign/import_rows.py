"""The right of the import's preview: what each row becomes, with a tick to leave it out."""

from collections.abc import Sequence

from msgspec.structs import replace
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent

from ansage.importing.spreadsheet.entries import RowReading
from ansage.importing.spreadsheet.sheet import Sheet
from ansage.language import _
from ansage.notation.words import brief
from ansage.rules.limits import key
from ansage.rules.profile import Profile
from ansage_desktop.campaign.profile_list import Column, ProfileList, ProfileModel, trait_columns
from ansage_desktop.controls.painted_table import Index, Role
from ansage_desktop.theme import Look


class _Model(ProfileModel):
    ticked = Signal(int)

    def __init__(self, look: Look) -> None:
        super().__init__()
        self._colours = look.colours
        self.readings: Sequence[RowReading] = ()
        self.left_out: frozenset[int] = frozenset()

    def flags(self, index: Index) -> Qt.ItemFlag:
        usual = super().flags(index)
        return usual if index.column() else usual | Qt.ItemFlag.ItemIsUserCheckable

    def data(self, index: Index, role: int = Role.DisplayRole) -> object:
        if role == Role.CheckStateRole and not index.column():
            is_out = self.readings[index.row()].row in self.left_out
            return Qt.CheckState.Unchecked if is_out else Qt.CheckState.Checked
        return super().data(index, role)

    def setData(self, index: Index, _value: object, _role: int = Role.EditRole) -> bool:
        self.ticked.emit(index.row())
        return True

    def ink(self, row: int) -> QColor | None:
        if self.readings[row].row in self.left_out:
            return self._colours.faint
        return self._colours.enemy if self.readings[row].fault else None


class RowList(ProfileList):
    toggled = Signal(object)
    """The sheet's rows that are to be left out or, if all of them are, taken again."""

    def __init__(self, look: Look, known: Sequence[Profile]) -> None:
        self.rows = _Model(look)
        super().__init__(look, _("What will be imported"), self.rows)
        self._known = {key(each.name): each for each in known}
        self.rows.ticked.connect(lambda row: self._toggle([row]))

    def list_rows(self, sheet: Sheet, readings: Sequence[RowReading]) -> None:
        self.rows.readings = readings
        found = [each.profile for each in readings]
        name, *others = trait_columns(found, [each for each in found if each])
        columns = [
            Column(_("Row"), lambda row: str(sheet.number(readings[row].row)), is_ticked=True),
            replace(name, text=lambda row: name.text(row) or brief(readings[row].name)),
            Column(_("Result"), self._result),
            *others,
        ]
        self.display(columns, len(readings))

    def mark(self, readings: Sequence[RowReading], left_out: frozenset[int]) -> None:
        """The same rows as were listed, so the list stays where it is."""
        self.rows.readings, self.rows.left_out = readings, left_out
        self.measure()
        self.viewport().update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space and self.rows.readings:
            self._toggle(self.chosen_rows or [max(self.currentIndex().row(), 0)])
        else:
            super().keyPressEvent(event)

    def _toggle(self, rows: Sequence[int]) -> None:
        self.toggled.emit(frozenset(self.rows.readings[row].row for row in rows))

    def _result(self, row: int) -> str:
        reading = self.rows.readings[row]
        if reading.row in self.rows.left_out:
            return _("left out")
        if reading.profile is None:
            return "⚠ " + _("bad row")
        old = self._known.get(key(reading.profile.name))
        return (
            _("new") if old is None else _("unchanged") if old == reading.profile else _("updated")
        )
