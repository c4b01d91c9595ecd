"""Which heroes a fight still lacks, and how they come in: as their last fight left them."""

from collections.abc import Iterable, Sequence

from ansage.campaign.campaign import Campaign
from ansage.history.history import History
from ansage.rules.command import Command
from ansage.rules.events import Joined, PartyCalled
from ansage.rules.joining import Join
from ansage.rules.limits import key
from ansage.rules.party import CallParty, Hero, updates
from ansage.rules.profile import Profile
from ansage.rules.state import Combatant, Fight
from ansage.rules.values import Id


def due(campaign: Campaign) -> list[Hero]:
    """Whom the open fight should bring in or up to date, while it is only prepared.

    Once it has heroes, those who were in the party then and did not join are left out on purpose.
    """
    history = campaign.history
    if not history.line or not history.fight.is_prepared or campaign.variation:
        return []
    party = campaign.party.heroes()
    absent = [hero for hero in party if not hero.in_fight(history.fight)]
    wanted = (*campaign.party.not_left_out(absent, campaign.number), *out_of_date(history, party))
    return [hero for hero in party if hero in wanted]


def out_of_date(history: History, party: Sequence[Hero]) -> list[Hero]:
    """Wounds and rests that the GM has given them in this fight since are meant."""
    brought: dict[Id, Combatant] = {}
    for played in history.past().played():
        for event in played.events:
            if isinstance(event, Joined | PartyCalled):
                who = event.who if isinstance(event, Joined) else event.present
                brought |= {each.id: each for each in played.after.each(who)}
    return [
        hero
        for hero in party
        if (now := hero.in_fight(history.fight))
        and all(list(updates(each, hero)) for each in (now, brought[now.id]))
    ]


def yet_to_join(fight: Fight, profiles: Iterable[Profile]) -> list[Profile]:
    """Without the player characters who are in the fight already."""
    present = {key(combatant.name) for combatant in fight.cast}
    return [each for each in profiles if not (each.player and key(each.name) in present)]


def from_roster(campaign: Campaign, chosen: Sequence[Profile]) -> list[Command]:
    """Heroes of the party come as they stand, with their wounds and conditions."""
    heroes = dict.fromkeys(hero_for(campaign, each) for each in chosen if each.player)
    others = [Join(each) for each in chosen if not each.player]
    return [CallParty(tuple(heroes)), *others] if heroes else [*others]


def hero_for(campaign: Campaign, listed: Profile) -> Hero:
    party = (each.hero for each in campaign.party.members())
    return next((hero for hero in party if key(listed.name) in hero.keys), Hero(listed))
