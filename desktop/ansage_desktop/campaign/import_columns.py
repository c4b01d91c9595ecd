"""The left of the import's preview: each column of a table, and what it becomes."""

from functools import partial
from itertools import chain, islice

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QScrollArea, QWidget

from ansage.importing.spreadsheet.headings import FIELDS, field_label
from ansage.importing.spreadsheet.sheet import Sheet
from ansage.importing.spreadsheet.table import Table, letter
from ansage.language import _
from ansage.notation.words import brief
from ansage_desktop.controls.basics import ElidedLabel, hint, restyle
from ansage_desktop.controls.layouts import column, row, with_layout
from ansage_desktop.controls.pickers import Dropdown
from ansage_desktop.theme import Look

_MOST_COLUMNS, _SAMPLES = 100, 4


class _FieldChooser(Dropdown[str | None]):
    def wheelEvent(self, event: QWheelEvent) -> None:
        """The wheel scrolls the columns, and must not change one on its way."""
        event.ignore()


class ColumnChoices(QScrollArea):
    chosen = Signal(int, object)
    """A column, and its field or None."""

    def __init__(self, look: Look) -> None:
        super().__init__()
        self._look = look
        self.choosers: dict[int, _FieldChooser] = {}
        self.setWidgetResizable(True)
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
        chooser.activated.connect(partial(self._choose, index))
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

    def _choose(self, index: int, _option: int) -> None:
        self.chosen.emit(index, self.choosers[index].value)
