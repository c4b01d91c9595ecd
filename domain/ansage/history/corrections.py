"""Mending the past: correcting a step, deleting it, or inserting a forgotten entry after it.

Only what was entered is replaced. The lapses, losses and phase changes that followed were played
at the table, so they stand; `views.preview` lists those that no longer fit.
"""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from ansage.history.entries import (
    AlreadyDeleted,
    Begin,
    Correct,
    DealtWithSince,
    DeleteStep,
    FollowsItsGroup,
    Insert,
    IsARevision,
    JoinedLater,
    Mending,
    NotCorrectable,
    NotDeletable,
    NothingCorrected,
    NotInsertable,
    NotTheSameEntry,
    OnlyCorrectable,
    OnlyDeletable,
    TurnAlreadyTaken,
)
from ansage.history.records import Revision, StepCorrected, StepDeleted, StepInserted
from ansage.history.step import Past
from ansage.rules import announcing, delaying, events, initiative, limits
from ansage.rules.acting import CarryOut, Revoke
from ansage.rules.announcing import Announce, Shout
from ansage.rules.calls import NameTaken, Note, SetCue, SetTraits, Spend, Tell
from ansage.rules.command import Command, Referee
from ansage.rules.delaying import Delay, DelayAfter
from ansage.rules.dice import Dice, Throw
from ansage.rules.effects import Apply, Hit, Miss, Unmark
from ansage.rules.events import (
    ActionCarriedOut,
    EffectEvent,
    Event,
    GroupRollTaken,
    Interrupted,
    Joined,
    Missed,
    TurnEvent,
)
from ansage.rules.evolve import arrivals
from ansage.rules.initiative import Roll, Surprise
from ansage.rules.joining import (
    Arrive,
    CallParty,
    Join,
    TooManyCombatants,
    checked_for,
    free_numbers,
)
from ansage.rules.profile import Profile
from ansage.rules.recall import command_type, recall, recall_turn
from ansage.rules.state import Combatant, Fight, ids
from ansage.rules.sustaining import Interrupt
from ansage.rules.throwing import ThrowDice, ThrowTurn
from ansage.rules.values import Blow, Cause, Id, Ids, Refusal, Ruling, mentioned, without

INSERTABLE = (Apply, Unmark, SetTraits, Shout, Note, Tell, Spend, Interrupt)
_CALLS = (Apply, Unmark, SetTraits, Tell, Spend, SetCue, ThrowDice)
_CORRECTABLE = (*_CALLS, Shout, Note, ThrowTurn, CarryOut, Delay, Join, Roll, Announce)
_ASIDES = (
    events.EffectEvent
    | events.ConditionRemoved
    | events.TraitsSet
    | events.Shouted
    | events.Delayed
    | events.Noted
    | events.Narrated
    | events.Rested
    | events.Spent
    | events.TurnThrown
    | events.DiceThrown
    | events.CueSet
    | events.CueDismissed
)
"""What deleting a step takes out. Nothing that was played since depends on these."""
_FOLLOWING = (
    events.Interrupted
    | events.Overruled
    | events.GroupRollTaken
    | events.AnnouncingBegan
    | events.ActingBegan
    | events.RoundBegan
)
_OWN_DOING = (Cause.OTHER_ACTION, Cause.REVOKED, Cause.LAPSED)


def objection_to_correcting(past: Past, number: int) -> Refusal | None:
    if objection := _objection_to_revising(past, number):
        return objection
    if _is_correctable(past, number):
        return None
    return (
        OnlyDeletable(number=number)
        if _is_deletable(past.events(number))
        else NotCorrectable(number=number)
    )


def objection_to_deleting(past: Past, number: int) -> Refusal | None:
    if objection := _objection_to_revising(past, number):
        return objection
    if past.is_deleted(number):
        return AlreadyDeleted(number=number)
    recorded = past.events(number)
    if recorded and isinstance(recorded[0], events.Joined):
        return _objection_to_removing(past, number, recorded[0].who)
    if _is_deletable(recorded) or (
        command_type(recorded) is Surprise and past.last.fight.is_prepared
    ):
        return None
    return (
        OnlyCorrectable(number=number)
        if _is_correctable(past, number)
        else NotDeletable(number=number)
    )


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
        return _one_by_one(recorded, before)
    return recall(recorded, before)


