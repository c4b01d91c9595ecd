"""Actions that gather over rounds, and lose everything to any interruption."""

from collections.abc import Iterable

from ansage.rules import refusals as no
from ansage.rules.commands import Interrupt
from ansage.rules.events import Interrupted
from ansage.rules.state import Combatant, Fight
from ansage.rules.values import Announcement, Cause


def broken_off(actors: list[Combatant], action: Announcement) -> list[Interrupted]:
    turned_away = (one for one in actors if one.sustained and not one.continues(action))
    return losses(turned_away, Cause.OTHER_ACTION)


def losses(combatants: Iterable[Combatant], cause: Cause) -> list[Interrupted]:
    return [Interrupted(one.id, cause, one.rounds_sustained) for one in combatants if one.at_stake]


def interrupt(fight: Fight, command: Interrupt) -> Interrupted:
    one = fight.combatants[command.whom]
    if not one.at_stake:
        raise no.NothingSustained(one.name)
    return Interrupted(one.id, Cause.GM, one.rounds_sustained)
