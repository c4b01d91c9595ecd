"""The party. Each hero is what their last fight and all that has happened since made of them."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Sequence
from operator import attrgetter, itemgetter
from typing import TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from ansage.campaign.stored_fight import StoredFight
from ansage.history import campaign_changes as changes
from ansage.history.campaign_changes import HeroEvent, RosterEntrySaved, Timed
from ansage.rules.events import Joined, Rested
from ansage.rules.evolve import arrivals, fold
from ansage.rules.limits import key
from ansage.rules.profile import Hero, HeroId, first_id
from ansage.rules.state import Fight
from ansage.store.streams import IndexEntry

_Happenings: TypeAlias = Sequence[tuple[int, HeroEvent]]


class Member(Struct, frozen=True):
    hero: Hero
    is_retired: bool = False
    fight: int = 0
    """The one in which the hero last played, or 0."""
    origin: int = 0
    """The one with which the hero came to the party, or 0 for the roster."""


class Party:
    """As it stands at one moment. A fight holds its heroes whole, so only the last is opened."""

    def __init__(
        self,
        fights: Sequence[IndexEntry],
        events: Iterable[Timed],
        listed: Iterable[HeroId],
        load: Callable[[int], StoredFight],
    ) -> None:
        self._load = load
        self._fights: dict[HeroId, list[IndexEntry]] = defaultdict(list)
        self._rests: dict[HeroId, list[tuple[int, Rested, int]]] = defaultdict(list)
        self._happenings: dict[HeroId, list[tuple[int, HeroEvent]]] = defaultdict(list)
        self._origins: dict[HeroId, tuple[int, int, Hero | int]] = {}
        """When each first appeared, and as which entry of the roster or in which fight."""
        for fight in fights:
            for rank, (hero, joined_at) in enumerate(fight.heroes.items()):
                self._fights[hero].append(fight)
                self._appear(hero, joined_at, rank, fight.number)
            for time, rest in fight.rests:
                for hero in rest.heroes:
                    self._rests[hero].append((time, rest, fight.number))
        known = {*listed, *self._fights}
        for rank, (time, event) in enumerate(events):
            if isinstance(event, RosterEntrySaved) and event.hero in known:
                self._appear(event.hero, time, rank, Hero(event.hero, event.profile))
            elif isinstance(event, HeroEvent):
                for hero in event.heroes if isinstance(event, Rested) else (event.hero,):
                    self._happenings[hero].append((time, event))
        self._members: dict[HeroId, Member] = {}

    def members(self) -> list[Member]:
        """In the order in which they came to the party."""
        ordered = sorted(self._origins, key=lambda hero: self._origins[hero][:2])
        return [self.member(hero) for hero in ordered]

    def heroes(self) -> list[Hero]:
        """Without the retired."""
        return [each.hero for each in self.members() if not each.is_retired]

    def member(self, hero: HeroId) -> Member:
        if hero not in self._members:
            self._members[hero] = self._worked_out(hero)
        return self._members[hero]

    def called(self, name: str) -> Hero | None:
        """Whom the GM means by that name today."""
        members = sorted(self.members(), key=attrgetter("is_retired"))
        return next((each.hero for each in members if key(each.hero.name) == key(name)), None)

    def id_for(self, name: str) -> HeroId:
        """That hero's, or one for a new hero."""
        return hero.id if (hero := self.called(name)) else first_id(name, self._origins)

    def __contains__(self, hero: HeroId) -> bool:
        return hero in self._origins

    def _appear(self, hero: HeroId, time: int, rank: int, origin: Hero | int) -> None:
        if hero not in self._origins or time < self._origins[hero][0]:
            self._origins[hero] = time, rank, origin

    def _worked_out(self, hero: HeroId) -> Member:
        origin = self._origins[hero][2]
        played = (each for each in self._fights[hero] if each.place)
        last = max(played, key=attrgetter("place"), default=None)
        rests = [
            (time, rest)
            for time, rest, number in self._rests[hero]
            if not last or (time > last.place and number != last.number)
        ]
        happenings = sorted([*self._happenings[hero], *rests], key=itemgetter(0))
        if last:
            member = _after_fight(hero, self._load(last.number), happenings)
        else:
            first = origin if isinstance(origin, Hero) else _as_added(hero, self._load(origin))
            member = _after(Member(first), happenings)
        return replace(member, origin=origin if isinstance(origin, int) else 0)


def _after(member: Member, happenings: Iterable[tuple[int, HeroEvent]]) -> Member:
    for _time, event in happenings:
        match event:
            case Rested():
                member = replace(member, hero=member.hero.rested(event.amount))
            case changes.HeroChanged(_, _, values, marked, lifted):
                member = replace(member, hero=member.hero.having(values).marked(marked, lifted))
            case changes.HeroRetired() | changes.HeroReturned():
                member = replace(member, is_retired=isinstance(event, changes.HeroRetired))
    return member


def _after_fight(hero: HeroId, stored: StoredFight, happenings: _Happenings) -> Member:
    """What happened to the hero while the fight went on is folded in between its steps."""
    past, span = stored.history.past(), stored.span()
    combatant = past.last.fight.hero(hero)
    assert span and combatant
    joined = stored.joining(combatant.id)[0]
    due = deque(each for each in happenings if each[0] > stored.time_of(joined, span))
    member = Member(combatant.as_hero, fight=stored.number)

    def with_those_before(time: int, fight: Fight) -> Fight:
        nonlocal member
        while due and due[0][0] < time:
            now = fight.combatants[combatant.id]
            member = _after(replace(member, hero=now.as_hero), [due.popleft()])
            fight = fight.having([now.standing_as(member.hero)])
        return fight

    if due and due[0][0] < stored.time_of(past.last, span):
        fight = past.after(joined.number)
        for number in past.numbers[joined.number :]:
            fight = with_those_before(stored.time_of(past.step(number), span), fight)
            for played in past.played_within(range(number, number + 1)):
                fight = fold(fight, played.events)
        member = replace(member, hero=replace(fight.combatants[combatant.id].as_hero, id=hero))
    return _after(member, due)


def _as_added(hero: HeroId, prepared: StoredFight) -> Hero:
    """Whatever else is entered in a fight counts only once it starts."""
    history = prepared.history
    combatant = history.fight.hero(hero)
    assert combatant
    step, _joined = prepared.joining(combatant.id)
    joined = next(
        event
        for event in history.as_entered(history.past().latest_word(step.number))
        if isinstance(event, Joined) and combatant.id in event.who
    )
    added = next(each for each in arrivals(Fight(), joined) if each.id == combatant.id)
    return Hero(hero, replace(added.profile.for_another_fight, name=added.name, hp_dice=""))
