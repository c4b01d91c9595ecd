"""The checks that several rules share, and the GM's last word over them."""

from collections.abc import Collection

from ansage.rules import order
from ansage.rules.events import Overruled
from ansage.rules.refusals import (
    AlreadyActed,
    NobodyNamed,
    NotRolled,
    NotUp,
    OutOfTurn,
    Refusal,
    WaitsForNextRound,
    WrongPhase,
)
from ansage.rules.state import Combatant, Fight, ids, names
from ansage.rules.values import Ids, Phase, Ruling


class Referee:
    """Hears the objections to one command. Those that the GM overrules become rulings."""

    def __init__(self, *, overrule: bool = False, granted: Collection[Ruling] = ()) -> None:
        self._overrule = overrule
        self._granted = granted
        self._rulings: list[Ruling] = []

    def object(self, refusal: Refusal) -> None:
        if refusal.ruling in self._granted:
            return
        if not (self._overrule and refusal.ruling):
            raise refusal
        if refusal.ruling not in self._rulings:
            self._rulings.append(refusal.ruling)

    @property
    def rulings(self) -> list[Overruled]:
        return [Overruled(ruling) for ruling in self._rulings]

    def insist_on_turn(self, fight: Fight, actors: list[Combatant]) -> None:
        current = order.current(fight)
        allowed = set(ids(current))
        if early := next((combatant for combatant in actors if combatant.id not in allowed), None):
            self.object(OutOfTurn(early.name, names(current), fight.phase))


def named(fight: Fight, who: Ids) -> list[Combatant]:
    if not who:
        raise NobodyNamed
    return list(fight.each(tuple(sorted(set(who)))))


def up(fight: Fight, who: Ids) -> list[Combatant]:
    combatants = named(fight, who)
    for combatant in combatants:
        if not combatant.is_up:
            raise NotUp(combatant.name, combatant.standing)
    return combatants


def still_to_act(fight: Fight, who: Ids) -> list[Combatant]:
    """Those named, who must take part in this round and not have had their turn."""
    combatants = up(fight, who)
    for combatant in combatants:
        if combatant.turn.rolled is None:
            late = fight.phase is Phase.ACTING
            raise WaitsForNextRound(combatant.name) if late else NotRolled(combatant.name)
        if combatant.turn.outcome:
            raise AlreadyActed(combatant.name)
    return combatants


def during(fight: Fight, *phases: Phase) -> None:
    if fight.phase not in phases:
        raise WrongPhase(fight.phase, phases[0])
