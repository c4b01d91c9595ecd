"""Reading formats 1 and 2, which knew a hero only by name. Nothing above this module knows of it.

The names are matched once, in the order written. What comes of that is appended with the first
entry, so looking at an old campaign leaves it as it is.
"""

from collections.abc import Collection
from operator import itemgetter

from msgspec.structs import replace

from ansage.campaign.fights import Fights
from ansage.history import campaign_changes as changes
from ansage.history.campaign_changes import CampaignBegan, CampaignEvent, Timed
from ansage.history.history import History
from ansage.history.records import StepTaken, StepUpdated
from ansage.history.step import Step
from ansage.rules.events import Event, Joined, Rested, TraitsSet
from ansage.rules.house_rules import HouseRules
from ansage.rules.limits import key
from ansage.rules.profile import SETTABLE, HeroId, Profile, TraitValue, first_id
from ansage.rules.state import numbered
from ansage.rules.values import Id
from ansage.store import errors, streams
from ansage.store.application import Envelope
from ansage.store.store import Store
from ansage.store.streams import CAMPAIGN, OLD_BOOKMARKS, OLD_ROSTER, OldIndex, Stored

_OF_A_HERO = changes.RosterEntrySaved | changes.HeroRetired | changes.HeroReturned


def first_records(store: Store, fights: Fights) -> dict[str, list[Stored]]:
    """What a file without a campaign stream lacks. For a new file that is only its house rules."""
    if fights.index_version:
        raise errors.gap(store.path, CAMPAIGN, 1)
    deleted = {streams.fight_stream(*k) for k, each in fights.entries().items() if each.is_deleted}
    names, roster = _Names(deleted), store.read_checked(OLD_ROSTER)
    written: list[tuple[int, Envelope | tuple[str, History, Step]]] = [
        (each.position, each) for each in roster
    ]
    for number, variation in fights.entries():
        if not variation:
            fight = fights.load(number)
            stored = store.read(fight.stream)
            positions = (each.position for each in stored if isinstance(each.record, StepTaken))
            steps = ((fight.stream, fight.history, step) for step in fight.history.steps)
            written += zip(positions, steps, strict=True)
    in_roster: dict[int, HeroId] = {}
    in_steps: list[tuple[str, int, tuple[Event, ...], list[Event]]] = []
    for _position, item in sorted(written, key=itemgetter(0)):
        if not isinstance(item, Envelope):
            stream, history, step = item
            said = history.as_entered(step)
            matched = [names.matched(event, stream, history, step) for event in said]
            in_steps.append((stream, step.id, said, matched))
        elif isinstance(record := item.record, _OF_A_HERO) and record.hero:
            named = record.profile if isinstance(record, changes.RosterEntrySaved) else record
            in_roster[item.originator_version] = names.id_of(named.name)
    found: dict[str, list[Stored]] = {}
    for stream, step_id, said, matched in in_steps:
        if (identified := tuple(map(names.merged_in, matched))) != said:
            found.setdefault(stream, []).append(StepUpdated(step_id, identified))
    heroes = {version: names.merged(hero) for version, hero in in_roster.items()}
    return found | {CAMPAIGN: [CampaignBegan(_rules(store, fights).values, heroes)]}


def left_open(store: Store) -> int:
    """These formats noted which fight was open. That holds until the first new entry."""
    if store.read(CAMPAIGN)[0].position <= store.size():
        return 0
    marks = (each.record for each in reversed(store.read(OLD_BOOKMARKS)))
    return next((each.number for each in marks if isinstance(each, OldIndex)), 0)


def roster_events(store: Store, began: CampaignBegan) -> list[Timed]:
    """The old roster as the campaign's events. A value saved there changed the hero too."""
    found: list[Timed] = []
    saved: dict[str, Profile] = {}
    changing: dict[str, list[Timed]] = {}
    for envelope in store.read_checked(OLD_ROSTER):
        event, time = envelope.record, envelope.position
        assert isinstance(event, CampaignEvent)
        if isinstance(event, _OF_A_HERO):
            hero = began.old_roster.get(envelope.originator_version, event.hero)
            event = replace(event, hero=hero)
        found.append((time, event))
        if isinstance(event, changes.RosterEntrySaved):
            name, profile = key(event.profile.name), event.profile
            before, saved[name] = saved.get(name, profile), profile
            if event.hero:
                change = changes.HeroChanged(profile.name, event.hero, _filled(before, profile))
                changing.setdefault(name, []).append((time, change))
        elif isinstance(event, changes.RosterEntryRemoved):
            saved.pop(key(event.name), None)
            changing.pop(key(event.name), None)
    return sorted([*found, *(e for each in changing.values() for e in each)], key=itemgetter(0))


