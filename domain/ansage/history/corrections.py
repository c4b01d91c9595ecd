"""Correcting and striking an earlier step.

Only the values entered are replaced. The lapses, losses and phase changes that followed were
played at the table, so they stand; `views.preview` lists those that no longer fit.
"""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from ansage.history import refusals as no
from ansage.history.entries import Begin, Correct, Strike
from ansage.history.records import Revision, StepCorrected, StepStruck
from ansage.history.step import Account, Rewrite
from ansage.rules import announcing, calls, delaying, initiative, joining, limits, shouting
from ansage.rules import commands as do
from ansage.rules import events as ev
from ansage.rules.recall import actors, recall
from ansage.rules.referee import Referee
from ansage.rules.state import Fight
from ansage.rules.values import Announcement, Cause, Ids

_EITHER = (ev.Damaged, ev.Healed, ev.Shouted, ev.Delayed, ev.ConditionMarked, ev.Noted)
_STRIKABLE = (*_EITHER, ev.ConditionRemoved)
_CORRECTABLE = (*_EITHER, ev.FightStarted, ev.Joined, ev.InitiativeRolled, ev.ActionAnnounced)


def can_correct(account: Account, number: int) -> bool:
    return any(isinstance(event, _CORRECTABLE) for event in account.step(number).events)


def can_strike(account: Account, number: int) -> bool:
    return any(isinstance(event, _STRIKABLE) for event in account.events(number))


def values(events: Sequence[ev.Event]) -> list[ev.Event]:
    """The events that hold what was entered, without what followed from it."""
    return [event for event in events if isinstance(event, (*_CORRECTABLE, ev.ActionCarriedOut))]


def entered(account: Account, number: int) -> Sequence[do.Command | Begin]:
    """What a step says by now: the values that a correction starts from."""
    events = _latest(account, number)
    if events and isinstance(events[0], ev.FightStarted):
        return [Begin(events[0].title)]
    if events and isinstance(joined := events[0], ev.Joined):
        # Reinforcements follow what was corrected about their group.
        events = (replace(joined, profile=account.after(number).combatants[joined.who[0]].profile),)
    return recall(events, account.before(number))


def revise(
    account: Account, order: Correct | Strike, *, overrule: bool
) -> tuple[Rewrite, list[ev.Overruled]]:
    number = order.step
    if earlier := account.step(number).revision:
        raise no.IsARevision(number, earlier.step)
    granted = [
        each.ruling for each in account.step(number).events if isinstance(each, ev.Overruled)
    ]
    referee = Referee(overrule=overrule, granted=granted)
    revision = (
        _strike(account, number) if isinstance(order, Strike) else _correct(account, order, referee)
    )
    rewrite = account.rewritten(revision)
    uses = Counter(limits.key(one.name) for one in rewrite.fights[-1].cast)
    for one in rewrite.fights[-1].cast:
        if uses[limits.key(one.name)] > 1:
            raise no.NameTaken(one.name)
    return rewrite, referee.rulings


def _strike(account: Account, number: int) -> Revision:
    if not can_strike(account, number):
        raise no.AlreadyStruck(number) if account.is_struck(number) else no.NotStrikable(number)
    events = account.events(number)
    # A ruling goes with the entry that it allowed. Of a hit, the turn remains.
    gone = (*_STRIKABLE, ev.Overruled) if isinstance(events[0], _STRIKABLE) else _STRIKABLE
    return StepStruck(number, tuple(each for each in events if not isinstance(each, gone)))


def _correct(account: Account, order: Correct, referee: Referee) -> Revision:
    number, command = order.step, order.command
    if not can_correct(account, number):
        raise no.NotCorrectable(number)
    was = next((each for each in entered(account, number) if _same_entry(each, command)), None)
    if was is None:
        raise no.NotTheSameEntry(number)
    for one in account.last.fight.each(_targets(command)):
        if one.id not in account.before(number).combatants:
            raise no.JoinedLater(one.name, number)
    events = _latest(account, number)
    if isinstance(command, do.Announce) and isinstance(was, do.Announce):
        corrected = _announcement(account, number, was, command, referee)
    else:
        new = _value(account, number, was, command, referee)
        corrected = tuple(new if _replaces(new, each) else each for each in events)
    if corrected == account.events(number):
        raise no.NothingCorrected(number)
    return StepCorrected(number, corrected)


