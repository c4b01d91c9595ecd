"""Taking a turn. Enter carries it out, or misses; a number before it makes it a hit."""

from collections.abc import Iterable

from PySide6.QtWidgets import QCheckBox, QFrame, QWidget

from ansage import AnsageError
from ansage.history.entries import Entry
from ansage.language import _, ngettext, pgettext
from ansage.rules import acting
from ansage.rules.acting import CarryOut, Revoke
from ansage.rules.effects import Damage, Hit, Miss
from ansage.rules.state import Combatant, Fight, ids
from ansage.rules.values import Id, Ids, Kind, Lapse
from ansage.wording import actions, terms
from ansage_desktop.controls import brush
from ansage_desktop.controls.basics import ElidedLabel, Label, hint
from ansage_desktop.controls.layouts import column, row, with_layout
from ansage_desktop.forms.card import Card, Form, Incomplete, Offer, Offers
from ansage_desktop.forms.names_field import MemberPicker, NameField, opponents_first
from ansage_desktop.play.delay import DelayForm
from ansage_desktop.play.effects import EffectsEditor
from ansage_desktop.theme import Look

_FALLEN = (Lapse.TARGET_DOWN, Lapse.TARGET_GONE)


class TurnForm(Form):
    def __init__(self, card: Card) -> None:
        super().__init__(card)
        look = self.look
        self._earlier: CarryOut | None = None
        self.announced = hint(look)
        self.warning = hint(look, colour=look.colours.enemy)
        self.attack = _NumberToBeat(look, _("attacks on"))
        self.dodge = _NumberToBeat(look, _("dodges on"))
        self._tiles = with_layout(row((self.attack, 1), (self.dodge, 1), spacing=8))
        self.target = NameField(look, _("Target"), takes_one=True)
        """For an aim or an approach. A hit or a miss names its own."""
        self.editor = EffectsEditor(look)
        self.revoked = QCheckBox(_("Revoked instead"))
        self.members = MemberPicker(look)
        self._group = with_layout(
            row((self.members, 1), self.link(_("All done"), self._finish_all, "A"))
        )
        parts = (self.warning, self._tiles, self.target, self.editor, self.announced, self.revoked)
        self.lay_out(*parts, None, self._group)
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
        return [
            self.confirm(_("Let it lapse") if self._lets_lapse else _("Carry out")),
            miss,
            self.offer_form(_("Delay"), "delay", DelayForm),
            Offer(_("Revoke"), self._revoke, "R") if action else self.offer(_("Announce"), "late"),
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
        told = actions.particulars(actor, action) if action and not self.is_mending else []
        self.announced.set_text_or_hide(" · ".join(told))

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
        self._tiles.setVisible(self._kind is Kind.ATTACK and not (lapse or self.is_mending))
        victim = self.fight.find(named)
        self.attack.display(str(actor.turn.stance.attack), actor.name)
        if victim:
            self.dodge.display(str(victim.turn.stance.dodge), victim.name)
        else:
            self.dodge.display("?", _("Target open"))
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


class _NumberToBeat(QFrame):
    def __init__(self, look: Look, verb: str) -> None:
        super().__init__()
        self.setObjectName("tile")
        self.number = ElidedLabel("", look.large, look.colours.text)
        self.number.alignment = brush.CENTRE
        self.number.setFixedWidth(look.px(30))
        self.who = ElidedLabel("", look.cell, look.colours.text)
        words = column(self.who, ElidedLabel(verb, look.small, look.colours.muted), spacing=0)
        with_layout(row(self.number, words, spacing=look.px(8)), self, (look.px(9), look.px(6)))

    def display(self, number: str, who: str) -> None:
        self.number.set_text(number)
        self.who.set_text(who)


def given_up(fight: Fight, actors: Iterable[Combatant]) -> str:
    """The sustained action that is lost, if any of them has one."""
    held = next(filter(None, (actions.holding(fight, each) for each in actors)), "")
    return held and _("This gives up: {action}").format(action=held)


def _without_result(actors: list[Combatant]) -> CarryOut:
    """Those who attack miss, and the others are done."""
    anyone_attacks = any(each.attacks for each in actors)
    return CarryOut(ids(actors), effects=(Miss(),) if anyone_attacks else ())
