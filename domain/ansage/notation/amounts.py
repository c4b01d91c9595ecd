"""An amount of hit points: a whole number, or a sum such as 9-3."""

import re

from ansage.language import _
from ansage.notation.words import Unreadable, brief

_TERM = r"[0-9]{1,12}"
_SUM = re.compile(rf"[-+]?{_TERM}(?:[-+]{_TERM})*")


def is_amount(word: str) -> bool:
    return bool(_SUM.fullmatch(word))


def amount(typed: str, what: str) -> int:
    """The rules refuse a result below 0."""
    tight = re.sub(r"\s*([-+])\s*", r"\1", typed.strip().replace("−", "-").replace("–", "-"))
    if not _SUM.fullmatch(tight):
        message = _("“{word}” is not a whole number or a sum such as 9-3. Expected: {what}.")
        raise Unreadable(message.format(word=brief(typed), what=what))
    return sum(map(int, re.findall(rf"[-+]?{_TERM}", tight)))
