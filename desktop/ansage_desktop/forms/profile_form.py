"""The fields of a combatant: for adding, changing, correcting and keeping one in the roster."""

from collections.abc import Iterable, Sequence
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QCheckBox, QGridLayout, QLineEdit, QWidget

from ansage.language import _
from ansage.rules.profile import ENEMIES, PARTY, Profile, Sort
from ansage.wording import terms
from ansage.wording.traits import TRAIT_WORDS, TraitWords
from ansage_desktop.controls import keys
from ansage_desktop.controls.basics import Button, ElidedLabel, tooltip
from ansage_desktop.controls.fields import NumberField, TextField
from ansage_desktop.controls.layouts import column, row, with_layout
from ansage_desktop.controls.pickers import SuggestingField
from ansage_desktop.forms.card import required
from ansage_desktop.theme import Look

MORE_KEY = "Ctrl+D"
_IN_A_ROW = 3
_FOLDED = ("armour", "extra_hp", "side", "alias", "notes")


class ProfileForm(QWidget):
    """A field for each trait. The rarer ones show once they are asked for or filled in.

    With `counts`, it also asks how many there are. `beside` is a further number to ask for.
    """

    edited = Signal()

    def __init__(
        self,
        look: Look,
        traits: Sequence[TraitWords] = TRAIT_WORDS,
        *,
        counts: bool = False,
        beside: NumberField | None = None,
    ) -> None:
        super().__init__()
        self._look, self._traits, self._filled = look, traits, Profile("", 0)
        self.is_unfolded = False
        self.fields = {words.trait.field: self._field(words) for words in traits}
        self.name: TextField = self.fields["name"]
        self.base: NumberField = self.fields["base"]
        self.members = NumberField(look, _("How many"), "1", least=1)
        self.members.textChanged.connect(self.edited)
        self.more = Button(_("More…"), self._ask_for_more, role="flat")
        told = _("Armour, extra hit points, side, alias and notes")
        self.more.setToolTip(tooltip(f"{told}  {keys.shown(MORE_KEY)}"))
        within = Qt.ShortcutContext.WidgetWithChildrenShortcut
        QShortcut(QKeySequence(MORE_KEY), self, self._ask_for_more, context=within)

        gap = look.px(7)
        further = ([self.members] if counts else []) + ([beside] if beside else [])
        name, *texts = self._of(Sort.TEXT, Sort.LANGUAGES)
        numbers = self._captioned(self._of(Sort.NUMBER) + further)
        flags = row(*self._of(Sort.FLAG), None, self.more, spacing=look.px(12))
        side, *rare_texts = self._of(Sort.TEXT, folded=True)
        rare_numbers = self._captioned([*self._of(Sort.NUMBER, folded=True), side])
        self._rare = with_layout(column(rare_numbers, *rare_texts, spacing=gap))
        with_layout(column(name, numbers, *texts, flags, self._rare, spacing=gap), self)
        self.offer_sides((PARTY, ENEMIES))
        self.edited.connect(self._suggest_side)
        self.fill(None)

    @property
    def value(self) -> Profile:
        values = {words.trait.field: self.value_of(words) for words in self._traits}
        return replace(self._filled, **values)

    def value_of(self, words: TraitWords) -> Any:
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

    def fill(self, profile: Profile | None) -> None:
        self._filled, self.members.value = profile or Profile("", 0), None
        for words in self._traits:
            field = self.fields[words.trait.field]
            if words.trait.sort is Sort.FLAG:
                field.setChecked(words.trait.of(self._filled))
            else:
                field.setText(words.cell(profile) if profile else "")
                field.setCursorPosition(0)
        self._suggest_side()
        self.unfold(self.is_unfolded)

    def offer_sides(self, sides: Iterable[str]) -> None:
        """Such as `Fight.sides`. Any other can be typed."""
        self.fields["side"].suggestions = [terms.side(each) for each in sides]

    def unfold(self, wanted: bool = True) -> None:
        """What holds a value is never out of sight."""
        self.is_unfolded = wanted
        is_shown = wanted or any(self.fields[each].text() for each in _FOLDED)
        self._rare.setVisible(is_shown)
        self.more.setVisible(not is_shown)

    def _ask_for_more(self) -> None:
        self.unfold()
        self.fields[_FOLDED[0]].setFocus()

    def _suggest_side(self) -> None:
        box = self.fields.get("player")
        is_player = box.isChecked() if box else self._filled.player
        self.fields["side"].setPlaceholderText(terms.side(PARTY if is_player else ENEMIES))

    def _of(self, *sorts: Sort, folded: bool = False) -> list[Any]:
        return [
            self.fields[words.trait.field]
            for words in self._traits
            if words.trait.sort in sorts and (words.trait.field in _FOLDED) == folded
        ]

    def _captioned(self, fields: Sequence[QLineEdit]) -> QGridLayout:
        look, grid = self._look, QGridLayout()
        grid.setVerticalSpacing(2)
        for index, field in enumerate(fields):
            line, place = divmod(index, _IN_A_ROW)
            field.setMinimumWidth(look.px(96))
            field.setMaximumWidth(look.px(400))
            caption = ElidedLabel(field.accessibleName(), look.small, look.colours.muted)
            grid.addWidget(caption, 2 * line, place)
            grid.addWidget(field, 2 * line + 1, place)
            grid.setColumnStretch(place, 1)
        return grid

    def _field(self, words: TraitWords) -> Any:
        trait, label = words.trait, _(words.label)
        if trait.sort is Sort.FLAG:
            box = QCheckBox(label)
            box.toggled.connect(self.edited)
            return box
        field: TextField
        if trait.sort is Sort.NUMBER:
            field = NumberField(
                self._look, label, "" if trait.is_required else "–", least=max(trait.least, -99)
            )
            field.start = 0 if trait.least == 0 else 10
        elif trait.field == "side":
            field = SuggestingField(self._look, label)
        else:
            field = TextField(label, _(words.placeholder or words.label))
        field.textChanged.connect(self.edited)
        return field
