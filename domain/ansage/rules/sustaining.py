"""Actions that gather over rounds, and lose everything to any interruption."""

from collections.abc import Iterable

from ansage.rules.command import Command, Referee
from ansage.rules.events import Damaged, Event, Interrupted
from ansage.rules.state import Combatant, Fight
from ansage.rules.values import Announcement, Cause, Id, Ids, refusal


def broken_off(actors: list[Combatant], action: Announcement) -> list[Interrupted]:
    turned_away = (each for each in actors if each.sustained and not each.continues(action))
    return losses(turned_away, Cause.OTHER_ACTION)


def lost_to_damage(fight: Fight, effects: Iterable[Event]) -> list[Interrupted]:
    if fight.rules.damage_interrupts != "always":
        return []
    return losses(fight.each(hurt_by(fight, effects)), Cause.DAMAGE)


def hurt_by(fight: Fight, effects: Iterable[Event]) -> Ids:
    """Those whose armour does not take all of it."""
    damages = (event for event in effects if isinstance(event, Damaged))
    return tuple(
        dict.fromkeys(each.whom for each in damages if fight.combatants[each.whom].loss(each))
    )


def losses(combatants: Iterable[Combatant], cause: Cause) -> list[Interrupted]:
    return [
        Interrupted(each.id, cause, each.rounds_sustained) for each in combatants if each.at_stake
    ]


class Interrupt(Command, frozen=True):
    recorded_as = Interrupted
    whom: Id

    def decide(self, fight: Fight, referee: Referee) -> list[Event]:
        combatant = fight.combatants[self.whom]
        if not combatant.at_stake:
            raise NothingSustained(name=combatant.name)
        return [Interrupted(combatant.id, Cause.GM, combatant.rounds_sustained)]


NothingSustained = refusal("{name} is sustaining nothing that could be interrupted.")
