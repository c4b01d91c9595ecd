"""Choosing who announces late or anew."""

from ansage.language import _
from ansage.rules.values import Ids
from ansage.wording import terms
from ansage_desktop.context import Context
from ansage_desktop.forms.combatant_picker import CombatantPicker
from ansage_desktop.forms.entry_dialog import EntryDialog
from ansage_desktop.play.announce import AnnounceDialog


class LateDialog(EntryDialog):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.set_title(_("Who announces late or anew?"))
        self.picker = self.whom = CombatantPicker(_("Combatant"))
        self.lay_out(self.whom, buttons=self.confirm_or_cancel(_("Go on")))

    def present(self, who: Ids) -> None:
        cast = sorted(self.fight.cast, key=lambda each: not each.is_up)
        self.whom.offer_cast(cast)
        if len(who) > 1:
            # Last, so that a typed name finds one member.
            self.whom.offer([*self.whom.options, (who, terms.who(self.fight.each(who)))])
        self.whom.value = who

    def submit(self) -> None:
        if self.is_readable():
            self.leads_to.emit(AnnounceDialog, self.whom.value)
