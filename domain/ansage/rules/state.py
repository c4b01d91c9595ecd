"""A fight at one moment. Immutable, so every step keeps its own and they share what is unchanged.

There is no turn pointer: whose turn it is follows from who has not had theirs (see `order`).
Fields that end in `_at` hold `Fight.clock`, which only tells what came before what.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from ansage.rules import abilities, limits
from ansage.rules.abilities import Ability, Counter
from ansage.rules.events import ActionCarriedOut, CueSet, Damaged, Shouted
from ansage.rules.house_rules import HouseRules
from ansage.rules.profile import ENEMIES, NO_HERO, PARTY, Hero, HeroId, LastingCondition, Profile
from ansage.rules.turn import Turn
from ansage.rules.values import Announcement, Id, Ids, Kind, Outcome, Phase, Standing, recast

_Key = TypeVar("_Key")


class Sustained(Struct, frozen=True):
    action: Announcement
    rounds: int
    begun_at: int


class Condition(Struct, frozen=True):
    text: str
    last_round: int | None = None
    until: Id | None = None
    """It ends with that combatant's next turn."""
    damage: int = 0
    heal: int = 0
    secret: bool = False
    by: Id | None = None
    marked_at: int = 0
    attacks_on: int = 0
    dodges_on: int = 0
    holder: Id | None = None
    """It ends when that combatant falls, leaves or loses a sustained action."""
    this_fight: bool = False

    @property
    def is_lasting(self) -> bool:
        return not (self.last_round or self.until or self.holder or self.this_fight)


