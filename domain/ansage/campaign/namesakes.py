"""Heroes are known by their names from fight to fight, so a renamed one has several."""

from collections import defaultdict
from collections.abc import Collection, Mapping

from ansage.history.history import History
from ansage.history.step import Step
from ansage.rules.events import Joined, TraitsSet
from ansage.rules.limits import key
from ansage.rules.values import Id


def names_borne(history: History) -> dict[Id, set[str]]:
    """All that each player character has been called in this fight, also before a correction."""
    names: dict[Id, set[str]] = defaultdict(set)
    past = history.past()
    for step in filter(may_name_a_hero, map(past.step, past.numbers)):
        for each in step.fight.cast:
            if each.profile.player:
                names[each.id].add(key(each.name))
    return names


def may_name_a_hero(step: Step) -> bool:
    return bool(step.revision) or any(isinstance(each, Joined | TraitsSet) for each in step.events)


def gathered(heroes: Collection[str], loose: Mapping[str, set[str]]) -> dict[str, set[str]]:
    """Each hero with the loose names that lead to them, by the other names that their bearer had.

    Of heroes who have only loose names and lead to each other, the later one remains.
    """
    found: dict[str, set[str]] = {}
    taken: set[str] = set()
    firm = (each for each in heroes if each not in loose)
    for hero in (each for each in (*firm, *reversed([*heroes])) if each not in taken):
        found[hero], more = set(), {hero}
        while more:
            found[hero] |= more
            taken |= more
            more = {name for name, others in loose.items() if others & more} - taken
    return found
