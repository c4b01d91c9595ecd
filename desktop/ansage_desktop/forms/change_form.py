"""The fields of a change of values, in play or in the past. It reads only what is changed."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QWidget

from ansage.language import _
from ansage.rules.calls import SetTraits
from ansage.rules.profile import Profile, Sort, TraitValue
from ansage.rules.state import Combatant, Fight, ids
from ansage.rules.values import Ids
from ansage.wording.traits import TRAIT_WORDS
from ansage_desktop.controls.basics import Button
from ansage_desktop.controls.fields import NumberField
from ansage_desktop.controls.layouts import column, row, with_layout
from ansage_desktop.forms.card import Incomplete, required
from ansage_desktop.forms.profile_form import ProfileForm
from ansage_desktop.theme import Look

_SETTABLE = [words for words in TRAIT_WORDS if words.trait.sort is not Sort.FLAG]
_LINES = ("name", "languages", "alias", "notes")
"""These fields take a whole line each, which a correction needs for its preview."""


class ChangeForm(QWidget):
    edited = Signal()

    def __init__(self, look: Look) -> None:
        super().__init__()
        self.points = NumberField(look, _("HP now"), "–", least=-99)
        self.points.start = 0
        self.profile = ProfileForm(look, _SETTABLE, beside=self.points)
        self.profile.unfold()
        self._who: Ids = ()
        self._shown: dict[QLineEdit, str] = {}
        self._given: dict[QLineEdit, str] = {}
        """These count as changed, even where they say what was shown."""
        self._more = Button(_("More…"), self._show_more, role="flat")
        self._more.hide()
        with_layout(column(self.profile, row(None, self._more), spacing=0), self)
        self.profile.edited.connect(self.edited)
        self.points.textChanged.connect(self.edited)

    def fill(self, fight: Fight, combatants: Sequence[Combatant]) -> None:
        """With their present values. A field in which they differ stays empty."""
        self._who, fields = ids(combatants), self.profile.fields
        profiles = [_as_it_stands(each, len(combatants) > 1) for each in combatants]
        self.profile.offer_sides(fight.sides)
        self.profile.fill(next(iter(profiles), None))
        for words in _SETTABLE:
            if len(set(map(words.cell, profiles))) > 1:
                fields[words.trait.field].clear()
        points = {each.hp for each in combatants}
        self.points.value = points.pop() if len(points) == 1 else None
        self._shown = {field: field.text() for field in (self.points, *fields.values())}
        self._given = {}

    def give(self, values: Mapping[str, Any]) -> QLineEdit | None:
        """Puts a change's values over the present ones, and returns the first of their fields."""
        fields, changed = self.profile.fields, replace(Profile("", 0), **values)
        given = (words for words in _SETTABLE if words.trait.field in values)
        texts = {fields[words.trait.field]: words.cell(changed) for words in given}
        if "wounds" in values:
            texts |= {
                fields["hp"]: str(values["hp"]),
                self.points: str(values["hp"] - values["wounds"]),
            }
        self._put(texts)
        self._show_lines(values)
        return next(iter(texts), None)

    def transfer(self, fight: Fight, combatants: Sequence[Combatant]) -> None:
        """The same change, for others."""
        texts = {field: field.text() for field in self._changed}
        self.fill(fight, combatants)
        self._put(texts)

    def _show_more(self) -> None:
        self._show_lines(_LINES)
        self.profile.name.setFocus()
        self.profile.name.selectAll()

    def _show_lines(self, wanted: Collection[str]) -> None:
        for field in _LINES:
            self.profile.fields[field].setVisible(field in wanted)
        self._more.setVisible(not set(_LINES) <= set(wanted))

    def _put(self, texts: dict[QLineEdit, str]) -> None:
        self._given = texts
        for field, text in texts.items():
            field.setText(text)
            field.selectAll()

    @property
    def _changed(self) -> list[QLineEdit]:
        return [
            field
            for field, shown in self._shown.items()
            if field.text() != shown or field.text() == self._given.get(field)
        ]

    @property
    def value(self) -> SetTraits:
        form, changed = self.profile, self._changed
        values: dict[str, TraitValue] = {
            words.trait.field: form.value_of(words)
            for words in _SETTABLE
            if form.fields[words.trait.field] in changed
        }
        points = self.points.value if self.points in changed else None
        if "hp" in values or points is not None:
            values["hp"] = most = required(form.fields["hp"].value, _("the hit points"))
            if points is not None and points > most:
                raise Incomplete(_("That is more than the maximum of {most} HP.").format(most=most))
            if points is not None:
                values["wounds"] = most - points
        if not values:
            raise Incomplete(_("No value has been changed yet."))
        return SetTraits(self._who, values)


def _as_it_stands(combatant: Combatant, as_group: bool) -> Profile:
    profile = combatant.profile
    return replace(
        profile,
        name=profile.name if as_group else combatant.name,
        base=profile.base if combatant.next_base is None else combatant.next_base,
        extra_hp=combatant.extra_hp,
    )
