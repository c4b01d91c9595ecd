"""What people write into a cell, as a value. The caller adds the row to a refusal."""

import re
from collections.abc import Iterable, Sequence

from ansage.errors import AnsageError
from ansage.importing.spreadsheet.headings import bare
from ansage.language import _
from ansage.rules import limits
from ansage.rules.profile import ENEMIES, NO_LANGUAGE, PARTY, Sort, Trait

# Three decimals are left out: "1.000" is one in English and a thousand in German.
_WHOLE = re.compile(r"'?([-+−–]?) ?(\d{1,12})(?:[.,](?!000$)0*)?")
_SCIENTIFIC = re.compile(r"[-+]?[0-9]([.,][0-9]{1,20})?[eE][-+]?0?[0-9]")
_THOUSANDS = re.compile(r"[0-9]{1,3}[.,][0-9]{3}")
_NOTHING = re.compile(
    r"[-–—/]*|(n/?a|none|null|nil|keine?[rsn]?|nichts|ohne|k\. ?a)\.?", re.IGNORECASE
)
UNCALCULATED = "=…"
"""Stands for a formula that was saved without its result."""
_ERROR = re.compile(r"#[A-ZÄÖÜ/0_]{2,14}[!?]|#N/?[AV]|#{3,}|(Err|Fehler):\d{3}")

_NUMBER, _DICE = r"('?[-+−–]? ?\d{1,12})", r"\d{0,3} ?[dw]\d{1,3}"
# A number with something beside it: "33 (6d8+6)", DSA's "12+1W6", "6d8+6 (33)", "33 HP", "9/30".
_EXPLAINED = re.compile(rf"{_NUMBER} ?[(\[].*[)\]]", re.DOTALL)
_ALSO = {
    "base": re.compile(rf"{_NUMBER} ?\+ ?{_DICE}", re.IGNORECASE),
    "hp": re.compile(
        rf"{_DICE}[-+ \d]*\({_NUMBER}\)|{_NUMBER} ?(?:hp|lp|lep|tp)|\d{{1,12}} ?/ ?{_NUMBER}",
        re.IGNORECASE,
    ),
}

_KIND_HEADINGS = ("typ", "type", "art", "kind", "rolle", "role", "kategorie", "category")
_PLAYER = "sc|pc|spieler|spielerin|player|spielercharakter|player character|held|heldin|hero"
_NO_PLAYER = "nsc|npc|nichtspielercharakter|monster|gegner|enemy|kreatur|creature"
YES = re.compile(rf"{_PLAYER}|ja?|y|yes|true|wahr|[tw]|1([.,]0+)?|[x×+*✓✔☑☒✅]\ufe0f?", re.I)
_NO = re.compile(
    rf"{_NO_PLAYER}|n|no|nein|f|false|falsch|0([.,]0+)?|[☐❌]"
    "|sl|gm|dm|meister(in)?|spielleit(er|erin|ung)|game ?master|niemand|nobody|no ?one"
    "|frei|offen|unbesetzt|unassigned|vacant",
    re.IGNORECASE,
)
_SIDES = {
    PARTY: re.compile(
        rf"({_PLAYER})(e?s|nen)?|(the )?party|all(y|ies)|friendly|verbündete?r?|(spieler)?gruppe",
        re.IGNORECASE,
    ),
    ENEMIES: re.compile(
        r"enem(y|ies)|(foe|hostile|villain|opponent)s?|feind(lich)?", re.IGNORECASE
    ),
}

_NO_LANGUAGE = re.compile(
    r"[-–—−]+|none|keine?[rs]?\.?|(no|keine) (languages?|sprachen?)", re.IGNORECASE
)
_BETWEEN = re.compile(r"[,;/|&+\r\n]| und | and ")
# What counts for a shout is what a creature understands, not whether it can answer.
_ASIDE = re.compile(
    r"\(?\b(but |aber )?(can ?not|can['’]t|does ?n[o'’]t|kann|spricht (sie |es )?(aber )?nicht)\b"
    r"[^,;]*|\b(understands?|speaks|versteht|spricht)\b(?! (sie |es )?(aber )?nicht)|\bplus\b"
    r"|[(\[][^)\]]*[)\]]?|\btelepath[^,;]{0,40}\d[^,;]*",
    re.IGNORECASE,
)
_USUALLY = re.compile(r"[^,;]{0,80}\((?:usually|meist|meistens) ([^()]*)\)", re.IGNORECASE)
_EVERY = re.compile(r"(all|alle) (languages|sprachen)", re.IGNORECASE)
_DESCRIPTION = re.compile(
    r"^(\d|(any|all|alle|one|eine|up to|bis zu) |any$)"
    r"|\b(languages|sprachen|its|more|others?|weitere)\b",
    re.IGNORECASE,
)


