"""The geometry of a round's picture.

Each slot has a row of its own along one numbered axis. So no token can cover another, whatever the
ties, and the names stay legible on a phone.
"""

import re
import unicodedata
from collections.abc import Sequence
from itertools import count

from msgspec import Struct
from msgspec.structs import replace

from ansage.chronicle.parts import Slot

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
_NUMBERS = re.compile(r" \d{1,3}(?:(?:–|, | \w{1,3} )\d{1,3})?$")


class Token(Struct, frozen=True):
    x: int
    width: int
    number: int


class Row(Struct, frozen=True):
    slot: Slot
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


def timeline(slots: Sequence[Slot]) -> Timeline:
    low = min(slot.initiative for slot in slots)
    high = max(low + _LEAST_SPAN, *(slot.rolled for slot in slots))
    width = max(_TOKEN, 6 + _DIGIT * max(len(str(low)), len(str(high))))
    labels = [_shortened(slot.name) for slot in slots]
    names = round(max(_LEAST_NAMES, *map(_length, labels))) + 8
    left, right = names + _BUBBLE + width // 2, WIDTH - width // 2 - 2

    def token(number: int) -> Token:
        return Token(round(left + (number - low) / (high - low) * (right - left)), width, number)

    rows, y = [], _TOP
    for slot, label in zip(slots, labels, strict=True):
        here, ghost = token(slot.initiative), None
        if slot.rolled != slot.initiative:
            # After a short delay the two move apart, rather than cover each other.
            ghost = token(slot.rolled)
            ghost = replace(ghost, x=min(right, max(ghost.x, here.x + width + 2)))
            here = replace(here, x=min(here.x, ghost.x - width - 2))
            y += _ARC
        rows.append(Row(slot, label, y + _ROW // 2, here, ghost))
        y += _ROW
    steps = (first * 10**power for power in count() for first in (1, 2, 5))
    step = next(each for each in steps if each * (right - left) >= (high - low) * (width + 4))
    ticks = [(token(n).x, n) for n in range(low + -low % step, high + 1, step)]
    return Timeline(WIDTH, y + 2, names, ticks, rows)


def _shortened(name: str) -> str:
    """Keeps the members' numbers. The reader's font is unknown, so this guesses."""
    if _length(name) <= _LONGEST_NAME:
        return name
    end = numbers[0] if (numbers := _NUMBERS.search(name)) else ""
    start = name.removesuffix(end)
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
