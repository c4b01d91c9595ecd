"""What a table may set differently."""

import re
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from ansage.rules import limits
from ansage.rules.dice import Dice
from ansage.rules.refusals import BadHouseRule, UnknownHouseRule

NAMES = ("delay-floor", "die", "reroll", "shout-words", "reach", "damage-interrupts", "retarget")
CHOICES = {
    "delay-floor": ("total", "base"),
    "reroll": ("every-round", "once"),
    "damage-interrupts": ("ask", "always", "never"),
    "retarget": ("no", "yes"),
}


class HouseRules(Struct, frozen=True):
    delay_floor: str = "total"
    die: str = "d10"
    reroll: str = "every-round"
    shout_words: int = 5
    reach: int = 5
    damage_interrupts: str = "ask"
    retarget: str = "no"

    @property
    def dice(self) -> Dice:
        return Dice.read(self.die)

    def floor(self, base: int, total: int) -> int:
        """The lowest initiative to delay to: half, rounded up."""
        return -(-(base if self.delay_floor == "base" else total) // 2)

    def value(self, name: str) -> str:
        return str(getattr(self, name.replace("-", "_")))

    def having(self, name: str, value: str) -> "HouseRules":
        change: dict[str, Any] = {name.replace("-", "_"): _read(name, value)}
        return replace(self, **change)


def _read(name: str, value: str) -> str | int:
    if name not in NAMES:
        raise UnknownHouseRule(name, NAMES)
    if name == "die":
        return str(Dice.read(value))
    if name in CHOICES:
        if value in CHOICES[name]:
            return value
    elif re.fullmatch("[0-9]{1,9}", value):
        return limits.number(int(value))
    raise BadHouseRule(name, value, CHOICES.get(name, ()))