def is_number(cell: str) -> bool:
    return bool(_WHOLE.fullmatch(cell))


def is_nothing(cell: str) -> bool:
    return bool(_NOTHING.fullmatch(cell))


def is_broken(cell: str) -> bool:
    return cell == UNCALCULATED or bool(_ERROR.fullmatch(cell))


def numbers(column: Iterable[str]) -> list[int]:
    """Of those cells that hold one, alone or with an explanation."""
    found = (_WHOLE.fullmatch(_bare_number(cell, "base")) for cell in column)
    return [_number(each[0]) for each in found if each]


def is_kind_heading(heading: str) -> bool:
    return bare(heading) in _KIND_HEADINGS


def is_player_kind(cell: str) -> bool:
    return bool(re.fullmatch(_PLAYER, cell, re.IGNORECASE))


def tells_kinds(heading: str, column: Sequence[str]) -> bool:
    """A column "Type" may say PC or NPC, but just as well "undead" throughout."""
    kinds = set(filter(None, column)) if is_kind_heading(heading) else set()
    are_all_others = all(re.fullmatch(_NO_PLAYER, each, re.IGNORECASE) for each in kinds)
    return any(map(is_player_kind, kinds)) or (bool(kinds) and are_all_others)


def value(cell: str, trait: Trait, *, holds_names: bool) -> tuple[object, bool]:
    """The value, and whether the cell says more than that, or says it in other words."""
    if cell == UNCALCULATED:
        raise AnsageError(
            _("Its formula was never calculated. Save the file from a spreadsheet program.")
        )
    if is_broken(cell):
        raise AnsageError(_("That is a formula's error. Mend it in the spreadsheet."))
    if trait.sort is Sort.LANGUAGES and (_NO_LANGUAGE.fullmatch(cell) or not is_nothing(cell)):
        return _languages(cell)
    if not trait.is_required and is_nothing(cell):
        return trait.default, False
    match trait.sort:
        case Sort.TEXT | Sort.LANGUAGES:
            text = _text(cell, trait)
            return text, text != cell
        case Sort.NUMBER:
            number = _bare_number(cell, trait.field)
            return _number(number), number != cell
        case Sort.FLAG:
            return _flag(cell, holds_names), False
    raise AssertionError("no column holds a list of abilities or counters")


def _text(cell: str, trait: Trait) -> str:
    if trait.field == "side":
        return next((side for side, words in _SIDES.items() if words.fullmatch(cell)), cell)
    if trait.field == "notes" and len(line := " ".join(cell.split())) > limits.TEXT:
        return line[: limits.TEXT - 1] + "…"
    return cell


def _bare_number(cell: str, field: str) -> str:
    found = _EXPLAINED.fullmatch(cell) or (field in _ALSO and _ALSO[field].fullmatch(cell))
    return next(filter(None, found.groups())).strip() if found else cell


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
    if _NO.fullmatch(cell.rstrip(".!")):
        return False
    if YES.fullmatch(cell) or (holds_names and cell[0].isalpha()):
        return True
    raise AnsageError(_("Write yes or no throughout the column, or the players' names."))


def _languages(cell: str) -> tuple[tuple[str, ...], bool]:
    """The languages that it names, and whether it says more than that."""
    parts = _parts(cell)
    plain = _ASIDE.sub(",", _EVERY.sub(r"\1", _USUALLY.sub(r",\1", cell)))
    named = [part for part in _parts(plain) if not _DESCRIPTION.search(part)]
    spoken = tuple(part for part in named if not _NO_LANGUAGE.fullmatch(part))
    if named and not spoken:
        spoken = (NO_LANGUAGE,)
    return spoken, named != parts


def _parts(text: str) -> list[str]:
    return list(filter(None, (part.strip(" \t.") for part in _BETWEEN.split(text))))
