"""Choosing one of a few options."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Generic, TypeVar, cast

from msgspec import Struct
from PySide6.QtCore import QEvent, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QFont, QKeyEvent
from PySide6.QtWidgets import (
    QButtonGroup,
    QComboBox,
    QGridLayout,
    QMenu,
    QSizePolicy,
    QStyle,
    QStyleOptionComboBox,
    QWidget,
)

from ansage.language import _
from ansage_desktop.controls import brush, keys
from ansage_desktop.controls.basics import Button, no_mnemonic, pop_up
from ansage_desktop.controls.cells import Muted
from ansage_desktop.controls.columns import Column
from ansage_desktop.controls.fields import TextField
from ansage_desktop.controls.layouts import column, row, with_layout
from ansage_desktop.controls.table import Ground, Table
from ansage_desktop.theme import Look

T = TypeVar("T")


class Choice(QWidget, Generic[T]):
    """Buttons of which one is down. It is one stop for Tab; ← and → move within it."""

    changed = Signal()
    clicked = Signal()

    def __init__(self, look: Look, name: str, rows: Sequence[Sequence[tuple[T, str, str]]]) -> None:
        """Each option is its value, its label and the key to show."""
        super().__init__()
        self.setAccessibleName(name)
        self._group = QButtonGroup(self)
        self.buttons: dict[T, Button] = {}
        options = [[self._option(look, *each) for each in line] for line in rows]
        # Long labels get more of the row, or German ones would lose their key caps.
        lines = [row(*((e, e.natural_width) for e in line), spacing=4) for line in options]
        with_layout(column(*lines, spacing=4), self)
        self._value = next(iter(self.buttons))
        self.chosen_button.setChecked(True)
        self.chosen_button.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    @property
    def value(self) -> T:
        return self._value

    @value.setter
    def value(self, chosen: T) -> None:
        was, button = self._value, self.buttons[chosen]
        had_focus = self.buttons[was].hasFocus()
        self.buttons[was].setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._value = chosen
        button.setChecked(True)
        button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        if had_focus:
            button.setFocus()
        if chosen != was:
            self.changed.emit()

    @property
    def chosen_button(self) -> Button:
        return self.buttons[self._value]

    def eventFilter(self, _button: object, event: QEvent) -> bool:
        if by := keys.horizontal(event):
            values = list(self.buttons)
            self.value = values[(values.index(self._value) + by) % len(values)]
            return True
        if keys.vertical(event):
            # Passed on to the form, where a button would move the focus.
            event.ignore()
            return True
        return False

    def _option(self, look: Look, value: T, label: str, key: str) -> Button:
        def choose() -> None:
            self.value = value
            self.clicked.emit()

        button = self.buttons[value] = Button(label, choose, key, "choice", look.cell)
        button.setCheckable(True)
        button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        button.installEventFilter(self)
        self._group.addButton(button)
        return button


class Dropdown(QComboBox, Generic[T]):
    def __init__(self, name: str, options: Sequence[tuple[T, str]] = ()) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setMaxVisibleItems(16)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(4)
        self.options: list[tuple[T, str]] = []
        self.offer(options)

    def offer(self, options: Sequence[tuple[T, str]]) -> None:
        if list(options) != self.options:
            self.options = list(options)
            with QSignalBlocker(self):
                self.clear()
                self.addItems([label for _value, label in options])

    def event(self, event: QEvent) -> bool:
        """What is typed goes to the option that begins so, and not to the window."""
        if keys.is_shortcut_override(event) and keys.is_typing(cast(QKeyEvent, event)):
            event.accept()
            return True
        return super().event(event)

    def initStyleOption(self, option: QStyleOptionComboBox) -> None:
        super().initStyleOption(option)
        field = QStyle.ComplexControl.CC_ComboBox, option, QStyle.SubControl.SC_ComboBoxEditField
        room = self.style().subControlRect(*field, self).width()
        option.currentText = brush.shortened(option.currentText, self.font(), room)

    def showPopup(self) -> None:
        # The list may be wider than its box, so that long names can be told apart.
        self.view().setMinimumWidth(self.view().sizeHintForColumn(0) + self.height())
        super().showPopup()

    @property
    def value(self) -> T:
        return self.options[max(self.currentIndex(), 0)][0]

    @value.setter
    def value(self, chosen: T) -> None:
        values = [value for value, _label in self.options]
        self.setCurrentIndex(values.index(chosen) if chosen in values else 0)


class Option(Struct, Generic[T], frozen=True):
    value: T
    label: str
    remark: str = ""
    is_faded: bool = False


class Options(Table[Option[T]]):
    """A list of which one line is chosen, by a click or by ↑ and ↓ from a field beside it."""

    row_height, lowest_row = 28, 22

    def __init__(self, look: Look, name: str) -> None:
        super().__init__(look, name, is_faded=lambda option: option.is_faded)
        self.options: Sequence[Option[T]] = ()
        self._columns = [
            Column[Option[T]]("", lambda option: option.label, stretch=100, least=220, most=400),
            Column[Option[T]]("", lambda option: Muted(option.remark), stretch=1, most=420),
        ]
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        self.setMinimumHeight(look.tall(3 * self.lowest_row))

    def offer(self, options: Sequence[Option[T]]) -> None:
        """The first is chosen."""
        self.options = options
        self.display(self._columns, options)
        with QSignalBlocker(self):
            self.choose(lambda option: option is options[0])

    @property
    def value(self) -> T:
        return (self.chosen or self.options)[0].value

    @value.setter
    def value(self, chosen: T) -> None:
        self.choose(lambda option: option.value == chosen)

    def move_by(self, by: int) -> None:
        if values := [each.value for each in self.options]:
            self.value = values[(values.index(self.value) + by) % len(values)]

    def is_unchanged(self, old: Option[T], new: Option[T]) -> bool:
        return old == new

    def ground(self, number: int) -> Ground | None:
        return super().ground(number) and Ground(self.look.colours.current)


class CompletingField(TextField):
    """Takes any text, and completes it to the first that is `known` and begins so."""

    separator = ""
    """If it holds a list, only the last item is completed."""

    def __init__(self, name: str, known: Callable[[], Iterable[str]]) -> None:
        super().__init__(name)
        self._known = known

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Unlike with a QCompleter, Enter still confirms the form."""
        super().keyPressEvent(event)
        whole = self.text()
        typed = whole.rpartition(self.separator)[2].lstrip() if self.separator else whole
        if typed and keys.is_typing(event) and self.cursorPosition() == len(whole):
            fitting = (each for each in self._known() if each.lower().startswith(typed.lower()))
            self.insert(rest := next(fitting, "")[len(typed) :])
            self.setSelection(len(whole), len(rest))


