"""Rolling for initiative, and the GM's choice in a tie."""

from ansage.rules import limits, order
from ansage.rules.commands import PutFirst, Roll
from ansage.rules.dice import Throw
from ansage.rules.events import Event, GroupRollTaken, InitiativeRolled, TieDecided
from ansage.rules.referee import Referee, still_to_act, up
from ansage.rules.refusals import (
    AlreadyRolled,
    DieCannotShow,
    NobodyLeftToRoll,
    NotTied,
    OneActorOnly,
    WaitsForNextRound,
)
from ansage.rules.state import Combatant, Fight, ids, names
from ansage.rules.values import Id, Ids, Phase


def roll(fight: Fight, command: Roll, referee: Referee, throw: Throw) -> list[Event]:
    by_ansage = command.die is None and command.total is None
    missing = order.yet_to_roll(fight)
    if by_ansage and not command.who and not missing:
        raise NobodyLeftToRoll
    rollers = missing if by_ansage and not command.who else up(fight, command.who)
    for combatant in rollers:
        if combatant.turn.rolled is not None:
            raise AlreadyRolled(combatant.name)
        if fight.phase is Phase.ACTING:
            raise WaitsForNextRound(combatant.name)
    slots: dict[Id, list[Combatant]] = {combatant.slot: [] for combatant in rollers}
    for combatant in missing:
        slots.get(combatant.slot, []).append(combatant)
    events: list[Event] = []
    for who in map(ids, slots.values()):
        result = Roll(who, die=fight.rules.dice.roll(throw)) if by_ansage else command
        events.append(rolled(fight, who, result, referee))
    return events


def rolled(fight: Fight, who: Ids, result: Roll, referee: Referee) -> InitiativeRolled:
    if result.die is None:
        return InitiativeRolled(who, None, limits.number(result.total or 0, -limits.NUMBER))
    if limits.number(result.die, -limits.NUMBER) not in fight.rules.dice.results:
        referee.object(DieCannotShow(result.die, fight.rules.die))
    return InitiativeRolled(who, result.die, fight.combatants[who[0]].profile.base + result.die)


def reinforcements(fight: Fight) -> list[Event]:
    """Members without a roll take their group's, unless the acting has begun."""
    if fight.phase is Phase.ACTING:
        return []
    missing = [combatant for combatant in order.yet_to_roll(fight) if combatant.group]
    ready = missing and {
        combatant.group for combatant in fight.cast if combatant.turn.rolled is not None
    }
    who = ids(combatant for combatant in missing if combatant.group in ready)
    return [GroupRollTaken(who)] if who else []


def put_first(fight: Fight, command: PutFirst) -> TieDecided:
    if len({combatant.slot for combatant in fight.each(command.who)}) > 1:
        raise OneActorOnly(names(fight.each(command.who)))
    chosen = still_to_act(fight, command.who)[0]
    if not is_tied(fight, chosen):
        raise NotTied(chosen.name)
    rank = order.acting_rank(chosen)
    return TieDecided(
        ids(
            combatant
            for combatant in order.yet_to_act(fight)
            if order.acting_rank(combatant) == rank
        )
    )


def is_tied(fight: Fight, combatant: Combatant) -> bool:
    others = (other for other in fight.cast if other.takes_part)
    return combatant.takes_part and any(order.tie_break(combatant, other) for other in others)
