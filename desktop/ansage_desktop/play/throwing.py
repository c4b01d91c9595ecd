"""What Ansage throws: the dice of a turn, which the GM confirms, and dice for anything else."""

import re
from contextlib import suppress

from msgspec.structs import replace
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QWidget

from ansage import AnsageError
from ansage.language import _
from ansage.notation.throws import AGAINST
from ansage.notation.words import amount
from ansage.rules.dice import Dice, stored_amount
from ansage.rules.events import DiceThrown
from ansage.rules.state import ids
from ansage.rules.throwing import Resolve, ThrowDice, ThrowTurn, proposing
from ansage.rules.values import Blow, Id, Ids
from ansage.wording import dice, terms
from ansage_desktop.controls import keys
from ansage_desktop.controls.basics import Label, captioned, hint, tooltip
from ansage_desktop.controls.fields import TextField
from ansage_desktop.controls.layouts import column, discard, row, with_layout
from ansage_desktop.controls.pickers import Pad
from ansage_desktop.forms.card import Card, Foot, Form
from ansage_desktop.forms.names_field import NameField, opponents_first
from ansage_desktop.forms.number_field import DiceField, NumberField
from ansage_desktop.forms.refusals import Incomplete
from ansage_desktop.play.dice import Throw, throws_of
from ansage_desktop.play.turn import ActingForm, TurnForm, about_target

_USUAL_DICE = (4, 6, 8, 10, 12, 20, 100)


