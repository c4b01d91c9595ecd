"""Choosing: one of a few options, a combatant, or some of a group's members."""

from collections.abc import Sequence
from string import digits
from typing import Generic, TypeVar

from PySide6.QtCore import QEvent, QSize, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QButtonGroup, QComboBox, QListWidget, QListWidgetItem, QWidget

from ansage.language import _
from ansage.rules.limits import key
from ansage.rules.state import Combatant, ids
from ansage.rules.values import Ids
from ansage.wording import terms
from ansage_desktop.theme import Look
from ansage_desktop.widgets import keys
from ansage_desktop.widgets.plain import Button, column, holding, row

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
        # Long labels get more of the row, or German ones would touch their edges.
        lines = [
            row(*((self._option(look, *each), len(each[1]) + 12) for each in line), spacing=4)
            for line in rows
        ]
        holding(column(*lines, spacing=4), self)
        self._value = next(iter(self.buttons))
        self.value = self._value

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
            # Passed on to the dialog, where a button would move the focus.
            event.ignore()
            return True
        return False

    def _option(self, look: Look, value: T, label: str, key: str) -> Button:
        def choose() -> None:
            self.value = value
            self.clicked.emit()

        button = self.buttons[value] = Button(label, choose, key, role="choice")
        button.setFont(look.font(13))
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
            blocked = self.blockSignals(True)
            self.clear()
            self.addItems([label for _value, label in options])
            self.blockSignals(blocked)

    @property
    def value(self) -> T:
        return self.options[max(self.currentIndex(), 0)][0]

    @value.setter
    def value(self, chosen: T) -> None:
        values = [value for value, _label in self.options]
        self.setCurrentIndex(values.index(chosen) if chosen in values else 0)


class CombatantPicker(Dropdown[Ids]):
    """Takes names as the notation does: "g" for the first with a G, "g2" for Gobblin 2."""

    def __init__(self, name: str, *, vertical_keys: bool = True) -> None:
        super().__init__(name)
        self._typed, self._vertical_keys = "", vertical_keys

    def offer_cast(
        self,
        cast: Sequence[Combatant],
        nobody: str = "",
        groups: Sequence[Sequence[Combatant]] = (),
    ) -> None:
        options: list[tuple[Ids, str]] = [((), nobody)] if nobody or not cast else []
        options += [(ids(members), terms.who(members)) for members in groups]
        self.offer([*options, *(((one.id,), _labelled(one)) for one in cast)])

    @property
    def one(self) -> int | None:
        return self.value[0] if self.value else None

    def event(self, event: QEvent) -> bool:
        if keys.is_offered(event) and isinstance(event, QKeyEvent) and _is_typing(event):
            event.accept()
            return True
        return super().event(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._typed = ""
        super().focusInEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        is_plain = not event.modifiers() & Qt.KeyboardModifier.AltModifier
        if by := keys.horizontal(event):
            self.setCurrentIndex((self.currentIndex() + by) % self.count())
        elif keys.vertical(event) and is_plain and not self._vertical_keys:
            event.ignore()
        elif event.key() == Qt.Key.Key_Backspace or event.text() == "?":
            self._typed, self.value = "", ()
        elif _is_typing(event):
            self._type(event.text())
        else:
            super().keyPressEvent(event)

    def _type(self, letter: str) -> None:
        for typed in (self._typed + letter, letter):
            options = enumerate(self.options)
            found = [
                i for i, (who, label) in options if who and _fits(typed, label.split(" · ")[0])
            ]
            if found:
                # The same letter again goes on to the next name that begins with it.
                later = [i for i in found if i > self.currentIndex() and typed == self._typed]
                self._typed = typed
                self.setCurrentIndex((later or found)[0])
                return


class MemberPicker(QListWidget):
    """Which of a group's members an entry speaks for."""

    def __init__(self, look: Look) -> None:
        super().__init__()
        self._look, self._members = look, list[Combatant]()
        self._typing = False
        self.setObjectName("members")
        self.setAccessibleName(_("Members"))
        self.setFlow(QListWidget.Flow.LeftToRight)
        self.setSelectionMode(QListWidget.SelectionMode.MultiSelection)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setWrapping(True)
        self.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.setSpacing(1)

    def offer(self, members: Sequence[Combatant], chosen: Ids) -> None:
        self._members, self._typing = list(members), False
        blocked = self.blockSignals(True)
        self.clear()
        for one in members:
            item = QListWidgetItem(str(one.number), self)
            item.setSizeHint(QSize(self._look.px(32), self._look.px(26)))
            item.setTextAlignment(Qt.AlignmentFlag.AlignCenter)
            item.setData(Qt.ItemDataRole.AccessibleTextRole, one.name)
            item.setSelected(one.id in chosen)
        self.blockSignals(blocked)
        self.setFixedHeight((self._look.px(26) + 2) * (1 if len(members) <= 8 else 2) + 4)

    @property
    def chosen(self) -> list[Combatant]:
        return [one for index, one in enumerate(self._members) if self.item(index).isSelected()]

    def type_number(self, number: int) -> None:
        """The first number picks that member alone; each further one adds or drops one."""
        index = next((i for i, one in enumerate(self._members) if one.number == number), None)
        if index is not None:
            if not self._typing:
                self.clearSelection()
            self._typing = True
            self.item(index).setSelected(not self.item(index).isSelected())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.text().isdecimal():
            self.type_number(int(event.text()))
        elif keys.is_enter(event):
            event.ignore()
        else:
            super().keyPressEvent(event)

    def keyboardSearch(self, _text: str) -> None:
        """A disabled action's letter ends up here, and must not change the choice."""


def opponents_first(cast: Sequence[Combatant], actor: Combatant | None) -> list[Combatant]:
    side = actor.profile.player if actor else True
    return sorted(cast, key=lambda one: (not one.is_up, one.profile.player == side))


def _fits(typed: str, name: str) -> bool:
    wanted, spelled = key(typed), key(name)
    stem, number = wanted.rstrip(digits), wanted[len(wanted.rstrip(digits)) :]
    return spelled.startswith(stem) and spelled[len(spelled.rstrip(digits)) :].startswith(number)


def _labelled(one: Combatant) -> str:
    return one.name if one.is_up else f"{one.name} · {terms.standing(one.standing)}"


def _is_typing(key: QKeyEvent) -> bool:
    commanding = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier
    return (
        key.text().isprintable() and bool(key.text().strip()) and not key.modifiers() & commanding
    )