def _filled(before: Profile, profile: Profile) -> dict[str, TraitValue]:
    """What an entry had always left empty said nothing about the hero."""
    filled = (each for each in SETTABLE.values() if any(map(each.is_set_in, (before, profile))))
    return {trait.field: trait.of(profile) for trait in filled}


def _rules(store: Store, fights: Fights) -> HouseRules:
    """Those that the newest fight inherited, and what was set anywhere since."""
    kept = [each for each in fights.entries().values() if not (each.variation or each.is_deleted)]
    if not kept:
        return HouseRules(die="d10") if store.size() else HouseRules()
    newest = fights.load(max(each.number for each in kept))
    begun = store.read(streams.fight_stream(newest.number))[0].position
    since = sorted(
        (rule for each in kept for rule in each.rules if rule[0] > begun), key=itemgetter(0)
    )
    return newest.history.line[0].fight.rules.having({r.name: r.value for _time, r in since})


class _Names:
    """Who goes by which name, as the file is read from its beginning."""

    def __init__(self, deleted: Collection[str]) -> None:
        self._deleted = deleted
        self._bearers: dict[str, HeroId] = {}
        self._given: set[HeroId] = set()
        self._origins: dict[HeroId, tuple[str, Id]] = {}
        self._in_fights: dict[tuple[str, Id], HeroId] = {}
        self._same: dict[HeroId, HeroId] = {}

    def id_of(self, name: str) -> HeroId:
        if key(name) not in self._bearers:
            self._bearers[key(name)] = first_id(name, self._given)
            self._given.add(self._bearers[key(name)])
        return self._bearers[key(name)]

    def matched(self, event: Event, stream: str, history: History, step: Step) -> Event:
        match event:
            case Joined(heroes=[_, *_]):
                return replace(event, heroes=tuple(self._joining(event, stream, history, step)))
            case Rested():
                return replace(event, heroes=tuple(map(self.id_of, event.absent)))
            case TraitsSet([who], {"name": str(name)}) if (stream, who) in self._in_fights:
                self._rename(name, (stream, who), history, step)
        return event

    def merged(self, hero: HeroId) -> HeroId:
        while hero in self._same:
            hero = self._same[hero]
        return hero

    def merged_in(self, event: Event) -> Event:
        if isinstance(event, Joined | Rested):
            return replace(event, heroes=tuple(map(self.merged, event.heroes)))
        return event

    def _joining(self, event: Joined, stream: str, history: History, step: Step) -> list[HeroId]:
        heroes = []
        for who, number in zip(event.who, event.numbers, strict=True):
            name, was = numbered(event.profile.name, number), self._in_fights.get((stream, who))
            is_new_name = key(name) not in self._bearers
            if step.revision and was and is_new_name and self._origins[was] == (stream, who):
                self._rename(name, (stream, who), history, step)
            heroes.append(hero := self.id_of(name))
            self._in_fights[stream, who] = hero
            self._origins.setdefault(hero, (stream, who))
        return heroes

    def _rename(self, name: str, whose: tuple[str, Id], history: History, step: Step) -> None:
        hero, bearer = self._in_fights[whose], self._bearers.get(key(name))
        now = None if whose[0] in self._deleted else history.fight.find(whose[1])
        holds = history.is_in_play(step) and now and key(now.name) == key(name)
        if bearer and self.merged(bearer) != self.merged(hero):
            # The party page saved the new name in the roster first, which looks like a new hero.
            if not holds and bearer in self._origins:
                return
            self._same[self.merged(bearer)] = self.merged(hero)
        if holds and not history.fight.is_prepared:
            self._bearers = {
                known: each
                for known, each in self._bearers.items()
                if self.merged(each) != self.merged(hero)
            }
        self._bearers[key(name)] = hero
