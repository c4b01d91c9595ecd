"""Looking after the party between fights: what to enter, and where."""

from collections.abc import Iterator, Sequence

from ansage.campaign.roster import Roster
from ansage.rules.changes import SetTraits
from ansage.rules.command import Command
from ansage.rules.conditions import Unmark
from ansage.rules.effects import Apply, Mark
from ansage.rules.party import Hero, Rest
from ansage.rules.profile import for_roster
from ansage.rules.state import Fight


def rest(last_played: Fight, heroes: Sequence[Hero], amount: int | None = None) -> Rest:
    found = [(hero, hero.in_fight(last_played)) for hero in heroes]
    present = tuple(combatant.id for _hero, combatant in found if combatant)
    return Rest(present, tuple(hero.name for hero, combatant in found if not combatant), amount)


def save_values(roster: Roster, was: Hero, now: Hero) -> bool:
    """Whether any has changed."""
    before, after = for_roster(was.profile), for_roster(now.profile)
    if before != after:
        # First as they stood: an emptied value wins over a fight only if the roster had one.
        roster.save([before])
        roster.save([after])
    return before != after


def treatment(last_fight: Fight, was: Hero, now: Hero) -> Iterator[Command]:
    """Wounds and conditions are entered into the hero's last fight."""
    if (combatant := was.in_fight(last_fight)) is None:
        return
    who = (combatant.id,)
    if now.profile.hp is not None and now.profile.wounds != was.profile.wounds:
        yield SetTraits(who, {"hp": now.profile.hp, "wounds": now.profile.wounds})
    yield from (Unmark(*who, each.text) for each in was.conditions if each not in now.conditions)
    yield from (
        Apply((Mark(who, new.text),)) for new in now.conditions if new not in was.conditions
    )
