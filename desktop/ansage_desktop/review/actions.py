"""The actions that mend the past."""

from collections.abc import Callable

from ansage.history import corrections
from ansage.history.entries import ContinueFrom
from ansage.history.past import Past
from ansage.language import _
from ansage.rules.refusals import Refusal
from ansage_desktop.action import Action, Entries, Guard, Menu
from ansage_desktop.context import Context
from ansage_desktop.forms.dock import Dock
from ansage_desktop.forms.entry_dialog import EntryDialog
from ansage_desktop.review.correct import (
    CorrectDialog,
    InsertDialog,
    LiveCorrectDialog,
    StrikeDialog,
)
from ansage_desktop.review.variation.dialogs import ReplaceDialog
from ansage_desktop.review.whose_turn import WhoseTurnDialog, has_turn


def mending_menu(context: Context, dock: Dock) -> Menu:
    controller = context.controller
    # With a correction open, the keys belong to its fields.
    in_replay = context.shows_play.also(lambda: controller.moment, _("Only in replay.")).also(
        lambda: not dock.is_opened_by_hand, _("Close the dialog first.")
    )
    in_play = Guard(in_replay.checks + context.writable.checks).also(
        lambda: controller.history.is_in_play(controller.step), _("This step was undone.")
    )
    has_subject = context.can_write.also(dock.subject, _("Select a combatant first."))

    def if_step(can: Callable[[Past, int], bool], otherwise: str) -> Guard:
        return in_play.also(lambda: can(controller.history.past(), controller.position), otherwise)

    def unless(
        objection: Callable[[Past, int], Refusal | None], kind: type[EntryDialog]
    ) -> Callable[[], None]:
        """Opens the dialog, or says why the step cannot be mended so and what to do instead."""

        def run() -> None:
            refusal = objection(controller.history.past(), controller.position)
            if refusal and dock.dialog:
                dock.dialog.refuse(refusal)
            else:
                dock.open(kind)

        return run

    def correct_profile() -> None:
        """A combatant's values are those of the step at which it joined."""
        subject, line = dock.subject()[0], controller.history.line
        joined = next(step for step in line if subject in step.fight.combatants)
        if corrections.entered(controller.history.past(), joined.number):
            controller.look_at(joined)
            dock.open(LiveCorrectDialog)
        else:
            # Whoever came with the party had no values typed, so they can only be changed.
            context.actions.trigger("change")

    def continue_here() -> None:
        if controller.is_finished:
            dock.open(ReplaceDialog)
        else:
            controller.enter_or_report(ContinueFrom(controller.position))

    correct = unless(corrections.objection_to_correcting, CorrectDialog)
    strike = unless(corrections.objection_to_striking, StrikeDialog)
    can_insert = in_play.also(lambda: controller.fight.combatants, _("Nobody has joined yet."))
    whose_turn = dock.opener(WhoseTurnDialog, lambda: tuple(filter(None, [controller.selection])))
    has_turns = context.can_write.also(
        lambda: has_turn(controller.history), _("Nobody has had a turn yet.")
    )
    entries: Entries = [
        Action("correct", _("Correct this step…"), correct, "C", in_play),
        Action(
            "insert",
            _("Insert after this step…"),
            dock.opener(InsertDialog, tuple),
            "I Ins",
            can_insert,
        ),
        Action(
            "correct-turn",
            _("Correct the last turn of…"),
            whose_turn,
            "Shift+C",
            has_turns,
            place=7,
        ),
        Action(
            "profile", _("Correct name or values…"), correct_profile, "F2", has_subject, place=7
        ),
        Action("strike", _("Strike this step…"), strike, "Del", in_play),
        Action(
            "continue",
            _("Continue from here"),
            continue_here,
            "Ctrl+Shift+Return",
            if_step(lambda past, number: number < past.last.number, _("This is the last step.")),
        ),
    ]
    return Menu(_("&Edit"), entries)
