"""A fight at one moment. Immutable, so every step keeps its own and they share what is unchanged.

There is no turn pointer: whose turn it is follows from who has not had theirs (see `order`).
Fields that end in `_at` hold `Fight.clock`, which only tells what came before what.
"""

from collections.abc import Iterable, Iterator, Mapping

from msgspec import Struct
from msgspec.structs import replace

from ansage.rules import limits
from ansage.rules.actions import Announcement, Kind
from ansage.rules.events import Shouted
from ansage.rules.house_rules import HouseRules
from ansage.rules.profile import COMMON, Profile
from ansage.rules.values import Id, Ids, Lapse, Outcome, Phase, Stance, Standing


class Turn(Struct, frozen=True):
    """One combatant's part in one round."""

    rolled: int | None = None
    die: int | None = None
    roll_kept: bool = False
    first_at: int = 0
    delayed_to: int | None = None
    delayed_at: int = 0
    announcement: Announcement | None = None
    announced_at: int = 0
    despite_fall: bool = False
    skipped: bool = False
    interrupted: bool = False
    """Its sustained action was broken, before or after its turn."""
    outcome: Outcome | None = None
    acted_at: int = 0
    lapse: Lapse | None = None
    target: Id | None = None
    damage: int | None = None
    rounds: int = 0
    gathered_at: int = 0
    took_effect: bool = False
    first_after_delay_at: int = 0
    """Kept apart from `first_at`, because it must not reach back into the announcing order."""

    @property
    def initiative(self) -> int | None:
        if self.rolled is None or self.delayed_to is None:
            return self.rolled
        # A roll corrected downwards can end up below an earlier delay.
        return min(self.rolled, self.delayed_to)

    @property
    def came_off(self) -> bool:
        return self.outcome is Outcome.DONE and not self.interrupted

    @property
    def stance(self) -> Stance:
        return self.announcement.stance if self.announcement else Stance.NORMAL


class Sustained(Struct, frozen=True):
    action: Announcement
    rounds: int
    begun_at: int


class Condition(Struct, frozen=True):
    text: str
    last_round: int | None


class Combatant(Struct, frozen=True):
    id: Id
    name: str
    profile: Profile
    number: int
    group: Id | None
    hp: int | None = None
    hidden: bool = False
    revealed_at: int = 0
    declared: Standing | None = None
    conditions: tuple[Condition, ...] = ()
    sustained: Sustained | None = None
    turn: Turn = Turn()
    last_turn: Turn = Turn()
    last_announcement: Announcement | None = None

    @property
    def standing(self) -> Standing:
        if self.declared:
            return self.declared
        return Standing.DOWN if self.hp is not None and self.hp <= 0 else Standing.UP

    @property
    def is_up(self) -> bool:
        return self.standing is Standing.UP

    @property
    def takes_part(self) -> bool:
        return self.turn.rolled is not None and self.is_up

    @property
    def slot(self) -> Id:
        """Shared by those who share an initiative; lower for whoever joined earlier."""
        return self.group or self.id

    @property
    def languages(self) -> tuple[str, ...]:
        return self.profile.languages or (COMMON,)

    @property
    def rounds_sustained(self) -> int:
        return self.sustained.rounds if self.sustained else 0

    @property
    def at_stake(self) -> Announcement | None:
        """The sustained action that an interruption would cost, even if only just announced."""
        if self.sustained:
            return self.sustained.action
        turn = self.turn
        if turn.announcement and turn.announcement.kind.is_sustained:
            return None if turn.outcome or turn.interrupted else turn.announcement
        return None

    def hurt(self, amount: int) -> "Combatant":
        if self.hp is None:
            return self
        # Whoever the GM let stand without hit points falls at the next wound.
        declared = None if amount and self.declared is Standing.UP else self.declared
        return replace(self, hp=self.hp - amount, declared=declared)

    def healed(self, amount: int) -> "Combatant":
        if self.hp is None or self.profile.hp is None:
            return self
        hp = min(self.hp + amount, self.profile.hp)
        back = self.hp <= 0 < hp and self.declared is not Standing.GONE
        return replace(self, hp=hp, declared=None if back else self.declared)

    def continues(self, action: Announcement) -> bool:
        """Whether the action is the one being sustained, or the attack that its aim is for."""
        if self.sustained is None:
            return False
        held = self.sustained.action
        if held.kind is Kind.AIM:
            return action.kind in (Kind.AIM, Kind.ATTACK) and action.target == held.target
        return action.kind is held.kind and limits.key(action.what) == limits.key(held.what)

    def aimed_at(self, target: Id | None) -> int:
        """For how many rounds."""
        held = self.sustained
        aims = held and held.action.kind is Kind.AIM and held.action.target == target
        return self.rounds_sustained if aims else 0


class Fight(Struct, frozen=True):
    title: str = ""
    rules: HouseRules = HouseRules()
    round: int = 1
    phase: Phase = Phase.INITIATIVE
    combatants: Mapping[Id, Combatant] = {}
    shouts: tuple[tuple[int, Shouted], ...] = ()
    """This round's, each with its clock."""
    clock: int = 0

    @property
    def cast(self) -> Iterable[Combatant]:
        """Everyone, in the order they joined."""
        return self.combatants.values()

    def find(self, combatant: Id | None) -> Combatant | None:
        return None if combatant is None else self.combatants.get(combatant)

    def each(self, who: Ids) -> Iterator[Combatant]:
        return (self.combatants[each] for each in who)

    def members(self, slot: Id) -> list[Combatant]:
        return [each for each in self.cast if each.slot == slot]

    def floor(self, combatant: Combatant) -> int | None:
        rolled = combatant.turn.rolled
        return None if rolled is None else self.rules.floor(combatant.profile.base, rolled)

    def having(self, changed: Iterable[Combatant]) -> "Fight":
        combatants = {**self.combatants, **{each.id: each for each in changed}}
        return replace(self, combatants=combatants, clock=self.clock + 1)


def ids(combatants: Iterable[Combatant]) -> Ids:
    return tuple(each.id for each in combatants)


def names(combatants: Iterable[Combatant]) -> tuple[str, ...]:
    return tuple(each.name for each in combatants)
