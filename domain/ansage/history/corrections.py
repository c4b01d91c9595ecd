"""Correcting and striking an earlier step.

Only the values entered are replaced. The lapses, losses and phase changes that followed were
played at the table, so they stand; `views.preview` lists those that no longer fit.
"""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from ansage.history.entries import Begin, Correct, Strike
from ansage.history.past import Past
from ansage.history.records import Revision, StepCorrected, StepStruck
from ansage.history.refusals import (
    AlreadyStruck,
    FollowsItsGroup,
    IsARevision,
    JoinedLater,
    NameTaken,
    NotCorrectable,
    NothingCorrected,
    NotStrikable,
    NotTheSameEntry,
    TurnAlreadyTaken,
)
from ansage.rules import announcing, delaying, events, initiative, limits, shouting
from ansage.rules.acting import CarryOut
from ansage.rules.actions import Announcement
from ansage.rules.announcing import Announce
from ansage.rules.calls import Note
from ansage.rules.command import Command
from ansage.rules.conditions import Mark
from ansage.rules.delaying import Delay, DelayAfter
from ansage.rules.initiative import Roll
from ansage.rules.joining import Join
from ansage.rules.profile import checked
from ansage.rules.recall import recall
from ansage.rules.referee import Referee
from ansage.rules.shouting import Shout
from ansage.rules.state import Fight
from ansage.rules.values import Cause, Ids
from ansage.rules.wounds import Damage, Heal

_EITHER = (
    events.Damaged,
    events.Healed,
    events.Shouted,
    events.Delayed,
    events.ConditionMarked,
    events.Noted,
)
_STRIKABLE = (*_EITHER, events.ConditionRemoved)
_CORRECTABLE = (
    *_EITHER,
    events.FightStarted,
    events.Joined,
    events.InitiativeRolled,
    events.ActionAnnounced,
)


def can_correct(past: Past, number: int) -> bool:
    return any(isinstance(event, _CORRECTABLE) for event in past.step(number).events)


def can_strike(past: Past, number: int) -> bool:
    return any(isinstance(event, _STRIKABLE) for event in past.events(number))


def values(step_events: Sequence[events.Event]) -> list[events.Event]:
    """The events that hold what was entered, without what followed from it."""
    return [
        event
        for event in step_events
        if isinstance(event, (*_CORRECTABLE, events.ActionCarriedOut))
    ]


def entered(past: Past, number: int) -> Sequence[Command | Begin]:
    """What a step says by now: the values that a correction starts from."""
    step_events = _latest(past, number)
    if step_events and isinstance(step_events[0], events.FightStarted):
        return [Begin(step_events[0].title)]
    if step_events and isinstance(joined := step_events[0], events.Joined):
        # Reinforcements follow what was corrected about their group.
        step_events = (
            replace(joined, profile=past.after(number).combatants[joined.who[0]].profile),
        )
    return recall(step_events, past.before(number))


def revise(
    past: Past, entry: Correct | Strike, *, overrule: bool
) -> tuple[Revision, list[events.Overruled]]:
    number = entry.step
    if earlier := past.step(number).revision:
        raise IsARevision(number, earlier.step)
    granted = [
        each.ruling for each in past.step(number).events if isinstance(each, events.Overruled)
    ]
    referee = Referee(overrule=overrule, granted=granted)
    revision = (
        _strike(past, number) if isinstance(entry, Strike) else _correct(past, entry, referee)
    )
    return revision, referee.rulings


def check_names(corrected: Fight) -> None:
    uses = Counter(limits.key(each.name) for each in corrected.cast)
    for combatant in corrected.cast:
        if uses[limits.key(combatant.name)] > 1:
            raise NameTaken(combatant.name)


def _strike(past: Past, number: int) -> Revision:
    if not can_strike(past, number):
        raise AlreadyStruck(number) if past.is_struck(number) else NotStrikable(number)
    step_events = past.events(number)
    # A ruling goes with the entry that it allowed. Of a hit, the turn remains.
    gone = (*_STRIKABLE, events.Overruled) if isinstance(step_events[0], _STRIKABLE) else _STRIKABLE
    return StepStruck(number, tuple(each for each in step_events if not isinstance(each, gone)))


def _correct(past: Past, entry: Correct, referee: Referee) -> Revision:
    number, command = entry.step, entry.command
    if not can_correct(past, number):
        raise NotCorrectable(number)
    was = next((each for each in entered(past, number) if _same_entry(each, command)), None)
    if was is None:
        raise NotTheSameEntry(number)
    for combatant in past.last.fight.each(_targets(command)):
        if combatant.id not in past.before(number).combatants:
            raise JoinedLater(combatant.name, number)
    step_events = _latest(past, number)
    if isinstance(command, Announce) and isinstance(was, Announce):
        corrected = _announcement(past, number, was, command, referee)
    else:
        new = _value(past, number, was, command, referee)
        corrected = tuple(new if _replaces(new, each) else each for each in step_events)
    if corrected == past.events(number):
        raise NothingCorrected(number)
    return StepCorrected(number, corrected)


