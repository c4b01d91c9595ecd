"""Whom the players have seen, and under which name.

They count namesakes as they come to see them, so their numbers have no gap for anyone unseen. A
number is given once and then kept. They see nobody while the fight is being prepared.
"""

from collections.abc import Iterator
from itertools import count

from msgspec.structs import replace

from ansage.rules import events
from ansage.rules.limits import key
from ansage.rules.state import Combatant, Fight, Sighting, numbered
from ansage.rules.values import Id, Standing

_CHANGING_THE_SIGHT = (
    events.Joined | events.Arrived | events.Revealed | events.StandingDeclared | events.TraitsSet
)


def sighted(fight: Fight, event: events.Event) -> Fight:
    """The fight after that event, with whoever it has brought into sight."""
    if fight.sightings is None:
        if not _opens(event, fight) or fight.is_prepared:
            return fight
        return replace(fight, sightings=sightings(fight), opening=fight.combatants)
    if isinstance(event, _CHANGING_THE_SIGHT):
        return replace(fight, sightings=_with_new(fight.sightings, fight, fight.clock))
    return fight


def sightings(fight: Fight) -> tuple[Sighting, ...]:
    """Of a fight in preparation, those that it would open with."""
    return _with_new((), fight, 0) if fight.sightings is None else fight.sightings


def own_name(combatant: Combatant) -> str:
    """That of a member who was renamed within its group."""
    is_own = not combatant.is_numbered and combatant.name != combatant.profile.name
    return combatant.name if is_own else ""


def _opens(event: events.Event, fight: Fight) -> bool:
    """A hidden roll starts the fight for the GM alone."""
    match event:
        case events.InitiativeRolled(who) | events.Surprised(who):
            return not all(each.hidden for each in fight.each(who))
        case events.Shouted(by):
            return not fight.combatants[by].hidden
    return isinstance(event, events.PlayBegan | events.RoundBegan | events.FightEnded)


def _with_new(known: tuple[Sighting, ...], fight: Fight, at: int) -> tuple[Sighting, ...]:
    place = {each.who: index for index, each in enumerate(known)}
    in_sight = [
        each
        for each in fight.cast
        if not each.hidden and (each.id in place or each.standing is not Standing.GONE)
    ]
    # A hero keeps their name, even if a double bears it as an alias.
    in_sight.sort(key=lambda each: (not each.profile.player, place.get(each.id, len(known))))
    given = {(each.who, key(each.name)) for each in known}
    last = {key(each.name): each.number for each in known}
    bearers = {name: each.who for each in known for name in _spellings(each.name, each.number)}
    new = []
    for who, name in ((each.id, name) for each in in_sight for name in _names(each)):
        if (who, key(name)) not in given:
            number = _free_number(bearers, who, name, last.get(key(name), 0) + 1)
            new.append(Sighting(who, name, number, at))
            last[key(name)] = number
            bearers |= dict.fromkeys(_spellings(name, number), who)
    return (*known, *new)


def _names(combatant: Combatant) -> Iterator[str]:
    if combatant.profile.alias:
        yield combatant.profile.alias
        return
    # Whoever was renamed in plain view still counts among the group.
    if not (own_name(combatant) and combatant.revealed_at):
        yield combatant.profile.name
    yield from filter(None, [own_name(combatant)])


def _free_number(bearers: dict[str, Id], who: Id, name: str, least: int) -> int:
    return next(
        number
        for number in count(least)
        if all(bearers.get(each, who) == who for each in _spellings(name, number))
    )


def _spellings(name: str, number: int) -> tuple[str, ...]:
    """The first of a name may go without its number."""
    return (key(numbered(name, number)), *([key(name)] if number == 1 else []))
