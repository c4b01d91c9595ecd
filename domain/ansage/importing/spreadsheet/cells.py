"""What people write into a cell, as a value. The caller adds the row to a refusal."""

import re
from typing import assert_never

from ansage.errors import AnsageError
from ansage.language import _
from ansage.rules.profile import Sort, Trait

# Three decimals are left out: "1.000" is one in English and a thousand in German.
_WHOLE = re.compile(r"'?([-+−–]?) ?(\d{1,12})(?:[.,](?!000$)0*)?")
_SCIENTIFIC = re.compile(r"[-+]?[0-9]([.,][0-9]{1,20})?[eE][-+]?0?[0-9]")
_THOUSANDS = re.compile(r"[0-9]{1,3}[.,][0-9]{3}")
_NOTHING = re.compile(r"[-–—/]*|n/?a|none|null|keine?|k\. ?a\.", re.IGNORECASE)

_PLAYER = "sc|pc|spieler|spielerin|player|spielercharakter|player character|held|heldin|hero"
_NO_PLAYER = "nsc|npc|nichtspielercharakter|monster|gegner|enemy|kreatur|creature"
KINDS = re.compile(f"{_PLAYER}|{_NO_PLAYER}", re.IGNORECASE)
YES = re.compile(rf"{_PLAYER}|ja?|y|yes|true|wahr|[tw]|1([.,]0+)?|[x×+*✓✔☑☒✅]\ufe0f?", re.I)
_NO = re.compile(
    rf"{_NO_PLAYER}|n|no|nein|f|false|falsch|0([.,]0+)?|[☐❌]"
    "|sl|gm|dm|meister(in)?|spielleit(er|erin|ung)|game ?master|niemand|nobody",
    re.IGNORECASE,
)


def is_number(cell: str) -> bool:
    return bool(_WHOLE.fullmatch(cell))


def value(cell: str, trait: Trait, *, holds_names: bool) -> object:
    if not trait.is_required and _NOTHING.fullmatch(cell):
        return trait.default
    match trait.sort:
        case Sort.TEXT:
            return cell
        case Sort.NUMBER:
            return _number(cell)
        case Sort.FLAG:
            return _flag(cell, holds_names)
        case Sort.LANGUAGES:
            return tuple(filter(str.strip, re.split(r"[,;/|&+\r\n]| und | and ", cell)))
    assert_never(trait.sort)


def _number(cell: str) -> int:
    if found := _WHOLE.fullmatch(cell):
        return int(found[2]) * (1 if found[1] in ("", "+") else -1)
    if _SCIENTIFIC.fullmatch(cell) and (exact := float(cell.replace(",", "."))).is_integer():
        return int(exact)
    if _THOUSANDS.fullmatch(cell):
        raise AnsageError(_("That could be thousands or decimals. Write the digits alone."))
    raise AnsageError(_("A whole number is needed."))


def _flag(cell: str, holds_names: bool) -> bool:
    """A mark for yes or no, or who plays the character if the column is used for that."""
    if _NO.fullmatch(cell):
        return False
    if YES.fullmatch(cell) or (holds_names and cell[0].isalpha()):
        return True
    raise AnsageError(_("Write yes or no throughout the column, or the players' names."))
