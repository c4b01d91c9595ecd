"""From an event to the next state. Events are facts, so no rule is asked here.

What merely follows from earlier values, such as a total or who is down, is worked out anew. That
is how a correction carries forward.
"""

from collections.abc import Iterable, Iterator
from functools import reduce
from typing import Any, assert_never

from msgspec.structs import replace

from ansage.rules import events, limits
from ansage.rules.house_rules import HouseRules
from ansage.rules.state import Combatant, Condition, Fight, Sustained, Turn
from ansage.rules.values import Cause, Ids, Outcome, Phase


def fold(fight: Fight, step_events: Iterable[events.Event]) -> Fight:
    return reduce(evolve, step_events, fight)


def evolve(fight: Fight, event: events.Event) -> Fight:
    now = fight.clock + 1
    match event:
        case events.InitiativeRolled(who, die, total):
            rolled = total if die is None else fight.combatants[who[0]].profile.base + die
            return _turns(fight, who, rolled=rolled, die=die)
        case events.ActionAnnounced():
            return fight.having(_announced(each, event, now) for each in fight.each(event.who))
        case events.ActionCarriedOut():
            return fight.having(_carried_out(each, event, now) for each in fight.each(event.who))
        case events.Damaged(whom, amount, by):
            fight = fight.having([fight.combatants[whom].hurt(amount)])
            return fight if by is None else _turns(fight, (by,), damage=amount)
        case events.Healed(whom, amount):
            return fight.having([fight.combatants[whom].healed(amount)])
        case events.ActionLapsed(who, reason):
            return _turns(fight, who, outcome=Outcome.LAPSED, acted_at=now, lapse=reason)
        case events.Revoked(who):
            return _turns(fight, who, outcome=Outcome.REVOKED, acted_at=now)
        case events.Skipped(who):
            return _turns(fight, who, skipped=True, announced_at=now)
        case events.Delayed(who, to):
            return _turns(fight, who, delayed_to=to, delayed_at=now)
        case events.TieDecided(who):
            return fight.having(_put_first(fight, who, now))
        case events.Shouted():
            return replace(fight, shouts=(*fight.shouts, (now, event)), clock=now)
        case events.Interrupted(whom, cause):
            return fight.having([_interrupted(fight.combatants[whom], cause)])
        case events.GroupRollTaken(who):
            return fight.having(_fallen_in(fight, who))
        case events.AnnouncingBegan():
            return replace(fight, phase=Phase.ANNOUNCING)
        case events.ActingBegan():
            return replace(fight, phase=Phase.ACTING)
        case events.RoundBegan():
            fight = fight.having(_into_round(each, event) for each in fight.cast)
            return replace(fight, round=event.round, phase=Phase.INITIATIVE, shouts=())
        case events.Joined():
            return fight.having(_arrivals(fight, event))
        case events.StandingDeclared(who, standing):
            return fight.having(replace(each, declared=standing) for each in fight.each(who))
        case events.Hid(who):
            return fight.having(replace(each, hidden=True) for each in fight.each(who))
        case events.Revealed(who):
            hidden = (each for each in fight.each(who) if each.hidden)
            return fight.having(replace(each, hidden=False, revealed_at=now) for each in hidden)
        case events.ConditionMarked(whom, text, rounds):
            combatant = _without(fight.combatants[whom], text)
            condition = Condition(text, None if rounds is None else fight.round + rounds - 1)
            return fight.having([replace(combatant, conditions=(*combatant.conditions, condition))])
        case events.ConditionRemoved(whom, text):
            return fight.having([_without(fight.combatants[whom], text)])
        case events.FightStarted(title, rules):
            return Fight(title, HouseRules().having(rules))
        case events.HouseRuleSet(name, value):
            return replace(fight, rules=fight.rules.having({name: value}))
        case events.FightEnded():
            return replace(fight, phase=Phase.ENDED)
        case events.Noted() | events.Overruled():
            return fight
        case _:
            assert_never(event)


