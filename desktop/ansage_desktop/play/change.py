"""Changing values from now on. Unlike a correction, it leaves the past as it was."""

from PySide6.QtWidgets import QWidget

from ansage.language import _
from ansage.rules.calls import SetTraits
from ansage.rules.values import Ids
from ansage_desktop.forms.card import Card, Form, Incomplete
from ansage_desktop.forms.change_form import ChangeForm
from ansage_desktop.forms.names_field import NameField


class ChangeDialog(Form):
    def __init__(self, card: Card) -> None:
        super().__init__(card)
        self.title = _("Change from now on")
        self.whom, self.form = NameField(self.look, _("Combatants")), ChangeForm(self.look)
        self.lay_out(self.whom, self.form)
        self.whom.textChanged.connect(self._follow)
        self.form.edited.connect(self.edited)

    @property
    def first_field(self) -> QWidget:
        return self._first

    def present(self, who: Ids) -> None:
        self._first: QWidget = self.whom
        self.whom.offer(self.fight, self.fight.cast)
        self.whom.assume(())
        self.whom.fill(who)
        self.form.fill(self.fight, list(self.fight.each(who)))

    def fill(self, command: object) -> None:
        assert isinstance(command, SetTraits)
        self.present(command.who)
        self._first = self.form.give(command.values) or self.whom

    def entry(self) -> SetTraits:
        if not self.whom.read():
            raise Incomplete(_("Whom does it affect? Type a name, or click one."))
        return self.form.value

    def point_at(self, who: Ids) -> None:
        self.whom.point_at(who)

    def _follow(self) -> None:
        self.form.transfer(self.fight, list(self.fight.each(self.whom.value)))
        self.edited.emit()
