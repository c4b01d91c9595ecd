"""What a prepared fight can take over from another, and what it still lacks."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, zip_longest

from msgspec.structs import replace

from ansage.campaign.campaign import Campaign
from ansage.history import progress
from ansage.history.entries import Correct, Entry, Strike
from ansage.history.history import History
from ansage.history.plan import plan
from ansage.rules import limits
from ansage.rules.calls import Note
from ansage.rules.command import Command
from ansage.rules.events import Joined, Noted, PartyCalled
from ansage.rules.joining import Join
from ansage.rules.limits import key
from ansage.rules.party import CallParty, Hero, updates
from ansage.rules.profile import PARTY, Profile
from ansage.rules.state import Combatant, Fight
from ansage.rules.values import Id


def opponents(history: History) -> list[Join]:
    """Unhurt, and as they were prepared or as they came in later."""
    fresh: dict[Id, Combatant] = {}
    for played in history.past().played():
        after = played.after
        fresh |= {each.id: each for each in after.cast if after.is_prepared or each.id not in fresh}
    return _joins(
        (each, replace(each.profile, wounds=0, hidden=each.hidden))
        for each in fresh.values()
        if not each.profile.player and each.side != PARTY
    )


def allies(fight: Fight) -> list[Join]:
    """Those who are still up, with their wounds."""
    standing = (each for each in fight.cast if each.is_up and each.side == PARTY)
    return _joins((each, each.profile_to_go) for each in standing if not each.profile.player)


def notes(history: History) -> dict[int, str]:
    """Those made before the first roll, or later on the title, by their step."""
    past = history.past()
    first = progress.first_played(past)
    return {
        number: event.text
        for number in past.numbers
        for event in past.events(number)
        if isinstance(event, Noted)
        if event.about == 1 or (event.about is None and not (first and number > first.number))
    }


def renoted(history: History, lines: Iterable[str]) -> Iterator[Entry]:
    """What it takes for the notes to read as these lines."""
    typed = filter(None, (limits.text(line, limits.TEXT) for line in lines))
    past, old = history.past(), notes(history)
    for step, text in zip_longest(old, typed):
        if step is None:
            yield Note(text, None if history.fight.is_prepared else 1)
        elif text is None:
            yield Strike(step)
        elif text != old[step]:
            (about,) = (each.about for each in past.events(step) if isinstance(each, Noted))
            yield Correct(step, Note(text, about))


def rehearse(entries: Iterable[Entry]) -> None:
    """Raises what the entries of a new fight would, so that none is left half made."""
    history = History()
    for entry in entries:
        history.adopt(plan(history, entry, throw=lambda sides: sides, at=""))


def due(campaign: Campaign) -> list[Hero]:
    """Whom the open fight should bring in or up to date, while it is only prepared.

    Once it has heroes, those who were in the party then and did not join are left out on purpose.
    """
    history = campaign.history
    if not history.line or not history.fight.is_prepared or campaign.variation:
        return []
    party = campaign.party.heroes()
    absent = missing(history, party)
    wanted = (*campaign.party.not_left_out(absent, campaign.number), *out_of_date(history, party))
    return [hero for hero in party if hero in wanted]


def missing(history: History, party: Sequence[Hero]) -> list[Hero]:
    return [hero for hero in party if not hero.in_fight(history.fight)]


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


def _joins(combatants: Iterable[tuple[Combatant, Profile]]) -> list[Join]:
    """Members of a group who are alike join together."""
    runs = groupby(combatants, key=lambda pair: (pair[0].group, pair[0].slot, pair[1]))
    return [
        Join(profile, len(list(run)) if group else None) for (group, _slot, profile), run in runs
    ]
