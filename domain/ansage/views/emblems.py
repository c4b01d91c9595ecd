"""The shapes, colours and letters that tell combatants apart, in every picture of a fight."""

from enum import Enum
from functools import lru_cache
from itertools import chain, count
from math import cos, pi, sin
from string import ascii_lowercase

from msgspec import Struct

from ansage.rules.profile import ENEMIES, PARTY
from ansage.rules.state import Combatant, Fight
from ansage.rules.values import Id
from ansage.views.board import Board

COLOURS = 6
"""How many a palette must have: first the party's, then the enemies'."""


def _regular(count: int, radius: float) -> tuple[tuple[float, float], ...]:
    angles = (2 * pi * corner / count for corner in range(count))
    return tuple((radius * sin(angle), -radius * cos(angle)) for angle in angles)


class Shape(Enum):
    """Its corners around (0, 0) with y downwards, as large to the eye as a circle of radius 1."""

    CIRCLE = ()
    SQUARE = ((-0.95, -0.95), (0.95, -0.95), (0.95, 0.95), (-0.95, 0.95))
    DIAMOND = _regular(4, 1.22)
    HEXAGON = _regular(6, 1.1)
    SHIELD = ((-0.95, -0.95), (0.95, -0.95), (0.95, 0.35), (0, 1.15), (-0.95, 0.35))
    PENTAGON = _regular(5, 1.15)


_SHAPES, _USUAL = tuple(Shape), (PARTY, ENEMIES)


class Emblem(Struct, frozen=True):
    shape: Shape
    colour: int
    """An index below `COLOURS`."""
    is_hollow: bool = False
    """An ally has the party's emblem in outline, which tells it from a hero."""


def letters(board: Board) -> dict[Id, str]:
    """What stands on each slot's token, by its lead. No two single combatants get the same."""
    stems = dict.fromkeys(_stem(each) for each in board.shown.cast)
    short, found = _told_apart(tuple(stems)), {}
    for slot in (*board.slots, *board.bench):
        lead, size = slot.lead, len(slot.members)
        own = short[_stem(lead)] + (str(lead.number) if lead.is_numbered else "")
        found[lead.id] = f"×{size}" if size > 1 else own
    return found


def _stem(combatant: Combatant) -> tuple[str, bool]:
    """The members of a group share theirs, and their numbers follow it."""
    is_numbered = combatant.is_numbered
    return combatant.profile.name if is_numbered else combatant.name, is_numbered


@lru_cache(maxsize=8)
def _told_apart(stems: tuple[tuple[str, bool], ...]) -> dict[tuple[str, bool], str]:
    """Who joined first keeps the plainest letters, so a token never changes for a newcomer."""
    short, taken = {}, set()
    for name, is_numbered in stems:
        first, *later = name.split() or [""]
        initials = (word[0] for word in reversed(later))
        seconds = chain(first[1:2], initials, *later, first[2:], ascii_lowercase)
        pairs = (name[:1] + each for each in seconds if not each.isdecimal())
        plainest = name[:1] if is_numbered else name[:2].strip()
        wanted = chain([plainest], pairs, (f"{name[:1]}{number}·" for number in count(2)))
        free = next(each for each in wanted if (each.casefold(), is_numbered) not in taken)
        short[name, is_numbered] = free
        taken.add((free.casefold(), is_numbered))
    return short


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
