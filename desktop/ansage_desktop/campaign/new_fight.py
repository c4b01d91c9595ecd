"""Beginning a fight with the party as it stands, or preparing one for later."""

from collections.abc import Sequence

from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QCheckBox, QWidget

from ansage.campaign.commands import Prepare, RestParty
from ansage.language import _
from ansage.rules.calls import Note
from ansage.rules.command import Command
from ansage.rules.joining import Join
from ansage.rules.state import Fight
from ansage.rules.values import Phase
from ansage_desktop.campaign.companions import Companions
from ansage_desktop.campaign.opponents import Opponents
from ansage_desktop.context import Context
from ansage_desktop.controls import keys
from ansage_desktop.controls.basics import Button, hint
from ansage_desktop.controls.fields import TextField
from ansage_desktop.controls.layouts import Part, column, row, with_layout
from ansage_desktop.forms.overlay import Overlay

_PREPARE_KEY = "Ctrl+Return"


class NewFightWindow(Overlay):
    def __init__(
        self, context: Context, *, for_later: bool = False, copied: Sequence[Join] = ()
    ) -> None:
        look, campaign = context.look, context.controller.campaign
        opponents = Opponents(look, copied, campaign.roster.entries())
        heroes = [] if for_later else campaign.party.heroes()
        is_wide = bool(heroes) and not opponents.is_empty
        title = _("Prepare a fight") if for_later else _("New fight")
        super().__init__(context, title, 920 if is_wide else 560, 0 if opponents.is_empty else 500)
        self.opponents = opponents
        self.title = TextField(_("Title"), _("Title, such as “Ambush at the ford”"))
        self.note = TextField(_("Note"), _("A note for you, such as “They want a toll”"))
        self.list = Companions(look, campaign, Fight(), heroes)
        self.rested = QCheckBox(_("They have rested: no wounds, no conditions"))
        parts: list[QWidget] = []
        if self.list.count() and not for_later:
            parts += [hint(look, _("Who of the party takes part?")), self.list]
        if campaign.last_played and any(each.profile.wounds or each.conditions for each in heroes):
            parts.append(self.rested)
        body: list[Part] = [*parts] if opponents.is_empty else [*parts, (opponents, 1)]
        if is_wide:
            sides = ((with_layout(column(*parts, None, spacing=look.px(10))), 1), (opponents, 1))
            body = [(with_layout(row(*sides, spacing=look.px(18))), 1)]
        if for_later:
            body.append(hint(look, _("The party comes in when you play it, as it then stands.")))
        elif campaign.number and campaign.history.fight.phase is not Phase.ENDED:
            body.append(hint(look, _("The fight that is open now is kept, and can be resumed.")))
        self.prepare = Button(_("Prepare only"), self._prepare, keys.shown(_PREPARE_KEY))
        QShortcut(QKeySequence(_PREPARE_KEY), self, self._prepare)
        self.begin = (
            self.primary_button(_("Prepare"), self._prepare)
            if for_later
            else self.primary_button(_("Begin"), lambda: self.finish(self._begin))
        )
        ways_on = [self.prepare, self.begin] if heroes else [self.begin]
        self.lay_out(self.title, self.note, *body, right=[self.close_button(_("Cancel")), *ways_on])

    def _prepare(self) -> None:
        self.finish(lambda: self._enter([]))

    def _begin(self) -> None:
        if self.rested.isChecked() and (heroes := self.list.heroes):
            self.controller.enter(RestParty(tuple(each.id for each in heroes)))
        self._enter(self.list.entries())

    def _enter(self, companions: Sequence[Command]) -> None:
        notes = [Note(self.note.text())] if self.note.text().strip() else []
        self.controller.enter(
            Prepare(self.title.text(), (*notes, *companions, *self.opponents.joins()))
        )
        if not self.opponents.joins():
            self.context.actions.trigger("add")
