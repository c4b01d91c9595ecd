"""What a new fight can take over from another, and trying its entries before they are saved."""

from collections.abc import Iterable
from itertools import groupby

from msgspec.structs import replace

from ansage.history.entries import Entry
from ansage.history.history import History
from ansage.history.plan import plan
from ansage.rules.joining import Join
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


def rehearse(entries: Iterable[Entry]) -> None:
    """Raises what the entries of a new fight would, so that none is left half made."""
    history = History()
    for entry in entries:
        history.adopt(plan(history, entry, throw=lambda sides: sides, at=""))


def _joins(combatants: Iterable[tuple[Combatant, Profile]]) -> list[Join]:
    """Members of a group who are alike join together."""
    runs = groupby(combatants, key=lambda pair: (pair[0].group, pair[0].slot, pair[1]))
    return [
        Join(profile, len(list(run)) if group else None) for (group, _slot, profile), run in runs
    ]
