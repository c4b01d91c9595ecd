"""The campaign at one moment, folded from its own events and the index of its fights."""

from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise
from math import inf
from operator import attrgetter, itemgetter

from msgspec.structs import replace

from ansage.campaign.fights import FightKey, Fights
from ansage.campaign.party import Party
from ansage.campaign.roster import Roster
from ansage.history.campaign_changes import HeroEvent, RosterEntrySaved, Timed
from ansage.history.records import FightDeleted, FightRestored
from ansage.rules.events import HouseRuleSet, Rested
from ansage.rules.house_rules import HouseRules
from ansage.store.streams import IndexEntry


class InForce:
    """The campaign's own events that are not undone. An entry in a fight changes none of this."""

    def __init__(self, events: Sequence[Timed]) -> None:
        self.roster = Roster(events)
        self.rules = [(time, each) for time, each in events if isinstance(each, HouseRuleSet)]
        self.of_heroes = [
            (time, each)
            for time, each in events
            if isinstance(each, HeroEvent) or (isinstance(each, RosterEntrySaved) and each.hero)
        ]
        self.is_deleted = {
            (each.fight, each.variation): isinstance(each, FightDeleted)
            for _time, each in events
            if isinstance(each, FightDeleted | FightRestored)
        }


class CampaignState:
    """Each part is worked out when it is first asked for."""

    def __init__(self, in_force: InForce, stored: Fights) -> None:
        self._in_force, self._stored, self.roster = in_force, stored, in_force.roster

    @cached_property
    def entries(self) -> dict[FightKey, IndexEntry]:
        """Of all fights and variations, the deleted too."""
        entries = dict(self._stored.entries())
        for place, is_deleted in self._in_force.is_deleted.items():
            if place in entries:
                entries[place] = replace(entries[place], is_deleted=is_deleted)
        return entries

    @cached_property
    def fights(self) -> list[IndexEntry]:
        """Those that count, by their number."""
        real = (each for each in self.entries.values() if not (each.variation or each.is_deleted))
        return sorted(real, key=attrgetter("number"))

    @cached_property
    def last_played(self) -> IndexEntry | None:
        started = (each for each in self.fights if each.place)
        return max(started, key=attrgetter("place"), default=None)

    @cached_property
    def party(self) -> Party:
        return Party(self.fights, self._in_force.of_heroes, self.roster.heroes(), self._stored.load)

    def rules(self, apart_from: int = 0) -> HouseRules:
        """Each as it was last set, for the campaign or in any fight other than that one."""
        in_fights = (
            rule for each in self.fights if each.number != apart_from for rule in each.rules
        )
        chosen = sorted([*self._in_force.rules, *in_fights], key=itemgetter(0))
        return HouseRules().having({rule.name: rule.value for _time, rule in chosen})

    def rests_around(self, numbers: Sequence[int]) -> list[list[Rested]]:
        """For each of these fights, the party's rests since the one before.

        A last list has those that followed them all before any other fight.
        """
        places = [self.entries[number, 0].place for number in numbers]
        later = (each.place for each in self.fights if each.place > places[-1])
        ends = [*places, min(later, default=inf)]
        rests = [(at, each) for at, each in self._in_force.of_heroes if isinstance(each, Rested)]
        return [
            [rest for time, rest in rests if since < time < until]
            for since, until in pairwise([places[0], *ends])
        ]

    def has_gone_on_since(self, position: int, fight: int) -> bool:
        """Whether another fight was played, or anything happened to a hero, after that."""
        played = (each.place for each in self.fights if each.number != fight)
        happened = (time for time, _event in self._in_force.of_heroes)
        return any(time > position for time in (*played, *happened))
