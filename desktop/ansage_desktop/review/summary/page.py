"""The summary of a fight, an evening or the campaign, which leads into replay."""

from msgspec.structs import replace
from PySide6.QtCore import QEvent, QTimer
from PySide6.QtWidgets import QProgressBar, QSizePolicy, QStackedWidget, QWidget

from ansage import AnsageError, explain
from ansage.language import _
from ansage.views.comparison import Beside, compare
from ansage.views.scenes import When
from ansage.views.summary.fight import PAUSE, FightSummary, in_words, summarise
from ansage.views.summary.totals import Summary
from ansage_desktop.context import Context, Panel
from ansage_desktop.controls.basics import ElidedLabel, Label, tooltip
from ansage_desktop.controls.layouts import card, column, row, with_layout
from ansage_desktop.controls.pickers import Choice
from ansage_desktop.controls.table import Table
from ansage_desktop.review.summary.chart import Chart, phases_of
from ansage_desktop.review.summary.tables import FiguresTable, MomentsPanel, show_comparison

_MOST_OUTCOMES = 5
"""More fights than an evening has would leave the chart no room."""


class SummaryPage(Panel):
    """Reads one fight at a time between the window's other work, so that 500 do not freeze it."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.summary: Summary | None = None
        self._read: dict[tuple[int, int], FightSummary] = {}
        """By the numbers of fight and variation."""
        self._read_at: object = None
        self._wanted: list[tuple[int, int]] = []
        self._clock = QTimer(self)
        self._clock.timeout.connect(self._read_next)
        self._body = QStackedWidget()
        self._body.addWidget(self._cards())
        self._body.addWidget(self._waiting())
        with_layout(column(self._body), self)

    def display(self) -> None:
        """After a look at the replay, all is as it was left."""
        controller, campaign = self.controller, self.controller.campaign
        # Variations without an entry follow each other under one number.
        now = (campaign, controller.entries_made, campaign.variation and campaign.history)
        if self._read_at != now:
            self._read_at, self._read, self.summary = now, {}, None
        wanted = [(campaign.number, campaign.variation)]
        if controller.overview:
            wanted = [(number, 0) for number in controller.overview.numbers(campaign)]
        if not wanted:
            self._say(_("No fight has been played yet."))
        elif self.summary is None or wanted != self._wanted:
            self._wanted, self.summary = wanted, None
            self._clock.start()
            self._read_next()
        else:
            self._present()

    def hideEvent(self, event: QEvent) -> None:
        if not event.spontaneous():
            self._clock.stop()

    def _cards(self) -> QWidget:
        look, px, muted = self.look, self.look.px, self.look.colours.muted
        self.chart, self.figures = Chart(look), FiguresTable(look)
        self.comparison, self.moments = Table[Beside](look, _("Both outcomes")), MomentsPanel(look)
        self.comparison.setObjectName("bare")
        self.outcome = Label("", look.strong, wrap=True)
        self.length = Label("", look.small, muted)
        self._caption = Label("", look.small_strong, muted)
        self.phases = ElidedLabel("", look.small, muted, right=True)
        options = [(False, _("Hit points"), ""), (True, _("Beside the real fight"), "")]
        self.compares = Choice[bool](look, _("What the chart shows"), [options])
        self.compares.changed.connect(self._show_picture)
        self._pictures = QStackedWidget()
        sides = column(
            row(self._caption, self.length, (self.phases, 1), spacing=px(16)), (self.chart, 1)
        )
        for picture in (with_layout(sides), self.comparison):
            self._pictures.addWidget(picture)
        for source in (self.chart, self.moments):
            source.sought.connect(self._replay)
        self.moments.varied.connect(self._vary)
        self.moments.chosen.connect(self.chart.mark)
        self.moments.closed.connect(self._close_steps)
        self.figures.asked.connect(self.moments.show_steps)
        upper = column(row((self.outcome, 1), self.compares, spacing=px(16)), (self._pictures, 1))
        top = with_layout(upper, card(), (px(16), px(10)))
        self._left = column((top, 4), (self.figures, 5), spacing=px(8))
        left = with_layout(self._left)
        right = with_layout(column(self.moments), card(), (px(8), px(10)))
        for part in (top, self.figures, left, right):
            part.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        return with_layout(row((left, 68), (right, 32), spacing=px(8)))

    def _waiting(self) -> QWidget:
        self.status, self.progress = Label("", self.look.body, wrap=True), QProgressBar()
        self.progress.setTextVisible(False)
        self.progress.setAccessibleName(_("Fights read"))
        middle = with_layout(column(None, self.status, self.progress, None, spacing=10))
        return with_layout(row(None, (middle, 1), None), card())

    def _read_next(self) -> None:
        campaign, count = self.controller.campaign, len(self._wanted)
        missing = [each for each in self._wanted if each not in self._read]
        try:
            for number, variation in missing[:1]:
                is_open = (number, variation) == (campaign.number, campaign.variation)
                history = campaign.history if is_open else campaign.read_fight(number)
                self._read[number, variation] = summarise(history, number)
        except AnsageError as error:
            self._say(f"⚠ {explain(error)}")
            return
        # Putting many together takes a turn of its own.
        if missing and count > 1:
            done = count - len(missing) + 1
            self.status.set_text(
                _("Reading fight {number} of {count}…").format(number=done, count=count)
            )
            self.progress.setRange(0, count)
            self.progress.setValue(done)
            self.progress.show()
            self._body.setCurrentIndex(1)
        else:
            self._clock.stop()
            self._fill(Summary([self._read[each] for each in self._wanted]))

    def _say(self, text: str) -> None:
        """In place of the summary."""
        self._clock.stop()
        self.status.set_text(text)
        self.progress.hide()
        self._body.setCurrentIndex(1)

    def _fill(self, summary: Summary) -> None:
        self.summary, outcomes = summary, summary.outcomes
        controller = self.controller
        self.chart.display(summary)
        self.figures.show_summary(summary, None if controller.overview else controller.history)
        self.moments.show_moments(summary)
        pause = in_words(int(PAUSE.total_seconds()))
        rule = _("From the first roll to the end. Pauses of over {pause} do not count.")
        self.outcome.setFont(self.look.small if outcomes[1:] else self.look.strong)
        self.outcome.set_text_or_hide(
            "\n".join(outcomes) if len(outcomes) <= _MOST_OUTCOMES else ""
        )
        self.length.set_text(summary.length)
        self.length.setToolTip(tooltip(rule.format(pause=pause)))
        self._caption.set_text(self.chart.title)
        self.phases.set_text(phases_of(summary.duration))
        if is_varied := bool(self._wanted[0][1]):
            real = controller.campaign.read_fight(self._wanted[0][0])
            show_comparison(self.comparison, compare(real, controller.history))
        self.compares.setVisible(is_varied)
        self.compares.value = is_varied
        self._show_picture()
        self._present()

    def _present(self) -> None:
        self._body.setCurrentIndex(0)
        (self.moments if self.moments.list.rows else self.figures).setFocus()

    def _show_picture(self) -> None:
        self._pictures.setCurrentIndex(self.compares.value)
        self._left.setStretch(0, 9 if self.compares.value else 4)

    def _close_steps(self) -> None:
        assert self.summary
        self.figures.setFocus()
        self.moments.show_moments(self.summary)

    def _vary(self, when: When) -> None:
        """From just before the moment, so that it can go otherwise."""
        self._replay(replace(when, step=(when.step or 1) - 1))
        if self.controller.moment:
            self.context.actions.trigger("vary")

    def _replay(self, when: When) -> None:
        controller = self.controller
        if not controller.overview or controller.open_fight(when.fight):
            controller.seek(when.step or 1)
