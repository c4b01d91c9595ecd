"""The characters and creatures that a campaign can add from. Joining copies their values."""

from collections.abc import Iterable, Mapping
from typing import Any

from ansage.rules import limits
from ansage.rules.profile import TRAITS, Profile, for_roster
from ansage.store.catalog import (
    ROSTER,
    HeroRetired,
    HeroReturned,
    RosterEntryRemoved,
    RosterEntrySaved,
)
from ansage.store.projection import Projection
from ansage.store.store import Store
from ansage.store.topics import Stored


class Roster(Projection):
    def __init__(self, store: Store) -> None:
        super().__init__(store, ROSTER)
        self._by_name: dict[str, Profile] = {}
        self._saved_at: dict[str, dict[str, int]] = {}
        self._added_at: dict[str, int] = {}
        self._retired_at: dict[str, int] = {}

    def entries(self) -> list[Profile]:
        """In the order first saved."""
        self._catch_up()
        return list(self._by_name.values())

    def entry(self, name: str) -> Profile | None:
        self._catch_up()
        return self._by_name.get(limits.key(name))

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

    def retire(self, name: str) -> None:
        """The party does without this hero from now on."""
        self._store.append({ROSTER: [HeroRetired(limits.name(name))]})

    def call_back(self, name: str) -> None:
        self._store.append({ROSTER: [HeroReturned(limits.name(name))]})

    def added_at(self, name: str) -> int:
        """The position in the notification log at which a hero was first saved, or 0."""
        self._catch_up()
        return self._added_at.get(limits.key(name), 0)

    def retired_at(self, name: str) -> int:
        """The position in the notification log, or 0."""
        self._catch_up()
        return self._retired_at.get(limits.key(name), 0)

    def values_saved_after(self, name: str, positions: Mapping[str, int]) -> dict[str, Any]:
        """An entry's values, as far as they were saved later than the position for that field."""
        self._catch_up()
        entry, saved_at = self._by_name[limits.key(name)], self._saved_at[limits.key(name)]
        return {
            field: getattr(entry, field) for field, at in saved_at.items() if at > positions[field]
        }

    def _apply(self, record: Stored, position: int) -> None:
        match record:
            case RosterEntrySaved(profile):
                key = limits.key(profile.name)
                before, self._by_name[key] = self._by_name.get(key, profile), profile
                if profile.player:
                    self._added_at.setdefault(key, position)
                    # What an entry has always left empty says nothing about the hero.
                    filled = (
                        field
                        for field, trait in TRAITS.items()
                        if trait.is_set_in(profile) or trait.is_set_in(before)
                    )
                    self._saved_at.setdefault(key, {}).update(dict.fromkeys(filled, position))
            case RosterEntryRemoved(name):
                self._by_name.pop(limits.key(name), None)
                self._saved_at.pop(limits.key(name), None)
            case HeroRetired(name):
                self._retired_at[limits.key(name)] = position
            case HeroReturned(name):
                self._retired_at.pop(limits.key(name), None)
