"""Writing cues: as a list while the fight is prepared, and in the card during play."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from ansage.campaign import plans
from ansage.history.entries import Correct, DeleteStep
from ansage.language import _
from ansage.rules.cues import SetCue
from ansage.rules.events import CueSet
from ansage.rules.state import Fight, ids
from ansage.rules.values import Ids, Moment
from ansage.wording import terms
from ansage_desktop.context import Context, Panel
from ansage_desktop.controls import keys
from ansage_desktop.controls.basics import Button
from ansage_desktop.controls.cells import Text
from ansage_desktop.controls.fields import TextField
from ansage_desktop.controls.layouts import column, row, with_layout
from ansage_desktop.controls.pickers import Dropdown
from ansage_desktop.forms.card import Card, Form
from ansage_desktop.forms.item_list import Item, ItemList
from ansage_desktop.forms.names_field import NameField
from ansage_desktop.forms.number_field import NumberField
from ansage_desktop.forms.refusals import required
from ansage_desktop.theme import Look


class CueFields(QWidget):
    def __init__(self, look: Look) -> None:
        super().__init__()
        moments = (_("In round"), _("At HP or less"), _("Goes down"), _("Completes"))
        self.moment = Dropdown(_("When"), list(zip(Moment, moments, strict=True)))
        self.who, self.number = NameField(look, _("Combatant")), NumberField(look, _("Number"))
        self.text = TextField(_("Cue"), _("What to remind you of"))
        when = row((self.moment, 1), (self.who, 1), self.number)
        with_layout(column(self.text, when), self)
        self.setFocusProxy(self.text)
        self.moment.currentIndexChanged.connect(self._show_what_it_needs)

    def offer(self, fight: Fight) -> None:
        """Opponents come first, since cues are mostly about them."""
        everyone = sorted(fight.everyone, key=lambda each: each.profile.player)
        self.who.offer(fight, everyone)
        self.who.assume(ids(each for each in everyone if each.slot == everyone[0].slot))

    def fill(self, fight: Fight, cue: SetCue | None) -> None:
        cue = cue or SetCue("", Moment.ROUND, number=fight.round + 1)
        self.offer(fight)
        self.who.fill(cue.about)
        self.moment.value, self.number.value = cue.moment, cue.number
        self.text.setText(cue.text)
        self._show_what_it_needs()

    def read(self) -> SetCue:
        about = () if self.who.isHidden() else self.who.read_some()
        field = self.number
        number = 0 if field.isHidden() else required(field.read(), _("Number"), field)
        return SetCue(self.text.text(), self.moment.value, about, number)

    def _show_what_it_needs(self) -> None:
        self.who.setVisible(self.moment.value is not Moment.ROUND)
        self.number.setVisible(self.moment.value in (Moment.ROUND, Moment.HP))


class CueForm(Form):
    def __init__(self, card: Card) -> None:
        super().__init__(card)
        self.title, self.fields = _("A cue for you"), (fields := CueFields(self.look))
        self.lay_out(fields)
        self.setFocusProxy(fields)
        self.follow(fields.moment.currentIndexChanged, fields.number.textChanged)
        self.follow(fields.who.textChanged, fields.text.textChanged)

    def present(self, who: Ids) -> None:
        self.fields.fill(self.fight, None)

    def fill(self, command: SetCue) -> None:
        self.fields.fill(self.fight, command)

    def point_at(self, who: Ids) -> None:
        self.fields.who.point_at(who)

    def entry(self) -> SetCue:
        return self.fields.read()


class CueList(Panel):
    """Out of sight until the fight has a cue, or one is being written."""

    _written: int | None = None
    """The step of the cue whose fields are open, and 0 for a new one."""

    def __init__(self, context: Context, attempt: Callable[[Callable[[], object]], bool]) -> None:
        super().__init__(context)
        look, self._attempt = context.look, attempt
        self._cues: dict[int, CueSet] = {}
        self.list = ItemList[int](look, _("Cues"), 0, _("+ Cue"), self._keep_only)
        self.list.rows_in_view, ink = 5, look.colours.accent_text
        self.list.add_opener(lambda step: Text(self._moment(step), ink), self.write, 0)
        self.list.add_opener(lambda step: self._cues[step].text, self.write)
        self.add = Button(_("+ Cue"), lambda: self.write((0, 0)), role="flat")
        """For the owner to place. It stands in for the empty list."""
        self.fields = CueFields(look)
        save = Button(_("Save"), self.finish_editing, "⏎")
        buttons = column(Button(_("Cancel"), self._close), save)
        self._editor = with_layout(row((self.fields, 1), buttons))
        with_layout(column(self.list, self._editor), self)
        keys.bind(self._editor, {"Esc": self._close, "Return": self.finish_editing})

    def display(self) -> None:
        self._cues = plans.cues(self.controller.history)
        self.fields.offer(self.controller.history.fight)
        steps, is_written = list(self._cues), self._written is not None
        self.list.show_items(steps, steps.index(self._written) if self._written in steps else None)
        self.list.setVisible(bool(steps))
        self.add.setVisible(not (steps or is_written))
        self._editor.setVisible(is_written)
        self.setVisible(bool(steps) or is_written)

    def write(self, chosen: Item[int]) -> None:
        if self.finish_editing():
            _place, self._written = chosen
            self.fields.fill(self.controller.history.fight, self._saved)
            self.display()
            self.fields.setFocus()

    def finish_editing(self) -> bool:
        if self._written is not None and self.fields.text.text().strip():
            return self._attempt(self._save)
        self._close()
        return True

    @property
    def _saved(self) -> SetCue | None:
        return SetCue.recall(self._cues[self._written]) if self._written in self._cues else None

    def _moment(self, step: int) -> str:
        return terms.moment(self.controller.history.fight, self._cues[step])

    def _save(self) -> None:
        if (cue := self.fields.read()) != self._saved:
            self.controller.enter(Correct(self._written, cue) if self._written else cue)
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
        self._attempt(lambda: self.controller.enter(*gone))
