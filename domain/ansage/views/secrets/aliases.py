"""The names that players see in place of real ones."""

from collections import Counter
from collections.abc import Mapping
from typing import TypeAlias

from ansage.rules.limits import key
from ansage.rules.state import Combatant, Fight, numbered
from ansage.rules.values import Id

Aliases: TypeAlias = Mapping[Id, tuple[str, int]]
"""Each with the number that goes behind it, or 0."""


def aliases(then: Fight, now: Fight, unseen: frozenset[Id]) -> Aliases:
    """Today's alias holds for the whole past. One that was lifted holds for its own time."""

    def alias(combatant: Combatant) -> str:
        return (now.find(combatant.id) or combatant).profile.alias or combatant.profile.alias

    seen = [each for each in then.cast if each.id not in unseen]
    aliased = [each for each in seen if alias(each)]
    if not aliased:
        return {}
    taken = {key(each.name) for each in seen if not alias(each)}
    sharing = Counter((each.slot, alias(each)) for each in aliased)
    found = {}
    for combatant in aliased:
        name = alias(combatant)
        number = combatant.number if sharing[combatant.slot, name] > 1 else 0
        while key(numbered(name, number)) in taken:
            number = max(number, 1) + 1
        taken.add(key(numbered(name, number)))
        found[combatant.id] = (name, number)
    return found
