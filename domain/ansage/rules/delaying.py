"""Giving up speed for one round."""

from ansage.rules import limits, order
from ansage.rules.announcing import TargetIsSelf
from ansage.rules.command import Move, NotRolled, Referee, during, still_to_act
from ansage.rules.events import Delayed, Event
from ansage.rules.state import Combatant, Fight, ids
from ansage.rules.values import Id, Phase, Ruling, refusal


class Delay(Move, frozen=True):
    recorded_as = Delayed
    to: int

    def decide(self, fight: Fight, referee: Referee) -> list[Event]:
        during(fight, Phase.ANNOUNCING, Phase.ACTING)
        return [delayed(fight, still_to_act(fight, self.who), self, referee)]


class DelayAfter(Move, frozen=True):
    other: Id

    def decide(self, fight: Fight, referee: Referee) -> list[Event]:
        during(fight, Phase.ANNOUNCING, Phase.ACTING)
        return [delayed(fight, still_to_act(fight, self.who), self, referee)]


def delayed(
    fight: Fight, actors: list[Combatant], command: Delay | DelayAfter, referee: Referee
) -> Delayed:
    if isinstance(command, Delay):
        to = limits.number(command.to, -limits.NUMBER)
    else:
        to = _behind(actors, fight.combatants[command.other])
    last = _last_on(fight, to, actors)
    for combatant in actors:
        now = combatant.turn.initiative or 0
        # Staying on the number and stepping behind the others on it is a delay too.
        leads_a_tie = last is not None and order.acting_rank(combatant) <= last
        if to > now or (to == now and not leads_a_tie):
            raise DelayNotLower(name=combatant.name, initiative=now)
        floor = fight.floor(combatant)
        if floor is not None and to < floor:
            referee.object(BelowFloor(name=combatant.name, floor=floor))
    return Delayed(ids(actors), to)


def span(fight: Fight, combatant: Combatant) -> range:
    """The numbers that it can delay to without a ruling."""
    floor, now = fight.floor(combatant), combatant.turn.initiative
    playing = fight.phase in (Phase.ANNOUNCING, Phase.ACTING) and combatant.is_up
    if floor is None or now is None or combatant.turn.outcome or not playing:
        return range(0)
    return range(floor, now)


def _behind(actors: list[Combatant], other: Combatant) -> int:
    if other.turn.initiative is None:
        raise NotRolled(name=other.name)
    for combatant in actors:
        if combatant.id == other.id:
            raise TargetIsSelf(name=combatant.name)
        if order.acting_rank(other) < order.acting_rank(combatant):
            raise AlreadyBehind(name=combatant.name, other=other.name)
    return other.turn.initiative


def _last_on(fight: Fight, number: int, actors: list[Combatant]) -> order.Rank | None:
    """The slowest of the others who are still to act on that number."""
    delaying = set(ids(actors))
    others = (each for each in order.yet_to_act(fight) if each.id not in delaying)
    ranks = (order.acting_rank(each) for each in others if each.turn.initiative == number)
    return max(ranks, default=None)


DelayNotLower = refusal("A delay lowers the initiative, and {name} is on {initiative}.")
AlreadyBehind = refusal("{name} comes after {other} already.")
BelowFloor = refusal("{name} can delay down to {floor}, and no further.", Ruling.DELAY_FLOOR)
