"""Delaying, with the floor and the order that would result."""

from itertools import groupby

from PySide6.QtWidgets import QWidget

from ansage import AnsageError, explain
from ansage.history.step import Step
from ansage.language import _, ngettext
from ansage.rules import order
from ansage.rules.delaying import Delay
from ansage.rules.state import ids
from ansage.rules.values import Ids
from ansage.wording import terms
from ansage_desktop.context import Context
from ansage_desktop.controls.basics import Label, hint
from ansage_desktop.controls.fields import NumberField
from ansage_desktop.controls.layouts import row
from ansage_desktop.controls.pickers import Dropdown
from ansage_desktop.forms.combatant_picker import CombatantPicker
from ansage_desktop.forms.entry_dialog import EntryDialog, required


class DelayDialog(EntryDialog):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.picker = self.delayer = CombatantPicker(_("Who delays"))
        self.to = NumberField(self.look, _("New initiative"), least=-99)
        self.after = Dropdown[int | None](_("After whom"))
        self.span, self.outlook = hint(self.look), Label("", self.look.cell, wrap=True)
        buttons = self.confirm_or_cancel(_("Delay"))
        self.lay_out(
            self.delayer, self.span, row(self.to, (self.after, 1)), self.outlook, buttons=buttons
        )
        self.delayer.currentIndexChanged.connect(self._delayer_changed)
        self.after.activated.connect(self._after_chosen)
        self.to.textChanged.connect(self._edited)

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

    def _delayer_changed(self) -> None:
        actors = list(self.fight.each(self.delayer.value))
        lead = actors[0]
        self.set_title_for(actors, ngettext("{who} delays", "{who} delay", len(actors)))
        now, floor = lead.turn.initiative or 0, self.fight.floor(lead)
        text = _(
            "From {now} down to the floor of {floor}, for this round. The announcement stands."
        )
        self.span.set_text(text.format(now=now, floor=floor))
        places: list[tuple[int | None, str]] = [(None, _("or after…"))]
        for slot in self._slots:
            if order.acting_rank(slot[0]) > order.acting_rank(lead):
                number, label = slot[0].turn.initiative, _("after {who} ({number})")
                places.append((number, label.format(who=terms.who(slot), number=number)))
        self.after.offer(places)
        self.to.start, self.to.value = now, None
        self._edited()

    def _after_chosen(self) -> None:
        self.to.value = self.after.value

    def _edited(self) -> None:
        self.clear_refusal()
        if self.after.value != self.to.value:
            self.after.value = self.to.value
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
