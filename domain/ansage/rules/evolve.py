"""From an event to the next state. Events are facts, so no rule is asked here.

What merely follows from earlier values, such as a total or who is down, is worked out anew. That
is how a correction carries forward.
"""

from collections.abc import Iterable, Iterator
from functools import reduce
from typing import Any, assert_never

from msgspec.structs import replace

from ansage.rules import events as ev
from ansage.rules import limits
from ansage.rules.state import Combatant, Condition, Fight, Sustained, Turn
from ansage.rules.values import Cause, Ids, Outcome, Phase


def fold(fight: Fight, events: Iterable[ev.Event]) -> Fight:
    return reduce(evolve, events, fight)


def evolve(fight: Fight, event: ev.Event) -> Fight:
    now = fight.clock + 1
    match event:
        case ev.InitiativeRolled(who, die, total):
            rolled = total if die is None else fight.combatants[who[0]].profile.base + die
            return _turns(fight, who, rolled=rolled, die=die)
        case ev.ActionAnnounced():
            return fight.having(_announced(one, event, now) for one in fight.each(event.who))
        case ev.ActionCarriedOut():
            return fight.having(_carried_out(one, event, now) for one in fight.each(event.who))
        case ev.Damaged(whom, amount, by):
            fight = fight.having([fight.combatants[whom].hurt(amount)])
            return fight if by is None else _turns(fight, (by,), damage=amount)
        case ev.Healed(whom, amount):
            return fight.having([fight.combatants[whom].healed(amount)])
        case ev.ActionLapsed(who, reason):
            return _turns(fight, who, outcome=Outcome.LAPSED, acted_at=now, lapse=reason)
        case ev.Revoked(who):
            return _turns(fight, who, outcome=Outcome.REVOKED, acted_at=now)
        case ev.Skipped(who):
            return _turns(fight, who, skipped=True, announced_at=now)
        case ev.Delayed(who, to):
            return _turns(fight, who, delayed_to=to, delayed_at=now)
        case ev.TieDecided(who):
            return fight.having(_put_first(fight, who, now))
        case ev.Shouted():
            return replace(fight, shouts=(*fight.shouts, (now, event)), clock=now)
        case ev.Interrupted(whom, cause):
            return fight.having([_interrupted(fight.combatants[whom], cause)])
        case ev.GroupRollTaken(who):
            return fight.having(_fallen_in(fight, who))
        case ev.AnnouncingBegan():
            return replace(fight, phase=Phase.ANNOUNCING)
        case ev.ActingBegan():
            return replace(fight, phase=Phase.ACTING)
        case ev.RoundBegan():
            fight = fight.having(_into_round(one, event) for one in fight.cast)
            return replace(fight, round=event.round, phase=Phase.INITIATIVE, shouts=())
        case ev.Joined():
            return fight.having(_arrivals(fight, event))
        case ev.StandingDeclared(who, standing):
            return fight.having(replace(one, declared=standing) for one in fight.each(who))
        case ev.Hid(who):
            return fight.having(replace(one, hidden=True) for one in fight.each(who))
        case ev.Revealed(who):
            hidden = (one for one in fight.each(who) if one.hidden)
            return fight.having(replace(one, hidden=False, revealed_at=now) for one in hidden)
        case ev.ConditionMarked(whom, text, rounds):
            one = _without(fight.combatants[whom], text)
            condition = Condition(text, None if rounds is None else fight.round + rounds - 1)
            return fight.having([replace(one, conditions=(*one.conditions, condition))])
        case ev.ConditionRemoved(whom, text):
            return fight.having([_without(fight.combatants[whom], text)])
        case ev.FightStarted(title, rules):
            return Fight(title, rules)
        case ev.HouseRuleSet(name, value):
            return replace(fight, rules=fight.rules.having(name, value))
        case ev.FightEnded():
            return replace(fight, phase=Phase.ENDED)
        case ev.Noted() | ev.Overruled():
            return fight
        case _:
            assert_never(event)


