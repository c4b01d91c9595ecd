"""Taking a turn. Enter carries it out, or misses; a number before it makes it a hit."""

from collections.abc import Iterable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QWidget

from ansage import AnsageError
from ansage.history.entries import Entry
from ansage.language import _, ngettext, pgettext
from ansage.rules import acting
from ansage.rules.acting import CarryOut, Revoke
from ansage.rules.effects import Damage, Hit, Miss
from ansage.rules.state import Combatant, Fight, ids
from ansage.rules.throwing import ThrowTurn, has_dice
from ansage.rules.values import Blow, Id, Ids, Kind, Lapse
from ansage.wording import actions, terms
from ansage_desktop.controls.basics import Label, hint
from ansage_desktop.controls.layouts import row, with_layout
from ansage_desktop.forms.card import Card, Form, Incomplete, Offer, Offers
from ansage_desktop.forms.names_field import MemberPicker, NameField, opponents_first
from ansage_desktop.play.delay import DelayForm
from ansage_desktop.play.dice import THROW, Throws, TwoNumbers, throws_of
from ansage_desktop.play.effects import EffectsEditor

_FALLEN = (Lapse.TARGET_DOWN, Lapse.TARGET_GONE)


class TurnForm(Form):
    def __init__(self, card: Card) -> None:
        super().__init__(card)
        look = self.look
        self._earlier: CarryOut | None = None
        self.announced = hint(look)
        self.warning = hint(look, colour=look.colours.enemy)
        self.goes_off = Label("", look.strong, look.colours.accent_text, wrap=True)
        self.numbers, self.throws = TwoNumbers(look), Throws(look)
        self.throws.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.throw = self.link(_("Throw"), self._throw, THROW)
        self.guard = self.link("", self._strike_guard, "G")
        for offer in (self.throw, self.guard):
            offer.setProperty("role", "")
        self._offers = with_layout(row(self.throw, self.guard, None))
        self.target = NameField(look, _("Target"), takes_one=True)
        """For an aim or an approach. A hit or a miss names its own."""
        self.editor = EffectsEditor(look)
        self.revoked = QCheckBox(_("Revoked instead"))
        self.members = MemberPicker(look)
        self._group = with_layout(
            row((self.members, 1), self.link(_("All done"), self._finish_all, "A"))
        )
        self.lay_out(
            *(self.warning, self.goes_off, self.numbers, self.throws, self.target, self.editor),
            *(self._offers, self.announced, self.revoked, None, self._group),
        )
        self.bind("R", self._revoke)
        self.members.itemSelectionChanged.connect(self._begin_turn)
        self.target.textChanged.connect(self._edited)
        self.editor.edited.connect(self._edited)
        self.editor.refused.connect(card.refuse)
        self.revoked.toggled.connect(self._revoked_toggled)

    @property
    def first_field(self) -> QWidget:
        if self.revoked.isChecked():
            return self.revoked
        if self._has_fallen and self._aims:
            return self.target
        if self._has_fallen and self._kind is Kind.ATTACK and self.editor.is_untouched:
            return self.editor.fields.targets
        return self if self.editor.isHidden() else self.editor.first_field

    @property
    def expects_objection(self) -> bool:
        return not self._lets_lapse and (self._has_fallen or self.editor.has_several)

    def present(self, who: Ids) -> None:
        self._slot = list(self.fight.each(who))
        self._group.setVisible(len(who) > 1)
        self.revoked.setVisible(self.is_mending)
        if len(who) > 1:
            self.members.offer(self._slot, who[:1])
        self._begin_turn()

    def fill(self, command: object) -> None:
        self.revoked.setChecked(isinstance(command, Revoke))
        if isinstance(command, CarryOut):
            self._earlier = command
            self.target.fill(() if command.target is None else (command.target,))
            self.target.setVisible(self._aims)
            self.editor.fill(command.effects)
            self.editor.setVisible(bool(command.effects) or not self.editor.isHidden())
        self._display()

    def propose(self, turn: CarryOut) -> None:
        self.editor.fill(turn.effects)
        self.card.focus()

    def entry(self) -> CarryOut | Revoke:
        actors = self.members.read() if len(self._slot) > 1 else self._slot
        if self.revoked.isChecked():
            return Revoke(ids(actors))
        if not self.is_mending and (self._is_untouched or self._lets_lapse):
            return _without_result(actors)
        return self._carried_out(ids(actors))

    def typed_entry(self) -> Entry:
        return self.entry() if self._lets_lapse and not self.is_mending else super().typed_entry()

    def foot(self) -> Offers:
        action = self._actor.turn.announcement
        why_no_miss = _("Only an action that can hit can miss.")
        can_miss = self._kind.can_harm and not self._lets_lapse
        miss = Offer(
            pgettext("effect", "Miss"), self._miss, why_not="" if can_miss else why_no_miss
        )
        last = (
            Offer(_("Revoke"), self._revoke, "R") if action else self.offer(_("Announce"), "late")
        )
        return [
            self.confirm(_("Let it lapse") if self._lets_lapse else _("Carry out")),
            miss,
            self.offer_form(_("Delay"), "delay", DelayForm),
            self.cancel() if self.card.is_opened_by_hand else last,
        ]

    def _finish_all(self) -> None:
        """What is already typed for one of them counts."""
        rest = ids(self._slot)
        if not self._is_untouched:
            rest = tuple(each for each in rest if each not in self.who)
            if not self.card.send(self.typed_entry()):
                return
        if actors := [each for each in self.controller.fight.each(rest) if each.is_up]:
            self.card.send(_without_result(actors))

    def point_at(self, who: Ids) -> None:
        if self.target.isVisible() and self.editor.fields.isHidden():
            self.target.point_at(who)
        else:
            self.editor.point_at(who)

    @property
    def _is_untouched(self) -> bool:
        return self.editor.is_untouched and not self.target.is_named

    @property
    def _lets_lapse(self) -> bool:
        """Whatever number is typed. Only another target saves a turn whose own has fallen."""
        names_nobody = not (self.target.is_named or self.editor.names_somebody)
        return self._lapse is not None and names_nobody

    def _begin_turn(self) -> None:
        fight, chosen = self.fight, self.members.chosen if len(self._slot) > 1 else self._slot
        self.who, self._actor = ids(chosen), (chosen or self._slot)[0]
        title = ngettext("{who} acts", "{who} act", len(chosen))
        self.title = title.format(who=terms.who(chosen)) if chosen else _("Who acts?")
        actor, action = self._actor, self._actor.turn.announcement
        self.aside = actions.phrase(fight, action) if action else ""
        goes_off = action and actor.rounds_to_go == 1 and not self.is_mending
        self.goes_off.set_text_or_hide(
            _("{what} goes off now.").format(what=action.what) if action and goes_off else ""
        )
        self.throws.show_throws(fight, [] if self.is_mending else throws_of([actor]))

        self._earlier = None
        self._lapse = lapse = acting.looming_lapse(fight, actor)
        self._has_fallen = lapse in _FALLEN
        can_act = self._has_fallen or not lapse
        self._kind = kind = action.kind if action and can_act else Kind.PASS
        self._aims = kind.has_target and not kind.can_harm
        usual = (action.target,) if action and action.target and not lapse else ()
        others = (each for each in fight.cast if each.is_up and each is not actor)
        self.target.offer(fight, opponents_first(others, actor) if self._aims else ())
        self.target.assume((), _("No new target") if lapse or usual else _("None named"))
        self.target.shares_keys = True
        self.target.fill(())
        self.target.setVisible(self._aims and not usual)
        self.editor.setVisible(can_act)
        first, is_attack = Hit if kind.can_harm else Damage, kind is Kind.ATTACK
        self.editor.begin(fight, first, usual, actor, is_attack=is_attack, is_open=kind.can_harm)
        if actor.turn.throws and not self.is_mending:
            thrown_at = dict.fromkeys(each.blow.target for each in actor.turn.throws)
            if (targets := tuple(filter(None, thrown_at))) != usual:
                self.editor.fields.targets.fill(targets)
        self._display()

    def _carried_out(self, who: Ids) -> CarryOut:
        earlier = self._earlier
        target = self.target.read_one() if self._aims else earlier.target if earlier else None
        if earlier and not earlier.effects and self.editor.is_untouched:
            return CarryOut(who, target)
        effects = self.editor.read()
        names_its_own = any(isinstance(each, Hit | Miss) and each.targets for each in effects)
        return CarryOut(
            who, None if self._kind is Kind.ATTACK and names_its_own else target, effects
        )

    def _named_target(self) -> Id | None:
        """Whom the turn is for, as far as that can be read yet."""
        if self.editor.begins_with_hit_or_miss:
            return next(iter(self.editor.fields.targets.value), None)
        try:
            return self._carried_out(self.who).named_target(self._actor.turn.announcement)
        except AnsageError:
            return None

    @property
    def _aimed_at(self) -> Ids:
        """Where the GM has named others than the announced target."""
        targets = self.editor.fields.targets
        return targets.value if targets.is_named and self.editor.begins_with_hit_or_miss else ()

    def _throwers(self) -> list[Combatant]:
        """The whole slot, unless other targets are named. A spell is thrown when it goes off."""
        target = next(iter(self._aimed_at), None)
        return [
            each
            for each in (self.fight.each(self.who) if target else self._slot)
            if not (self.is_mending or each.turn.throws)
            if has_dice(self.fight, each, target)
        ]

    def _throw(self) -> None:
        if not (throwers := self._throwers()):
            is_thrown = self._actor.turn.throws
            raise Incomplete(
                _("That is thrown already. Undo takes it back.")
                if is_thrown
                else _("This turn has no dice to throw.")
            )
        self.card.send(ThrowTurn(ids(throwers), tuple(map(Blow, self._aimed_at))))

    @property
    def _guards(self) -> list[Combatant]:
        action = self._actor.turn.announcement
        can_strike = action and action.target and self._kind is Kind.ATTACK and not self._lapse
        return self.fight.guards(action.target) if action and can_strike else []

    def _strike_guard(self) -> None:
        """Again, it goes on to the next guard, and in the end back to the target."""
        if not (guards := [(each.id,) for each in self._guards]):
            raise Incomplete(_("Nobody guards the target."))
        after = guards.index(self._aimed_at) + 1 if self._aimed_at in guards else 0
        self.editor.fields.targets.fill([*guards, ()][after])
        self.editor.fields.first_field.setFocus()

    def _revoke(self) -> None:
        if not self.who:
            raise Incomplete(_("Say who does it."))
        self.card.open(RevokeForm, self.who)

    def _miss(self) -> None:
        if self._is_untouched:
            self.card.send(CarryOut(self.who, effects=(Miss(),)))
        else:
            self.editor.turn_into_miss()
            self.submit()

    def _revoked_toggled(self, is_revoked: bool) -> None:
        self.editor.setDisabled(is_revoked)
        self.target.setDisabled(is_revoked)
        if self.isVisible():
            self.first_field.setFocus()
        self.edited.emit()

    def _edited(self) -> None:
        if not self.signalsBlocked():
            self._display()

    def _display(self) -> None:
        actor, named = self._actor, self._named_target()
        lapse = acting.looming_lapse(self.fight, actor, named)
        text = _("The turn lapses: {reason}.").format(reason=terms.lapse(lapse)) if lapse else ""
        self.warning.warn_or_hide(text)
        fight, action, victim = self.fight, actor.turn.announcement, self.fight.find(named)
        has_pool = actor.ability and actor.ability.dice and actor.rounds_to_go <= 1
        has_numbers = self._kind is Kind.ATTACK or bool(has_pool)
        self.numbers.setVisible(has_numbers and not (lapse or self.is_mending))
        self.numbers.display(fight, actor, victim)
        throwers, guards = self._throwers(), self._guards
        self.throw.set_text(
            _("Throw for {who}").format(who=terms.who(throwers)) if throwers[1:] else _("Throw")
        )
        self.throw.setVisible(bool(throwers))
        self.guard.set_text(_("Strike the guard: {who}").format(who=terms.who(guards)))
        self.guard.setVisible(bool(guards))
        self._offers.setVisible(bool(throwers or guards))
        details = [" · ".join(actions.particulars(actor, action))] if action else []
        if not self.goes_off.isHidden() and action:
            details = [" · ".join(actions.details(action))]
        told = [*details, *about_target(fight, victim if self._kind.can_harm else None)]
        self.announced.set_text_or_hide("" if self.is_mending else "\n".join(filter(None, told)))
        self.edited.emit()


