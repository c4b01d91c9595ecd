"""Taking a turn, fastest first: the action is carried out, lapses or is revoked."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from ansage.rules import sustaining
from ansage.rules.announcing import check_target, objection_to_reach
from ansage.rules.command import Move, OneActorOnly, Referee, during, still_to_act
from ansage.rules.effects import Effect, Hit, Mark, Miss, events_of, thrown
from ansage.rules.events import ActionCarriedOut, ActionLapsed, EffectEvent, Event, Revoked
from ansage.rules.evolve import evolve, fold
from ansage.rules.state import Combatant, Fight, ids, names
from ansage.rules.values import (
    Announcement,
    Cause,
    Id,
    Ids,
    Kind,
    Lapse,
    Phase,
    Ruling,
    Standing,
    refusal,
)


class CarryOut(Move, frozen=True):
    """`target` fills in or replaces the announced one. A hit or a miss can do that too."""

    target: Id | None = None
    effects: tuple[Effect, ...] = ()

    def decide(self, fight: Fight, referee: Referee) -> list[Event]:
        return self.taken(fight, on_turn(fight, self.who, referee), referee)

    def taken(self, fight: Fight, actors: list[Combatant], referee: Referee) -> list[Event]:
        """The same, whoever's turn it is. Several can only be done, or miss."""
        if len(actors) > 1 and not all(isinstance(effect, Miss) for effect in self.effects):
            raise OneActorOnly(names=names(actors))
        # Those whose turns go alike share an event.
        alike: dict[ActionCarriedOut | ActionLapsed, Ids] = {}
        turned_away, lost, effects = list[Event](), list[Event](), list[EffectEvent]()
        attackers_miss = self.effects == (Miss(),) and any(actor.attacks for actor in actors)
        for actor in actors:
            action = actor.turn.announcement
            result = _result(fight, actor, self.named_target(action), referee)
            alike[result] = (*alike.get(result, ()), actor.id)
            if action and isinstance(result, ActionCarriedOut):
                action = replace(action, target=result.target)
                turned_away += sustaining.broken_off([actor], action)
                # Where several miss at once, those who did something else are just done.
                own = () if attackers_miss and not actor.attacks else self.effects
                aimed = _aimed(fight, actor, action, own, referee)
                # A condition that ends with this turn is marked afresh.
                marks = any(isinstance(each, Mark) for each in own)
                done = evolve(fight, replace(result, who=(actor.id,))) if marks else fight
                effects += events_of(done, thrown(aimed, referee), actor.id, in_turn=True)
            elif all(isinstance(effect, Miss) for effect in self.effects):
                lost += sustaining.losses([actor] if actor.sustained else [], Cause.LAPSED)
            else:
                raise WouldLapse(name=actor.name)
        turns = [*turned_away, *(replace(result, who=who) for result, who in alike.items()), *lost]
        if any(each.at_stake for each in fight.each(sustaining.hurt_by(fight, effects))):
            return [*turns, *effects, *sustaining.lost_to_damage(fold(fight, turns), effects)]
        return [*turns, *effects]

    def named_target(self, action: Announcement | None) -> Id | None:
        """The turn's target, where the entry names one."""
        blows = [effect for effect in self.effects if isinstance(effect, Hit | Miss)]
        named = list(dict.fromkeys(whom for blow in blows for whom in sorted(blow.targets)))
        if self.target or not (action and blows and all(blow.targets for blow in blows)):
            return self.target
        if action.target in named:
            return action.target
        return named[0] if action.kind.has_target or len(named) == 1 else None


class Revoke(Move, frozen=True):
    def decide(self, fight: Fight, referee: Referee) -> list[Event]:
        return self.taken(fight, on_turn(fight, self.who, referee), referee)

    def taken(self, fight: Fight, actors: list[Combatant], referee: Referee) -> list[Event]:
        for actor in actors:
            if actor.turn.announcement is None or actor.turn.announcement.kind is Kind.PASS:
                raise NothingToRevoke(name=actor.name)
        sustainers = (actor for actor in actors if actor.sustained)
        return [Revoked(ids(actors)), *sustaining.losses(sustainers, Cause.REVOKED)]


