"""The log: a line for each step, and filters by combatant, by words, and for rulings and notes."""

from collections.abc import Callable
from functools import partial

from msgspec import Struct
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QSizePolicy

from ansage.history.history import History
from ansage.history.records import StepDeleted, StepInserted
from ansage.history.step import Step
from ansage.language import _, ngettext
from ansage.rules.values import Id
from ansage.views import log
from ansage.views.log import Highlight, fits
from ansage.wording import terms
from ansage_desktop.context import Context, Panel
from ansage_desktop.controls import keys
from ansage_desktop.controls.basics import Button, ElidedLabel, icon_button
from ansage_desktop.controls.cells import Cell, Muted, Text
from ansage_desktop.controls.columns import Column
from ansage_desktop.controls.fields import TextField
from ansage_desktop.controls.layouts import column, row, with_layout
from ansage_desktop.controls.table import Ground, Heading, Table
from ansage_desktop.forms.names_field import NameField
from ansage_desktop.theme import Look

_RULINGS = (Highlight.RULING, Highlight.CORRECTION, Highlight.NOTE)
_LEAST_HEIGHT = 3 * 22 + 10


class Filter(Struct, frozen=True):
    who: Id | None = None
    words: str = ""
    only_rulings: bool = False
    """With corrections, notes and all that was undone."""


class LogLine(Struct, frozen=True):
    step: Step
    """Of a run of undone steps, the last."""
    undone: tuple[Step, ...] = ()


class LogLines:
    """They keep in step with a history, at a cost that does not grow with it."""

    def __init__(self, look: Look) -> None:
        self.rows: list[LogLine | Heading] = []
        self.deleted: dict[int, bool] = {}
        """For each revised step's number, whether it was deleted rather than corrected."""
        self._look, self._history, self._filter = look, History(), Filter()
        self._listed: list[tuple[Step, int]] = []
        """Each step in play that has been gone through, with where its rows begin."""
        self._sentences: dict[int, str] = {}
        self._last_round = 1

    def follow(self, history: History, wanted: Filter) -> None:
        if history is not self._history:
            self._sentences = {}
        if history is not self._history or wanted != self._filter:
            self._history, self._filter, self._listed, self.rows = history, wanted, [], []
        revisions = (each.revision for each in history.head.revisions.by_step.values())
        self.deleted = {each.step: isinstance(each, StepDeleted) for each in revisions}
        line, head = history.line, history.head.number
        common = min(len(self._listed), head)
        while common and self._listed[common - 1][0] is not line[common - 1]:
            common -= 1
        # The last common step is listed anew, since the undone runs after it may have changed.
        kept = max(common - 1, 0)
        # So are those after the last round, which belong to it once the fight has ended.
        while kept and line[kept - 1].round > min(self._last_round, history.fight.last_round):
            kept -= 1
        self._last_round = history.fight.last_round
        if kept < len(self._listed):
            del self.rows[self._listed[kept][1] :], self._listed[kept:]
        for step in line[kept:head]:
            self._listed.append((step, len(self.rows)))
            self._list(step)

    def text(self, line: LogLine) -> str:
        if len(run := line.undone) == 1:
            return _("Undone: {sentence}").format(sentence=self._sentence(line.step))
        if run:
            text = ngettext("Undone: {first}", "{count} steps undone, from: {first}", len(run))
            return text.format(count=len(run), first=log.headline(self._history, run[0]))
        if self.deleted.get(line.step.number) is False:
            if log.is_preparation(self._history.past().latest_word(line.step.number)):
                return log.as_prepared(self._history, line.step)
            return _("{sentence} (corrected later)").format(sentence=self._sentence(line.step))
        return self._sentence(line.step)

    def original(self, line: LogLine) -> str:
        """What a correction replaced, where the filter has left that step out."""
        revision = line.step.revision if self._filter.only_rulings and not line.undone else None
        if revision is None or isinstance(revision, StepInserted):
            return ""
        sentence = self._sentence(self._history.line[revision.step - 1])
        return _("Originally: {sentence}").format(sentence=sentence)

    def number_of(self, step: Step) -> int | None:
        """Its row, or with a filter the nearest one before it."""
        if step.number <= len(self._listed) and self._listed[step.number - 1][0] is step:
            first = self._listed[step.number - 1][1]
            own = (at for at in (first, first + 1) if self.step_at(at) is step)
            return next(own, first - 1 if first else None)
        return next((at for at in range(len(self.rows)) if self.step_at(at) is step), None)

    def step_at(self, number: int) -> Step | None:
        line = self.rows[number] if number < len(self.rows) else None
        return line.step if isinstance(line, LogLine) else None

    def _list(self, step: Step) -> None:
        history, wanted = self._history, self._filter
        is_ruling = not wanted.only_rulings or log.highlight(history, step) in _RULINGS
        is_told_above = log.is_preparation(step) and not isinstance(step.revision, StepInserted)
        if self._fits(step) and is_ruling and (wanted.words or not is_told_above):
            above = (e for e in reversed(self.rows) if isinstance(e, LogLine) and not e.undone)
            last, round_ = next(above, None), history.round_of(step)
            if last is None or history.round_of(last.step) != round_:
                self.rows.append(Heading(terms.round_title(round_)))
            self.rows.append(LogLine(step))
        if step.id == history.shared_steps and wanted == Filter():
            self.rows.append(Heading(_("The variation begins here"), self._look.colours.teal))
        if wanted.words or wanted.only_rulings:
            found = filter(self._fits, history.all_undone_after(step))
            self.rows += (LogLine(each, (each,)) for each in found)
        elif wanted.who is None:
            self.rows += (LogLine(run[-1], tuple(run)) for run in history.undone_after(step))

    def _fits(self, step: Step) -> bool:
        who, words = self._filter.who, self._filter.words
        is_theirs = who is None or log.involves(step, who)
        return is_theirs and (not words or fits(self._sentence(step), words))

    def _sentence(self, step: Step) -> str:
        if step.id not in self._sentences:
            self._sentences[step.id] = log.sentence(self._history, step)
        return self._sentences[step.id]


