"""The dialogs for what can happen to anyone at any time: wounds, conditions, the GM's calls."""

from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from ansage.language import _
from ansage.rules.command import Command
from ansage.rules.effects import Apply, Damage, Effect, Heal, Mark
from ansage.rules.values import Id, Ids
from ansage_desktop.context import Context
from ansage_desktop.controls import keys
from ansage_desktop.controls.basics import Label, hint
from ansage_desktop.controls.pickers import Dropdown
from ansage_desktop.forms.call_form import CallForm
from ansage_desktop.forms.combatant_picker import CombatantPicker
from ansage_desktop.forms.entry_dialog import EntryDialog
from ansage_desktop.play.calls import calls_for


class DamageDialog(EntryDialog):
    """Effects that use nobody's turn. Its subclasses only begin with another kind."""

    first_kind: type[Effect] = Damage

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.form = CallForm(self.look)
        when = Label(_("Uses no turn"), self.look.cell, self.look.colours.muted)
        self.lay_out(self.form, buttons=self.confirm_or_cancel(_("Apply")), beside_title=when)
        self.form.editor.edited.connect(self._edited)
        self.form.editor.refused.connect(self.refuse)

    @property
    def first_field(self) -> QWidget:
        return self.form.editor.form.targets

    def present(self, who: Ids) -> None:
        self.form.begin(self.fight, self.first_kind, who[:1])

    def entry(self) -> Apply:
        return self.form.read()

    def point_at(self, combatant: Id) -> None:
        self.form.editor.point_at(combatant)

    def _edited(self) -> None:
        self.clear_refusal()
        kind = self.form.editor.form.kind.value
        self.set_title(
            _("Healing") if kind is Heal else _("Condition") if kind is Mark else _("Damage")
        )


class HealDialog(DamageDialog):
    first_kind = Heal


class ConditionDialog(DamageDialog):
    first_kind = Mark


class StateDialog(EntryDialog):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.set_title(_("Change of state"))
        self.picker = self.whom = CombatantPicker(_("Combatant"), vertical_keys=False)
        self.call = Dropdown[Command](_("What happens"))
        how = hint(self.look, _("↑ and ↓ choose what happens."))
        self.lay_out(self.whom, self.call, how, buttons=self.confirm_or_cancel(_("Apply")))
        self.whom.currentIndexChanged.connect(self._offer_calls)

    def present(self, who: Ids) -> None:
        cast = (each for each in self.fight.cast if calls_for(self.fight, each))
        self.whom.offer_cast(sorted(cast, key=lambda combatant: not combatant.is_up))
        self.whom.value = who[:1]
        self._offer_calls()

    def entry(self) -> Command:
        return self.call.value

    def _offer_calls(self) -> None:
        self.clear_refusal()
        self.call.offer(calls_for(self.fight, self.fight.combatants[self.whom.value[0]]))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if by := keys.vertical(event):
            self.call.setCurrentIndex((self.call.currentIndex() + by) % self.call.count())
        else:
            super().keyPressEvent(event)
