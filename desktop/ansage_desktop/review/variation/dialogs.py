"""At the end of a variation, and before a finished fight is replaced instead of varied."""

from ansage.history.entries import ContinueFrom
from ansage.language import _, ngettext
from ansage.rules.values import Ids
from ansage_desktop.context import Context
from ansage_desktop.controls.basics import Button, Label, hint
from ansage_desktop.forms.entry_dialog import EntryDialog


class VariationEndedDialog(EntryDialog):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.set_title(_("The variation has ended"))
        text = _("It is saved with the fight, and never counts for the party or the totals.")
        compare = self.action_button(_("Compare…"), "summary", "primary")
        self.lay_out(hint(self.look, text), buttons=[compare])

    def present(self, who: Ids) -> None:
        """It always says the same."""

    def submit(self) -> None:
        """Enter has no meaning here: it may be one too many from the last turn."""


class ReplaceDialog(EntryDialog):
    """Enter takes the way that loses nothing."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.set_title(_("Replace the real fight?"))
        self.warning = Label("", wrap=True)
        advice = hint(self.look, _("A variation leaves the real fight as it was."))
        replace = Button(_("Replace the real fight"), self.send_typed, role="danger")
        vary = self.primary_button(_("Try it another way"))
        self.lay_out(self.warning, advice, vary, buttons=[replace, self.cancel_button()])

    def present(self, who: Ids) -> None:
        count = self.controller.history.head.number - self.controller.position
        text = ngettext(
            "The last step of the real fight is undone. What you enter next takes its place, also "
            "in the summary, the chronicle and the party's wounds.",
            "The last {count} steps of the real fight are undone. What you enter next takes their "
            "place, also in the summary, the chronicle and the party's wounds.",
            count,
        )
        self.warning.set_text(text.format(count=count))

    def entry(self) -> ContinueFrom:
        return ContinueFrom(self.controller.position)

    def submit(self) -> None:
        self.context.actions.trigger("vary")