def revise(
    past: Past, entry: Mending, throw: Throw, *, overrule: bool
) -> tuple[Revision, list[events.Overruled]]:
    if isinstance(entry, Insert):
        referee = Referee(overrule=overrule, throw=throw)
        return _insert(past, entry, referee), referee.rulings
    if isinstance(entry, DeleteStep):
        return _delete(past, entry.step), []
    granted = [
        each.ruling for each in past.step(entry.step).events if isinstance(each, events.Overruled)
    ]
    referee = Referee(
        overrule=overrule,
        granted=granted,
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
        raise NotInsertable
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
    before, recorded = past.before(number), _latest(past, number)
    _check_presence(past, command, before, number)
    if isinstance(command, CarryOut | Revoke) and command_type(recorded) is CarryOut:
        corrected = _corrected_turn(before, past.events(number), command, referee, number)
    elif was := next(
        (each for each in entered(past, number) if _is_same_entry(each, command)), None
    ):
        corrected = tuple(_corrected(past, number, was, command, referee))
    else:
        raise NotTheSameEntry(number=number)
    if corrected == past.events(number):
        raise NothingCorrected(number=number)
    return StepCorrected(number, corrected)


def _corrected(
    past: Past, number: int, was: Command | Begin, new: Command | Begin, referee: Referee
) -> Sequence[Event]:
    before, recorded = past.before(number), _latest(past, number)
    following = list(filter(_follows, recorded))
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
            return [
                delaying.delayed(before, list(before.each(tuple(sorted(who)))), delay, referee),
                *following,
            ]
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
    return [
        *recorded,
        *(e for e in following if getattr(e, "cause", None) is not Cause.OTHER_ACTION),
    ]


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
    return (
        IsARevision(number=number, of=revision.step)
        if isinstance(revision, StepCorrected | StepDeleted)
        else None
    )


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
    profile, old = checked_for(now, command.profile), _profile_of(before, joined)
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
            joined = replace(
                joined, numbers=(0,) if joined.numbers == (1,) else joined.numbers, group=None
            )
    elif size > len(joined.who):
        joined = _grown(now, joined, profile.name, size - len(joined.who), referee.headcount)
    new = command.completed(replace(joined, profile=profile), referee)
    unchanged = replace(new, heroes=joined.heroes, stood=joined.stood)
    return unchanged if [unchanged] == [*past.events(number)[:1]] else new


def _objection_to_removing(past: Past, number: int, who: Ids) -> Refusal | None:
    later = (played for played in past.played(since=number) if played.number != number)
    for played in later:
        for event in played.events:
            if (needed := _needed(event, frozenset(who))) is not None:
                return DealtWithSince(
                    name=played.before.combatants[needed].name, number=played.number
                )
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
    if len(now.combatants) + more > limits.COMBATANTS:
        raise TooManyCombatants(most=limits.COMBATANTS)
    numbers = tuple(number or 1 for number in joined.numbers)
    free = free_numbers(now, name, more + max(numbers))
    return replace(
        joined,
        who=(*joined.who, *map(Id, range(headcount + 1, headcount + 1 + more))),
        numbers=(*numbers, *[each for each in free if each > max(numbers)][:more]),
        group=joined.group or joined.who[0],
    )


def _rank(profile: Profile) -> tuple[str, int, bool]:
    return limits.key(profile.name), profile.base, profile.player


def actors(events: Sequence[Event]) -> Ids:
    return tuple(sorted(who for turn in events if isinstance(turn, TurnEvent) for who in turn.who))


def part_of(events: Sequence[Event], who: Ids) -> list[Event]:
    """Their turns, what they gave up by them, and their effects."""
    part: list[Event] = []
    for event in events:
        if isinstance(event, TurnEvent) and (
            theirs := tuple(each for each in event.who if each in who)
        ):
            part.append(replace(event, who=theirs))
        elif _doer(event) in who:
            part.append(event)
    return part


def _one_by_one(events: Sequence[Event], before: Fight) -> list[CarryOut | Revoke]:
    return [
        recall_turn(part_of(events, (actor,)), before, in_full=True) for actor in actors(events)
    ]


def _corrected_turn(
    before: Fight,
    played: Sequence[Event],
    command: CarryOut | Revoke,
    referee: Referee,
    number: int,
) -> tuple[Event, ...]:
    who = tuple(sorted(set(command.who)))
    if not who or not set(who) <= set(actors(played)):
        raise NotTheSameEntry(number=number)
    old = part_of(played, who)
    # The correction says whom the turn was really for, so that needs no ruling of its own.
    referee.grant(Ruling.NEW_TARGET)
    if set(mentioned(command)) <= {each for event in old for each in mentioned(event)}:
        referee.grant(Ruling.FALLEN_TARGET)
    as_played = [_as_played(actor, old, command) for actor in before.each(who)]
    new = part_of(command.taken(before.having(as_played), as_played, referee), who)
    if _outline(new) == _outline(old):
        turns = [event for event in played if _is_turn(event)]
    else:
        others = tuple(actor for actor in actors(played) if actor not in who)
        turns = [event for event in (*part_of(played, others), *new) if _is_turn(event)]
    effects = [event for event in played if isinstance(event, EffectEvent) and event.by not in who]
    effects += (event for event in new if isinstance(event, EffectEvent))
    following = (each for each in played if not (_is_turn(each) or isinstance(each, EffectEvent)))
    return (*turns, *sorted(effects, key=lambda event: event.by or 0), *following)


def _as_played(actor: Combatant, played: Sequence[Event], command: CarryOut | Revoke) -> Combatant:
    """What was carried out does not lapse for an earlier correction, and keeps its target."""
    done = (each for each in played if isinstance(each, ActionCarriedOut) and actor.id in each.who)
    turn, action = next(done, None), actor.turn.announcement
    if turn is None or action is None or isinstance(command, Revoke):
        return actor
    names_none = any(isinstance(each, Hit | Miss) and not each.targets for each in command.effects)
    if names_none and command.target is None:
        action = replace(action, target=turn.target)
    if action.target != turn.target:
        return replace(actor, turn=replace(actor.turn, interrupted=False))
    return replace(
        actor, turn=replace(actor.turn, announcement=action, despite_fall=True, interrupted=False)
    )


def _outline(events: Sequence[Event]) -> dict[Id, object]:
    turns = (event for event in events if isinstance(event, TurnEvent))
    return {who: (type(turn), getattr(turn, "target", None)) for turn in turns for who in turn.who}


def _is_turn(event: Event) -> bool:
    return isinstance(event, TurnEvent) or (
        isinstance(event, Interrupted) and event.cause in _OWN_DOING
    )


def _doer(event: Event) -> Id | None:
    if isinstance(event, Interrupted) and event.cause in _OWN_DOING:
        return event.whom
    return event.by if isinstance(event, EffectEvent) else None
