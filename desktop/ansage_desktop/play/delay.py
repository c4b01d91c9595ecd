"""Delaying, with how far it may go and the order that would result."""

from itertools import groupby

from PySide6.QtCore import QEvent
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from ansage import AnsageError, explain
from ansage.language import _, ngettext
from ansage.rules import order
from ansage.rules.command import Referee
from ansage.rules.delaying import Delay, delayed
from ansage.rules.evolve import evolve
from ansage.rules.state import Combatant, ids
from ansage.rules.values import Ids
from ansage.wording import terms
from ansage_desktop.controls import keys
from ansage_desktop.controls.basics import Label, hint
from ansage_desktop.controls.layouts import row
from ansage_desktop.controls.pickers import Option, Options
from ansage_desktop.forms.card import Card, Form
from ansage_desktop.forms.names_field import NameField
from ansage_desktop.forms.number_field import NumberField
from ansage_desktop.forms.refusals import required


class DelayForm(Form):
    def __init__(self, card: Card) -> None:
        super().__init__(card)
        look, self.confirms = self.look, _("Delay")
        self.delayer = NameField(look, _("Who delays"))
        self.span, self.outlook = hint(look), hint(look)
        self.to = NumberField(look, _("New initiative"), least=-99)
        self.after = NameField(look, _("After whom"), takes_one=True)
        self.later = Options[Ids](look, _("Those who come later"))
        place = row(self.to, Label(_("or after"), look.cell), (self.after, 1))
        self.lay_out(self.delayer, self.span, place, (self.later, 1), self.outlook)
        self.delayer.textChanged.connect(self._delayer_changed)
        self.after.textChanged.connect(self._after_changed)
        self.later.clicked.connect(lambda: self.after.fill(self.later.value[:1]))
        self.follow(self.to.textChanged, self.after.textChanged, self.delayer.textChanged)
        self.to.textEdited.connect(lambda: self.after.setText(""))
        self.to.installEventFilter(self)

    @property
    def first_field(self) -> QWidget:
        return self.to

    def present(self, who: Ids) -> None:
        self._waiting = sorted(order.yet_to_act(self.fight), key=order.acting_rank)
        self.delayer.offer(self.fight, self._waiting)
        self.delayer.setVisible(not self.is_mending)
        can_delay = self.is_mending or set(who) <= set(ids(self._waiting))
        self.delayer.fill(who if who and can_delay else ids(order.fastest_slot(self._waiting)))
        self._delayer_changed()

    def fill(self, command: Delay) -> None:
        self.to.value = command.to
        self.to.selectAll()

    def entry(self) -> Delay:
        who = self.delayer.read_some()
        self.after.read()
        return Delay(who, required(self.to.value, _("the initiative to delay to"), self.to))

    def point_at(self, who: Ids) -> None:
        (self.delayer if self.delayer.hasFocus() else self.after).point_at(who)

    def eventFilter(self, _to: object, event: QEvent) -> bool:
        """A letter begins the name to go after. As the window's key it would leave the form."""
        if not (isinstance(event, QKeyEvent) and keys.is_typing(event)):
            return False
        if self.to.is_begun or not event.text().isalpha():
            return False
        if keys.pressed(event):
            self.after.type_anew(event.text())
        event.accept()
        return True

    def _delayer_changed(self) -> None:
        self.who = self.delayer.value
        actors = list(self.fight.each(self.who))
        title = ngettext("{who} delays", "{who} delay", len(actors))
        self.title = title.format(who=terms.who(actors)) if actors else _("Who delays")
        later: list[Combatant] = []
        for lead in actors[:1]:
            self.to.start = now = lead.turn.initiative or 0
            text = _("From {now} down to {floor}, for this round. The announcement stands.")
            self.span.set_text(text.format(now=now, floor=self.fight.floor(lead)))
            later = [e for e in self._waiting if order.acting_rank(e) > order.acting_rank(lead)]
        slots = [list(slot) for _rank, slot in groupby(later, key=order.acting_rank)]
        self.later.offer([Option(ids(s), terms.who(s), str(s[0].turn.initiative)) for s in slots])
        self.later.setVisible(not self.is_mending)
        self.after.offer(self.fight, later, _("Name"))
        self.after.fill(())
        self.to.value = None

    def _after_changed(self) -> None:
        if self.after.is_named:
            named = self.fight.each(self.after.value)
            self.to.value = next((each.turn.initiative for each in named), None)

    def display(self) -> None:
        colours, to = self.look.colours, self.to.value
        there = [each for each in self.later.options if each.remark == str(to)]
        self.later.choose(lambda each: [each] == there[-1:])
        if self.is_mending:
            self.outlook.hide()
        elif to is None or not self.who:
            self.outlook.set_text(_("You can also drag a token along the timeline."), colours.muted)
        else:
            try:
                self.outlook.set_text(self._order_after(Delay(self.who, to)), colours.good)
            except AnsageError as error:
                self.outlook.set_text(explain(error), colours.accent_text)

    def _order_after(self, delay: Delay) -> str:
        fight = self.fight
        then = evolve(fight, delayed(fight, list(fight.each(delay.who)), delay, Referee()))
        waiting = [each for each in order.act_order(then) if not each.turn.outcome]
        ahead = waiting[: ids(waiting).index(delay.who[0])]
        text = _("Acting before that: {who}.") if ahead else _("Nobody acts before that.")
        return text.format(who=terms.who(ahead))
