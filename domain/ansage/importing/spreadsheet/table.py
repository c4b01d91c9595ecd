"""A sheet's tables, and which column holds what: as guessed from the headings, or as chosen."""

import re
from collections.abc import Mapping, Sequence
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from ansage.importing.spreadsheet import cells, headings
from ansage.importing.spreadsheet.headings import ARMS, BASE, FIELDS, NAME, NOTES, PLAYER, Choices
from ansage.importing.spreadsheet.sheet import Sheet, SheetRow
from ansage.importing.user_files import BadFile
from ansage.language import _
from ansage.notation.words import brief
from ansage.wording.terms import listed

_MODIFIER = re.compile(r".*(bonus|mod|modifier|modifikator)")
_PAGE = re.compile(r"(\w+\.? ?)?\d+ ?(f+\.?|[-–]\d+)?")
_LOWEST_ARMOUR_CLASS = 10
_WITH_SEVERAL_COLUMNS = (NOTES, *ARMS)


class Table(Struct, frozen=True):
    headings: SheetRow
    """Empty if it has none."""
    spans: tuple[range, ...]
    """Its rows, in several runs if the same headings are repeated."""
    filled: tuple[int, ...] = ()
    """The columns that have a heading or a value."""
    fields: Mapping[int, str] = {}
    """By column. Only the notes and the arms can have several."""
    reasons: Mapping[int, str] = {}
    """By column, why one was passed over although its heading suggests a field."""
    doubts: Mapping[str, str] = {}
    """By field, what makes its column a mere guess."""
    chosen: frozenset[int] = frozenset()
    """The columns that the user has decided on."""

    @property
    def first_row(self) -> int:
        return self.spans[0].start

    @property
    def open_questions(self) -> dict[str, str]:
        """By field, what the user has yet to decide."""
        return self.missing | dict(self.doubts)

    @property
    def missing(self) -> dict[str, str]:
        return {field: _need(field) for field in (NAME, BASE) if not self.columns(field)}

    def columns(self, field: str) -> list[int]:
        return sorted(column for column, each in self.fields.items() if each == field)

    def heading(self, column: int) -> str:
        return " ".join(self.headings[column].split()) if self.headings else ""

    def column_name(self, column: int) -> str:
        if heading := self.heading(column):
            return _("“{text}”").format(text=brief(heading))
        return _("Column {letter}").format(letter=letter(column))

    def assigned(self, column: int, field: str | None) -> Self:
        """With that column holding the field or, for None, passed over."""
        freed = self.without(field) if field and field not in _WITH_SEVERAL_COLUMNS else self
        fields = {each: held for each, held in freed.fields.items() if each != column}
        doubts = {each: why for each, why in freed.doubts.items() if each in fields.values()}
        fields |= {column: field} if field else {}
        return replace(self, fields=fields, doubts=doubts, chosen=self.chosen | {column})

    def without(self, field: str) -> Self:
        fields = {column: each for column, each in self.fields.items() if each != field}
        doubts = {each: why for each, why in self.doubts.items() if each != field}
        return replace(self, fields=fields, doubts=doubts)

    def starting_at(self, first_row: int) -> Self:
        return replace(self, spans=(range(first_row, self.spans[0].stop), *self.spans[1:]))


def _need(field: str) -> str:
    if field == NAME:
        return _("A column of names is needed, under a heading such as Name or Character.")
    return _(
        "A column of base initiatives is needed, under a heading such as Base, Initiative, "
        "INI or Grundinitiative."
    )


def letter(column: int) -> str:
    """A to Z, then AA, as in a spreadsheet."""
    return (letter(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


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
    spans: dict[SheetRow, list[range]] = {}
    beginnings = [(start, heading), *((index + 1, rows[index]) for index in later)]
    for (start, heading), end in zip(beginnings, [*later, len(rows)], strict=True):
        # What stands above the next worksheet's headings is no part of this table.
        breaks = (first for first in sheet.worksheets if first >= max(start, 1))
        spans.setdefault(heading, []).append(range(start, min([end, *breaks])))
    return [_guessed(sheet, Table(heading, tuple(runs))) for heading, runs in spans.items()]


def _beginning(rows: Sequence[SheetRow], choices: Choices) -> tuple[int, SheetRow]:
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
        if field in _WITH_SEVERAL_COLUMNS:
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
    if field == "armour" and not all(map(cells.is_broken, filled)):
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


def _completed(table: Table, sample: SheetRow) -> Table:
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
                doubts[field] = _need(field)
            elif field == BASE and len(columns) > 1:
                doubts[field] = _doubt(field, columns, table)
    return replace(table, fields=fields, doubts=doubts)


def read_choice(text: str) -> tuple[str, str]:
    """The field and the heading. An empty heading means that no column holds the field."""
    typed, equals, heading = (part.strip() for part in text.partition("="))
    if not equals:
        sentence = _("“{text}” has no “=”. Write the field and the heading, as in base=INI.")
        raise BadFile(sentence.format(text=brief(text)))
    for field, words in FIELDS.items():
        if typed and (typed.casefold() in (field, words.json_key) or words.keyword.matches(typed)):
            return field, heading
    sentence = _("There is no field “{field}”. The fields are {fields}.")
    raise BadFile(sentence.format(field=brief(typed), fields=", ".join(FIELDS)))


def with_choices(tables: Sequence[Table], choices: Choices) -> list[Table]:
    """A choice holds for each table that has its heading."""
    chosen = list(tables)
    for field, heading in choices:
        if not heading:
            chosen = [table.without(field) for table in chosen]
            continue
        for index, column in _places(chosen, heading).items():
            _refuse_clash(chosen[index], column, field)
            chosen[index] = chosen[index].assigned(column, field)
    return chosen


def _places(tables: Sequence[Table], heading: str) -> dict[int, int]:
    """The column in each table. What is no table's heading may be a letter."""
    headed = [headings.columns_headed(table.headings, heading) for table in tables]
    lettered = [[i for i in table.filled if letter(i) == heading.upper()] for table in tables]
    for columns in headed:
        if len(columns) > 1:
            sentence = _("Several columns are headed “{heading}”. Give a letter: {letters}.")
            letters = ", ".join(map(letter, columns))
            raise BadFile(sentence.format(heading=brief(heading), letters=letters))
    found = headed if any(headed) else lettered
    if not any(found):
        names = dict.fromkeys(table.column_name(i) for table in tables for i in table.filled[:60])
        sentence = _("There is no column “{heading}”. The columns are {columns}.")
        raise BadFile(sentence.format(heading=brief(heading), columns=", ".join(names)))
    return {index: columns[0] for index, columns in enumerate(found) if columns}


def _refuse_clash(table: Table, column: int, field: str) -> None:
    for other in table.chosen & table.fields.keys():
        if other == column and table.fields[other] != field:
            sentence = _("{column} was chosen for two fields, and can hold only one.")
            raise BadFile(sentence.format(column=table.column_name(column)))
        if other != column and table.fields[other] == field not in _WITH_SEVERAL_COLUMNS:
            sentence = _("Two columns were chosen for “{field}”, which takes one.")
            raise BadFile(sentence.format(field=headings.field_label(field)))