class ThrownForm(ActingForm):
    """The GM unticks what is dodged at the table, and Enter takes all these turns."""

    def __init__(self, card: Card) -> None:
        super().__init__(card)
        look = self.look
        self._spared = set[object]()
        self._typed = ""
        """The digits that have unticked blows since the last Enter."""
        self.targets = NameField(look, _("Targets"))
        self.outcome, self.advice = hint(look, colour=look.colours.text), hint(look)
        by_hand = self.link(_("Change or add"), self._by_hand, ";")
        below = (row((self.outcome, 1), by_hand), row(self.guard, None), self.advice)
        self.lay_out(self.numbers, self.throws, self.targets, *below)
        self.throws.installEventFilter(self)
        self.targets.installEventFilter(self)
        self.follow(self.targets.textChanged, self.throws.chosen_changed)

    @property
    def first_field(self) -> QWidget:
        return self.throws if self.targets.isHidden() else self.targets

    def present(self, who: Ids) -> None:
        fight, actors = self.fight, proposing(self.fight, who)
        self._blows, first, self._typed = throws_of(actors), actors[0], ""
        blow = first.turn.throws[0].blow
        target = fight.find(blow.target)
        self._introduce(actors, first, blow.target)
        self.numbers.setVisible(first.attacks or bool(blow.dice))
        has_one_target = all(each.target == blow.target for each in self._blows)
        self.numbers.dodge.setVisible(has_one_target)
        self.aside = self.aside if has_one_target else ""
        self.targets.offer(fight, opponents_first(fight.cast, first))
        self.targets.setVisible(any(not each.target for each in self._blows))
        self.targets.takes_one = first.attacks
        self.targets.fill(())
        numbers = [each.by.number for each in self._blows]
        is_by_member = len(set(numbers)) == len(numbers) > 1
        self._digits = numbers if is_by_member else list(range(1, len(numbers) + 1))
        advice = _("Untick what misses after all: with its number, Space or a click.")
        if max(self._digits) > 9:
            self._digits, advice = [], _("Untick what misses after all: with Space or a click.")
        told = [advice] if self.targets.isHidden() else []
        self.advice.set_text("\n".join([*told, *about_target(fight, target)]))
        self.throws.clearSelection()

    def entry(self) -> Resolve | ThrowTurn:
        ticked = self._as_ticked()
        if not self._throws_again(ticked):
            return ticked
        undecided = dict.fromkeys(each.by.id for each in self._blows if not each.target)
        return ThrowTurn(tuple(undecided), tuple(map(Blow, ticked.targets)))

    def _throws_again(self, ticked: Resolve) -> bool:
        """For a dodge that is yet to come, or to share several targets out among the blows."""
        return self._is_split(ticked.targets) or bool(ticked.yet_to_dodge(self.fight))

    def _is_split(self, targets: Ids) -> bool:
        open_blows = [each for each in self._blows if not each.target and each.by.attacks]
        return len(targets) > 1 and len(open_blows) > 1

    def submit(self) -> None:
        """A number and Enter is a hit in any other turn, so here it may be meant as damage."""
        typed, self._typed = self._typed, ""
        if typed[1:] or (typed and not any(map(self._is_ticked, self._blows))):
            text = _("“{typed}” has unticked, and is no damage. Enter confirms, and ; changes it.")
            raise Incomplete(text.format(typed=typed))
        super().submit()

    def _as_ticked(self) -> Resolve:
        numbered = enumerate(self._blows, 1)
        spared = tuple(n for n, each in numbered if each.can_hit and not self._is_ticked(each))
        is_open = any(self._is_ticked(e) and not e.target for e in self._blows)
        return Resolve(self.who, self.targets.read_some() if is_open else self._missed, spared)

    @property
    def _missed(self) -> Ids:
        """A blow that misses still has its target, and may take the attacker to their place."""
        named = self.targets.value
        return () if named[1:] else named

    def strike_guard(self) -> None:
        """The dice stay as they fell. A chosen line goes on to the next guard, and then back."""
        if (throw := self._guarded) is None:
            raise Incomplete(_("Nobody guards the target."))
        aimed_at = _aimed_at(throw)
        targets = [*ids(self.fight.guards(aimed_at)), aimed_at]
        after = targets.index(throw.target) + 1 if throw.target in targets else 0
        self._redirect(throw, targets[after % len(targets)])

    def _redirect(self, throw: Throw, target: Id) -> None:
        blows = [each.blow for each in throw.by.turn.throws]
        blows[throw.place] = replace(blows[throw.place], target=target, dodge=())
        self.card.send(ThrowTurn((throw.by.id,), tuple(blows)))

    @property
    def _guarded(self) -> Throw | None:
        """The chosen blow, or else the first that is ticked and still goes for the one guarded."""
        landing = (e for e in self._blows if self._is_ticked(e) and e.target == _aimed_at(e))
        blows = self.throws.chosen or landing
        return next((e for e in blows if _aimed_at(e) and self.fight.guards(_aimed_at(e))), None)

    def point_at(self, who: Ids) -> None:
        """One of several blows may go to anyone. Any other click may only be a look."""
        if not self.targets.isHidden():
            self.targets.point_at(who)
            return
        for throw in self.throws.chosen:
            if throw.by.strikes > 1 and who[0] not in (throw.target, throw.by.id):
                self._redirect(throw, who[0])

    def eventFilter(self, field: object, event: QEvent) -> bool:
        typed = keys.typed(event)
        if field is self.targets:
            if typed == ";":
                self.card.attempt(self._by_hand)
            return typed == ";"
        if typed.isdecimal() and int(typed) in self._digits:
            throw = self._blows[self._digits.index(int(typed))]
            self._typed += typed
            self._tick([throw], not self._is_ticked(throw))
        elif typed.isdecimal():
            # The card says that it went nowhere, and holds up the next Enter.
            event.ignore()
        return typed.isdecimal()

    def _mark(self, throw: Throw) -> object:
        """A tick outlasts a shout, a wound or a dodge in between, but not a new throw."""
        faces = throw.thrown.blow.dice, throw.thrown.blow.amount
        return self.controller.history, self.fight.round, throw.by.id, throw.place, faces

    def _is_ticked(self, throw: Throw) -> bool:
        return throw.can_hit and self._mark(throw) not in self._spared

    def _tick(self, throws: list[Throw], is_set: bool) -> None:
        if is_set and not all(each.can_hit for each in throws):
            self.context.actions.say(_("That blow has missed. “Change or add” can make it a hit."))
        (self._spared.difference_update if is_set else self._spared.update)(map(self._mark, throws))
        self.refresh()

    def _miss(self) -> None:
        self.card.send(Resolve(self.who, self._missed, tuple(range(1, len(self._blows) + 1))))

    def _by_hand(self) -> TurnForm:
        """The chosen line's turn, or else the first, with what its throw proposes filled in."""
        actor = (self.throws.chosen or self._blows)[0].by
        own = (each for each in self._blows if each.by is actor)
        spared = tuple(each.place + 1 for each in own if not self._is_ticked(each))
        # Only the effect in the fields can do without its target.
        is_open = any(not each.blow.target for each in actor.turn.throws[1:])
        targets = self.targets.read_some() if is_open else self.targets.value
        targets = targets[:1] if actor.attacks else targets
        [turn] = Resolve((actor.id,), targets, spared).turns(self.fight)
        form = self.card.open(TurnForm, turn.who)
        form.editor.fill(turn.effects)
        self.card.focus()
        return form

    def display(self) -> None:
        named, guarded = self.targets.value, self._guarded
        target = self._blows[0].target or (named[0] if len(named) == 1 else None)
        self.numbers.display(self.fight, list(self.fight.each(self.who)), self.fight.find(target))
        self.throws.show_throws(self.fight, self._blows, self._is_ticked, self._tick, named)
        self.guard.setVisible(guarded is not None)
        if guarded:
            guards = terms.who(self.fight.guards(_aimed_at(guarded)))
            text = _("{name} strikes the guard: {who}")
            self.guard.set_text(text.format(name=guarded.by.name, who=guards))
        after, dodges_first, is_known = self.fight, False, False
        with suppress(AnsageError):
            dodges_first = self._throws_again(ticked := self._as_ticked())
            after, is_known = ticked.wounds(self.fight), True
        again = _("Share them out") if self._is_split(named) else _("Throw the dodge")
        self.confirms = again if dodges_first else _("Carry out")
        struck = {each.target for each in self._blows} | set(named)
        pairs = ((each, after.combatants[each.id]) for each in self.fight.cast if each.id in struck)
        told = (
            f"{was.name}: {was.hp} → {now.hp}"
            + ("" if now.is_up else f", {terms.standing(now.standing).lower()}")
            for was, now in pairs
            if now.hp is not None and is_known and not dodges_first
        )
        self.outcome.set_text("\n".join(told))


