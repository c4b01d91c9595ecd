"""Mending the past: correcting a step, deleting it, or inserting a forgotten entry after it.

Only what was entered is replaced. The lapses, losses and phase changes that followed were played
at the table, so they stand; `views.preview` lists those that no longer fit.
"""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from ansage.history import entries
from ansage.history.corrected_turns import actors, corrected_turn, part_of
from ansage.history.entries import Begin, Correct, DeleteStep, Insert, Mending, NotTheSameEntry
from ansage.history.records import Revision, StepCorrected, StepDeleted, StepInserted
from ansage.history.step import Past
from ansage.rules import announcing, delaying, events, initiative, joining, limits
from ansage.rules.acting import CarryOut, Revoke
from ansage.rules.announcing import Announce, Shout
from ansage.rules.calls import NameTaken, Note, SetTraits, Spend, Tell
from ansage.rules.command import Command, Referee
from ansage.rules.cues import SetCue
from ansage.rules.delaying import Delay, DelayAfter
from ansage.rules.dice import Dice, Throw
from ansage.rules.effects import Apply, Unmark
from ansage.rules.events import Event, GroupRollTaken, Interrupted, Joined, Missed
from ansage.rules.evolve import arrivals
from ansage.rules.initiative import Roll, Surprise
from ansage.rules.joining import Arrive, CallParty, Join
from ansage.rules.profile import Profile
from ansage.rules.recall import command_type, recall, recall_turn
from ansage.rules.state import Fight, ids
from ansage.rules.sustaining import Interrupt
from ansage.rules.throwing import ThrowDice, ThrowTurn
from ansage.rules.values import Blow, Cause, Id, Ids, Refusal, mentioned, refusal, without

INSERTABLE = (Apply, Unmark, SetTraits, Shout, Note, Tell, Spend, Interrupt)
_CALLS = (Apply, Unmark, SetTraits, Tell, Spend, SetCue, ThrowDice)
_CORRECTABLE = (*_CALLS, Shout, Note, ThrowTurn, CarryOut, Delay, Join, Roll, Announce)
_IN_PASSING = events.Shouted | events.Delayed | events.TurnThrown
_ASIDES = events.EffectEvent | events.Bookkeeping | events.Remark | _IN_PASSING
"""What deleting a step takes out. Nothing that was played since depends on these."""
_FOLLOWING = events.PhaseEvent | Interrupted | events.Overruled | GroupRollTaken


def objection_to_correcting(past: Past, number: int) -> Refusal | None:
    if objection := _objection_to_revising(past, number):
        return objection
    if _is_correctable(past, number):
        return None
    return (OnlyDeletable if _is_deletable(past.events(number)) else NotCorrectable)(number=number)


def objection_to_deleting(past: Past, number: int) -> Refusal | None:
    if objection := _objection_to_revising(past, number):
        return objection
    if past.is_deleted(number):
        return AlreadyDeleted(number=number)
    recorded = past.events(number)
    if recorded and isinstance(recorded[0], events.Joined):
        return _objection_to_removing(past, number, recorded[0].who)
    is_early_surprise = command_type(recorded) is Surprise and past.last.fight.is_prepared
    if _is_deletable(recorded) or is_early_surprise:
        return None
    return (OnlyCorrectable if _is_correctable(past, number) else NotDeletable)(number=number)


def entered_part(recorded: Sequence[Event]) -> list[Event]:
    """Only the events that hold what was entered."""
    return [event for event in recorded if not _follows(event)]


def _follows(event: Event) -> bool:
    is_the_gms = isinstance(event, Interrupted) and event.cause is Cause.GM
    return isinstance(event, _FOLLOWING) and not is_the_gms


def entered(past: Past, number: int) -> Sequence[Command | Begin]:
    """What a step says by now, which a correction starts from. Dice and turns come one by one."""
    recorded, before = _latest(past, number), past.before(number)
    match recorded:
        case [events.FightStarted(title), *_]:
            return [Begin(title)]
        case [events.Joined() as joined, *_]:
            recorded = (replace(joined, profile=_profile_of(before, joined)),)
    if command_type(recorded) is CarryOut:
        parts = (part_of(recorded, (actor,)) for actor in actors(recorded))
        return [recall_turn(part, before, in_full=True) for part in parts]
    return recall(recorded, before)


