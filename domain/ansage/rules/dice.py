"""Dice and sums, in English (`2d6+1`) and German (`2W6+1`) spelling.

Once thrown, dice carry their faces: `2d6(3+5)+1`. Events store that text.
"""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from ansage.rules import limits
from ansage.rules.values import refusal

Throw: TypeAlias = Callable[[int], int]
"""Throws one die with that many sides. Chance is an input, so the rules stay pure."""

_TERM = r"(?:([0-9]{0,12})[dw]([0-9]{1,12})(?:\(([0-9]{1,4}(?:\+[0-9]{1,4})*)\))?|([0-9]{1,12}))"
_SUM = re.compile(rf"[-+]?{_TERM}(?:[-+]{_TERM})*")


class Handful(Struct, frozen=True):
    number: int
    sides: int
    faces: tuple[int, ...] = ()
    sign: int = 1

    def __str__(self) -> str:
        faces = f"({'+'.join(map(str, self.faces))})" if self.faces else ""
        return f"{'-' if self.sign < 0 else '+'}{self.number}d{self.sides}{faces}"


class Dice(Struct, frozen=True):
    handfuls: tuple[Handful, ...]
    bonus: int = 0

    @classmethod
    def read(cls, typed: str) -> "Dice":
        if isinstance(found := read_amount(typed), Dice):
            return found
        raise BadDie(typed=typed, most_dice=limits.DICE, most_sides=limits.SIDES)

    @property
    def faces(self) -> tuple[int, ...]:
        return tuple(face for each in self.handfuls for face in each.faces)

    @property
    def total(self) -> int:
        return max(sum(each.sign * sum(each.faces) for each in self.handfuls) + self.bonus, 0)

    @property
    def is_thrown(self) -> bool:
        return all(each.faces for each in self.handfuls)

    @property
    def unthrown(self) -> "Dice":
        return replace(self, handfuls=tuple(replace(each, faces=()) for each in self.handfuls))

    def thrown(self, throw: Throw) -> "Dice":
        """Faces that are given stay."""
        handfuls = (
            replace(each, faces=each.faces or tuple(throw(each.sides) for _ in range(each.number)))
            for each in self.handfuls
        )
        return replace(self, handfuls=tuple(handfuls))

    def __str__(self) -> str:
        bonus = f"{self.bonus:+}" if self.bonus else ""
        return "".join(map(str, self.handfuls)).removeprefix("+") + bonus


Amount: TypeAlias = int | Dice


@lru_cache(maxsize=256)
def read_amount(typed: str) -> Amount | None:
    """None for what is no sum of numbers and dice. Dice past the limits are refused."""
    tight = re.sub(r"\s*([-+dw])\s*", r"\1", re.sub("[−–]", "-", typed.strip().lower()))
    if not _SUM.fullmatch(tight):
        return None
    handfuls, bonus = [], 0
    for sign, number, sides, faces, constant in re.findall(f"([-+]?){_TERM}", tight):
        if constant:
            bonus += int(sign + constant)
        else:
            given = tuple(map(int, faces.split("+"))) if faces else ()
            handfuls.append(Handful(int(number or 1), int(sides), given, int(f"{sign}1")))
    is_real = all(each.number and 1 <= each.sides <= limits.SIDES for each in handfuls)
    if not is_real or sum(each.number for each in handfuls) > limits.DICE:
        raise BadDie(typed=typed, most_dice=limits.DICE, most_sides=limits.SIDES)
    for each in (each for each in handfuls if each.faces):
        if len(each.faces) != each.number or not all(1 <= f <= each.sides for f in each.faces):
            raise WrongFaces(dice=str(each)[1:])
    return Dice(tuple(handfuls), limits.number(bonus, -limits.NUMBER)) if handfuls else bonus


@lru_cache(maxsize=1024)
def stored_amount(text: str) -> Amount:
    """Reads back what `str` made of an amount."""
    if (found := read_amount(text)) is None:
        raise BadDie(typed=text, most_dice=limits.DICE, most_sides=limits.SIDES)
    return found


def points(amount: Amount) -> int:
    return limits.number(amount.total if isinstance(amount, Dice) else amount)


def hit_points(thrown: str) -> int:
    """Whatever the dice show, nobody joins with none or with more than the limit."""
    return min(max(Dice.read(thrown).total, 1), limits.NUMBER)


def faces_of(amount: Amount | None) -> str:
    """For the event, beside its points. Empty for a plain number."""
    return str(amount) if isinstance(amount, Dice) else ""


def as_entered(amount: int, dice: str) -> Amount:
    return Dice.read(dice) if dice else amount


BadDie = refusal(
    "“{typed}” is no die. Write it like d12 or 2d6, with at most {most_dice} dice of "
    "{most_sides} sides."
)
WrongFaces = refusal(
    "In {dice}, the brackets need one face for each die, and one that it can show."
)