class LogList(Table[LogLine]):
    row_height, is_ruled, opens_on_click = 22, False, True

    def __init__(self, look: Look, go_to: Callable[[Step], None]) -> None:
        super().__init__(look, _("Log"), _("No step matches."))
        self.setSelectionMode(Table.SelectionMode.NoSelection)
        self.lines = LogLines(look)
        self._moment: Step | None = None
        self._lit: tuple[Step | None, Step | None] = (None, None)
        """The step that stood out before, and the one that does now."""
        self._deleted: dict[int, bool] = {}
        leading = partial(Column[LogLine], "", open=lambda line: go_to(line.step))
        self._columns = (
            leading(self._number, least=36),
            leading(self._sentence, stretch=1, least=40, most=0, wraps=True),
        )
        self.setObjectName("log")
        self.setAutoScroll(False)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        # A bar that came and went would wrap every line anew.
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)

    def show_moment(self, moment: Step | None) -> None:
        last = self.lines.rows[-1] if self.lines.rows else None
        newest = last.step if isinstance(last, LogLine) and not last.undone else None
        self._moment, self._lit = moment, (self._lit[1], moment or newest)
        self.display(self._columns, self.lines.rows)
        self._deleted = self.lines.deleted
        self._reveal_moment()

    def neighbour(self, by: int) -> Step | None:
        """The step above or below the one shown. From the live fight, the last one."""
        lines, moment, count = self.lines, self._moment, len(self.lines.rows)
        number = lines.number_of(moment) if moment else None
        if number is None:
            number, by = (count, -1) if moment is None else (-1, 1)
        elif by < 0 and lines.step_at(number) is not moment:
            number += 1
        ahead = map(lines.step_at, range(number + by, count if by > 0 else -1, by))
        return next(filter(None, ahead), None)

    def ground(self, number: int) -> Ground | None:
        is_shown, colours = self.lines.step_at(number) is self._moment, self.look.colours
        return Ground(colours.replay_ground, colours.replay) if is_shown else None

    def description(self, number: int, _at: int) -> str:
        if (line := self.row_at(number)) is None or line.undone:
            return ""
        text = _("Step {number} is deleted.") if self._is_deleted(line) else _("Step {number}")
        return text.format(number=line.step.number)

    def is_unchanged(self, old: LogLine, new: LogLine) -> bool:
        is_dim = all(new.step is not each for each in self._lit)
        return old is new and is_dim and self._deleted == self.lines.deleted

    def wants_key(self, _event: QKeyEvent) -> bool:
        return False

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """The keys are the log's, since they also work from its filters."""
        event.ignore()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._reveal_moment()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._reveal_moment()

    def _reveal_moment(self) -> None:
        if not self.isVisible():
            return
        last = len(self.rows) - 1
        shown = self.lines.number_of(self._moment) if self._moment else None
        if shown is not None:
            # With room for it, a little of what follows is shown too.
            self.reveal(min(shown + 2, last))
        if self.rows:
            self.reveal(number := last if shown is None else min(shown, last))
            self.setCurrentIndex(self.grid.index(number, 1))

    def _number(self, line: LogLine) -> Cell:
        return Muted("↩" if line.undone else str(line.step.number), font=self.look.tag)

    def _sentence(self, line: LogLine) -> Cell:
        look, original = self.look, self.lines.original(line)
        ink = look.colours.text if line.step is self._lit[1] else look.colours.muted
        font = look.struck if self._is_deleted(line) else look.cell
        return [Text(self.lines.text(line), ink, font), original and Muted(original)]

    def _is_deleted(self, line: LogLine) -> bool:
        return not line.undone and self.lines.deleted.get(line.step.number, False)


