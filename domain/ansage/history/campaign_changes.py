"""What happens to a campaign outside its fights, with an undo of its own. Pure, like a fight's."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import TypeAlias

from msgspec import Struct

from ansage.history.records import FightDeleted, FightRestored, HeadMoved, StepTaken
from ansage.rules.events import HouseRuleSet, Rested
from ansage.rules.profile import NO_HERO, HeroId, LastingCondition, Profile, TraitValue
from ansage.rules.values import Fact


class CampaignBegan(Fact, frozen=True):
    """The first record, which no undo reaches."""

    rules: dict[str, str]
    old_roster: dict[int, HeroId]
    """Whom records in the roster of formats 1 and 2 are about, by their version."""


class RosterEntrySaved(Fact, frozen=True):
    """What this means for a hero of the party is a `HeroChanged` of its own."""

    profile: Profile
    hero: HeroId = NO_HERO


class RosterEntryRemoved(Fact, frozen=True):
    name: str


class HeroChanged(Fact, frozen=True):
    """`name` is what they were called until then. `values` go by the profile's fields."""

    name: str
    hero: HeroId
    values: dict[str, TraitValue]
    marked: tuple[LastingCondition, ...] = ()
    lifted: tuple[str, ...] = ()


class HeroRetired(Fact, frozen=True):
    name: str
    hero: HeroId


class HeroReturned(Fact, frozen=True):
    name: str
    hero: HeroId


HeroEvent: TypeAlias = HeroChanged | Rested | HeroRetired | HeroReturned
CampaignEvent: TypeAlias = (
    RosterEntrySaved | RosterEntryRemoved | HeroEvent | HouseRuleSet | FightDeleted | FightRestored
)
Timed: TypeAlias = tuple[int, CampaignEvent]
"""With its position in the notification log, which is the one clock of all streams."""


class Change(Struct, frozen=True):
    """The events of one command."""

    position: int
    events: tuple[CampaignEvent, ...]


class CampaignChanges:
    """A line of changes with a head. A new change after an undo ends the redo."""

    def __init__(self) -> None:
        self.line: list[Change] = []
        self.head = 0

    @property
    def to_undo(self) -> Change | None:
        return self.line[self.head - 1] if self.head else None

    @property
    def to_redo(self) -> Change | None:
        return self.line[self.head] if self.head < len(self.line) else None

    def events(self) -> Iterator[Timed]:
        """Those in force, in order."""
        for change in self.line[: self.head]:
            yield from ((change.position, event) for event in change.events)

    def replay(self, records: Sequence[tuple[int, object]]) -> None:
        """Adopts stored records with their positions. A ValueError means that they do not fit."""
        stream = iter(records)
        for position, record in stream:
            if isinstance(record, HeadMoved) and 0 <= record.to <= len(self.line):
                self.head = record.to
            elif isinstance(record, StepTaken):
                parts = islice(stream, record.size)
                events = tuple(part for _at, part in parts if isinstance(part, CampaignEvent))
                if not events or len(events) != record.size:
                    raise ValueError("incomplete change")
                self.line[self.head :] = [Change(position, events)]
                self.head += 1
            else:
                raise ValueError(f"{type(record).__name__} outside a change")
