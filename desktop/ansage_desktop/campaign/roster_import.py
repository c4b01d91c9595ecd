"""A spreadsheet before it is imported: its cells, what each column means, and the result."""

from pathlib import Path

from PySide6.QtWidgets import QGridLayout, QTableWidget, QTableWidgetItem, QTreeWidgetItem

from ansage.importing.spreadsheet import pasted_sheet, read_sheet
from ansage.importing.spreadsheet.entries import profiles
from ansage.importing.spreadsheet.headings import FIELDS, field_label
from ansage.importing.spreadsheet.layout import Layout, guess_layout
from ansage.importing.spreadsheet.sheet import BadRow, Sheet
from ansage.language import _, ngettext
from ansage.rules.limits import key
from ansage.rules.profile import Profile
from ansage_desktop.campaign.roster import profile_cells, profile_columns
from ansage_desktop.context import Context
from ansage_desktop.controls.basics import Label, hint, row
from ansage_desktop.controls.fields import NumberField
from ansage_desktop.controls.listing import listing
from ansage_desktop.controls.pickers import Dropdown
from ansage_desktop.forms.overlay import Overlay

_MOST_ROWS, _MOST_COLUMNS = 200, 60


class ImportWindow(Overlay):
    def __init__(self, context: Context, sheet: Sheet) -> None:
        super().__init__(context, _("Import a roster"), 1040, 560)
        look, self._sheet = self.look, sheet
        self._known, self._found = self.controller.campaign.roster.entries(), list[Profile]()
        guess, doubt = guess_layout(sheet)
        widest = min(max(map(len, sheet.rows), default=0), _MOST_COLUMNS)
        width = max([widest, *(each + 1 for each in guess.columns.values())])
        names, label = [_column_name(index) for index in range(width)], _("Column {letter}")
        options: list[tuple[int | None, str]] = [(None, "–")]
        options += [(index, label.format(letter=name)) for index, name in enumerate(names)]
        self.columns = {
            field: Dropdown[int | None](field_label(field), options) for field in FIELDS
        }
        self.first_row = NumberField(look, _("First row"), least=1)
        self.first_row.value = guess.first_row + 1
        self.first_row.textChanged.connect(self._preview)
        choices = QGridLayout()
        for index, widget in enumerate([*self.columns.values(), self.first_row]):
            name = widget.accessibleName()
            choices.addWidget(
                Label(name[:1].upper() + name[1:], look.small, look.colours.muted), 0, index
            )
            choices.addWidget(widget, 1, index)
        for field, dropdown in self.columns.items():
            dropdown.value = guess.columns.get(field)
            dropdown.currentIndexChanged.connect(self._preview)
        ink = look.colours.accent_text if doubt else None
        self.doubt = hint(look, f"⚠ {doubt}" if doubt else sheet.source, ink)
        self.result_list = listing([*profile_columns(), ""], _("What will be imported"), stretch=4)
        self.confirm = self.primary_button(_("Import"), self._import)
        self.cells = self._cells(names)
        previews = row((self.cells, 1), (self.result_list, 1), spacing=look.px(12))
        self.lay_out(
            self.doubt, choices, previews, right=(self.close_button(_("Cancel")), self.confirm)
        )
        self._preview()

    def _cells(self, names: list[str]) -> QTableWidget:
        rows = self._sheet.rows[:_MOST_ROWS]
        cells = QTableWidget(len(rows), len(names))
        cells.setAccessibleName(_("The spreadsheet"))
        cells.setFont(self.look.cell)
        cells.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        cells.setTabKeyNavigation(False)
        cells.setCornerButtonEnabled(False)
        cells.setHorizontalHeaderLabels(names)
        for index, texts in enumerate(rows):
            for column, text in enumerate(texts[: len(names)]):
                cells.setItem(index, column, QTableWidgetItem(text[:40]))
        cells.resizeColumnsToContents()
        return cells

    def _preview(self) -> None:
        chosen = {
            field: index
            for field, each in self.columns.items()
            if (index := each.value) is not None
        }
        layout = Layout(max((self.first_row.value or 1) - 1, 0), chosen)
        self._found = []
        self.cells.clearSelection()
        self.attempt(lambda: self._read(layout))
        known = {key(each.name): each for each in self._known}
        self.result_list.clear()
        for profile in self._found[:_MOST_ROWS]:
            old = known.get(key(profile.name))
            change = _("new") if old is None else _("unchanged") if old == profile else _("updated")
            QTreeWidgetItem(self.result_list, [*profile_cells(profile), change])
        count = len(self._found)
        text = ngettext("Import {count} entry", "Import {count} entries", count)
        self.confirm.set_text(text.format(count=count) if count else _("Import"))
        self.confirm.setMinimumWidth(self.confirm.sizeHint().width())
        self.confirm.setEnabled(bool(count))

    def _read(self, layout: Layout) -> None:
        try:
            self._found = profiles(self._sheet, layout, self._known)
        except BadRow as error:
            self.cells.setCurrentCell(error.row, error.column or 0)
            raise

    def _import(self) -> None:
        if self.attempt(lambda: self.controller.campaign.roster.save(self._found)):
            self.leave_for("roster")


def open_preview(context: Context, source: Path | str) -> None:
    sheet = read_sheet(source) if isinstance(source, Path) else pasted_sheet(source)
    ImportWindow(context, sheet).open()


def _column_name(index: int) -> str:
    """A to Z, then AA, as in a spreadsheet."""
    return (_column_name(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)
