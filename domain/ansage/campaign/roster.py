"""The characters and creatures that a campaign can add from. Joining copies their values."""

from collections.abc import Iterable, Iterator

from msgspec import Struct
from msgspec.structs import replace

from ansage.history.campaign_changes import HeroChanged, RosterEntryRemoved, RosterEntrySaved, Timed
from ansage.rules.limits import key
from ansage.rules.profile import HeroId, Profile, changed_alike, for_roster


class RosterEntry(Struct, frozen=True):
    profile: Profile
    """With what the party page has changed since it was saved."""
    saved: Profile
    """The next import is compared with this, to find the cells that have changed."""
    hero: HeroId


class Roster:
    def __init__(self, events: Iterable[Timed]) -> None:
        self._entries: dict[str, RosterEntry] = {}
        self._of_heroes: dict[HeroId, str] = {}
        for _time, event in events:
            match event:
                case RosterEntrySaved(profile, hero):
                    self._save(profile, hero)
                case RosterEntryRemoved(name) if gone := self._entries.pop(key(name), None):
                    self._of_heroes.pop(gone.hero, None)
                case HeroChanged(_, hero, values) if entry := self.of_hero(hero):
                    changed = for_roster(entry.profile.having(values))
                    self._entries[self._of_heroes[hero]] = replace(entry, profile=changed)

    def entries(self) -> list[Profile]:
        """In the order first saved."""
        return [each.profile for each in self._entries.values()]

    def heroes(self) -> Iterable[HeroId]:
        return self._of_heroes.keys()

    def of_hero(self, hero: HeroId) -> RosterEntry | None:
        return self._entries[self._of_heroes[hero]] if hero in self._of_heroes else None

    def called(self, name: str) -> RosterEntry | None:
        """A renamed hero is also found by the name that their sheet still has."""
        heroes = map(self._entries.__getitem__, self._of_heroes.values())
        renamed = (each for each in heroes if key(each.profile.name) == key(name))
        return next(renamed, None) or self._entries.get(key(name))

    def as_saved(self) -> Iterator[Profile]:
        """Under each name that finds them. A sheet that lacks a column leaves these values."""
        for entry in self._entries.values():
            yield entry.saved
            if key(entry.profile.name) != key(entry.saved.name):
                yield replace(entry.saved, name=entry.profile.name)

    def _save(self, profile: Profile, hero: HeroId) -> None:
        place = key(profile.name)
        old = self.of_hero(hero)
        if old and self._of_heroes[hero] != place:
            del self._entries[self._of_heroes[hero]]
        if replaced := self._entries.get(place):
            self._of_heroes.pop(replaced.hero, None)
        shown = changed_alike(old.profile, old.saved, profile) if old else profile
        self._entries[place] = RosterEntry(shown, profile, hero)
        if hero:
            self._of_heroes[hero] = place
