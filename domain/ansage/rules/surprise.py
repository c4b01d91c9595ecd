"""Being caught by surprise, and so sitting the round out."""

from ansage.rules.command import Command
from ansage.rules.events import Event, Surprised
from ansage.rules.referee import Referee, up
from ansage.rules.refusals import Refusal
from ansage.rules.state import Fight, ids
from ansage.rules.values import Ids
from ansage.translatable import N_


class Surprise(Command, frozen=True):
    recorded_as = Surprised
    who: Ids

    def decide(self, fight: Fight, referee: Referee) -> list[Event]:
        named = up(fight, self.who)
        if rolled := next((each for each in named if each.turn.rolled is not None), None):
            raise TooLateForSurprise(rolled.name)
        if not (who := ids(each for each in named if not each.turn.surprised)):
            raise AlreadySurprised(named[0].name)
        if all(each.id in who or each.turn.surprised for each in fight.cast if each.is_up):
            raise EveryoneSurprised
        return [Surprised(who)]


class TooLateForSurprise(Refusal):
    sentence = N_("{name} has rolled already, and surprise comes before the roll. Undo that first.")
    name: str


class AlreadySurprised(Refusal):
    sentence = N_("{name} is surprised already.")
    name: str


class EveryoneSurprised(Refusal):
    sentence = N_("Then nobody would act in this round. Add those who do the surprising first.")
