"""Beginning a fight, with the last party and its wounds if the GM likes."""

from msgspec.structs import replace
from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QCheckBox, QListWidget, QListWidgetItem, QWidget

from ansage.history.entries import Begin
from ansage.language import _
from ansage.rules.party import CallParty, Hero
from ansage.wording.traits import describe
from ansage_desktop.context import Context
from ansage_desktop.controls.basics import hint
from ansage_desktop.controls.fields import TextField
from ansage_desktop.forms.overlay import Overlay


class NewFightWindow(Overlay):
    def __init__(self, context: Context) -> None:
        super().__init__(context, _("New fight"), 540)
        campaign = self.controller.campaign
        self._heroes = campaign.party.heroes()
        self._party = last = [each.profile for each in self._heroes]
        self.title = TextField(_("Title"), _("Title, such as “Ambush at the ford”"))
        self.list = QListWidget()
        self.list.setAccessibleName(_("The party"))
        self.list.setFixedHeight(self.look.px(30) * min(len(self._party), 8) + 6)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        for profile in self._party:
            item = QListWidgetItem(f"{profile.name}  ({describe(profile)})", self.list)
            item.setSizeHint(QSize(0, self.look.px(30)))
            takes_part = profile in last or not last
            item.setCheckState(Qt.CheckState.Checked if takes_part else Qt.CheckState.Unchecked)
        self.rested = QCheckBox(_("They have rested: no wounds"))
        parts: list[QWidget] = []
        if self._party:
            parts += [hint(self.look, _("Who of the party takes part?")), self.list]
        if any(each.wounds for each in last):
            parts.append(self.rested)
        if campaign.newest:
            kept = _("The fight that is open now is kept, and can be resumed.")
            parts.append(hint(self.look, kept))
        self.begin = self.primary_button(_("Begin"), lambda: self.finish(self._begin))
        self.lay_out(self.title, *parts, right=(self.close_button(_("Cancel")), self.begin))

    def _begin(self) -> None:
        party = tuple(
            Hero(replace(hero.profile, wounds=0)) if self.rested.isChecked() else hero
            for index, hero in enumerate(self._heroes)
            if self.list.item(index).checkState() == Qt.CheckState.Checked
        )
        self.controller.enter(Begin(self.title.text()), *([CallParty(party)] if party else []))
        self.context.actions.trigger("add")
