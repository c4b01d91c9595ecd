"""Adding combatants, typed in or from the roster."""

from msgspec.structs import replace
from PySide6.QtWidgets import QCheckBox, QWidget

from ansage import AnsageError
from ansage.campaign.commands import SaveToRoster
from ansage.history.entries import Entry
from ansage.language import _
from ansage.rules.joining import CallParty, Join
from ansage.rules.limits import key
from ansage.rules.profile import Hero, Profile
from ansage.rules.values import Ids, Phase
from ansage.wording import terms
from ansage_desktop.controls.pickers import Dropdown
from ansage_desktop.forms.card import Card, Form, Offers
from ansage_desktop.forms.profile_form import ProfileForm


class JoinForm(Form):
    """For correcting the step at which somebody joined."""

    def __init__(self, card: Card) -> None:
        super().__init__(card)
        self.form = ProfileForm(self.look, counts=True)
        self.form.edited.connect(self.edited)
        self.lay_out(self.form)

    @property
    def first_field(self) -> QWidget:
        return self.form.name

    def fill(self, command: object) -> None:
        assert isinstance(command, Join)
        self._members = command.members
        self.form.offer_sides(self.fight.sides)
        self.form.fill(command.profile)
        self.form.members.value = command.members
        self.form.name.selectAll()

    def entry(self) -> Join:
        members = self.form.members.value
        return Join(self.form.value, None if members == 1 != self._members else members)


class AddDialog(Form):
    def __init__(self, card: Card) -> None:
        super().__init__(card)
        self._was_unfolded = self._is_player_kept = False
        self._hero: Hero | None = None
        self.roster = Dropdown[Profile | None](_("From the roster"))
        self.form = ProfileForm(self.look, counts=True)
        self.keep = QCheckBox(_("Keep in the roster"))
        self.lay_out(self.roster, self.form, self.keep)
        self.roster.activated.connect(lambda: self._fill(self.roster.value))
        self.form.name.editingFinished.connect(self._look_up)
        self.form.edited.connect(self._edited)
        self.form.members.textChanged.connect(self._counted)

    @property
    def first_field(self) -> QWidget:
        return self.form.name

    @property
    def stays_open(self) -> bool:
        """While the fight is being set up, more are likely to follow."""
        return self.fight.is_prepared

    def present(self, who: Ids) -> None:
        self._offer_roster()
        self.form.offer_sides(self.fight.sides)
        self._was_unfolded, self._is_player_kept = self.form.is_unfolded, False
        self._fill(None)
        self.form.unfold(False)
        self._edited()

    def entry(self) -> Join | CallParty:
        hero, profile, members = self._hero, self.form.value, self.form.members.value
        if hero and hero.conditions and profile.player and profile.name == hero.name:
            return CallParty((replace(hero, profile=profile),))
        return Join(profile, None if members == 1 else members)

    def foot(self) -> Offers:
        done = self.offer(_("That is everyone") if self.stays_open else _("Cancel"), "back")
        why_not = "" if any(each.is_up for each in self.fight.cast) else _("Add somebody first.")
        return [self.confirm(_("Add")), None, replace(done, why_not=why_not), None]

    def submit(self) -> None:
        if self.stays_open:
            self.context.actions.trigger("add")
        super().submit()

    def after_saving(self, entry: Entry) -> None:
        if isinstance(entry, Join) and self.isVisible():
            self._go_on_like(entry.profile)
        try:
            if isinstance(entry, Join) and self.keep.isChecked():
                self._keep(entry.profile)
        except AnsageError as error:
            self.card.refuse(error)
        if self.controller.fight.phase is Phase.ANNOUNCING:
            self.context.actions.trigger("initiative")

    def _fill(self, listed: Profile | None) -> None:
        """A hero comes as their last fight left them."""
        campaign = self.controller.campaign
        self._hero = campaign.party.called(listed.name) if listed and listed.player else None
        self.form.fill(self._hero.profile if self._hero else listed)

    def _go_on_like(self, last: Profile) -> None:
        """The next is likely on the same side. All else is one combatant's own."""
        self.form.fields["player"].setChecked(last.player)
        self.form.fields["side"].setText(terms.side(last.side))
        self.form.unfold(self._was_unfolded)
        self._is_player_kept = last.player

    def _counted(self) -> None:
        """A group that follows the heroes is hardly one of them."""
        if self._is_player_kept and self.form.members.text() not in ("", "1"):
            self._is_player_kept = False
            self.form.fields["player"].setChecked(False)

    def _edited(self) -> None:
        is_player = self.form.fields["player"].isChecked()
        self.title = _("Add a player character") if is_player else _("Add a combatant")
        self.edited.emit()

    def _keep(self, profile: Profile) -> None:
        """Only a new name: weaker reinforcements must not overwrite their kind."""
        roster = self.controller.campaign.roster
        if roster.called(profile.name) is None:
            self.controller.enter(SaveToRoster((profile,)))
            self._offer_roster()

    def _offer_roster(self) -> None:
        offered = [
            each
            for each in self.controller.campaign.roster.entries()
            if not (each.player and key(each.name) in {key(c.name) for c in self.fight.cast})
        ]
        offered.sort(key=lambda each: (not each.player, each.name.casefold()))
        self.roster.offer([(None, _("From the roster…")), *((each, each.name) for each in offered)])
        self.roster.value = None
        self.roster.setVisible(bool(offered))

    def _look_up(self) -> None:
        """A name from the roster fills in the rest."""
        typed = key(self.form.name.text())
        known = (each for each, _label in self.roster.options if each and key(each.name) == typed)
        if self.form.base.value is None and (profile := next(known, None)):
            self._fill(profile)