def _value(
    past: Past, number: int, was: Command | Begin, command: Command | Begin, referee: Referee
) -> events.Event:
    before, step_events = past.before(number), _latest(past, number)
    match command, was, step_events[0]:
        case Begin(title), _, events.FightStarted(_, rules):
            return events.FightStarted(limits.text(title, limits.TITLE), rules)
        case Join() as join, _, events.Joined() as joined:
            return _joined(past.last.fight, joined, join)
        case Roll() as roll, Roll(who), _ if (roll.die, roll.total) != (None, None):
            return initiative.rolled(before, who, roll, referee)
        case Shout() as shout, _, _:
            return shouting.shouted(before, shout, referee)
        case (Delay(who) | DelayAfter(who)) as delay, _, _:
            return delaying.delayed(before, list(before.each(tuple(sorted(who)))), delay, referee)
        case CarryOut(_, target, int(damage)), _, _:
            hit = next(each for each in step_events if isinstance(each, events.Damaged))
            if target not in (None, hit.whom):
                raise TurnAlreadyTaken(number)
            return replace(hit, amount=limits.number(damage))
        case Damage(whom, amount), _, _:
            return events.Damaged(whom, limits.number(amount))
        case Heal(whom, amount), _, _:
            return events.Healed(whom, limits.number(amount))
        case Mark() as mark, _, _:
            return mark.decide(before, referee)[0]
        case Note(text), Note(_, about), _:
            return Note(text, about).decide(before, referee)[0]
    raise NotTheSameEntry(number)


def _announcement(
    past: Past, number: int, was: Announce, command: Announce, referee: Referee
) -> tuple[events.Event, ...]:
    before, now = past.before(number), past.last.fight
    is_played = now.round > before.round or any(each.turn.outcome for each in now.each(was.who))
    if is_played and command.announcement.target != was.announcement.target:
        raise TurnAlreadyTaken(number)
    new = announcing.announced(before, list(before.each(was.who)), command.announcement, referee)
    _, *following = _latest(past, number)
    if is_played:
        return (new[0], *following)
    # Until the turn is taken, an aim that only the mistake broke off can still be given back.
    return (*new, *(e for e in following if getattr(e, "cause", None) is not Cause.OTHER_ACTION))


def _joined(fight: Fight, joined: events.Joined, command: Join) -> events.Joined:
    profile, old = checked(command.profile), fight.combatants[joined.who[0]].profile
    is_reinforcement = joined.group not in (None, joined.who[0])
    shared = (limits.key(profile.name), profile.base, profile.player)
    if is_reinforcement:
        if shared != (limits.key(old.name), old.base, old.player):
            raise FollowsItsGroup(old.name)
        was = joined.profile
        own = replace(profile, name=was.name, base=was.base, player=was.player)
        return replace(joined, profile=own)
    if limits.key(profile.name) == limits.key(old.name):
        return replace(joined, profile=profile)
    if any(limits.key(each.profile.name) == limits.key(profile.name) for each in fight.cast):
        raise NameTaken(profile.name)
    return replace(joined, profile=profile, numbers=joined.numbers if joined.group else (0,))


def _same_entry(was: Command | Begin, new: Command | Begin) -> bool:
    """A correction keeps its step's verb and actors."""
    if isinstance(was, Begin) or isinstance(new, Begin):
        return type(was) is type(new)
    if type(was) is not (Delay if isinstance(new, DelayAfter) else type(new)):
        return False
    match was, new:
        case Roll(who), Roll(some):
            return bool(some) and set(some) <= set(who)
        case Join(_, members), Join(_, others):
            return (members or 1) == (others or 1)
        case Note(_, about), Note(_, other):
            return other in (None, about)
        case Announce(_, old), Announce(_, action) if old.kind is not action.kind:
            return False
    return set(was.actors) == set(new.actors)


def _targets(command: Command | Begin) -> Ids:
    match command:
        case Damage(combatant) | Heal(combatant) | Mark(combatant) | DelayAfter(_, combatant):
            return (combatant,)
        case Announce(_, Announcement(target=int(combatant))):
            return (combatant,)
    return ()


def _replaces(new: events.Event, old: events.Event) -> bool:
    if isinstance(new, events.InitiativeRolled) and isinstance(old, events.InitiativeRolled):
        return new.who == old.who
    return type(new) is type(old)


def _latest(past: Past, number: int) -> tuple[events.Event, ...]:
    """Correcting a struck step puts it back, so that one starts from what was entered."""
    return past.step(number).events if past.is_struck(number) else past.events(number)
