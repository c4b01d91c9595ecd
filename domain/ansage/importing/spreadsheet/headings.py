"""What people write above their columns, in German and English."""

import re
import unicodedata
from collections.abc import Sequence
from enum import StrEnum
from itertools import islice

from ansage.language import _

_DEEPEST_HEADING = 50
_LONGEST_HEADING = 60


class Field(StrEnum):
    NAME = "name"
    BASE = "base"
    HP = "hp"
    PLAYER = "player"
    LANGUAGES = "languages"


REQUIRED = {Field.NAME, Field.BASE}

# A field's later rank counts only where no heading of an earlier one is there.
_RANKS = {
    Field.NAME: (
        "name namen names charakter character charaktername charactername",
        "figur held helden heldenname hero kreatur creature kämpfer combatant teilnehmer wer who "
        "bezeichnung char charaktere characters",
        "monster gegner enemy nsc npc",
    ),
    Field.BASE: (
        "grundinitiative grundini basis basisinitiative basisini inibasis initiativebasis "
        "initiativbasis inibasiswert initiativebasiswert base baseinitiative baseinit baseini "
        "initiativebase initbase ini init initiative",
        "basiswert grundwert iniwert initiativewert initiativwert gi inibonus initbonus "
        "initiativebonus inimod initmod initiativemod initiativemodifier",
    ),
    Field.HP: (
        "maxlp lpmax maxlep lepmax maxhp hpmax maxtp tpmax maxlebenspunkte lebenspunktemax "
        "maximalelebenspunkte maxhitpoints hitpointsmax maximumhitpoints maximumhp maxhealth",
        "lp lep lebenspunkte hp hitpoints health healthpoints trefferpunkte",
        # In some games TP is the damage that a weapon deals.
        "leben lebensenergie le life lifepoints gesundheit",
        "tp",
    ),
    Field.PLAYER: (
        "player spieler spielerin spielercharakter spielerfigur playercharacter isplayer "
        "istspieler sc pc scnsc pcnpc",
        "spielername playername gespieltvon playedby players",
    ),
    Field.LANGUAGES: ("languages language sprachen sprache speaks spricht",),
}
_MEANINGS = {
    heading: (field, rank)
    for field, ranks in _RANKS.items()
    for rank, headings in enumerate(ranks)
    for heading in headings.split()
}


def field_label(field: Field) -> str:
    return {
        Field.NAME: _("Name"),
        Field.BASE: _("Base initiative"),
        Field.HP: _("Hit points"),
        Field.PLAYER: _("Player"),
        Field.LANGUAGES: _("Languages"),
    }[field]


def candidates(row: Sequence[str]) -> dict[Field, list[int]]:
    """For each field that the row names, the columns with the best claim to it."""
    claims: dict[Field, list[tuple[int, int]]] = {}
    for column, cell in enumerate(row):
        if 0 < len(cell) <= _LONGEST_HEADING:
            without_remark = re.sub(r"[(\[].*", "", cell, flags=re.DOTALL)
            if meaning := _MEANINGS.get(bare(cell)) or _MEANINGS.get(bare(without_remark)):
                claims.setdefault(meaning[0], []).append((meaning[1], column))
    return {
        field: [column for rank, column in ranked if rank == min(ranked)[0]]
        for field, ranked in claims.items()
    }


def is_heading(row: Sequence[str]) -> bool:
    return candidates(row).keys() >= REQUIRED


def heading_row(rows: Sequence[Sequence[str]]) -> int | None:
    """The first row that names both required fields, else the one that comes closest."""
    filled = islice((index for index, row in enumerate(rows) if any(row)), _DEEPEST_HEADING)
    named = {index: candidates(rows[index]).keys() for index in filled}
    complete = (index for index, fields in named.items() if fields >= REQUIRED)
    # "Monster;12;NSC" names a field too, but is an entry.
    partial = [i for i in named if named[i] and not any(cell[-1:].isdigit() for cell in rows[i])]
    return next(complete, max(partial, key=lambda index: len(named[index]), default=None))


def bare(cell: str) -> str:
    """Letters and digits alone, in one case."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFC", cell).casefold()))
