"""The actions that look back, and those that mend the past from there."""

from collections.abc import Callable
from functools import partial

from ansage.history import corrections, rounds
from ansage.history.entries import ContinueFrom
from ansage.history.past import Past
from ansage.language import _
from ansage.rules.refusals import Refusal
from ansage_desktop.action import Action, Condition, Entries, Menu
from ansage_desktop.context import Context
from ansage_desktop.controller import Controller
from ansage_desktop.forms.dock import Dock
from ansage_desktop.forms.entry_dialog import EntryDialog
from ansage_desktop.log import Log
from ansage_desktop.review.correct import (
    CorrectDialog,
    InsertDialog,
    LiveCorrectDialog,
    StrikeDialog,
)
from ansage_desktop.review.page_stack import ReviewPages, page_titles
from ansage_desktop.review.round_bar import RoundBar
from ansage_desktop.review.variation.actions import variation_actions
from ansage_desktop.review.variation.dialogs import ReplaceDialog
from ansage_desktop.review.whose_turn import WhoseTurnDialog, has_turn


def review_menu(context: Context, dock: Dock, log: Log, pages: ReviewPages, bar: RoundBar) -> Menu:
    controller, has_fight = context.controller, context.has_fight
    # With a correction open, the keys belong to its fields.
    in_replay = has_fight.also(lambda: controller.moment, _("Only in replay.")).also(
        lambda: not dock.is_opened_by_hand, _("Close the dialog first.")
    )
    in_play = Condition(in_replay.checks + context.writable.checks).also(
        lambda: controller.history.is_in_play(controller.step), _("This step was undone.")
    )
    has_subject = context.can_write.also(dock.subject, _("Select a combatant first."))

    def if_step(can: Callable[[Past, int], bool], otherwise: str) -> Condition:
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

    def show_history() -> None:
        log.show_history(controller.selection)

    def search_all() -> None:
        from ansage_desktop.review.search import SearchWindow

        SearchWindow(context, log.search.text()).open()

    log.all_fights_wanted.connect(search_all)

    def page(index: int, title: str) -> Action:
        show = partial(pages.review, index)
        return Action(f"page-{index}", title, show, f"Ctrl+{index + 1}", has_fight)

    back, on = partial(_by_step, controller, -1), partial(_by_step, controller, 1)
    moves: list[tuple[str, str, Callable[[], None], str]] = [
        ("left", _("Previous step"), back, "Left"),
        ("right", _("Next step"), on, "Right"),
        ("up", _("Previous line of the log"), partial(log.move_by, -1), "Up"),
        ("down", _("Next line of the log"), partial(log.move_by, 1), "Down"),
        ("round-back", _("Previous round"), partial(_by_round, controller, back=True), "PgUp"),
        ("round-on", _("Next round"), partial(_by_round, controller, back=False), "PgDown"),
        ("start", _("First step"), partial(controller.seek, 1), "Home"),
        ("finish", _("Last step"), lambda: controller.seek(len(controller.history.line)), "End"),
        ("play", _("Play or pause"), bar.toggle_play, "Space"),
    ]
    correct = unless(corrections.objection_to_correcting, CorrectDialog)
    strike = unless(corrections.objection_to_striking, StrikeDialog)
    can_insert = in_play.also(lambda: controller.fight.combatants, _("Nobody has joined yet."))
    whose_turn = dock.opener(WhoseTurnDialog, lambda: tuple(filter(None, [controller.selection])))
    has_turns = context.can_write.also(
        lambda: has_turn(controller.history), _("Nobody has had a turn yet.")
    )
    entries: Entries = [
        Action("summary", _("Summary"), controller.show_summary, "Ctrl+Shift+R", has_fight),
        Action("review", _("Replay this fight"), pages.review, "Ctrl+R", has_fight),
        Menu(_("Show"), [page(*each) for each in enumerate(page_titles())]),
        Action("find", _("Search the log"), log.find_text, "Ctrl+F", has_fight),
        Action("find-all", _("Search all fights…"), search_all, "Ctrl+Shift+F", has_fight),
        Action("history", _("History of one combatant"), show_history, "H", has_fight, place=8),
        None,
        Action("step-back", _("One step back"), back, "Alt+Left", has_fight),
        Action("step-on", _("One step on"), on, "Alt+Right", has_fight),
        Menu(_("In replay"), [Action(*move, in_replay) for move in moves]),
        None,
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
        None,
        *variation_actions(context),
        Action(
            "continue",
            _("Continue from here"),
            continue_here,
            "Ctrl+Shift+Return",
            if_step(lambda past, number: number < past.last.number, _("This is the last step.")),
        ),
    ]
    return Menu(_("&Review"), entries)


def _by_step(controller: Controller, by: int) -> None:
    if controller.moment or by < 0:
        controller.seek(controller.position + by)


def _by_round(controller: Controller, *, back: bool) -> None:
    history = controller.history
    head, find = history.head.number, rounds.start_before if back else rounds.start_after
    controller.seek(find(history.line, min(controller.position, head)) or (1 if back else head))
