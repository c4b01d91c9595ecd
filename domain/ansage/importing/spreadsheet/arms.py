"""Columns such as Attack, Damage and Dodge, as far as they hold pools and dice."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import zip_longest

from msgspec.structs import replace

from ansage.errors import AnsageError
from ansage.importing.spreadsheet import cells
from ansage.importing.spreadsheet.headings import ATTACK, DAMAGE, DODGE, WEAPON
from ansage.importing.spreadsheet.sheet import SheetRow
from ansage.importing.spreadsheet.table import Table
from ansage.language import _
from ansage.rules import limits
from ansage.rules.abilities import Ability, Removed, called
from ansage.rules.dice import Amount, Dice, read_amount
from ansage.rules.profile import Profile

# No bonus such as +5, and none of another game's dice.
_POOL = r"(\d{1,3})(?:[.,]0)?(?: ?[dw](?:12)?| (?:dice|die|würfel))?"
# "6", "Axe", "Axe: 6d12" or "Axe 6 (2d6+1)".
_ATTACK = re.compile(rf"([^\W\d][^\d+:(−–]*?)?(?:(?:^|:? |:){_POOL}(?: ?\((.*)\))?)?", re.I)
# "7 (2d6)" and "2d6 fire" say more than their dice.
_DICE_WITHIN = re.compile(r"\d+ ?\(([^()]*)\).*|(.*\d) [^\d]+")


def armed(profile: Profile, table: Table, row: SheetRow) -> tuple[Profile, list[int]]:
    """With the row's abilities and dodge pool, and the columns that were not read in full."""
    unread: list[int] = []
    for rank, column in enumerate(table.columns(DODGE)):
        found = re.fullmatch(_POOL, row[column], re.I)
        if not rank and (cells.is_nothing(row[column]) or _pool(found and found[1]) is not None):
            profile = replace(profile, dodge_pool=int(found[1]) if found else 0)
        elif not cells.is_nothing(row[column]):
            unread.append(column)
    given: list[Ability] = []
    for columns in zip_longest(*(table.columns(field) for field in (WEAPON, ATTACK, DAMAGE))):
        usual = (columns[1] is not None and table.heading(columns[1]).rstrip(":")) or _("Attack")
        attacks = list(zip_longest(*(_parts(row, column) for column in columns), fillvalue=""))
        if not attacks and not called(given, usual):
            profile = profile.having({"abilities": [Removed(usual)]})
        for texts in attacks:
            name, dice, damage, are_read = _attack(*texts)
            name = (name or usual)[: limits.NAME - 3]
            name = f"{name} {len(given) + 1}" if called(given, name) else name
            has_room = len(profile.abilities) < limits.LIST or called(profile.abilities, name)
            if is_taken := (dice or damage) and has_room:
                # What the GM has added to it in Ansage stays.
                known = called(profile.abilities, name) or Ability(name)
                heal = "" if damage else known.heal
                given.append(replace(known, dice=dice, damage=damage, heal=heal))
                profile = profile.having({"abilities": given[-1:]})
            for column, text, is_read in zip(columns, texts, are_read, strict=True):
                unread += [column] if text and not (is_taken and is_read) else []
    return profile, sorted(set(unread))


def _parts(row: SheetRow, column: int | None) -> Iterator[str]:
    """A cell may list several attacks."""
    if column is not None and not cells.is_nothing(row[column]):
        for part in re.split(r"[;\n]", row[column], maxsplit=limits.LIST):
            yield "" if cells.is_nothing(part.strip()) else " ".join(part.split())


def _attack(weapon: str, attack: str, damage: str) -> tuple[str, int, str, tuple[bool, ...]]:
    """The name, the pool and the damage, and for each text whether that is all it says."""
    found = _ATTACK.fullmatch(attack[: limits.TEXT])
    name, pool, own = found.groups("") if found else ("", "", "")
    dice, text = _pool(pool) or 0, damage or own
    within = _DICE_WITHIN.fullmatch(text[: limits.NAME])
    whole = amount_in(text)
    amount = whole or (within and amount_in(within[1] or within[2]))
    # With no attack beside it, a plain number may as well be the damage taken.
    is_dealt = isinstance(amount, Dice) or bool(amount and (dice or name or weapon))
    is_own_read = not own or bool(whole and is_dealt and not damage)
    is_attack_read = bool(found and (dice or not pool) and is_own_read and not (weapon and name))
    are_read = len(weapon) < limits.NAME - 3, is_attack_read, bool(whole and is_dealt)
    return weapon or name, dice, str(amount) if is_dealt else "", are_read


def _pool(digits: str | None) -> int | None:
    return int(digits) if digits and int(digits) <= limits.DICE else None


def amount_in(text: str) -> Amount | None:
    with suppress(AnsageError):
        # A sign in front makes it a bonus on something else.
        amount = read_amount(text) if text[:1].isalnum() and "(" not in text else None
        return limits.number(amount) if isinstance(amount, int) else amount
    return None
