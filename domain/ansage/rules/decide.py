"""From a command to its events, or to a refusal."""

from collections.abc import Sequence
from typing import assert_never

from ansage.rules import (
    acting,
    announcing,
    calls,
    delaying,
    initiative,
    joining,
    limits,
    shouting,
    sustaining,
    wounds,
)
from ansage.rules import commands as do
from ansage.rules import events as ev
from ansage.rules import refusals as no
from ansage.rules.dice import Throw
from ansage.rules.evolve import fold
from ansage.rules.referee import Referee
from ansage.rules.settle import settle
from ansage.rules.state import Fight
from ansage.rules.values import Phase


def decide(
    fight: Fight, command: do.Command, throw: Throw, *, overrule: bool = False
) -> tuple[ev.Event, ...]:
    """All events of one step: what was asked for, any rulings, and what follows by itself."""
    if fight.phase is Phase.ENDED and not isinstance(command, do.Note):
        raise no.FightIsOver
    referee = Referee(overrule=overrule)
    events = (*_entered(fight, command, referee, throw), *referee.rulings)
    return (*events, *settle(fold(fight, events)))


def _entered(
    fight: Fight, command: do.Command, referee: Referee, throw: Throw
) -> Sequence[ev.Event]:
    match command:
        case do.SetHouseRule(name, value):
            return [ev.HouseRuleSet(name, fight.rules.having(name, value).value(name))]
        case do.Join():
            return [joining.join(fight, command)]
        case do.Roll():
            return initiative.roll(fight, command, referee, throw)
        case do.PutFirst():
            return [initiative.put_first(fight, command)]
        case do.Shout():
            return [shouting.shout(fight, command, referee)]
        case do.Announce():
            return announcing.announce(fight, command, referee)
        case do.Skip():
            return [announcing.skip(fight, command, referee)]
        case do.Delay() | do.DelayAfter():
            return [delaying.delay(fight, command, referee)]
        case do.CarryOut():
            return acting.carry_out(fight, command, referee)
        case do.Revoke():
            return acting.revoke(fight, command, referee)
        case do.Damage(whom, amount):
            return wounds.damage(fight, whom, amount)
        case do.Heal(whom, amount):
            return [ev.Healed(whom, limits.number(amount))]
        case do.Interrupt():
            return [sustaining.interrupt(fight, command)]
        case do.Declare():
            return [calls.declare(fight, command)]
        case do.Hide():
            return [calls.hide(fight, command)]
        case do.Reveal():
            return [calls.reveal(fight, command)]
        case do.Mark():
            return [calls.mark(command)]
        case do.Unmark():
            return [calls.unmark(fight, command)]
        case do.Note():
            return [calls.note(command)]
        case do.End():
            return [ev.FightEnded()]
        case _:
            assert_never(command)
