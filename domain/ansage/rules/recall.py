"""From a step's events back to what was entered, for export and for correcting without retyping."""

from collections.abc import Sequence
from typing import assert_never

from ansage.rules import events as ev
from ansage.rules.commands import (
    Announce,
    CarryOut,
    Command,
    Damage,
    Declare,
    Delay,
    End,
    Heal,
    Hide,
    Interrupt,
    Join,
    Mark,
    Note,
    PutFirst,
    Reveal,
    Revoke,
    Roll,
    SetHouseRule,
    Shout,
    Skip,
    Unmark,
)
from ansage.rules.state import Fight
from ansage.rules.values import Cause, Ids


def recall(events: Sequence[ev.Event], before: Fight) -> list[Command]:
    """One command, or one for each die where Ansage rolled several. The first step has none."""
    rolls = [event for event in events if isinstance(event, ev.InitiativeRolled)]
    if rolls:
        return [Roll(r.who, r.die, r.total if r.die is None else None) for r in rolls]
    if any(isinstance(event, ev.ActionCarriedOut | ev.ActionLapsed) for event in events):
        return [_turn(events, before)]
    command = _entered(events[0]) if events else None
    return [command] if command else []


def actors(command: Command) -> Ids:
    if isinstance(command, Shout):
        return (command.by,)
    who: Ids = getattr(command, "who", ())
    return who


def _turn(events: Sequence[ev.Event], before: Fight) -> CarryOut:
    who: Ids = ()
    target = damage = None
    for event in events:
        if isinstance(event, ev.ActionCarriedOut | ev.ActionLapsed):
            who += event.who
        if isinstance(event, ev.ActionCarriedOut):
            announced = (combatant.turn.announcement for combatant in before.each(event.who))
            if any(action and action.target != event.target for action in announced):
                target = event.target
        if isinstance(event, ev.Damaged):
            damage = event.amount
    return CarryOut(tuple(sorted(who)), target, damage)


def _entered(event: ev.Event) -> Command | None:
    match event:
        case ev.HouseRuleSet(name, value):
            return SetHouseRule(name, value)
        case ev.Joined(who, profile, _, group):
            return Join(profile, len(who) if group else None)
        case ev.TieDecided(who):
            return PutFirst(who)
        case ev.Shouted(by, text, language):
            return Shout(by, text, language)
        case ev.ActionAnnounced(who, announcement):
            return Announce(who, announcement)
        case ev.Skipped(who):
            return Skip(who)
        case ev.Delayed(who, to):
            return Delay(who, to)
        case ev.Revoked(who):
            return Revoke(who)
        case ev.Damaged(whom, amount):
            return Damage(whom, amount)
        case ev.Healed(whom, amount):
            return Heal(whom, amount)
        case ev.Interrupted(whom, cause):
            return Interrupt(whom) if cause is Cause.GM else None
        case ev.StandingDeclared(who, standing):
            return Declare(who, standing)
        case ev.Hid(who):
            return Hide(who)
        case ev.Revealed(who):
            return Reveal(who)
        case ev.ConditionMarked(whom, text, rounds):
            return Mark(whom, text, rounds)
        case ev.ConditionRemoved(whom, text):
            return Unmark(whom, text)
        case ev.Noted(text, about):
            return Note(text, about)
        case ev.FightEnded():
            return End()
        case ev.FightStarted() | ev.InitiativeRolled() | ev.ActionCarriedOut() | ev.ActionLapsed():
            return None
        # These only ever follow from an entry.
        case ev.AnnouncingBegan() | ev.ActingBegan() | ev.RoundBegan() | ev.GroupRollTaken():
            return None
        case ev.Overruled():
            return None
        case _:
            assert_never(event)