def _value(
    account: Account,
    number: int,
    was: do.Command | Begin,
    command: do.Command | Begin,
    referee: Referee,
) -> ev.Event:
    before, events = account.before(number), _latest(account, number)
    match command, was, events[0]:
        case Begin(title), _, ev.FightStarted(_, rules):
            return ev.FightStarted(limits.text(title, limits.TITLE), rules)
        case do.Join() as join, _, ev.Joined() as joined:
            return _joined(account.last.fight, joined, join)
        case do.Roll() as roll, do.Roll(who), _ if (roll.die, roll.total) != (None, None):
            return initiative.rolled(before, who, roll, referee)
        case do.Shout() as shout, _, _:
            return shouting.shouted(before, shout, referee)
        case (do.Delay(who) | do.DelayAfter(who)) as delay, _, _:
            return delaying.delayed(before, list(before.each(tuple(sorted(who)))), delay, referee)
        case do.CarryOut(_, target, int(damage)), _, _:
            hit = next(each for each in events if isinstance(each, ev.Damaged))
            if target not in (None, hit.whom):
                raise no.TurnAlreadyTaken(number)
            return replace(hit, amount=limits.number(damage))
        case do.Damage(whom, amount), _, _:
            return ev.Damaged(whom, limits.number(amount))
        case do.Heal(whom, amount), _, _:
            return ev.Healed(whom, limits.number(amount))
        case do.Mark() as mark, _, _:
            return calls.mark(mark)
        case do.Note(text), do.Note(_, about), _:
            return calls.note(do.Note(text, about))
    raise no.NotTheSameEntry(number)


def _announcement(
    account: Account, number: int, was: do.Announce, command: do.Announce, referee: Referee
) -> tuple[ev.Event, ...]:
    before, now = account.before(number), account.last.fight
    is_played = now.round > before.round or any(one.turn.outcome for one in now.each(was.who))
    if is_played and command.announcement.target != was.announcement.target:
        raise no.TurnAlreadyTaken(number)
    new = announcing.announced(before, list(before.each(was.who)), command.announcement, referee)
    _, *following = _latest(account, number)
    if is_played:
        return (new[0], *following)
    # Until the turn is taken, an aim that only the mistake broke off can still be given back.
    return (*new, *(e for e in following if getattr(e, "cause", None) is not Cause.OTHER_ACTION))


def _joined(fight: Fight, joined: ev.Joined, command: do.Join) -> ev.Joined:
    profile, old = joining.checked(command.profile), fight.combatants[joined.who[0]].profile
    is_reinforcement = joined.group not in (None, joined.who[0])
    shared = (limits.key(profile.name), profile.base, profile.player)
    if is_reinforcement:
        if shared != (limits.key(old.name), old.base, old.player):
            raise no.FollowsItsGroup(old.name)
        was = joined.profile
        own = replace(profile, name=was.name, base=was.base, player=was.player)
        return replace(joined, profile=own)
    if limits.key(profile.name) == limits.key(old.name):
        return replace(joined, profile=profile)
    if any(limits.key(one.profile.name) == limits.key(profile.name) for one in fight.cast):
        raise no.NameTaken(profile.name)
    return replace(joined, profile=profile, numbers=joined.numbers if joined.group else (0,))


def _same_entry(was: do.Command | Begin, new: do.Command | Begin) -> bool:
    """A correction keeps its step's verb and actors."""
    if isinstance(was, Begin) or isinstance(new, Begin):
        return type(was) is type(new)
    if type(was) is not (do.Delay if isinstance(new, do.DelayAfter) else type(new)):
        return False
    match was, new:
        case do.Roll(who), do.Roll(some):
            return bool(some) and set(some) <= set(who)
        case do.Join(_, members), do.Join(_, others):
            return (members or 1) == (others or 1)
        case do.Note(_, about), do.Note(_, other):
            return other in (None, about)
        case do.Announce(_, old), do.Announce(_, action) if old.kind is not action.kind:
            return False
    return set(actors(was)) == set(actors(new))


def _targets(command: do.Command | Begin) -> Ids:
    match command:
        case do.Damage(one) | do.Heal(one) | do.Mark(one) | do.DelayAfter(_, one):
            return (one,)
        case do.Announce(_, Announcement(target=int(one))):
            return (one,)
    return ()


def _replaces(new: ev.Event, old: ev.Event) -> bool:
    if isinstance(new, ev.InitiativeRolled) and isinstance(old, ev.InitiativeRolled):
        return new.who == old.who
    return type(new) is type(old)


def _latest(account: Account, number: int) -> tuple[ev.Event, ...]:
    """Correcting a struck step puts it back, so that one starts from what was entered."""
    return account.step(number).events if account.is_struck(number) else account.events(number)
