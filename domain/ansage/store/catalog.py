"""Records of the campaign as a whole. They lie outside any fight's undo."""

import re
from datetime import datetime
from typing import TypeAlias

from msgspec import Struct

from ansage.rules import limits
from ansage.rules.profile import Profile, checked
from ansage.rules.refusals import Refusal

BOOKMARKS = "bookmarks"
CONTENTS = "contents"
ROSTER = "roster"
INVALID = (ValueError, LookupError, Refusal)
"""What rules and history raise for records that Ansage would never have written."""

_LARGEST = 2 * limits.NUMBER


def fight_stream(number: int) -> str:
    return f"fight-{number}"


def fight_number(stream: str) -> int | None:
    found = re.fullmatch("fight-([1-9][0-9]{0,8})", stream)
    return int(found[1]) if found else None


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


class RosterEntrySaved(Struct, frozen=True):
    profile: Profile


class RosterEntryRemoved(Struct, frozen=True):
    name: str


Record: TypeAlias = FightOpened | FightListed | RosterEntrySaved | RosterEntryRemoved


def is_valid(stream: str, record: object) -> bool:
    """A checksum proves only that nobody has changed a record, not that it makes sense."""
    try:
        match record:
            case FightOpened(number, newest):
                return stream == BOOKMARKS and 1 <= number <= newest <= _LARGEST
            case FightListed(number, _, begun_at, round_) if stream == CONTENTS:
                moment = datetime.fromisoformat(begun_at)
                # The first and last years overflow when turned into local time.
                is_a_time = moment.tzinfo is not None and 1 < moment.year < 9999
                return is_a_time and 1 <= number <= _LARGEST and 1 <= round_ <= _LARGEST
            case RosterEntrySaved(profile):
                checked(profile)
    except INVALID:
        return False
    return stream == ROSTER and isinstance(record, RosterEntrySaved | RosterEntryRemoved)
