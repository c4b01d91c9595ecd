"""The geometry of a round's picture.

Each slot has a row of its own along one numbered axis. So no token can cover another, whatever the
ties, and the names stay legible on a phone.
"""

import unicodedata
from collections.abc import Sequence
from itertools import count

from msgspec import Struct
from msgspec.structs import replace

from ansage.chronicle.parts import Place

WIDTH = 320
_LONGEST_NAME = 112
_LEAST_NAMES = 80
_TOKEN = 20
_ROW = 24
_ARC = 10
_BUBBLE = 18
_TOP = 20
_DIGIT = 7
_LEAST_SPAN = 6


class Token(Struct, frozen=True):
    x: int
    width: int
    number: int


class Row(Struct, frozen=True):
    place: Place
    label: str
    y: int
    token: Token
    ghost: Token | None
    """Where a delayer would have acted."""


class Timeline(Struct, frozen=True):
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
    labels = [_shortened(place.name) for place in places]
    names = round(max(_LEAST_NAMES, *map(_length, labels))) + 8
    left, right = names + _BUBBLE + width // 2, WIDTH - width // 2 - 2

    def token(number: int) -> Token:
        return Token(round(left + (number - low) / (high - low) * (right - left)), width, number)

    rows, y = [], _TOP
    for place, label in zip(places, labels, strict=True):
        here, ghost = token(place.initiative), None
        if place.rolled != place.initiative:
            # After a short delay the two move apart, rather than cover each other.
            ghost = token(place.rolled)
            ghost = replace(ghost, x=min(right, max(ghost.x, here.x + width + 2)))
            here = replace(here, x=min(here.x, ghost.x - width - 2))
            y += _ARC
        rows.append(Row(place, label, y + _ROW // 2, here, ghost))
        y += _ROW
    steps = (first * 10**power for power in count() for first in (1, 2, 5))
    step = next(each for each in steps if each * (right - left) >= (high - low) * (width + 4))
    ticks = [(token(n).x, n) for n in range(low + -low % step, high + 1, step)]
    return Timeline(WIDTH, y + 2, names, ticks, rows)


def _shortened(name: str) -> str:
    """Keeps the end, where a member's number is. The reader's font is unknown, so this guesses."""
    if _length(name) <= _LONGEST_NAME:
        return name
    start, end = name[:-4], name[-4:]
    while _length(f"{start}…{end}") > _LONGEST_NAME:
        start = start[: min(len(start) - 1, 40)]
    return f"{start.rstrip()}…{end}"


def _length(text: str) -> float:
    return sum(map(_advance, text))


def _advance(character: str) -> float:
    if character in "…@%mwMW" or unicodedata.east_asian_width(character) in "WF":
        return 12
    if character in " ,.'iljtfrI1":
        return 4.4
    return 8.6 if character.isupper() else 7
