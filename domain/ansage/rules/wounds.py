"""Damage, and what it interrupts."""

from ansage.rules import limits, sustaining
from ansage.rules.events import Damaged, Event
from ansage.rules.state import Fight
from ansage.rules.values import Cause, Id


def damage(fight: Fight, whom: Id, amount: int, by: Id | None = None) -> list[Event]:
    events: list[Event] = [Damaged(whom, limits.number(amount), by)]
    if amount and fight.rules.damage_interrupts == "always":
        events += sustaining.losses([fight.combatants[whom]], Cause.DAMAGE)
    return events