def _turns(fight: Fight, who: Ids, **changes: Any) -> Fight:
    return fight.having(
        replace(each, turn=replace(each.turn, **changes)) for each in fight.each(who)
    )


def _arrivals(fight: Fight, event: events.Joined) -> Iterator[Combatant]:
    profile = event.profile
    if leader := fight.find(event.group):
        # A group has one rank, even after its first members' data were corrected.
        shared = leader.profile
        profile = replace(profile, name=shared.name, base=shared.base, player=shared.player)
    hp = None if profile.hp is None else profile.hp - profile.wounds
    for combatant, number in zip(event.who, event.numbers, strict=True):
        name = f"{profile.name} {number}" if number else profile.name
        yield Combatant(combatant, name, profile, number, event.group, hp, profile.hidden)


def _put_first(fight: Fight, who: Ids, now: int) -> Iterator[Combatant]:
    # A group announces as one, so its place in a tie holds for members who have delayed too.
    slots = {each.slot for each in fight.each(who) if not each.turn.delayed_at}
    delayers = {each.id for each in fight.each(who) if each.turn.delayed_at}
    for combatant in fight.cast:
        if combatant.id in delayers:
            combatant = replace(combatant, turn=replace(combatant.turn, first_after_delay_at=now))
        yield (
            replace(combatant, turn=replace(combatant.turn, first_at=now))
            if combatant.slot in slots
            else combatant
        )


def _fallen_in(fight: Fight, who: Ids) -> Iterator[Combatant]:
    rolls = {each.slot: each.turn for each in fight.cast if each.turn.rolled is not None}
    for combatant in fight.each(who):
        shared = rolls.get(combatant.slot, Turn())
        yield replace(
            combatant, turn=Turn(shared.rolled, shared.die, shared.roll_kept, shared.first_at)
        )


def _announced(combatant: Combatant, event: events.ActionAnnounced, now: int) -> Combatant:
    action = event.announcement
    if action.rounds is None and combatant.sustained and combatant.continues(action):
        # A spell's length need only be said in its first round.
        action = replace(action, rounds=combatant.sustained.action.rounds)
    turn = replace(
        combatant.turn,
        announcement=action,
        announced_at=now,
        despite_fall=event.despite_fall,
        interrupted=False,
    )
    return replace(combatant, turn=turn)


def _carried_out(combatant: Combatant, event: events.ActionCarriedOut, now: int) -> Combatant:
    action, sustained = combatant.turn.announcement, None
    begun_at = combatant.sustained.begun_at if combatant.sustained else combatant.turn.announced_at
    if action and action.kind.is_sustained and event.rounds and not event.took_effect:
        held = replace(action, target=event.target) if action.kind.has_target else action
        sustained = Sustained(held, event.rounds, begun_at)
    turn = replace(
        combatant.turn,
        outcome=Outcome.DONE,
        acted_at=now,
        target=event.target,
        rounds=event.rounds,
        gathered_at=begun_at,
        took_effect=event.took_effect,
    )
    return replace(combatant, turn=turn, sustained=sustained)


def _interrupted(combatant: Combatant, cause: Cause) -> Combatant:
    turn, action = combatant.turn, combatant.turn.announcement
    is_running = turn.outcome in (None, Outcome.DONE) and not turn.took_effect
    if action and action.kind.is_sustained and is_running and cause is not Cause.OTHER_ACTION:
        turn = replace(turn, interrupted=True)
    return replace(combatant, sustained=None, turn=turn)


def _into_round(combatant: Combatant, event: events.RoundBegan) -> Combatant:
    old = combatant.turn
    return replace(
        combatant,
        turn=Turn(old.rolled, old.die, roll_kept=True) if event.keeps_initiative else Turn(),
        last_turn=old,
        last_announcement=old.announcement or combatant.last_announcement,
        conditions=tuple(
            each for each in combatant.conditions if (each.last_round or event.round) >= event.round
        ),
    )


def _without(combatant: Combatant, text: str) -> Combatant:
    kept = (each for each in combatant.conditions if limits.key(each.text) != limits.key(text))
    return replace(combatant, conditions=tuple(kept))
