"""The summary's place in the window. What it shows is imported and built on first use."""

from functools import partial
from typing import TYPE_CHECKING

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from ansage_desktop.action import Action, Entries, Menu
from ansage_desktop.context import Context
from ansage_desktop.controls.layouts import column, with_layout

if TYPE_CHECKING:
    from ansage_desktop.review.summary.screen import SummaryScreen


class LazySummary(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context, self._controller, self._layout = context, context.controller, column()
        self.content: SummaryScreen | None = None
        with_layout(self._layout, self)

    def display(self) -> None:
        is_shown = self._controller.shows_summary
        if is_shown and self.content is None:
            from ansage_desktop.review.summary.screen import SummaryScreen

            self.content = SummaryScreen(self._context)
            self._layout.addWidget(self.content)
        self.setVisible(is_shown)
        if self.content:
            self.content.display()

    def take_over(self, old: "LazySummary") -> None:
        """Covers what the old one covered."""
        if self.content and old.content:
            self.content.scope.take_over(old.content.scope)

    def giving_way_to(self, menu: Menu) -> Menu:
        """The menu with actions that first close the summary, since they work on what it hides."""

        def run(action: Action) -> None:
            if self._controller.shows_summary:
                self._controller.return_to_fight()
            action.run()

        entries: Entries = [
            self.giving_way_to(each)
            if isinstance(each, Menu)
            else each and replace(each, run=partial(run, each))
            for each in menu.entries
        ]
        return replace(menu, entries=entries)
