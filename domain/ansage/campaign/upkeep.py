"""Looking after the party between fights: what to enter, and where."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from ansage.campaign.campaign import Campaign
from ansage.campaign.party import Member
from ansage.campaign.roster import Roster
from ansage.rules.changes import NameTaken, SetTraits
from ansage.rules.command import Command
from ansage.rules.conditions import Unmark
from ansage.rules.effects import Apply, Mark
from ansage.rules.limits import key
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
    if before == after:
        return False
    # First as they stood: an emptied value wins over a fight only if the roster had one.
    roster.save([replace(before, name=after.name)])
    roster.save([after])
    if was.key != now.key:
        if roster.retired_at(was.name):
            roster.retire(now.name)
            roster.call_back(was.name)
        roster.remove(was.name)
    return True


def check_name(campaign: Campaign, name: str, of: Hero | None = None) -> None:
    """Nobody else in the party or the roster may go by it."""
    others = (each.hero for each in campaign.party.members() if each.hero != of)
    taken = {each for hero in others for each in hero.keys}
    taken |= {key(each.name) for each in campaign.roster.entries()}
    if key(name) in taken - {of and of.key}:
        raise NameTaken(name)


def renaming(campaign: Campaign, member: Member, name: str) -> dict[int, SetTraits]:
    """For the hero's last fight and the prepared ones. Raises if any of them would refuse."""
    if name == member.hero.name:
        return {}
    check_name(campaign, name, member.hero)
    prepared = (each.number for each in campaign.fights() if each.state == "prepared")
    entries: dict[int, SetTraits] = {}
    for number in filter(None, (member.fight, *prepared)):
        if combatant := member.hero.in_fight(campaign.read_fight(number).fight):
            entries[number] = SetTraits((combatant.id,), {"name": name})
            campaign.plan(entries[number], fight=number)
    return entries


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
