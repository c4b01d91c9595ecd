"""The geometry of a round's picture.

Each slot has a row of its own along one numbered axis. So no token can cover another, whatever the
ties, and the names stay legible on a phone.
"""

import unicodedata
from collections.abc import Sequence
from itertools import count
from typing import NamedTuple

from ansage.exchange.chronicle.parts import Place

WIDTH = 320
_NAMES = 112
_TOKEN = 20
_ROW = 24
_ARC = 10
_BUBBLE = 18
_TOP = 20
_DIGIT = 7
_LEAST_SPAN = 6


class Token(NamedTuple):
    x: int
    width: int
    number: int


class Row(NamedTuple):
    place: Place
    label: str
    y: int
    token: Token
    ghost: Token | None
    """Where a delayer would have acted."""


class Timeline(NamedTuple):
    width: int
    height: int
    names_width: int
    ticks: list[tuple[int, int]]
    """Each as its x and its number."""
    rows: list[Row]


def timeline(places: Sequence[Place]) -> Timeline:
    low = min(place.initiative for place in places)
    high = max(low + _LEAST_SPAN, *(place.rolled for place in places))
    width = max(_TOKEN, 6 + _DIGIT * max(len(str(low)), len(str(high))))
    left, right = _NAMES + _BUBBLE + width // 2, WIDTH - width // 2 - 2

    def token(number: int) -> Token:
        return Token(round(left + (number - low) / (high - low) * (right - left)), width, number)

    rows, y = [], _TOP
    for place in places:
        here, ghost = token(place.initiative), None
        if place.rolled != place.initiative:
            # After a short delay the two move apart, rather than cover each other.
            ghost = token(place.rolled)
            ghost = ghost._replace(x=min(right, max(ghost.x, here.x + width + 2)))
            here = here._replace(x=min(here.x, ghost.x - width - 2))
            y += _ARC
        rows.append(Row(place, _shortened(place.name), y + _ROW // 2, here, ghost))
        y += _ROW
    steps = (first * 10**power for power in count() for first in (1, 2, 5))
    step = next(each for each in steps if each * (right - left) >= (high - low) * (width + 4))
    ticks = [(token(n).x, n) for n in range(low + -low % step, high + 1, step)]
    return Timeline(WIDTH, y + 2, _NAMES, ticks, rows)


def _shortened(name: str) -> str:
    """Keeps the end, where a member's number is. The reader's font is unknown, so this guesses."""
    if sum(map(_advance, name)) <= _NAMES:
        return name
    start, end = name[:-4], name[-4:]
    while sum(map(_advance, f"{start}…{end}")) > _NAMES:
        start = start[: min(len(start) - 1, 40)]
    return f"{start.rstrip()}…{end}"


def _advance(character: str) -> float:
    if character in "…@%mwMW" or unicodedata.east_asian_width(character) in "WF":
        return 12
    if character in " ,.'iljtfrI1":
        return 4.4
    return 8.6 if character.isupper() else 7
