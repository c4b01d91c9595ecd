"""From the live fight to somebody's last turn, without searching the log for it."""

from ansage.history import corrected_turns
from ansage.history.history import History
from ansage.language import _
from ansage.rules.values import Id, Ids
from ansage.views import log
from ansage_desktop.context import Context
from ansage_desktop.controls.basics import hint
from ansage_desktop.forms.combatant_picker import CombatantPicker
from ansage_desktop.forms.entry_dialog import EntryDialog
from ansage_desktop.review.correct import LiveCorrectDialog


class WhoseTurnDialog(EntryDialog):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.set_title(_("Correct the last turn of…"))
        self.picker = self.whose = CombatantPicker(_("Whose turn"))
        self.sentence = hint(self.look)
        self.lay_out(self.whose, self.sentence, buttons=self.confirm_or_cancel(_("Correct…")))
        self.whose.currentIndexChanged.connect(self._show_turn)

    def present(self, who: Ids) -> None:
        """The latest to act come first."""
        past = self.controller.history.past()
        self._steps: dict[Id, int] = {}
        for number in reversed(past.numbers):
            for actor in corrected_turns.actors(past.events(number)):
                self._steps.setdefault(actor, number)
        self.whose.offer_cast(list(self.fight.each(tuple(self._steps))))
        self.whose.value = who
        self._show_turn()

    def submit(self) -> None:
        if self.is_readable():
            who = self.whose.value
            self.controller.seek(self._steps[who[0]])
            self.leads_to.emit(LiveCorrectDialog, who)

    def _show_turn(self) -> None:
        self.clear_refusal()
        history, number = self.controller.history, self._steps[self.whose.value[0]]
        self.sentence.set_text(f"{number}  {log.sentence(history, history.line[number - 1])}")


def has_turn(history: History) -> bool:
    past = history.past()
    return any(corrected_turns.actors(past.events(number)) for number in reversed(past.numbers))
