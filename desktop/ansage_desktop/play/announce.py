"""Announcing an action. Last round's is filled in, so the same again is Enter."""

from msgspec.structs import replace
from PySide6.QtCore import QSignalBlocker
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from ansage.language import _, ngettext
from ansage.rules import sustaining
from ansage.rules.actions import Announcement, Kind
from ansage.rules.announcing import Announce, Skip
from ansage.rules.events import ActionAnnounced
from ansage.rules.state import Combatant, ids
from ansage.rules.values import Id, Ids, Phase
from ansage.views import threats
from ansage.views.review import heard_by
from ansage.wording import terms
from ansage_desktop.context import Context
from ansage_desktop.controls.basics import Button, hint
from ansage_desktop.controls.layouts import row, with_layout
from ansage_desktop.forms.announcement_form import AnnouncementForm
from ansage_desktop.forms.entry_dialog import EntryDialog
from ansage_desktop.forms.member_picker import MemberPicker
from ansage_desktop.play.revoke import given_up


class AnnounceDialog(EntryDialog):
    holds_height = True

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        look = self.look
        self._filled_for: object = None
        self.members = MemberPicker(look)
        self.everyone = Button(_("All"), self.members.selectAll, _("key 0"), role="flat")
        self._group = with_layout(row((self.members, 1), self.everyone))
        self.heard = hint(look, colour=look.colours.player)
        self.threats = hint(look, colour=look.colours.enemy)
        self.form = AnnouncementForm(context)
        self.loss = hint(look, colour=look.colours.accent_text)
        self.announce = self.primary_button(_("Announce"))
        self.shout = self.action_button(_("Shout"), "shout")
        self.skip_button = self.action_button(_("Skip"), "skip")
        self.cancel = self.cancel_button()
        buttons = [self.announce, self.shout, self.skip_button, self.cancel]
        self.lay_out(self._group, self.threats, self.heard, self.form, self.loss, buttons=buttons)
        self.form.edited.connect(self._edited)
        self.members.itemSelectionChanged.connect(self._edited)

    @property
    def first_field(self) -> QWidget:
        return self.form.kind.chosen_button

    def present(self, who: Ids) -> None:
        fight = self.fight
        self._actors = actors = list(fight.each(who))
        is_due = fight.phase is Phase.ANNOUNCING and who == self.controller.board.current
        self.skip_button.setVisible(is_due)
        self.cancel.setVisible(not is_due)
        self.heard.set_text_or_hide("\n".join(heard_by(fight, who)))
        with QSignalBlocker(self.form):
            self.form.offer_targets(fight, actors)
        # A shout or a wound in between leaves what was typed so far.
        if (key := (self.controller.history, fight.round, who)) != self._filled_for:
            self._filled_for = key
            action = self._likely(actors[0])
            if len(who) > 1:
                alike = ids(each for each in actors if self._likely(each) == action)
                self.members.offer(actors, alike)
            self.form.value = action
        else:
            self._edited()
        # Only now that it has its height, or the dock would jump for a moment.
        self._group.setVisible(len(who) > 1)

    def entry(self) -> Announce:
        return Announce(self.who, self.form.value)

    def skip(self) -> None:
        self.send(Skip(self.who))

    def point_at(self, combatant: Id) -> None:
        target = self.form.target
        # A target that is filled in stays, unless the GM is choosing one.
        if target.hasFocus() or (target.isVisible() and not target.value):
            target.value = (combatant,)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if len(self._actors) == 1 or not self.members.take_key(event.text()):
            super().keyPressEvent(event)

    def _likely(self, combatant: Combatant) -> Announcement:
        """What was just undone, else what stands, else last round's without its passing details."""
        history = self.controller.history
        for step in history.line[history.head.number :][:1]:
            for event in step.events:
                if isinstance(event, ActionAnnounced) and combatant.id in event.who:
                    return event.announcement
        if combatant.turn.announcement:
            return combatant.turn.announcement
        last = combatant.last_announcement or Announcement(Kind.ATTACK)
        has_fallen = last.target is not None and not self.fight.combatants[last.target].is_up
        return replace(last, target=None if has_fallen else last.target, distance=None, move=False)

    def _edited(self) -> None:
        self.clear_refusal()
        chosen = self.members.chosen if len(self._actors) > 1 else self._actors
        self.who = ids(chosen)
        title = ngettext("{who} announces", "{who} announce", len(chosen))
        self.set_title(title.format(who=terms.who(chosen)) if chosen else _("Who announces?"))
        self.threats.warn_or_hide(threats.warning(self.fight, chosen))
        action = self.form.value
        losing = (each for each in chosen if sustaining.broken_off([each], action))
        self.loss.warn_or_hide(given_up(self.fight, losing))
