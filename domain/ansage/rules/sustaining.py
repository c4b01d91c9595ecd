"""Actions that gather over rounds, and lose everything to any interruption."""

from collections.abc import Iterable

from ansage.rules.commands import Interrupt
from ansage.rules.events import Interrupted
from ansage.rules.refusals import NothingSustained
from ansage.rules.state import Combatant, Fight
from ansage.rules.values import Announcement, Cause


def broken_off(actors: list[Combatant], action: Announcement) -> list[Interrupted]:
    turned_away = (
        combatant for combatant in actors if combatant.sustained and not combatant.continues(action)
    )
    return losses(turned_away, Cause.OTHER_ACTION)


def losses(combatants: Iterable[Combatant], cause: Cause) -> list[Interrupted]:
    return [
        Interrupted(combatant.id, cause, combatant.rounds_sustained)
        for combatant in combatants
        if combatant.at_stake
    ]


def interrupt(fight: Fight, command: Interrupt) -> Interrupted:
    combatant = fight.combatants[command.whom]
    if not combatant.at_stake:
        raise NothingSustained(combatant.name)
    return Interrupted(combatant.id, Cause.GM, combatant.rounds_sustained)
