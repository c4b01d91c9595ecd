"""The fields of a change in play. It reads only what the GM has changed."""

from collections.abc import Sequence

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QWidget

from ansage.language import _
from ansage.rules.changes import SetTraits
from ansage.rules.profile import Profile, Sort, TraitValue
from ansage.rules.state import Combatant, Fight, ids
from ansage.rules.values import Ids
from ansage.wording.traits import TRAIT_WORDS
from ansage_desktop.controls.basics import column, with_layout
from ansage_desktop.controls.fields import NumberField
from ansage_desktop.forms.entry_dialog import Incomplete, required
from ansage_desktop.forms.profile_form import ProfileForm
from ansage_desktop.theme import Look

_SETTABLE = [words for words in TRAIT_WORDS if words.trait.sort is not Sort.FLAG]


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
        with_layout(column(self.profile), self)
        self.profile.edited.connect(self.edited)
        self.points.textChanged.connect(self.edited)

    def fill(self, fight: Fight, combatants: Sequence[Combatant]) -> None:
        """With their present values. A field in which they differ stays empty."""
        self._who, fields = ids(combatants), self.profile.fields
        first, *others = (_as_it_stands(each, len(combatants) > 1) for each in combatants)
        self.profile.offer_sides(fight.sides)
        self.profile.fill(first)
        for words in _SETTABLE:
            if any(words.cell(each) != words.cell(first) for each in others):
                fields[words.trait.field].clear()
        points = {each.hp for each in combatants}
        self.points.value = points.pop() if len(points) == 1 else None
        self._shown = {field: field.text() for field in (self.points, *fields.values())}

    @property
    def value(self) -> SetTraits:
        form = self.profile
        changed = {field for field, text in self._shown.items() if field.text() != text}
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
