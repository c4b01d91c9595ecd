"""Taking a turn, fastest first: the action is carried out, lapses or is revoked."""

from collections.abc import Sequence

from msgspec.structs import replace

from ansage.rules import sustaining, wounds
from ansage.rules.actions import Kind
from ansage.rules.announcing import TargetMissing, check_target
from ansage.rules.command import Move
from ansage.rules.events import ActionCarriedOut, ActionLapsed, Damaged, Event, Revoked
from ansage.rules.evolve import fold
from ansage.rules.referee import OneActorOnly, Referee, during, still_to_act
from ansage.rules.refusals import Refusal
from ansage.rules.state import Combatant, Fight, ids, names
from ansage.rules.values import Cause, Id, Ids, Lapse, Phase, Ruling, Standing
from ansage.translatable import N_


class CarryOut(Move, frozen=True):
    target: Id | None = None
    damage: int | None = None

    def decide(self, fight: Fight, referee: Referee) -> list[Event]:
        actors = _on_turn(fight, self.who, referee)
        if self.damage is not None and len(actors) > 1:
            raise OneActorOnly(names(actors))

        # Those whose turns go alike share an event.
        alike: dict[ActionCarriedOut | ActionLapsed, Ids] = {}
        turned_away: list[Event] = []
        lost: list[Event] = []
        for combatant in actors:
            result = _result(fight, combatant, self, referee)
            alike[result] = (*alike.get(result, ()), combatant.id)
            if isinstance(result, ActionLapsed):
                lost += sustaining.losses([combatant] if combatant.sustained else [], Cause.LAPSED)
            elif action := combatant.turn.announcement:
                turned_away += sustaining.broken_off(
                    [combatant], replace(action, target=result.target)
                )
        turns = [replace(result, who=who) for result, who in alike.items()]
        events = [*turned_away, *turns, *lost]
        if self.damage is not None:
            events += _hit(fold(fight, events), actors[0], turns[0], self.damage, referee)
        return events

    @classmethod
    def recall_turn(cls, events: Sequence[Event], before: Fight) -> "CarryOut":
        who: Ids = ()
        target = damage = None
        for event in events:
            if isinstance(event, ActionCarriedOut | ActionLapsed):
                who += event.who
            if isinstance(event, ActionCarriedOut):
                announced = (actor.turn.announcement for actor in before.each(event.who))
                if any(action and action.target != event.target for action in announced):
                    target = event.target
            if isinstance(event, Damaged):
                damage = event.amount
        return cls(tuple(sorted(who)), target, damage)


class Revoke(Move, frozen=True):
    recorded_as = Revoked

    def decide(self, fight: Fight, referee: Referee) -> list[Event]:
        actors = _on_turn(fight, self.who, referee)
        for combatant in actors:
            if combatant.turn.announcement is None or combatant.turn.announcement.kind is Kind.PASS:
                raise NothingToRevoke(combatant.name)
        gathered = (each for each in actors if each.sustained)
        return [Revoked(ids(actors)), *sustaining.losses(gathered, Cause.REVOKED)]


def looming_lapse(fight: Fight, combatant: Combatant, new_target: Id | None = None) -> Lapse | None:
    """Why the turn would come to nothing if it were taken now."""
    action = combatant.turn.announcement
    if action is None:
        return Lapse.NOTHING_ANNOUNCED
    if combatant.turn.interrupted:
        return Lapse.INTERRUPTED
    if (
        action.target is None
        or combatant.turn.despite_fall
        or new_target not in (None, action.target)
    ):
        return None
    standing = fight.combatants[action.target].standing
    return {Standing.DOWN: Lapse.TARGET_DOWN, Standing.GONE: Lapse.TARGET_GONE}.get(standing)


def _on_turn(fight: Fight, who: Ids, referee: Referee) -> list[Combatant]:
    during(fight, Phase.ACTING)
    actors = still_to_act(fight, who)
    referee.insist_on_turn(fight, actors)
    return actors


def _result(
    fight: Fight, combatant: Combatant, command: CarryOut, referee: Referee
) -> ActionCarriedOut | ActionLapsed:
    action, lapse = combatant.turn.announcement, looming_lapse(fight, combatant, command.target)
    if lapse or action is None:
        return ActionLapsed((), lapse or Lapse.NOTHING_ANNOUNCED)
    target = action.target
    if command.target is not None and command.target != target:
        # A spell may strike its caster; an attack, an aim or an approach cannot.
        check_target(fight, [combatant] if action.kind.has_target else [], command.target, referee)
        if target is not None:
            announced = fight.combatants[target]
            if announced.is_up or fight.rules.retarget == "no":
                referee.object(NewTarget(combatant.name, announced.name))
        target = command.target
    if action.kind is Kind.ATTACK:
        return ActionCarriedOut((), target, rounds=combatant.aimed_at(target))
    if not action.kind.is_sustained:
        return ActionCarriedOut((), target)
    goes_on = combatant.continues(replace(action, target=target))
    rounds = combatant.rounds_sustained + 1 if goes_on else 1
    return ActionCarriedOut((), target, rounds, rounds >= (action.rounds or rounds + 1))


def _hit(
    fight: Fight,
    combatant: Combatant,
    turn: ActionCarriedOut | ActionLapsed,
    damage: int,
    referee: Referee,
) -> list[Event]:
    if isinstance(turn, ActionLapsed) or combatant.turn.announcement is None:
        raise WouldLapse(combatant.name)
    if turn.target is None:
        raise TargetMissing
    if not combatant.turn.announcement.kind.can_harm:
        referee.object(NoAttackAnnounced(combatant.name))
    return wounds.damage(fight, turn.target, damage, by=combatant.id)


class NothingToRevoke(Refusal):
    sentence = N_("{name} has announced no action that could be revoked.")
    name: str


class WouldLapse(Refusal):
    sentence = N_("{name}’s action lapses, so it cannot hit. Take the turn without damage.")
    name: str


class NewTarget(Refusal):
    sentence = N_("{name} announced {announced} as the target and cannot choose another.")
    ruling = Ruling.NEW_TARGET
    name: str
    announced: str


class NoAttackAnnounced(Refusal):
    sentence = N_("{name} has announced no attack for this round.")
    ruling = Ruling.NO_ATTACK
    name: str
