"""Taking a turn. Enter carries it out, or misses; a number before it makes it a hit."""

from collections.abc import Iterable

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QCheckBox, QWidget

from ansage import AnsageError
from ansage.history.entries import Entry
from ansage.language import _, ngettext, pgettext
from ansage.rules import acting
from ansage.rules.acting import CarryOut, Revoke
from ansage.rules.effects import Damage, Heal, Hit, Miss
from ansage.rules.state import Combatant, Fight, ids
from ansage.rules.throwing import ThrowTurn, has_dice
from ansage.rules.values import Blow, Id, Ids, Kind, Lapse
from ansage.translatable import plural
from ansage.wording import actions, terms
from ansage_desktop.controls.basics import Label, hint
from ansage_desktop.controls.layouts import row, with_layout
from ansage_desktop.controls.notice import Offer
from ansage_desktop.forms.card import Card, Foot, Form
from ansage_desktop.forms.names_field import MemberPicker, NameField, opponents_first
from ansage_desktop.forms.refusals import Incomplete
from ansage_desktop.play.delay import DelayForm
from ansage_desktop.play.dice import THROW, Throw, Throws, TwoNumbers, throws_of
from ansage_desktop.play.effects import EffectsEditor

_FALLEN = (Lapse.TARGET_DOWN, Lapse.TARGET_GONE)


class ActingForm(Form):
    """What a turn has, whether it is typed or thrown."""

    _can_miss = True

    def __init__(self, card: Card) -> None:
        super().__init__(card)
        self.confirms = _("Carry out")
        self.numbers, self.throws = TwoNumbers(self.look), Throws(self.look)
        self.guard = self.link("", self.strike_guard, "G", role="")
        self.bind("R", self._revoke)

    def foot(self) -> Foot:
        why_not = "" if self._can_miss else _("Only an action that can hit can miss.")
        miss = Offer(pgettext("effect", "Miss"), self._miss, why_not=why_not)
        last = Offer(_("Revoke"), self._revoke, "R")
        if not all(each.turn.announcement for each in self.fight.each(self.who)):
            last = self.offer(_("Announce"), "late")
        delay = self.offer_form(_("Delay"), "delay", DelayForm)
        return [self.confirm(), miss, delay, self.cancel() if self.card.is_opened_by_hand else last]

    def strike_guard(self) -> None:
        raise NotImplementedError

    def _introduce(self, actors: list[Combatant], lead: Combatant, target: Id | None) -> None:
        fight, self.who = self.fight, ids(actors)
        title = ngettext("{who} acts", "{who} act", len(actors))
        self.title = title.format(who=terms.who(actors)) if actors else _("Who acts?")
        self.aside = actions.on_turn(fight, lead, target)

    def _miss(self) -> None:
        raise NotImplementedError

    def _revoke(self) -> None:
        if not self.who:
            raise Incomplete(_("Say who does it."))
        self.card.open(RevokeForm, self.who)