def without_result(actors: list[Combatant]) -> CarryOut:
    """Those who attack miss, and the others are done."""
    anyone_attacks = any(each.attacks for each in actors)
    return CarryOut(ids(actors), effects=(Miss(),) if anyone_attacks else ())


def looming_lapse(fight: Fight, combatant: Combatant, new_target: Id | None = None) -> Lapse | None:
    """Why the turn would come to nothing if it were taken now."""
    turn, action = combatant.turn, combatant.turn.announcement
    if action is None:
        return Lapse.NOTHING_ANNOUNCED
    if turn.interrupted:
        return Lapse.INTERRUPTED
    if action.target is None or turn.despite_fall or new_target not in (None, action.target):
        return None
    standing = fight.combatants[action.target].standing
    return {Standing.DOWN: Lapse.TARGET_DOWN, Standing.GONE: Lapse.TARGET_GONE}.get(standing)


def on_turn(fight: Fight, who: Ids, referee: Referee) -> list[Combatant]:
    during(fight, Phase.ACTING)
    actors = still_to_act(fight, who)
    referee.insist_on_turn(fight, actors)
    return actors


def _result(
    fight: Fight, actor: Combatant, named: Id | None, referee: Referee
) -> ActionCarriedOut | ActionLapsed:
    action, lapse = actor.turn.announcement, looming_lapse(fight, actor, named)
    if lapse or action is None:
        return ActionLapsed((), lapse or Lapse.NOTHING_ANNOUNCED)
    target = action.target
    if named is not None and named != target:
        _check_target(fight, actor, action.kind, named, referee)
        announced = fight.find(target)
        is_free = actor.attacks and (named in ids(fight.guards(target)) or actor.strikes > 1)
        if announced and not is_free and (announced.is_up or fight.rules.retarget == "no"):
            referee.object(NewTarget(name=actor.name, announced=announced.name))
        far = objection_to_reach(fight, [actor], replace(action, target=named))
        if far and not announced:
            referee.object(far)
        target = named
    if action.kind is Kind.ATTACK:
        return ActionCarriedOut((), target, rounds=actor.aimed_at(target))
    if not action.kind.is_sustained:
        return ActionCarriedOut((), target)
    goes_on = actor.continues(replace(action, target=target))
    rounds = actor.rounds_sustained + 1 if goes_on else 1
    return ActionCarriedOut((), target, rounds, rounds >= (action.rounds or rounds + 1))


def _aimed(
    fight: Fight, actor: Combatant, done: Announcement, effects: Sequence[Effect], referee: Referee
) -> Iterator[Effect]:
    """The effects, with the turn's target filled in for hits and misses that name none."""
    kind, target, struck = done.kind, done.target, 0
    for effect in effects:
        if isinstance(effect, Hit | Miss):
            if target and not effect.targets:
                effect = replace(effect, targets=(target,))
            others = set(effect.targets) - {target}
            struck += len(set(effect.targets))
            for whom in sorted(others):
                _check_target(fight, actor, kind, whom, referee)
            if not kind.can_harm and (effect.targets or isinstance(effect, Miss)):
                referee.object(NoAttackAnnounced(name=actor.name))
            if kind.has_target and (struck > actor.strikes or (others and actor.strikes == 1)):
                referee.object(SecondTarget(name=actor.name))
        yield effect


def _check_target(fight: Fight, actor: Combatant, kind: Kind, target: Id, referee: Referee) -> None:
    # A spell may strike its caster; an attack, an aim or an approach cannot.
    check_target(fight, [actor] if kind.has_target else [], target, referee)


NothingToRevoke = refusal("{name} has announced no action that could be revoked.")
WouldLapse = refusal("{name}’s action lapses, so it cannot hit. Take the turn without damage.")
NewTarget = refusal(
    "{name} announced {announced} as the target and cannot choose another.", Ruling.NEW_TARGET
)
SecondTarget = refusal(
    "That is more blows or targets than {name}’s attack has.", Ruling.SECOND_TARGET
)
NoAttackAnnounced = refusal("{name} has announced no attack for this round.", Ruling.NO_ATTACK)
