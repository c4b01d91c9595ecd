"""A spreadsheet before it is imported: what each column and each row becomes."""

from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

from PySide6.QtWidgets import QWidget

from ansage import AnsageError
from ansage.campaign.commands import SaveToRoster
from ansage.importing.spreadsheet import entries, pasted_sheet, read_sheet
from ansage.importing.spreadsheet.entries import RowReading, compared, profiles, read_rows
from ansage.importing.spreadsheet.sheet import Sheet
from ansage.importing.spreadsheet.table import Table, find_tables
from ansage.importing.user_files import USUAL_ENCODINGS, NotText
from ansage.language import _, ngettext
from ansage_desktop.campaign.import_columns import ColumnChoices
from ansage_desktop.campaign.import_rows import RowList
from ansage_desktop.campaign.remarks import Remarks
from ansage_desktop.context import Context
from ansage_desktop.controls.basics import Button, Label, hint
from ansage_desktop.controls.fields import NumberField
from ansage_desktop.controls.layouts import column, row, with_layout
from ansage_desktop.controls.pickers import Dropdown
from ansage_desktop.forms.overlay import Overlay


class ImportWindow(Overlay):
    def __init__(self, context: Context, sheet: Sheet, tables: list[Table]) -> None:
        super().__init__(context, _("Import a roster"), 1240, 640)
        look, self._known = self.look, list(self.controller.campaign.roster.as_saved())
        self._sheet, self._tables, self._left_out = sheet, tables, frozenset[int]()
        self._read: list[RowReading] = []
        self._readings: list[RowReading] = []
        """As read, and with repeated names compared."""
        self.source = hint(look, sheet.source)
        self.encoding = Dropdown[str](_("Encoding"), [(each, each) for each in USUAL_ENCODINGS])
        self.encoding.setFixedWidth(look.px(160))
        self.encoding.setPlaceholderText(_("Encoding"))
        self.encoding.hide()
        self.doubt = hint(look, colour=look.colours.accent_text)
        self.table = Dropdown[int](_("Table"))
        self.table.activated.connect(self._show_table)
        self.first_row = NumberField(look, _("First row"), least=1)
        self.first_row.textChanged.connect(self._move_first_row)
        self.columns = ColumnChoices(look)
        self.columns.chosen.connect(self._assign)
        label = Label(_("First row"), look.cell, look.colours.muted)
        self._start = with_layout(row((label, 1), self.first_row))
        self._choices = with_layout(
            column(self.table, (self.columns, 1), self._start, spacing=look.px(8))
        )
        self._choices.setFixedWidth(look.px(360))
        self.rows = RowList(look, self._known)
        self.rows.toggled.connect(self._toggle)
        self.remarks = Remarks(look, _("Remarks"))
        result = with_layout(column((self.rows, 1), self.remarks, spacing=look.px(8)))
        self.skip = Button("", self._leave_out_bad_rows)
        self.confirm = self.primary_button(_("Import"), self._import)
        body = with_layout(row(self._choices, (result, 1), spacing=look.px(12)))
        self.lay_out(
            row((self.source, 1), self.encoding, spacing=look.px(12)),
            self.doubt,
            (body, 1),
            right=(self.close_button(_("Cancel")), self.skip, self.confirm),
        )
        self._show_sheet(sheet, tables)
        self.rows.setFocus()

    def offer_encodings(self, path: Path, why: str, assumed: str) -> None:
        if assumed:
            advice = _("If letters look wrong, choose another encoding:")
        else:
            advice = _("Or choose its encoding:")
            self.encoding.setFocus()
        self.source.set_text(f"{why} {advice}", self.look.colours.accent_text)
        self.encoding.setCurrentIndex(self.encoding.findText(assumed))
        self.encoding.activated.connect(lambda: self._decode_again(path))
        self.encoding.show()

    def _decode_again(self, path: Path) -> None:
        try:
            sheet = read_sheet(path, self.encoding.value)
            self._show_sheet(sheet, find_tables(sheet))
        except AnsageError as error:
            self._show_sheet(Sheet((), self._sheet.source), [])
            self.message.warn_or_hide(str(error), self.look.colours.enemy)
        else:
            sentence = _("{file} is read as {encoding}.")
            text = sentence.format(file=sheet.source, encoding=self.encoding.value)
            self.source.set_text(text, self.look.colours.muted)

    def _show_sheet(self, sheet: Sheet, tables: list[Table]) -> None:
        self._sheet, self._tables = sheet, tables
        self.table.offer([(i, entries.table_title(sheet, each)) for i, each in enumerate(tables)])
        self.table.value = next((i for i, each in enumerate(tables) if each.open_questions), 0)
        self.table.setVisible(len(tables) > 1)
        self._choices.setVisible(bool(tables))
        if tables:
            self._show_table()
        self._read_again()

    def _show_table(self) -> None:
        table = self._tables[self.table.value]
        self.columns.list_columns(self._sheet, table)
        self.columns.display(table)
        self._start.setVisible(self.table.value == 0)
        self.first_row.value = self._tables[0].first_row + 1
        chain: list[QWidget] = [
            self.table,
            *self.columns.choosers.values(),
            self.first_row,
            self.rows,
        ]
        for first, second in pairwise(chain):
            self.setTabOrder(first, second)

    def _assign(self, column: int, field: str | None) -> None:
        table = self._tables[self.table.value].assigned(column, field)
        self._tables[self.table.value] = table
        self.columns.display(table)
        self._read_again()

    def _move_first_row(self) -> None:
        if (number := self.first_row.value) and number - 1 != self._tables[0].first_row:
            self._tables[0] = self._tables[0].starting_at(number - 1)
            self._read_again()

    def _read_again(self) -> None:
        self._read = read_rows(self._sheet, self._tables, self._known)
        self.rows.list_rows(self._sheet, self._read)
        self.doubt.warn_or_hide(" ".join(self._doubts()))
        self._judge()
        if bad := self._bad:
            self.rows.selectRow(self._readings.index(bad[0]))

    def _toggle(self, rows: frozenset[int]) -> None:
        self._left_out = self._left_out - rows if rows <= self._left_out else self._left_out | rows
        self._judge()

    def _leave_out_bad_rows(self) -> None:
        self._toggle(frozenset(each.row for each in self._bad))
        self.rows.setFocus()

    @property
    def _bad(self) -> list[RowReading]:
        return [each for each in self._readings if each.fault and each.row not in self._left_out]

    def _judge(self) -> None:
        self._readings = compared(self._sheet, self._read, self._left_out)
        self.rows.mark(self._readings, self._left_out)
        self.remarks.display(self._remarks())
        bad, count = self._bad, len(profiles(self._readings, self._left_out))
        first = "".join(self._about(each, each.fault) for each in bad[:1])
        self.message.warn_or_hide(first, self.look.colours.enemy)
        text = ngettext("Leave out {count} bad row", "Leave out {count} bad rows", len(bad))
        self.skip.set_text(text.format(count=len(bad)))
        self.skip.setVisible(bool(bad))
        text = ngettext("Import {count} entry", "Import {count} entries", count)
        self.confirm.set_text(text.format(count=count) if count else _("Import"))
        for button in (self.skip, self.confirm):
            button.setMinimumWidth(button.sizeHint().width())
        is_complete = not any(table.missing for table in self._tables)
        not_yet = _("The preview shows what keeps this from being imported.")
        self.confirm.enable_if(count and is_complete and not bad, not_yet)

    def _doubts(self) -> Iterator[str]:
        for table in self._tables:
            if table.open_questions and len(self._tables) > 1:
                yield entries.table_title(self._sheet, table) + ":"
            yield from table.open_questions.values()
        if any(table.open_questions for table in self._tables):
            yield _("Choose on the left what each column holds.")
        elif self._tables and not self._read:
            yield _("{file} has no entries below its headings.").format(file=self._sheet.source)
        elif any(not (table.headings or table.chosen) for table in self._tables):
            yield _("There are no headings, so the columns are a guess.")

    def _remarks(self) -> Iterator[str]:
        yield from (self._about(each, each.fault) for each in self._bad[1:])
        # The columns of a single table are all in view.
        for table in self._tables if len(self._tables) > 1 else ():
            yield " ".join(
                [entries.table_title(self._sheet, table) + ":", *entries.on_columns(table)]
            )
        yield from entries.passed_over(self._sheet, self._tables, self._readings)
        taken = (each for each in self._readings if each.profile and each.row not in self._left_out)
        for rows, text in entries.on_rows(self._sheet, taken):
            yield f"{rows[:1].upper()}{rows[1:]}: {text}"

    def _about(self, reading: RowReading, sentence: str) -> str:
        place = self._sheet.place(reading.row)
        return f"{place[:1].upper()}{place[1:]}: {sentence}"

    def _import(self) -> None:
        found = profiles(self._readings, self._left_out)
        if self.attempt(lambda: self.controller.enter(SaveToRoster(tuple(found)))):
            self.leave_for("roster")


def open_preview(context: Context, source: Path | str) -> None:
    try:
        sheet = read_sheet(source) if isinstance(source, Path) else pasted_sheet(source)
        tables, why = find_tables(sheet), entries.on_encoding(sheet)
    except NotText as error:
        sheet, tables, why = Sheet((), Path(source).name), [], str(error)
    window = ImportWindow(context, sheet, tables)
    if why:
        window.offer_encodings(Path(source), why, sheet.assumed_encoding)
    window.open()
