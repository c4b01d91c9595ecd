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
from ansage.rules.house_rules import HouseRules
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
            return fight.having(
                _announced(combatant, event, now) for combatant in fight.each(event.who)
            )
        case ev.ActionCarriedOut():
            return fight.having(
                _carried_out(combatant, event, now) for combatant in fight.each(event.who)
            )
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
            fight = fight.having(_into_round(combatant, event) for combatant in fight.cast)
            return replace(fight, round=event.round, phase=Phase.INITIATIVE, shouts=())
        case ev.Joined():
            return fight.having(_arrivals(fight, event))
        case ev.StandingDeclared(who, standing):
            return fight.having(
                replace(combatant, declared=standing) for combatant in fight.each(who)
            )
        case ev.Hid(who):
            return fight.having(replace(combatant, hidden=True) for combatant in fight.each(who))
        case ev.Revealed(who):
            hidden = (combatant for combatant in fight.each(who) if combatant.hidden)
            return fight.having(
                replace(combatant, hidden=False, revealed_at=now) for combatant in hidden
            )
        case ev.ConditionMarked(whom, text, rounds):
            combatant = _without(fight.combatants[whom], text)
            condition = Condition(text, None if rounds is None else fight.round + rounds - 1)
            return fight.having([replace(combatant, conditions=(*combatant.conditions, condition))])
        case ev.ConditionRemoved(whom, text):
            return fight.having([_without(fight.combatants[whom], text)])
        case ev.FightStarted(title, rules):
            return Fight(title, HouseRules().having(rules))
        case ev.HouseRuleSet(name, value):
            return replace(fight, rules=fight.rules.having({name: value}))
        case ev.FightEnded():
            return replace(fight, phase=Phase.ENDED)
        case ev.Noted() | ev.Overruled():
            return fight
        case _:
            assert_never(event)


def _turns(fight: Fight, who: Ids, **changes: Any) -> Fight:
    return fight.having(
        replace(combatant, turn=replace(combatant.turn, **changes)) for combatant in fight.each(who)
    )


def _arrivals(fight: Fight, event: ev.Joined) -> Iterator[Combatant]:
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
    slots = {combatant.slot for combatant in fight.each(who) if not combatant.turn.delayed_at}
    delayers = {combatant.id for combatant in fight.each(who) if combatant.turn.delayed_at}
    for combatant in fight.cast:
        if combatant.id in delayers:
            combatant = replace(combatant, turn=replace(combatant.turn, first_after_delay_at=now))
        yield (
            replace(combatant, turn=replace(combatant.turn, first_at=now))
            if combatant.slot in slots
            else combatant
        )


def _fallen_in(fight: Fight, who: Ids) -> Iterator[Combatant]:
    rolls = {
        combatant.slot: combatant.turn
        for combatant in fight.cast
        if combatant.turn.rolled is not None
    }
    for combatant in fight.each(who):
        shared = rolls.get(combatant.slot, Turn())
        yield replace(
            combatant, turn=Turn(shared.rolled, shared.die, shared.roll_kept, shared.first_at)
        )


def _announced(combatant: Combatant, event: ev.ActionAnnounced, now: int) -> Combatant:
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


def _carried_out(combatant: Combatant, event: ev.ActionCarriedOut, now: int) -> Combatant:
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


def _into_round(combatant: Combatant, event: ev.RoundBegan) -> Combatant:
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
