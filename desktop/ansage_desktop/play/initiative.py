"""Initiative, entered as it is called out: "tj7" is Tjark's 7, and a bare 7 the next one's."""

import re
from functools import partial

from PySide6.QtGui import QKeyEvent

from ansage.language import _, ngettext
from ansage.notation import names
from ansage.notation.words import Unreadable, amount
from ansage.rules import order
from ansage.rules.initiative import Roll, Surprise
from ansage.rules.state import Combatant, Fight, grouped, ids
from ansage.rules.values import Id, Ids, Phase
from ansage.wording import terms
from ansage_desktop.controls import keys
from ansage_desktop.controls.basics import hint
from ansage_desktop.controls.fields import TextField
from ansage_desktop.controls.layouts import row, with_layout
from ansage_desktop.controls.notice import Offer
from ansage_desktop.controls.pickers import Option, Options, Pad
from ansage_desktop.forms.card import Card, Foot, Form
from ansage_desktop.forms.names_field import NamingForm
from ansage_desktop.forms.refusals import Incomplete, required

ROLL_OTHERS, ROLL_ALL, ARRIVE = "*", "#", "+"
"""These keys are no letters, since every letter may begin a name."""

_CALLED_OUT = re.compile(r"(?P<name>.*?)\s*(?P<total>=)?\s*(?P<number>[-−]?\d[-−+\d]*)?\s*")
_MOST_FACES, _MOST_IN_A_ROW = 24, 12


