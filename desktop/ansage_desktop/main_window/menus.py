"""The window's own menu entries: its pages, its further windows and its look."""

from collections.abc import Callable
from functools import partial

from ansage.language import LANGUAGES, _, use_language
from ansage.rules.calls import End
from ansage_desktop.action import Action, Entries, Menu
from ansage_desktop.context import Context
from ansage_desktop.controller import TABS
from ansage_desktop.preferences import Preferences, system_language


def course_menu(context: Context) -> Menu:
    """The fight as a whole."""
    controller = context.controller
    is_running = (
        context.writable.also(lambda: controller.shows_fight, _("Go to the tab “Play” first."))
        .also(lambda: controller.moment is None, _("Go back to the live fight first."))
        .also(lambda: not controller.has_ended, _("The fight is over."))
    )

    def replay() -> None:
        controller.look_at(controller.step)

    entries: Entries = [
        None,
        Action("review", _("Replay this fight"), replay, "Ctrl+R", context.has_fight),
        Action(
            "end", _("End the fight"), partial(controller.enter_or_report, End()), "", is_running
        ),
    ]
    return Menu(_("&Fight"), entries)


def tabs_menu(context: Context) -> Menu:
    show, has_fight = context.controller.show, context.has_fight
    tabs: Entries = [
        Action(page.action_id, page.label, partial(show, page), f"Ctrl+{number}", has_fight)
        for number, page in enumerate(TABS, 1)
    ]
    return Menu(_("&View"), [*tabs, None])


def appearance_menu(
    preferences: Preferences, text_size: Callable[[], int], apply: Callable[[], None]
) -> Menu:
    def prefer(name: str, value: object) -> None:
        setattr(preferences, name, value)
        preferences.save()
        use_language(preferences.language or system_language())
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
        Action("larger", _("Larger"), partial(resize, 10), "Ctrl++ Ctrl+="),
        Action("smaller", _("Smaller"), partial(resize, -10), "Ctrl+-"),
        Action("usual-size", _("To suit the screen"), partial(prefer, "text_size", 0)),
    ]
    entries: Entries = [
        None,
        Menu(_("Theme"), [option("theme", *each) for each in themes]),
        Menu(_("Language"), [option("language", *each) for each in languages]),
        Menu(_("Text size"), sizes),
    ]
    return Menu(_("&View"), entries)
