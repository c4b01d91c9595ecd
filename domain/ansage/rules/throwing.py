"""Throwing dice. A throw takes no turn and only proposes: the GM decides what comes of it."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import count, cycle, islice, zip_longest
from typing import Self

from msgspec.structs import replace

from ansage.rules import limits
from ansage.rules.abilities import Ability, checked_pool
from ansage.rules.acting import CarryOut, looming_lapse, on_turn
from ansage.rules.command import Command, Move, OneActorOnly, Referee, during, still_to_act
from ansage.rules.dice import Dice, points, stored_amount
from ansage.rules.effects import Effect, Heal, Hit, Miss, events_of
from ansage.rules.events import DiceThrown, Event, Resolved, TurnThrown
from ansage.rules.evolve import fold
from ansage.rules.numbers import judged
from ansage.rules.state import Combatant, Fight, ids, names
from ansage.rules.values import Blow, Id, Ids, Phase, refusal


class ThrowTurn(Move, frozen=True):
    """`blows` has what is given: targets, and faces from the table. The rest is thrown."""

    recorded_as = TurnThrown
    blows: tuple[Blow, ...] = ()

    def decide(self, fight: Fight, referee: Referee) -> list[Event]:
        during(fight, Phase.ACTING)
        actors = still_to_act(fight, self.who)
        if actors[1:] and _have_faces(self.blows):
            raise OneActorOnly(names=names(actors))
        if len(self.blows) > limits.LIST:
            raise limits.ListTooLong(most=limits.LIST)
        events: list[Event] = []
        for actor, given in zip(actors, _shared_out(actors, self.blows), strict=True):
            if _have_faces(blows := tuple(_blows(fight, actor, given, referee))):
                events.append(TurnThrown(actor.id, blows))
        if events:
            return events
        if waiting := names(each for each in actors if each.rounds_to_go > 1):
            raise StillBuildingUp(names=waiting)
        raise NothingToThrow(names=names(actors))

    @classmethod
    def recall(cls, event: TurnThrown) -> Self:
        return cls((event.by,), event.blows)


def _shared_out(actors: Sequence[Combatant], blows: Sequence[Blow]) -> list[Sequence[Blow]]:
    """Several attackers take several targets in turn, one for each blow that they have."""
    if not (actors[1:] and blows[1:] and all(each.attacks for each in actors)):
        return [blows] * len(actors)
    strikes, coming = [each.strikes for each in actors], cycle(blows)
    if len(blows) > sum(strikes):
        raise limits.ListTooLong(most=sum(strikes))
    return [list(islice(coming, each)) for each in strikes]


def has_dice(fight: Fight, actor: Combatant, target: Id | None = None) -> bool:
    """Whether a throw for its coming turn would throw anything."""
    with suppress(ThrownAtTheFallen):
        return _have_faces(_blows(fight, actor, [Blow(target)], Referee(throw=lambda sides: sides)))
    return False


def proposing(fight: Fight, who: Ids) -> list[Combatant]:
    """Those whose throws say all that their turns need."""
    return [
        actor
        for actor in fight.each(who)
        if (throws := actor.turn.throws) and not looming_lapse(fight, actor, throws[0].blow.target)
        if all(each.hits is False or each.blow.amount for each in throws)
        if any(_can_throw_at(actor, fight.find(each.blow.target)) for each in throws)
    ]


def _can_throw_at(actor: Combatant, target: Combatant | None) -> bool:
    action, ability = actor.turn.announcement, actor.ability
    is_meant = (action and target and target.id == action.target) or (ability and ability.heal)
    return target is None or target.is_up or bool(is_meant)


def _have_faces(blows: Iterable[Blow]) -> bool:
    return any(each.dice or each.dodge or each.amount for each in blows)


def _blows(
    fight: Fight, actor: Combatant, given: Sequence[Blow], referee: Referee
) -> Iterator[Blow]:
    action, ability = actor.turn.announcement, actor.ability or Ability("")
    first = given[0].target if given else None
    is_void = actor.rounds_to_go > 1 or looming_lapse(fight, actor, first)
    if is_void or not (action and action.kind.can_harm):
        return
    # A spell is thrown once for all whom it reaches, and each of them dodges for themselves.
    is_spell, shared = not action.kind.has_target and ability.strikes == 1, Blow()
    # Naming the target after the throw, or just another such as a guard, keeps its dice.
    thrown = [each.blow for each in actor.turn.throws if first]
    is_turned = not _have_faces(given) and all(each.target != first for each in thrown)
    earlier = iter(each for each in thrown if is_turned or not each.target)
    for wish, _strike in zip_longest(given, range(ability.strikes)):
        wish, shared = wish or Blow(), next(earlier, shared)
        target = fight.find(wish.target or action.target or first)
        if target and not _can_throw_at(actor, target):
            raise ThrownAtTheFallen(name=target.name)
        dodges = target.profile.dodge_pool if target and not ability.heal else 0
        blow = Blow(
            target.id if target else None,
            _faces(fight, wish.dice or shared.dice, ability.dice, referee),
            _faces(fight, wish.dodge, dodges, referee),
        )
        comes_off = judged(fight, actor.id, blow).hits is not False
        due = (shared.amount or ability.damage or ability.heal) if comes_off else ""
        if amount := wish.amount or due:
            points(result := referee.thrown(stored_amount(amount)))
            blow = replace(blow, amount=str(result))
        shared = Blow(None, blow.dice, (), blow.amount or shared.amount) if is_spell else Blow()
        yield blow


def _faces(fight: Fight, given: tuple[int, ...], pool: int, referee: Referee) -> tuple[int, ...]:
    sides = fight.rules.pool_sides
    checked_pool(len(given))
    for face in (face for face in given if not 1 <= face <= sides):
        raise NoSuchFace(face=face, sides=sides)
    return given or tuple(referee.throw(sides) for _ in range(pool))


class Resolve(Move, frozen=True):
    """Takes the turns as thrown. `targets` are for blows that had none.

    `spared` numbers the blows that miss all the same, from 1 through all of `who`.
    """

    recorded_as = Resolved
    targets: Ids = ()
    spared: tuple[int, ...] = ()

    def decide(self, fight: Fight, referee: Referee) -> list[Event]:
        actors = on_turn(fight, self.who, referee)
        blows = [each.blow for actor in actors for each in actor.turn.throws]
        waiting = [each for each in actors if not each.turn.throws and has_dice(fight, each)]
        if waiting or not (thrown := len(blows)):
            raise NotThrown(names=names(waiting or actors))
        if self.targets and not any(each.target in (None, *self.targets) for each in blows):
            raise ThrownAtOthers
        for number in (each for each in self.spared if not 1 <= each <= thrown):
            raise limits.NumberOutOfRange(value=number, least=1, most=thrown)
        if dodging := self.yet_to_dodge(fight):
            raise DodgeNotThrown(names=names(dodging))
        targets, events, done = tuple(sorted(set(self.targets))), list[Event](), list[Combatant]()
        fallen = ids(each for each in fight.each(targets) if not each.is_up)
        # One after the other, since a blow may fell the next one's target.
        for turn in self.turns(fight):
            actor, hits = fight.combatants[turn.who[0]], _hits(turn)
            due = (_still_due(fight, actor, each, fallen) for each in turn.effects)
            turn = replace(turn, effects=tuple(filter(None, due)))
            if looming_lapse(fight, actor, turn.named_target(actor.turn.announcement)):
                turn = CarryOut(turn.who)
            elif done and hits and not _hits(turn):
                # It was not announced on the fallen, so the dice wait for another target.
                break
            elif actor.turn.throws and not turn.effects:
                turn = CarryOut(turn.who, effects=(Miss(),))
            events += (taken := turn.taken(fight, [actor], referee))
            fight, done = fold(fight, taken), [*done, actor]
        thrown = sum(len(each.turn.throws) for each in done)
        spared = tuple(sorted({each for each in self.spared if each <= thrown}))
        return [Resolved(ids(done), targets, spared), *events]

    def wounds(self, fight: Fight) -> Fight:
        """The fight with the blows that land, but no turn taken: for a preview."""
        for turn in self.turns(fight):
            actor = fight.combatants[turn.who[0]]
            landing = (each for each in turn.effects if not isinstance(each, Miss))
            due = filter(None, (_still_due(fight, actor, each, ()) for each in landing))
            fight = fold(fight, events_of(fight, due, actor.id))
        return fight

    def yet_to_dodge(self, fight: Fight) -> list[Combatant]:
        """Targets with a dodge pool who are named only now, for dice that would hit them."""
        thrown = ((actor, each) for actor in fight.each(self.who) for each in actor.turn.throws)
        is_threatened = any(
            each.hits and not (each.blow.target or number in self.spared)
            for number, (actor, each) in enumerate(thrown, 1)
            if not (actor.ability and actor.ability.heal)
        )
        named = fight.each(self.targets if is_threatened else ())
        return [each for each in named if each.profile.dodge_pool and each.is_up]

    def turns(self, fight: Fight) -> Iterator[CarryOut]:
        """What the throws propose for each."""
        numbers = count(1)
        for actor in fight.each(tuple(sorted(set(self.who)))):
            effects: list[Effect] = []
            heals = actor.ability and actor.ability.heal
            for thrown in actor.turn.throws:
                number, target = next(numbers), thrown.blow.target
                targets = (target,) if target else self.targets
                if thrown.hits is False or number in self.spared:
                    effects.append(Miss(targets))
                elif not thrown.blow.amount:
                    raise OutcomeUnknown(name=actor.name)
                else:
                    amount = stored_amount(thrown.blow.amount)
                    effects.append(Heal(targets, amount) if heals else Hit(amount, targets))
            yield CarryOut((actor.id,), effects=tuple(effects))


def _hits(turn: CarryOut) -> bool:
    return any(isinstance(each, Hit) for each in turn.effects)


def _still_due(fight: Fight, actor: Combatant, effect: Effect, fallen: Ids) -> Effect | None:
    """The fallen are spared, unless they were chosen after their fall."""
    if isinstance(effect, Heal) or not effect.targets:
        return effect
    action = actor.turn.announcement
    chosen = (*fallen, action.target) if action and actor.turn.despite_fall else fallen
    targets = ids(each for each in fight.each(effect.targets) if each.is_up or each.id in chosen)
    return replace(effect, targets=targets) if targets else None


class ThrowDice(Command, frozen=True):
    """For anything else. With `against`, the dice that show it or more are counted."""

    recorded_as = DiceThrown
    works_after_the_end = True
    dice: Dice
    against: int | None = None
    by: Id | None = None

    def decide(self, fight: Fight, referee: Referee) -> list[Event]:
        against = None if self.against is None else limits.number(self.against)
        if against is not None and (self.dice.bonus or any(h.sign < 0 for h in self.dice.handfuls)):
            raise CountsSingleDice
        return [DiceThrown(str(referee.thrown(self.dice)), against, self.by)]

    @classmethod
    def recall(cls, event: DiceThrown) -> Self:
        return cls(Dice.read(event.dice), event.against, event.by)


NothingToThrow = refusal(
    "There are no dice for {names}: no ability with a pool or damage, and no target with a "
    "dodge pool."
)
StillBuildingUp = refusal("The action of {names} is thrown in the round in which it goes off.")
CountsSingleDice = refusal("Against a number each die counts alone, so nothing can be added.")
NoSuchFace = refusal("A die with {sides} sides cannot show {face}.")
NotThrown = refusal("Nothing is thrown for {names} yet.")
OutcomeUnknown = refusal(
    "The throw does not say what damage {name} deals. Enter the hit or the miss."
)
ThrownAtTheFallen = refusal("{name} is not up. To strike them all the same, enter the hit.")
ThrownAtOthers = refusal("Throw at the new target first. The dice that have fallen stay.")
DodgeNotThrown = refusal("The dodge of {names} is not thrown yet. Throw at them first.")
