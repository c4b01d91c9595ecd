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
from ansage.rules import events as ev
from ansage.rules.commands import (
    Announce,
    CarryOut,
    Command,
    Damage,
    Declare,
    Delay,
    DelayAfter,
    End,
    Heal,
    Hide,
    Interrupt,
    Join,
    Mark,
    Note,
    PutFirst,
    Reveal,
    Revoke,
    Roll,
    SetHouseRule,
    Shout,
    Skip,
    Unmark,
)
from ansage.rules.dice import Throw
from ansage.rules.evolve import fold
from ansage.rules.referee import Referee
from ansage.rules.refusals import FightIsOver
from ansage.rules.settle import settle
from ansage.rules.state import Fight
from ansage.rules.values import Phase


def decide(
    fight: Fight, command: Command, throw: Throw, *, overrule: bool = False
) -> tuple[ev.Event, ...]:
    """All events of one step: what was asked for, any rulings, and what follows by itself."""
    if fight.phase is Phase.ENDED and not isinstance(command, Note):
        raise FightIsOver
    referee = Referee(overrule=overrule)
    events = (*_entered(fight, command, referee, throw), *referee.rulings)
    return (*events, *settle(fold(fight, events)))


def _entered(fight: Fight, command: Command, referee: Referee, throw: Throw) -> Sequence[ev.Event]:
    match command:
        case SetHouseRule(name, value):
            return [ev.HouseRuleSet(name, fight.rules.having(name, value).value(name))]
        case Join():
            return [joining.join(fight, command)]
        case Roll():
            return initiative.roll(fight, command, referee, throw)
        case PutFirst():
            return [initiative.put_first(fight, command)]
        case Shout():
            return [shouting.shout(fight, command, referee)]
        case Announce():
            return announcing.announce(fight, command, referee)
        case Skip():
            return [announcing.skip(fight, command, referee)]
        case Delay() | DelayAfter():
            return [delaying.delay(fight, command, referee)]
        case CarryOut():
            return acting.carry_out(fight, command, referee)
        case Revoke():
            return acting.revoke(fight, command, referee)
        case Damage(whom, amount):
            return wounds.damage(fight, whom, amount)
        case Heal(whom, amount):
            return [ev.Healed(whom, limits.number(amount))]
        case Interrupt():
            return [sustaining.interrupt(fight, command)]
        case Declare():
            return [calls.declare(fight, command)]
        case Hide():
            return [calls.hide(fight, command)]
        case Reveal():
            return [calls.reveal(fight, command)]
        case Mark():
            return [calls.mark(command)]
        case Unmark():
            return [calls.unmark(fight, command)]
        case Note():
            return [calls.note(command)]
        case End():
            return [ev.FightEnded()]
        case _:
            assert_never(command)
