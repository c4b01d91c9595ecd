"""A campaign's fights in the order in which they were played, which need not be their numbers'.

The notification log gives every step a position, and positions compare across fights.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Sequence

from ansage.history import progress
from ansage.history.history import History
from ansage.history.step import Step
from ansage.store.catalog import fight_stream
from ansage.store.store import Store


class PlacedFight:
    def __init__(self, number: int, history: History, positions: Sequence[int]) -> None:
        self.number, self.history, self._positions = number, history, positions
        last = progress.last_played(history.past())
        self.played_until = self.position(last) if last else 0
        """0 for a fight that is only prepared."""

    def position(self, step: Step) -> int:
        return self._positions[step.id - 1]


class PlayOrder:
    def __init__(self, store: Store, load: Callable[[int], History]) -> None:
        self._store, self._load = store, load
        self._placed: dict[int, tuple[int, PlacedFight]] = {}
        self._positions: dict[int, list[int]] = defaultdict(list)

    def back_to_last_played(
        self, numbers: Collection[int], counts: Callable[[PlacedFight], object] = bool
    ) -> list[PlacedFight]:
        """Of these fights, those written to since the last one that counts was played.

        No other is opened. They come in the order played, and the prepared ones first.
        """
        positions = self._store.last_positions([fight_stream(each) for each in numbers])
        found, latest = [], 0
        for written_until, number in sorted(zip(positions, numbers, strict=True), reverse=True):
            if written_until < latest:
                break
            if not (fight := self._fight(number, written_until)).history.is_deleted:
                found.append(fight)
                latest = max(latest, fight.played_until if counts(fight) else 0)
        return sorted(found, key=lambda fight: (fight.played_until, fight.number))

    def fight(self, number: int) -> PlacedFight:
        (written_until,) = self._store.last_positions([fight_stream(number)])
        return self._fight(number, written_until)

    def _fight(self, number: int, written_until: int) -> PlacedFight:
        if number not in self._placed or self._placed[number][0] != written_until:
            history, positions = self._load(number), self._positions[number]
            unplaced = len(history.steps) - len(positions)
            positions += self._store.step_positions(fight_stream(number), unplaced)
            self._placed[number] = written_until, PlacedFight(number, history, positions)
        return self._placed[number][1]