def _aimed_at(throw: Throw) -> Id:
    """Whom the attack was announced on, or 0."""
    action = throw.by.turn.announcement
    return Id(action.target or 0 if action and throw.by.attacks else 0)


class FacesForm(Form):
    """For correcting a throw. What is left empty stays as it fell."""

    def __init__(self, card: Card) -> None:
        super().__init__(card)
        self.blows: list[_BlowFields] = []
        self._place = column()
        self.lay_out(self._place)

    @property
    def first_field(self) -> QWidget:
        return self.blows[0].dice

    def fill(self, command: ThrowTurn) -> None:
        for fields in self.blows:
            discard(fields)
        self.blows = [_BlowFields(self, each) for each in command.blows]
        for fields in self.blows:
            self._place.addWidget(fields)
        self.card.put_foot_after(self)

    def entry(self) -> ThrowTurn:
        return ThrowTurn(self.who, tuple(each.read() for each in self.blows))


class _BlowFields(QWidget):
    def __init__(self, form: Form, blow: Blow) -> None:
        super().__init__()
        look, fight = form.look, form.fight
        self.dice, self.dodge = TextField(_("Attack dice")), TextField(_("Dodge dice"))
        self.amount = DiceField(look, _("Amount"), _("Amount"))
        self.amount.setMaximumWidth(look.px(400))
        self.target = NameField(look, _("Target"), takes_one=True)
        self.target.offer(fight, fight.cast, _("Target open"))
        self.target.fill_one(blow.target)
        self.amount.fill(stored_amount(blow.amount) if blow.amount else None)
        for field, faces in ((self.dice, blow.dice), (self.dodge, blow.dodge)):
            field.setText(" ".join(map(str, faces)))
        self.dice.selectAll()
        fields = (self.dice, self.dodge, self.amount, self.target)
        boxes = [(captioned(look, each.accessibleName(), each), 1) for each in fields]
        with_layout(column(row(*boxes[:2]), row(*boxes[2:])), self)
        form.follow(*(each.textChanged for each in fields))

    def read(self) -> Blow:
        given = self.amount.read_amount()
        dice, dodge = _faces(self.dice), _faces(self.dodge)
        return Blow(self.target.read_one(), dice, dodge, "" if given is None else str(given))