class SuggestingField(CompletingField):
    """Its arrow lists the likely texts, as do ↑ and ↓."""

    def __init__(self, look: Look, name: str) -> None:
        super().__init__(name, lambda: sorted(self.suggestions, key=len))
        self.suggestions: list[str] = []
        self.add_button(look, "chevron", _("Choose"), self._list)
        keys.bind(self, keys.up_and_down(self._move_by))

    def _move_by(self, by: int) -> None:
        if known := self.suggestions:
            at = known.index(self.text()) + by if self.text() in known else min(by, 0)
            self._take(known[at % len(known)])

    def _list(self) -> None:
        menu = QMenu(self)
        for text in self.suggestions:
            menu.addAction(no_mnemonic(text), partial(self._take, text))
        pop_up(menu, self)

    def _take(self, text: str) -> None:
        self.setText(text)
        self.selectAll()


class Pad(QWidget):
    """Small buttons in rows, for the mouse alone. `pick` gets the place of the one clicked."""

    def __init__(self, font: QFont, pick: Callable[[int], object]) -> None:
        super().__init__()
        self._font, self._pick, self.buttons = font, pick, list[Button]()
        self._grid, self._shape = QGridLayout(), (0, 0)
        self._grid.setSpacing(3)
        self._grid.setAlignment(Qt.AlignmentFlag.AlignTop)
        with_layout(self._grid, self)

    def offer(self, labels: Sequence[object], across: int) -> None:
        for place in range(len(self.buttons), len(labels)):
            self.buttons.append(Button("", partial(self._pick, place), "", "choice", self._font))
            self.buttons[-1].setFocusPolicy(Qt.FocusPolicy.NoFocus)
        if self._shape != (len(labels), across):
            self._shape = len(labels), across
            for place, button in enumerate(self.buttons):
                self._grid.addWidget(button, *divmod(place, across))
                button.setVisible(place < len(labels))
        for button, label in zip(self.buttons, labels, strict=False):
            button.set_text(str(label))
