"""The actions that look back, and those that mend the past from there."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from ansage.history import corrections, rounds
from ansage.history.entries import ContinueFrom
from ansage.history.step import Past
from ansage.language import _
from ansage_desktop.action import Action, Menu
from ansage_desktop.review.correct import CorrectDialog, ProfileDialog, StrikeDialog
from ansage_desktop.review.page_stack import page_titles

if TYPE_CHECKING:
    from ansage_desktop.main_window.window import MainWindow


def review_menu(window: "MainWindow") -> Menu:
    controller = window.controller

    def has_fight() -> bool:
        return controller.has_fight

    def is_browsing() -> bool:
        """With a correction open, the keys belong to its fields."""
        return controller.moment is not None and not window.fight_screen.dock.is_opened_by_hand

    def may_mend(can: Callable[[Past, int], bool]) -> Callable[[], bool]:
        def when() -> bool:
            moment = controller.moment
            is_open = moment is not None and controller.campaign.writable and is_browsing()
            return (
                is_open
                and moment is not None
                and controller.history.is_in_play(moment)
                and can(controller.history.past(), moment.number)
            )

        return when

    def by_step(by: int) -> None:
        if controller.moment or by < 0:
            controller.seek(controller.position + by)

    def by_round(*, back: bool) -> None:
        history = controller.history
        head, find = history.head.number, rounds.start_before if back else rounds.start_after
        controller.seek(find(history.line, min(controller.position, head)) or (1 if back else head))

    def correct_profile() -> None:
        """A combatant's values are those of the step at which it joined."""
        combatant = window.fight_screen.subject[0]
        controller.look_at(
            next(s for s in controller.history.line if combatant in s.fight.combatants)
        )
        window.fight_screen.dock.open(ProfileDialog)

    def page(index: int, title: str) -> Action:
        return Action(
            f"page-{index}",
            title,
            lambda: window.fight_screen.review(index),
            f"Ctrl+{index + 1}",
            has_fight,
        )

    return Menu(
        _("&Review"),
        [
            Action(
                "review",
                _("Replay this fight"),
                lambda: window.fight_screen.review(),
                "Ctrl+R",
                has_fight,
            ),
            Menu(_("Show"), [page(*each) for each in enumerate(page_titles())]),
            Action(
                "find",
                _("Search the log"),
                lambda: window.fight_screen.log.find_text(),
                "Ctrl+F",
                has_fight,
            ),
            Action(
                "history",
                _("History of one combatant"),
                lambda: window.fight_screen.show_history(),
                "H",
                has_fight,
            ),
            None,
            Action("step-back", _("One step back"), partial(by_step, -1), "Alt+Left", has_fight),
            Action("step-on", _("One step on"), partial(by_step, 1), "Alt+Right", has_fight),
            Menu(
                _("In replay"),
                [
                    Action("left", _("Previous step"), partial(by_step, -1), "Left", is_browsing),
                    Action("right", _("Next step"), partial(by_step, 1), "Right", is_browsing),
                    Action(
                        "up",
                        _("Previous line of the log"),
                        lambda: window.fight_screen.log.move_by(-1),
                        "Up",
                        is_browsing,
                    ),
                    Action(
                        "down",
                        _("Next line of the log"),
                        lambda: window.fight_screen.log.move_by(1),
                        "Down",
                        is_browsing,
                    ),
                    Action(
                        "round-back",
                        _("Previous round"),
                        partial(by_round, back=True),
                        "PgUp",
                        is_browsing,
                    ),
                    Action(
                        "round-on",
                        _("Next round"),
                        partial(by_round, back=False),
                        "PgDown",
                        is_browsing,
                    ),
                    Action(
                        "start", _("First step"), partial(controller.seek, 1), "Home", is_browsing
                    ),
                    Action(
                        "finish",
                        _("Last step"),
                        lambda: controller.seek(len(controller.history.line)),
                        "End",
                        is_browsing,
                    ),
                    Action(
                        "play",
                        _("Play or pause"),
                        lambda: window.fight_screen.round_bar.toggle_play(),
                        "Space",
                        is_browsing,
                    ),
                ],
            ),
            None,
            Action(
                "correct",
                _("Correct this step…"),
                lambda: window.fight_screen.dock.open(CorrectDialog),
                "C",
                may_mend(corrections.can_correct),
            ),
            Action(
                "profile",
                _("Correct name or values…"),
                correct_profile,
                "F2",
                lambda: controller.can_write and window.fight_screen.subject,
            ),
            Action(
                "strike",
                _("Strike this step…"),
                lambda: window.fight_screen.dock.open(StrikeDialog),
                "Del",
                may_mend(corrections.can_strike),
            ),
            Action(
                "continue",
                _("Continue from here"),
                lambda: window.enter(ContinueFrom(controller.position)),
                "Ctrl+Shift+Return",
                may_mend(lambda past, number: number < past.last.number),
            ),
        ],
    )
