"""The checks that several rules share, and the GM's last word over them."""

from collections.abc import Collection

from ansage.rules import order
from ansage.rules import refusals as no
from ansage.rules.events import Overruled
from ansage.rules.state import Combatant, Fight, ids, names
from ansage.rules.values import Ids, Phase, Ruling


class Referee:
    """Hears the objections to one command. Those that the GM overrules become rulings."""

    def __init__(self, *, overrule: bool = False, granted: Collection[Ruling] = ()) -> None:
        self._overrule = overrule
        self._granted = granted
        self._rulings: list[Ruling] = []

    def object(self, refusal: no.Refusal) -> None:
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
        if early := next((one for one in actors if one.id not in allowed), None):
            self.object(no.OutOfTurn(early.name, names(current), fight.phase))


def named(fight: Fight, who: Ids) -> list[Combatant]:
    if not who:
        raise no.NobodyNamed
    return list(fight.each(tuple(sorted(set(who)))))


def up(fight: Fight, who: Ids) -> list[Combatant]:
    combatants = named(fight, who)
    for one in combatants:
        if not one.is_up:
            raise no.NotUp(one.name, one.standing)
    return combatants


def still_to_act(fight: Fight, who: Ids) -> list[Combatant]:
    """Those named, who must take part in this round and not have had their turn."""
    combatants = up(fight, who)
    for one in combatants:
        if one.turn.rolled is None:
            late = fight.phase is Phase.ACTING
            raise no.WaitsForNextRound(one.name) if late else no.NotRolled(one.name)
        if one.turn.outcome:
            raise no.AlreadyActed(one.name)
    return combatants


def during(fight: Fight, *phases: Phase) -> None:
    if fight.phase not in phases:
        raise no.WrongPhase(fight.phase, phases[0])
