"""Writing cues: as a list while the fight is prepared, and in the card during play."""

from collections.abc import Callable

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QWidget

from ansage.campaign import preparing
from ansage.history.entries import Correct, DeleteStep
from ansage.language import _
from ansage.rules.cues import SetCue
from ansage.rules.state import Fight, ids
from ansage.rules.values import Ids, Moment
from ansage.wording import terms
from ansage_desktop.context import Context
from ansage_desktop.controls import keys
from ansage_desktop.controls.basics import Button
from ansage_desktop.controls.cells import Text
from ansage_desktop.controls.fields import TextField
from ansage_desktop.controls.layouts import column, row, with_layout
from ansage_desktop.controls.pickers import Dropdown
from ansage_desktop.forms.card import Card, Form, required
from ansage_desktop.forms.item_list import Item, ItemList
from ansage_desktop.forms.number_field import NumberField
from ansage_desktop.theme import Look


class CueFields(QWidget):
    def __init__(self, look: Look) -> None:
        super().__init__()
        moments = (_("In round"), _("At HP or less"), _("Goes down"), _("Completes"))
        self.moment = Dropdown(_("When"), list(zip(Moment, moments, strict=True)))
        self.who, self.number = Dropdown[Ids](_("Combatant")), NumberField(look, _("Number"))
        self.text = TextField(_("Cue"), _("What to remind you of"))
        when = row((self.moment, 1), (self.who, 1), self.number)
        with_layout(column(when, self.text), self)
        self.setFocusProxy(self.moment)
        self.moment.currentIndexChanged.connect(self._show_what_it_needs)

    def fill(self, fight: Fight, cue: SetCue | None) -> None:
        """Opponents come first, since cues are mostly about them."""
        everyone = sorted(fight.everyone, key=lambda each: each.profile.player)
        slots = (ids(fight.members(slot)) for slot in dict.fromkeys(e.slot for e in everyone))
        cue = cue or SetCue("", Moment.ROUND, number=fight.round + 1)
        offered = dict.fromkeys(filter(None, (cue.about, *slots)))
        self.who.offer([(each, terms.who(fight.each(each))) for each in offered])
        self.who.value, self.moment.value, self.number.value = cue.about, cue.moment, cue.number
        self.text.setText(cue.text)
        self._show_what_it_needs()

    def read(self) -> SetCue:
        about = self.who.value if self.who.options and not self.who.isHidden() else ()
        number = 0 if self.number.isHidden() else required(self.number.read(), _("Number"))
        return SetCue(self.text.text(), self.moment.value, about, number)

    def _show_what_it_needs(self) -> None:
        self.who.setVisible(self.moment.value is not Moment.ROUND)
        self.number.setVisible(self.moment.value in (Moment.ROUND, Moment.HP))


class CueForm(Form):
    def __init__(self, card: Card) -> None:
        super().__init__(card)
        self.title, self.fields = _("A cue for you"), CueFields(self.look)
        self.lay_out(self.fields)
        self.fields.text.textChanged.connect(self.edited)

    @property
    def first_field(self) -> QWidget:
        return self.fields

    def present(self, who: Ids) -> None:
        self.fields.fill(self.fight, None)

    def fill(self, command: object) -> None:
        assert isinstance(command, SetCue)
        self.fields.fill(self.fight, command)

    def entry(self) -> SetCue:
        return self.fields.read()


class CueList(QWidget):
    """Out of sight until the fight has a cue, or one is being written."""

    _written: int | None = None
    """The place in the list of the cue whose fields are open."""

    def __init__(self, context: Context, attempt: Callable[[Callable[[], object]], bool]) -> None:
        super().__init__()
        look, self._controller, self._attempt = context.look, context.controller, attempt
        self._step = 0
        self.list = ItemList[int](look, _("Cues"), 0, _("+ Cue"), self._keep_only)
        self.list.rows_in_view = 5
        self.list.add_opener(
            lambda n: Text(self._moment(n), look.colours.accent_text), self.write, 0
        )
        self.list.add_opener(lambda step: self._cue(step).text, self.write)
        self.add = Button(_("+ Cue"), lambda: self.write((len(self.list.items), 0)), role="flat")
        """For the owner to place. It stands in for the empty list."""
        self.fields = CueFields(look)
        buttons = column(
            Button(_("Cancel"), self._close), Button(_("Save"), self.finish_editing, "⏎")
        )
        self._editor = with_layout(row((self.fields, 1), buttons))
        with_layout(column(self.list, self._editor), self)

    def display(self) -> None:
        steps = list(preparing.cues(self._controller.history))
        self.list.show_items(steps, self._written)
        self.list.setVisible(bool(steps))
        self.add.setVisible(not steps and self._written is None)
        self._editor.setVisible(self._written is not None)
        self.setVisible(bool(steps) or self._written is not None)

    def write(self, chosen: Item[int]) -> None:
        if self.finish_editing():
            self._written, self._step = chosen
            history = self._controller.history
            self.fields.fill(history.fight, self._cue(self._step) if self._step else None)
            self.display()
            self.fields.setFocus()

    def finish_editing(self) -> bool:
        if self._written is not None and self.fields.text.text().strip():
            return self._attempt(self._save)
        self._close()
        return True

    def event(self, event: QEvent) -> bool:
        """The keys that its fields pass on."""
        if self._written is not None and keys.is_escape(event):
            event.accept()
            if keys.pressed(event):
                self._close()
        elif self._written is not None and keys.is_enter(event):
            self.finish_editing()
        else:
            return super().event(event)
        return True

    def _cue(self, step: int) -> SetCue:
        return SetCue.recall(preparing.cues(self._controller.history)[step])

    def _moment(self, step: int) -> str:
        history = self._controller.history
        return terms.moment(history.fight, preparing.cues(history)[step])

    def _save(self) -> None:
        cue, step = self.fields.read(), self._step
        if not step or cue != self._cue(step):
            self._controller.enter(Correct(step, cue) if step else cue)
        self._close()

    def _close(self) -> None:
        had_focus = self._editor.isAncestorOf(self.window().focusWidget() or self)
        self._written = None
        self.display()
        if had_focus:
            (self.list if self.list.items else self.add).setFocus()
            self.list.selectRow(len(self.list.items))

    def _keep_only(self, steps: tuple[int, ...]) -> None:
        self._written = None
        gone = [DeleteStep(each) for each in self.list.items if each not in steps]
        self._attempt(lambda: self._controller.enter(*gone))
