"""Columns chosen in words, such as `base=Tempo`, where there is no preview to choose them in."""

from collections.abc import Sequence

from ansage.importing.spreadsheet import headings
from ansage.importing.spreadsheet.headings import FIELDS, NOTES, Choices
from ansage.importing.spreadsheet.table import Table, letter
from ansage.importing.user_files import BadFile
from ansage.language import _
from ansage.notation.words import brief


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
        if other != column and table.fields[other] == field != NOTES:
            sentence = _("Two columns were chosen for “{field}”. Only the notes take several.")
            raise BadFile(sentence.format(field=headings.field_label(field)))
