"""What can happen in a fight. Names and fields are the storage format: see `store.codec`.

Whatever a rule or a die decided is written into the event, so a later change to the rules leaves
old fights as they were played.
"""

from typing import Annotated, TypeAlias

from ansage.rules.profile import NO_HERO, Hero, HeroId, Profile, TraitValue
from ansage.rules.values import (
    WITNESS,
    Announcement,
    Blow,
    Cause,
    Fact,
    Id,
    Ids,
    Lapse,
    Moment,
    Ruling,
    Standing,
    Witnesses,
)


class FightStarted(Fact, frozen=True):
    """The first step of every fight, which is only prepared then."""

    title: str
    rules: dict[str, str]


class HouseRuleSet(Fact, frozen=True):
    name: str
    value: str


class Joined(Fact, frozen=True):
    """`numbers` go behind the name, 0 for none. `group` is the id of the group's first member."""

    who: Ids
    profile: Profile
    numbers: tuple[int, ...]
    group: Annotated[Id | None, WITNESS]
    heroes: tuple[HeroId, ...] = ()
    """Of player characters, one for each of `who`."""
    stood: Hero | None = None
    """How the campaign knew a hero who was added by hand to a prepared fight."""
    dice: tuple[str, ...] = ()
    """The hit points that were thrown for each of `who`."""


class Arrived(Fact, frozen=True):
    """Out of the reserve."""

    who: Ids


class PlayBegan(Fact, frozen=True):
    """The GM started the fight. A first roll, or the end, starts it too."""


class InitiativeRolled(Fact, frozen=True):
    """`die` is None where only the total was called out."""

    who: Ids
    die: int | None
    total: int


class GroupRollTaken(Fact, frozen=True):
    """Reinforcements fall in on their group's initiative."""

    who: Ids


class TieDecided(Fact, frozen=True):
    who: Ids


class AnnouncingBegan(Fact, frozen=True): ...


class Shouted(Fact, frozen=True):
    by: Id
    text: str
    language: str
    words: int
    understood_by: Witnesses
    may_react: Witnesses


class ActionAnnounced(Fact, frozen=True):
    """`despite_fall`: the GM allowed a target that had fallen already, so that is no lapse."""

    who: Ids
    announcement: Announcement
    despite_fall: bool = False


class Skipped(Fact, frozen=True):
    who: Ids


class ActingBegan(Fact, frozen=True): ...


class Delayed(Fact, frozen=True):
    who: Ids
    to: int


class ActionCarriedOut(Fact, frozen=True):
    """`rounds` is the count reached by a sustained action, or the aim that an attack spent."""

    who: Ids
    target: Id | None = None
    rounds: int = 0
    took_effect: bool = False


class ActionLapsed(Fact, frozen=True):
    who: Ids
    reason: Lapse


class Revoked(Fact, frozen=True):
    who: Ids


class Interrupted(Fact, frozen=True):
    """A sustained action is lost, with the `rounds` it had gathered."""

    whom: Id
    cause: Cause
    rounds: int


class RoundBegan(Fact, frozen=True):
    round: int
    keeps_initiative: bool


class Damaged(Fact, frozen=True):
    """`amount` is as entered. Armour is taken off a hit in `evolve`, so it can be corrected."""

    whom: Id
    amount: int
    by: Id | None = None
    in_turn: bool = False
    is_hit: bool = False
    condition: str = ""
    """Names the condition in what `recurring` works out. That is never stored."""
    dice: str = ""
    """The dice that gave the amount, with their faces. So too in the other events."""
    piercing: bool = False


class Missed(Fact, frozen=True):
    whom: Id | None
    by: Id


class Healed(Fact, frozen=True):
    whom: Id
    amount: int
    by: Id | None = None
    in_turn: bool = False
    condition: str = ""
    dice: str = ""


class Spent(Fact, frozen=True):
    """By the GM's word. What an ability costs follows from carrying it out."""

    whom: Id
    counter: str
    amount: int


