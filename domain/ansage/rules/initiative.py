"""Rolling for initiative, and the GM's choice in a tie."""

from ansage.rules import limits, order
from ansage.rules import refusals as no
from ansage.rules.commands import PutFirst, Roll
from ansage.rules.dice import Throw
from ansage.rules.events import Event, GroupRollTaken, InitiativeRolled, TieDecided
from ansage.rules.referee import Referee, still_to_act, up
from ansage.rules.state import Combatant, Fight, ids, names
from ansage.rules.values import Id, Ids, Phase


def roll(fight: Fight, command: Roll, referee: Referee, throw: Throw) -> list[Event]:
    by_ansage = command.die is None and command.total is None
    missing = order.yet_to_roll(fight)
    if by_ansage and not command.who and not missing:
        raise no.NobodyLeftToRoll
    rollers = missing if by_ansage and not command.who else up(fight, command.who)
    for one in rollers:
        if one.turn.rolled is not None:
            raise no.AlreadyRolled(one.name)
        if fight.phase is Phase.ACTING:
            raise no.WaitsForNextRound(one.name)
    slots: dict[Id, list[Combatant]] = {one.slot: [] for one in rollers}
    for one in missing:
        slots.get(one.slot, []).append(one)
    events: list[Event] = []
    for who in map(ids, slots.values()):
        result = Roll(who, die=fight.rules.dice.roll(throw)) if by_ansage else command
        events.append(rolled(fight, who, result, referee))
    return events


def rolled(fight: Fight, who: Ids, result: Roll, referee: Referee) -> InitiativeRolled:
    if result.die is None:
        return InitiativeRolled(who, None, limits.number(result.total or 0, -limits.NUMBER))
    if limits.number(result.die, -limits.NUMBER) not in fight.rules.dice.results:
        referee.object(no.DieCannotShow(result.die, fight.rules.die))
    return InitiativeRolled(who, result.die, fight.combatants[who[0]].profile.base + result.die)


def reinforcements(fight: Fight) -> list[Event]:
    """Members without a roll take their group's, unless the acting has begun."""
    if fight.phase is Phase.ACTING:
        return []
    missing = [one for one in order.yet_to_roll(fight) if one.group]
    ready = missing and {one.group for one in fight.cast if one.turn.rolled is not None}
    who = ids(one for one in missing if one.group in ready)
    return [GroupRollTaken(who)] if who else []


def put_first(fight: Fight, command: PutFirst) -> TieDecided:
    if len({one.slot for one in fight.each(command.who)}) > 1:
        raise no.OneActorOnly(names(fight.each(command.who)))
    chosen = still_to_act(fight, command.who)[0]
    if not is_tied(fight, chosen):
        raise no.NotTied(chosen.name)
    rank = order.acting_rank(chosen)
    return TieDecided(ids(one for one in order.yet_to_act(fight) if order.acting_rank(one) == rank))


def is_tied(fight: Fight, one: Combatant) -> bool:
    others = (other for other in fight.cast if other.takes_part)
    return one.takes_part and any(order.tie_break(one, other) for other in others)
