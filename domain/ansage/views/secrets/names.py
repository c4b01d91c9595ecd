"""Whom the players see at one moment, and what they call each."""

from collections import Counter
from collections.abc import Mapping

from msgspec import Struct

from ansage.rules.limits import key
from ansage.rules.sightings import own_name, sightings
from ansage.rules.state import Fight, Sighting, numbered
from ansage.rules.values import Id


class Known(Struct, frozen=True):
    """A combatant as the players know it."""

    name: str
    kind: str
    """What it shares with its namesakes."""
    number: int
    is_disguised: bool
    seen_at: int


def known_cast(then: Fight, now: Fight) -> Mapping[Id, Known]:
    """Without whoever was hidden then, is hidden now, or had not come into sight.

    Today's alias holds for the whole past. One that was lifted holds for its own time.
    """
    seen_as: dict[Id, dict[str, Sighting]] = {}
    for sighting in sightings(now):
        seen_as.setdefault(sighting.who, {})[key(sighting.name)] = sighting
    mates = Counter((now.combatants[who].slot, name) for who in seen_as for name in seen_as[who])
    were_seen = {each.who for each in then.sightings or ()}
    cast = {}
    for combatant in then.cast:
        today, names = now.find(combatant.id), seen_as.get(combatant.id)
        if combatant.hidden or not today or today.hidden or today.profile.reserve or not names:
            continue
        first = next(iter(names.values()))
        if first.at and combatant.id not in were_seen:
            continue
        alias = today.profile.alias or combatant.profile.alias
        kind, own = alias or combatant.profile.name, "" if alias else own_name(combatant)
        if key(kind) not in names and key(own) not in names:
            # It went by that name only while the fight was being prepared.
            kind, own = first.name, ""
        number = names[key(kind)].number if key(kind) in names else 0
        # A lone "Ghoul 1" would promise a second.
        number = 0 if number == mates[today.slot, key(kind)] == 1 else number
        name = numbered(kind, number)
        if mine := names.get(key(own)):
            name = own if mine.number == 1 else numbered(own, mine.number)
        cast[combatant.id] = Known(name, kind, number, bool(alias), first.at)
    return cast


def other_names(fight: Fight) -> dict[Id, str]:
    """What the players call those whom the GM calls otherwise."""
    cast = known_cast(fight, fight).items()
    return {who: known.name for who, known in cast if known.name != fight.combatants[who].name}
