"""Conditions, such as bleeding."""

from ansage.rules import limits
from ansage.rules.command import Command
from ansage.rules.events import ConditionMarked, ConditionRemoved, Event
from ansage.rules.referee import Referee
from ansage.rules.refusals import Refusal
from ansage.rules.state import Fight
from ansage.rules.values import Id
from ansage.translatable import N_


class Mark(Command, frozen=True):
    recorded_as = ConditionMarked
    whom: Id
    text: str
    rounds: int | None = None

    def decide(self, fight: Fight, referee: Referee) -> list[Event]:
        rounds = None if self.rounds is None else limits.number(self.rounds, least=1)
        return [ConditionMarked(self.whom, limits.required_text(self.text, limits.NAME), rounds)]


class Unmark(Command, frozen=True):
    recorded_as = ConditionRemoved
    whom: Id
    text: str

    def decide(self, fight: Fight, referee: Referee) -> list[Event]:
        bearer, text = fight.combatants[self.whom], limits.text(self.text, limits.NAME)
        for condition in bearer.conditions:
            if limits.key(condition.text) == limits.key(text):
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
