"""Lays the summary out, and leads from it into replay."""

from msgspec.structs import replace
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QProgressBar, QSizePolicy, QStackedWidget, QWidget

from ansage import AnsageError
from ansage.language import _
from ansage.views.summary.contributions import Contribution
from ansage.views.summary.durations import PAUSE, in_words
from ansage.views.summary.totals import Summary
from ansage.views.summary.unfolded_steps import Place
from ansage.wording.refusals import explain
from ansage_desktop.context import Context
from ansage_desktop.controls import brush
from ansage_desktop.controls.basics import Button, ElidedLabel, Label, tooltip
from ansage_desktop.controls.layouts import card, column, row, with_layout
from ansage_desktop.controls.pickers import Dropdown
from ansage_desktop.forms.scope import Scope
from ansage_desktop.review.page_stack import page_titles
from ansage_desktop.review.summary.chart import Chart, phases_of
from ansage_desktop.review.summary.figures import FiguresTable
from ansage_desktop.review.summary.moments import MomentsPanel
from ansage_desktop.review.summary.reader import Reader
from ansage_desktop.review.summary.steps import StepsPanel
from ansage_desktop.review.variation.count import display_count

_ROOM_FOR_ALL_TABS = 1200


class SummaryScreen(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        look, controller = context.look, context.controller
        self._context, self._controller, self._look = context, controller, look
        self.summary: Summary | None = None
        self._opened = (controller.campaign, controller.campaign.number)
        self._reader = Reader(self, controller.campaign)
        self._reader.progressed.connect(self._show_progress)
        self._reader.finished.connect(self._show)
        self._reader.failed.connect(self._show_failure)
        # An entry can go to a fight that is not open, such as a hero's rest.
        controller.entered.connect(self._reader.forget)
        header = self._header()
        self._body = QStackedWidget()
        self._body.addWidget(self._cards())
        self._body.addWidget(self._waiting())
        parts = column(header, (self._body, 1), spacing=look.px(8))
        with_layout(parts, self, (look.px(12), 0))
        self.setContentsMargins(0, 2, 0, look.px(12))
        # It fits itself into the window, and never makes that grow.
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)

    def display(self) -> None:
        """After a look at the replay, all is as it was left."""
        controller, campaign = self._controller, self._controller.campaign
        self._reader.follow(campaign)
        self._reader.stop()
        if not controller.shows_summary:
            return
        if self._opened != (campaign, campaign.number):
            self._opened = (campaign, campaign.number)
            self.scope.blockSignals(True)
            self.scope.value = Scope.FIGHT
            self.scope.blockSignals(False)
        display_count(self._variations, campaign)
        self._offer_tabs()
        self._context.actions.refresh()
        self._read()
        if self._side.currentWidget() is self.steps:
            self.steps.list.setFocus()
        elif not self.moments.focus():
            self.figures.setFocus()

    def resizeEvent(self, _event: QResizeEvent) -> None:
        self._offer_tabs()

    def _offer_tabs(self) -> None:
        """The variations take the place of the last tab, and leave the title its room."""
        for tab in self._further_tabs:
            tab.setVisible(self.width() >= self._look.px(_ROOM_FOR_ALL_TABS))
        if not self._variations.isHidden():
            self._further_tabs[-1].hide()

    def _header(self) -> QWidget:
        context, look = self._context, self._look
        self.title = ElidedLabel("", look.large, look.colours.text)
        self.length = ElidedLabel("", look.body, look.colours.muted)
        own = Button(_("Summary"), lambda: None, role="open-tab")
        own.setEnabled(False)
        tabs = [own, context.button(_("Replay"), "review", "tab")]
        self._further_tabs = [
            context.button(page_titles()[at], f"page-{at}", "tab") for at in (1, 3)
        ]
        self._variations = context.button("", "variations", "tab")
        self.scope = Dropdown(_("What the summary covers"), [(each, each.label) for each in Scope])
        self.scope.setMinimumContentsLength(max(len(each.label) for each in Scope) - 3)
        self.scope.currentIndexChanged.connect(self._read)
        export = Button(_("Export…"), self._export)
        self.board = context.button(page_titles()[0], "back", key=_("Esc"))
        heading = row((self.title, 100), (self.length, 1), spacing=look.px(14))
        parts = (
            (with_layout(heading, margins=(4, 0)), 1),
            row(*tabs, *self._further_tabs, self._variations, spacing=4),
        )
        return with_layout(row(*parts, row(self.scope, export, self.board), spacing=look.px(18)))

    def _cards(self) -> QWidget:
        look, px, muted = self._look, self._look.px, self._look.colours.muted
        self.chart, self.figures = Chart(look), FiguresTable(look)
        self.moments, self.steps = MomentsPanel(look), StepsPanel(look, self._close_steps)
        self._chart_title = Label("", look.small_strong, muted)
        self.phases = ElidedLabel("", look.small, muted, right=True)
        self._side = QStackedWidget()
        for panel in (self.moments, self.steps):
            self._side.addWidget(panel)
        for source in (self.chart, self.moments, self.steps.list):
            source.sought.connect(self._replay)
        self.moments.varied.connect(self._vary)
        self.moments.chosen.connect(self.chart.mark)
        self.figures.asked.connect(self._open_steps)
        curve = column(row(self._chart_title, (self.phases, 1), spacing=px(16)), (self.chart, 1))
        top = with_layout(curve, card(), (px(16), px(12)))
        table = with_layout(column(self.figures), card(), (px(10), px(8)))
        left = with_layout(column((top, 2), (table, 3), spacing=px(8)))
        right = with_layout(column(self._side), card(), (px(10), px(12)))
        self._side.setContentsMargins(px(4), 0, 0, 0)
        for part in (top, table, left, right):
            part.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        return with_layout(row((left, 68), (right, 32), spacing=px(8)))

    def _waiting(self) -> QWidget:
        self.status, self.progress = Label("", self._look.body, wrap=True), QProgressBar()
        self.progress.setTextVisible(False)
        self.progress.setAccessibleName(_("Fights read"))
        middle = with_layout(column(None, self.status, self.progress, None, spacing=10))
        return with_layout(row(None, (middle, 1), None), card())

    def _read(self) -> None:
        self._reader.stop()
        numbers = self.scope.value.numbers(self._controller.campaign)
        if self.summary and self._reader.is_current(self.summary, numbers):
            self._show_heading(self.summary)
        else:
            self._reader.start(numbers)

    def _show_progress(self, done: int, count: int) -> None:
        self._wait(_("Reading fight {number} of {count}…").format(number=done, count=count))
        self.progress.setRange(0, count)
        self.progress.setValue(done)
        self.progress.show()

    def _show_failure(self, error: AnsageError) -> None:
        self._wait(explain(error))
        self.progress.hide()

    def _wait(self, why: str) -> None:
        self._set_title(self.scope.currentText(), "")
        self.status.set_text(why)
        self._body.setCurrentIndex(1)

    def _show(self, summary: Summary) -> None:
        self.summary = summary
        self._side.setCurrentWidget(self.moments)
        self._show_heading(summary)
        for part in (self.chart, self.figures, self.moments):
            part.display(summary)
        self._chart_title.set_text(self.chart.title)
        self.phases.set_text(phases_of(summary.duration))

    def _show_heading(self, summary: Summary) -> None:
        self._set_title(summary.title, summary.length)
        pause = in_words(int(PAUSE.total_seconds()))
        rule = _("From the first roll to the end. Pauses of over {pause} do not count.")
        self.length.setToolTip(tooltip(rule.format(pause=pause)))
        self._body.setCurrentIndex(0)

    def _set_title(self, title: str, length: str) -> None:
        """A long title gives way, and the length stays beside a short one."""
        self.title.set_text(title)
        self.title.setMaximumWidth(brush.width_of(title, self._look.large))
        self.length.set_text(length)
        self.length.setMinimumWidth(brush.width_of(length, self._look.body))

    def _open_steps(self, title: str, contributions: list[Contribution]) -> None:
        assert self.summary
        self.steps.title.set_text(title)
        self.steps.list.display(self.summary, contributions)
        self._side.setCurrentWidget(self.steps)
        self.steps.list.setFocus()

    def _close_steps(self) -> None:
        self.figures.setFocus()
        self._side.setCurrentWidget(self.moments)

    def _export(self) -> None:
        from ansage_desktop.forms.export_window import ExportWindow

        ExportWindow(self._context, self.scope.value).open()

    def _vary(self, place: Place) -> None:
        """From just before the moment, so that it can go otherwise."""
        self._replay(replace(place, step=(place.step or 1) - 1))
        if self._controller.moment:
            self._context.actions.trigger("vary")

    def _replay(self, place: Place) -> None:
        controller = self._controller
        try:
            controller.campaign.open_fight(place.fight)
        except AnsageError as error:
            controller.refused.emit(error)
            return
        self._opened = (controller.campaign, place.fight)
        controller.seek(place.step or 1)
