"""The fields of a combatant, for adding one, correcting one and keeping one in the roster."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QGridLayout, QWidget

from ansage.language import _
from ansage.rules.values import Profile
from ansage.wording import terms
from ansage_desktop.controls.basics import Label, column, row, with_layout
from ansage_desktop.controls.fields import NumberField, TextField
from ansage_desktop.forms.entry_dialog import required
from ansage_desktop.theme import Look


class ProfileForm(QWidget):
    edited = Signal()

    def __init__(self, look: Look) -> None:
        super().__init__()
        self._wounds = 0
        self.name = TextField(_("Name"))
        self.base = NumberField(look, _("Base initiative"), least=-99)
        self.hp = NumberField(look, _("Hit points"), "–", least=1)
        self.base.start = self.hp.start = 10
        self.members = NumberField(look, _("How many"), "1", least=1)
        numbers = QGridLayout()
        numbers.setVerticalSpacing(2)
        for index, field in enumerate((self.base, self.hp, self.members)):
            label = Label(field.accessibleName(), look.small, look.colours.muted)
            field.setMaximumWidth(look.px(400))
            numbers.addWidget(label, 0, index)
            numbers.addWidget(field, 1, index)
        self._members_label = label
        self.languages = TextField(_("Languages"), _("Languages, such as Common, Elvish"))
        self.player, self.hidden = QCheckBox(_("Player character")), QCheckBox(_("Hidden"))
        traits = row(self.player, self.hidden, None, spacing=look.px(16))
        with_layout(column(self.name, numbers, self.languages, traits, spacing=look.px(7)), self)
        for field_ in (self.name, self.base, self.hp, self.members, self.languages):
            field_.textChanged.connect(self.edited)
        for box in (self.player, self.hidden):
            box.toggled.connect(self.edited)

    def for_one_only(self) -> None:
        self.members.hide()
        self._members_label.hide()

    @property
    def value(self) -> Profile:
        return Profile(
            name=self.name.text(),
            base=required(self.base.value, _("the base initiative")),
            hp=self.hp.value,
            player=self.player.isChecked(),
            hidden=self.hidden.isChecked(),
            languages=tuple(self.languages.text().split(",")),
            wounds=self._wounds,
        )

    def fill(self, profile: Profile | None) -> None:
        shown = profile or Profile("", 0)
        self._wounds = shown.wounds
        self.name.setText(shown.name)
        self.base.value, self.hp.value = profile.base if profile else None, shown.hp
        self.members.value = None
        self.languages.setText(", ".join(map(terms.tongue, shown.languages)))
        self.player.setChecked(shown.player)
        self.hidden.setChecked(shown.hidden)
