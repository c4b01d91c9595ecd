"""Correcting who joined: their values, how many they were, or that they joined at all."""

from msgspec.structs import replace

from ansage.history.past import Past
from ansage.history.refusals import DealtWithSince, FollowsItsGroup
from ansage.rules import limits
from ansage.rules.changes import NameTaken
from ansage.rules.events import Event, GroupRollTaken, Joined, Missed
from ansage.rules.evolve_traits import arrivals
from ansage.rules.joining import Join, TooManyCombatants, checked_for, free_numbers
from ansage.rules.mentions import mentioned, without
from ansage.rules.profile import Profile
from ansage.rules.referee import Referee
from ansage.rules.state import Fight, ids
from ansage.rules.values import Id, Ids


def profile_of(before: Fight, joined: Joined) -> Profile:
    """Reinforcements follow what was corrected about their group."""
    return next(arrivals(before, joined)).profile


def corrected(past: Past, number: int, joined: Joined, command: Join, referee: Referee) -> Joined:
    before, now = past.before(number), past.last.fight
    profile, old = checked_for(now, command.profile), profile_of(before, joined)
    if joined.group not in (None, joined.who[0]):
        if _rank(profile) != _rank(old):
            raise FollowsItsGroup(old.name)
        was = joined.profile
        profile = replace(profile, name=was.name, base=was.base, player=was.player)
    elif limits.key(profile.name) != limits.key(old.name):
        others = (each for each in now.cast if each.slot != joined.who[0])
        if any(limits.key(each.profile.name) == limits.key(profile.name) for each in others):
            raise NameTaken(profile.name)
        joined = joined if joined.group else replace(joined, numbers=(0,))
    size = 1 if command.members is None else limits.number(command.members, least=1)
    everyone = joined.who
    if size < len(joined.who):
        if refusal := objection_to_removing(past, number, joined.who[size:]):
            raise refusal
        joined = replace(joined, who=joined.who[:size], numbers=joined.numbers[:size])
        if command.members is None and set(ids(now.members(joined.who[0]))) == set(everyone):
            joined = replace(
                joined, numbers=(0,) if joined.numbers == (1,) else joined.numbers, group=None
            )
    elif size > len(joined.who):
        joined = _grown(now, joined, profile.name, size - len(joined.who), referee.headcount)
    new = replace(joined, profile=profile)
    return new if [new] == [*past.events(number)[:1]] else command.with_heroes(new)


def objection_to_removing(past: Past, number: int, who: Ids) -> DealtWithSince | None:
    later = (played for played in past.played(since=number) if played.number != number)
    for played in later:
        for event in played.events:
            if (needed := _needed(event, frozenset(who))) is not None:
                return DealtWithSince(played.before.combatants[needed].name, played.number)
    return None


def _needed(event: Event, gone: frozenset[Id]) -> Id | None:
    """One of them without whom the event would be another. What a group did as one, stays."""
    rest = without(event, gone)
    if isinstance(event, GroupRollTaken):
        return None
    if isinstance(event, Missed):
        # Its turn is an event too, and is the obstacle if it missed alone.
        return event.whom if event.whom in gone else None
    if not getattr(rest, "who", True):
        rest = event
    return next((each for each in mentioned(rest) if each in gone), None)


def _grown(now: Fight, joined: Joined, name: str, more: int, headcount: int) -> Joined:
    if len(now.combatants) + more > limits.COMBATANTS:
        raise TooManyCombatants(limits.COMBATANTS)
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
