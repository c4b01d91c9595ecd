"""Changing values from now on. Unlike a correction, it leaves the past as it was."""

from ansage.language import _
from ansage.rules.changes import SetTraits
from ansage.rules.state import ids
from ansage.rules.values import Ids
from ansage_desktop.context import Context
from ansage_desktop.controls.basics import Button, Label
from ansage_desktop.controls.layouts import row
from ansage_desktop.forms.change_form import ChangeForm
from ansage_desktop.forms.combatant_picker import CombatantPicker
from ansage_desktop.forms.entry_dialog import EntryDialog


class ChangeDialog(EntryDialog):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.set_title(_("Change from now on"))
        self.picker = self.whom = CombatantPicker(_("Combatant"))
        self.lift = Button(_("Lift the alias"), self._lift_alias)
        self.form = ChangeForm(self.look)
        other_way = _("From the start: {key}")
        text = other_way.format(key=context.actions.key_of("profile"))
        advice = Label(text, self.look.small, self.look.colours.muted)
        buttons = self.confirm_or_cancel(_("Apply"))
        self.lay_out(
            row((self.whom, 1), self.lift), self.form, buttons=buttons, beside_title=advice
        )
        self.whom.currentIndexChanged.connect(self._fill)
        self.form.edited.connect(self.clear_refusal)

    def present(self, who: Ids) -> None:
        fight = self.fight
        groups = map(fight.members, dict.fromkeys(each.group for each in fight.cast if each.group))
        # Without numbers in a group's label, a typed number always means one member.
        label = _("{group} · whole group")
        whole = [
            (ids(each), label.format(group=each[0].profile.name)) for each in groups if each[1:]
        ]
        self.whom.offer([*whole, *(((each.id,), each.name) for each in fight.cast)])
        self.whom.value = who if who in dict(self.whom.options) else who[:1]
        self._fill()

    def entry(self) -> SetTraits:
        return self.form.value

    def _fill(self) -> None:
        chosen = list(self.fight.each(self.whom.value))
        self.form.fill(self.fight, chosen)
        self.lift.setVisible(any(each.profile.alias for each in chosen))

    def _lift_alias(self) -> None:
        """Together with whatever else is typed."""
        alias = self.form.profile.fields["alias"]
        if alias.text():
            alias.clear()
            self.send_typed()
        else:
            self.send(SetTraits(self.whom.value, {"alias": ""}))
