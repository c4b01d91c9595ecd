"""The dialogs for what can happen to anyone at any time: wounds, conditions, the GM's calls."""

from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from ansage.language import _
from ansage.rules.command import Command
from ansage.rules.effects import Apply, Damage, Heal, Mark
from ansage.rules.state import Combatant
from ansage.rules.values import Ids
from ansage_desktop.context import Context
from ansage_desktop.controls import keys
from ansage_desktop.controls.basics import ElidedLabel, hint, row
from ansage_desktop.controls.fields import NumberField, TextField
from ansage_desktop.controls.pickers import Dropdown
from ansage_desktop.forms.combatant_picker import CombatantPicker, SubjectPicker
from ansage_desktop.forms.entry_dialog import EntryDialog, required
from ansage_desktop.play.calls import calls_for
from ansage_desktop.play.turn import effect_on


class _CombatantDialog(EntryDialog):
    def __init__(self, context: Context, title: str, second_field: QWidget) -> None:
        super().__init__(context)
        self.set_title(title)
        self.picker = self.whom = (
            SubjectPicker(_("Combatant"), second_field)
            if isinstance(second_field, TextField)
            else CombatantPicker(_("Combatant"), vertical_keys=False)
        )
        self.whom.currentIndexChanged.connect(self.edited)

    @property
    def combatant(self) -> Combatant:
        return self.fight.combatants[self.whom.value[0]]

    def present(self, who: Ids) -> None:
        self.whom.offer_cast(sorted(self.fight.cast, key=lambda combatant: not combatant.is_up))
        self.whom.value = who[:1]
        self.edited()

    def edited(self) -> None:
        self.clear_refusal()


class DamageDialog(_CombatantDialog):
    heals = False

    def __init__(self, context: Context) -> None:
        title = _("Healing") if self.heals else _("Damage")
        self.amount = NumberField(context.look, title)
        super().__init__(context, title, self.amount)
        colours = self.look.colours
        self.effect = ElidedLabel("", self.look.cell, colours.good if self.heals else colours.enemy)
        buttons = self.confirm_or_cancel(_("Heal") if self.heals else _("Deal damage"))
        self.lay_out(row((self.whom, 1), self.amount), self.effect, buttons=buttons)
        self.amount.textChanged.connect(self.edited)

    def present(self, who: Ids) -> None:
        super().present(who)
        self.amount.value = None

    def entry(self) -> Apply:
        amount = required(self.amount.value, _("the amount"))
        return Apply(((Heal if self.heals else Damage)((self.combatant.id,), amount),))

    def edited(self) -> None:
        super().edited()
        was, amount = self.combatant, self.amount.value or 0
        effect = effect_on(was, was.healed(amount) if self.heals else was.hurt(amount))
        self.effect.set_text(effect or _("No hit points are kept for this one."))


class HealDialog(DamageDialog):
    heals = True


class ConditionDialog(_CombatantDialog):
    def __init__(self, context: Context) -> None:
        self.text = TextField(_("Condition"), _("Such as bleeding"))
        super().__init__(context, _("Condition"), self.text)
        self.rounds = NumberField(self.look, _("Rounds"), _("Rounds"), least=1)
        self.rounds.start = 0
        self.rounds.setFixedWidth(self.look.px(128))
        lasting = _("This round counts as the first. With no number, it lasts until you end it.")
        parts = (self.whom, row((self.text, 1), self.rounds), hint(self.look, lasting))
        self.lay_out(*parts, buttons=self.confirm_or_cancel(_("Mark")))

    def present(self, who: Ids) -> None:
        super().present(who)
        self.text.setText("")
        self.rounds.value = None

    def entry(self) -> Apply:
        return Apply((Mark((self.combatant.id,), self.text.text(), self.rounds.value),))


class StateDialog(_CombatantDialog):
    def __init__(self, context: Context) -> None:
        self.call = Dropdown[Command](_("What happens"))
        super().__init__(context, _("Change of state"), self.call)
        how = hint(self.look, _("↑ and ↓ choose what happens."))
        self.lay_out(self.whom, self.call, how, buttons=self.confirm_or_cancel(_("Apply")))

    def entry(self) -> Command:
        return self.call.value

    def edited(self) -> None:
        super().edited()
        self.call.offer(calls_for(self.fight, self.combatant))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if by := keys.vertical(event):
            self.call.setCurrentIndex((self.call.currentIndex() + by) % self.call.count())
        else:
            super().keyPressEvent(event)
