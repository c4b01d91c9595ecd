"""What a table may set differently. `wording.house_rules` has the words for each rule."""

import re
from collections.abc import Mapping
from typing import Literal, get_args

from msgspec import Struct
from msgspec.structs import replace

from ansage.rules import limits
from ansage.rules.dice import BadDie, Dice, Handful
from ansage.rules.values import refusal


class HouseRules(Struct, frozen=True):
    """Each is stored as two strings: its name, spelled with hyphens, and its value."""

    delay_floor: Literal["total", "base"] = "total"
    die: str = "d12"
    reroll: Literal["every-round", "once"] = "every-round"
    shout_words: int = 5
    reach: int = 5
    damage_interrupts: Literal["ask", "always", "never"] = "ask"
    retarget: Literal["no", "yes"] = "no"
    enemy_wounds: Literal["secret", "words"] = "secret"
    pool_die: str = "d12"
    aim_bonus: int = 0

    @property
    def dice(self) -> Dice:
        return Dice.read(self.die)

    @property
    def die_results(self) -> range:
        [handful] = self.dice.handfuls
        return range(handful.number, handful.number * handful.sides + 1)

    @property
    def pool_sides(self) -> int:
        return Dice.read(self.pool_die).handfuls[0].sides

    @property
    def values(self) -> dict[str, str]:
        """All of them, so that what is stored does not depend on the defaults."""
        return {name: self.value(name) for name in NAMES}

    def floor(self, base: int, total: int) -> int:
        """The lowest initiative to delay to: half, rounded up."""
        return -(-(base if self.delay_floor == "base" else total) // 2)

    def value(self, name: str) -> str:
        return str(getattr(self, name.replace("-", "_")))

    def having(self, values: Mapping[str, str]) -> "HouseRules":
        """For values that have been `checked`."""
        changes = {
            name.replace("-", "_"): int(value) if _TYPES[name] is int else value
            for name, value in values.items()
        }
        return replace(self, **changes)


_TYPES = {field.replace("_", "-"): hint for field, hint in HouseRules.__annotations__.items()}
NAMES = tuple(_TYPES)
CHOICES: dict[str, tuple[str, ...]] = {
    name: get_args(hint) for name, hint in _TYPES.items() if get_args(hint)
}


def checked(name: str, value: str) -> str:
    """The value in its stored spelling, or a refusal."""
    if name not in NAMES:
        raise UnknownHouseRule(name=name, known=NAMES)
    if name in ("die", "pool-die"):
        dice = Dice.read(value)
        number, sides = dice.handfuls[0].number, dice.handfuls[0].sides
        if dice != Dice((Handful(number, sides),)):
            raise BadDie(typed=value, most_dice=limits.DICE, most_sides=limits.SIDES)
        if name == "pool-die" and number > 1:
            raise OneDieOnly(sides=sides)
        return f"{number if number > 1 else ''}d{sides}"
    if name in CHOICES:
        if value not in CHOICES[name]:
            raise BadHouseRule(name=name, value=value, allowed=CHOICES[name])
        return value
    if not re.fullmatch("[0-9]{1,9}", value):
        raise NotANumber(name=name, value=value)
    return str(limits.number(int(value)))


UnknownHouseRule = refusal("There is no house rule “{name}”. There are: {known}.")
BadHouseRule = refusal("The house rule {name} cannot be “{value}”. It can be: {allowed}.")
OneDieOnly = refusal("Name just the die, such as d{sides}. An ability says how many.")
NotANumber = refusal("The house rule {name} takes a whole number, not “{value}”.")
