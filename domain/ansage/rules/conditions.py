"""Lifting a condition. Marking one is an effect."""

from ansage.rules import limits
from ansage.rules.command import Command
from ansage.rules.events import ConditionRemoved, Event
from ansage.rules.referee import Referee
from ansage.rules.refusals import Refusal
from ansage.rules.state import Fight
from ansage.rules.values import Id
from ansage.translatable import N_


class Unmark(Command, frozen=True):
    recorded_as = ConditionRemoved
    works_after_the_end = True
    whom: Id
    text: str

    def decide(self, fight: Fight, referee: Referee) -> list[Event]:
        bearer, text = fight.combatants[self.whom], limits.text(self.text, limits.NAME)
        if condition := bearer.condition(text):
            return [ConditionRemoved(bearer.id, condition.text)]
        raise NoSuchCondition(bearer.name, text, tuple(each.text for each in bearer.conditions))


class NoSuchCondition(Refusal):
    name: str
    text: str
    conditions: tuple[str, ...]

    def fitting_sentence(self) -> str:
        if self.conditions:
            return N_("{name} is not marked “{text}”, but: {conditions}.")
        return N_("{name} has no conditions.")
