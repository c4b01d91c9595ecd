"""What is left of each side as the fight goes on, and the step at which it turned.

A side is measured in hit points, as a share of the most that it ever had in the fight. Where none
of its hit points are known, as the enemies' are not to the players, each member counts as whole,
as half once wounded, or as nothing.
"""

from collections import Counter
from collections.abc import Sequence

from msgspec import Struct

from ansage.rules.events import Damaged, Healed, Joined, Revealed, StandingDeclared, TraitsSet
from ansage.rules.profile import ENEMIES, PARTY
from ansage.rules.state import Combatant, Fight
from ansage.rules.values import Id
from ansage.views.summary.unfolded_steps import Incident, Place, UnfoldedStep, affected

_WHOLE, _WOUNDED = 2, 1


class Line(Struct, frozen=True):
    side: str
    most: int | None
    """The hit points that a share of 1 stands for. None where the line is an estimate."""
    shares: list[float]
    """One for each of the curve's places."""


class Curve(Struct, frozen=True):
    places: list[Place]
    """The line-up, and then each step that changed a share."""
    lines: list[Line]
    turning_point: Place | None
    swing: float
    """How far the turning point shifted the balance, towards the party if above 0."""


def curve(unfolded_steps: Sequence[UnfoldedStep]) -> Curve:
    line_ups = [each.after for each in unfolded_steps if _holds(each, Joined, Revealed, TraitsSet)]
    scale = _Scale(line_ups)
    places, levels = list[Place](), list[Counter[str]]()
    turning_point, swing, has_begun = None, 0.0, False
    for unfolded in unfolded_steps:
        has_begun = has_begun or _holds(unfolded, Damaged, Healed, StandingDeclared)
        if not _holds(unfolded, Damaged, Healed, StandingDeclared, Joined, Revealed, TraitsSet):
            continue
        # Rounded, so that of two equal shifts the earlier one is taken.
        shift = round(sum(map(scale.follow, unfolded.incidents)), 9)
        if abs(shift) > abs(swing):
            turning_point, swing = unfolded.place, shift
        level = scale.left(unfolded.after)
        if not has_begun and unfolded.place.round == 1:
            places, levels = [unfolded.place], [level]
        elif not levels or level != levels[-1]:
            places.append(unfolded.place)
            levels.append(level)
    lines = [
        Line(side, most if side in scale.in_points else None, [at[side] / most for at in levels])
        for side, most in scale.most.items()
    ]
    return Curve(places, lines, turning_point, swing)


class _Scale:
    def __init__(self, line_ups: list[Fight]) -> None:
        self.in_points = {each.side for fight in line_ups for each in fight.cast if each.profile.hp}
        self._wounds = Counter[Id]()
        most = Counter[str]()
        for fight in line_ups:
            full = Counter[str]()
            for each in fight.cast:
                full[each.side] += (each.profile.hp or 0) if each.side in self.in_points else _WHOLE
            most |= full
        self.most = {side: most[side] for side in (PARTY, ENEMIES, *most) if most[side]}

    def left(self, fight: Fight) -> Counter[str]:
        level = Counter[str]()
        for combatant in fight.cast:
            level[combatant.side] += self._left_of(combatant)
        return level

    def follow(self, incident: Incident) -> float:
        """Takes note of a wound, and says how far the event shifts the balance."""
        event = incident.event
        if not isinstance(event, Damaged | Healed | StandingDeclared):
            return 0
        before = sum(map(self._weight, incident.before.each(affected(event))))
        if isinstance(event, Damaged):
            self._wounds[event.whom] += incident.before.combatants[event.whom].loss(event)
        elif isinstance(event, Healed):
            self._wounds[event.whom] = max(self._wounds[event.whom] - event.amount, 0)
        return sum(map(self._weight, incident.after.each(affected(event)))) - before

    def _weight(self, combatant: Combatant) -> float:
        sign, most = {PARTY: 1, ENEMIES: -1}.get(combatant.side, 0), self.most.get(combatant.side)
        return sign * self._left_of(combatant) / most if most else 0

    def _left_of(self, combatant: Combatant) -> int:
        if not combatant.is_up:
            return 0
        if combatant.side in self.in_points:
            return max(combatant.hp or 0, 0)
        return _WOUNDED if self._wounds[combatant.id] else _WHOLE


def _holds(unfolded: UnfoldedStep, *kinds: type) -> bool:
    return any(isinstance(each.event, kinds) for each in unfolded.incidents)