class Log(Panel):
    all_fights_wanted = Signal()

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        look = context.look
        self._filtered: object = None
        """The history and its head when a filter was set. The next entry takes it away."""
        self.setProperty("card", True)
        # It takes what the card above it leaves.
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Ignored)
        self.setMinimumHeight(look.tall(_LEAST_HEIGHT))
        self.list = LogList(look, self.controller.look_at)
        self.who = NameField(look, _("Whose history"), takes_one=True, vertical_keys=False)
        self.who.textChanged.connect(self._refill)
        self.search = TextField(_("Search the log"), _("Search"))
        self.search.textChanged.connect(self._refill)
        self._title = ElidedLabel("", look.caption, look.colours.muted)
        self._rulings = Button(_("Rulings and notes"), self._filter_rulings, "", "flat", look.small)
        self._rulings.setCheckable(True)
        wider = Button(_("All fights…"), self.all_fights_wanted.emit, "", "flat", look.small)
        opener = icon_button(look, "search", _("Search the log"), self.find_text)
        closer = icon_button(look, "close", _("Show the whole log"), self.show_all)
        self._heading = with_layout(row((self._title, 1), self._rulings, opener))
        self._heading.setContentsMargins(look.px(13), 0, look.px(4), 0)
        fields = row((self.who, 2), (self.search, 3), wider, closer, spacing=4)
        self._fields = with_layout(fields, margins=(look.px(6), 2))
        self._fields.hide()
        parts = column(self._heading, self._fields, (self.list, 1), spacing=0)
        with_layout(parts, self, (0, look.tall(4)))
        keys.bind(self, {"Return": self._enter_list, **keys.up_and_down(self._enter_list)})

    @property
    def is_filtering(self) -> bool:
        return not self._fields.isHidden() or self._rulings.isChecked()

    def display(self) -> None:
        history = self.controller.history
        if self.is_filtering and self._filtered != (history, history.head.id):
            self.show_all()
        self._refill()

    def find_text(self) -> None:
        self._open_fields()
        self.search.setFocus()
        self.search.selectAll()

    def show_history(self, combatant: Id | None) -> None:
        self._open_fields()
        self.who.fill((combatant,) if combatant else ())
        self.who.setFocus()

    def show_all(self) -> None:
        self._fields.hide()
        self._rulings.setChecked(False)
        self._offer_heading()
        self.who.fill(())
        self.search.setText("")
        self._refill()

    def move_by(self, by: int) -> None:
        if step := self.list.neighbour(by):
            self.controller.look_at(step)

    def _enter_list(self, by: int = -1) -> None:
        """From the filters, ↑ and Enter go to the latest match."""
        self.list.setFocus()
        self.move_by(by)

    def resizeEvent(self, _event: QResizeEvent) -> None:
        self._offer_heading()

    def _offer_heading(self) -> None:
        """In a low window the last lines matter more."""
        self._heading.setVisible(self._fields.isHidden() and self.height() >= self.look.px(90))

    def _filter_rulings(self) -> None:
        self._filtered = (self.controller.history, self.controller.history.head.id)
        self._refill()

    def _open_fields(self) -> None:
        # The button is out of sight now, and must not go on filtering.
        self._rulings.setChecked(False)
        self._filter_rulings()
        self.who.offer(fight := self.controller.history.fight, fight.cast, _("Everyone"))
        self._heading.hide()
        self._fields.show()

    def _refill(self) -> None:
        controller = self.controller
        wanted = Filter(
            next(iter(self.who.value), None), self.search.text().strip(), self._rulings.isChecked()
        )
        self.list.lines.follow(controller.history, wanted)
        self.list.show_moment(controller.moment)
        round_ = controller.history.round_of(controller.step)
        self._title.set_text(_("Log · round {number}").format(number=round_).upper())
