"""A campaign's fights: the index that lists them, the few that are loaded, and their evenings."""

from collections.abc import Iterable, Mapping
from datetime import date, datetime, timedelta
from typing import TypeAlias

from msgspec import Struct

from ansage.campaign.stored_fight import StoredFight
from ansage.history.records import Updates
from ansage.store import streams
from ansage.store.store import Store
from ansage.store.streams import INDEX, IndexEntry, IndexUpdated

FightKey: TypeAlias = tuple[int, int]
"""The numbers of a fight and of its variation, which is 0 for the real one."""

_MOST_LOADED = 24
# Not the calendar's day, since an evening can go on past midnight.
_LONGEST_BREAK = timedelta(hours=8)


class Fights:
    """The index is a projection that may lag: a fight written to since is read in its place.

    So an entry writes to the index only when it leaves another fight behind, and a file with no
    index, such as an old or a rescued one, needs no other way in.
    """

    def __init__(self, store: Store) -> None:
        self._store, self._loaded = store, dict[FightKey, StoredFight]()
        self._entries: dict[FightKey, IndexEntry] = {}
        index = store.read_checked(INDEX)
        for envelope in index:
            assert isinstance(envelope.record, IndexUpdated)
            self._entries |= {(e.number, e.variation): e for e in envelope.record.fights}
        self.index_version = len(index)
        self._position = index[-1].position if index else 0
        self._unindexed: set[FightKey] = set()
        self._outdated: set[FightKey] = set()

    def entries(self) -> Mapping[FightKey, IndexEntry]:
        self._catch_up()
        for key in sorted(self._outdated):
            self._entries[key] = self.load(*key).entry()
            self._outdated.remove(key)
        return self._entries

    def load(self, number: int, variation: int = 0, updates: Updates | None = None) -> StoredFight:
        self._catch_up()
        fight = self._loaded.pop((number, variation), None)
        if fight is None or (updates is not None and updates != fight.history.updates):
            fight = StoredFight(self._store, number, variation, updates)
        self.keep(fight)
        return fight

    def keep(self, fight: StoredFight) -> None:
        self._loaded[fight.number, fight.variation] = fight
        if len(self._loaded) > _MOST_LOADED:
            del self._loaded[next(iter(self._loaded))]

    def forget(self) -> None:
        """After streams have changed in a way that the log does not show."""
        self._loaded.clear()
        self._outdated |= self._unindexed

    def index_update(self, written_to: FightKey | None) -> IndexUpdated | None:
        """To be saved ahead of a change, if other fights are missing from the index."""
        self._catch_up()
        if behind := sorted(self._unindexed - {written_to}):
            return IndexUpdated(tuple(map(self.entries().__getitem__, behind)))
        return None

    def _catch_up(self) -> None:
        for stream, version, position in self._store.log_after(self._position):
            self._position = position
            if stream == INDEX:
                self.index_version = version
                self._unindexed.clear()
            elif key := streams.fight_of(stream):
                self._unindexed.add(key)
                self._outdated.add(key)
                if key in self._loaded and self._loaded[key].version < version:
                    del self._loaded[key]


class Evening(Struct, frozen=True):
    date: date
    fights: list[IndexEntry]
    """In the order played."""


def evenings(fights: Iterable[IndexEntry]) -> list[Evening]:
    """Oldest first. Prepared fights belong to none."""
    found: list[Evening] = []
    for fight in sorted((each for each in fights if each.played_at), key=_time):
        if not found or _time(fight) - _time(found[-1].fights[-1]) > _LONGEST_BREAK:
            found.append(Evening(day_of(fight), []))
        found[-1].fights.append(fight)
    return found


def day_of(fight: IndexEntry) -> date:
    """When it was played or else prepared, in local time."""
    return _time(fight).astimezone().date()


def _time(fight: IndexEntry) -> datetime:
    return datetime.fromisoformat(fight.played_at or fight.begun_at)
