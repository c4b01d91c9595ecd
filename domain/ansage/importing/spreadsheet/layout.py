"""Finding a sheet's tables, and guessing which column holds what."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from ansage.importing.spreadsheet import cells, headings
from ansage.importing.spreadsheet.headings import BASE, NAME, NOTES, PLAYER, Choices
from ansage.importing.spreadsheet.sheet import Row, Sheet
from ansage.importing.spreadsheet.table import Table, need
from ansage.importing.user_files import BadFile
from ansage.language import _
from ansage.wording.terms import listed

_MODIFIER = re.compile(r".*(bonus|mod|modifier|modifikator)")
_PAGE = re.compile(r"(\w+\.? ?)?\d+ ?(f+\.?|[-–]\d+)?")
_LOWEST_ARMOUR_CLASS = 10


def find_tables(sheet: Sheet, choices: Choices = ()) -> list[Table]:
    """Heroes and monsters often have a table each. Choices only help to find the headings."""
    rows = sheet.rows
    if sheet.roster:
        return []
    if not any(map(any, rows)):
        raise BadFile(_("{file} has no filled cells.").format(file=sheet.source))
    start, heading = _beginning(rows, choices)
    # A file that does not begin like a roster is not searched for further ones.
    is_searched = bool(headings.named_fields(heading, choices))
    later = [
        index
        for index in range(start, len(rows))
        if rows[index] == heading or (is_searched and headings.is_heading(rows[index], choices))
    ]
    spans: dict[Row, list[range]] = {}
    beginnings = [(start, heading), *((index + 1, rows[index]) for index in later)]
    for (start, heading), end in zip(beginnings, [*later, len(rows)], strict=True):
        # What stands above the next worksheet's headings is no part of this table.
        breaks = (first for first in sheet.worksheets if first >= max(start, 1))
        spans.setdefault(heading, []).append(range(start, min([end, *breaks])))
    return [_guessed(sheet, Table(heading, tuple(runs))) for heading, runs in spans.items()]


def _beginning(rows: Sequence[Row], choices: Choices) -> tuple[int, Row]:
    """The first row of entries, and the headings above it."""
    if (index := headings.heading_row(rows, choices)) is not None:
        return index + 1, rows[index]
    first = next((index for index, row in enumerate(rows) if headings.has_values(row)), 0)
    above = next((row for row in reversed(rows[:first]) if any(row)), ())
    # Several cells are headings that Ansage does not know. A lone one is a title.
    return first, above if sum(map(bool, above)) > 1 else ()


def _guessed(sheet: Sheet, table: Table) -> Table:
    body = [sheet.rows[index] for span in table.spans for index in span]
    values = [[row[column] for row in body] for column in range(len(sheet.rows[0]))]
    filled = tuple(i for i, each in enumerate(values) if table.heading(i) or any(each))
    reasons = {i: why for i in filled if (why := headings.lookalike(table.heading(i)))}
    fields, doubts = dict[int, str](), dict[str, str]()
    for field, ranked in headings.claims(table.headings).items():
        reasons |= {
            i: why for _rank, i in ranked if (why := _unfit(field, table.heading(i), values[i]))
        }
        fitting = [(rank, column) for rank, column in ranked if column not in reasons]
        if field == NOTES:
            fields |= {column: field for _rank, column in fitting}
        elif fitting:
            rivals = _rivals(field, fitting, table, values)
            fields[rivals[0]] = field
            if any(values[each] != values[rivals[0]] for each in rivals):
                doubts[field] = _doubt(field, rivals, table)
    if PLAYER not in fields.values():
        kinds = (i for i in filled if cells.tells_kinds(table.heading(i), values[i]))
        fields |= dict.fromkeys(list(kinds)[:1], PLAYER)
    table = replace(table, filled=filled, fields=fields, reasons=reasons, doubts=doubts)
    return _completed(table, next((row for row in body if any(row)), ()))


def _rivals(
    field: str, ranked: list[tuple[int, int]], table: Table, values: list[list[str]]
) -> list[int]:
    """The columns that could hold the field, the likeliest first."""
    if field == BASE:
        # A tracker's column for the roll is empty between fights.
        ranked = [(rank, column) for rank, column in ranked if any(values[column])] or ranked
    best = [column for rank, column in ranked if rank == ranked[0][0]]
    if field != BASE or not all(_may_be_rolled(table.heading(column)) for column in best):
        return best
    # Beside a bonus, "Initiative" may be the rolled total. Mere penalties adjust a base.
    bonuses = [
        column
        for _rank, column in ranked
        if _MODIFIER.fullmatch(headings.bare(table.heading(column)))
        and any(number > 0 for number in cells.numbers(values[column]))
    ]
    return [*bonuses, *best]


def _may_be_rolled(heading: str) -> bool:
    return headings.bare(heading) in ("ini", "init", "initiative")


def _unfit(field: str, heading: str, values: list[str]) -> str:
    """Why a column does not hold what its heading suggests. Empty if it does."""
    filled, word = [each for each in values if not cells.is_nothing(each)], headings.bare(heading)
    if field == "armour" and filled:
        if not (numbers := cells.numbers(filled)):
            return _("it holds no numbers")
        is_high = len(numbers) > 1 and min(numbers) >= _LOWEST_ARMOUR_CLASS
        if is_high and word in ("armor", "armour", "rüstung", "sr"):
            return _("all 10 or more, like an armour class")
    if word == "seite" and filled and all(map(_PAGE.fullmatch, filled)):
        return _("these look like page numbers")
    return ""


def _doubt(field: str, rivals: list[int], table: Table) -> str:
    return _("Several columns could be “{field}”: {headings}.").format(
        field=headings.field_label(field), headings=listed(map(table.column_name, sorted(rivals)))
    )


def _completed(table: Table, sample: Row) -> Table:
    """For want of a heading, the first text is the name and the next number the base."""
    free = [column for column, cell in enumerate(sample) if cell and column not in table.fields]
    numbers = [column for column in free if cells.numbers([sample[column]])]
    texts = [column for column in free if column not in numbers]
    name = next(iter(table.columns(NAME) or texts), -1)
    numbers.sort(key=lambda column: column < name)
    fields, doubts = dict(table.fields), dict(table.doubts)
    for field, columns in ((NAME, texts), (BASE, numbers)):
        if columns and not table.columns(field):
            fields[columns[0]] = field
            if table.headings:
                doubts[field] = need(field)
            elif field == BASE and len(columns) > 1:
                doubts[field] = _doubt(field, columns, table)
    return replace(table, fields=fields, doubts=doubts)
