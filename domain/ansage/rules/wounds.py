"""Hit points, which are optional."""

from ansage.rules import limits, sustaining
from ansage.rules.events import Damaged, Event
from ansage.rules.state import Combatant, Fight
from ansage.rules.values import Cause, Id, Standing


def damage(fight: Fight, whom: Id, amount: int, by: Id | None = None) -> list[Event]:
    events: list[Event] = [Damaged(whom, limits.number(amount), by)]
    if amount and fight.rules.damage_interrupts == "always":
        events += sustaining.losses([fight.combatants[whom]], Cause.DAMAGE)
    return events


def hurt(one: Combatant, amount: int) -> Combatant:
    if one.hp is None:
        return one
    # Whoever the GM let stand without hit points falls at the next wound.
    declared = None if amount and one.declared is Standing.UP else one.declared
    return one._replace(hp=one.hp - amount, declared=declared)


def healed(one: Combatant, amount: int) -> Combatant:
    if one.hp is None or one.profile.hp is None:
        return one
    hp = min(one.hp + amount, one.profile.hp)
    back = one.hp <= 0 < hp and one.declared is not Standing.GONE
    return one._replace(hp=hp, declared=None if back else one.declared)
