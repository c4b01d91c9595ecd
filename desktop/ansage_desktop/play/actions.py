"""The actions that play the fight."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, TypeVar

from ansage.language import _, pgettext
from ansage.rules import order
from ansage.rules.commands import End, Interrupt
from ansage.rules.values import Ids, Kind, Phase
from ansage_desktop.action import Action, Menu
from ansage_desktop.forms.announcement_form import SHOOT, kind_labels
from ansage_desktop.forms.entry_dialog import EntryDialog
from ansage_desktop.play.add import AddDialog
from ansage_desktop.play.announce import AnnounceDialog
from ansage_desktop.play.call_dialogs import ConditionDialog, DamageDialog, HealDialog, StateDialog
from ansage_desktop.play.delay import DelayDialog
from ansage_desktop.play.initiative import InitiativeDialog
from ansage_desktop.play.note import NoteDialog
from ansage_desktop.play.revoke import RevokeDialog
from ansage_desktop.play.shout import ShoutDialog
from ansage_desktop.play.turn import TurnDialog

if TYPE_CHECKING:
    from ansage_desktop.main_window.window import MainWindow

D = TypeVar("D", bound=EntryDialog)

_KIND_KEYS = {
    Kind.ATTACK: "A",
    SHOOT: "F",
    Kind.APPROACH: "C",
    Kind.AIM: "Z",
    Kind.SUSTAIN: "U",
    Kind.OTHER: "O",
    Kind.PASS: "P",
}


def fight_menu(window: "MainWindow") -> Menu:
    controller = window.controller

    def opens(kind: type[EntryDialog], who: Callable[[], Ids] = tuple) -> Callable[[], None]:
        return lambda: window.fight_screen.dock.open(kind, who())

    def subject() -> Ids:
        return window.fight_screen.subject

    def on_turn() -> Ids:
        turn = window.fight_screen.dock.showing(TurnDialog)
        return turn.who if turn else ()

    def has_cast() -> bool:
        return controller.can_play and bool(controller.board.fight.combatants)

    def anyone_up() -> bool:
        return controller.can_play and bool(controller.board.current)

    def is_under_way() -> bool:
        return controller.can_play and controller.board.fight.phase is not Phase.INITIATIVE

    def has_arrival() -> bool:
        fight = controller.board.fight
        return (
            controller.can_play
            and fight.phase is Phase.ANNOUNCING
            and bool(order.yet_to_roll(fight))
        )

    def can_note() -> bool:
        moment = controller.moment
        return (
            controller.campaign.writable
            and controller.has_fight
            and (not moment or controller.history.is_in_play(moment))
        )

    def interrupt() -> None:
        if controller.board.shaken:
            window.enter(Interrupt(controller.board.shaken))

    return Menu(
        _("&Fight"),
        [
            Action(
                "add", _("Add a combatant…"), opens(AddDialog), "N", lambda: controller.can_play
            ),
            Action(
                "initiative",
                _("Initiative of an arrival…"),
                opens(InitiativeDialog),
                "I",
                has_arrival,
            ),
            *_in_dialogs(window),
            Action(
                "announce-late",
                _("Announce late or anew…"),
                opens(AnnounceDialog, subject),
                "L",
                lambda: is_under_way() and subject(),
            ),
            None,
            Action("shout", _("Shout…"), opens(ShoutDialog, subject), "S", anyone_up),
            Action("delay", _("Delay…"), opens(DelayDialog, subject), "D", is_under_way),
            Action("revoke", _("Revoke…"), opens(RevokeDialog, on_turn), "R", on_turn),
            None,
            Action("damage", _("Damage…"), opens(DamageDialog, subject), "X", has_cast),
            Action("heal", _("Healing…"), opens(HealDialog, subject), "Shift+X", has_cast),
            Action(
                "interrupt",
                _("The damage interrupted"),
                interrupt,
                pgettext("keys for yes", "Y J"),
                lambda: controller.can_play and controller.board.shaken,
            ),
            Action("mark", _("Condition…"), opens(ConditionDialog, subject), "M", has_cast),
            Action(
                "state",
                _("Down, up, left, hidden, first…"),
                opens(StateDialog, subject),
                "B",
                has_cast,
            ),
            Action("note", _("Note…"), opens(NoteDialog), "T", can_note),
            None,
            Action(
                "house-rules",
                _("House rules…"),
                partial(window.show_window, "house_rules"),
                "Ctrl+Shift+H",
                lambda: controller.can_play,
            ),
            Action(
                "end",
                _("End the fight"),
                partial(window.enter, End()),
                "Ctrl+Shift+E",
                lambda: controller.can_play,
            ),
        ],
    )


def _in_dialogs(window: "MainWindow") -> list[Action | Menu]:
    """These work the dialog that is up, so several can share a key."""

    def within(
        kind: type[D], name: str, text: str, keys: str, run: Callable[[D], object]
    ) -> Action:
        def shown() -> D | None:
            return window.fight_screen.dock.showing(kind) if window.controller.can_play else None

        return Action(name, text, lambda: (dialog := shown()) and run(dialog), keys, shown)

    def announces(kind: str, text: str) -> Action:
        return within(
            AnnounceDialog,
            f"announce-{kind}",
            text,
            _KIND_KEYS[kind],
            lambda dialog: dialog.form.choose(kind),
        )

    return [
        within(
            InitiativeDialog,
            "roll-others",
            _("Roll for all but the players"),
            "E",
            lambda dialog: dialog.roll_for(players=False),
        ),
        within(
            InitiativeDialog,
            "roll-all",
            _("Roll for all still missing"),
            "A",
            lambda dialog: dialog.roll_for(players=True),
        ),
        Menu(_("Announce"), [announces(*each) for each in kind_labels().items()]),
        within(AnnounceDialog, "skip", _("Skip the announcement"), "K", AnnounceDialog.skip),
        within(TurnDialog, "all-done", _("The whole group is done"), "A", TurnDialog.finish_all),
    ]
