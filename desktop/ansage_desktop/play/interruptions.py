"""The notice under the board: what was interrupted, and refusals that have no dialog."""

from functools import partial

from ansage import AnsageError, explain
from ansage.language import _
from ansage.rules.events import Interrupted
from ansage.rules.values import Phase
from ansage.wording import actions
from ansage.wording.events import sentences
from ansage_desktop.context import Context
from ansage_desktop.controls.notice import Notice, Offer
from ansage_desktop.forms.card import Card


class InterruptionNotice(Notice):
    def __init__(self, context: Context, card: Card) -> None:
        super().__init__(context.look)
        self._controller, self._actions, self._card = context.controller, context.actions, card
        self._controller.refused.connect(self._show_refusal)

    def display(self) -> None:
        """A loss is always shown, and damage to someone who sustains an action asks."""
        controller, history = self._controller, self._controller.history
        step, fight, shaken = history.head, history.fight, controller.board.shaken
        if controller.can_play and shaken:
            combatant = fight.combatants[shaken]
            # While initiative is entered, the letter may begin a name.
            key = "" if fight.phase is Phase.INITIATIVE else self._actions.key_of("interrupt")
            question = _("Did the damage interrupt {name}?").format(name=combatant.name)
            at_stake = actions.holding(fight, combatant) or actions.announced(fight, combatant)
            yes = Offer(_("Yes"), partial(self._actions.trigger, "interrupt"), key)
            no = Offer(_("No"), self._card.focus)
            self.show_message(f"{question}  ({at_stake})", lambda: [yes, no])
        elif controller.can_play and any(isinstance(each, Interrupted) for each in step.events):
            told = sentences(step.events, history.before(step))
            self.show_message(" ".join(text for on, text in told if isinstance(on, Interrupted)))
        else:
            self.hide()

    def _show_refusal(self, error: AnsageError) -> None:
        self.warn(explain(error))
