"""Choosing a combatant by the beginning of its name."""

from collections.abc import Sequence
from string import digits

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent

from ansage.rules.limits import key
from ansage.rules.state import Combatant, ids
from ansage.rules.values import Ids
from ansage.wording import terms
from ansage_desktop.widgets import keys
from ansage_desktop.widgets.fields import NumberField, TextField
from ansage_desktop.widgets.pickers import Dropdown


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
        if keys.is_offered(event) and isinstance(event, QKeyEvent) and self._is_typing(event):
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
        elif self._is_typing(event):
            self._type(event.text())
        else:
            super().keyPressEvent(event)

    def _type(self, letter: str) -> None:
        for typed in (self._typed + letter, letter):
            if typed.strip() and (found := self._fitting(typed)):
                # The same letter again goes on to the next name that begins with it.
                later = [i for i in found if i > self.currentIndex() and typed == self._typed]
                self._typed = typed
                self.setCurrentIndex((later or found)[0])
                return

    def _fitting(self, typed: str) -> list[int]:
        options = enumerate(self.options)
        return [i for i, (who, label) in options if who and _fits(typed, label.split(" · ")[0])]

    def _is_typing(self, key: QKeyEvent) -> bool:
        """A space opens the list, unless it is the one in "Orc 2"."""
        commanding = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier
        is_text = bool(key.text()) and bool((self._typed + key.text()).strip())
        return is_text and key.text().isprintable() and not key.modifiers() & commanding


class SubjectPicker(CombatantPicker):
    """The first field of a dialog. Typing that is no name goes on to the next, so none is lost."""

    def __init__(self, name: str, then: TextField) -> None:
        super().__init__(name)
        self._then, self._all_typed, self._at_first = then, "", 0

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._all_typed, self._at_first = "", self.currentIndex()
        super().focusInEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.text() == ":" or (keys.is_enter(event) and not self._then.text()):
            self._then.setFocus()
        else:
            super().keyPressEvent(event)
            if not self._is_typing(event):
                self._all_typed, self._at_first = "", self.currentIndex()

    def _type(self, letter: str) -> None:
        self._all_typed += letter
        name = self._typed + letter
        goes_on = letter == self._typed or (not name.isdecimal() and self._fitting(name))
        if isinstance(self._then, NumberField):
            if goes_on or not letter.isdecimal():
                super()._type(letter)
            else:
                self._hand_on(letter)
        elif goes_on:
            super()._type(letter)
        else:
            self.setCurrentIndex(self._at_first)
            self._hand_on(self._all_typed)

    def _hand_on(self, text: str) -> None:
        self._then.setFocus()
        self._then.insert(text)


def opponents_first(cast: Sequence[Combatant], actor: Combatant | None) -> list[Combatant]:
    side = actor.profile.player if actor else True
    return sorted(cast, key=lambda one: (not one.is_up, one.profile.player == side))


def _fits(typed: str, name: str) -> bool:
    wanted, spelled = key(typed), key(name)
    stem, number = wanted.rstrip(digits), wanted[len(wanted.rstrip(digits)) :]
    return spelled.startswith(stem) and spelled[len(spelled.rstrip(digits)) :].startswith(number)


def _labelled(one: Combatant) -> str:
    return one.name if one.is_up else f"{one.name} · {terms.standing(one.standing)}"
