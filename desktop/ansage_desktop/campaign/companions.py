"""Choosing who of the party, and of the last fight's allies, comes into a fight."""

from collections.abc import Sequence

from ansage import Campaign, explain
from ansage.campaign import preparing
from ansage.language import _
from ansage.rules.command import Command
from ansage.rules.joining import CallParty, Join, NoParty
from ansage.rules.limits import key
from ansage.rules.profile import Hero
from ansage.rules.state import Fight
from ansage.wording import party as words
from ansage_desktop.campaign.tick_list import TickList
from ansage_desktop.context import Context
from ansage_desktop.controls.basics import hint
from ansage_desktop.forms.overlay import Overlay
from ansage_desktop.theme import Look


class Companions(TickList[Hero | Join]):
    def __init__(self, look: Look, campaign: Campaign, fight: Fight, due: Sequence[Hero]) -> None:
        """Those who are `due` are ticked. Others in the fight already are not listed."""
        super().__init__(look, _("The party"), 8)
        self._campaign = campaign
        heroes = [
            each for each in campaign.party.heroes() if each in due or not fight.hero(each.id)
        ]
        last, present = campaign.last_played, {key(each.profile.name) for each in fight.cast}
        allies = preparing.allies(campaign.read_fight(last).fight) if last else []
        absent = (each for each in allies if key(each.profile.name) not in present)
        self.offer(
            [
                *((hero, words.hero(hero), hero in due) for hero in heroes),
                *((ally, words.ally(ally), False) for ally in absent),
            ]
        )

    @property
    def heroes(self) -> list[Hero]:
        """As they stand now, which may be after a rest."""
        ticked = {each.id for each in self.ticked if isinstance(each, Hero)}
        return [each for each in self._campaign.party.heroes() if each.id in ticked]

    def entries(self) -> list[Command]:
        allies = [each for each in self.ticked if isinstance(each, Join)]
        return [CallParty(heroes), *allies] if (heroes := tuple(self.heroes)) else [*allies]


class CompanionsWindow(Overlay):
    def __init__(self, context: Context) -> None:
        super().__init__(context, _("Who of the party takes part?"), 540)
        campaign = self.controller.campaign
        self.list = Companions(
            self.look, campaign, campaign.history.fight, self.controller.heroes_due
        )
        self.list.setCurrentRow(0)
        self.list.setVisible(bool(self.list.count()))
        if self.list.count():
            advice = _("Space or a click leaves someone out.")
        else:
            advice = (
                _("Everyone is here already.") if campaign.party.heroes() else explain(NoParty())
            )
        bring = self.primary_button(_("Bring them in"), lambda: self.finish(self._bring_in))
        bring.enable_if(self.list.count(), advice)
        told = hint(self.look, advice)
        self.lay_out(self.list, told, right=(self.close_button(_("Cancel")), bring))

    def _bring_in(self) -> None:
        self.controller.enter(*self.list.entries())
