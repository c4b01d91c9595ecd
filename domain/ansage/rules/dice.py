"""Dice in English (`2d6`) and German (`2W6`) spelling."""

import re
from collections.abc import Callable
from typing import TypeAlias

from msgspec import Struct

from ansage.rules import limits
from ansage.rules.values import Refusal
from ansage.translatable import N_

Throw: TypeAlias = Callable[[int], int]
"""Throws one die with that many sides. Chance is an input, so the rules stay pure."""


class Dice(Struct, frozen=True):
    number: int
    sides: int

    @classmethod
    def read(cls, typed: str) -> "Dice":
        found = re.fullmatch(r"([0-9]{0,4})[dw]([0-9]{1,5})", limits.key(typed))
        if found:
            dice = cls(int(found[1] or 1), int(found[2]))
            if 1 <= dice.number <= limits.DICE and 1 <= dice.sides <= limits.SIDES:
                return dice
        raise BadDie(typed, limits.DICE, limits.SIDES)

    @property
    def results(self) -> range:
        return range(self.number, self.number * self.sides + 1)

    def roll(self, throw: Throw) -> int:
        return sum(throw(self.sides) for _ in range(self.number))

    def __str__(self) -> str:
        return f"{self.number if self.number > 1 else ''}d{self.sides}"


class BadDie(Refusal):
    sentence = N_(
        "“{typed}” is no die. Write it like d10 or 2d6, with at most {most_dice} dice of "
        "{most_sides} sides."
    )
    typed: str
    most_dice: int
    most_sides: int