def with_dropped_marks(past: Past, number: int) -> list[Command]:
    """What the step says, and the conditions that it once had: their secrecy outlasts them."""
    revisions = (past.step(each).revision for each in past.numbers[number:])
    corrected = (e.events for e in revisions if isinstance(e, StepCorrected) and e.step == number)
    happened = (each for version in (past.original_events(number), *corrected) for each in version)
    marks = {limits.key(e.text): e for e in happened if isinstance(e, events.ConditionMarked)}
    dropped = [replace(e, by=None) for e in marks.values() if e not in _latest(past, number)]
    said = [each for each in entered(past, number) if isinstance(each, Command)]
    return said + recall(dropped, past.before(number))


def revise(
    past: Past, entry: Mending, throw: Throw, *, overrule: bool
) -> tuple[Revision, list[events.Overruled]]:
    if isinstance(entry, Insert):
        referee = Referee(overrule=overrule, throw=throw)
        return _insert(past, entry, referee), referee.rulings
    if isinstance(entry, DeleteStep):
        return _delete(past, entry.step), []
    rulings = (each for each in past.step(entry.step).events if isinstance(each, events.Overruled))
    referee = Referee(
        overrule=overrule,
        granted=[each.ruling for each in rulings],
        headcount=past.last.headcount,
        throw=throw,
        thrown_before=dice_in(_latest(past, entry.step)),
    )
    return _correct(past, entry, referee), referee.rulings


def dice_in(recorded: Sequence[Event]) -> Iterator[Dice]:
    for event in recorded:
        thrown = getattr(event, "dice", "")
        yield from map(Dice.read, filter(None, [thrown] if isinstance(thrown, str) else thrown))


def _insert(past: Past, entry: Insert, referee: Referee) -> Revision:
    command, then = entry.command, past.after(past.step(entry.step).number)
    if not isinstance(command, INSERTABLE) or (isinstance(command, Note) and command.about):
        raise entries.NotInsertable
    _check_presence(past, command, then, entry.step)
    return StepInserted(entry.step, tuple(entered_part(command.decide(then, referee))))


def _delete(past: Past, number: int) -> Revision:
    if objection := objection_to_deleting(past, number):
        raise objection
    recorded = past.events(number)
    if command_type(recorded) is Interrupt:
        return StepDeleted(number, recorded[1:])
    if isinstance(recorded[0], events.Joined | events.Surprised | events.Arrived):
        return StepDeleted(number, tuple(each for each in recorded[1:] if not any(mentioned(each))))
    # A ruling goes with the entry that it allowed. Of a hit, the turn remains.
    gone = _ASIDES | events.Overruled if isinstance(recorded[0], _ASIDES) else _ASIDES
    return StepDeleted(number, tuple(each for each in recorded if not isinstance(each, gone)))


def _correct(past: Past, entry: Correct, referee: Referee) -> Revision:
    number, command = entry.step, entry.command
    if objection := objection_to_correcting(past, number):
        raise objection
    _check_presence(past, command, past.before(number), number)
    corrected = tuple(_corrected(past, number, command, referee))
    if corrected == past.events(number):
        raise NothingCorrected(number=number)
    return StepCorrected(number, corrected)


