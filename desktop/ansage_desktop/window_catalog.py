"""The windows that open over the GM's, by name. Imported on first use, to keep the start fast."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from ansage_desktop.campaign.export import ExportWindow
from ansage_desktop.campaign.fights import FightsWindow
from ansage_desktop.campaign.new_fight import NewFightWindow
from ansage_desktop.campaign.roster import RosterWindow
from ansage_desktop.forms.overlay import Overlay
from ansage_desktop.help.palette import PaletteWindow
from ansage_desktop.help.window import HelpWindow
from ansage_desktop.play.house_rules import HouseRulesWindow

if TYPE_CHECKING:
    from ansage_desktop.main_window.window import MainWindow

WINDOWS: dict[str, Callable[["MainWindow"], Overlay]] = {
    "export": ExportWindow,
    "fights": FightsWindow,
    "help": HelpWindow,
    "house_rules": HouseRulesWindow,
    "new_fight": NewFightWindow,
    "palette": PaletteWindow,
    "roster": RosterWindow,
}
