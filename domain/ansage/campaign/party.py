"""The party that a new fight starts from."""

from collections.abc import Iterable

from msgspec.structs import replace

from ansage.campaign.campaign import Campaign
from ansage.rules.limits import key
from ansage.rules.profile import Profile
from ansage.rules.state import Fight


def yet_to_join(fight: Fight, profiles: Iterable[Profile]) -> list[Profile]:
    """Without the player characters who are in the fight already."""
    present = {key(combatant.name) for combatant in fight.cast}
    return [each for each in profiles if not (each.player and key(each.name) in present)]


def last_party(campaign: Campaign) -> list[Profile]:
    """The player characters with their wounds, from the open fight or the last that has any."""
    others = (number for number in range(campaign.newest, 0, -1) if number != campaign.number)
    fight = campaign.history.fight
    while not any(combatant.profile.player for combatant in fight.cast):
        if (number := next(others, None)) is None:
            return []
        fight = campaign.read_fight(number).fight
    return [
        replace(
            combatant.profile,
            name=combatant.name,
            hidden=False,
            wounds=(combatant.profile.hp or 0) - (combatant.hp or 0),
        )
        for combatant in fight.cast
        if combatant.profile.player
    ]
