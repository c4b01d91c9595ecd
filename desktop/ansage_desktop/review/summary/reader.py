"""Sums fights up between the window's other work, so that a whole campaign does not freeze it."""

from PySide6.QtCore import QObject, QTimer, Signal

from ansage import AnsageError, Campaign
from ansage.views.summary.fight import FightSummary, summarise
from ansage.views.summary.totals import Summary


class Reader(QObject):
    progressed = Signal(int, int)
    """With how many fights are read, and of how many."""
    finished = Signal(object)
    """With the summary."""
    failed = Signal(object)

    def __init__(self, parent: QObject, campaign: Campaign) -> None:
        super().__init__(parent)
        self._campaign = campaign
        self._read: dict[int, FightSummary] = {}
        self._seen_at: dict[int, tuple[int, int]] = {}
        self._wanted: list[int] = []
        self._clock = QTimer(self)
        self._clock.timeout.connect(self._read_next)

    def follow(self, campaign: Campaign) -> None:
        """Forgets another campaign, and the open fight if it has changed. No variation counts."""
        if campaign is not self._campaign:
            self._campaign, self._read, self._seen_at = campaign, {}, {}
        history, number = campaign.history, campaign.number
        now = (len(history.steps), history.head.id if history.line else 0)
        if not campaign.variation and self._seen_at.get(number) != now:
            self._seen_at[number] = now
            self._read.pop(number, None)

    def forget(self) -> None:
        self._read = {}

    def is_current(self, summary: Summary, numbers: list[int]) -> bool:
        fights = summary.fights
        return len(fights) == len(numbers) and all(
            fight is self._read.get(number) for fight, number in zip(fights, numbers, strict=True)
        )

    def start(self, numbers: list[int]) -> None:
        """One fight is ready at once."""
        self._wanted = numbers
        self._clock.start()
        self._read_next()

    def stop(self) -> None:
        self._clock.stop()

    def _read_next(self) -> None:
        campaign = self._campaign
        missing = [number for number in self._wanted if number not in self._read]
        try:
            for number in missing[:1]:
                is_open = number == campaign.number and not campaign.variation
                history = campaign.history if is_open else campaign.read_fight(number)
                self._read[number] = summarise(history, number)
        except AnsageError as error:
            self.stop()
            self.failed.emit(error)
            return
        # Putting many together takes a turn of its own.
        if missing and len(self._wanted) > 1:
            self.progressed.emit(len(self._wanted) - len(missing) + 1, len(self._wanted))
        else:
            self.stop()
            self.finished.emit(Summary([self._read[number] for number in self._wanted]))
