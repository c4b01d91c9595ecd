"""Taking a turn. Enter carries it out, or misses; a number before it makes it a hit."""

from PySide6.QtWidgets import QFrame, QWidget

from ansage.language import _, ngettext
from ansage.rules import acting
from ansage.rules.acting import CarryOut
from ansage.rules.actions import Kind
from ansage.rules.effects import Miss
from ansage.rules.state import Combatant, ids
from ansage.rules.values import Id, Ids, Stance
from ansage.wording import actions, terms
from ansage_desktop.context import Context
from ansage_desktop.controls import brush
from ansage_desktop.controls.basics import ElidedLabel, Label, hint
from ansage_desktop.controls.layouts import column, row, with_layout
from ansage_desktop.forms.entry_dialog import EntryDialog
from ansage_desktop.forms.member_picker import MemberPicker
from ansage_desktop.forms.turn_form import TurnForm
from ansage_desktop.theme import Look

_HEADING_WIDTH = 345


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
        with_layout(row(self.number, words, spacing=look.px(10)), self, (look.px(11), look.px(3)))


class TurnDialog(EntryDialog):
    holds_height = True

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        look = self.look
        self.members = MemberPicker(look)
        self.all_done = self.action_button(_("All done"), "all-done", role="flat")
        self._group = with_layout(row((self.members, 1), self.all_done))
        self.announced = hint(look)
        self._announced_briefly = Label("", look.cell, look.colours.muted)
        self.warning = hint(look, colour=look.colours.enemy)
        self.attack = _NumberToBeat(look, _("attacks on"))
        self.dodge = _NumberToBeat(look, _("dodges on"))
        self._tiles = with_layout(row((self.attack, 1), (self.dodge, 1), spacing=8))
        self.form = TurnForm(look)
        self.carry_out = self.primary_button("")
        self.revoke = self.action_button(_("Revoke"), "revoke")
        self.late = self.action_button(_("Announce"), "announce-late")
        parts = (self.announced, self.warning, self._tiles, self.form)
        buttons = [self.carry_out, self.action_button(_("Delay…"), "delay"), self.revoke, self.late]
        self.lay_out(self._group, *parts, buttons=buttons, beside_title=self._announced_briefly)
        self.members.itemSelectionChanged.connect(self._fill)
        self.form.editor.edited.connect(self._edited)
        self.form.editor.refused.connect(self.refuse)

    @property
    def first_field(self) -> QWidget:
        return self.form.first_field

    def present(self, who: Ids) -> None:
        self._slot = list(self.fight.each(who))
        self._group.setVisible(len(who) > 1)
        if len(who) > 1:
            self.members.offer(self._slot, who[:1])
        self._fill()

    def entry(self) -> CarryOut:
        if self.form.is_untouched:
            return _without_result(list(self.fight.each(self.who)))
        return self.form.read(list(self.fight.each(self.who)))

    def finish_all(self) -> None:
        """What is already typed for one of them counts."""
        rest = ids(self._slot)
        if not self.form.is_untouched:
            rest = tuple(each for each in rest if each not in self.who)
            if not self.send_typed():
                return
        if actors := [each for each in self.fight.each(rest) if each.is_up]:
            self.send(_without_result(actors))

    def point_at(self, combatant: Id) -> None:
        self.form.point_at(combatant)

    def _fill(self) -> None:
        fight = self.fight
        chosen = self.members.chosen if len(self._slot) > 1 else self._slot
        self.who, combatant = ids(chosen), (chosen or self._slot)[0]
        action = combatant.turn.announcement
        title = ngettext("{who} acts", "{who} act", len(chosen))
        self.set_title(title.format(who=terms.who(chosen)) if chosen else _("Who acts?"))
        told = [actions.announced(fight, combatant)] if action else []
        if action and combatant.turn.stance is not Stance.NORMAL:
            told.append(terms.stance(combatant.turn.stance).lower())
        self._show_announced(" · ".join(told))
        self.revoke.setVisible(action is not None and action.kind is not Kind.PASS)
        self.late.setVisible(action is None)
        self.form.begin(fight, combatant)

    def _show_announced(self, text: str) -> None:
        """Beside the title where both fit, which leaves a line more for the log."""
        look = self.look
        width = brush.width_of(self.title.text(), look.heading) + brush.width_of(text, look.cell)
        fits = width <= look.px(_HEADING_WIDTH)
        self._announced_briefly.set_text(text if fits else "")
        self.announced.set_text_or_hide("" if fits else text)

    def _edited(self) -> None:
        self.clear_refusal()
        form = self.form
        combatant, named = form.actor, form.named_target()
        lapse = acting.looming_lapse(self.fight, combatant, named)
        text = _("The turn lapses: {reason}.").format(reason=terms.lapse(lapse)) if lapse else ""
        self.warning.warn_or_hide(text)
        self.carry_out.set_text(_("Let it lapse") if lapse else _("Carry out"))
        self._tiles.setVisible(form.is_attack and not lapse and form.editor.begins_with_hit_or_miss)
        victim = self.fight.find(named)
        self.attack.number.set_text(str(combatant.turn.stance.attack))
        self.attack.who.set_text(combatant.name)
        self.dodge.number.set_text(str(victim.turn.stance.dodge) if victim else "?")
        self.dodge.who.set_text(victim.name if victim else _("Target open"))
        if form.has_fallen and not lapse:
            self.object_ahead()


def _without_result(actors: list[Combatant]) -> CarryOut:
    """Those who attack miss, and the others are done."""
    anyone_attacks = any(each.attacks for each in actors)
    return CarryOut(ids(actors), effects=(Miss(),) if anyone_attacks else ())
