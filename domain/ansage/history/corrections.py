"""Mending the past: correcting a step, striking it, or inserting a forgotten entry after it.

Only what was entered is replaced. The lapses, losses and phase changes that followed were played
at the table, so they stand; `views.preview` lists those that no longer fit.
"""

from collections.abc import Sequence

from msgspec.structs import replace

from ansage.history import corrected_joins, corrected_turns
from ansage.history.entries import Begin, Correct, Insert, Mending, Strike
from ansage.history.past import Past
from ansage.history.records import Revision, StepCorrected, StepInserted, StepStruck
from ansage.history.refusals import (
    AlreadyStruck,
    IsARevision,
    JoinedLater,
    NotCorrectable,
    NothingCorrected,
    NotInsertable,
    NotStrikable,
    NotTheSameEntry,
    OnlyCorrectable,
    OnlyStrikable,
    TurnAlreadyTaken,
)
from ansage.rules import announcing, delaying, events, initiative, limits, shouting
from ansage.rules.acting import CarryOut, Revoke
from ansage.rules.announcing import Announce
from ansage.rules.calls import Note, Tell
from ansage.rules.changes import SetTraits
from ansage.rules.command import Command
from ansage.rules.conditions import Unmark
from ansage.rules.delaying import Delay, DelayAfter
from ansage.rules.effects import Apply
from ansage.rules.events import Event
from ansage.rules.initiative import Roll
from ansage.rules.joining import Join
from ansage.rules.mentions import mentioned
from ansage.rules.party import CallParty
from ansage.rules.recall import command_type, recall
from ansage.rules.referee import Referee
from ansage.rules.refusals import Refusal
from ansage.rules.shouting import Shout
from ansage.rules.state import Fight
from ansage.rules.surprise import Surprise
from ansage.rules.values import Cause

INSERTABLE = (Apply, Unmark, SetTraits, Shout, Note, Tell)
_CORRECTABLE = (*INSERTABLE, CarryOut, Delay, Join, Roll, Announce)
_ASIDES = (
    events.EffectEvent
    | events.ConditionRemoved
    | events.TraitsSet
    | events.Shouted
    | events.Delayed
    | events.Noted
    | events.Narrated
    | events.Rested
)
"""What a strike takes out. Nothing that was played since depends on these."""
_FOLLOWING = (
    events.Interrupted
    | events.Overruled
    | events.GroupRollTaken
    | events.AnnouncingBegan
    | events.ActingBegan
    | events.RoundBegan
)


def objection_to_correcting(past: Past, number: int) -> Refusal | None:
    if refusal := _objection_to_revising(past, number):
        return refusal
    if _is_correctable(past, number):
        return None
    return OnlyStrikable(number) if _is_strikable(past.events(number)) else NotCorrectable(number)


def objection_to_striking(past: Past, number: int) -> Refusal | None:
    if refusal := _objection_to_revising(past, number):
        return refusal
    if past.is_struck(number):
        return AlreadyStruck(number)
    said = past.events(number)
    if said and isinstance(said[0], events.Joined):
        return corrected_joins.objection_to_removing(past, number, said[0].who)
    if _is_strikable(said) or (command_type(said) is Surprise and past.last.fight.is_prepared):
        return None
    return OnlyCorrectable(number) if _is_correctable(past, number) else NotStrikable(number)


def entered_part(said: Sequence[Event]) -> list[Event]:
    """Only the events that hold what was entered."""
    return [event for event in said if not isinstance(event, _FOLLOWING)]


def entered(past: Past, number: int) -> Sequence[Command | Begin]:
    """What a step says by now, which a correction starts from. Dice and turns come one by one."""
    said, before = _latest(past, number), past.before(number)
    match said:
        case [events.FightStarted(title), *_]:
            return [Begin(title)]
        case [events.Joined() as joined, *_]:
            said = (replace(joined, profile=corrected_joins.profile_of(before, joined)),)
    if command_type(said) is CarryOut:
        return corrected_turns.one_by_one(said, before)
    return recall(said, before)


def revise(
    past: Past, entry: Mending, *, overrule: bool
) -> tuple[Revision, list[events.Overruled]]:
    if isinstance(entry, Insert):
        referee = Referee(overrule=overrule)
        return _insert(past, entry, referee), referee.rulings
    if isinstance(entry, Strike):
        return _strike(past, entry.step), []
    granted = [
        each.ruling for each in past.step(entry.step).events if isinstance(each, events.Overruled)
    ]
    referee = Referee(overrule=overrule, granted=granted, headcount=past.last.headcount)
    return _correct(past, entry, referee), referee.rulings


def _insert(past: Past, entry: Insert, referee: Referee) -> Revision:
    command, then = entry.command, past.after(past.step(entry.step).number)
    if not isinstance(command, INSERTABLE) or (isinstance(command, Note) and command.about):
        raise NotInsertable
    _check_presence(past, command, then, entry.step)
    return StepInserted(entry.step, tuple(entered_part(command.decide(then, referee))))


