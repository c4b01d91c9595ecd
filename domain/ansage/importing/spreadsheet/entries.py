"""From rows to roster entries: all of them, or a refusal that names the cell."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from ansage.errors import AnsageError
from ansage.importing.spreadsheet import cells
from ansage.importing.spreadsheet.headings import Field, field_label
from ansage.importing.spreadsheet.layout import Layout, missing
from ansage.importing.spreadsheet.sheet import Sheet
from ansage.importing.spreadsheet.tables import Table, tables
from ansage.importing.user_files import BadFile
from ansage.language import _
from ansage.notation.words import brief
from ansage.rules import limits
from ansage.rules.profile import Profile
from ansage.rules.profile import checked as checked_profile
from ansage.wording.refusals import explain


def profiles(sheet: Sheet, layout: Layout, known: Sequence[Profile] = ()) -> list[Profile]:
    """Where the sheet has no column for a value, a known entry keeps its own."""
    width = len(sheet.rows[0]) if sheet.rows else 0
    columns = {field: column for field, column in layout.columns.items() if 0 <= column < width}
    if need := missing(columns):
        raise BadFile(need)
    before = {limits.key(each.name): each for each in known}
    found: dict[str, tuple[int, Profile]] = {}
    for table in tables(sheet, Layout(layout.first_row, columns)):
        for index, profile in _read(sheet, table, before):
            first, earlier = found.setdefault(limits.key(profile.name), (index, profile))
            if replace(profile, name=earlier.name) != earlier:
                reason = _("“{name}” is also in {row}, with other values. Rename or remove one.")
                raise sheet.fault(index, reason.format(name=profile.name, row=sheet.place(first)))
    if not found:
        raise BadFile(_("{file} has no entries below its headings.").format(file=sheet.source))
    return [profile for _index, profile in found.values()]


def _read(sheet: Sheet, table: Table, known: dict[str, Profile]) -> Iterator[tuple[int, Profile]]:
    marks = table.columns.get(Field.PLAYER)
    holds_names = marks is not None and not any(
        cells.YES.fullmatch(sheet.rows[index][marks]) for index in table.entries
    )
    for index in table.entries:
        row = sheet.rows[index]
        profile = known.get(limits.key(row[table.columns[Field.NAME]]), Profile("", 0))
        for field in filter(table.columns.__contains__, Field):
            cell = row[table.columns[field]]
            try:
                profile = checked_profile(_with(profile, field, cell, holds_names))
            except AnsageError as error:
                reason = _reason(profile, field, cell, error)
                raise sheet.fault(index, reason, table.columns[field]) from error
        yield index, profile


def _with(profile: Profile, field: Field, cell: str, holds_names: bool) -> Profile:
    match field:
        case Field.NAME:
            return replace(profile, name=cell)
        case Field.BASE:
            return replace(profile, base=cells.number(cell))
        case Field.HP:
            return replace(profile, hp=cells.hit_points(cell))
        case Field.PLAYER:
            return replace(profile, player=cells.player(cell, holds_names=holds_names))
        case Field.LANGUAGES:
            return replace(profile, languages=cells.languages(cell))


def _reason(profile: Profile, field: Field, cell: str, error: AnsageError) -> str:
    if cell:
        reason = _("“{value}” does not fit under “{field}”. {cause}")
    elif field is Field.NAME:
        reason = _("The name is missing.")
    else:
        reason = _("“{name}” has nothing under “{field}”.")
    return reason.format(
        value=brief(cell), field=field_label(field), name=profile.name, cause=explain(error)
    )
