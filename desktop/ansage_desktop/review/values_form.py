"""A change of values as the past holds it: for whom, and only those values that changed."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from ansage.language import _
from ansage.notation import profiles
from ansage.notation.words import repeated
from ansage.rules.changes import SetTraits
from ansage.rules.profile import Sort, TraitValue
from ansage.rules.state import Fight
from ansage.wording.traits import TRAIT_WORDS, TraitWords
from ansage_desktop.controls.basics import column, row, with_layout
from ansage_desktop.controls.fields import TextField
from ansage_desktop.controls.pickers import Dropdown
from ansage_desktop.forms.entry_dialog import Incomplete
from ansage_desktop.forms.targets_field import TargetsField
from ansage_desktop.theme import Look

_SETTABLE = [words for words in TRAIT_WORDS if words.trait.sort is not Sort.FLAG]


class ValuesForm(QWidget):
    """A line for each value, and one to spare."""

    edited = Signal()

    def __init__(self, look: Look, fight: Fight, was: SetTraits) -> None:
        super().__init__()
        self.targets = TargetsField(look)
        self.targets.offer(fight, None, friends_first=False)
        self.targets.assume(())
        self.targets.fill(was.who)
        options = [(None, _("Which value…")), *((each, _(each.label)) for each in _SETTABLE)]
        self._lines = [
            (Dropdown[TraitWords | None](_("Which value"), options), TextField(_("New value")))
            for _each in _SETTABLE
        ]
        given = (each for each in _SETTABLE if each.trait.field in was.values)
        for (which, field), words in zip(self._lines, given, strict=False):
            which.value = words
            field.setText(profiles.value_as_typed(words, was.values))
            field.selectAll()
        self._rows = [with_layout(row((which, 1), (field, 1))) for which, field in self._lines]
        with_layout(column(self.targets, *self._rows), self)
        self.first_field: QWidget = self._lines[0][1] if was.values else self.targets
        self.targets.textChanged.connect(self.edited)
        for which, field in self._lines:
            which.currentIndexChanged.connect(self._offer_a_line)
            which.currentIndexChanged.connect(self.edited)
            field.textChanged.connect(self.edited)
        self._offer_a_line()

    def read(self) -> SetTraits:
        if not (who := self.targets.read()):
            raise Incomplete(_("Whom does it affect? Type a name, or click one."))
        values: dict[str, TraitValue] = {}
        for which, field in self._lines:
            if which.value is None and field.text().strip():
                raise Incomplete(_("Choose which value “{typed}” is.").format(typed=field.text()))
            if which.value and which.value.trait.field in values:
                raise repeated(which.currentText())
            if which.value:
                values |= profiles.typed_value(which.value, field.text())
        return SetTraits(who, values)

    def _offer_a_line(self) -> None:
        used = [at for at, (which, field) in enumerate(self._lines) if which.value or field.text()]
        for at, line in enumerate(self._rows):
            line.setVisible(at <= max(used, default=-1) + 1)
