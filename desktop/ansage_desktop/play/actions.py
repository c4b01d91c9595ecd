"""The actions that play the fight, and which dialog is due when."""

from ansage.language import _, pgettext
from ansage.rules import order
from ansage.rules.sustaining import Interrupt
from ansage.rules.values import Phase
from ansage.wording.kinds import KINDS, KindWords
from ansage_desktop.action import Action, Entries, Guard, Menu
from ansage_desktop.context import Context
from ansage_desktop.controller import Controller
from ansage_desktop.forms.dock import Dock
from ansage_desktop.forms.entry_dialog import EntryDialog
from ansage_desktop.play.add import AddDialog
from ansage_desktop.play.announce import AnnounceDialog
from ansage_desktop.play.call_dialogs import ConditionDialog, DamageDialog, HealDialog, StateDialog
from ansage_desktop.play.calls import calls_for
from ansage_desktop.play.change import ChangeDialog
from ansage_desktop.play.delay import DelayDialog
from ansage_desktop.play.ended import EndedDialog
from ansage_desktop.play.initiative import InitiativeDialog
from ansage_desktop.play.late import LateDialog
from ansage_desktop.play.note import NarrationDialog, NoteDialog
from ansage_desktop.play.revoke import RevokeDialog
from ansage_desktop.play.shout import ShoutDialog
from ansage_desktop.play.surprise import SurpriseDialog
from ansage_desktop.play.turn import TurnDialog

_DUE: dict[Phase, type[EntryDialog]] = {
    Phase.INITIATIVE: InitiativeDialog,
    Phase.ANNOUNCING: AnnounceDialog,
    Phase.ACTING: TurnDialog,
}


def due_dialog(controller: Controller) -> type[EntryDialog]:
    if not controller.can_play:
        return EndedDialog
    return _DUE[controller.fight.phase] if controller.board.current else AddDialog


def fight_menu(context: Context, dock: Dock) -> Menu:
    controller, can_play, opens = context.controller, context.can_play, dock.opener
    anyone_joined = (lambda: controller.fight.combatants, _("Nobody has joined yet."))
    has_cast, can_tend = can_play.also(*anyone_joined), context.can_write.also(*anyone_joined)
    has_calls = can_tend.also(
        lambda: any(calls_for(controller.fight, each) for each in controller.fight.cast),
        _("The fight is over."),
    )
    anyone_up = has_cast.also(lambda: controller.board.current, _("Nobody is left standing."))
    has_rolled = has_cast.also(
        lambda: controller.fight.phase is not Phase.INITIATIVE, _("Roll for initiative first.")
    )
    can_delay = has_rolled.also(
        lambda: order.yet_to_act(controller.fight), _("Nobody has a turn left in this round.")
    )
    has_subject = has_rolled.also(dock.subject, _("Select a combatant first."))
    has_arrival = can_play.also(
        lambda: controller.fight.phase is Phase.ANNOUNCING and order.yet_to_roll(controller.fight),
        _("No arrival has to roll now."),
    )
    is_shaken = can_play.also(
        lambda: controller.board.shaken, _("No sustained action has just been hit.")
    )
    can_note = Guard(context.shows_play.checks + context.writable.checks).also(
        lambda: controller.has_fight and controller.history.is_in_play(controller.step),
        _("A note needs a step of the fight."),
    )
    rolling = dock.showing(InitiativeDialog, _("Only while initiative is rolled."))
    has_others = rolling.also(
        lambda: any(not each.profile.player for each in order.yet_to_roll(controller.fight)),
        _("Only player characters have yet to roll."),
    )
    announcing = dock.showing(AnnounceDialog, _("Only while someone announces."))
    acting = dock.showing(TurnDialog, _("Only on someone's turn."))
    on_turn = acting.also(dock.who, _("Select a combatant first."))
    roll_others = dock.handler(InitiativeDialog, InitiativeDialog.roll_for_others)
    roll_all = dock.handler(InitiativeDialog, InitiativeDialog.roll_for_all)
    skip = dock.handler(AnnounceDialog, AnnounceDialog.skip)
    all_done = dock.handler(TurnDialog, TurnDialog.finish_all)
    arrival, late = opens(InitiativeDialog, tuple), opens(LateDialog)
    narrate = opens(NarrationDialog, tuple)
    yes = pgettext("keys for yes", "Y J")

    def announces(words: KindWords) -> Action:
        choose = dock.handler(AnnounceDialog, lambda dialog: dialog.form.choose(words))
        return Action(f"announce-{words.name}", _(words.label), choose, words.key, announcing)

    def interrupt() -> None:
        if shaken := controller.board.shaken:
            controller.enter_or_report(Interrupt(shaken))

    entries: Entries = [
        Action("add", _("Add a combatant…"), opens(AddDialog, tuple), "N", can_play),
        Action("initiative", _("Initiative of an arrival…"), arrival, "I", has_arrival),
        # Actions for different dialogs can share a key.
        Action("roll-others", _("Roll for all but the players"), roll_others, "E", has_others),
        Action("roll-all", _("Roll for all still missing"), roll_all, "A", rolling),
        Action("surprise", _("Surprise…"), opens(SurpriseDialog, tuple), "U", rolling),
        Menu(_("Announce"), [announces(words) for words in KINDS]),
        Action("skip", _("Skip the announcement"), skip, "K", announcing),
        Action("all-done", _("The whole group is done"), all_done, "A", acting),
        Action("announce-late", _("Announce late or anew…"), late, "L", has_subject, place=6),
        None,
        Action("shout", _("Shout…"), opens(ShoutDialog), "S", anyone_up, place=4),
        Action("delay", _("Delay…"), opens(DelayDialog), "D", can_delay, place=5),
        Action("revoke", _("Revoke…"), opens(RevokeDialog, dock.who), "R", on_turn),
        None,
        Action("damage", _("Damage…"), opens(DamageDialog), "X", can_tend, place=1),
        Action("heal", _("Healing…"), opens(HealDialog), "Shift+X", can_tend, place=2),
        Action("interrupt", _("The damage interrupted"), interrupt, yes, is_shaken),
        Action("mark", _("Condition…"), opens(ConditionDialog), "M", can_tend, place=3),
        Action("state", _("Down, up, left, hidden, first…"), opens(StateDialog), "B", has_calls),
        Action("change", _("Change values…"), opens(ChangeDialog), "V", can_tend, place=6),
        Action("note", _("Note…"), opens(NoteDialog, tuple), "T", can_note),
        Action("tell", _("Tell the players…"), narrate, "Shift+T", context.can_write),
    ]
    return Menu(_("&Fight"), entries)
