"""What conditions do over time. It follows from them, so it is worked out and not stored."""

from collections.abc import Iterator

from ansage.rules.events import Damaged, Event, Healed, RoundBegan, TurnEvent
from ansage.rules.state import Combatant, Condition, Fight


def recurring(fight: Fight) -> Iterator[Damaged | Healed]:
    """In the order marked, for as long as the bearer is up."""
    for bearer in fight.cast:
        for condition in bearer.conditions:
            if bearer.is_up and condition.damage:
                yield Damaged(bearer.id, condition.damage, condition.by, condition=condition.text)
                bearer = bearer.hurt(condition.damage)
            elif bearer.is_up and condition.heal:
                yield Healed(bearer.id, condition.heal, condition.by, condition=condition.text)
                bearer = bearer.healed(condition.heal)


def expired(event: Event, before: Fight, after: Fight) -> Iterator[tuple[Combatant, Condition]]:
    """The conditions that ran out with this turn or round, and their bearers."""
    if isinstance(event, TurnEvent | RoundBegan):
        for bearer in (each for each in before.cast if each.conditions):
            left = after.combatants[bearer.id].conditions
            yield from ((bearer, each) for each in bearer.conditions if each not in left)
