"""Choosing which of a group's members an entry speaks for."""

from collections.abc import Sequence
from typing import Self

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QListWidget, QListWidgetItem

from ansage.language import _
from ansage.rules.state import Combatant
from ansage.rules.values import Ids
from ansage_desktop.controls import keys
from ansage_desktop.theme import Look


class MemberPicker(QListWidget):
    stray: int | None = None
    """A number that was typed and is nobody's. No entry may be made until they are chosen anew."""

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
        self.itemSelectionChanged.connect(self._forget_stray)

    def offer(self, members: Sequence[Combatant], chosen: Ids) -> None:
        self._members, self._typing, self.stray = list(members), False, None
        blocked = self.blockSignals(True)
        self.clear()
        for combatant in members:
            item = QListWidgetItem(str(combatant.number), self)
            item.setSizeHint(QSize(self._look.px(32), self._look.px(26)))
            item.setTextAlignment(Qt.AlignmentFlag.AlignCenter)
            item.setData(Qt.ItemDataRole.AccessibleTextRole, combatant.name)
            item.setSelected(combatant.id in chosen)
        self.blockSignals(blocked)
        self.setFixedHeight((self._look.px(26) + 2) * (1 if len(members) <= 8 else 2) + 4)

    @property
    def chosen(self) -> list[Combatant]:
        return [each for index, each in enumerate(self._members) if self.item(index).isSelected()]

    def take_over(self, old: Self) -> None:
        self._typing = old._typing
        for index, member in enumerate(self._members):
            self.item(index).setSelected(member in old.chosen)

    def type_number(self, number: int) -> None:
        """The first number picks that member alone; each further one adds or drops one."""
        self.stray = number
        for item in self.findItems(str(number), Qt.MatchFlag.MatchExactly)[:1]:
            if not self._typing:
                self.clearSelection()
            self._typing = True
            item.setSelected(not item.isSelected())

    def selectAll(self) -> None:
        self._forget_stray()
        super().selectAll()

    def _forget_stray(self) -> None:
        self.stray = None

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.text().isdecimal():
            self.type_number(int(event.text()))
        elif keys.is_enter(event):
            event.ignore()
        else:
            super().keyPressEvent(event)

    def keyboardSearch(self, _text: str) -> None:
        """A disabled action's letter ends up here, and must not change the choice."""
