"""From an event to the next state. Events are facts, so no rule is asked here.

What merely follows from earlier values, such as a total or who is down, is worked out anew. That
is how a correction carries forward.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import reduce
from typing import Any, assert_never

from msgspec.structs import replace

from ansage.rules import abilities, cues, events, limits
from ansage.rules.dice import hit_points
from ansage.rules.events import Damaged, Event, Healed, Joined, RoundBegan, TraitsSet, TurnEvent
from ansage.rules.house_rules import HouseRules
from ansage.rules.numbers import judged
from ansage.rules.profile import NO_HERO
from ansage.rules.sightings import sighted
from ansage.rules.state import Combatant, Condition, Fight, Sustained, numbered
from ansage.rules.turn import Turn, TurnEffect
from ansage.rules.values import Cause, EffectKind, Ids, Kind, Outcome, Phase, recast


def fold(fight: Fight, step_events: Iterable[Event]) -> Fight:
    return reduce(evolve, step_events, fight)


def unfold(fight: Fight, step_events: Iterable[Event]) -> Iterator[tuple[Event, Fight, Fight]]:
    """Each event with the states before and after it. What recurs comes before its round's end."""
    for event in step_events:
        after = evolve(fight, event)
        for implied in recurring(fight) if isinstance(event, events.RoundBegan) else ():
            yield implied, fight, (fight := evolve(fight, implied))
        yield event, fight, after
        fight = after


def evolve(fight: Fight, event: Event) -> Fight:
    after = _applied(fight, event)
    if holders := _letting_go(event, after):
        after = _lifting(after, lambda condition: condition.holder in holders)
    return sighted(cues.cued(after) if after.cues else after, event)


def _applied(fight: Fight, event: Event) -> Fight:
    now = fight.clock + 1
    match event:
        case events.InitiativeRolled(who, die, total):
            rolled = total if die is None else fight.combatants[who[0]].profile.base + die
            return _turns(fight, who, rolled=rolled, die=die)
        case events.ActionAnnounced():
            return fight.having(_announced(each, event, now) for each in fight.each(event.who))
        case events.ActionCarriedOut(who):
            done = fight.having(_carried_out(fight, each, event, now) for each in fight.each(who))
            return _after_turn(done, who)
        case events.ActionLapsed(who, reason):
            lapsed = _turns(fight, who, outcome=Outcome.LAPSED, acted_at=now, lapse=reason)
            return _after_turn(lapsed, who)
        case events.Revoked(who):
            return _after_turn(_turns(fight, who, outcome=Outcome.REVOKED, acted_at=now), who)
        case events.Damaged() | events.Missed() | events.Healed() | events.ConditionMarked():
            return _affected(fight, event)
        case events.Surprised(who):
            return _turns(fight, who, surprised=True)
        case events.TraitsSet():
            return fight.having(changed(fight, event))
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
            ended = fold(fight, recurring(fight))
            fight = ended.having(_into_round(ended, each, event) for each in ended.everyone)
            return replace(fight, round=event.round, phase=Phase.INITIATIVE, shouts=())
        case events.Joined():
            return fight.having(arrivals(fight, event))
        case events.StandingDeclared(who, standing):
            return fight.having(replace(each, declared=standing) for each in fight.each(who))
        case events.Hid(who):
            return fight.having(replace(each, hidden=True) for each in fight.each(who))
        case events.Revealed(who):
            hidden = (each for each in fight.each(who) if each.hidden)
            return fight.having(replace(each, hidden=False, revealed_at=now) for each in hidden)
        case events.ConditionRemoved(whom, text):
            return fight.having([_without(fight.combatants[whom], text)])
        case events.FightStarted(title, rules):
            return Fight(title, HouseRules().having(rules))
        case events.HouseRuleSet(name, value):
            return replace(fight, rules=fight.rules.having({name: value}))
        case events.PlayBegan():
            return replace(fight, has_begun=True)
        case events.FightEnded():
            return replace(fight, phase=Phase.ENDED)
        case events.Rested(present, _, amount):
            return fight.having(each.rested(amount) for each in fight.each(present))
        case events.Spent(whom, counter, amount):
            return fight.having([fight.combatants[whom].spending(counter, amount)])
        case events.TurnThrown(by, blows):
            return _turns(fight, (by,), throws=tuple(judged(fight, by, each) for each in blows))
        case events.Arrived(who):
            return fight.having(each.with_profile(reserve=0) for each in fight.each(who))
        case events.CueSet():
            return replace(fight, cues=cues.added(fight, event))
        case events.CueDismissed(text):
            return replace(fight, cues=cues.dismissed(fight, text))
        case events.Noted() | events.Narrated() | events.DiceThrown() | events.Overruled():
            return fight
        case events.Resolved() | events.PartyCalled() | events.Withdrawn():
            # These only say what their step is.
            return fight
        case _:
            assert_never(event)