class Cue(Struct, frozen=True):
    given: CueSet
    is_due: bool = False
    """Its moment has come."""
    is_dismissed: bool = False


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
    extra_hp: int = 0
    next_base: int | None = None
    """Set after this round's roll."""
    hero: HeroId = NO_HERO
    is_recounting: bool = False
    """Since the GM interrupted it. That may be an insertion, which later turns knew nothing of."""

    @property
    def side(self) -> str:
        return self.profile.allegiance

    @property
    def profile_to_go(self) -> Profile:
        """What it would bring to another fight: its wounds, but no extra hit points."""
        return replace(
            self.profile.for_another_fight,
            name=self.profile.name if self.group and not self.profile.player else self.name,
            base=self.profile.base if self.next_base is None else self.next_base,
            wounds=min((self.profile.hp or 0) - (self.hp or 0), limits.NUMBER),
            extra_hp=0,
            hp_dice="",
        )

    @property
    def as_hero(self) -> Hero:
        lasting = (recast(each, LastingCondition) for each in self.conditions if each.is_lasting)
        return Hero(self.hero, self.profile_to_go, tuple(lasting))

    def standing_as(self, hero: Hero) -> "Combatant":
        """With the hero's values, wounds and lasting conditions in place of its own."""
        passing = (each for each in self.conditions if not each.is_lasting)
        return replace(
            self,
            name=hero.name,
            profile=hero.profile,
            hp=hero.hp,
            next_base=None,
            conditions=(*(recast(each, Condition) for each in hero.conditions), *passing),
        )

    def with_turn(self, **changes: object) -> "Combatant":
        return replace(self, turn=replace(self.turn, **changes))

    def with_profile(self, **changes: object) -> "Combatant":
        return replace(self, profile=replace(self.profile, **changes))

    @property
    def is_numbered(self) -> bool:
        """Whether it goes by its kind and a number, and not by a name of its own."""
        return bool(self.number) and self.name == numbered(self.profile.name, self.number)

    @property
    def standing(self) -> Standing:
        if self.profile.reserve:
            return Standing.RESERVE
        if self.declared:
            return self.declared
        return Standing.DOWN if self.hp is not None and self.hp <= 0 else Standing.UP

    @property
    def is_up(self) -> bool:
        return self.standing is Standing.UP

    @property
    def has_to_roll(self) -> bool:
        return self.turn.rolled is None and self.is_up and not self.turn.surprised

    @property
    def takes_part(self) -> bool:
        return self.turn.rolled is not None and self.is_up

    @property
    def attacks(self) -> bool:
        return self.turn.announcement is not None and self.turn.announcement.kind is Kind.ATTACK

    @property
    def slot(self) -> Id:
        """Shared by those who share an initiative; lower for whoever joined earlier."""
        return self.group or self.id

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

    @property
    def ability(self) -> Ability | None:
        """The one that it has announced for this round."""
        action = self.turn.announcement
        return abilities.called(self.profile.abilities, action.ability) if action else None

    @property
    def strikes(self) -> int:
        """The blows that it has in this round's turn."""
        return self.ability.strikes if self.ability else 1

    @property
    def rounds_to_go(self) -> int:
        """The turns that its announced spell still takes, with the coming one. Else 0."""
        turn, action = self.turn, self.turn.announcement
        if not (action and action.rounds) or turn.outcome or turn.interrupted:
            return 0
        return max(action.rounds - (self.rounds_sustained if self.continues(action) else 0), 1)

    def counter(self, name: str) -> Counter | None:
        return abilities.called(self.profile.counters, name)

    def spending(self, name: str, amount: int) -> "Combatant":
        if (counter := self.counter(name)) is None:
            return self
        lower = replace(counter, left=max(counter.left - amount, 0))
        return replace(self, profile=self.profile.having({"counters": (lower,)}))

    def is_far_from(self, other: "Combatant") -> bool:
        """Whoever has no place is near to all."""
        here, there = limits.key(self.profile.place), limits.key(other.profile.place)
        return bool(here and there) and here != there

    def condition(self, text: str) -> Condition | None:
        fitting = (each for each in self.conditions if limits.key(each.text) == limits.key(text))
        return next(fitting, None)

    def loss(self, damage: Damaged) -> int:
        """What gets through the armour."""
        armour = self.profile.armour if damage.is_hit and not damage.piercing else 0
        return max(damage.amount - armour, 0)

    def hurt(self, amount: int) -> "Combatant":
        wound, extra_hp = max(amount - self.extra_hp, 0), max(self.extra_hp - amount, 0)
        if self.hp is None:
            return replace(self, extra_hp=extra_hp)
        # Whoever the GM let stand without hit points falls at the next wound.
        declared = None if wound and self.declared is Standing.UP else self.declared
        return replace(self, hp=self.hp - wound, extra_hp=extra_hp, declared=declared)

    def healed(self, amount: int) -> "Combatant":
        if self.hp is None or self.profile.hp is None:
            return self
        return self.at(min(self.hp + amount, self.profile.hp))

    def rested(self, amount: int | None) -> "Combatant":
        if amount is not None:
            return self.healed(amount)
        declared = self.declared if self.declared is Standing.GONE else None
        profile = replace(self.profile, counters=abilities.refilled(self.profile.counters))
        return replace(self, profile=profile, hp=profile.hp, conditions=(), declared=declared)

    def at(self, hp: int) -> "Combatant":
        """Whoever comes above 0 is back up."""
        back = self.hp is not None and self.hp <= 0 < hp and self.declared is not Standing.GONE
        return replace(self, hp=hp, declared=None if back else self.declared)

    def continues(self, action: Announcement) -> bool:
        """Whether the action is the one being sustained, or the attack that its aim is for."""
        if self.sustained is None:
            return False
        held = self.sustained.action
        if held.kind is Kind.AIM:
            return action.kind in (Kind.AIM, Kind.ATTACK) and action.target == held.target
        return action.kind is held.kind and limits.key(action.what) == limits.key(held.what)

    def keeps_secret(self, action: Announcement) -> bool:
        """Whether it uses a secret ability, goes on with a secret action, or repeats the last."""
        ability = abilities.called(self.profile.abilities, action.ability or action.what)
        if ability and ability.secret:
            return True
        if self.sustained and self.continues(action):
            return self.sustained.action.secret
        last = self.last_announcement
        is_same = last and action.what and limits.key(last.what) == limits.key(action.what)
        return bool(last and is_same and last.secret)

    def counted(self, turn: ActionCarriedOut) -> ActionCarriedOut:
        """With no more rounds than it has gathered since it was interrupted."""
        most = self.rounds_sustained + (not self.attacks and not self.turn.interrupted)
        is_too_many = self.is_recounting and turn.rounds > most
        return replace(turn, rounds=most, took_effect=False) if is_too_many else turn

    def aimed_at(self, target: Id | None) -> int:
        """For how many rounds."""
        held = self.sustained
        aims = held and held.action.kind is Kind.AIM and held.action.target == target
        return self.rounds_sustained if aims else 0


class Sighting(Struct, frozen=True):
    """The players came to see somebody as the `number`th of that name."""

    who: Id
    name: str
    number: int
    at: int
    """0 for those whom the fight opened with."""