class RevokeForm(Form):
    """A move in the game, and not to be mistaken for undo."""

    def __init__(self, card: Card) -> None:
        super().__init__(card)
        self.forfeited = Label("", self.look.struck, wrap=True)
        rule = _(
            "The action is forfeited, and no other takes its place. Stance and free actions stand."
        )
        self.loss = hint(self.look, colour=self.look.colours.accent_text)
        self.lay_out(self.forfeited, hint(self.look, rule), self.loss)

    def present(self, who: Ids) -> None:
        actors = list(self.fight.each(who))
        title = ngettext("{who} revokes", "{who} revoke", len(who))
        self.title = title.format(who=terms.who(actors))
        announced = dict.fromkeys(actions.announced(self.fight, each) for each in actors)
        self.forfeited.set_text("\n".join(announced))
        self.loss.warn_or_hide(given_up(self.fight, actors))

    def entry(self) -> Revoke:
        return Revoke(self.who)

    def foot(self) -> Offers:
        return self.confirm_or_cancel(_("Forfeit the action"), "danger")


def guarded(fight: Fight, target: Id) -> str:
    guards, text = terms.who(fight.guards(target)), _("{who} is guarded by {guards}.")
    return guards and text.format(who=fight.combatants[target].name, guards=guards)


def about_target(fight: Fight, target: Combatant | None) -> list[str]:
    """Its conditions and the GM's notes on it, in one line or none."""
    if target is None:
        return []
    conditions = (terms.condition(fight, each) for each in target.conditions)
    told = " · ".join(filter(None, [*conditions, target.profile.notes]))
    return [f"{target.name}: {told}"] if told else []


def given_up(fight: Fight, actors: Iterable[Combatant]) -> str:
    """The sustained action that is lost, if any of them has one."""
    held = next(filter(None, (actions.holding(fight, each) for each in actors)), "")
    return held and _("This gives up: {action}").format(action=held)


def _without_result(actors: list[Combatant]) -> CarryOut:
    """Those who attack miss, and the others are done."""
    anyone_attacks = any(each.attacks for each in actors)
    return CarryOut(ids(actors), effects=(Miss(),) if anyone_attacks else ())
