"""Actions that gather over rounds, and lose everything to any interruption."""

from collections.abc import Iterable

from ansage.rules import limits
from ansage.rules import refusals as no
from ansage.rules.commands import Interrupt
from ansage.rules.events import Interrupted
from ansage.rules.state import Combatant, Fight
from ansage.rules.values import Announcement, Cause, Kind


def continues(one: Combatant, action: Announcement) -> bool:
    """Whether the action is the one being sustained, or the attack that its aim is for."""
    if one.sustained is None:
        return False
    held = one.sustained.action
    if held.kind is Kind.AIM:
        return action.kind in (Kind.AIM, Kind.ATTACK) and action.target == held.target
    return action.kind is held.kind and limits.key(action.what) == limits.key(held.what)


def length_so_far(actors: list[Combatant], action: Announcement) -> int | None:
    """A spell's length need only be said in its first round."""
    held = (one.sustained for one in actors if continues(one, action))
    return next((each.action.rounds for each in held if each), None)


def broken_off(actors: list[Combatant], action: Announcement) -> list[Interrupted]:
    turned_away = (one for one in actors if one.sustained and not continues(one, action))
    return losses(turned_away, Cause.OTHER_ACTION)


def losses(combatants: Iterable[Combatant], cause: Cause) -> list[Interrupted]:
    return [Interrupted(one.id, cause, one.rounds_sustained) for one in combatants if one.at_stake]


def interrupt(fight: Fight, command: Interrupt) -> Interrupted:
    one = fight.combatants[command.whom]
    if not one.at_stake:
        raise no.NothingSustained(one.name)
    return Interrupted(one.id, Cause.GM, one.rounds_sustained)
