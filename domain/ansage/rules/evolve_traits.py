"""How combatants come to have their traits: by joining, and by a change in play."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from ansage.rules.events import Joined, TraitsSet
from ansage.rules.hero import NO_HERO
from ansage.rules.state import Combatant, Fight, numbered


def arrivals(fight: Fight, event: Joined) -> Iterator[Combatant]:
    profile, leader = event.profile, fight.find(event.group)
    if leader:
        # A group has one rank, even after its first members' data were corrected.
        shared, mates = leader.profile, [each.profile for each in fight.members(leader.slot)]
        profile = replace(profile, name=shared.name, base=shared.base, player=shared.player)
        for field in ("side", "alias"):
            if not getattr(profile, field) and len({getattr(each, field) for each in mates}) == 1:
                profile = replace(profile, **{field: getattr(shared, field)})
    hp = None if profile.hp is None else profile.hp - profile.wounds
    heroes = event.heroes or (NO_HERO,) * len(event.who)
    for new, number, hero in zip(event.who, event.numbers, heroes, strict=True):
        yield Combatant(
            new,
            numbered(profile.name, number),
            profile,
            number,
            event.group,
            hp,
            profile.hidden,
            extra_hp=profile.extra_hp,
            next_base=leader.next_base if leader else None,
            hero=hero,
        )


def changed(fight: Fight, event: TraitsSet) -> Iterator[Combatant]:
    """A group's name and base hold for all its members, whoever the event names."""
    slots = {each.slot for each in fight.each(event.who)}
    rolled = {each.slot for each in fight.cast if each.turn.rolled is not None}
    values: dict[str, Any] = dict(event.values)
    name, base, wounds = (values.pop(field, None) for field in ("name", "base", "wounds"))
    for combatant in fight.cast:
        if combatant.slot not in slots:
            continue
        if combatant.id in event.who:
            combatant = replace(
                _having(combatant, values, wounds), hero=event.hero or combatant.hero
            )
        if base is not None and combatant.slot in rolled:
            combatant = replace(combatant, next_base=base)
        elif base is not None:
            combatant = replace(combatant, profile=replace(combatant.profile, base=base))
        if name and len(event.who) > 1:
            own = numbered(name, combatant.number) if combatant.is_numbered else combatant.name
            combatant = replace(combatant, name=own, profile=replace(combatant.profile, name=name))
        elif name and combatant.id in event.who:
            combatant = replace(combatant, name=name)
            if not combatant.group:
                combatant = replace(
                    combatant, number=0, profile=replace(combatant.profile, name=name)
                )
        yield combatant


def _having(combatant: Combatant, values: dict[str, Any], wounds: int | None) -> Combatant:
    profile, extra_hp = (
        replace(combatant.profile, **values),
        values.get("extra_hp", combatant.extra_hp),
    )
    combatant = replace(combatant, profile=profile, extra_hp=extra_hp)
    if "hp" not in values or profile.hp is None:
        return combatant
    if wounds is None and combatant.hp is not None:
        return combatant.at(min(combatant.hp, profile.hp))
    return combatant.at(profile.hp - (wounds or 0))
