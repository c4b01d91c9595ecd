"""The abilities to choose from when announcing."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QSizePolicy

from ansage.language import _
from ansage.rules.abilities import Ability
from ansage.rules.state import Fight
from ansage.wording import dice
from ansage_desktop.controls.basics import tooltip
from ansage_desktop.controls.pickers import Pad
from ansage_desktop.theme import Look

NEXT_ABILITY = "W"
_ACROSS = 3


class AbilityPicker(Pad):
    """As high as the longest list in the fight, so that what is beneath it keeps its place."""

    def __init__(self, look: Look, pick: Callable[[int], object]) -> None:
        super().__init__(look.cell, pick)
        self.setAccessibleName(_("Abilities"))
        self._look, self.next = look, 0
        for place in range(_ACROSS):
            self._grid.setColumnStretch(place, 1)

    def make_room(self, fight: Fight) -> None:
        most = max(len(each.profile.abilities) for each in fight.cast)
        self.setVisible(most > 0)
        self.setFixedHeight(max(-(-most // _ACROSS) * (self._look.tall(28) + 4) - 4, 0))

    def display(self, known: Sequence[Ability], chosen: Ability | None, *, digits: bool) -> None:
        """Where digits mean a group's members, the next ability shows the key that leads to it."""
        self.next = (known.index(chosen) + 1) % len(known) if chosen else 0
        self.offer([each.name for each in known], _ACROSS)
        for place, (button, ability) in enumerate(zip(self.buttons, known, strict=False)):
            step = NEXT_ABILITY if place == self.next else ""
            button.set_text(ability.name, str(place + 1) if digits and place < 9 else step)
            button.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            button.setToolTip(tooltip(dice.kept(ability)))
            button.setCheckable(True)
            button.setChecked(ability == chosen)
