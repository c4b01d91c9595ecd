"""Giving up speed for one round."""

from ansage.rules import limits, order
from ansage.rules import refusals as no
from ansage.rules.commands import Delay, DelayAfter
from ansage.rules.events import Delayed
from ansage.rules.referee import Referee, during, still_to_act
from ansage.rules.state import Combatant, Fight, ids
from ansage.rules.values import Phase


def delay(fight: Fight, command: Delay | DelayAfter, referee: Referee) -> Delayed:
    during(fight, Phase.ANNOUNCING, Phase.ACTING)
    return delayed(fight, still_to_act(fight, command.who), command, referee)


def delayed(
    fight: Fight, actors: list[Combatant], command: Delay | DelayAfter, referee: Referee
) -> Delayed:
    if isinstance(command, Delay):
        to = limits.number(command.to, -limits.NUMBER)
    else:
        to = _behind(actors, fight.combatants[command.other])
    for one in actors:
        now = one.turn.initiative or 0
        if to > now or (to == now and not _leads_a_tie(fight, one, actors)):
            raise no.DelayNotLower(one.name, now)
        floor = fight.floor(one)
        if floor is not None and to < floor:
            referee.object(no.BelowFloor(one.name, floor))
    return Delayed(ids(actors), to)


def span(fight: Fight, one: Combatant) -> range:
    """The numbers that it can delay to without a ruling."""
    floor, now = fight.floor(one), one.turn.initiative
    playing = fight.phase in (Phase.ANNOUNCING, Phase.ACTING) and one.is_up
    if floor is None or now is None or one.turn.outcome or not playing:
        return range(0)
    return range(floor, now)


def _behind(actors: list[Combatant], other: Combatant) -> int:
    if other.turn.initiative is None:
        raise no.NotRolled(other.name)
    for one in actors:
        if one.id == other.id:
            raise no.TargetIsSelf(one.name)
        if order.acting_rank(other) < order.acting_rank(one):
            raise no.AlreadyBehind(one.name, other.name)
    return other.turn.initiative


def _leads_a_tie(fight: Fight, one: Combatant, actors: list[Combatant]) -> bool:
    """Then staying on the number and stepping behind the others is a delay too."""
    return any(
        other.turn.initiative == one.turn.initiative
        and order.acting_rank(other) >= order.acting_rank(one)
        and other.id not in ids(actors)
        for other in order.yet_to_act(fight)
    )