def _turns(fight: Fight, who: Ids, **changes: Any) -> Fight:
    return fight.having(replace(one, turn=replace(one.turn, **changes)) for one in fight.each(who))


def _arrivals(fight: Fight, event: ev.Joined) -> Iterator[Combatant]:
    profile = event.profile
    if leader := fight.find(event.group):
        # A group has one rank, even after its first members' data were corrected.
        shared = leader.profile
        profile = replace(profile, name=shared.name, base=shared.base, player=shared.player)
    hp = None if profile.hp is None else profile.hp - profile.wounds
    for one, number in zip(event.who, event.numbers, strict=True):
        name = f"{profile.name} {number}" if number else profile.name
        yield Combatant(one, name, profile, number, event.group, hp, profile.hidden)


def _put_first(fight: Fight, who: Ids, now: int) -> Iterator[Combatant]:
    # A group announces as one, so its place in a tie holds for members who have delayed too.
    slots = {one.slot for one in fight.each(who) if not one.turn.delayed_at}
    delayers = {one.id for one in fight.each(who) if one.turn.delayed_at}
    for one in fight.cast:
        if one.id in delayers:
            one = replace(one, turn=replace(one.turn, first_after_delay_at=now))
        yield replace(one, turn=replace(one.turn, first_at=now)) if one.slot in slots else one


def _fallen_in(fight: Fight, who: Ids) -> Iterator[Combatant]:
    rolls = {one.slot: one.turn for one in fight.cast if one.turn.rolled is not None}
    for one in fight.each(who):
        shared = rolls.get(one.slot, Turn())
        yield replace(one, turn=Turn(shared.rolled, shared.die, shared.roll_kept, shared.first_at))


def _announced(one: Combatant, event: ev.ActionAnnounced, now: int) -> Combatant:
    action = event.announcement
    if action.rounds is None and one.sustained and one.continues(action):
        # A spell's length need only be said in its first round.
        action = replace(action, rounds=one.sustained.action.rounds)
    turn = replace(
        one.turn,
        announcement=action,
        announced_at=now,
        despite_fall=event.despite_fall,
        interrupted=False,
    )
    return replace(one, turn=turn)


def _carried_out(one: Combatant, event: ev.ActionCarriedOut, now: int) -> Combatant:
    action, sustained = one.turn.announcement, None
    begun_at = one.sustained.begun_at if one.sustained else one.turn.announced_at
    if action and action.kind.is_sustained and event.rounds and not event.took_effect:
        held = replace(action, target=event.target) if action.kind.has_target else action
        sustained = Sustained(held, event.rounds, begun_at)
    turn = replace(
        one.turn,
        outcome=Outcome.DONE,
        acted_at=now,
        target=event.target,
        rounds=event.rounds,
        gathered_at=begun_at,
        took_effect=event.took_effect,
    )
    return replace(one, turn=turn, sustained=sustained)


def _interrupted(one: Combatant, cause: Cause) -> Combatant:
    turn, action = one.turn, one.turn.announcement
    is_running = turn.outcome in (None, Outcome.DONE) and not turn.took_effect
    if action and action.kind.is_sustained and is_running and cause is not Cause.OTHER_ACTION:
        turn = replace(turn, interrupted=True)
    return replace(one, sustained=None, turn=turn)


def _into_round(one: Combatant, event: ev.RoundBegan) -> Combatant:
    old = one.turn
    return replace(
        one,
        turn=Turn(old.rolled, old.die, roll_kept=True) if event.keeps_initiative else Turn(),
        last_turn=old,
        last_announcement=old.announcement or one.last_announcement,
        conditions=tuple(
            each for each in one.conditions if (each.last_round or event.round) >= event.round
        ),
    )


def _without(one: Combatant, text: str) -> Combatant:
    kept = (each for each in one.conditions if limits.key(each.text) != limits.key(text))
    return replace(one, conditions=tuple(kept))
