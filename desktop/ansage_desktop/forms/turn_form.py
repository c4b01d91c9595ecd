"""What a turn does, for taking one and for correcting one."""

from collections.abc import Sequence

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QWidget

from ansage import AnsageError
from ansage.language import _
from ansage.rules import acting
from ansage.rules.acting import CarryOut
from ansage.rules.actions import Kind
from ansage.rules.effects import Damage, Hit, Miss
from ansage.rules.state import Combatant, Fight, ids
from ansage.rules.values import Id, Lapse
from ansage_desktop.controls.layouts import column, with_layout
from ansage_desktop.forms.combatant_picker import CombatantPicker, opponents_first
from ansage_desktop.forms.effects_editor import EffectsEditor
from ansage_desktop.theme import Look

_FALLEN = (Lapse.TARGET_DOWN, Lapse.TARGET_GONE)


class TurnForm(QWidget):
    def __init__(self, look: Look) -> None:
        super().__init__()
        self.target = CombatantPicker(_("Target"))
        """For an aim or an approach. A hit or a miss names its own."""
        self.editor = EffectsEditor(look)
        self.target.currentIndexChanged.connect(self.editor.edited)
        with_layout(column(self.target, self.editor), self)

    def begin(self, fight: Fight, actor: Combatant) -> None:
        self._fight, self.actor, action = fight, actor, actor.turn.announcement
        self._filled: CarryOut | None = None
        lapse = acting.looming_lapse(fight, actor)
        self.has_fallen = lapse in _FALLEN
        kind = action.kind if action and (self.has_fallen or not lapse) else Kind.PASS
        usual = (action.target,) if action and action.target and not lapse else ()
        self.is_attack = kind is Kind.ATTACK
        self._aims = kind.has_target and not kind.can_harm
        with QSignalBlocker(self.target):
            if self._aims:
                others = [each for each in fight.cast if each.is_up and each is not actor]
                nobody = _("No new target") if lapse or usual else _("None named")
                self.target.offer_cast(opponents_first(others, actor), nobody)
            self.target.setCurrentIndex(0)
        self.target.setVisible(self._aims and not usual)
        self.editor.more.setVisible(not lapse or self.has_fallen)
        first = Hit if kind.can_harm else Damage
        self.editor.begin(
            fight, first, usual, actor, is_attack=self.is_attack, is_open=kind.can_harm
        )

    def fill(self, turn: CarryOut) -> None:
        self._filled = turn
        if self._aims:
            self.target.value = () if turn.target is None else (turn.target,)
            self.target.show()
        self.editor.fill(turn.effects)

    @property
    def first_field(self) -> QWidget:
        if self.has_fallen and self.is_attack and self.editor.is_untouched:
            return self.editor.form.targets
        if self.has_fallen and self._aims:
            return self.target
        return self.editor.first_field

    @property
    def is_untouched(self) -> bool:
        return self.editor.is_untouched and not (self._aims and self.target.value)

    def read(self, actors: Sequence[Combatant]) -> CarryOut:
        filled = self._filled
        target = self.target.combatant if self._aims else filled.target if filled else None
        if filled and not filled.effects and self.editor.is_untouched:
            return CarryOut(filled.who, target)
        effects = self.editor.read()
        if self.is_attack and any(
            isinstance(each, Hit | Miss) and each.targets for each in effects
        ):
            target = None
        return CarryOut(ids(actors), target, effects)

    def named_target(self) -> Id | None:
        """Whom the turn is for, as far as that can be read yet."""
        try:
            if self.editor.begins_with_hit_or_miss:
                return next(iter(self.editor.form.targets.read()), None)
            return self.read([self.actor]).named_target(self.actor.turn.announcement)
        except AnsageError:
            return None

    def point_at(self, combatant: Id) -> None:
        if self.target.isVisible() and self.editor.form.isHidden():
            self.target.value = (combatant,)
        else:
            self.editor.point_at(combatant)
