"""The actions that play the fight at any time, and which form is due when.

What only one form can do, such as skipping an announcement, is a key of that form. The sheet
and the forms for mending are large, and are imported when they are first opened.
"""

from functools import partial

from ansage.language import _, pgettext
from ansage.rules import order
from ansage.rules.cues import Dismiss
from ansage.rules.joining import Arrive
from ansage.rules.state import ids
from ansage.rules.sustaining import Interrupt
from ansage.rules.throwing import proposing
from ansage.rules.values import Phase
from ansage_desktop.action import Action, Entries, Menu
from ansage_desktop.context import Context
from ansage_desktop.controller import Controller
from ansage_desktop.forms.card import Card, Form
from ansage_desktop.play.announce import AnnounceForm, LateForm
from ansage_desktop.play.calls import CallForm, ConditionForm, DamageForm, HealForm, calls_for
from ansage_desktop.play.delay import DelayForm
from ansage_desktop.play.initiative import InitiativeForm
from ansage_desktop.play.throwing import DiceForm, ThrownForm
from ansage_desktop.play.turn import TurnForm
from ansage_desktop.play.words import NarrationForm, NoteForm, ShoutForm

_DUE: dict[Phase, type[Form]] = {
    Phase.INITIATIVE: InitiativeForm,
    Phase.ANNOUNCING: AnnounceForm,
    Phase.ACTING: TurnForm,
}


def due_form(controller: Controller) -> type[Form]:
    if not controller.can_play:
        from ansage_desktop.play.moment import EndedForm, MomentForm

        return MomentForm if controller.moment else EndedForm
    if proposing(controller.fight, controller.board.current):
        return ThrownForm
    return _DUE[controller.fight.phase] if controller.board.current else _add_form()


def correct(card: Card, step: int | None = None) -> None:
    from ansage_desktop.play import mending

    mending.correct(card, step)


def _add_form() -> type[Form]:
    from ansage_desktop.play.sheets import AddForm

    return AddForm


def _open_sheet(card: Card) -> None:
    from ansage_desktop.play.sheets import SheetForm

    card.open(SheetForm, card.subject())


def _open_cue(card: Card) -> None:
    from ansage_desktop.play.cues import CueForm

    card.open(CueForm)


def play_menus(context: Context, card: Card) -> list[Menu]:
    controller, can_play, opens = context.controller, context.can_play, card.opener
    anyone_joined = (lambda: controller.fight.combatants, _("Nobody has joined yet."))
    has_cast, can_tend = can_play.also(*anyone_joined), context.can_write.also(*anyone_joined)
    has_calls = can_tend.also(
        lambda: (
            controller.can_play
            or any(calls_for(controller.fight, [each]) for each in controller.fight.cast)
        ),
        _("The fight is over."),
    )
    anyone_up = has_cast.also(lambda: controller.board.current, _("Nobody is left standing."))
    has_rolled = anyone_up.also(
        lambda: controller.fight.phase is not Phase.INITIATIVE, _("Roll for initiative first.")
    )
    can_delay = has_rolled.also(
        lambda: order.yet_to_act(controller.fight), _("Nobody has a turn left in this round.")
    )
    has_arrival = can_play.also(
        lambda: controller.fight.phase is Phase.ANNOUNCING and order.yet_to_roll(controller.fight),
        _("No arrival has to roll now."),
    )
    is_shaken = can_play.also(
        lambda: controller.board.shaken, _("No sustained action has just been hit.")
    )
    in_play = (lambda: controller.history.is_in_play(controller.step), _("This step was undone."))
    can_note = (context.shows_play & context.writable).also(*in_play)
    can_mend = (context.has_steps & context.writable).also(*in_play)
    arrival, narrate = partial(card.open, InitiativeForm), partial(card.open, NarrationForm)
    mend, yes = partial(correct, card), pgettext("keys for yes", "Y")

    def interrupt() -> None:
        if shaken := controller.board.shaken:
            controller.enter_or_report(Interrupt(shaken))

    def arrive() -> None:
        controller.enter_or_report(Arrive(ids(controller.fight.due_to_arrive)))

    is_due = can_play.also(lambda: controller.fight.due_to_arrive, _("No reserve is due."))
    dismiss = partial(controller.enter_or_report, Dismiss())
    plan = [
        Action("arrive", _("The reserve that is due arrives"), arrive, "", is_due),
        Action("dismiss", _("Dismiss the cues that are due"), dismiss, "", context.can_write),
    ]
    edit: Entries = [None, Action("correct", _("Correct…"), mend, "Shift+C", can_mend)]
    fight: Entries = [
        Action("add", _("Add a combatant…"), lambda: card.open(_add_form()), "N", can_play),
        Action("initiative", _("Initiative of an arrival…"), arrival, "I", has_arrival),
        Action("late", _("Announce late or anew…"), opens(LateForm), "L", has_rolled),
        Action("shout", _("Shout…"), opens(ShoutForm), "S", anyone_up),
        Action("delay", _("Delay…"), opens(DelayForm), "D", can_delay),
        None,
        Action("damage", _("Damage…"), opens(DamageForm), "X", can_tend),
        Action("heal", _("Healing…"), opens(HealForm), "", can_tend),
        Action("interrupt", _("The damage interrupted"), interrupt, yes, is_shaken),
        Action("mark", _("Condition…"), opens(ConditionForm), "M", can_tend),
        Action("state", _("Down, up, left, hidden, spent…"), opens(CallForm), "B", has_calls),
        Action("sheet", _("Sheet…"), partial(_open_sheet, card), "V", can_tend),
        Action("dice", _("Throw dice…"), partial(card.open, DiceForm), "", context.can_write),
        Action("note", _("Note…"), partial(card.open, NoteForm), "T", can_note),
        Action("cue", _("Cue…"), partial(_open_cue, card), "", can_play),
        Action("tell", _("Tell the players…"), narrate, "", context.can_write),
    ]
    return [Menu(_("&Edit"), edit), Menu(_("&Fight"), fight, unlisted=plan)]
