"""The table of actions. The menus for playing and reviewing have modules of their own."""

from functools import partial
from typing import TYPE_CHECKING

from ansage.history.entries import Redo, Undo
from ansage.language import LANGUAGES, _
from ansage_desktop.action import Action, Menu
from ansage_desktop.play.actions import fight_menu
from ansage_desktop.review.actions import review_menu

if TYPE_CHECKING:
    from ansage_desktop.main_window.window import MainWindow


def table(window: "MainWindow") -> list[Menu]:
    return [
        _campaign(window),
        _edit(window),
        fight_menu(window),
        review_menu(window),
        _view(window),
        _help(window),
    ]


def _campaign(window: "MainWindow") -> Menu:
    files, controller, show = window.files, window.controller, window.show_window
    return Menu(
        _("&Campaign"),
        [
            Action(
                "new-fight",
                _("New fight…"),
                partial(show, "new_fight"),
                "Ctrl+N",
                lambda: controller.campaign.writable,
            ),
            Action(
                "fights",
                _("Fights…"),
                partial(show, "fights"),
                "Ctrl+J",
                lambda: controller.has_fight,
            ),
            Action(
                "roster",
                _("Roster…"),
                partial(show, "roster"),
                "Ctrl+U",
                lambda: controller.campaign.writable,
            ),
            Action(
                "import",
                _("Import a roster…"),
                files.choose_roster,
                "Ctrl+I",
                lambda: controller.campaign.writable,
            ),
            Action(
                "paste",
                _("Paste cells into the roster…"),
                files.paste_roster,
                "Ctrl+V",
                lambda: controller.campaign.writable,
            ),
            Action(
                "export",
                _("Export this fight…"),
                partial(show, "export"),
                "Ctrl+E",
                lambda: controller.has_fight,
            ),
            None,
            Action("new-campaign", _("New campaign…"), files.choose_new, "Ctrl+Shift+N"),
            Action("open", _("Open a campaign…"), files.choose_existing, "Ctrl+O"),
            Menu(_("Recent campaigns"), [], files.recent),
            Action("example", _("Open the example"), files.open_example),
            None,
            Action("save-copy", _("Save a copy…"), files.save_copy, "Ctrl+Shift+S"),
            Menu(_("Backups"), [], files.backups),
            None,
            Action("quit", _("Quit"), window.close, "Ctrl+Q"),
        ],
    )


def _edit(window: "MainWindow") -> Menu:
    controller = window.controller

    def can_undo() -> bool:
        return controller.can_write and controller.position > 1

    def can_redo() -> bool:
        return controller.can_write and controller.position < len(controller.history.line)

    def enter(entry: Undo | Redo) -> partial[None]:
        return partial(window.enter, entry)

    return Menu(
        _("&Edit"),
        [
            Action("undo", _("Undo"), enter(Undo()), "Ctrl+Z", can_undo),
            Action("redo", _("Redo"), enter(Redo()), "Ctrl+Shift+Z Ctrl+Y", can_redo),
            Action(
                "undo-round",
                _("Undo the round"),
                enter(Undo(whole_round=True)),
                "Ctrl+Alt+Z",
                can_undo,
            ),
            Action(
                "redo-round",
                _("Redo the round"),
                enter(Redo(whole_round=True)),
                "Ctrl+Alt+Shift+Z Ctrl+Alt+Y",
                can_redo,
            ),
            None,
            Action(
                "overrule",
                _("Overrule the refusal"),
                lambda: window.fight_screen.overrule(),
                "F8 Ctrl+Return",
                lambda: controller.has_fight,
            ),
            Action(
                "back", _("Cancel, or back to the fight"), lambda: window.fight_screen.back(), "Esc"
            ),
            None,
            Action(
                "quick-line",
                _("Go to the quick line"),
                lambda: window.fight_screen.quick_line.field.setFocus(),
                "/ Ctrl+L",
                lambda: controller.can_write,
            ),
            Action(
                "board",
                _("Go to the board"),
                lambda: window.fight_screen.focus_board(),
                "F6",
                lambda: controller.has_fight,
            ),
            Action("palette", _("All commands…"), partial(window.show_window, "palette"), "Ctrl+K"),
        ],
    )


def _view(window: "MainWindow") -> Menu:
    chosen = window.preferences

    def option(name: str, value: str, text: str) -> Action:
        change = partial(window.prefer, name, value)
        return Action(
            f"{name}-{value}", text, change, is_checked=lambda: getattr(chosen, name) == value
        )

    def resize(by: int) -> None:
        window.prefer("text_size", min(max(chosen.text_size + by, 80), 200))

    themes = (("", _("As the system")), ("dark", _("Dark")), ("light", _("Light")))
    languages = (("", _("As the system")), *LANGUAGES.items())
    return Menu(
        _("&View"),
        [
            Action(
                "players",
                _("Players' screen"),
                window.toggle_players_screen,
                "Ctrl+P",
                is_checked=lambda: window.has_players_screen,
            ),
            Action(
                "players-full",
                _("Players' screen: full screen or not"),
                lambda: window.players.toggle_full_screen() if window.players else None,
                "F11",
                lambda: window.has_players_screen,
            ),
            Action(
                "share-replay",
                _("Share the replay with the players"),
                window.toggle_sharing,
                is_checked=lambda: window.shares_replay,
            ),
            None,
            Menu(_("Theme"), [option("theme", *each) for each in themes]),
            Menu(_("Language"), [option("language", *each) for each in languages]),
            None,
            Action("larger", _("Larger text"), partial(resize, 10), "Ctrl++ Ctrl+="),
            Action("smaller", _("Smaller text"), partial(resize, -10), "Ctrl+-"),
            Action(
                "usual-size",
                _("Usual text size"),
                partial(window.prefer, "text_size", 100),
                "Ctrl+0",
            ),
        ],
    )


def _help(window: "MainWindow") -> Menu:
    return Menu(
        _("&Help"),
        [Action("help", _("Keys, notation and rules"), partial(window.show_window, "help"), "F1")],
    )
