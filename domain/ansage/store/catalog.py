"""Records of the campaign as a whole. They lie outside any fight's undo."""

import re
from typing import Literal, TypeAlias

from msgspec import Struct

from ansage.history.validation import LARGEST, is_a_time
from ansage.rules.profile import Profile, checked
from ansage.rules.refusals import Refusal

ATTENDANCE = "attendance"
BOOKMARKS = "bookmarks"
CONTENTS = "contents"
ROSTER = "roster"
INVALID = (ValueError, LookupError, Refusal)
"""What rules and history raise for records that Ansage would never have written."""


def fight_stream(number: int, variation: int = 0) -> str:
    return f"fight-{number}-variation-{variation}" if variation else f"fight-{number}"


def fight_of(stream: str) -> tuple[int, int] | None:
    """The numbers of the fight and of its variation, which is 0 for the real one."""
    found = re.fullmatch("fight-([1-9][0-9]{0,8})(?:-variation-([1-9][0-9]{0,8}))?", stream)
    return (int(found[1]), int(found[2] or 0)) if found else None


class FightOpened(Struct, frozen=True):
    """In `bookmarks`. The last one says where the GM left off and how many fights there are."""

    number: int
    newest: int


class FightListed(Struct, frozen=True):
    """In `contents`, whenever a fight's line in the list changes: listing loads no fight."""

    number: int
    title: str
    begun_at: str
    round: int
    is_under_way: bool
    has_ended: bool
    rounds: int | None = None
    """Those played. Format 1 has neither this nor what follows."""
    played_at: str = ""
    """When it got its first roll, or ended without one."""
    is_deleted: bool = False

    @property
    def state(self) -> Literal["prepared", "running", "ended"]:
        return "ended" if self.has_ended else "running" if self.is_under_way else "prepared"


class AttendanceTaken(Struct, frozen=True):
    """In `attendance`, where the last one counts. See `campaign.attendance`."""

    marks: dict[str, str]
    """For each hero a character a fight: "xx.x" stands for fights 1, 2 and 4."""


class RosterEntrySaved(Struct, frozen=True):
    profile: Profile


class RosterEntryRemoved(Struct, frozen=True):
    name: str


class HeroRetired(Struct, frozen=True):
    name: str


class HeroReturned(Struct, frozen=True):
    name: str


InRoster: TypeAlias = RosterEntrySaved | RosterEntryRemoved | HeroRetired | HeroReturned
Record: TypeAlias = FightOpened | FightListed | AttendanceTaken | InRoster


def is_valid(stream: str, record: object) -> bool:
    """A checksum proves only that nobody has changed a record, not that it makes sense."""
    try:
        match record:
            case FightOpened(number, newest):
                return stream == BOOKMARKS and 1 <= number <= newest <= LARGEST
            case FightListed(number, _, begun_at, round_) if stream == CONTENTS:
                are_times = is_a_time(begun_at) and is_a_time(record.played_at or begun_at)
                return are_times and 1 <= number <= LARGEST and 1 <= round_ <= LARGEST
            case AttendanceTaken():
                return stream == ATTENDANCE
            case RosterEntrySaved(profile):
                checked(profile)
    except INVALID:
        return False
    return stream == ROSTER and isinstance(record, InRoster)
