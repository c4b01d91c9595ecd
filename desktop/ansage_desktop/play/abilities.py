"""The abilities to choose from when announcing."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QGridLayout, QSizePolicy, QWidget

from ansage.language import _
from ansage.rules.abilities import Ability
from ansage.rules.state import Combatant, Fight
from ansage.rules.values import Kind
from ansage.wording import dice
from ansage_desktop.controls.basics import Button, tooltip
from ansage_desktop.controls.layouts import with_layout
from ansage_desktop.theme import Look

NEXT_ABILITY = "W"
_ACROSS = 3


class AbilityPicker(QWidget):
    """As high as the longest list in the fight, so that what is beneath it keeps its place."""

    picked = Signal(object)
    dropped = Signal()

    def __init__(self, look: Look) -> None:
        super().__init__()
        self.setAccessibleName(_("Abilities"))
        self._look, self._grid, self._buttons = look, QGridLayout(), list[Button]()
        self.abilities: Sequence[Ability] = ()
        self._chosen: Ability | None = None
        self._grid.setSpacing(4)
        self._grid.setAlignment(Qt.AlignmentFlag.AlignTop)
        for place in range(_ACROSS):
            self._grid.setColumnStretch(place, 1)
        with_layout(self._grid, self)

    def make_room(self, fight: Fight) -> None:
        most = max(len(each.profile.abilities) for each in fight.cast)
        self.setVisible(most > 0)
        self.setFixedHeight(max(-(-most // _ACROSS) * (self._look.px(28) + 4) - 4, 0))
        for place in range(len(self._buttons), most):
            button = Button("", partial(self._clicked, place), role="choice")
            button.setFont(self._look.cell)
            button.setCheckable(True)
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            button.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            self._grid.addWidget(button, *divmod(place, _ACROSS))
            self._buttons.append(button)

    def display(
        self, abilities: Sequence[Ability], chosen: Ability | None, *, digits: bool
    ) -> None:
        """Where digits mean a group's members, the next ability shows the key that leads to it."""
        self.abilities, self._chosen = abilities, chosen
        for place, button in enumerate(self._buttons):
            button.setVisible(place < len(abilities))
            if place < len(abilities):
                ability, step = abilities[place], NEXT_ABILITY * (place == self._next)
                button.set_text(ability.name, str(place + 1) if digits and place < 9 else step)
                button.setToolTip(tooltip(dice.kept(ability)))
                button.setChecked(ability == chosen)

    def pick(self, place: int) -> None:
        if 0 <= place < len(self.abilities):
            self.picked.emit(self.abilities[place])

    def pick_next(self) -> None:
        self.pick(self._next)

    def _clicked(self, place: int) -> None:
        if self.abilities[place] == self._chosen:
            self.dropped.emit()
        else:
            self.pick(place)

    @property
    def _next(self) -> int:
        last = self.abilities.index(self._chosen) if self._chosen else -1
        return (last + 1) % max(len(self.abilities), 1)


def shared_by(actors: Sequence[Combatant]) -> list[Ability]:
    first, *others = [each.profile.abilities for each in actors] or [()]
    return [ability for ability in first if all(ability in each for each in others)]


def is_weapon(ability: Ability) -> bool:
    """Whether an ordinary attack may use it unasked: it has dice, and neither price nor secret."""
    has_price = ability.costs or ability.attacks_on > 0 or ability.dodges_on > 0 or ability.secret
    return ability.kind is Kind.ATTACK and bool(ability.dice or ability.damage) and not has_price
