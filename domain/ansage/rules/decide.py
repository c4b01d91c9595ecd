"""From a command to its events, or to a refusal."""

from ansage.rules.command import Command
from ansage.rules.dice import Throw
from ansage.rules.events import Event
from ansage.rules.evolve import fold
from ansage.rules.referee import FightIsOver, Referee
from ansage.rules.settle import settle
from ansage.rules.state import Fight
from ansage.rules.values import Phase


def decide(
    fight: Fight, command: Command, throw: Throw, *, overrule: bool = False, headcount: int
) -> tuple[Event, ...]:
    """All events of one step: what was asked for, any rulings, and what follows by itself."""
    if fight.phase is Phase.ENDED and not command.works_after_the_end:
        raise FightIsOver
    referee = Referee(overrule=overrule, throw=throw, headcount=headcount)
    events = (*command.decide(fight, referee), *referee.rulings)
    return (*events, *settle(fold(fight, events)))
