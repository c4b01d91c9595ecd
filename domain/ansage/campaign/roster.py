"""The characters and creatures that a campaign can add from. Joining copies their values."""

from collections.abc import Iterable

from ansage.rules import limits
from ansage.rules.profile import Profile, for_roster
from ansage.store.catalog import ROSTER, RosterEntryRemoved, RosterEntrySaved
from ansage.store.projection import Projection
from ansage.store.store import Store
from ansage.store.topics import Stored


class Roster(Projection):
    def __init__(self, store: Store) -> None:
        super().__init__(store, ROSTER)
        self._by_name: dict[str, Profile] = {}

    def entries(self) -> list[Profile]:
        """In the order first saved."""
        self._catch_up()
        return list(self._by_name.values())

    def save(self, profiles: Iterable[Profile]) -> None:
        """Adds them, or updates those of the same name: all or none."""
        self._catch_up()
        fresh = map(for_roster, profiles)
        latest = {limits.key(each.name): each for each in fresh}
        changed = [each for key, each in latest.items() if self._by_name.get(key) != each]
        if changed:
            self._store.append({ROSTER: [RosterEntrySaved(each) for each in changed]})

    def remove(self, name: str, *others: str) -> None:
        """All or none."""
        self._catch_up()
        keys = dict.fromkeys(map(limits.key, (name, *others)))
        if gone := [self._by_name[key].name for key in keys if key in self._by_name]:
            self._store.append({ROSTER: [RosterEntryRemoved(each) for each in gone]})

    def _apply(self, record: Stored) -> None:
        if isinstance(record, RosterEntrySaved):
            self._by_name[limits.key(record.profile.name)] = record.profile
        elif isinstance(record, RosterEntryRemoved):
            self._by_name.pop(limits.key(record.name), None)
