"""What a prepared fight can take over from another, and what it still lacks."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from msgspec.structs import replace

from ansage.history import progress
from ansage.history.history import History
from ansage.rules.events import Joined, Noted, PartyCalled
from ansage.rules.joining import Join
from ansage.rules.limits import key
from ansage.rules.party import Hero, updates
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
    """Those made before the first roll, by their step."""
    past = history.past()
    first = progress.first_played(past)
    return {
        number: event.text
        for number in range(1, first.number if first else past.last.number + 1)
        for event in past.events(number)
        if isinstance(event, Noted) and event.about is None
    }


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


def _joins(combatants: Iterable[tuple[Combatant, Profile]]) -> list[Join]:
    """Members of a group who are alike join together."""
    runs = groupby(combatants, key=lambda pair: (pair[0].group, pair[0].slot, pair[1]))
    return [
        Join(profile, len(list(run)) if group else None) for (group, _slot, profile), run in runs
    ]
