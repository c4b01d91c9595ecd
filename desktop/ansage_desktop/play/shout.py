"""Shouting, with the words counted as they are typed."""

from PySide6.QtWidgets import QWidget

from ansage.language import _
from ansage.rules import shouting
from ansage.rules.referee import Referee
from ansage.rules.shouting import Shout
from ansage.rules.values import Id, Ids
from ansage.wording import events, terms
from ansage_desktop.context import Context
from ansage_desktop.controls.basics import Label, hint, row
from ansage_desktop.controls.fields import TextField
from ansage_desktop.controls.pickers import Dropdown
from ansage_desktop.forms.combatant_picker import SubjectPicker
from ansage_desktop.forms.entry_dialog import EntryDialog


class ShoutDialog(EntryDialog):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.text = TextField(_("What is shouted"))
        self.shouter = SubjectPicker(_("Who shouts"), self.text)
        self.language = Dropdown[str](_("Language"))
        self.count = Label("", self.look.cell)
        self.listeners = hint(self.look)
        self.lay_out(
            row((self.shouter, 3), (self.language, 2)),
            self.text,
            self.listeners,
            buttons=[self.primary_button(_("Shout")), self.cancel_button()],
            beside_title=self.count,
        )
        self.setTabOrder(self.language, self.shouter)
        self.setTabOrder(self.shouter, self.text)
        self.shouter.currentIndexChanged.connect(self._shouter_changed)
        self.language.currentIndexChanged.connect(self._edited)
        self.text.textChanged.connect(self._edited)

    @property
    def first_field(self) -> QWidget:
        return self.shouter

    def present(self, who: Ids) -> None:
        self.shouter.offer_cast([combatant for combatant in self.fight.cast if combatant.is_up])
        self.language.offer([(each, terms.tongue(each)) for each in shouting.languages(self.fight)])
        self.shouter.value = who[:1]
        self._shouter_changed()
        self.text.setText("")

    def entry(self) -> Shout:
        return Shout(self.shouter.value[0], self.text.text(), self.language.value)

    def point_at(self, combatant: Id) -> None:
        self.shouter.value = (combatant,)

    def _shouter_changed(self) -> None:
        combatant = self.fight.combatants[self.shouter.value[0]]
        self.set_title(_("{who} shouts").format(who=combatant.name))
        self.language.value = combatant.languages[0]
        self._edited()

    def _edited(self) -> None:
        self.clear_refusal()
        fight, colours = self.fight, self.look.colours
        words, most = shouting.count_words(self.text.text()), fight.rules.shout_words
        counted = _("{count} of {most} words").format(count=words, most=most)
        self.count.set_text(
            counted if words <= most else f"⚠ {counted}",
            colours.muted if words <= most else colours.enemy,
        )
        heard = shouting.shouted(
            fight, Shout(self.shouter.value[0], "", self.language.value), Referee()
        )
        self.listeners.set_text(events.listeners(fight, heard))
