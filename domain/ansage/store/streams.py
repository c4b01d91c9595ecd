"""The streams of a campaign file, and whether the records in one make sense."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Literal, TypeAlias, cast

from msgspec import Struct

from ansage.history import campaign_changes as changes
from ansage.history.campaign_changes import CampaignBegan, CampaignChanges, CampaignEvent
from ansage.history.history import History
from ansage.history.records import Record
from ansage.history.validation import LARGEST, is_a_time, validate
from ansage.language import _
from ansage.rules import house_rules, limits
from ansage.rules.events import Event, HouseRuleSet, Rested
from ansage.rules.profile import HeroId, Profile, checked
from ansage.rules.values import Fact, Refusal
from ansage.store import errors

CAMPAIGN, INDEX = "campaign", "index"
OLD_ROSTER, OLD_BOOKMARKS = "roster", "bookmarks"
OLD_INDEXES = (OLD_BOOKMARKS, "contents", "attendance")
"""Formats 1 and 2 kept these. They hold nothing that the fights do not."""
OTHERS = (CAMPAIGN, INDEX, OLD_ROSTER, *OLD_INDEXES)

_INVALID = (ValueError, TypeError, LookupError, Refusal)
"""What rules and history raise for records that Ansage would never have written."""


def fight_stream(number: int, variation: int = 0) -> str:
    return f"fight-{number}-variation-{variation}" if variation else f"fight-{number}"


def fight_of(stream: str) -> tuple[int, int] | None:
    """The numbers of the fight and of its variation, which is 0 for the real one."""
    found = re.fullmatch("fight-([1-9][0-9]{0,8})(?:-variation-([1-9][0-9]{0,8}))?", stream)
    return (int(found[1]), int(found[2] or 0)) if found else None


class IndexEntry(Fact, frozen=True):
    """What lists, the party and the house rules need of a fight, so that they open few of them.

    The numbers that tell when are positions in the notification log.
    """

    number: int
    variation: int
    title: str
    state: Literal["prepared", "running", "ended"]
    round: int
    rounds: int
    """Those played."""
    begun_at: str
    played_at: str
    worked_on: int
    place: int
    """In the order of play. It is 0 until the fight has started."""
    heroes: dict[HeroId, int]
    """With when each joined."""
    rests: tuple[tuple[int, Rested], ...] = ()
    """Each with all who rest in its `heroes`."""
    rules: tuple[tuple[int, HouseRuleSet], ...] = ()
    is_deleted: bool = False


class IndexUpdated(Fact, frozen=True):
    """No event: it can always be made anew. Fights written to after the last one are read."""

    fights: tuple[IndexEntry, ...]


class OldIndex(Struct, frozen=True):
    """A record of `OLD_INDEXES`. A bookmark's `number` is the fight that was open."""

    number: int = 0


Stored: TypeAlias = Record | CampaignEvent | CampaignBegan | IndexUpdated | OldIndex


def replayed(
    path: Path,
    number: int,
    records: Sequence[Stored],
    updates: Mapping[int, tuple[Event, ...]] | None = None,
) -> History:
    history = History()
    try:
        history.replay(cast(Sequence[Record], records), updates)
        validate(history)
    except _INVALID as error:
        cause = _("the steps of fight {number} do not fit together").format(number=number)
        raise _too_new(path, error) or errors.Corrupt(path, cause) from error
    return history


def check(path: Path, stream: str, records: Sequence[Stored]) -> None:
    """A checksum proves only that nobody has changed a record, not that it makes sense."""
    if fight := fight_of(stream):
        replayed(path, fight[0], records)
        return
    try:
        if stream == CAMPAIGN and records:
            CampaignChanges().replay(list(enumerate(records[1:])))
            if not isinstance(records[0], CampaignBegan):
                raise ValueError("no beginning")
        if not all(_makes_sense(stream, record) for record in records):
            raise ValueError("a record makes no sense")
    except _INVALID as error:
        raise _too_new(path, error) or errors.inconsistent(path, stream) from error


def _makes_sense(stream: str, record: Stored) -> bool:
    match record:
        case IndexUpdated(fights):
            return stream == INDEX and all(map(_is_an_entry, fights))
        case OldIndex():
            return stream in OLD_INDEXES
        case CampaignBegan(rules):
            for name, value in rules.items():
                house_rules.checked(name, value)
        case HouseRuleSet(name, value):
            house_rules.checked(name, value)
        case Rested(amount=int(amount)):
            limits.number(amount)
        case changes.RosterEntrySaved(profile):
            checked(profile)
        case changes.HeroChanged(values=values):
            checked(Profile("Anyone", 0, hp=1).having(values))
    return stream == CAMPAIGN or (stream == OLD_ROSTER and isinstance(record, CampaignEvent))


def _is_an_entry(entry: IndexEntry) -> bool:
    are_times = is_a_time(entry.begun_at) and is_a_time(entry.played_at or entry.begun_at)
    are_rules = all(_makes_sense(CAMPAIGN, rule) for _at, rule in entry.rules)
    return are_times and are_rules and 1 <= entry.number <= LARGEST and 1 <= entry.round <= LARGEST


def _too_new(path: Path, error: Exception) -> errors.TooNew | None:
    """Later versions may add house rules and choices without a new format."""
    is_new = isinstance(error, house_rules.UnknownHouseRule | house_rules.BadHouseRule)
    return errors.TooNew(path) if is_new else None