class TurnForm(ActingForm):
    def __init__(self, card: Card) -> None:
        super().__init__(card)
        look = self.look
        self._earlier: CarryOut | None = None
        self._begun: object = None
        self._presented: Fight | None = None
        self.announced = hint(look)
        self.warning = hint(look, colour=look.colours.enemy)
        self.goes_off = Label("", look.strong, look.colours.accent_text, wrap=True)
        self.throws.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.throw = self.link(_("Throw"), self._throw, THROW, role="")
        self.target = NameField(look, _("Target"), takes_one=True)
        """For an aim or an approach. A hit or a miss names its own."""
        self.target.shares_keys = True
        self.editor = EffectsEditor(look)
        self.revoked = QCheckBox(_("Revoked instead"))
        self.members = MemberPicker(look)
        all_done = self.link(_("All done"), self._finish_all, "A")
        self._group = with_layout(row((self.members, 1), all_done))
        above = (self.warning, self.goes_off, self.numbers, self.throws, self.target, self.editor)
        offers = row(self.throw, self.guard, None)
        self.lay_out(*above, offers, self.announced, self.revoked, None, self._group)
        self.members.itemSelectionChanged.connect(self._begin_turn)
        self.follow(self.target.textChanged, self.editor.edited)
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
        # Without an entry in between, it is Esc that has asked for the form anew.
        self._begun = None if self.fight is self._presented else self._begun
        self._slot, self._presented = list(self.fight.each(who)), self.fight
        self._group.setVisible(len(who) > 1)
        self.revoked.setVisible(self.is_mending)
        if len(who) > 1:
            self.members.offer(self._slot, who[:1])
        self._begin_turn()

    def fill(self, command: object) -> None:
        self.revoked.setChecked(isinstance(command, Revoke))
        if isinstance(command, CarryOut):
            self._earlier = command
            self.target.fill_one(command.target)
            self.target.setVisible(self._aims)
            self.editor.fill(command.effects)
            self.editor.setVisible(bool(command.effects) or not self.editor.isHidden())

    def entry(self) -> CarryOut | Revoke:
        actors = self.members.read() if len(self._slot) > 1 else self._slot
        if self.revoked.isChecked():
            return Revoke(ids(actors))
        if not self.is_mending and (self._is_untouched or self._lets_lapse):
            return acting.without_result(actors)
        return self._carried_out(ids(actors))

    def typed_entry(self) -> Entry:
        return self.entry() if self._lets_lapse and not self.is_mending else super().typed_entry()

    def submit(self) -> None:
        if self._throws_first:
            self.editor.fields.targets.read()
            self._throw()
        else:
            super().submit()

    def hideEvent(self, _event: QHideEvent) -> None:
        if self.card.form is not self:
            self._begun = None

    def _finish_all(self) -> None:
        """What is already typed for one of them counts."""
        rest = ids(self._slot)
        if not self._is_untouched:
            rest = tuple(each for each in rest if each not in self.who)
            if not self.card.send(self.typed_entry()):
                return
        if actors := [each for each in self.controller.fight.each(rest) if each.is_up]:
            self.card.send(acting.without_result(actors))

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
        self._actor = actor = (chosen or self._slot)[0]
        self._introduce(chosen, actor, None)
        action = actor.turn.announcement
        what = action.what if action and actor.rounds_to_go == 1 and not self.is_mending else ""
        self.goes_off.set_text_or_hide(what and _("{what} goes off now.").format(what=what))

        self._earlier = None
        self._lapse = lapse = acting.looming_lapse(fight, actor)
        # A typed line or a dismissed cue in between leaves what was typed so far.
        standings = [(each.id, each.name, each.standing) for each in fight.cast]
        turn = (ids(self._slot), action, actor.ability, actor.turn.throws, lapse)
        was, self._begun = self._begun, (self.controller.history, fight.round, standings, turn)
        if was == self._begun and not (self.is_mending or self._is_untouched):
            self.editor.go_on(fight, actor)
            return
        self._has_fallen = lapse in _FALLEN
        can_act = self._has_fallen or not lapse
        self._kind = kind = action.kind if action and can_act else Kind.PASS
        self._aims = kind.has_target and not kind.can_harm
        usual = (action.target,) if action and action.target and not lapse else ()
        self._guards = fight.guards(usual[0]) if usual and actor.attacks else []
        self.guard.set_text(_("Strike the guard: {who}").format(who=terms.who(self._guards)))
        self.guard.setVisible(bool(self._guards))
        others = (each for each in fight.cast if each.is_up and each is not actor)
        nobody = _("No new target") if lapse or usual else _("None named")
        self.target.offer(fight, opponents_first(others, actor) if self._aims else (), nobody)
        self.target.fill(())
        self.target.setVisible(self._aims and not usual)
        self.editor.setVisible(can_act)
        is_attack = kind is Kind.ATTACK
        heals = actor.ability and actor.ability.heal and not is_attack
        first = Heal if heals else Hit if kind.can_harm else Damage
        is_open = kind.can_harm and (self.is_mending or actor.rounds_to_go <= 1)
        self.editor.begin(fight, first, usual, actor, is_attack=is_attack, is_open=is_open)
        if actor.turn.throws and not self.is_mending:
            thrown_at = dict.fromkeys(each.blow.target for each in actor.turn.throws)
            if (targets := tuple(filter(None, thrown_at))) != usual:
                self.editor.fields.targets.fill(targets)
        self.refresh()

    def _carried_out(self, who: Ids) -> CarryOut:
        earlier = self._earlier
        target = self.target.read_one() if self._aims else earlier.target if earlier else None
        if earlier and not earlier.effects and self.editor.is_untouched:
            return CarryOut(who, target)
        effects = self.editor.read()
        names_its_own = any(isinstance(each, Hit | Miss) and each.targets for each in effects)
        is_needless = self._kind is Kind.ATTACK and names_its_own
        return CarryOut(who, None if is_needless else target, effects)

    def _named_target(self) -> Id | None:
        """Whom the turn is for, as far as that can be read yet."""
        if self.editor.begins_with_hit_or_miss:
            return next(iter(self.editor.fields.targets.value), None)
        try:
            return self._carried_out(self.who).named_target(self._actor.turn.announcement)
        except AnsageError:
            return None

    @property
    def _throws_first(self) -> bool:
        """Left empty, a spell or a healing would take its cost and do nothing. An attack misses."""
        ability, editor = self._actor.ability, self.editor
        has_amount = ability and (ability.damage or ability.heal) and not self._actor.attacks
        is_blank = editor.fields.is_blank and not editor.has_several
        return bool(has_amount and is_blank and self._throwers())

    def _throwers(self) -> list[Combatant]:
        """The whole slot, unless other targets are named. A spell is thrown when it goes off."""
        target = next(iter(self.editor.first_targets), None)
        return [
            each
            for each in (self.fight.each(self.who) if target else self._slot)
            if not (self.is_mending or _thrown_at(each, target))
            if has_dice(self.fight, each, target)
        ]

    def _throw(self) -> None:
        if throwers := self._throwers():
            self.card.send(ThrowTurn(ids(throwers), tuple(map(Blow, self.editor.first_targets))))
        elif self._actor.turn.throws:
            raise Incomplete(_("That is thrown already. Undo takes it back."))
        else:
            raise Incomplete(_("This turn has no dice to throw."))

    def strike_guard(self) -> None:
        """Again, it goes on to the next guard, and in the end back to the target."""
        if not self._guards:
            raise Incomplete(_("Nobody guards the target."))
        guards, now = [(each.id,) for each in self._guards], self.editor.first_targets
        after = guards.index(now) + 1 if now in guards else 0
        self.editor.fields.targets.fill([*guards, ()][after])
        self.editor.fields.first_field.setFocus()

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

    def display(self) -> None:
        self.confirms = _("Let it lapse") if self._lets_lapse else _("Carry out")
        self.confirms = _("Throw") if self._throws_first else self.confirms
        self._can_miss = self._kind.can_harm and not self._lets_lapse
        actor, named = self._actor, self._named_target()
        lapse = acting.looming_lapse(self.fight, actor, named)
        text = _("The turn lapses: {reason}.").format(reason=terms.lapse(lapse)) if lapse else ""
        self.warning.warn_or_hide(text)
        fight, action, victim = self.fight, actor.turn.announcement, self.fight.find(named)
        has_pool = actor.ability and actor.ability.dice and actor.rounds_to_go <= 1
        has_numbers = self._kind is Kind.ATTACK or bool(has_pool)
        self.numbers.setVisible(has_numbers and not (lapse or self.is_mending))
        self.numbers.display(fight, [actor], victim)
        target = next(iter(self.editor.first_targets), None)
        self.throws.show_throws(fight, [] if self.is_mending else _thrown_at(actor, target))
        throwers = self._throwers()
        for_several = _("Throw for {who}").format(who=terms.who(throwers))
        self.throw.set_text(for_several if throwers[1:] else _("Throw"))
        self.throw.setVisible(bool(throwers))
        how = " · ".join(actions.details(replace(action, ability=""))) if action else ""
        told = [how and _("Announced: {details}").format(details=how)]
        told += about_target(fight, victim if self._kind.can_harm else None)
        self.announced.set_text_or_hide("" if self.is_mending else "\n".join(filter(None, told)))


class RevokeForm(Form):
    """A move in the game, and not to be mistaken for undo."""

    def __init__(self, card: Card) -> None:
        super().__init__(card)
        self.confirms, self.role = _("Forfeit the action"), "danger"
        self.forfeited = Label("", self.look.struck, wrap=True)
        rule = _(
            "The action is forfeited, and no other takes its place. Stance and free actions stand."
        )
        self.loss = hint(self.look, colour=self.look.colours.accent_text)
        self.lay_out(self.forfeited, hint(self.look, rule), self.loss)

    def present(self, who: Ids) -> None:
        actors = list(self.fight.each(who))
        self.title = terms.said_of(actors, plural("{who} revokes", "{who} revoke"))
        announced = dict.fromkeys(actions.announced(self.fight, each) for each in actors)
        self.forfeited.set_text("\n".join(announced))
        self.loss.warn_or_hide(given_up(self.fight, actors))

    def entry(self) -> Revoke:
        return Revoke(self.who)


def _thrown_at(actor: Combatant, target: Id | None) -> list[Throw]:
    """Its throws, unless they were for somebody else, who has a dodge of their own."""
    throws = throws_of([actor])
    return throws if not target or any(each.target in (target, None) for each in throws) else []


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