def _corrected(past: Past, number: int, new: Command | Begin, referee: Referee) -> Sequence[Event]:
    before, recorded = past.before(number), _latest(past, number)
    if isinstance(new, CarryOut | Revoke) and new.who and set(new.who) <= set(actors(recorded)):
        return corrected_turn(before, past.events(number), new, referee)
    was = next((each for each in entered(past, number) if _is_same_entry(each, new)), None)
    following = list(filter(_follows, recorded))
    if was is None:
        raise NotTheSameEntry(number=number)
    match new, was, recorded[0]:
        case Begin(title), _, events.FightStarted(_, rules):
            return [events.FightStarted(limits.text(title, limits.TITLE), rules)]
        case Join() as join, _, events.Joined() as joined:
            return [_corrected_join(past, number, joined, join, referee), *recorded[1:]]
        case Roll() as roll, Roll(who), _ if (roll.die, roll.total) != (None, None):
            rolled = initiative.rolled(before, who, roll, referee)
            return [
                rolled if isinstance(each, events.InitiativeRolled) and each.who == who else each
                for each in recorded
            ]
        case ThrowTurn(who, given), ThrowTurn(_, thrown), _:
            blows = tuple(map(_as_thrown_before, given, (*thrown, *[Blow()] * len(given))))
            [new_throw] = ThrowTurn(who, (*blows, *thrown[len(blows) :])).decide(before, referee)
            return [new_throw if getattr(each, "by", None) in who else each for each in recorded]
        case Announce() as announce, Announce() as earlier, _:
            return _announcement(past, number, earlier, announce, referee)
        case Shout() as shout, _, _:
            return [announcing.shouted(before, shout, referee), *following]
        case (Delay(who) | DelayAfter(who)) as delay, _, _:
            delayers = list(before.each(tuple(sorted(who))))
            return [delaying.delayed(before, delayers, delay, referee), *following]
        case Note(text), Note(_, about), _:
            return [*Note(text, about).decide(before, referee), *following]
        case Command() as call, _, _ if isinstance(call, _CALLS):
            return [*entered_part(call.decide(before, referee)), *following]
    raise NotTheSameEntry(number=number)


def _as_thrown_before(given: Blow, was: Blow) -> Blow:
    """What a correction leaves out is not thrown again."""
    target = given.target or was.target
    dodge = given.dodge or (was.dodge if target == was.target else ())
    return Blow(target, given.dice or was.dice, dodge, given.amount or was.amount)


def _announcement(
    past: Past, number: int, was: Announce, new: Announce, referee: Referee
) -> Sequence[Event]:
    before, now = past.before(number), past.last.fight
    is_played = now.round > before.round or any(each.turn.outcome for each in now.each(was.who))
    if is_played and new.announcement.target != was.announcement.target:
        raise TurnAlreadyTaken(number=number)
    recorded = announcing.announced(before, list(before.each(was.who)), new.announcement, referee)
    _, *following = _latest(past, number)
    if is_played:
        return [recorded[0], *following]
    # Until the turn is taken, an aim that only the mistake broke off can still be given back.
    kept = (each for each in following if getattr(each, "cause", None) is not Cause.OTHER_ACTION)
    return [*recorded, *kept]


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
            raise JoinedLater(name=past.last.fight.combatants[combatant].name, number=number)


def _objection_to_revising(past: Past, number: int) -> Refusal | None:
    revision = past.step(number).revision
    if isinstance(revision, StepCorrected | StepDeleted):
        return IsARevision(number=number, of=revision.step)
    return None


def _is_correctable(past: Past, number: int) -> bool:
    return number == 1 or command_type(_latest(past, number)) in _CORRECTABLE


def _is_deletable(recorded: Sequence[Event]) -> bool:
    command, has_asides = command_type(recorded), any(isinstance(e, _ASIDES) for e in recorded)
    return command in (Arrive, Interrupt) or (has_asides and command is not CallParty)


def _latest(past: Past, number: int) -> tuple[Event, ...]:
    """Correcting a deleted step puts it back, so that one starts from what was entered."""
    return past.original_events(number) if past.is_deleted(number) else past.events(number)


def _profile_of(before: Fight, joined: Joined) -> Profile:
    """Reinforcements follow what was corrected about their group."""
    profile = next(arrivals(before, joined)).profile
    return replace(profile, hp=None) if profile.hp_dice else profile


