"""From rows to roster entries: all of them, or a refusal that names the cell."""

from collections.abc import Iterator, Mapping, Sequence

from msgspec.structs import replace

from ansage.errors import AnsageError
from ansage.importing.spreadsheet import cells, headings
from ansage.importing.spreadsheet.headings import BASE, FIELDS, NAME, PLAYER, field_label
from ansage.importing.spreadsheet.layout import Layout, below_heading, missing
from ansage.importing.spreadsheet.sheet import Row, Sheet
from ansage.importing.user_files import BadFile
from ansage.language import _
from ansage.notation.words import brief
from ansage.rules.limits import key
from ansage.rules.profile import TRAITS, Profile, Sort
from ansage.wording.refusals import explain

_TOTALS = ("summe", "gesamt", "gesamtergebnis", "ergebnis", "total", "sum", "grandtotal")


def profiles(sheet: Sheet, layout: Layout, known: Sequence[Profile] = ()) -> list[Profile]:
    """Where the sheet has no column for a value, a known entry keeps its own."""
    width = len(sheet.rows[0]) if sheet.rows else 0
    chosen = {field: column for field, column in layout.columns.items() if 0 <= column < width}
    if need := missing(chosen):
        raise BadFile(need)
    before = {key(each.name): each for each in known}
    found: dict[str, tuple[int, Profile]] = {}
    for columns, entries in _tables(sheet, max(layout.first_row, 0), chosen):
        holds_names = PLAYER in columns and not any(
            cells.YES.fullmatch(sheet.rows[index][columns[PLAYER]]) for index in entries
        )
        for index in entries:
            old = before.get(key(sheet.rows[index][columns[NAME]]), Profile("", 0))
            profile = _updated(old, sheet, index, columns, holds_names)
            first, earlier = found.setdefault(key(profile.name), (index, profile))
            if replace(profile, name=earlier.name) != earlier:
                reason = _("“{name}” is also in {row}, with other values. Rename or remove one.")
                raise sheet.fault(index, reason.format(name=profile.name, row=sheet.place(first)))
    if not found:
        raise BadFile(_("{file} has no entries below its headings.").format(file=sheet.source))
    return [profile for _index, profile in found.values()]


def _tables(
    sheet: Sheet, start: int, chosen: Mapping[str, int]
) -> Iterator[tuple[Mapping[str, int], list[int]]]:
    """Each table's columns and rows of entries. Heroes and monsters often have a table each."""
    rows, columns = sheet.rows, chosen
    first_headings = rows[start - 1] if 0 < start <= len(rows) else ()
    later = [index for index in range(start, len(rows)) if headings.is_heading(rows[index])]
    for heading, end in zip([None, *later], [*later, len(rows)], strict=True):
        if heading is not None:
            start, columns = heading + 1, chosen
            if rows[heading] != first_headings:
                layout, doubt = below_heading(Sheet(rows[heading:end], sheet.source), 0)
                if doubt:
                    raise sheet.fault(heading, doubt)
                columns = layout.columns
        # What stands above the next worksheet's headings is no part of this table.
        breaks = [first for first in sheet.worksheets if start <= first <= end]
        entries = [i for i in range(start, min([*breaks, end])) if _is_entry(rows[i], columns)]
        # A lone cell above the next headings is their title.
        if entries and not breaks and end < len(rows) and sum(map(bool, rows[entries[-1]])) == 1:
            entries.pop()
        if entries and _is_total(rows[entries[-1]], columns):
            entries.pop()
        yield columns, entries


def _is_entry(row: Row, columns: Mapping[str, int]) -> bool:
    """Not an empty row, a remark, a ruled line, or a spare row with an unticked box."""
    values = [row[columns[field]] for field in columns if TRAITS[field].sort is not Sort.FLAG]
    is_remark = row[0].startswith("#") and not row[columns[BASE]][-1:].isdigit()
    return not is_remark and any(value.strip("-=:`") for value in values)


def _is_total(row: Row, columns: Mapping[str, int]) -> bool:
    return headings.bare(row[columns[NAME]] or next(filter(None, row))) in _TOTALS


def _updated(
    profile: Profile, sheet: Sheet, index: int, columns: Mapping[str, int], holds_names: bool
) -> Profile:
    for field in filter(columns.__contains__, FIELDS):
        cell, trait = sheet.rows[index][columns[field]], TRAITS[field]
        try:
            value = cells.value(cell, trait, holds_names=holds_names and field == PLAYER)
            profile = replace(profile, **{field: trait.checked(value)})
        except AnsageError as error:
            if cell:
                reason = _("“{value}” does not fit under “{field}”. {cause}")
            elif field == NAME:
                reason = _("The name is missing.")
            else:
                reason = _("“{name}” has nothing under “{field}”.")
            reason = reason.format(
                value=brief(cell), field=field_label(field), name=profile.name, cause=explain(error)
            )
            raise sheet.fault(index, reason, columns[field]) from error
    return profile
