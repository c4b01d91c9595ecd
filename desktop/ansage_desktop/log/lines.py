"""The lines of the log, kept in step with a history at a cost that does not grow with it."""

from enum import Enum, auto

from msgspec import Struct

from ansage.history.history import History
from ansage.history.step import Step
from ansage.language import _, ngettext
from ansage.rules.values import Id
from ansage.views import log


class Sort(Enum):
    HEADING = auto()
    STEP = auto()
    UNDONE = auto()


class LogLine(Struct, frozen=True):
    sort: Sort
    step: Step
    """Of a run of undone steps, the last."""
    text: str = ""


class LogLines:
    def __init__(self) -> None:
        self.lines: list[LogLine] = []
        self._history = History()
        self._listed: list[tuple[Step, int]] = []
        """Each step in play that has been gone through, with where its lines begin."""
        self._filter: tuple[Id | None, str] = (None, "")
        self._sentences: dict[int, str] = {}

    def follow(self, history: History, who: Id | None = None, search: str = "") -> None:
        if history is not self._history:
            self._sentences = {}
        if history is not self._history or (who, search) != self._filter:
            self._history, self._filter, self._listed, self.lines = history, (who, search), [], []
        line, head = history.line, history.head.number
        common = min(len(self._listed), head)
        while common and self._listed[common - 1][0] is not line[common - 1]:
            common -= 1
        # The last common step is listed anew, since the undone runs after it may have changed.
        kept = max(common - 1, 0)
        if kept < len(self._listed):
            del self.lines[self._listed[kept][1] :], self._listed[kept:]
        for step in line[kept:head]:
            self._listed.append((step, len(self.lines)))
            self._list(step)

    def text(self, line: LogLine) -> str:
        return line.text or self._sentence(line.step)

    def index_of(self, step: Step) -> int | None:
        """Its line, or with a filter the nearest one before it."""
        if step.number <= len(self._listed) and self._listed[step.number - 1][0] is step:
            index = self._listed[step.number - 1][1]
            own = (i for i in (index, index + 1) if self._is_line_of(i, step))
            return next(own, index - 1 if index else None)
        return next((i for i in range(len(self.lines)) if self._is_line_of(i, step)), None)

    def _is_line_of(self, index: int, step: Step) -> bool:
        line = self.lines[index] if index < len(self.lines) else None
        return line is not None and line.step is step and line.sort is not Sort.HEADING

    def _list(self, step: Step) -> None:
        who, search = self._filter
        is_wanted = who is None or log.involves(step, who)
        if is_wanted and (not search or self._is_found(step, search)):
            if not self.lines or self._round != step.round:
                heading = _("Round {number}").format(number=step.round)
                self.lines.append(LogLine(Sort.HEADING, step, heading))
            self.lines.append(LogLine(Sort.STEP, step))
        if who is None and not search:
            for run in self._history.undone_after(step):
                text = ngettext("Undone: {first}", "{count} steps undone, from: {first}", len(run))
                first = log.headline(self._history, run[0])
                self.lines.append(
                    LogLine(Sort.UNDONE, run[-1], text.format(count=len(run), first=first))
                )

    @property
    def _round(self) -> int:
        return next(each.step.round for each in reversed(self.lines) if each.sort is Sort.STEP)

    def _is_found(self, step: Step, search: str) -> bool:
        sentence = self._sentence(step).casefold()
        return all(word in sentence for word in search.casefold().split())

    def _sentence(self, step: Step) -> str:
        if step.id not in self._sentences:
            self._sentences[step.id] = log.sentence(self._history, step)
        return self._sentences[step.id]