def _turns(fight: Fight, who: Ids, **changes: Any) -> Fight:
    return fight.having(each.with_turn(**changes) for each in fight.each(who))


def _put_first(fight: Fight, who: Ids, now: int) -> Iterator[Combatant]:
    # A group announces as one, so its place in a tie holds for members who have delayed too.
    slots = {each.slot for each in fight.each(who) if not each.turn.delayed_at}
    delayers = {each.id for each in fight.each(who) if each.turn.delayed_at}
    for combatant in fight.cast:
        if combatant.id in delayers:
            combatant = combatant.with_turn(first_after_delay_at=now)
        yield combatant.with_turn(first_at=now) if combatant.slot in slots else combatant


def _fallen_in(fight: Fight, who: Ids) -> Iterator[Combatant]:
    rolls = {each.slot: each.turn for each in fight.cast if each.turn.rolled is not None}
    for combatant in fight.each(who):
        shared = rolls.get(combatant.slot, Turn())
        turn = Turn(shared.rolled, shared.die, shared.roll_kept, shared.first_at)
        yield replace(combatant, turn=turn)


def _announced(combatant: Combatant, event: events.ActionAnnounced, now: int) -> Combatant:
    action = event.announcement
    if action.rounds is None and combatant.sustained and combatant.continues(action):
        # A spell's length need only be said in its first round.
        action = replace(action, rounds=combatant.sustained.action.rounds)
    return combatant.with_turn(
        announcement=action, announced_at=now, despite_fall=event.despite_fall, interrupted=False
    )


def _carried_out(
    fight: Fight, combatant: Combatant, played: events.ActionCarriedOut, now: int
) -> Combatant:
    event, action, sustained = combatant.counted(played), combatant.turn.announcement, None
    there = target.profile.place if (target := fight.find(event.target)) else ""
    if action and there and (action.move or action.kind is Kind.APPROACH):
        combatant = combatant.with_profile(place=there)
    if action and (ability := combatant.ability):
        # What has no length never completes, so it is paid for in its first round.
        is_due = event.took_effect if action.rounds else event.rounds <= 1
        if is_due or not action.kind.is_sustained:
            combatant = combatant.spending(ability.counter, ability.costs)
    begun_at = combatant.sustained.begun_at if combatant.sustained else combatant.turn.announced_at
    if action and action.kind.is_sustained and event.rounds and not event.took_effect:
        held = replace(action, target=event.target) if action.kind.has_target else action
        sustained = Sustained(held, event.rounds, begun_at)
    return replace(combatant, sustained=sustained, is_recounting=event != played).with_turn(
        outcome=Outcome.DONE,
        acted_at=now,
        target=event.target,
        rounds=event.rounds,
        sustained_since=begun_at,
        took_effect=event.took_effect,
    )


