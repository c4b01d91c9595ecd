"""The game's small nouns. They appear in events, so their fields and values are stored."""

from enum import StrEnum
from typing import Annotated, NewType, TypeAlias

from msgspec import Struct

Id = NewType("Id", int)
"""A combatant, counted from 1 in the order of joining."""
Ids: TypeAlias = tuple[Id, ...]
WITNESS = "named by an event without taking part in it"
Witnesses: TypeAlias = Annotated[Ids, WITNESS]


class Fact(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A value that goes into the campaign file, where its fields are the format.

    A field at its default is left out. So an optional field can be added, and an older Ansage
    asks to be updated only for a file that makes use of it.
    """


class Phase(StrEnum):
    INITIATIVE = "initiative"
    ANNOUNCING = "announcing"
    ACTING = "acting"
    ENDED = "ended"


class Standing(StrEnum):
    UP = "up"
    DOWN = "down"
    GONE = "gone"


class Stance(StrEnum):
    NORMAL = "normal"
    OFFENSIVE = "offensive"
    DEFENSIVE = "defensive"

    @property
    def attack(self) -> int:
        return _STANCE_TABLE[self][0]

    @property
    def dodge(self) -> int:
        return _STANCE_TABLE[self][1]


_STANCE_TABLE = {Stance.NORMAL: (7, 7), Stance.OFFENSIVE: (6, 8), Stance.DEFENSIVE: (8, 6)}


class Outcome(StrEnum):
    DONE = "done"
    REVOKED = "revoked"
    LAPSED = "lapsed"


class EffectKind(StrEnum):
    HIT = "hit"
    MISS = "miss"
    DAMAGE = "damage"
    HEAL = "heal"
    MARK = "mark"


class Lapse(StrEnum):
    """Why a turn came to nothing."""

    NOTHING_ANNOUNCED = "nothing-announced"
    TARGET_DOWN = "target-down"
    TARGET_GONE = "target-gone"
    INTERRUPTED = "interrupted"


class Cause(StrEnum):
    """What interrupted a sustained action."""

    GM = "gm"
    OTHER_ACTION = "other-action"
    REVOKED = "revoked"
    LAPSED = "lapsed"
    FELL = "fell"
    DAMAGE = "damage"


class Ruling(StrEnum):
    """The rules that the GM may overrule."""

    DIE_RANGE = "die-range"
    OUT_OF_TURN = "out-of-turn"
    CHANGED_ANNOUNCEMENT = "changed-announcement"
    REACH = "reach"
    FALLEN_TARGET = "fallen-target"
    NEW_TARGET = "new-target"
    SECOND_TARGET = "second-target"
    NO_ATTACK = "no-attack"
    SHOUT_LENGTH = "shout-length"
    LATE_SHOUT = "late-shout"
    SECOND_SHOUT = "second-shout"
    DELAY_FLOOR = "delay-floor"
