"""What the GM can ask for. Dialogs and lines of notation produce the same commands."""

from typing import TypeAlias

from msgspec import Struct

from ansage.rules.values import Announcement, Id, Ids, Profile, Standing


class SetHouseRule(Struct, frozen=True):
    name: str
    value: str


class Join(Struct, frozen=True):
    """With `members`, that many join as a group."""

    profile: Profile
    members: int | None = None


class Roll(Struct, frozen=True):
    """With neither die nor total, Ansage rolls: for `who`, or else for all still missing."""

    who: Ids = ()
    die: int | None = None
    total: int | None = None


class PutFirst(Struct, frozen=True):
    who: Ids


class Shout(Struct, frozen=True):
    by: Id
    text: str = ""
    language: str = ""


class Announce(Struct, frozen=True):
    who: Ids
    announcement: Announcement


class Skip(Struct, frozen=True):
    who: Ids


class Delay(Struct, frozen=True):
    who: Ids
    to: int


class DelayAfter(Struct, frozen=True):
    who: Ids
    other: Id


class CarryOut(Struct, frozen=True):
    who: Ids
    target: Id | None = None
    damage: int | None = None


class Revoke(Struct, frozen=True):
    who: Ids


class Damage(Struct, frozen=True):
    whom: Id
    amount: int


class Heal(Struct, frozen=True):
    whom: Id
    amount: int


class Interrupt(Struct, frozen=True):
    whom: Id


class Declare(Struct, frozen=True):
    who: Ids
    standing: Standing


class Hide(Struct, frozen=True):
    who: Ids


class Reveal(Struct, frozen=True):
    who: Ids


class Mark(Struct, frozen=True):
    whom: Id
    text: str
    rounds: int | None = None


class Unmark(Struct, frozen=True):
    whom: Id
    text: str


class Note(Struct, frozen=True):
    text: str
    about: int | None = None


class End(Struct, frozen=True): ...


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
