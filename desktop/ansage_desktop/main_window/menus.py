"""The window's own actions: the campaign's file, the pages, a fight's course, and the look."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QApplication

from ansage.language import LANGUAGES, _
from ansage.rules.calls import End, Start
from ansage.rules.command import Command
from ansage_desktop.action import ALWAYS, Action, Entries, Guard, Menu
from ansage_desktop.context import Context
from ansage_desktop.controller import TABS, Controller, Overview, Page
from ansage_desktop.controls import file_dialogs
from ansage_desktop.files.opening import CampaignFiles
from ansage_desktop.main_window import pages
from ansage_desktop.main_window.fight_list import prepare
from ansage_desktop.preferences import Preferences


def campaign_menu(context: Context, files: CampaignFiles, go_to_fights: Callable[[], None]) -> Menu:
    controller, writable = context.controller, context.writable
    window, quits = context.content.window(), QAction.MenuRole.QuitRole
    sum_up = partial(controller.sum_up, Overview())

    def take(source: Path | str | None) -> None:
        if source is not None:
            files.attempt(partial(pages.open_import, context, source))

    def choose_sheet() -> None:
        kinds = _("Spreadsheets") + " (*.csv *.tsv *.txt *.xlsx *.ods)"
        take(file_dialogs.to_open(window, _("Import a roster"), file_dialogs.documents(), kinds))

    def take_roster() -> None:
        take(files.choose_campaign(_("Take another campaign's roster")))

    def paste() -> None:
        take(QApplication.clipboard().text())

    entries: Entries = [
        Action("new-fight", _("New fight"), partial(prepare, controller), "Ctrl+N", writable),
        Action("fights", _("Go to the fights"), go_to_fights, "Ctrl+J"),
        _showing(controller, Page.PARTY, "Ctrl+B"),
        _showing(controller, Page.ROSTER, "Ctrl+U"),
        _showing(controller, Page.HOUSE_RULES),
        None,
        Action("import", _("Import a roster…"), choose_sheet, when=writable),
        None,
        Action("new-campaign", _("New campaign…"), files.choose_new),
        Action("open", _("Open a campaign…"), files.choose_existing),
        Menu(_("Recent campaigns"), [], refill=files.recent),
        Action("example", _("Open the example"), files.open_example),
        None,
        Action("save-copy", _("Save a copy…"), files.save_copy),
        Menu(_("Backups"), [], refill=files.backups),
        Action("export", _("Export…"), partial(pages.open_export, context), "", context.has_fight),
        None,
        Action("quit", _("Quit"), window.close, role=quits),
    ]
    unlisted = [
        Action("campaign-summary", _("Summary of the campaign"), sum_up),
        Action("take-roster", _("Take another campaign's roster…"), take_roster, when=writable),
        Action("paste", _("Paste cells into the roster…"), paste, "Ctrl+V", writable),
    ]
    return Menu(_("&Campaign"), entries, unlisted)


def course_menu(context: Context) -> Menu:
    """The fight as a whole."""
    controller, can_change = context.controller, context.shows_fight & context.writable
    is_open = (context.shows_fight & context.is_live).also(
        lambda: not controller.has_ended, _("The fight is over.")
    )
    can_start = is_open.also(lambda: controller.is_prepared, _("This fight has started already."))
    not_started = (lambda: not controller.is_prepared, _("The fight has not started yet."))

    def call(command: Command) -> None:
        """Only once what is half typed has been taken is it known who is there."""
        if not controller.may_leave():
            return
        if controller.is_prepared and not controller.fight.combatants:
            context.actions.say(_("Nobody has joined yet."))
        elif controller.enter_or_report(command):
            controller.show(Page.PLAY)

    def replay() -> None:
        if controller.may_leave():
            controller.look_at(controller.step)

    vary = controller.begin_variation
    entries: Entries = [
        None,
        Action("start", _("Start the fight"), partial(call, Start()), "Ctrl+Return", can_start),
        Action("end", _("End the fight"), partial(call, End()), "", is_open.also(*not_started)),
        Action("review", _("Replay this fight"), replay, "Ctrl+R", context.has_fight),
        Action("vary", _("Try it another way"), vary, "", can_change.also(*not_started)),
    ]
    return Menu(_("&Fight"), entries)


def tabs_menu(context: Context) -> Menu:
    controller, has_fight = context.controller, context.has_fight

    def next_tab() -> None:
        at = TABS.index(controller.page) + 1 if controller.shows_fight else 0
        controller.show(TABS[at % len(TABS)])

    turn = Action("next-tab", _("Next tab"), next_tab, "Ctrl+T", has_fight)
    return Menu(_("&View"), [turn], [_showing(controller, each, when=has_fight) for each in TABS])


def _showing(controller: Controller, page: Page, keys: str = "", when: Guard = ALWAYS) -> Action:
    return Action(page.action_id, page.label, partial(controller.show, page), keys, when)


def appearance_menu(
    preferences: Preferences, text_size: Callable[[], int], apply: Callable[[], None]
) -> Menu:
    def prefer(name: str, value: object) -> None:
        setattr(preferences, name, value)
        preferences.save()
        apply()

    def option(name: str, value: str, text: str) -> Action:
        def is_chosen() -> bool:
            return bool(getattr(preferences, name) == value)

        return Action(f"{name}-{value}", text, partial(prefer, name, value), is_checked=is_chosen)

    def resize(by: int) -> None:
        prefer("text_size", min(max(text_size() + by, 80), 200))

    themes = (("", _("As the system")), ("dark", _("Dark")), ("light", _("Light")))
    languages = (("", _("As the system")), *LANGUAGES.items())
    sizes: Entries = [
        Action("larger", _("Larger"), partial(resize, 10)),
        Action("smaller", _("Smaller"), partial(resize, -10)),
        Action("usual-size", _("To suit the screen"), partial(prefer, "text_size", 0)),
    ]
    entries: Entries = [
        None,
        Menu(_("Theme"), [option("theme", *each) for each in themes]),
        Menu(_("Language"), [option("language", *each) for each in languages]),
        Menu(_("Text size"), sizes),
    ]
    return Menu(_("&View"), entries)
