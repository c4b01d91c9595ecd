"""The fields of a combatant, for adding one, correcting one and keeping one in the roster."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QGridLayout, QWidget

from ansage.language import _
from ansage.rules.profile import Profile, Sort
from ansage.wording.traits import TRAIT_WORDS, TraitWords
from ansage_desktop.controls.basics import Label, column, row, with_layout
from ansage_desktop.controls.fields import NumberField, TextField
from ansage_desktop.forms.entry_dialog import required
from ansage_desktop.theme import Look

_NUMBERS_IN_A_ROW = 3
_USUAL = ("name", "base", "hp", "player", "hidden", "languages")


class ProfileForm(QWidget):
    """A field for each trait. With `counts`, it also asks how many there are."""

    edited = Signal()

    def __init__(
        self, look: Look, traits: Sequence[TraitWords] = TRAIT_WORDS, *, counts: bool = False
    ) -> None:
        super().__init__()
        traits = [words for words in traits if words.trait.field in _USUAL]
        self._look, self._traits, self._filled = look, traits, Profile("", 0)
        self.fields = {words.trait.field: self._field(words) for words in traits}
        self.name: TextField = self.fields["name"]
        self.base: NumberField = self.fields["base"]
        self.members = NumberField(look, _("How many"), "1", least=1)
        self.members.textChanged.connect(self.edited)
        numbers, grid = self._of(Sort.NUMBER) + [self.members] * counts, QGridLayout()
        grid.setVerticalSpacing(2)
        for index, field in enumerate(numbers):
            line, place = divmod(index, _NUMBERS_IN_A_ROW)
            field.setMaximumWidth(look.px(400))
            grid.addWidget(
                Label(field.accessibleName(), look.small, look.colours.muted), 2 * line, place
            )
            grid.addWidget(field, 2 * line + 1, place)
        name, *texts = self._of(Sort.TEXT, Sort.LANGUAGES)
        flags = row(*self._of(Sort.FLAG), None, spacing=look.px(16))
        with_layout(column(name, grid, *texts, flags, spacing=look.px(7)), self)

    @property
    def value(self) -> Profile:
        values = {words.trait.field: self._value(words) for words in self._traits}
        return replace(self._filled, **values)

    def fill(self, profile: Profile | None) -> None:
        self._filled, self.members.value = profile or Profile("", 0), None
        for words in self._traits:
            field, value = self.fields[words.trait.field], profile and words.trait.of(profile)
            if words.trait.sort is Sort.FLAG:
                field.setChecked(bool(value))
            else:
                is_set = profile and (value != words.trait.default or words.trait.is_required)
                field.setText(words.text(value) if is_set else "")

    def _of(self, *sorts: Sort) -> list[Any]:
        return [
            self.fields[words.trait.field] for words in self._traits if words.trait.sort in sorts
        ]

    def _field(self, words: TraitWords) -> Any:
        trait, label = words.trait, _(words.label)
        if trait.sort is Sort.FLAG:
            box = QCheckBox(label)
            box.toggled.connect(self.edited)
            return box
        field = TextField(label, _(words.placeholder or words.label))
        if trait.sort is Sort.NUMBER:
            field = NumberField(
                self._look, label, "" if trait.is_required else "–", least=max(trait.least, -99)
            )
            field.start = 0 if trait.least == 0 else 10
        field.textChanged.connect(self.edited)
        return field

    def _value(self, words: TraitWords) -> Any:
        trait, field = words.trait, self.fields[words.trait.field]
        match trait.sort:
            case Sort.FLAG:
                return field.isChecked()
            case Sort.NUMBER if trait.is_required:
                return required(field.value, _(words.noun))
            case Sort.NUMBER:
                return trait.default if field.value is None else field.value
            case Sort.TEXT:
                return field.text()
            case Sort.LANGUAGES:
                return tuple(field.text().split(","))
