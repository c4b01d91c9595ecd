"""What can happen in a fight. Names and fields are the storage format: see `store.codec`.

Whatever a rule or a die decided is written into the event, so a later change to the rules leaves
old fights as they were played.
"""

from typing import TypeAlias

from msgspec import Struct

from ansage.rules.house_rules import HouseRules
from ansage.rules.values import (
    Announcement,
    Cause,
    Id,
    Ids,
    Lapse,
    Profile,
    Ruling,
    Standing,
    Witnesses,
)


class FightStarted(Struct, frozen=True):
    title: str
    rules: HouseRules


class HouseRuleSet(Struct, frozen=True):
    name: str
    value: str


class Joined(Struct, frozen=True):
    """`numbers` go behind the name, 0 for none. `group` is the id of the group's first member."""

    who: Ids
    profile: Profile
    numbers: tuple[int, ...]
    group: Id | None


class InitiativeRolled(Struct, frozen=True):
    """`die` is None where only the total was called out."""

    who: Ids
    die: int | None
    total: int


class GroupRollTaken(Struct, frozen=True):
    """Reinforcements fall in on their group's initiative."""

    who: Ids


class TieDecided(Struct, frozen=True):
    who: Ids


class AnnouncingBegan(Struct, frozen=True): ...


class Shouted(Struct, frozen=True):
    by: Id
    text: str
    language: str
    words: int
    understood_by: Witnesses
    may_react: Witnesses


class ActionAnnounced(Struct, frozen=True):
    """`despite_fall`: the GM allowed a target that had fallen already, so that is no lapse."""

    who: Ids
    announcement: Announcement
    despite_fall: bool = False


class Skipped(Struct, frozen=True):
    who: Ids


class ActingBegan(Struct, frozen=True): ...


class Delayed(Struct, frozen=True):
    who: Ids
    to: int


class ActionCarriedOut(Struct, frozen=True):
    """`rounds` is the count reached by a sustained action, or the aim that an attack spent."""

    who: Ids
    target: Id | None = None
    rounds: int = 0
    took_effect: bool = False


class ActionLapsed(Struct, frozen=True):
    who: Ids
    reason: Lapse


class Revoked(Struct, frozen=True):
    who: Ids


class Interrupted(Struct, frozen=True):
    """A sustained action is lost, with the `rounds` it had gathered."""

    whom: Id
    cause: Cause
    rounds: int


class RoundBegan(Struct, frozen=True):
    round: int
    keeps_initiative: bool


class Damaged(Struct, frozen=True):
    whom: Id
    amount: int
    by: Id | None = None


class Healed(Struct, frozen=True):
    whom: Id
    amount: int


class StandingDeclared(Struct, frozen=True):
    """The GM's word. Going down from damage is no event: it follows from the hit points."""

    who: Ids
    standing: Standing


class Hid(Struct, frozen=True):
    who: Ids


class Revealed(Struct, frozen=True):
    who: Ids


class ConditionMarked(Struct, frozen=True):
    whom: Id
    text: str
    rounds: int | None


class ConditionRemoved(Struct, frozen=True):
    whom: Id
    text: str


class Noted(Struct, frozen=True):
    """`about` is the number of an earlier step, for a note added afterwards."""

    text: str
    about: int | None = None


class Overruled(Struct, frozen=True):
    ruling: Ruling


class FightEnded(Struct, frozen=True): ...


Event: TypeAlias = (
    FightStarted
    | HouseRuleSet
    | Joined
    | InitiativeRolled
    | GroupRollTaken
    | TieDecided
    | AnnouncingBegan
    | Shouted
    | ActionAnnounced
    | Skipped
    | ActingBegan
    | Delayed
    | ActionCarriedOut
    | ActionLapsed
    | Revoked
    | Interrupted
    | RoundBegan
    | Damaged
    | Healed
    | StandingDeclared
    | Hid
    | Revealed
    | ConditionMarked
    | ConditionRemoved
    | Noted
    | Overruled
    | FightEnded
)