class InitiativeForm(Form):
    def __init__(self, card: Card) -> None:
        super().__init__(card)
        self.title = _("Initiative")
        self._waiting: dict[Id, Combatant] = {}
        """One of each slot that has yet to roll."""
        self._next = Id(0)
        """The slot that a bare number is for."""
        self.line = _CallField(_("Name and die"))
        self.faces = Pad(self.look.body, self._pick_face)
        self.slots = Options[Id](self.look, _("Who rolls"))
        self.surprised = hint(self.look, colour=self.look.colours.accent_text)
        surprise = self.link(_("Surprise"), partial(card.open, SurpriseForm))
        self._links = with_layout(row(surprise, None, self.link_to(_("Add a combatant…"), "add")))
        self.arrival = self.link("", partial(self.context.actions.trigger, "arrive"), ARRIVE, "")
        self.bind(ROLL_OTHERS, self._roll_for_others)
        self.bind(ROLL_ALL, self._roll_for_all)
        below = (self.surprised, self.arrival, self._links)
        self.lay_out(self.line, self.faces, (self.slots, 1), *below)
        self.setFocusProxy(self.line)
        keys.bind(self, keys.up_and_down(self._move_by), lambda: not self.is_mending)
        self.line.textChanged.connect(self._follow_the_line)
        self.slots.clicked.connect(lambda: self._go_to(self.slots.value))

    @property
    def stays_open(self) -> bool:
        return bool(order.yet_to_roll(self.fight)) and self.fight.phase is Phase.ANNOUNCING

    def present(self, who: Ids) -> None:
        self.line.fight = fight = self.fight
        self.who, self._earlier = (), who if self.is_mending else ()
        missing = list(fight.each(self._earlier)) or order.yet_to_roll(fight)
        self._waiting = {each.slot: each for each in missing}
        up = [each for each in fight.cast if each.is_up]
        everyone = {each.slot: each for each in up if not each.turn.surprised} | self._waiting
        is_due = fight.phase is Phase.INITIATIVE and not self.is_mending
        self.slots.offer(list(map(_option, (everyone if is_due else self._waiting).values())))
        surprised = terms.who(each for each in up if each.turn.surprised and is_due)
        told = _("Surprised, and so without a roll: {who}")
        self.surprised.set_text_or_hide(surprised and told.format(who=surprised))
        self._links.setVisible(is_due)
        arrives = ngettext("{who} arrives", "{who} arrive", len(fight.due_to_arrive))
        self.arrival.set_text(arrives.format(who=terms.who(fight.due_to_arrive)))
        self.arrival.setVisible(is_due and bool(fight.due_to_arrive))
        self.slots.setVisible(not self.is_mending)
        faces = fight.rules.die_results
        self.faces.setVisible(len(faces) <= _MOST_FACES and not self.is_mending)
        rows = 1 if len(faces) <= _MOST_IN_A_ROW else 2
        self.faces.offer(faces[:_MOST_FACES], -(-len(faces) // rows))
        self.aside = _("{die}, or a total such as =21").format(die=terms.die(fight.rules.die))
        after = 0 if len(self._waiting) == len(everyone) else self._next
        self._go_to(min(self._waiting, key=lambda slot: (slot < after, slot)))

    def fill(self, command: Roll) -> None:
        self.line.setText(f"={command.total}" if command.die is None else str(command.die))
        self.line.selectAll()

    def entry(self) -> Roll:
        name, is_total, number = self._called_out()
        who = self._earlier or (self._named(name).id,)
        number = required(number or None, _("the result of the die"))
        value = -amount(number[1:], _("Die")) if number[0] in "-−" else amount(number, _("Die"))
        return Roll(who, total=value) if is_total else Roll(who, value)

    def foot(self) -> Foot:
        why_not = "" if self._others else _("Only player characters have yet to roll.")
        others = Offer(_("Roll NPCs"), self._roll_for_others, ROLL_OTHERS, why_not)
        everyone = Offer(_("Roll all"), self._roll_for_all, ROLL_ALL)
        last = self.cancel() if self.card.is_opened_by_hand else everyone
        return [self.confirm(_("Enter")), others, None, last]

    def submit(self) -> None:
        """With a name alone, the next number is that one's."""
        name, _is_total, number = self._called_out()
        if name and not number:
            self._go_to(self._named(name).slot)
        elif not number:
            self.context.actions.say(_("Type the die first."))
        else:
            self.card.send(self.entry())

    def point_at(self, who: Ids) -> None:
        if not self.is_mending:
            self._go_to(self.fight.combatants[who[0]].slot)

    def _move_by(self, by: int) -> None:
        waiting = sorted(self._waiting)
        self._go_to(waiting[(waiting.index(self._next) + by) % len(waiting)])

    @property
    def _others(self) -> Ids:
        return ids(each for each in order.yet_to_roll(self.fight) if not each.profile.player)

    def _roll_for_others(self) -> None:
        if not self._others:
            raise Incomplete(_("Only player characters have yet to roll."))
        self.card.send(Roll(self._others))

    def _roll_for_all(self) -> None:
        self.card.send(Roll(ids(order.yet_to_roll(self.fight))))

    def _called_out(self) -> tuple[str, bool, str]:
        """A name that ends in a number, such as "Wolf 2", has a space before its die."""
        parts = _CALLED_OUT.fullmatch(self.line.text().strip())
        assert parts
        if self.is_mending and parts["name"]:
            return "", False, self.line.text()
        return parts["name"], bool(parts["total"]), parts["number"] or ""

    def _named(self, name: str) -> Combatant:
        """First the heroes who have yet to roll, since they call out, and then the others who do.

        For anybody else, the rules will say why not.
        """
        if not name:
            return self._waiting[self._next]
        among = names.only(self.fight, order.yet_to_roll(self.fight))
        fitting = [each.members[0] for each in names.matches(among, name, loosely=True)]
        if len(heroes := [each for each in fitting if each.profile.player]) == 1:
            return heroes[0]
        return names.find(among if fitting else self.fight, name, loosely=True).members[0]

    def _go_to(self, slot: Id) -> None:
        self._next = slot if slot in self._waiting else self._next
        placeholder = _("The die of {name}, or first another name")
        self.line.setPlaceholderText(placeholder.format(name=_name(self._waiting[self._next])))
        self.line.setText("")
        self._follow_the_line()

    def _follow_the_line(self) -> None:
        try:
            self.slots.value = self._named(self._called_out()[0]).slot
        except Unreadable:
            self.slots.clearSelection()
        self.edited.emit()

    def _pick_face(self, place: int) -> None:
        face = self.fight.rules.die_results[place]
        self.line.setText(f"{self._called_out()[0]} {face}".lstrip())
        self.card.attempt(self.submit)


class SurpriseForm(NamingForm[Ids]):
    """A whole side, or any who are named."""

    def __init__(self, card: Card) -> None:
        super().__init__(card, _("Who is surprised?"), _("Side"))
        self.confirms = _("They sit this round out")
        self.options.chosen_changed.connect(lambda: self.whom.fill(self.options.value))

    def present(self, who: Ids) -> None:
        waiting = sorted(order.yet_to_roll(self.fight), key=lambda each: each.profile.player)
        sides = grouped(waiting, lambda each: each.side)
        self.whom.offer(self.fight, waiting)
        self.options.offer([Option(ids(each), terms.side(side)) for side, each in sides.items()])
        self.whom.fill(self.options.value)

    def entry(self) -> Surprise:
        return Surprise(tuple(sorted(self.whom.read_some())))


class _CallField(TextField):
    """A first key that begins neither a name nor a number is the window's."""

    fight, is_terse = Fight(), True

    def needs(self, key: QKeyEvent) -> bool:
        if self.is_begun or not keys.is_typing(key) or key.text() in "0123456789=-− ":
            return super().needs(key)
        return bool(names.matches(self.fight, key.text(), loosely=True))


def _name(combatant: Combatant) -> str:
    return combatant.profile.name if combatant.group else combatant.name


def _option(combatant: Combatant) -> Option[Id]:
    rolled = combatant.turn.rolled
    remark = f"{combatant.profile.base} + …" if rolled is None else f"✓ {rolled}"
    return Option(combatant.slot, _name(combatant), remark, is_faded=rolled is not None)
