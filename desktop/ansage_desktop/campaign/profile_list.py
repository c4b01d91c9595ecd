"""A list of profiles that may be thousands long: Qt asks only for the cells in view."""

from collections.abc import Callable, Sequence

from msgspec import Struct
from PySide6.QtCore import QAbstractTableModel, QModelIndex, Qt
from PySide6.QtGui import QColor, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QHeaderView, QTableView

from ansage.language import _, left_to_right
from ansage.rules.profile import Profile, Sort
from ansage.wording.traits import TraitWords, in_use
from ansage_desktop.controls import keys
from ansage_desktop.controls.basics import tooltip
from ansage_desktop.controls.painted_table import Index, Role
from ansage_desktop.theme import Look

_MEASURED_ROWS = 60
_TOP = QModelIndex()


class Column(Struct, frozen=True):
    title: str
    text: Callable[[int], str]
    """Of the cell in that row."""
    stretch: int = 0
    """Its share of the spare width. All but the first with one also give way when room is short."""
    is_centred: bool = False
    is_ticked: bool = False


def trait_columns(rows: Sequence[Profile | None], usual: Sequence[Profile]) -> list[Column]:
    """The columns that the usual profiles have in use."""

    def column(words: TraitWords) -> Column:
        def text(row: int) -> str:
            return words.cell(profile) if (profile := rows[row]) else ""

        stretch = {"name": 2, "languages": 1, "notes": 3}.get(words.trait.field, 0)
        return Column(_(words.column), text, stretch, words.trait.sort in (Sort.NUMBER, Sort.FLAG))

    return [column(words) for words in in_use(usual)]


class ProfileModel(QAbstractTableModel):
    def __init__(self) -> None:
        super().__init__()
        self.columns: Sequence[Column] = ()
        self.count = 0

    def rowCount(self, parent: Index = _TOP) -> int:
        return 0 if parent.isValid() else self.count

    def columnCount(self, parent: Index = _TOP) -> int:
        return 0 if parent.isValid() else len(self.columns)

    def headerData(
        self, section: int, side: Qt.Orientation, role: int = Role.DisplayRole
    ) -> object:
        if side is Qt.Orientation.Vertical or section >= len(self.columns):
            return None
        if role == Role.TextAlignmentRole:
            return self._alignment(section)
        return self.columns[section].title if role == Role.DisplayRole else None

    def data(self, index: Index, role: int = Role.DisplayRole) -> object:
        column = self.columns[index.column()]
        match role:
            case Role.DisplayRole:
                return left_to_right(column.text(index.row()))
            case Role.ToolTipRole if column.stretch:
                return tooltip(column.text(index.row()))
            case Role.TextAlignmentRole:
                return self._alignment(index.column())
            case Role.ForegroundRole:
                return self.ink(index.row())
        return None

    def ink(self, row: int) -> QColor | None:
        return None

    def _alignment(self, column: int) -> Qt.AlignmentFlag:
        flag = Qt.AlignmentFlag
        return (
            flag.AlignCenter
            if self.columns[column].is_centred
            else flag.AlignLeft | flag.AlignVCenter
        )


class ProfileList(QTableView):
    def __init__(self, look: Look, name: str, model: ProfileModel) -> None:
        super().__init__()
        self._look, self._model, self._wanted = look, model, list[int]()
        model.setParent(self)
        self.setModel(model)
        self.setObjectName("profiles")
        self.setAccessibleName(name)
        self.setFont(look.cell)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.horizontalHeader().setMinimumSectionSize(0)
        self.horizontalHeader().setHighlightSections(False)
        self.horizontalHeader().setSectionsClickable(False)
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setDefaultSectionSize(look.px(28))
        self.verticalHeader().hide()

    @property
    def chosen_rows(self) -> list[int]:
        chosen = self.selectionModel().selection()
        spans = map(chosen.at, range(chosen.count()))
        return sorted({row for each in spans for row in range(each.top(), each.bottom() + 1)})

    def display(self, columns: Sequence[Column], count: int) -> None:
        self._model.beginResetModel()
        self._model.columns, self._model.count = columns, count
        self._model.endResetModel()
        self.measure()

    def measure(self) -> None:
        self._wanted = [self._width(column) for column in self._model.columns]
        self._share_width()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if keys.is_enter(event):
            event.ignore()
        else:
            super().keyPressEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._share_width()

    def _width(self, column: Column) -> int:
        texts = (column.text(row)[:40] for row in range(min(self._model.count, _MEASURED_ROWS)))
        widest = max(map(self.fontMetrics().horizontalAdvance, texts), default=0)
        margin = self._look.px(52 if column.is_ticked else 18)
        return max(min(widest, self._look.px(170)) + margin, self._title_width(column))

    def _title_width(self, column: Column) -> int:
        metrics = self.horizontalHeader().fontMetrics()
        return metrics.horizontalAdvance(column.title) + self._look.px(18)

    def _share_width(self) -> None:
        columns, spare = self._model.columns, self.viewport().width() - sum(self._wanted)
        shares = sum(column.stretch for column in columns) or 1
        # Names are what one looks for, so only the texts to their right give way.
        name = next((column for column in columns if column.stretch), None)
        for index, column in reversed(list(enumerate(columns[: len(self._wanted)]))):
            width = self._wanted[index]
            if spare >= 0:
                width += spare * column.stretch // shares
            elif column.stretch and column is not name:
                given = max(
                    min(-spare, width - max(self._title_width(column), self._look.px(90))), 0
                )
                width, spare = width - given, spare + given
            self.setColumnWidth(index, width)
