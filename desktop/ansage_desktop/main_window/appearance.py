"""The actions that choose theme, language and text size."""

from collections.abc import Callable
from functools import partial

from ansage.language import LANGUAGES, _, use_language
from ansage_desktop.action import Action, Entries, Menu
from ansage_desktop.preferences import Preferences, system_language


def appearance_menu(preferences: Preferences, text_size: int, rebuild: Callable[[], None]) -> Menu:
    def prefer(name: str, value: object) -> None:
        setattr(preferences, name, value)
        preferences.save()
        use_language(preferences.language or system_language())
        rebuild()

    def option(name: str, value: str, text: str) -> Action:
        choose, is_chosen = partial(prefer, name, value), getattr(preferences, name) == value
        return Action(f"{name}-{value}", text, choose, is_checked=lambda: is_chosen)

    def resize(by: int) -> None:
        prefer("text_size", min(max(text_size + by, 80), 200))

    themes = (("", _("As the system")), ("dark", _("Dark")), ("light", _("Light")))
    languages = (("", _("As the system")), *LANGUAGES.items())
    entries: Entries = [
        None,
        Menu(_("Theme"), [option("theme", *each) for each in themes]),
        Menu(_("Language"), [option("language", *each) for each in languages]),
        None,
        Action("larger", _("Larger text"), partial(resize, 10), "Ctrl++ Ctrl+="),
        Action("smaller", _("Smaller text"), partial(resize, -10), "Ctrl+-"),
        Action(
            "usual-size",
            _("Text size to suit the screen"),
            partial(prefer, "text_size", 0),
            "Ctrl+0",
        ),
    ]
    return Menu(_("&View"), entries)
