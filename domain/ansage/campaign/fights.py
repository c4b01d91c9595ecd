"""The list of a campaign's fights, and the bookmark that says which one is open."""

from ansage.history.history import HeadMove, History
from ansage.history.step import Step
from ansage.rules.state import Fight
from ansage.store import catalog, failures
from ansage.store.catalog import BOOKMARKS, CONTENTS, ROSTER, FightListed, FightOpened
from ansage.store.fights import listing
from ansage.store.projection import Projection
from ansage.store.store import Store
from ansage.store.topics import Stored


class FightList(Projection):
    def __init__(self, store: Store) -> None:
        super().__init__(store, CONTENTS)
        self._by_number: dict[int, FightListed] = {}

    def entries(self) -> list[FightListed]:
        self._catch_up()
        for number, listed in self._by_number.items():
            # Format 1 listed less.
            if listed.rounds is None:
                self._by_number[number] = listing(number, self._store.load_fight(number).past())
        return list(self._by_number.values())

    def _apply(self, record: Stored, position: int) -> None:
        if isinstance(record, FightListed):
            self._by_number[record.number] = record


def new_listing(number: int, history: History, change: Step | HeadMove) -> FightListed | None:
    """The fight's line in the list of fights, if the change alters it."""
    step = change if isinstance(change, Step) else change.to
    if (
        isinstance(change, Step)
        and history.line
        and _outline(step.fight) == _outline(history.fight)
    ):
        return None
    new = listing(number, history.past_until(step))
    return None if history.line and new == listing(number, history.past()) else new


def _outline(fight: Fight) -> tuple[object, ...]:
    return fight.title, fight.round, fight.phase, fight.is_prepared, fight.has_round_begun


def bookmark(store: Store) -> FightOpened:
    size, last = store.size(), store.last(BOOKMARKS)
    # A broken index finds nothing, and would pass a full campaign off as a new one.
    if last is None and size > len(store.log_of([ROSTER], after=0)):
        raise failures.gap(store.path, BOOKMARKS, 1)
    if last and not catalog.is_valid(BOOKMARKS, last.record):
        raise failures.inconsistent(store.path, BOOKMARKS)
    found = last.record if last and isinstance(last.record, FightOpened) else FightOpened(0, 0)
    # If bookmarks were lost, the next fight would be written onto the end of an old one.
    if store.writable and store.last(catalog.fight_stream(found.newest + 1)):
        raise failures.inconsistent(store.path, BOOKMARKS)
    return found
