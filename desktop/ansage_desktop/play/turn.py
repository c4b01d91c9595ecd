"""Taking a turn. Enter carries it out; a number before it makes it a hit."""

from PySide6.QtWidgets import QFrame, QWidget

from ansage.language import _, ngettext
from ansage.rules import acting
from ansage.rules.acting import CarryOut
from ansage.rules.actions import Kind
from ansage.rules.effects import Hit
from ansage.rules.state import Combatant, ids
from ansage.rules.values import Id, Ids, Lapse, Stance
from ansage.wording import actions, terms
from ansage_desktop.context import Context
from ansage_desktop.controls import brush
from ansage_desktop.controls.basics import ElidedLabel, Label, column, hint, row, with_layout
from ansage_desktop.controls.fields import NumberField
from ansage_desktop.forms.combatant_picker import CombatantPicker, opponents_first
from ansage_desktop.forms.entry_dialog import EntryDialog
from ansage_desktop.forms.member_picker import MemberPicker
from ansage_desktop.theme import Look


class _NumberToBeat(QFrame):
    def __init__(self, look: Look, verb: str) -> None:
        super().__init__()
        self.setObjectName("tile")
        self.number = ElidedLabel("", look.font(28, bold=True), look.colours.text)
        self.number.alignment = brush.CENTRE
        self.number.setFixedWidth(look.px(26))
        self.who = ElidedLabel("", look.cell, look.colours.text)
        words = column(
            None, self.who, ElidedLabel(verb, look.small, look.colours.muted), None, spacing=0
        )
        with_layout(row(self.number, words, spacing=look.px(10)), self, (look.px(11), look.px(7)))


class TurnDialog(EntryDialog):
    holds_height = True

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        look = self.look
        self.members = MemberPicker(look)
        self.all_done = self.action_button(_("All done"), "all-done", role="flat")
        self._group = with_layout(row((self.members, 1), self.all_done))
        self.announced = hint(self.look)
        self.warning = hint(look, colour=look.colours.enemy)
        self.attack, self.dodge = (
            _NumberToBeat(look, _("attacks on")),
            _NumberToBeat(look, _("dodges on")),
        )
        self._tiles = with_layout(row((self.attack, 1), (self.dodge, 1), spacing=8))
        self.damage = NumberField(look, _("Damage"))
        self.effect = ElidedLabel("", look.cell, look.colours.enemy)
        self.target = CombatantPicker(_("Target"))
        labels = [Label(text, look.body, look.colours.muted) for text in (_("Damage"), _("Target"))]
        for label in labels:
            label.setFixedWidth(max(each.sizeHint().width() for each in labels))
        self._damage_row = with_layout(row(labels[0], self.damage, (self.effect, 1), spacing=10))
        self._target_row = with_layout(row(labels[1], (self.target, 1), spacing=10))
        self.carry_out = self.primary_button("")
        self.revoke = self.action_button(_("Revoke"), "revoke")
        self.late = self.action_button(_("Announce"), "announce-late")
        parts = (self.announced, self.warning, self._tiles, self._damage_row, self._target_row)
        buttons = [self.carry_out, self.action_button(_("Delay…"), "delay"), self.revoke, self.late]
        self.lay_out(self._group, *parts, buttons=buttons)
        self.members.itemSelectionChanged.connect(self._fill)
        self.damage.textChanged.connect(self._edited)
        self.target.currentIndexChanged.connect(self._edited)

    @property
    def first_field(self) -> QWidget:
        return self.carry_out if self._damage_row.isHidden() else self.damage

    def present(self, who: Ids) -> None:
        self._slot = list(self.fight.each(who))
        self._group.setVisible(len(who) > 1)
        if len(who) > 1:
            self.members.offer(self._slot, who[:1])
        self._fill()

    def entry(self) -> CarryOut:
        damage = self.damage.value
        return CarryOut(self.who, self._named_target, () if damage is None else (Hit(damage),))

    def finish_all(self) -> None:
        """What is already typed for one of them counts."""
        rest = ids(self._slot)
        if self.damage.value is not None or self._named_target:
            rest = tuple(each for each in rest if each not in self.who)
            if not self.send_typed():
                return
        if rest := ids(each for each in self.fight.each(rest) if each.is_up):
            self.send(CarryOut(rest))

    def point_at(self, combatant: Id) -> None:
        if self._target_row.isVisible():
            self.target.value = (combatant,)

    @property
    def _named_target(self) -> Id | None:
        return None if self._target_row.isHidden() else self.target.combatant

    def _fill(self) -> None:
        fight = self.fight
        chosen = self.members.chosen if len(self._slot) > 1 else self._slot
        self.who, self._actor = ids(chosen), (chosen or self._slot)[0]
        combatant, action = self._actor, self._actor.turn.announcement
        title = ngettext("{who} acts", "{who} act", len(chosen))
        self.set_title(title.format(who=terms.who(chosen)) if chosen else _("Who acts?"))
        told = [actions.announced(fight, combatant)] if action else []
        if action and combatant.turn.stance is not Stance.NORMAL:
            told.append(terms.stance(combatant.turn.stance).lower())
        self.announced.set_text_or_hide(" · ".join(told))
        lapse = acting.looming_lapse(fight, combatant)
        has_fallen = lapse in (Lapse.TARGET_DOWN, Lapse.TARGET_GONE)
        is_open = action is not None and action.target is None and action.kind is not Kind.PASS
        if has_fallen or is_open:
            others = [each for each in fight.cast if each.is_up and each is not combatant]
            nobody = _("No new target") if has_fallen else _("None named")
            self.target.offer_cast(opponents_first(others, combatant), nobody)
            self.target.value = ()
        self._target_row.setVisible(has_fallen or is_open)
        self.revoke.setVisible(action is not None and action.kind is not Kind.PASS)
        self.late.setVisible(action is None)
        self.damage.value = None
        self._edited()

    def _edited(self) -> None:
        self.clear_refusal()
        combatant, action = self._actor, self._actor.turn.announcement
        lapse = acting.looming_lapse(self.fight, combatant, self._named_target)
        text = _("The turn lapses: {reason}.").format(reason=terms.lapse(lapse)) if lapse else ""
        self.warning.warn_or_hide(text)
        self.carry_out.set_text(_("Let it lapse") if lapse else _("Carry out"))
        kind = action.kind if action and not lapse else None
        victim = self.fight.find(self._named_target or (action.target if action else None))
        self._damage_row.setVisible(kind is not None and (kind is Kind.ATTACK or kind.is_described))
        self._tiles.setVisible(kind is Kind.ATTACK)
        self.attack.number.set_text(str(combatant.turn.stance.attack))
        self.attack.who.set_text(combatant.name)
        self.dodge.number.set_text(str(victim.turn.stance.dodge) if victim else "?")
        self.dodge.who.set_text(victim.name if victim else _("Target open"))
        amount, colours = self.damage.value, self.look.colours
        if amount is None:
            self.effect.set_text(
                _("Empty for a miss") if kind is Kind.ATTACK else "", colours.muted
            )
        else:
            self.effect.set_text(
                effect_on(victim, victim.hurt(amount)) if victim else "", colours.enemy
            )


def effect_on(was: Combatant, combatant: Combatant) -> str:
    """Such as "Gobblin 1: 8 → -1, down"."""
    if combatant.hp is None:
        return ""
    if combatant.hp == was.hp:
        return f"{combatant.name}: {combatant.hp}/{combatant.profile.hp}"
    text = f"{combatant.name}: {was.hp} → {combatant.hp}"
    if combatant.standing is not was.standing:
        text += f", {terms.standing(combatant.standing).lower()}"
    return text
