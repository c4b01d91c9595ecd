"""Shouting, with the words counted as they are typed."""

from msgspec.structs import replace

from ansage.language import _
from ansage.rules import shouting
from ansage.rules.referee import Referee
from ansage.rules.shouting import Shout
from ansage.rules.values import Ids
from ansage.wording import events, terms
from ansage_desktop.context import Context
from ansage_desktop.controls.basics import Label, hint
from ansage_desktop.controls.fields import TextField
from ansage_desktop.controls.layouts import row
from ansage_desktop.controls.pickers import Dropdown
from ansage_desktop.forms.audience import show_eye
from ansage_desktop.forms.combatant_picker import SubjectPicker
from ansage_desktop.forms.entry_dialog import EntryDialog


class ShoutDialog(EntryDialog):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.text = TextField(_("What is shouted"))
        show_eye(
            self.text, self.look, _("Players see this if one of their characters understands it.")
        )
        self.picker = self.shouter = SubjectPicker(_("Who shouts"), self.text)
        self.language = Dropdown[str](_("Language"))
        self.count = Label("", self.look.cell)
        self.listeners = hint(self.look)
        parts = (row((self.shouter, 3), (self.language, 2)), self.text, self.listeners)
        self.lay_out(*parts, buttons=self.confirm_or_cancel(_("Shout")), beside_title=self.count)
        self.setTabOrder(self.language, self.shouter)
        self.setTabOrder(self.shouter, self.text)
        self.shouter.currentIndexChanged.connect(self._shouter_changed)
        self.language.currentIndexChanged.connect(self._edited)
        self.text.textChanged.connect(self._edited)

    def present(self, who: Ids) -> None:
        self.shouter.offer_cast([each for each in self.fight.cast if each.is_up])
        self.language.offer(
            [(each, terms.language(each)) for each in shouting.languages(self.fight)]
        )
        self.shouter.value = who[:1]
        self._shouter_changed()
        self.text.setText("")

    def entry(self) -> Shout:
        return Shout(self.shouter.value[0], self.text.text(), self.language.value)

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
        self.count.set_text(counted, colours.muted)
        if words > most:
            self.count.warn_or_hide(counted, colours.enemy)
        heard = shouting.shouted(fight, replace(self.entry(), text=""), Referee())
        self.listeners.set_text(events.listeners(fight, heard))
