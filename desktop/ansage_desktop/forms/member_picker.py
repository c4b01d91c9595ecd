"""Choosing which of a group's members an entry speaks for."""

import re
from collections.abc import Sequence
from typing import Self

from PySide6.QtCore import QSignalBlocker, QSize, Qt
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
        self._typed = ""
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
        self._members, self._typed, self.stray = list(members), "", None
        with QSignalBlocker(self):
            self.clear()
            for combatant in members:
                item = QListWidgetItem(str(combatant.number), self)
                item.setSizeHint(QSize(self._look.px(32), self._look.px(26)))
                item.setTextAlignment(Qt.AlignmentFlag.AlignCenter)
                item.setData(Qt.ItemDataRole.AccessibleTextRole, combatant.name)
                item.setSelected(combatant.id in chosen)
        self.setFixedHeight((self._look.px(26) + 2) * (1 if len(members) <= 8 else 2) + 4)

    @property
    def chosen(self) -> list[Combatant]:
        return [each for index, each in enumerate(self._members) if self.item(index).isSelected()]

    def take_over(self, old: Self) -> None:
        self._typed = old._typed
        for index, member in enumerate(self._members):
            self.item(index).setSelected(member in old.chosen)

    def take_key(self, text: str) -> bool:
        """Numbers pick members, and 0 all. Where there is a 12, a comma parts 1 from 2."""
        if text == ",":
            self._typed += text
        elif text.isdecimal():
            self._typed += text
            self._pick_typed()
        return text == "," or text.isdecimal()

    def _pick_typed(self) -> None:
        """A number that is typed again drops its member."""
        numbers = [str(each.number) for each in self._members]
        longest_first = sorted(numbers, key=len, reverse=True)
        typed = re.findall("|".join([*longest_first, r"\d"]), self._typed)
        if typed[-1] == "0":
            self.selectAll()
            return
        if known := [each for each in typed if each in numbers]:
            for index, number in enumerate(numbers):
                self.item(index).setSelected(known.count(number) % 2 == 1)
        self.stray = None if typed[-1] in numbers else int(typed[-1])

    def selectAll(self) -> None:
        self._typed, self.stray = "", None
        super().selectAll()

    def _forget_stray(self) -> None:
        self.stray = None

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if keys.is_enter(event):
            event.ignore()
        elif not self.take_key(event.text()):
            super().keyPressEvent(event)

    def keyboardSearch(self, _text: str) -> None:
        """A disabled action's letter ends up here, and must not change the choice."""