def _faces(field: TextField) -> tuple[int, ...]:
    typed = field.text().replace(",", " ").split()
    return tuple(amount(each, field.accessibleName()) for each in typed)


class DiceForm(Form):
    """It stays up with the result, for the next throw."""

    _by: Id | None = None

    def __init__(self, card: Card) -> None:
        super().__init__(card)
        look, self.title, self.aside = self.look, _("Throw dice"), _("Players never see it")
        self.dice = TextField(_("Dice"), _("Such as 3d6+1"))
        self.against = NumberField(look, _("Successes from"), least=1)
        self.against.start = 6
        self.against.setToolTip(tooltip(_("Counts the dice that show this or more.")))
        usual = Pad(look.small, lambda place: self._add(_USUAL_DICE[place]))
        usual.offer([f"+ {terms.die(f'd{sides}')}" for sides in _USUAL_DICE], len(_USUAL_DICE))
        self.dice.setClearButtonEnabled(True)
        self.result = Label("", look.heading, wrap=True)
        fields = (
            captioned(look, each.accessibleName(), each) for each in (self.dice, self.against)
        )
        self.lay_out(row(*fields), usual, self.result)
        self.setFocusProxy(self.dice)
        self.follow(self.dice.textChanged, self.against.textChanged)

    @property
    def stays_open(self) -> bool:
        return bool(self._last_throw)

    def present(self, who: Ids) -> None:
        thrown = None if self.is_mending else self._last_throw
        self.result.set_text(dice.dice_thrown(self.fight, thrown) if thrown else "")
        self.dice.selectAll()

    def fill(self, command: ThrowDice) -> None:
        self.dice.setText(terms.die(str(command.dice)))
        self.against.value, self._by = command.against, command.by

    def entry(self) -> ThrowDice:
        """The number to reach may follow the dice, as in the notation."""
        typed, against = self.dice.text(), self.against.value
        if (words := typed.rsplit(maxsplit=2))[2:] and AGAINST.matches(words[1]):
            typed, against = words[0], amount(words[2], self.against.accessibleName())
        return ThrowDice(Dice.read(typed), against, self._by)

    def foot(self) -> Foot:
        return [self.confirm(_("Throw")), None, None, self.offer(_("Close"), "back")]

    @property
    def _last_throw(self) -> DiceThrown | None:
        events = self.controller.history.head.events
        return next((each for each in events if isinstance(each, DiceThrown)), None)

    def _add(self, sides: int) -> None:
        """One more of the kind that is there. After a throw, it begins anew."""
        so_far = self.dice.text() if self.dice.is_begun else ""
        same = re.fullmatch(rf"(.*?)([0-9]{{1,3}})[dw]{sides}", so_far, re.IGNORECASE)
        before, count = (same[1], int(same[2])) if same else (so_far and f"{so_far}+", 0)
        self.dice.setText(before + terms.die(f"{count + 1}d{sides}"))