def _interrupted(combatant: Combatant, cause: Cause) -> Combatant:
    turn, action = combatant.turn, combatant.turn.announcement
    is_running = turn.outcome in (None, Outcome.DONE) and not turn.took_effect
    if action and action.kind.is_sustained and is_running and cause is not Cause.OTHER_ACTION:
        turn = replace(turn, interrupted=True)
    is_recounting = combatant.is_recounting or cause is Cause.GM
    return replace(combatant, sustained=None, turn=turn, is_recounting=is_recounting)


def _affected(fight: Fight, event: events.EffectEvent) -> Fight:
    match event:
        case events.Missed(whom):
            did = TurnEffect(EffectKind.MISS, whom)
        case events.Damaged(whom, amount):
            lost = fight.combatants[whom].loss(event)
            kind = EffectKind.HIT if event.is_hit else EffectKind.DAMAGE
            did = TurnEffect(kind, whom, lost, absorbed=amount - lost)
            fight = fight.having([fight.combatants[whom].hurt(lost)])
        case events.Healed(whom, amount):
            did = TurnEffect(EffectKind.HEAL, whom, amount)
            fight = fight.having([fight.combatants[whom].healed(amount)])
        case events.ConditionMarked(whom, text, rounds):
            did = TurnEffect(EffectKind.MARK, whom, text=text, secret=event.secret)
            last_round = None if rounds is None else fight.round + rounds - 1
            bearer = _without(fight.combatants[whom], text)
            new = recast(event, Condition, last_round=last_round, marked_at=fight.clock + 1)
            fight = fight.having([replace(bearer, conditions=(*bearer.conditions, new))])
    if (actor := fight.find(event.by)) and (isinstance(event, events.Missed) or event.in_turn):
        return _turns(fight, (actor.id,), effects=(*actor.turn.effects, did))
    return fight


def _after_turn(fight: Fight, who: Ids) -> Fight:
    return _lifting(fight, lambda condition: condition.until in who)


def _lifting(fight: Fight, ends: Callable[[Condition], bool]) -> Fight:
    lifted = [
        replace(bearer, conditions=tuple(each for each in bearer.conditions if not ends(each)))
        for bearer in fight.everyone
        if bearer.conditions and any(map(ends, bearer.conditions))
    ]
    return fight.having(lifted) if lifted else fight


def _letting_go(event: Event, after: Fight) -> Ids:
    """Those who hold no condition on anybody from this event on."""
    match event:
        case events.Interrupted(whom):
            return (whom,)
        case Damaged(whom) if not after.combatants[whom].is_up:
            return (whom,)
        case events.StandingDeclared(who) | TraitsSet(who):
            return tuple(each.id for each in after.each(who) if not each.is_up)
    return ()


def _into_round(fight: Fight, combatant: Combatant, event: events.RoundBegan) -> Combatant:
    def lasts(condition: Condition) -> bool:
        if condition.until is not None:
            return fight.combatants[condition.until].is_up
        return (condition.last_round or event.round) >= event.round

    old, profile = combatant.turn, combatant.profile
    rolled = old.rolled
    if combatant.next_base is not None:
        rolled = None if rolled is None else rolled + combatant.next_base - profile.base
        profile = replace(profile, base=combatant.next_base)
    return replace(
        combatant,
        profile=profile,
        next_base=None,
        turn=Turn(rolled, old.die, roll_kept=True) if event.keeps_initiative else Turn(),
        last_turn=old,
        last_announcement=old.announcement or combatant.last_announcement,
        conditions=tuple(filter(lasts, combatant.conditions)),
    )


def _without(combatant: Combatant, text: str) -> Combatant:
    kept = (each for each in combatant.conditions if limits.key(each.text) != limits.key(text))
    return replace(combatant, conditions=tuple(kept))


