"""The pages of the main area and the further windows. Each is imported when first shown."""

from typing import Protocol, cast

from PySide6.QtWidgets import QSizePolicy, QWidget

from ansage_desktop.context import Context
from ansage_desktop.controller import Controller, Page
from ansage_desktop.controls.layouts import column, with_layout
from ansage_desktop.main_window.fight_screen import FightScreen


class PageWidget(Protocol):
    """A widget that is given the focus as it comes up, and displays anew after every change."""

    def __init__(self, context: Context) -> None: ...

    def display(self) -> None: ...


def _due(controller: Controller) -> type[PageWidget]:
    match controller.page:
        case _ if not controller.has_fight:
            from ansage_desktop.campaign.welcome import Welcome

            return Welcome
        case Page.ROUNDS:
            from ansage_desktop.review.pages import RoundsPage

            return RoundsPage
        case Page.SUMMARY:
            from ansage_desktop.review.summary.page import SummaryPage

            return SummaryPage
        case _:
            return FightScreen


def open_help(context: Context) -> None:
    from ansage_desktop.help.window import HelpWindow

    HelpWindow(context).open()


def open_export(context: Context) -> None:
    from ansage_desktop.forms.export_window import ExportWindow

    ExportWindow(context).open()


def open_house_rules(context: Context) -> None:
    from ansage_desktop.play.house_rules import HouseRulesWindow

    HouseRulesWindow(context).open()


def open_search(context: Context, words: str) -> None:
    from ansage_desktop.review.search import SearchWindow

    SearchWindow(context, words).open()


class Pages(QWidget):
    """Holds those that have been shown, each as it was left."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context, self._layout = context, column()
        self.fight_screen = FightScreen(context)
        """Built at once, since the menus act on its parts."""
        self._built: dict[type[PageWidget], PageWidget] = {FightScreen: self.fight_screen}
        self.current: QWidget = self.fight_screen
        self._layout.addWidget(self.fight_screen, 1)
        with_layout(self._layout, self)
        # A page fits itself into the window, and never makes that grow.
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)

    def display(self) -> None:
        kind = _due(self._context.controller)
        if kind not in self._built:
            self._built[kind] = kind(self._context)
            self._layout.insertWidget(0, cast(QWidget, self._built[kind]), 1)
        page = self._built[kind]
        earlier, self.current = self.current, cast(QWidget, page)
        if earlier is not self.current:
            earlier.hide()
            self.current.show()
            self.current.setFocus()
        page.display()
