"""A cell of languages, which in a bestiary is often a sentence."""

import re

from ansage.rules.profile import NO_LANGUAGE

_NONE = re.compile(r"[-–—−]+|none|keine?|(no|keine) (languages?|sprachen?)", re.IGNORECASE)
_BETWEEN = re.compile(r"[,;/|&+\r\n]| und | and ")
# What counts for a shout is what a creature understands, not whether it can answer.
_ASIDE = re.compile(
    r"\(?\b(but |aber )?(can ?not|can['’]t|does ?n[o'’]t|kann|spricht (sie |es )?(aber )?nicht)\b"
    r"[^,;]*|\b(understands?|speaks|versteht|spricht)\b(?! (sie |es )?(aber )?nicht)|\bplus\b",
    re.IGNORECASE,
)
_USUALLY = re.compile(r".*\((?:usually|meist|meistens) ([^)]*)\)", re.IGNORECASE)
_DESCRIPTION = re.compile(
    r"^(any|all|alle|one|eine|up to|bis zu)\b|\b(languages|sprachen|its)\b|telepath.*\d",
    re.IGNORECASE,
)


def languages(cell: str) -> tuple[tuple[str, ...], bool]:
    """The languages that it names, and whether it says more than that."""
    parts = _parts(cell)
    named = [_USUALLY.sub(r"\1", part) for part in _parts(_ASIDE.sub(",", cell))]
    named = [part for part in named if part.strip(".") and not _DESCRIPTION.search(part)]
    spoken = tuple(part for part in named if not _NONE.fullmatch(part))
    if named and not spoken:
        spoken = (NO_LANGUAGE,)
    return spoken, named != parts


def is_none(cell: str) -> bool:
    return bool(_NONE.fullmatch(cell))


def _parts(text: str) -> list[str]:
    return [part.strip() for part in _BETWEEN.split(text) if part.strip()]
