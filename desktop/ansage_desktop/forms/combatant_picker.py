"""Choosing a combatant by the beginning of its name."""

import re
from collections.abc import Sequence
from string import digits

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QStyleOptionComboBox

from ansage.rules.limits import key
from ansage.rules.profile import PARTY
from ansage.rules.state import Combatant, ids
from ansage.rules.values import Id, Ids
from ansage.wording import terms
from ansage_desktop.controls import keys
from ansage_desktop.controls.basics import restyle
from ansage_desktop.controls.fields import TextField
from ansage_desktop.controls.pickers import Dropdown


class CombatantPicker(Dropdown[Ids]):
    """Takes names as the notation does: "g" for the first with a G, "g2" for Gobblin 2."""

    stray = ""
    """What was typed, while it fits nobody. No entry may be made with it."""

    def __init__(self, name: str, *, vertical_keys: bool = True) -> None:
        super().__init__(name)
        self._typed, self._vertical_keys = "", vertical_keys
        self.activated.connect(self._start_over)

    def offer_cast(
        self,
        cast: Sequence[Combatant],
        nobody: str = "",
        groups: Sequence[Sequence[Combatant]] = (),
    ) -> None:
        options: list[tuple[Ids, str]] = [((), nobody)] if nobody or not cast else []
        options += [(ids(members), terms.who(members)) for members in groups]
        self.offer([*options, *(((each.id,), _labelled(each)) for each in cast)])

    @property
    def combatant(self) -> Id | None:
        return self.value[0] if self.value else None

    def setCurrentIndex(self, index: int) -> None:
        self._start_over()
        super().setCurrentIndex(index)

    def initStyleOption(self, option: QStyleOptionComboBox) -> None:
        super().initStyleOption(option)
        if self.stray:
            option.currentText = f"⚠ {self.stray}"

    def event(self, event: QEvent) -> bool:
        if (
            keys.is_shortcut_override(event)
            and isinstance(event, QKeyEvent)
            and keys.is_typing(event)
        ):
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
            self._clear()
        elif not keys.is_typing(event):
            super().keyPressEvent(event)
        elif (self._typed + event.text()).strip():
            self._type(event.text())

    def _clear(self) -> None:
        self.value = ()

    def _start_over(self) -> None:
        self._typed = ""
        self._set_stray("")

    def _set_stray(self, text: str) -> None:
        if text != self.stray:
            self.stray = text
            restyle(self, "stray", bool(text))
            self.update()

    def _type(self, letter: str) -> None:
        found = self._fitting(self._typed + letter)
        if not found and letter == self._typed and (found := self._fitting(letter)):
            # The same letter again goes on to the next name that begins with it.
            found = [i for i in found if i > self.currentIndex()] or found
        else:
            self._typed += letter
        self._set_stray("" if found else self._typed)
        if found:
            super().setCurrentIndex(found[0])

    def _fitting(self, typed: str) -> list[int]:
        """Names that begin so or, failing that, those with a later word that does."""
        names = {i: label.split(" · ")[0] for i, (who, label) in enumerate(self.options) if who}
        return [i for i, name in names.items() if _fits(typed, name)] or [
            i for i, name in names.items() if any(_fits(typed, end) for end in endings(name))
        ]


class SubjectPicker(CombatantPicker):
    """The first field of a dialog. Typing that is no name goes on to the next, so none is lost."""

    def __init__(self, name: str, then: TextField) -> None:
        super().__init__(name)
        self._then, self._all_typed, self._at_first = then, "", 0

    def keyPressEvent(self, event: QKeyEvent) -> None:
        ends_name = event.text() == ":" or (keys.is_enter(event) and not self._then.text())
        if ends_name and not self.stray:
            self._then.setFocus()
        else:
            super().keyPressEvent(event)

    def _clear(self) -> None:
        self.setCurrentIndex(self._at_first if self._typed else self.currentIndex())

    def _type(self, letter: str) -> None:
        typed = self._typed
        if not typed:
            self._all_typed, self._at_first = "", self.currentIndex()
        self._all_typed += letter
        # "g2 " is a name and done, but a shout may well begin with "Orc 2 ".
        if letter == " " and typed[-1:].isdecimal() and " " not in typed and not self.stray:
            self._then.setFocus()
        elif self._may_be_name(letter):
            super()._type(letter)
        else:
            self.setCurrentIndex(self._at_first)
            self._then.setFocus()
            self._then.insert(self._all_typed)

    def _may_be_name(self, letter: str) -> bool:
        name = self._typed + letter
        return letter == self._typed or (not name.isdecimal() and bool(self._fitting(name)))


def opponents_first(cast: Sequence[Combatant], actor: Combatant | None) -> list[Combatant]:
    side = actor.side if actor else PARTY
    return sorted(cast, key=lambda combatant: (not combatant.is_up, combatant.side == side))


def _fits(typed: str, name: str) -> bool:
    if re.search(r"[0-9]\s+[0-9]", typed):
        return False
    wanted, spelled = key(typed), key(name)
    stem, number = wanted.rstrip(digits), wanted[len(wanted.rstrip(digits)) :]
    return spelled.startswith(stem) and spelled[len(spelled.rstrip(digits)) :].startswith(number)


def _labelled(combatant: Combatant) -> str:
    standing = "" if combatant.is_up else f" · {terms.standing(combatant.standing)}"
    return combatant.name + standing


def endings(name: str) -> list[str]:
    """From each later word on: "Chief" of "Orc Chief"."""
    words = name.split()
    return [" ".join(words[start:]) for start in range(1, len(words))]