def _strike(past: Past, number: int) -> Revision:
    if refusal := objection_to_striking(past, number):
        raise refusal
    said = past.events(number)
    if isinstance(said[0], events.Joined | events.Surprised):
        return StepStruck(number, tuple(each for each in said[1:] if not any(mentioned(each))))
    # A ruling goes with the entry that it allowed. Of a hit, the turn remains.
    gone = _ASIDES | events.Overruled if isinstance(said[0], _ASIDES) else _ASIDES
    return StepStruck(number, tuple(each for each in said if not isinstance(each, gone)))


def _correct(past: Past, entry: Correct, referee: Referee) -> Revision:
    number, command = entry.step, entry.command
    if refusal := objection_to_correcting(past, number):
        raise refusal
    before, said = past.before(number), _latest(past, number)
    _check_presence(past, command, before, number)
    if isinstance(command, CarryOut | Revoke) and command_type(said) is CarryOut:
        corrected = corrected_turns.corrected(before, past.events(number), command, referee, number)
    elif was := next(
        (each for each in entered(past, number) if _is_same_entry(each, command)), None
    ):
        corrected = tuple(_corrected(past, number, was, command, referee))
    else:
        raise NotTheSameEntry(number)
    if corrected == past.events(number):
        raise NothingCorrected(number)
    return StepCorrected(number, corrected)


def _corrected(
    past: Past, number: int, was: Command | Begin, new: Command | Begin, referee: Referee
) -> Sequence[Event]:
    before, said = past.before(number), _latest(past, number)
    following = [event for event in said if isinstance(event, _FOLLOWING)]
    match new, was, said[0]:
        case Begin(title), _, events.FightStarted(_, rules):
            return [events.FightStarted(limits.text(title, limits.TITLE), rules)]
        case Join() as join, _, events.Joined() as joined:
            return [corrected_joins.corrected(past, number, joined, join, referee), *said[1:]]
        case Roll() as roll, Roll(who), _ if (roll.die, roll.total) != (None, None):
            rolled = initiative.rolled(before, who, roll, referee)
            return [
                rolled if isinstance(each, events.InitiativeRolled) and each.who == who else each
                for each in said
            ]
        case Announce() as announce, Announce() as earlier, _:
            return _announcement(past, number, earlier, announce, referee)
        case Shout() as shout, _, _:
            return [shouting.shouted(before, shout, referee), *following]
        case (Delay(who) | DelayAfter(who)) as delay, _, _:
            return [
                delaying.delayed(before, list(before.each(tuple(sorted(who)))), delay, referee),
                *following,
            ]
        case Note(text), Note(_, about), _:
            return [*Note(text, about).decide(before, referee), *following]
        case (Apply() | Unmark() | SetTraits() | Tell()) as call, _, _:
            return [*entered_part(call.decide(before, referee)), *following]
    raise NotTheSameEntry(number)


def _announcement(
    past: Past, number: int, was: Announce, new: Announce, referee: Referee
) -> Sequence[Event]:
    before, now = past.before(number), past.last.fight
    is_played = now.round > before.round or any(each.turn.outcome for each in now.each(was.who))
    if is_played and new.announcement.target != was.announcement.target:
        raise TurnAlreadyTaken(number)
    said = announcing.announced(before, list(before.each(was.who)), new.announcement, referee)
    _, *following = _latest(past, number)
    if is_played:
        return [said[0], *following]
    # Until the turn is taken, an aim that only the mistake broke off can still be given back.
    return [*said, *(e for e in following if getattr(e, "cause", None) is not Cause.OTHER_ACTION)]


def _is_same_entry(was: Command | Begin, new: Command | Begin) -> bool:
    """A correction keeps its step's verb and actors. Effects can become any others."""
    if isinstance(was, Begin) or isinstance(new, Begin):
        return type(was) is type(new)
    if type(was) is not (Delay if isinstance(new, DelayAfter) else type(new)):
        return False
    match was, new:
        case Apply(), _:
            return True
        case Roll(who), Roll(some):
            return bool(some) and set(some) <= set(who)
        case Note(_, about), Note(_, other):
            return other in (None, about)
        case Announce(_, old), Announce(_, action) if old.kind is not action.kind:
            return False
    return set(was.actors) == set(new.actors)


def _check_presence(past: Past, command: Command | Begin, then: Fight, number: int) -> None:
    for combatant in mentioned(command):
        if combatant not in then.combatants:
            raise JoinedLater(past.last.fight.combatants[combatant].name, number)


def _objection_to_revising(past: Past, number: int) -> Refusal | None:
    revision = past.step(number).revision
    return (
        IsARevision(number, revision.step)
        if isinstance(revision, StepCorrected | StepStruck)
        else None
    )


def _is_correctable(past: Past, number: int) -> bool:
    return number == 1 or command_type(_latest(past, number)) in _CORRECTABLE


def _is_strikable(said: Sequence[Event]) -> bool:
    return any(isinstance(each, _ASIDES) for each in said) and command_type(said) is not CallParty


def _latest(past: Past, number: int) -> tuple[Event, ...]:
    """Correcting a struck step puts it back, so that one starts from what was entered."""
    return past.original_events(number) if past.is_struck(number) else past.events(number)
