"""Records of the campaign as a whole. They lie outside any fight's undo."""

import re
from typing import TypeAlias

from msgspec import Struct

from ansage.rules.values import Profile

BOOKMARKS = "bookmarks"
CONTENTS = "contents"
ROSTER = "roster"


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
