"""Revoking: a move in the game, and not to be mistaken for undo."""

from collections.abc import Iterable

from ansage.language import _, ngettext
from ansage.rules.acting import Revoke
from ansage.rules.state import Combatant, Fight
from ansage.rules.values import Ids
from ansage.wording import actions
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
        buttons = self.confirm_or_cancel(_("Forfeit the action"), "danger")
        self.lay_out(self.forfeited, hint(self.look, rule), self.loss, buttons=buttons)

    def present(self, who: Ids) -> None:
        self.who, actors = who, list(self.fight.each(who))
        self.set_title_for(actors, ngettext("{who} revokes", "{who} revoke", len(who)))
        announced = dict.fromkeys(actions.announced(self.fight, each) for each in actors)
        self.forfeited.set_text("\n".join(announced))
        self.loss.warn_or_hide(given_up(self.fight, actors))

    def entry(self) -> Revoke:
        return Revoke(self.who)


def given_up(fight: Fight, actors: Iterable[Combatant]) -> str:
    """The sustained action that is lost, if any of them has one."""
    held = next(filter(None, (actions.holding(fight, each) for each in actors)), "")
    return held and _("This gives up: {action}").format(action=held)
