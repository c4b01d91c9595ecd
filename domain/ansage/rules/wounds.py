"""Damage, what it interrupts, and healing."""

from ansage.rules import limits, sustaining
from ansage.rules.command import Command
from ansage.rules.events import Damaged, Event, Healed
from ansage.rules.referee import Referee
from ansage.rules.state import Fight
from ansage.rules.values import Cause, Id


class Damage(Command, frozen=True):
    recorded_as = Damaged
    whom: Id
    amount: int

    def decide(self, fight: Fight, referee: Referee) -> list[Event]:
        return damage(fight, self.whom, self.amount)


class Heal(Command, frozen=True):
    recorded_as = Healed
    whom: Id
    amount: int

    def decide(self, fight: Fight, referee: Referee) -> list[Event]:
        return [Healed(self.whom, limits.number(self.amount))]


def damage(fight: Fight, whom: Id, amount: int, by: Id | None = None) -> list[Event]:
    events: list[Event] = [Damaged(whom, limits.number(amount), by)]
    if amount and fight.rules.damage_interrupts == "always":
        events += sustaining.losses([fight.combatants[whom]], Cause.DAMAGE)
    return events
