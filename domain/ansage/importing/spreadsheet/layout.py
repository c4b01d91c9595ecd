"""Where the entries begin, and which column holds what."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from ansage.importing.spreadsheet import cells, headings
from ansage.importing.spreadsheet.headings import BASE, NAME, PLAYER, field_label
from ansage.importing.spreadsheet.sheet import Row, Sheet
from ansage.language import _
from ansage.notation.names import listed
from ansage.notation.words import brief

_KIND_HEADINGS = ("typ", "type", "art", "kind", "rolle", "role")


class Layout(Struct, frozen=True):
    first_row: int
    columns: Mapping[str, int]


def guess_layout(sheet: Sheet) -> tuple[Layout, str]:
    """The best guess, and unless it is sure, what is missing or ambiguous."""
    if not any(map(any, sheet.rows)):
        return Layout(0, {}), _("There are no filled cells.")
    index = headings.heading_row(sheet.rows)
    if index is not None:
        return below_heading(sheet, index)
    first = next((i for i, row in enumerate(sheet.rows) if any(map(cells.is_number, row))), 0)
    return Layout(first, _completed({}, sheet.rows[first])), missing({})


def below_heading(sheet: Sheet, index: int) -> tuple[Layout, str]:
    heading, body = sheet.rows[index], sheet.rows[index + 1 :]
    claims = headings.candidates(heading)
    columns = {field: claimed[0] for field, claimed in claims.items()}
    doubts = [missing(columns)]
    for field, claimed in claims.items():
        if len(claimed) > 1 and any(len({row[each] for each in claimed}) > 1 for row in body):
            doubt = _("Several columns could be “{field}”: {headings}. Rename all but one.")
            rivals = listed(f"“{brief(heading[each])}”" for each in claimed)
            doubts.append(doubt.format(field=field_label(field), headings=rivals))
    if PLAYER not in columns and (kinds := _column_of_kinds(heading, body)) is not None:
        columns[PLAYER] = kinds
    sample = next((row for row in body if any(row)), ())
    return Layout(index + 1, _completed(columns, sample)), " ".join(filter(None, doubts))


def missing(columns: Mapping[str, int]) -> str:
    needs = {
        NAME: _("A column of names is needed, under a heading such as Name or Character."),
        BASE: _(
            "A column of base initiatives is needed, under a heading such as Base, Initiative, "
            "INI or Grundinitiative."
        ),
    }
    return " ".join(need for field, need in needs.items() if field not in columns)


def _column_of_kinds(heading: Row, body: Sequence[Row]) -> int | None:
    """A column "Type" may say PC or NPC, but just as well "undead"."""
    for column, cell in enumerate(heading):
        if headings.bare(cell) in _KIND_HEADINGS:
            values = {row[column] for row in body} - {"", cell}
            if values and all(map(cells.KINDS.fullmatch, values)):
                return column
    return None


def _completed(columns: dict[str, int], sample: Row) -> dict[str, int]:
    """For want of a heading, the first text is the name and the next number the base."""
    taken = set(columns.values())
    free = {column: cell for column, cell in enumerate(sample) if cell and column not in taken}
    texts = [column for column, cell in free.items() if not cells.is_number(cell)]
    if texts:
        columns.setdefault(NAME, texts[0])
    numbers = [column for column, cell in free.items() if cells.is_number(cell)]
    if numbers:
        after_name = (column for column in numbers if column > columns.get(NAME, -1))
        columns.setdefault(BASE, next(after_name, numbers[0]))
    return columns
