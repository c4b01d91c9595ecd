"""The board and, in replay, the pages of the review in its place."""

from typing import TYPE_CHECKING

from PySide6.QtWidgets import QStackedWidget, QWidget

from ansage.language import _
from ansage_desktop.controller import Controller
from ansage_desktop.controls.pickers import Choice
from ansage_desktop.theme import Look

if TYPE_CHECKING:
    from ansage_desktop.review.hit_point_chart import HitPointChart
    from ansage_desktop.review.pages import Page

_SUMMARY = -1


def page_titles() -> list[str]:
    return [_("Board"), _("Rounds"), _("Hit points"), _("Rulings and notes"), _("Carry on")]


class ReviewPages(QStackedWidget):
    def __init__(self, look: Look, controller: Controller, board: QWidget) -> None:
        super().__init__()
        self._look, self._controller = look, controller
        self._pages: list[Page | HitPointChart] = []
        self.addWidget(board)
        titles = [(index, title, "") for index, title in enumerate(page_titles())]
        summary = (_SUMMARY, _("Summary"), "")
        self.tabs = Choice[int](look, _("Pages of the review"), [[summary, *titles]])
        self.tabs.value = 0
        self.tabs.setFixedHeight(look.px(38))
        self.tabs.changed.connect(self.display)

    def display(self) -> None:
        controller = self._controller
        if self.tabs.value == _SUMMARY:
            controller.show_summary()
        self.tabs.setVisible(controller.moment is not None)
        if controller.moment is None:
            self.tabs.value = 0
        if index := self.tabs.value:
            self._page(index).display(controller.history, controller.position)
        self.setCurrentIndex(index)

    def review(self, page: int | None = None) -> None:
        if self._controller.moment is None:
            self._controller.look_at(self._controller.step)
        if page is not None:
            self.tabs.value = page

    def focus(self) -> None:
        (self.currentWidget() or self).setFocus()

    def _page(self, index: int) -> "Page | HitPointChart":
        """Made when first looked at, so that they cost the start nothing."""
        if not self._pages:
            from ansage_desktop.review import hit_point_chart, pages

            look, titles = self._look, page_titles()
            remarks = pages.RemarksPage(look, titles[3])
            remarks.undone_sought.connect(self._controller.look_at)
            self._pages = [
                pages.RoundsPage(look, titles[1]),
                hit_point_chart.HitPointChart(look),
                remarks,
                pages.CarryOnPage(look, titles[4]),
            ]
            for page in self._pages:
                page.sought.connect(self._controller.seek)
                self.addWidget(page)
        return self._pages[index - 1]
