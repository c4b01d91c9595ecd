"""What is left of each side as the fight goes on, and the step at which it turned.

A side is measured in the hit points of all who ever fought on it. Latecomers count from the start,
as they came, so an arrival moves nothing. Where no hit points are known, as the enemies' are not to
the players, each member counts as whole, as half once wounded, or as nothing.
"""

from collections import ChainMap, Counter
from collections.abc import Iterator, Mapping
from itertools import groupby, takewhile

from msgspec import Struct

from ansage.rules.events import Arrived, Damaged, Healed, Joined, Rested, Revealed, StandingDeclared
from ansage.rules.incidents import Incident
from ansage.rules.profile import ENEMIES, PARTY
from ansage.rules.state import Combatant, Fight
from ansage.rules.values import Id, Phase, Standing
from ansage.views.scenes import When

_COMING = Joined | Arrived | Revealed


class SideCurve(Struct, frozen=True):
    side: str
    most: int | None
    """The hit points that a share of 1 stands for. None where the line is an estimate."""
    shares: list[float]
    """One for each of the curve's changes."""


class Curve(Struct, frozen=True):
    changes: list[When]
    """The line-up, and then each step that changed a share."""
    lines: list[SideCurve]
    turning_point: When | None
    swing: float
    """How far the turning point shifted the balance, towards the party if above 0."""
    cast: frozenset[Id]
    """Those who took part, and did not leave before the start."""

    def positions(self, rounds: int) -> list[float]:
        """Of the changes, from 0 to 1. All rounds are as wide, with their changes spread evenly."""
        found = [0.0] if self.changes else []
        for number, run in groupby(self.changes[1:], lambda each: each.round):
            parts = len(list(run)) + 1
            found += [(number - 1 + part / parts) / max(rounds, 1) for part in range(1, parts)]
        return found


def curve(steps: Mapping[When, list[Incident]], last: Fight) -> Curve:
    levels = _levels(steps)
    as_they_came = dict(ChainMap(*levels.values()))
    weights = dict(_weights([each for each in last.cast if each.id in as_they_came], last.sides))
    shares: dict[When, dict[str, float]] = {}
    shifts, previous = dict[When, float](), dict[str, float]()
    for when, level in levels.items():
        now = {side: _mean(as_they_came | level, members) for side, members in weights.items()}
        # Rounded, so that of two equal shifts the earlier one is taken.
        shift = round(_balance(now) - _balance(previous or now), 9)
        is_over = any(each.before.phase is Phase.ENDED for each in steps[when])
        if shift and any(map(_is_fighting, steps[when])) and not is_over:
            shifts[when] = shift
        if now != previous:
            shares[when] = previous = now
    # A flight at the end follows from how the fight has turned.
    flights = set(takewhile(lambda when: any(map(_is_flight, steps[when])), reversed(shifts)))
    turning_point = max(shifts, key=lambda at: (at not in flights, abs(shifts[at])), default=None)
    swing = shifts[turning_point] if turning_point else 0.0
    in_points = {each.side for each in last.cast if each.profile.hp}
    lines = [
        SideCurve(
            side,
            sum(members.values()) if side in in_points else None,
            [each[side] for each in shares.values()],
        )
        for side, members in weights.items()
    ]
    return Curve(list(shares), lines, turning_point, swing, frozenset(as_they_came))


def _levels(steps: Mapping[When, list[Incident]]) -> dict[When, dict[Id, float]]:
    """What is left of each who has taken part, after the line-up and after each change."""
    levels: dict[When, dict[Id, float]] = {}
    wounds, level, has_begun = Counter[Id](), dict[Id, float](), False
    for when, incidents in steps.items():
        has_begun = has_begun or when.round > 1 or any(map(_is_fighting, incidents))
        arrivals = _COMING if has_begun else _COMING | Rested
        if not any(each.affected or isinstance(each.event, arrivals) for each in incidents):
            continue
        for each in incidents:
            if isinstance(event := each.event, Damaged | Healed):
                change = each.amount if isinstance(event, Damaged) else -each.amount
                wounds[event.whom] = max(wounds[event.whom] + change, 0)
        if not has_begun:
            levels, level = {}, {}
        levels[when] = level = {
            each.id: _left_of(each, wounds[each.id])
            for each in incidents[-1].after.cast
            if each.id in level or each.standing is not Standing.GONE
        }
    return levels


def _is_fighting(incident: Incident) -> bool:
    if isinstance(incident.event, StandingDeclared):
        return not incident.before.is_prepared
    return isinstance(incident.event, Damaged | Healed)


def _is_flight(incident: Incident) -> bool:
    return isinstance(event := incident.event, StandingDeclared) and event.standing is Standing.GONE


def _left_of(combatant: Combatant, wounds: int) -> float:
    if not combatant.is_up:
        return 0
    if combatant.hp is not None and combatant.profile.hp:
        return max(combatant.hp, 0) / combatant.profile.hp
    return 0.5 if wounds else 1


def _weights(cast: list[Combatant], sides: list[str]) -> Iterator[tuple[str, dict[Id, int]]]:
    for side in sides:
        points = {each.id: each.profile.hp or 0 for each in cast if each.side == side}
        if points:
            yield side, points if any(points.values()) else dict.fromkeys(points, 1)


def _mean(level: Mapping[Id, float], weights: Mapping[Id, int]) -> float:
    return sum(level[each] * weight for each, weight in weights.items()) / sum(weights.values())


def _balance(shares: Mapping[str, float]) -> float:
    return shares.get(PARTY, 0) - shares.get(ENEMIES, 0)
