"""The GM's calls, which need no turn: standing, hiding, notes, house rules and the end."""

from ansage.rules import house_rules, limits
from ansage.rules.command import Command
from ansage.rules.events import (
    Event,
    FightEnded,
    Hid,
    HouseRuleSet,
    Narrated,
    Noted,
    PlayBegan,
    Revealed,
    StandingDeclared,
)
from ansage.rules.referee import Referee, named
from ansage.rules.refusals import Refusal
from ansage.rules.state import Fight, ids
from ansage.rules.values import Ids, Standing
from ansage.translatable import N_


class Declare(Command, frozen=True):
    recorded_as = StandingDeclared
    who: Ids
    standing: Standing

    def decide(self, fight: Fight, referee: Referee) -> list[Event]:
        combatants = named(fight, self.who)
        if who := ids(each for each in combatants if each.standing is not self.standing):
            return [StandingDeclared(who, self.standing)]
        raise AlreadyStanding(combatants[0].name, self.standing)


class Hide(Command, frozen=True):
    recorded_as = Hid
    who: Ids

    def decide(self, fight: Fight, referee: Referee) -> list[Event]:
        combatants = named(fight, self.who)
        if who := ids(each for each in combatants if not each.hidden):
            return [Hid(who)]
        raise AlreadyHidden(combatants[0].name)


class Reveal(Command, frozen=True):
    recorded_as = Revealed
    who: Ids

    def decide(self, fight: Fight, referee: Referee) -> list[Event]:
        combatants = named(fight, self.who)
        if who := ids(each for each in combatants if each.hidden):
            return [Revealed(who)]
        raise NotHidden(combatants[0].name)


class Note(Command, frozen=True):
    recorded_as = Noted
    works_after_the_end = True
    text: str
    about: int | None = None

    def decide(self, fight: Fight, referee: Referee) -> list[Event]:
        return [Noted(limits.required_text(self.text), self.about)]


class Tell(Command, frozen=True):
    recorded_as = Narrated
    works_after_the_end = True
    text: str

    def decide(self, fight: Fight, referee: Referee) -> list[Event]:
        return [Narrated(limits.required_text(self.text))]


class SetHouseRule(Command, frozen=True):
    recorded_as = HouseRuleSet
    name: str
    value: str

    def decide(self, fight: Fight, referee: Referee) -> list[Event]:
        return [HouseRuleSet(self.name, house_rules.checked(self.name, self.value))]


class Start(Command, frozen=True):
    recorded_as = PlayBegan

    def decide(self, fight: Fight, referee: Referee) -> list[Event]:
        if not fight.is_prepared:
            raise AlreadyStarted
        return [PlayBegan()]


class End(Command, frozen=True):
    recorded_as = FightEnded

    def decide(self, fight: Fight, referee: Referee) -> list[Event]:
        return [FightEnded()]


class AlreadyStarted(Refusal):
    sentence = N_("This fight has started already.")


class AlreadyStanding(Refusal):
    name: str
    standing: Standing

    def fitting_sentence(self) -> str:
        return {
            Standing.UP: N_("{name} is up already."),
            Standing.DOWN: N_("{name} is down already."),
            Standing.GONE: N_("{name} has left already."),
        }[self.standing]


class AlreadyHidden(Refusal):
    sentence = N_("{name} is hidden already.")
    name: str


class NotHidden(Refusal):
    sentence = N_("{name} is not hidden.")
    name: str
