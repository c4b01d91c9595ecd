"""The shape and colour that tell the sides apart, in every picture of a fight."""

from collections.abc import Sequence
from enum import Enum
from math import cos, pi, sin

from msgspec import Struct

from ansage.rules.profile import ENEMIES, PARTY
from ansage.rules.state import Combatant, Fight

COLOURS = 6
"""How many a palette must have: first the party's, then the enemies'."""


class Shape(Enum):
    CIRCLE = "circle"
    SQUARE = "square"
    DIAMOND = "diamond"
    HEXAGON = "hexagon"
    SHIELD = "shield"
    PENTAGON = "pentagon"

    @property
    def corners(self) -> tuple[tuple[float, float], ...]:
        """Around (0, 0) with y downwards, as large to the eye as a circle of radius 1."""
        return _CORNERS[self]


def _regular(count: int, radius: float) -> tuple[tuple[float, float], ...]:
    angles = (2 * pi * corner / count for corner in range(count))
    return tuple((radius * sin(angle), -radius * cos(angle)) for angle in angles)


_CORNERS = {
    Shape.CIRCLE: (),
    Shape.SQUARE: ((-0.95, -0.95), (0.95, -0.95), (0.95, 0.95), (-0.95, 0.95)),
    Shape.DIAMOND: _regular(4, 1.22),
    Shape.HEXAGON: _regular(6, 1.1),
    Shape.SHIELD: ((-0.95, -0.95), (0.95, -0.95), (0.95, 0.35), (0, 1.15), (-0.95, 0.35)),
    Shape.PENTAGON: _regular(5, 1.15),
}
_SHAPES, _USUAL = tuple(Shape), (PARTY, ENEMIES)


class Emblem(Struct, frozen=True):
    shape: Shape
    colour: int
    """An index below `COLOURS`."""
    is_hollow: bool = False
    """An ally has the party's emblem in outline, which tells it from a hero."""


def letters(members: Sequence[Combatant]) -> str:
    """What stands on the token of those who go together."""
    lead = members[0]
    if members[1:]:
        return f"×{len(members)}"
    return f"{lead.name[0]}{lead.number}" if lead.is_numbered else lead.name[:2]


def side_emblem(fight: Fight, side: str) -> Emblem:
    """Past six sides, the last four shapes and colours come again in new pairs."""
    index = (_USUAL if side in _USUAL else fight.sides).index(side)
    if index < COLOURS:
        return Emblem(_SHAPES[index], index)
    lap, place = divmod(index - 2, COLOURS - 2)
    return Emblem(_SHAPES[2 + place], 2 + (place + lap) % (COLOURS - 2))


def emblem(fight: Fight, combatant: Combatant) -> Emblem:
    if combatant.side == PARTY:
        return Emblem(Shape.CIRCLE, 0, is_hollow=not combatant.profile.player)
    return side_emblem(fight, combatant.side)