class Fight(Struct, frozen=True, dict=True):
    title: str = ""
    rules: HouseRules = HouseRules()
    round: int = 1
    phase: Phase = Phase.INITIATIVE
    combatants: Mapping[Id, Combatant] = {}
    shouts: tuple[tuple[int, Shouted], ...] = ()
    """This round's, each with its clock."""
    clock: int = 0
    has_begun: bool = False
    """By the GM's word, which need not come before the first roll."""
    sightings: tuple[Sighting, ...] | None = None
    """None until the players have seen the fight begin."""
    opening: Mapping[Id, Combatant] = {}
    """As they stood at that moment."""
    cues: tuple[Cue, ...] = ()

    @property
    def everyone(self) -> Iterable[Combatant]:
        """In the order they joined, with the reserve."""
        return self.combatants.values()

    @cached_property
    def cast(self) -> Sequence[Combatant]:
        """Those who are in the fight, or have been."""
        return [each for each in self.combatants.values() if not each.profile.reserve]

    @property
    def reserve(self) -> list[Combatant]:
        return [each for each in self.everyone if each.profile.reserve]

    @property
    def due_to_arrive(self) -> list[Combatant]:
        is_on = not self.is_prepared and self.phase is not Phase.ENDED
        return [each for each in self.reserve if is_on and 0 < each.profile.reserve <= self.round]

    def guards(self, whom: Id | None) -> list[Combatant]:
        """Who may take a blow for it in this round."""
        return [
            each
            for each in self.cast
            if (action := each.turn.announcement) and action.kind is Kind.GUARD
            if action.target == whom and each.is_up and each.turn.outcome in (None, Outcome.DONE)
        ]

    @property
    def is_prepared(self) -> bool:
        """Until it is started, has a roll or has ended."""
        is_at_the_start = self.round == 1 and self.phase is Phase.INITIATIVE and not self.has_begun
        return is_at_the_start and all(each.turn.rolled is None for each in self.cast)

    @property
    def has_round_begun(self) -> bool:
        """A round opens by itself when the last is over, and begins with its first entry."""
        turns = (combatant.turn for combatant in self.cast)
        return bool(self.shouts) or any(
            turn.announced_at or turn.delayed_at or turn.first_at or turn.acted_at
            if turn.roll_kept and turn.rolled is not None
            else turn.rolled is not None or turn.surprised
            for turn in turns
        )

    @property
    def rounds_played(self) -> int:
        return self.round - (not self.has_round_begun)

    @property
    def last_round(self) -> int:
        """The round that it is in, or that it ended in."""
        return max(self.rounds_played, 1) if self.phase is Phase.ENDED else self.round

    @property
    def sides(self) -> list[str]:
        """The party and the enemies, and then the others in the order they came."""
        everyone = (*self.cast, *self.reserve)
        return list(dict.fromkeys((PARTY, ENEMIES, *(each.side for each in everyone))))

    def as_spelled(self, values: Mapping[str, Any], whose: Ids = ()) -> dict[str, Any]:
        """With a side or a place written as the others in the fight have it."""
        places = [each.profile.place for each in self.everyone if each.id not in whose]
        known = {"side": self.sides, "place": places}
        return {f: limits.among(known[f], v) if f in known else v for f, v in values.items()}

    def find(self, combatant: Id | None) -> Combatant | None:
        return None if combatant is None else self.combatants.get(combatant)

    def hero(self, hero: HeroId) -> Combatant | None:
        return next((each for each in self.everyone if each.hero == hero), None)

    def each(self, who: Ids) -> Iterator[Combatant]:
        return (self.combatants[each] for each in who)

    def members(self, slot: Id) -> list[Combatant]:
        return [each for each in self.everyone if each.slot == slot]

    def watched(self, cue: CueSet) -> list[Combatant]:
        return [each for each in self.everyone if each.id in cue.about or each.slot in cue.slots]

    def floor(self, combatant: Combatant) -> int | None:
        rolled = combatant.turn.rolled
        return None if rolled is None else self.rules.floor(combatant.profile.base, rolled)

    def having(self, changed: Iterable[Combatant]) -> "Fight":
        combatants = {**self.combatants, **{each.id: each for each in changed}}
        return replace(self, combatants=combatants, clock=self.clock + 1)


def numbered(name: str, number: int) -> str:
    return f"{name} {number}" if number else name


def ids(combatants: Iterable[Combatant]) -> Ids:
    return tuple(each.id for each in combatants)


def names(combatants: Iterable[Combatant]) -> tuple[str, ...]:
    return tuple(each.name for each in combatants)


def grouped(
    combatants: Iterable[Combatant], key: Callable[[Combatant], _Key]
) -> dict[_Key, list[Combatant]]:
    """Unlike `groupby`, it also brings together those who do not follow each other."""
    found: dict[_Key, list[Combatant]] = {}
    for each in combatants:
        found.setdefault(key(each), []).append(each)
    return found


def shared_abilities(actors: Iterable[Combatant]) -> list[Ability]:
    first, *others = [each.profile.abilities for each in actors] or [()]
    return [ability for ability in first if all(abilities.called(e, ability.name) for e in others)]
