"""The windows that open over the GM's, by name. Imported on first use, to keep the start fast."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from ansage_desktop.windows.export import ExportWindow
from ansage_desktop.windows.fights import FightsWindow
from ansage_desktop.windows.help import HelpWindow
from ansage_desktop.windows.house_rules import HouseRulesWindow
from ansage_desktop.windows.new_fight import NewFightWindow
from ansage_desktop.windows.overlay import Overlay
from ansage_desktop.windows.palette import PaletteWindow
from ansage_desktop.windows.roster import RosterWindow

if TYPE_CHECKING:
    from ansage_desktop.windows.gm import GmWindow

WINDOWS: dict[str, Callable[["GmWindow"], Overlay]] = {
    "export": ExportWindow,
    "fights": FightsWindow,
    "help": HelpWindow,
    "house_rules": HouseRulesWindow,
    "new_fight": NewFightWindow,
    "palette": PaletteWindow,
    "roster": RosterWindow,
}