def arrivals(fight: Fight, event: Joined) -> Iterator[Combatant]:
    profile, leader = event.profile, fight.find(event.group)
    if leader:
        # A group has one rank, even after its first members' data were corrected.
        shared, mates = leader.profile, [each.profile for each in fight.members(leader.slot)]
        profile = replace(profile, name=shared.name, base=shared.base, player=shared.player)
        for field in ("side", "alias"):
            if not getattr(profile, field) and len({getattr(each, field) for each in mates}) == 1:
                profile = replace(profile, **{field: getattr(shared, field)})
        profile = replace(
            profile,
            abilities=profile.abilities or shared.abilities,
            counters=profile.counters or abilities.refilled(shared.counters),
            dodge_pool=profile.dodge_pool or shared.dodge_pool,
        )
    heroes = event.heroes or (NO_HERO,) * len(event.who)
    thrown = event.dice or ("",) * len(event.who)
    for new, number, hero, dice in zip(event.who, event.numbers, heroes, thrown, strict=True):
        profile = replace(profile, hp=hit_points(dice)) if dice else profile
        hp = None if profile.hp is None else profile.hp - profile.wounds
        name, next_base = numbered(profile.name, number), leader.next_base if leader else None
        joined = Combatant(new, name, profile, number, event.group, hp, profile.hidden, hero=hero)
        yield replace(joined, extra_hp=profile.extra_hp, next_base=next_base)


def changed(fight: Fight, event: TraitsSet) -> Iterator[Combatant]:
    """A group's name and base hold for all its members, whoever the event names."""
    slots = {each.slot for each in fight.each(event.who)}
    rolled = {each.slot for each in fight.cast if each.turn.rolled is not None}
    values: dict[str, Any] = dict(event.values)
    name, base, wounds = (values.pop(field, None) for field in ("name", "base", "wounds"))
    for combatant in fight.everyone:
        if combatant.slot not in slots:
            continue
        if combatant.id in event.who:
            combatant = replace(combatant, hero=event.hero or combatant.hero)
            combatant = _having(combatant, values, wounds)
        if base is not None and combatant.slot in rolled:
            combatant = replace(combatant, next_base=base)
        elif base is not None:
            combatant = combatant.with_profile(base=base)
        if name and len(event.who) > 1:
            own = numbered(name, combatant.number) if combatant.is_numbered else combatant.name
            combatant = replace(combatant, name=own).with_profile(name=name)
        elif name and combatant.id in event.who:
            combatant = replace(combatant, name=name)
            if not combatant.group:
                combatant = replace(combatant, number=0).with_profile(name=name)
        yield combatant


def _having(combatant: Combatant, values: dict[str, Any], wounds: int | None) -> Combatant:
    profile, extra_hp = combatant.profile.having(values), values.get("extra_hp", combatant.extra_hp)
    combatant = replace(combatant, profile=profile, extra_hp=extra_hp)
    if "hp" not in values or profile.hp is None:
        return combatant
    if wounds is None and combatant.hp is not None:
        return combatant.at(min(combatant.hp, profile.hp))
    return combatant.at(profile.hp - (wounds or 0))


def recurring(fight: Fight) -> Iterator[Damaged | Healed]:
    """In the order marked, for as long as the bearer is up."""
    for bearer in fight.cast:
        for condition in bearer.conditions:
            if bearer.is_up and condition.damage:
                yield Damaged(bearer.id, condition.damage, condition.by, condition=condition.text)
                bearer = bearer.hurt(condition.damage)
            elif bearer.is_up and condition.heal:
                yield Healed(bearer.id, condition.heal, condition.by, condition=condition.text)
                bearer = bearer.healed(condition.heal)


def expired(event: Event, before: Fight, after: Fight) -> Iterator[tuple[Combatant, Condition]]:
    """The conditions that ran out with this event, and their bearers."""
    if isinstance(event, TurnEvent | RoundBegan) or _letting_go(event, after):
        for bearer in (each for each in before.cast if each.conditions):
            left = after.combatants[bearer.id].conditions
            yield from ((bearer, each) for each in bearer.conditions if each not in left)
