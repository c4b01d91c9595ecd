"""What is up when there is nothing to enter: after the end, or in a read-only campaign."""

from ansage.language import _
from ansage.rules.values import Ids
from ansage_desktop.context import Context
from ansage_desktop.controls.basics import hint
from ansage_desktop.controls.layouts import row
from ansage_desktop.forms.entry_dialog import EntryDialog


class EndedDialog(EntryDialog):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.explanation = hint(self.look)
        self.new_fight = context.button(_("New fight…"), "new-fight")
        review = context.button(_("Summary"), "summary", role="primary")
        export = context.button(_("Export…"), "export")
        self.tell = context.button(_("Tell the players…"), "tell")
        self.heal = self.action_button(_("Healing…"), "heal")
        party = self.action_button(_("Party and rest…"), "party")
        windows = row((party, 1), (self.action_button(_("Fights…"), "fights"), 1))
        entries = row((self.heal, 1), (self.tell, 1))
        self.lay_out(self.explanation, entries, windows, buttons=[review, export, self.new_fight])

    def present(self, who: Ids) -> None:
        writable = self.controller.campaign.writable
        self.set_title(_("The fight has ended") if writable else _("Read-only"))
        self.new_fight.setEnabled(writable)
        self.tell.setVisible(writable)
        self.heal.setEnabled(self.context.actions.by_id["heal"].is_enabled)
        self.explanation.set_text(
            _(
                "Go through it again, write its chronicle, or begin the next. Undo takes the end "
                "back."
            )
            if writable
            else _("You can look at this campaign and export from it, but not change it.")
        )

    def submit(self) -> None:
        """Enter has no meaning here: it may be one too many from the last turn."""
