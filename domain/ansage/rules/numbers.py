"""The two numbers that a die has to reach: to attack and to dodge. Lower is better."""

from msgspec import Struct

from ansage.rules.state import Combatant, Fight
from ansage.rules.turn import ThrownBlow, successes
from ansage.rules.values import Blow, Id, Kind, Stance

_ATTACKS_ON = {Stance.NORMAL: 7, Stance.OFFENSIVE: 6, Stance.DEFENSIVE: 8}
_DODGES_ON = {Stance.NORMAL: 7, Stance.OFFENSIVE: 8, Stance.DEFENSIVE: 6}


class Number(Struct, frozen=True):
    stance: Stance
    of_stance: int
    changes: tuple[tuple[str, int], ...]
    """Each with the ability or condition that it comes from."""
    aim: int = 0
    """What aiming takes off."""

    @property
    def total(self) -> int:
        return self.of_stance + sum(amount for _cause, amount in self.changes) - self.aim


def attack_number(fight: Fight, combatant: Combatant) -> Number:
    turn, action, rounds = combatant.turn, combatant.turn.announcement, 0
    if action and action.kind is Kind.ATTACK:
        rounds = turn.rounds if turn.outcome else combatant.aimed_at(action.target)
    changes = _changes(combatant, "attacks_on")
    return Number(turn.stance, _ATTACKS_ON[turn.stance], changes, rounds * fight.rules.aim_bonus)


def dodge_number(combatant: Combatant) -> Number:
    stance = combatant.turn.stance
    return Number(stance, _DODGES_ON[stance], _changes(combatant, "dodges_on"))


def judged(fight: Fight, by: Id, blow: Blow) -> ThrownBlow:
    dodges_on = dodge_number(target).total if (target := fight.find(blow.target)) else 0
    attacks_on = attack_number(fight, fight.combatants[by]).total
    attack = successes(blow.dice, attacks_on) if blow.dice else None
    dodge = successes(blow.dodge, dodges_on) if blow.dodge else None
    return ThrownBlow(blow, attacks_on, dodges_on, attack, dodge)


def _changes(combatant: Combatant, field: str) -> tuple[tuple[str, int], ...]:
    used = [(ability.name, getattr(ability, field))] if (ability := combatant.ability) else []
    marked = [(each.text, getattr(each, field)) for each in combatant.conditions]
    return tuple((cause, amount) for cause, amount in (*used, *marked) if amount)
