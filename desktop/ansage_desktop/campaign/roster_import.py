"""A spreadsheet before it is imported: what each column and each row becomes."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QPlainTextEdit, QScrollArea, QWidget

from ansage import AnsageError
from ansage.campaign.commands import SaveToRoster
from ansage.importing.spreadsheet import entries, pasted_sheet, read_sheet
from ansage.importing.spreadsheet.entries import RowReading, compared, profiles, read_rows
from ansage.importing.spreadsheet.headings import FIELDS, field_label
from ansage.importing.spreadsheet.sheet import Sheet
from ansage.importing.spreadsheet.table import Table, find_tables, letter
from ansage.importing.user_files import USUAL_ENCODINGS, NotText
from ansage.language import _, left_to_right, ngettext
from ansage.notation.words import brief
from ansage.rules.limits import key
from ansage.wording import party
from ansage.wording.traits import TraitWords, in_use
from ansage_desktop.campaign.roster import stretch_of
from ansage_desktop.context import Context
from ansage_desktop.controls import table as lists
from ansage_desktop.controls.basics import Button, ElidedLabel, Label, hint, restyle
from ansage_desktop.controls.cells import Cell, Text, Tick
from ansage_desktop.controls.columns import Column
from ansage_desktop.controls.layouts import column, row, tab_through, with_layout
from ansage_desktop.controls.pickers import Dropdown
from ansage_desktop.forms.number_field import NumberField
from ansage_desktop.forms.overlay import Overlay
from ansage_desktop.theme import Look

_MOST_COLUMNS, _SAMPLES, _LINES_IN_VIEW = 100, 4, 7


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
        self.columns = ColumnChoices(look, self._assign)
        label = Label(_("First row"), look.cell, look.colours.muted)
        self._start = with_layout(row((label, 1), self.first_row))
        choices = column(self.table, (self.columns, 1), self._start, spacing=look.px(8))
        self._choices = with_layout(choices)
        self._choices.setFixedWidth(look.px(360))
        self._by_name = {key(each.name): each for each in self._known}
        self.rows = lists.Table[RowReading](
            look, _("What will be imported"), is_faded=lambda each: each.row in self._left_out
        )
        self.rows.setSelectionMode(lists.Table.SelectionMode.ExtendedSelection)
        self.remarks = Remarks(look, _("Remarks"))
        result = with_layout(column((self.rows, 1), self.remarks, spacing=look.px(8)))
        self.skip = Button("", self._leave_out_bad_rows)
        self.confirm = self.primary_button(_("Import"), lambda: self.message.attempt(self._import))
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
            self.message.refuse(error)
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
        stops: list[QWidget] = [self.table, *self.columns.choosers.values(), self.first_row]
        tab_through(*stops, self.rows)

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
        self.doubt.warn_or_hide(" ".join(self._doubts()))
        self._judge()
        if bad := self._bad:
            self.rows.selectRow(self._readings.index(bad[0]))

    def _tick(self, readings: list[RowReading], is_taken: bool) -> None:
        rows = {each.row for each in readings}
        self._left_out = self._left_out - rows if is_taken else self._left_out | rows
        self._judge()

    def _leave_out_bad_rows(self) -> None:
        self._tick(self._bad, is_taken=False)
        self.rows.setFocus()

    @property
    def _bad(self) -> list[RowReading]:
        return [each for each in self._readings if each.fault and each.row not in self._left_out]

    def _judge(self) -> None:
        self._readings = compared(self._sheet, self._read, self._left_out)
        self.rows.display(self._row_columns(), self._readings)
        self.remarks.display(self._remarks())
        bad, count = self._bad, len(profiles(self._readings, self._left_out))
        first = "".join(self._on_rows(bad[:1]))
        self.message.warn_or_hide(first)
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

    def _row_columns(self) -> list[Column[RowReading]]:
        def number(reading: RowReading) -> Cell:
            return [Tick(reading.row not in self._left_out), str(self._sheet.number(reading.row))]

        def trait(words: TraitWords) -> Column[RowReading]:
            def cell(reading: RowReading) -> Cell:
                unread = brief(reading.name) if words.trait.field == "name" else ""
                return words.cell(reading.profile) if reading.profile else unread

            return Column(_(words.column), cell, stretch_of(words))

        name, *others = map(trait, in_use([each.profile for each in self._read if each.profile]))
        ticks = Column(_("Row"), number, tick=self._tick)
        return [ticks, name, Column(_("Result"), self._result), *others]

    def _result(self, reading: RowReading) -> Cell:
        if reading.row in self._left_out:
            return _("left out")
        if reading.profile is None:
            return Text("⚠ " + _("bad row"), self.look.colours.enemy)
        if (old := self._by_name.get(key(reading.profile.name))) is None:
            return _("new")
        return _("unchanged") if old == reading.profile else _("updated")

    @property
    def _saving(self) -> SaveToRoster:
        return SaveToRoster(tuple(profiles(self._readings, self._left_out)))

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
        yield from self._on_rows(self._bad[1:])
        yield from party.hero_changes(self.controller.campaign.decide(self._saving))
        # The columns of a single table are all in view.
        for table in self._tables if len(self._tables) > 1 else ():
            title = entries.table_title(self._sheet, table)
            yield " ".join([f"{title}:", *entries.on_columns(table)])
        yield from entries.passed_over(self._sheet, self._tables, self._readings)
        taken = (each for each in self._readings if each.profile and each.row not in self._left_out)
        yield from self._on_rows(taken)

    def _on_rows(self, readings: Iterable[RowReading]) -> Iterator[str]:
        for rows, text in entries.on_rows(self._sheet, readings):
            yield f"{rows[:1].upper()}{rows[1:]}: {text}"

    def _import(self) -> None:
        self.first_row.check()
        self.controller.enter(self._saving)
        self.accept()
        self.context.actions.trigger("roster")


class _FieldChooser(Dropdown[str | None]):
    def wheelEvent(self, event: QWheelEvent) -> None:
        """The wheel scrolls the columns, and must not change one on its way."""
        event.ignore()


class ColumnChoices(QScrollArea):
    def __init__(self, look: Look, assign: Callable[[int, str | None], None]) -> None:
        """`assign` gets a column, and its field or None."""
        super().__init__(widgetResizable=True)
        self._look, self._assign = look, assign
        self.choosers: dict[int, _FieldChooser] = {}
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def list_columns(self, sheet: Sheet, table: Table) -> None:
        self.choosers = {}
        shown = sorted({*table.filled[:_MOST_COLUMNS], *table.fields})
        lines = [self._line(sheet, table, each) for each in shown]
        content = with_layout(column(*lines, None, spacing=self._look.px(6)))
        content.setContentsMargins(0, 0, self._look.px(6), 0)
        content.setObjectName("scrolled")
        self.setWidget(content)

    def display(self, table: Table) -> None:
        for index, chooser in self.choosers.items():
            chooser.value = table.fields.get(index)
            restyle(chooser, "unused", chooser.value is None)
            restyle(chooser, "stray", chooser.value in table.doubts)

    def _line(self, sheet: Sheet, table: Table, index: int) -> QWidget:
        look, colours = self._look, self._look.colours
        name = brief(table.heading(index)) or _("Column {letter}").format(letter=letter(index))
        values = filter(None, (sheet.rows[each][index] for each in chain(*table.spans)))
        samples = " · ".join(brief(" ".join(each.split())) for each in islice(values, _SAMPLES))
        options = [(None, _("Passed over")), *((field, field_label(field)) for field in FIELDS)]
        chooser = self.choosers[index] = _FieldChooser(name, options)
        chooser.setFont(look.cell)
        chooser.setFixedWidth(look.px(172))
        chooser.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        chooser.activated.connect(lambda: self._assign(index, chooser.value))
        texts = column(
            ElidedLabel(name, look.strong, colours.text),
            ElidedLabel(samples, look.small, colours.muted),
            spacing=0,
        )
        line = column(row((with_layout(texts), 1), chooser, spacing=look.px(8)), spacing=0)
        if reason := table.reasons.get(index):
            line.addWidget(why := hint(look, reason, colours.accent_text))
            why.setFont(look.small)
        return with_layout(line)


class Remarks(QPlainTextEdit):
    def __init__(self, look: Look, name: str) -> None:
        super().__init__()
        self._margin, self._first_lines = look.px(22), ""
        self.setObjectName("remarks")
        self.setAccessibleName(name)
        self.setReadOnly(True)
        self.setTabChangesFocus(True)
        self.setFont(look.cell)
        self.setMinimumHeight(look.px(32))
        self.hide()

    def display(self, sentences: Iterable[str]) -> None:
        lines = [left_to_right(each) for each in sentences]
        self._first_lines = "\n".join(lines[:_LINES_IN_VIEW])
        self.setPlainText("\n".join(lines))
        self.setVisible(bool(lines))
        self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def _fit(self) -> None:
        metrics, width = self.fontMetrics(), self.width() - 2 * self._margin
        text = metrics.boundingRect(0, 0, width, 0, Qt.TextFlag.TextWordWrap, self._first_lines)
        most = _LINES_IN_VIEW * metrics.lineSpacing()
        self.setMaximumHeight(min(text.height(), most) + self._margin)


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
