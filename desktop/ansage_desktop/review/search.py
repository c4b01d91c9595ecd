"""The page that searches all fights of the campaign."""

from functools import partial
from itertools import islice

from msgspec import Struct
from PySide6.QtCore import QEvent, QTimer

from ansage import AnsageError
from ansage.language import _, ngettext
from ansage.store.streams import IndexEntry
from ansage.views.log import FoundStep, every_step, fits
from ansage.wording import terms
from ansage_desktop.context import Context, Panel
from ansage_desktop.controls.basics import hint
from ansage_desktop.controls.columns import Column
from ansage_desktop.controls.layouts import column, with_layout
from ansage_desktop.controls.table import Table
from ansage_desktop.forms.refusals import Complaint

_MOST_SHOWN = 200


class Found(Struct, frozen=True):
    fight: IndexEntry
    step: FoundStep

    @property
    def sentence(self) -> str:
        text = _("Undone: {sentence}") if self.step.is_undone else "{sentence}"
        return text.format(sentence=self.step.sentence)


class SearchPage(Panel):
    """Reads one fight at a time, the newest first, and only as many as the list has room for."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        look = context.look
        self._unread: list[IndexEntry] = []
        self._read: list[Found] = []
        self._read_at: object = None
        self._found: list[Found] = []
        self._clock = QTimer(self)
        self._clock.timeout.connect(self._read_next)
        self.list = Table[Found](look, _("Steps found"), is_faded=lambda each: each.step.is_undone)
        self.list.opens_on_click = True
        opening = partial(Column[Found], open=self._show)
        self._columns = [
            opening(_("Fight"), lambda each: terms.title(each.fight.title)),
            opening(_("Round"), lambda each: str(each.step.round)),
            opening(_("Step"), lambda each: str(each.step.number)),
            opening(_("What happened"), lambda each: each.sentence, 1, 90, 0),
        ]
        self.status, self.fault = hint(look), Complaint(look)
        with_layout(column((self.list, 1), self.fault, self.status), self)
        self.setFocusProxy(self.list)

    def display(self) -> None:
        controller = self.controller
        if self._read_at != (now := (controller.campaign, controller.entries_made)):
            self._read_at, self._read, self._unread = now, [], controller.campaign.fights()
            self.fault.hide()
        self._found = []
        self.list.clearSelection()
        self._list(self._read)

    def hideEvent(self, event: QEvent) -> None:
        if not event.spontaneous():
            self._clock.stop()

    def _read_next(self) -> None:
        fight = self._unread.pop()
        try:
            steps = every_step(self.controller.campaign.read_fight(fight.number))
        except AnsageError as error:
            self.fault.refuse(error)
            steps = []
        self._read += (more := [Found(fight, step) for step in reversed(steps)])
        self._list(more)

    def _list(self, more: list[Found]) -> None:
        words = self.controller.sought.strip()
        matches = (each for each in more if words and fits(each.step.sentence, words))
        self._found = [*self._found, *islice(matches, _MOST_SHOWN - len(self._found))]
        self.list.display(self._columns, self._found)
        if self._found and not self.list.chosen:
            self.list.selectRow(0)
        count = len(self._found)
        self._clock.stop()
        if not words:
            text = _("Finds the steps in which all of these words occur, also undone ones.")
        elif count == _MOST_SHOWN:
            text = _("These are the latest {count}. Another word narrows it down.")
        elif self._unread:
            text = _("Reading fight {number} of {count}…")
            count = len(self.controller.campaign.state.fights)
            self._clock.start()
        else:
            text = ngettext("{count} step found.", "{count} steps found.", count)
        self.status.set_text(text.format(count=count, number=count - len(self._unread) + 1))

    def _show(self, found: Found) -> None:
        controller = self.controller
        if controller.open_fight(found.fight.number):
            controller.look_at(controller.history.by_id(found.step.step_id))
