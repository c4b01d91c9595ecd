"""The party: every hero as they stand, to be changed, rested and retired."""

from operator import attrgetter

from msgspec.structs import replace

from ansage.campaign.commands import RestParty, Retire, SaveToRoster
from ansage.campaign.party import Member
from ansage.campaign.subjects import InParty
from ansage.language import _
from ansage.rules.dice import Dice
from ansage.rules.profile import HeroId
from ansage.wording import dice, party, terms
from ansage_desktop.context import Context
from ansage_desktop.controls.basics import Button, Label, hint
from ansage_desktop.controls.cells import Cell, Tag, Tick
from ansage_desktop.controls.layouts import row
from ansage_desktop.controls.table import Heading
from ansage_desktop.forms.number_field import DiceField
from ansage_desktop.forms.sheet_page import SheetPage, hit_points


class PartyPage(SheetPage[Member]):
    rows_in_view = 6

    def __init__(self, context: Context) -> None:
        super().__init__(context, _("The party"), attrgetter("hero.id"), attrgetter("is_retired"))
        look = self.look
        self.first_steps = _(
            "Name the heroes on the left. They keep their wounds from fight to fight."
        )
        self._unticked: set[HeroId] = set()
        self.new_hero = self.adder(_("Add a hero"), lambda new: SaveToRoster((new,)), player=True)
        self.new_hero.setMaximumWidth(look.px(340))
        self.amount = DiceField(look, _("Hit points that a rest heals"), _("all"), least=1)
        self.amount.start = 0
        self.rest = Button(_("Rest the ticked heroes"), lambda: self.attempt(self._rest))
        self._outlook = Label("", look.small, look.colours.muted, wrap=True)
        self.amount.textChanged.connect(self._display_rest)
        self.amount.returnPressed.connect(self.rest.click)
        next_key = context.actions.key_of("new-fight")
        self.next_fight = context.button(_("Next fight"), "new-fight", "primary", next_key)
        self.retire = Button("", lambda: self._retire(self.table.chosen))
        self.table.remove = self._retire
        self._columns = [
            replace(self.trait_column("name", self._name, 3, 150), title="", tick=self._tick),
            self.trait_column("base", stretch=1, least=56),
            self.trait_column("hp", lambda each: hit_points(each.hero), 1, 90),
            self.trait_column("armour", stretch=1, least=56),
        ]
        self._running = hint(look, colour=look.colours.accent_text)
        heroes = self.on_card(self._running, (self.table, 100), self.message, self.new_hero, None)
        resting = row(self.rest, self.amount, None, self.next_fight, spacing=look.px(8))
        self.lay_out([(heroes, 1), self.on_card(resting, self._outlook)], self.retire)
        has_members = self.controller.campaign.party.members()
        self.setFocusProxy(self.table if has_members else self.new_hero)

    def display(self) -> None:
        members = self.controller.campaign.party.members()
        rows: list[Member | Heading] = [each for each in members if not each.is_retired]
        if retired := [each for each in members if each.is_retired]:
            rows += [Heading(_("Retired")), *retired]
        self.show_rows(self._columns, rows)
        self._display_rest()
        last, told = self.controller.campaign.state.last_played, ""
        if last and last.state == "running":
            text = _("“{title}” is running. What you change here counts only for the next fight.")
            told = text.format(title=terms.title(last.title))
        self._running.warn_or_hide(told)
        self.setFocusProxy(self.table if rows else self.new_hero)

    def subject(self, shown: Member) -> InParty:
        return InParty(shown.hero)

    def display_chosen(self) -> None:
        super().display_chosen()
        chosen = self.table.chosen
        self.retire.setVisible(bool(chosen) and self.controller.campaign.writable)
        self.retire.set_text(_("Call back") if _are_retired(chosen) else _("Retire"))

    @property
    def _ticked(self) -> tuple[HeroId, ...]:
        heroes = self.controller.campaign.party.heroes()
        return tuple(each.id for each in heroes if each.id not in self._unticked)

    def _name(self, member: Member) -> Cell:
        hero = member.hero
        tick = None if member.is_retired else Tick(hero.id not in self._unticked)
        conditions = (Tag(party.condition(e), e.text, is_secret=e.secret) for e in hero.conditions)
        return [tick, hero.name, *conditions, *map(Tag, map(dice.counter, hero.profile.counters))]

    def _tick(self, members: list[Member], is_set: bool) -> None:
        heroes = {each.hero.id for each in members}
        self._unticked = self._unticked - heroes if is_set else self._unticked | heroes
        self.display()

    def _display_rest(self) -> None:
        self.rest.enable_if(self._ticked, _("Tick the heroes who rest."))
        in_full = _("Heals fully, refills counters and lifts conditions.")
        self._outlook.set_text(_("Heals that many HP.") if self.amount.text().strip() else in_full)

    def _rest(self) -> None:
        self.controller.enter(RestParty(self._ticked, amount := self.amount.read_amount()))
        if isinstance(amount, Dice) and (change := self.controller.campaign.changes.to_undo):
            told = party.headline(change)
            self.context.bubble.say(told[:1].upper() + told[1:])
        self.amount.clear()
        self.table.setFocus()

    def _retire(self, members: list[Member]) -> None:
        retiring = Retire(tuple(each.hero.id for each in members), _are_retired(members))
        self.attempt(lambda: self.controller.enter(retiring))


def _are_retired(members: list[Member]) -> bool:
    return bool(members) and all(each.is_retired for each in members)
