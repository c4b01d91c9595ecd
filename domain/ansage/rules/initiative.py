"""Rolling for initiative, the GM's choice in a tie, and sitting a round out in surprise."""

from typing import Self

from msgspec.structs import replace

from ansage.rules import command, limits, order
from ansage.rules.command import Command, Move, OneActorOnly, Referee, still_to_act, up
from ansage.rules.events import Event, GroupRollTaken, InitiativeRolled, Surprised, TieDecided
from ansage.rules.state import Combatant, Fight, grouped, ids, names
from ansage.rules.values import Ids, Phase, Ruling, refusal


class Roll(Move, frozen=True):
    """With neither die nor total, Ansage rolls: for `who`, or else for all still missing."""

    recorded_as = InitiativeRolled
    who: Ids = ()
    die: int | None = None
    total: int | None = None

    def decide(self, fight: Fight, referee: Referee) -> list[Event]:
        by_ansage = self.die is None and self.total is None
        missing = order.yet_to_roll(fight)
        if by_ansage and not self.who and not missing:
            raise NobodyLeftToRoll
        rollers = missing if by_ansage and not self.who else up(fight, self.who)
        for combatant in rollers:
            if combatant.turn.surprised:
                raise command.IsSurprised(name=combatant.name)
            if combatant.turn.rolled is not None:
                raise AlreadyRolled(name=combatant.name)
            if fight.phase is Phase.ACTING:
                raise command.WaitsForNextRound(name=combatant.name)
        by_slot, events = grouped(missing, lambda each: each.slot), list[Event]()
        for slot in dict.fromkeys(each.slot for each in rollers):
            die = fight.rules.dice.thrown(referee.throw).total if by_ansage else self.die
            events.append(rolled(fight, ids(by_slot[slot]), replace(self, die=die), referee))
        return events

    @classmethod
    def recall(cls, event: InitiativeRolled) -> Self:
        return cls(event.who, event.die, event.total if event.die is None else None)


def rolled(fight: Fight, who: Ids, result: Roll, referee: Referee) -> InitiativeRolled:
    if result.die is None:
        return InitiativeRolled(who, None, limits.number(result.total or 0, -limits.NUMBER))
    if limits.number(result.die, -limits.NUMBER) not in fight.rules.die_results:
        referee.object(DieCannotShow(result=result.die, die=fight.rules.die))
    return InitiativeRolled(who, result.die, fight.combatants[who[0]].profile.base + result.die)


def reinforcements(fight: Fight) -> list[Event]:
    """Members without a roll take their group's, unless the acting has begun."""
    if fight.phase is Phase.ACTING:
        return []
    missing = [each for each in order.yet_to_roll(fight) if each.group]
    ready = missing and {each.group for each in fight.cast if each.turn.rolled is not None}
    who = ids(each for each in missing if each.group in ready)
    return [GroupRollTaken(who)] if who else []


class PutFirst(Move, frozen=True):
    recorded_as = TieDecided

    def decide(self, fight: Fight, referee: Referee) -> list[Event]:
        if len({each.slot for each in fight.each(self.who)}) > 1:
            raise OneActorOnly(names=names(fight.each(self.who)))
        chosen = still_to_act(fight, self.who)[0]
        if not is_tied(fight, chosen):
            raise NotTied(name=chosen.name)
        rank = order.acting_rank(chosen)
        first = (each for each in order.yet_to_act(fight) if order.acting_rank(each) == rank)
        return [TieDecided(ids(first))]


def is_tied(fight: Fight, combatant: Combatant) -> bool:
    others = (other for other in fight.cast if other.takes_part)
    return combatant.takes_part and any(order.tie_break(combatant, other) for other in others)


class Surprise(Command, frozen=True):
    recorded_as = Surprised
    who: Ids

    def decide(self, fight: Fight, referee: Referee) -> list[Event]:
        named = up(fight, self.who)
        if rolled := next((each for each in named if each.turn.rolled is not None), None):
            raise TooLateForSurprise(name=rolled.name)
        if not (who := ids(each for each in named if not each.turn.surprised)):
            raise AlreadySurprised(name=named[0].name)
        if all(each.id in who or each.turn.surprised for each in fight.cast if each.is_up):
            raise EveryoneSurprised
        return [Surprised(who)]


AlreadyRolled = refusal("{name} has rolled already. Correct that step to change the roll.")
NobodyLeftToRoll = refusal("Everyone has rolled already.")
DieCannotShow = refusal(
    "A {die} cannot show {result}. If that is the total, enter ={result}.", Ruling.DIE_RANGE
)
NotTied = refusal("{name} is tied with nobody.")
TooLateForSurprise = refusal(
    "{name} has rolled already, and surprise comes before the roll. Undo that first."
)
AlreadySurprised = refusal("{name} is surprised already.")
EveryoneSurprised = refusal(
    "Then nobody would act in this round. Add those who do the surprising first."
)
