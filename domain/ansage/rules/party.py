"""Bringing the campaign's party into a fight, and resting it."""

from collections.abc import Iterator

from ansage.rules import limits
from ansage.rules.changes import check_names
from ansage.rules.command import Command
from ansage.rules.events import ConditionMarked, Event, PartyCalled, Rested
from ansage.rules.evolve import fold
from ansage.rules.hero import Hero, HeroId
from ansage.rules.joining import Join
from ansage.rules.referee import Referee
from ansage.rules.refusals import Refusal
from ansage.rules.state import Fight
from ansage.rules.values import Id, Ids
from ansage.translatable import N_


class CallParty(Command, frozen=True):
    """Those who are missing join, and the others stay as they are."""

    recorded_as = PartyCalled
    heroes: tuple[Hero, ...]

    def decide(self, fight: Fight, referee: Referee) -> list[Event]:
        if not self.heroes:
            raise NoParty
        events: list[Event] = []
        present: list[Id] = []
        for hero in self.heroes:
            if combatant := fight.hero(hero.id):
                present.append(combatant.id)
                continue
            joined = Join(hero.profile, hero=hero.id).decide(fight, referee)
            referee.headcount += 1
            joined += marks(hero, Id(referee.headcount))
            events, fight = events + joined, fold(fight, joined)
        check_names(fight)
        return [PartyCalled(tuple(present)), *events]


def marks(hero: Hero, bearer: Id) -> Iterator[ConditionMarked]:
    """The conditions that a hero comes in with."""
    for each in hero.conditions:
        yield ConditionMarked(bearer, each.text, None, None, each.damage, each.heal, each.secret)


class Rest(Command, frozen=True):
    """Without an amount it heals fully and lifts all conditions."""

    recorded_as = Rested
    works_after_the_end = True
    present: Ids
    absent: tuple[str, ...] = ()
    amount: int | None = None
    heroes: tuple[HeroId, ...] = ()

    def decide(self, fight: Fight, referee: Referee) -> list[Event]:
        if not (self.present or self.absent):
            raise NoParty
        amount = None if self.amount is None else limits.number(self.amount)
        return [Rested(tuple(sorted(set(self.present))), self.absent, amount, self.heroes)]


class NoParty(Refusal):
    sentence = N_(
        "The campaign has no party yet. Add player characters to a fight or to the roster."
    )
