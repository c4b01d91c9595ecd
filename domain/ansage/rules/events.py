"""What can happen in a fight. Names and fields are the storage format: see `store.codec`.

Whatever a rule or a die decided is written into the event, so a later change to the rules leaves
old fights as they were played.
"""

from dataclasses import dataclass
from typing import TypeAlias

from ansage.rules.house_rules import HouseRules
from ansage.rules.values import Announcement, Cause, Id, Ids, Lapse, Profile, Ruling, Standing

# A field that names combatants has one of these names, so general code can find it.
FIELDS_OF_AN_ID = frozenset(("by", "whom", "target", "group"))
FIELDS_OF_IDS = frozenset(("who", "understood_by", "may_react"))


@dataclass(frozen=True)
class FightStarted:
    title: str
    rules: HouseRules


@dataclass(frozen=True)
class HouseRuleSet:
    name: str
    value: str


@dataclass(frozen=True)
class Joined:
    """`numbers` go behind the name, 0 for none. `group` is the id of the group's first member."""

    who: Ids
    profile: Profile
    numbers: tuple[int, ...]
    group: Id | None


@dataclass(frozen=True)
class InitiativeRolled:
    """`die` is None where only the total was called out."""

    who: Ids
    die: int | None
    total: int


@dataclass(frozen=True)
class GroupRollTaken:
    """Reinforcements fall in on their group's initiative."""

    who: Ids


@dataclass(frozen=True)
class TieDecided:
    who: Ids


@dataclass(frozen=True)
class AnnouncingBegan: ...


@dataclass(frozen=True)
class Shouted:
    by: Id
    text: str
    language: str
    words: int
    understood_by: Ids
    may_react: Ids


@dataclass(frozen=True)
class ActionAnnounced:
    """`despite_fall`: the GM allowed a target that had fallen already, so that is no lapse."""

    who: Ids
    announcement: Announcement
    despite_fall: bool = False


@dataclass(frozen=True)
class Skipped:
    who: Ids


@dataclass(frozen=True)
class ActingBegan: ...


@dataclass(frozen=True)
class Delayed:
    who: Ids
    to: int


@dataclass(frozen=True)
class ActionCarriedOut:
    """`rounds` is the count reached by a sustained action, or the aim that an attack spent."""

    who: Ids
    target: Id | None = None
    rounds: int = 0
    took_effect: bool = False


@dataclass(frozen=True)
class ActionLapsed:
    who: Ids
    reason: Lapse


@dataclass(frozen=True)
class Revoked:
    who: Ids


@dataclass(frozen=True)
class Interrupted:
    """A sustained action is lost, with the `rounds` it had gathered."""

    whom: Id
    cause: Cause
    rounds: int


@dataclass(frozen=True)
class RoundBegan:
    round: int
    keeps_initiative: bool


@dataclass(frozen=True)
class Damaged:
    whom: Id
    amount: int
    by: Id | None = None


@dataclass(frozen=True)
class Healed:
    whom: Id
    amount: int


@dataclass(frozen=True)
class StandingDeclared:
    """The GM's word. Going down from damage is no event: it follows from the hit points."""

    who: Ids
    standing: Standing


@dataclass(frozen=True)
class Hid:
    who: Ids


@dataclass(frozen=True)
class Revealed:
    who: Ids


@dataclass(frozen=True)
class ConditionMarked:
    whom: Id
    text: str
    rounds: int | None


@dataclass(frozen=True)
class ConditionRemoved:
    whom: Id
    text: str


@dataclass(frozen=True)
class Noted:
    """`about` is the number of an earlier step, for a note added afterwards."""

    text: str
    about: int | None = None


@dataclass(frozen=True)
class Overruled:
    ruling: Ruling


@dataclass(frozen=True)
class FightEnded: ...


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
