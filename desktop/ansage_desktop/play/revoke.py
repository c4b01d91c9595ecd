"""Revoking: a move in the game, and not to be mistaken for undo."""

from ansage.language import _, ngettext
from ansage.rules.acting import Revoke
from ansage.rules.values import Ids
from ansage.wording import actions, terms
from ansage_desktop.context import Context
from ansage_desktop.controls.basics import Label, hint
from ansage_desktop.forms.entry_dialog import EntryDialog


class RevokeDialog(EntryDialog):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        struck = self.look.font(14)
        struck.setStrikeOut(True)
        self.forfeited = Label("", struck, wrap=True)
        rule = _(
            "The action is forfeited, and no other takes its place. Stance and free actions stand."
        )
        self.loss = hint(self.look, colour=self.look.colours.accent_text)
        self.forfeit = self.primary_button(_("Forfeit the action"), role="danger")
        self.lay_out(
            self.forfeited,
            hint(self.look, rule),
            self.loss,
            buttons=[self.forfeit, self.cancel_button()],
        )

    def present(self, who: Ids) -> None:
        self.who, actors = who, list(self.fight.each(who))
        self.set_title(
            ngettext("{who} revokes", "{who} revoke", len(who)).format(who=terms.who(actors))
        )
        self.forfeited.set_text(
            "\n".join(
                dict.fromkeys(actions.announced(self.fight, combatant) for combatant in actors)
            )
        )
        held = next(
            filter(None, (actions.holding(self.fight, combatant) for combatant in actors)), ""
        )
        self.loss.set_text_or_hide(held and "⚠ " + _("This gives up: {action}").format(action=held))

    def entry(self) -> Revoke:
        return Revoke(self.who)
