"""The lines of the log, kept in step with a history at a cost that does not grow with it."""

from enum import Enum, auto

from msgspec import Struct

from ansage.history.history import History
from ansage.history.records import StepStruck
from ansage.history.step import Step
from ansage.language import _, ngettext
from ansage.rules.values import Id
from ansage.views import log
from ansage.views.search import fits


class LineKind(Enum):
    HEADING = auto()
    STEP = auto()
    UNDONE = auto()


class LogLine(Struct, frozen=True):
    kind: LineKind
    step: Step
    """Of a run of undone steps, the last."""
    undone: tuple[Step, ...] = ()
    begins_variation: bool = False


class LogLines:
    def __init__(self) -> None:
        self.lines: list[LogLine] = []
        self.struck: dict[int, bool] = {}
        """For each revised step's number, whether it was struck rather than corrected."""
        self._history = History()
        self._listed: list[tuple[Step, int]] = []
        """Each step in play that has been gone through, with where its lines begin."""
        self._filter: tuple[Id | None, str] = (None, "")
        self._sentences: dict[int, str] = {}
        self._last_round = 1

    def follow(self, history: History, who: Id | None = None, search: str = "") -> None:
        if history is not self._history:
            self._sentences = {}
        if history is not self._history or (who, search) != self._filter:
            self._history, self._filter, self._listed, self.lines = history, (who, search), [], []
        revisions = (each.revision for each in history.head.revisions.by_step.values())
        self.struck = {each.step: isinstance(each, StepStruck) for each in revisions}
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
            del self.lines[self._listed[kept][1] :], self._listed[kept:]
        for step in line[kept:head]:
            self._listed.append((step, len(self.lines)))
            self._list(step)

    def text(self, line: LogLine) -> str:
        if line.begins_variation:
            return _("The variation begins here")
        if line.kind is LineKind.HEADING:
            return _("Round {number}").format(number=self._history.round_of(line.step))
        if line.undone and self._filter[1]:
            return _("Undone: {sentence}").format(sentence=self._sentence(line.step))
        if run := line.undone:
            text = ngettext("Undone: {first}", "{count} steps undone, from: {first}", len(run))
            return text.format(count=len(run), first=log.headline(self._history, run[0]))
        if self.struck.get(line.step.number) is False:
            return _("{sentence} (corrected later)").format(sentence=self._sentence(line.step))
        return self._sentence(line.step)

    def index_of(self, step: Step) -> int | None:
        """Its line, or with a filter the nearest one before it."""
        if step.number <= len(self._listed) and self._listed[step.number - 1][0] is step:
            index = self._listed[step.number - 1][1]
            own = (i for i in (index, index + 1) if self._is_line_of(i, step))
            return next(own, index - 1 if index else None)
        return next((i for i in range(len(self.lines)) if self._is_line_of(i, step)), None)

    def _is_line_of(self, index: int, step: Step) -> bool:
        line = self.lines[index] if index < len(self.lines) else None
        return line is not None and line.step is step and line.kind is not LineKind.HEADING

    def _list(self, step: Step) -> None:
        who, search = self._filter
        if self._is_wanted(step):
            round_of = self._history.round_of
            rounds = (round_of(each.step) for each in reversed(self.lines) if not each.undone)
            if next(rounds, None) != round_of(step):
                self.lines.append(LogLine(LineKind.HEADING, step))
            self.lines.append(LogLine(LineKind.STEP, step))
        if step.id == self._history.shared_steps and who is None and not search:
            self.lines.append(LogLine(LineKind.HEADING, step, begins_variation=True))
        if search:
            found = filter(self._is_wanted, self._history.all_undone_after(step))
            self.lines += (LogLine(LineKind.UNDONE, each, (each,)) for each in found)
        elif who is None:
            runs = self._history.undone_after(step)
            self.lines += (LogLine(LineKind.UNDONE, run[-1], tuple(run)) for run in runs)

    def _is_wanted(self, step: Step) -> bool:
        who, search = self._filter
        is_theirs = who is None or log.involves(step, who)
        return is_theirs and (not search or fits(self._sentence(step), search))

    def _sentence(self, step: Step) -> str:
        if step.id not in self._sentences:
            self._sentences[step.id] = log.sentence(self._history, step)
        return self._sentences[step.id]
