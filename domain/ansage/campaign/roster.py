"""The characters and creatures that a campaign can add from. Joining copies their values."""

from collections.abc import Iterable

from msgspec.structs import replace

from ansage.campaign import sense
from ansage.rules import joining, limits
from ansage.rules.values import Profile
from ansage.store.catalog import ROSTER, RosterEntryRemoved, RosterEntrySaved
from ansage.store.journal import Journal


class Roster:
    def __init__(self, journal: Journal) -> None:
        self._journal = journal

    def entries(self) -> list[Profile]:
        """In the order first saved."""
        return list(self._by_name().values())

    def save(self, profiles: Iterable[Profile]) -> None:
        """Adds them, or updates those of the same name: all or none."""
        known = self._by_name()
        fresh = (joining.checked(replace(each, wounds=0, hidden=False)) for each in profiles)
        latest = {limits.key(each.name): each for each in fresh}
        changed = [each for key, each in latest.items() if known.get(key) != each]
        if changed:
            self._journal.append({ROSTER: [RosterEntrySaved(each) for each in changed]})

    def remove(self, name: str) -> None:
        if entry := self._by_name().get(limits.key(name)):
            self._journal.append({ROSTER: [RosterEntryRemoved(entry.name)]})

    def _by_name(self) -> dict[str, Profile]:
        entries: dict[str, Profile] = {}
        for record in sense.checked(self._journal.path, ROSTER, self._journal.read(ROSTER)):
            if isinstance(record, RosterEntrySaved):
                entries[limits.key(record.profile.name)] = record.profile
            elif isinstance(record, RosterEntryRemoved):
                entries.pop(limits.key(record.name), None)
        return entries
