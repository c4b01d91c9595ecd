"""What the GM can ask for. Dialogs and lines of notation produce the same commands."""

from dataclasses import dataclass
from typing import TypeAlias

from ansage.rules.values import Announcement, Id, Ids, Profile, Standing


@dataclass(frozen=True)
class SetHouseRule:
    name: str
    value: str


@dataclass(frozen=True)
class Join:
    """With `members`, that many join as a group."""

    profile: Profile
    members: int | None = None


@dataclass(frozen=True)
class Roll:
    """With neither die nor total, Ansage rolls: for `who`, or else for all still missing."""

    who: Ids = ()
    die: int | None = None
    total: int | None = None


@dataclass(frozen=True)
class PutFirst:
    who: Ids


@dataclass(frozen=True)
class Shout:
    by: Id
    text: str = ""
    language: str = ""


@dataclass(frozen=True)
class Announce:
    who: Ids
    announcement: Announcement


@dataclass(frozen=True)
class Skip:
    who: Ids


@dataclass(frozen=True)
class Delay:
    who: Ids
    to: int


@dataclass(frozen=True)
class DelayAfter:
    who: Ids
    other: Id


@dataclass(frozen=True)
class CarryOut:
    who: Ids
    target: Id | None = None
    damage: int | None = None


@dataclass(frozen=True)
class Revoke:
    who: Ids


@dataclass(frozen=True)
class Damage:
    whom: Id
    amount: int


@dataclass(frozen=True)
class Heal:
    whom: Id
    amount: int


@dataclass(frozen=True)
class Interrupt:
    whom: Id


@dataclass(frozen=True)
class Declare:
    who: Ids
    standing: Standing


@dataclass(frozen=True)
class Hide:
    who: Ids


@dataclass(frozen=True)
class Reveal:
    who: Ids


@dataclass(frozen=True)
class Mark:
    whom: Id
    text: str
    rounds: int | None = None


@dataclass(frozen=True)
class Unmark:
    whom: Id
    text: str


@dataclass(frozen=True)
class Note:
    text: str
    about: int | None = None


@dataclass(frozen=True)
class End: ...


Command: TypeAlias = (
    SetHouseRule
    | Join
    | Roll
    | PutFirst
    | Shout
    | Announce
    | Skip
    | Delay
    | DelayAfter
    | CarryOut
    | Revoke
    | Damage
    | Heal
    | Interrupt
    | Declare
    | Hide
    | Reveal
    | Mark
    | Unmark
    | Note
    | End
)
