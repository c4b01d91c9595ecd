"""The pages of the main area and the further windows. Each is imported when first shown."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QLineEdit, QSizePolicy, QWidget

from ansage_desktop.context import Context, Panel
from ansage_desktop.controller import Controller, Page
from ansage_desktop.controls.fields import TextBox
from ansage_desktop.controls.layouts import column, with_layout
from ansage_desktop.main_window.fight_screen import FightScreen


def _due(controller: Controller) -> Callable[[Context], Panel]:
    match controller.page:
        case Page.PLAY | Page.ROUNDS | Page.SUMMARY if not controller.has_fight:
            from ansage_desktop.main_window.welcome import Welcome

            return Welcome
        case Page.PLAY if controller.is_prepared and not controller.moment:
            from ansage_desktop.play.preparing import PreparePage

            return PreparePage
        case Page.PARTY:
            from ansage_desktop.campaign.party import PartyPage

            return PartyPage
        case Page.ROSTER:
            from ansage_desktop.campaign.roster import RosterPage

            return RosterPage
        case Page.HOUSE_RULES:
            from ansage_desktop.campaign.house_rules import HouseRulesPage

            return HouseRulesPage
        case Page.ROUNDS:
            from ansage_desktop.review.rounds import RoundsPage

            return RoundsPage
        case Page.SUMMARY:
            from ansage_desktop.review.summary.page import SummaryPage

            return SummaryPage
        case Page.SEARCH:
            from ansage_desktop.review.search import SearchPage

            return SearchPage
        case _:
            return FightScreen


def open_palette(context: Context) -> None:
    from ansage_desktop.help.palette import Palette

    Palette(context)


def open_help(context: Context) -> None:
    from ansage_desktop.help.window import HelpWindow

    HelpWindow(context).open()


def open_export(context: Context) -> None:
    from ansage_desktop.review.export import ExportWindow

    ExportWindow(context).open()


def open_import(context: Context, source: Path | str) -> None:
    """From a spreadsheet, another campaign, or pasted cells."""
    from ansage_desktop.campaign.roster_import import open_preview

    open_preview(context, source)


class Pages(Panel):
    """Holds those that have been shown, each as it was left."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._layout = column()
        self.fight_screen = FightScreen(context)
        """Built at once, since the menus act on its parts."""
        self._built: dict[Callable[[Context], Panel], Panel] = {FightScreen: self.fight_screen}
        self.current: Panel = self.fight_screen
        self._layout.addWidget(self.fight_screen, 1)
        with_layout(self._layout, self)
        # A page fits itself into the window, and never makes that grow.
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)

    def display(self) -> None:
        kind, earlier = _due(self.controller), self.current
        if kind not in self._built:
            self._built[kind] = kind(self.context)
            self._layout.insertWidget(0, self._built[kind], 1)
        self.current = self._built[kind]
        if earlier is not self.current:
            earlier.hide()
            self.current.show()
            self.current.setFocus()
        self.current.display()

    def finish_editing(self) -> bool:
        return self.current.finish_editing()

    @property
    def is_in_use(self) -> bool:
        """Whether building the page anew would lose something that is not entered yet."""
        if self.current is self.fight_screen and self.fight_screen.card.is_in_use:
            return True
        parts = self.current.findChildren(QWidget)
        fields = (each for each in parts if isinstance(each, QLineEdit | TextBox))
        return any(each.isVisible() and each.isModified() and each.text() for each in fields)

    def focusInEvent(self, _event: QFocusEvent) -> None:
        self.current.setFocus()
