"""One hero's values, present hit points and conditions."""

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from ansage.campaign.party import Member
from ansage.language import _
from ansage.rules import limits
from ansage.rules.profile import (
    ENEMIES,
    NO_HERO,
    PARTY,
    Hero,
    LastingCondition,
    Profile,
    Sort,
    checked,
)
from ansage.wording import party as words
from ansage.wording.traits import IN_ROSTER
from ansage_desktop.campaign.tick_list import TickList
from ansage_desktop.controls.fields import NumberField, TextField
from ansage_desktop.controls.layouts import column, with_layout
from ansage_desktop.forms.card import Incomplete
from ansage_desktop.forms.profile_form import ProfileForm
from ansage_desktop.theme import Look

_VALUES = [each for each in IN_ROSTER if each.trait.sort is not Sort.FLAG]


class HeroForm(QWidget):
    def __init__(self, look: Look) -> None:
        super().__init__()
        self.points = NumberField(look, _("HP now"), "–", least=-99)
        self.profile = ProfileForm(look, _VALUES, beside=self.points)
        self.profile.offer_sides((PARTY, ENEMIES))
        self.profile.unfold()
        self._most: NumberField = self.profile.fields["hp"]
        self.conditions = TickList[LastingCondition](look, _("Conditions"), 3)
        self.condition = TextField(_("New condition"), _("New condition, such as cursed"))
        self._wounds = 0
        parts = (self.profile, self.conditions, self.condition)
        with_layout(column(*parts, spacing=look.px(7)), self)
        self._most.textChanged.connect(self._keep_the_wounds)
        self.points.textChanged.connect(self._count_the_wounds)

    def fill(self, member: Member | None) -> None:
        """With none, it is empty for a new hero."""
        hero = member.hero if member else Hero(NO_HERO, Profile("", 0, player=True))
        self.profile.fill(hero.profile)
        if member is None:
            self.profile.base.clear()
        self._wounds, self.points.value = hero.profile.wounds, hero.hp
        told = zip(hero.conditions, words.conditions(hero), strict=True)
        self.conditions.offer((each, text, True) for each, text in told)
        self.conditions.setVisible(bool(hero.conditions))
        self.condition.clear()
        # Wounds and conditions are kept in the hero's last fight.
        for field in (self.points, self.condition):
            field.setEnabled(bool(member and member.fight))

    @property
    def value(self) -> Hero:
        profile = self.profile.value
        if self._wounds < 0 and profile.hp is not None:
            text = _("That is more than the maximum of {most} HP.")
            raise Incomplete(text.format(most=profile.hp))
        typed = self.condition.text().strip()
        new = [LastingCondition(limits.required_text(typed, limits.NAME))] if typed else []
        return Hero(
            NO_HERO, checked(replace(profile, wounds=self._wounds)), (*self.conditions.ticked, *new)
        )

    def _keep_the_wounds(self) -> None:
        most = self._most.value
        self.points.value = None if most is None else most - self._wounds

    def _count_the_wounds(self) -> None:
        if self._most.value is not None and self.points.value is not None:
            self._wounds = self._most.value - self.points.value
