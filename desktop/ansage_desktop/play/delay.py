"""Delaying, with the floor and the order that would result."""

from itertools import groupby

from PySide6.QtCore import QEvent
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QWidget

from ansage import AnsageError, explain
from ansage.history.step import Step
from ansage.language import _, ngettext
from ansage.rules import order
from ansage.rules.delaying import Delay
from ansage.rules.state import ids
from ansage.rules.values import Ids
from ansage.wording import terms
from ansage_desktop.context import Context
from ansage_desktop.controls import keys
from ansage_desktop.controls.basics import Label, hint
from ansage_desktop.controls.fields import NumberField
from ansage_desktop.controls.layouts import row
from ansage_desktop.forms.combatant_picker import CombatantPicker
from ansage_desktop.forms.entry_dialog import EntryDialog, required


class DelayDialog(EntryDialog):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.picker = self.delayer = CombatantPicker(_("Who delays"))
        self.to = NumberField(self.look, _("New initiative"), least=-99)
        self.after = CombatantPicker(_("After whom"))
        self._places: dict[Ids, int | None] = {}
        self.span, self.outlook = hint(self.look), Label("", self.look.cell, wrap=True)
        buttons = self.confirm_or_cancel(_("Delay"))
        place = row(self.to, Label(_("or after"), self.look.cell), (self.after, 1))
        self.lay_out(self.delayer, self.span, place, self.outlook, buttons=buttons)
        self.delayer.currentIndexChanged.connect(self._delayer_changed)
        self.after.currentIndexChanged.connect(self._after_chosen)
        self.to.textChanged.connect(self._edited)
        self.to.installEventFilter(self)

    @property
    def first_field(self) -> QWidget:
        return self.to

    def present(self, who: Ids) -> None:
        waiting = sorted(order.yet_to_act(self.fight), key=order.acting_rank)
        slots = [list(slot) for _rank, slot in groupby(waiting, key=order.acting_rank)]
        groups = [slot for slot in slots if len(slot) > 1]
        some = [list(self.fight.each(who))] if len(who) > 1 and who not in map(ids, groups) else []
        self.delayer.offer_cast(waiting, groups=[*some, *groups])
        self._slots = slots
        self.delayer.value = who
        self._delayer_changed()

    def entry(self) -> Delay:
        return Delay(self.delayer.value, required(self.to.value, _("the initiative to delay to")))

    def eventFilter(self, _to: object, event: QEvent) -> bool:
        """A letter begins the name to go after. As the window's key it would leave the dialog."""
        is_letter = (
            isinstance(event, QKeyEvent) and keys.is_typing(event) and event.text().isalpha()
        )
        if not is_letter or self.to.is_begun:
            return False
        if keys.pressed(event):
            self.after.setFocus()
            QApplication.sendEvent(self.after, event)
        event.accept()
        return True

    def _delayer_changed(self) -> None:
        actors = list(self.fight.each(self.delayer.value))
        lead = actors[0]
        self.set_title_for(actors, ngettext("{who} delays", "{who} delay", len(actors)))
        now, floor = lead.turn.initiative or 0, self.fight.floor(lead)
        text = _(
            "From {now} down to the floor of {floor}, for this round. The announcement stands."
        )
        self.span.set_text(text.format(now=now, floor=floor))
        later = [s for s in self._slots if order.acting_rank(s[0]) > order.acting_rank(lead)]
        self._places = {ids(slot): slot[0].turn.initiative for slot in later}
        labels = [(ids(slot), f"{terms.who(slot)} · {slot[0].turn.initiative}") for slot in later]
        self.after.offer([((), _("Name")), *labels])
        self.after.value = ()
        self.to.start, self.to.value = now, None
        self._edited()

    def _after_chosen(self) -> None:
        if self.after.value and self._places[self.after.value] != self.to.value:
            self.to.value = self._places[self.after.value]

    def _edited(self) -> None:
        self.clear_refusal()
        if self._places.get(self.after.value) != self.to.value:
            there = [who for who, number in self._places.items() if number == self.to.value]
            self.after.value = there[-1] if there else ()
        colours = self.look.colours
        try:
            draft = None if self.to.value is None else self.controller.campaign.plan(self.entry())
        except AnsageError as error:
            self.outlook.set_text(explain(error), colours.accent_text)
            return
        if not isinstance(draft, Step):
            self.outlook.set_text(_("You can also drag a token along the timeline."), colours.muted)
            return
        waiting = [each for each in order.act_order(draft.fight) if not each.turn.outcome]
        ahead = waiting[: ids(waiting).index(self.delayer.value[0])]
        text = _("Acting before that: {who}.") if ahead else _("Nobody acts before that.")
        self.outlook.set_text(text.format(who=terms.who(ahead)), colours.good)