def _corrected_join(
    past: Past, number: int, joined: Joined, command: Join, referee: Referee
) -> Joined:
    before, now = past.before(number), past.last.fight
    profile, old = joining.checked_for(now, command.profile), _profile_of(before, joined)
    if joined.group not in (None, joined.who[0]):
        if _rank(profile) != _rank(old):
            raise FollowsItsGroup(group=old.name)
        was = joined.profile
        profile = replace(profile, name=was.name, base=was.base, player=was.player)
    elif limits.key(profile.name) != limits.key(old.name):
        others = (each for each in now.everyone if each.slot != joined.who[0])
        if any(limits.key(each.profile.name) == limits.key(profile.name) for each in others):
            raise NameTaken(name=profile.name)
        joined = joined if joined.group else replace(joined, numbers=(0,))
    size = 1 if command.members is None else limits.number(command.members, least=1)
    everyone = joined.who
    if size < len(joined.who):
        if objection := _objection_to_removing(past, number, joined.who[size:]):
            raise objection
        joined = replace(joined, who=joined.who[:size], numbers=joined.numbers[:size])
        if command.members is None and set(ids(now.members(joined.who[0]))) == set(everyone):
            numbers = (0,) if joined.numbers == (1,) else joined.numbers
            joined = replace(joined, numbers=numbers, group=None)
    elif size > len(joined.who):
        joined = _grown(now, joined, profile.name, size - len(joined.who), referee.headcount)
    new = command.completed(replace(joined, profile=profile), referee)
    unchanged = replace(new, heroes=joined.heroes, stood=joined.stood)
    return unchanged if [unchanged] == [*past.events(number)[:1]] else new


def _objection_to_removing(past: Past, number: int, who: Ids) -> Refusal | None:
    for later in (played for played in past.played(since=number) if played.number != number):
        for needed in filter(None, (_needed(event, frozenset(who)) for event in later.events)):
            return DealtWithSince(name=later.before.combatants[needed].name, number=later.number)
    return None


def _needed(event: Event, gone: frozenset[Id]) -> Id | None:
    """One of them without whom the event would be another. What a group did as one, stays."""
    rest = without(event, gone)
    if isinstance(event, GroupRollTaken | events.Arrived):
        return None
    if isinstance(event, Missed):
        # Its turn is an event too, and is the obstacle if it missed alone.
        return event.whom if event.whom in gone else None
    if not getattr(rest, "who", True):
        rest = event
    return next((each for each in mentioned(rest) if each in gone), None)


def _grown(now: Fight, joined: Joined, name: str, more: int, headcount: int) -> Joined:
    joining.check_room(now, more)
    numbers = tuple(number or 1 for number in joined.numbers)
    free = joining.free_numbers(now, name, more + max(numbers))
    return replace(
        joined,
        who=(*joined.who, *map(Id, range(headcount + 1, headcount + 1 + more))),
        numbers=(*numbers, *[each for each in free if each > max(numbers)][:more]),
        group=joined.group or joined.who[0],
    )


def _rank(profile: Profile) -> tuple[str, int, bool]:
    return limits.key(profile.name), profile.base, profile.player


NotCorrectable = refusal(
    "Step {number} has no values to correct. Enter what should hold from now on, or undo back "
    "to it."
)
OnlyDeletable = refusal("Step {number} cannot be corrected. Delete it, and enter it anew.")
NotDeletable = refusal(
    "Step {number} cannot be deleted, since the play that followed rests on it. Enter what "
    "should hold from now on, or undo back to it."
)
OnlyCorrectable = refusal(
    "Step {number} cannot be deleted, since the play that followed rests on it. Correct it, or "
    "undo back to it."
)
IsARevision = refusal("Step {number} is itself a correction. Correct step {of} again, or undo.")
AlreadyDeleted = refusal("Step {number} is deleted already.")
NothingCorrected = refusal("Step {number} says that already.")
TurnAlreadyTaken = refusal(
    "That turn has been taken, so the target in step {number} stands. Correct the turn itself."
)
JoinedLater = refusal("{name} joined after step {number}. Name somebody who was there.")
DealtWithSince = refusal(
    "Step {number} involves {name}. Mend that step first, or have them leave the fight."
)
FollowsItsGroup = refusal(
    "Reinforcements share their group's name and base. Correct where {group} joined."
)
