"""The actions of the help. A window is imported when it is first opened."""

from ansage.language import _
from ansage_desktop.action import Action, Menu
from ansage_desktop.context import Context


def help_menus(context: Context) -> list[Menu]:
    def palette() -> None:
        from ansage_desktop.help.palette import PaletteWindow

        PaletteWindow(context).open()

    def manual() -> None:
        from ansage_desktop.help.window import HelpWindow

        HelpWindow(context).open()

    return [
        Menu(_("&Edit"), [Action("palette", _("All commands…"), palette, "Ctrl+K")]),
        Menu(_("&Help"), [Action("help", _("Keys, notation and rules"), manual, "F1")]),
    ]
