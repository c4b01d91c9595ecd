"""Searching all fights of the campaign."""

from itertools import islice

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QHeaderView, QTreeWidgetItem

from ansage import AnsageError, explain
from ansage.language import _, ngettext
from ansage.store.streams import IndexEntry
from ansage.views.search import Told, every_step, fits
from ansage.wording import terms
from ansage.wording.direction import left_to_right
from ansage_desktop.context import Context
from ansage_desktop.controls import keys
from ansage_desktop.controls.basics import hint, tooltip
from ansage_desktop.controls.fields import TextField
from ansage_desktop.controls.listing import listing
from ansage_desktop.forms.overlay import Overlay

_MOST_SHOWN = 200


class SearchWindow(Overlay):
    """Reads one fight at a time, the newest first, and only as many as the list has room for."""

    def __init__(self, context: Context, words: str) -> None:
        super().__init__(context, _("Search all fights"), 1000, 560)
        self._unread: list[IndexEntry] = []
        self._read: list[tuple[IndexEntry, list[Told]]] = []
        self._found: list[tuple[int, Told]] = []
        self._clock = QTimer(self)
        self._clock.timeout.connect(self._read_next)
        self.finished.connect(self._clock.stop)
        self.field = TextField(_("Words to find"))
        self.field.setText(words)
        self.field.selectAll()
        self.field.textChanged.connect(self._search)
        columns = [_("Fight"), _("Round"), _("Step"), _("What happened")]
        self.list = listing(columns, _("Steps found"), stretch=3)
        self.list.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Fixed)
        self.list.setColumnWidth(0, self.look.px(220))
        self.list.itemDoubleClicked.connect(lambda: self._show())
        self.status = hint(self.look)
        self._show_button = self.primary_button(_("Show in replay"), self._show)
        buttons = (self.close_button(), self._show_button)
        self.lay_out(self.field, (self.list, 1), self.status, right=buttons)
        self.attempt(lambda: self._unread.extend(self.controller.campaign.fights()))
        self._search()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if (by := keys.vertical(event)) and self._found:
            at = min(max(self.list.currentIndex().row() + by, 0), len(self._found) - 1)
            self.list.setCurrentIndex(self.list.model().index(at, 0))
        else:
            super().keyPressEvent(event)

    def _search(self) -> None:
        self.list.clear()
        self._found = []
        for fight, steps in self._read:
            self._list(fight, steps)
        self._go_on()

    def _read_next(self) -> None:
        fight = self._unread.pop()
        try:
            steps = every_step(self.controller.campaign.read_fight(fight.number))
        except AnsageError as error:
            self.message.warn_or_hide(explain(error))
            steps = []
        self._read.append((fight, steps))
        self._list(fight, steps)
        self._go_on()

    def _list(self, fight: IndexEntry, steps: list[Told]) -> None:
        words = self.field.text().strip()
        matches = (each for each in reversed(steps) if words and fits(each.sentence, words))
        for told in islice(matches, _MOST_SHOWN - len(self._found)):
            self._found.append((fight.number, told))
            text = _("Undone: {sentence}") if told.is_undone else "{sentence}"
            title = f"{fight.number}  {terms.title(fight.title)}"
            cells = (title, str(told.round), str(told.number), text.format(sentence=told.sentence))
            item = QTreeWidgetItem(self.list, [left_to_right(cell) for cell in cells])
            item.setToolTip(3, tooltip(cells[3]))
            if told.is_undone:
                item.setData(3, Qt.ItemDataRole.ForegroundRole, self.look.colours.muted)
            if len(self._found) == 1:
                self.list.setCurrentItem(item)

    def _go_on(self) -> None:
        count, has_words = len(self._found), bool(self.field.text().strip())
        self._show_button.setEnabled(bool(count))
        self._clock.stop()
        if not has_words:
            text = _("Finds the steps in which all of these words occur, also undone ones.")
        elif count == _MOST_SHOWN:
            text = _("These are the latest {count}. Another word narrows it down.")
        elif self._unread:
            text = _("Reading fight {number} of {count}…")
            count = len(self._read) + len(self._unread)
            self._clock.start()
        else:
            text = ngettext("{count} step found.", "{count} steps found.", count)
        self.status.set_text(text.format(count=count, number=len(self._read) + 1))

    def _show(self) -> None:
        controller = self.controller
        if self._found:
            number, told = self._found[self.list.currentIndex().row()]
            if self.attempt(lambda: controller.campaign.open_fight(number)):
                self.accept()
                controller.look_at(controller.history.by_id(told.step_id))
