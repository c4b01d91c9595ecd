"""Which fights to look at for each hero, so that finding the party opens few of them.

It is an index: it may name a fight too many, such as one whose joining was undone, but never too
few. A campaign without one, as release 1.0.0 wrote it, has all its fights read instead.
"""

from collections.abc import Iterable, Iterator

from ansage.campaign.namesakes import may_name_a_hero
from ansage.history.step import Step
from ansage.rules.events import Rested
from ansage.rules.limits import key
from ansage.store import catalog, failures
from ansage.store.catalog import ATTENDANCE, AttendanceTaken
from ansage.store.store import Store


class Attendance:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._without_index: dict[str, str] = {}
        self._read_until = 0

    def fights_of_heroes(self, newest: int) -> dict[str, set[int]]:
        return {
            hero: {number for number, mark in enumerate(marks, 1) if mark == "x"}
            for hero, marks in self._marks(newest).items()
        }

    def news(self, step: Step, number: int, newest: int) -> AttendanceTaken | None:
        """The index anew, if this step of fight `number` changes it."""
        if not (heroes := list(_heroes([step]))):
            return None
        marks = self._marks(newest)
        taken = _marked(marks, heroes, number)
        return None if taken == marks else AttendanceTaken(taken)

    def _marks(self, newest: int) -> dict[str, str]:
        if last := self._store.last(ATTENDANCE):
            if not isinstance(last.record, AttendanceTaken):
                raise failures.inconsistent(self._store.path, catalog.ATTENDANCE)
            return last.record.marks
        for number in range(self._read_until + 1, newest + 1):
            heroes = _heroes(self._store.load_fight(number).steps)
            self._without_index = _marked(self._without_index, heroes, number)
            self._read_until = number
        return self._without_index


def _marked(marks: dict[str, str], heroes: Iterable[str], number: int) -> dict[str, str]:
    rows = {hero: marks.get(hero, "").ljust(number, ".") for hero in heroes}
    return marks | {hero: f"{row[: number - 1]}x{row[number:]}" for hero, row in rows.items()}


def _heroes(steps: Iterable[Step]) -> Iterator[str]:
    for step in steps:
        rests = [event for event in step.events if isinstance(event, Rested)]
        if rests or may_name_a_hero(step):
            yield from (key(each.name) for each in step.fight.cast if each.profile.player)
            yield from (key(name) for rest in rests for name in rest.absent)