class TurnThrown(Fact, frozen=True):
    """A proposal. What counts as a success follows from the numbers at that moment."""

    by: Id
    blows: tuple[Blow, ...]


class Resolved(Fact, frozen=True):
    """The rest of its step takes these turns as thrown."""

    who: Ids
    targets: Ids = ()
    spared: tuple[int, ...] = ()


class DiceThrown(Fact, frozen=True):
    dice: str
    against: int | None = None
    by: Id | None = None


class CueSet(Fact, frozen=True):
    """`number` is the round or the hit points that it waits for."""

    text: str
    moment: Moment
    about: Ids = ()
    number: int = 0
    slots: Witnesses = ()
    """Those that were named whole. Whoever comes to belong to one is meant too."""


class CueDismissed(Fact, frozen=True):
    """Without a text, all that are due."""

    text: str = ""


class TraitsSet(Fact, frozen=True):
    who: Ids
    values: dict[str, TraitValue]
    hero: HeroId = NO_HERO
    """A player character who is given another hero's name was that hero all along."""


class Withdrawn(Fact, frozen=True):
    """Taken out of a prepared fight. From this step on, its past is folded without them."""

    who: Ids


class Surprised(Fact, frozen=True):
    who: Ids


class PartyCalled(Fact, frozen=True):
    """The rest of its step joins the missing heroes. Those `present` were there already."""

    present: Ids


class Rested(Fact, frozen=True):
    """`absent` names those of the party who rest outside this fight, and `heroes` has their ids."""

    present: Ids
    absent: tuple[str, ...] = ()
    amount: int | None = None
    heroes: tuple[HeroId, ...] = ()
    dice: str = ""


class StandingDeclared(Fact, frozen=True):
    """The GM's word. Going down from damage is no event: it follows from the hit points."""

    who: Ids
    standing: Standing


class Hid(Fact, frozen=True):
    who: Ids


class Revealed(Fact, frozen=True):
    who: Ids


class ConditionMarked(Fact, frozen=True):
    whom: Id
    text: str
    rounds: int | None
    until: Id | None = None
    damage: int = 0
    heal: int = 0
    secret: bool = False
    by: Id | None = None
    in_turn: bool = False
    dice: str = ""
    attacks_on: int = 0
    dodges_on: int = 0
    holder: Id | None = None
    this_fight: bool = False


class ConditionRemoved(Fact, frozen=True):
    whom: Id
    text: str


class Noted(Fact, frozen=True):
    """`about` is the number of an earlier step, for a note added afterwards."""

    text: str
    about: int | None = None


class Narrated(Fact, frozen=True):
    """Unlike a note, it is for the players."""

    text: str


class Overruled(Fact, frozen=True):
    ruling: Ruling


class FightEnded(Fact, frozen=True): ...


FrameEvent: TypeAlias = FightStarted | HouseRuleSet | PlayBegan | FightEnded | Overruled
PhaseEvent: TypeAlias = AnnouncingBegan | ActingBegan | RoundBegan
CastEvent: TypeAlias = Joined | Arrived | Withdrawn | PartyCalled | Hid | Revealed
OrderEvent: TypeAlias = InitiativeRolled | GroupRollTaken | TieDecided | Surprised | Delayed
IntentEvent: TypeAlias = Shouted | ActionAnnounced | Skipped | TurnThrown | Resolved | Interrupted
TurnEvent: TypeAlias = ActionCarriedOut | ActionLapsed | Revoked
EffectEvent: TypeAlias = Damaged | Missed | Healed | ConditionMarked
Bookkeeping: TypeAlias = TraitsSet | ConditionRemoved | Rested | Spent
Remark: TypeAlias = Noted | Narrated | DiceThrown | CueSet | CueDismissed
"""These change no combatant."""
PlayEvent: TypeAlias = OrderEvent | IntentEvent | TurnEvent | EffectEvent | StandingDeclared
Event: TypeAlias = FrameEvent | PhaseEvent | CastEvent | PlayEvent | Bookkeeping | Remark
