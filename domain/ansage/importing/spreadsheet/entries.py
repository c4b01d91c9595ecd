"""From rows to roster entries, and an account of it, so that nothing happens in silence."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import chain

from msgspec import Struct
from msgspec.structs import replace

from ansage.errors import AnsageError
from ansage.importing.spreadsheet import cells, headings
from ansage.importing.spreadsheet.arms import amount_in, armed
from ansage.importing.spreadsheet.headings import (
    ARMS,
    BASE,
    FIELDS,
    NAME,
    NOTES,
    PLAYER,
    field_label,
)
from ansage.importing.spreadsheet.sheet import Sheet, SheetRow
from ansage.importing.spreadsheet.table import Table
from ansage.language import _
from ansage.notation.words import brief
from ansage.rules.dice import Dice
from ansage.rules.limits import TEXT, key
from ansage.rules.profile import COMMON, Profile, checked
from ansage.wording.refusals import explain
from ansage.wording.terms import listed

_ASIDE = (NOTES, *ARMS)
_TOTALS = ("summe", "gesamt", "gesamtergebnis", "ergebnis", "total", "sum", "grandtotal")


class Finding(Struct, frozen=True):
    """Something to be said about a row."""

    sentence: str
    cause: str
    """The same for all findings that a report tells together."""
    instance: str = ""
    """What sets it apart from those, in a few words."""


class RowReading(Struct, frozen=True):
    row: int
    name: str
    """As the sheet has it."""
    profile: Profile | None = None
    findings: tuple[Finding, ...] = ()
    """Why there is no profile, or else which cells were read as less than they say."""

    @property
    def fault(self) -> str:
        return "" if self.profile else self.findings[0].sentence

    def refused(self, finding: Finding) -> "RowReading":
        return RowReading(self.row, self.name, None, (finding,))


def read_rows(sheet: Sheet, tables: Sequence[Table], known: Sequence[Profile]) -> list[RowReading]:
    """Where a table has no column for a value, a known entry keeps its own."""
    if sheet.roster:
        return [RowReading(row, each.name, each) for row, each in enumerate(sheet.roster)]
    before = {key(each.name): each for each in known}
    complete = (table for table in tables if not table.missing)
    read = (_read_span(sheet, table, span, before) for table in complete for span in table.spans)
    return sorted(chain(*read), key=lambda each: each.row)


def compared(
    sheet: Sheet, readings: Sequence[RowReading], left_out: Collection[int] = ()
) -> list[RowReading]:
    """With a fault for each row that gives an earlier name other values."""
    firsts: dict[str, tuple[int, Profile]] = {}
    result = []
    for each in readings:
        if each.profile and each.row not in left_out:
            row, first = firsts.setdefault(key(each.profile.name), (each.row, each.profile))
            each = (
                each if row == each.row else _repeated(each, each.profile, first, sheet.place(row))
            )
        result.append(each)
    return result


def profiles(readings: Sequence[RowReading], left_out: Collection[int] = ()) -> list[Profile]:
    """One for each name, from the first row that has it."""
    found: dict[str, Profile] = {}
    for each in readings:
        if each.profile and each.row not in left_out:
            found.setdefault(key(each.profile.name), each.profile)
    return list(found.values())


def _repeated(reading: RowReading, profile: Profile, first: Profile, place: str) -> RowReading:
    differs = replace(profile, name=first.name) != first
    if differs:
        text = _("“{name}” is also in {row}, with other values. Rename or remove one.")
    else:
        text = _("“{name}” is also in {row}, and is imported from there.")
    finding = Finding(text.format(name=profile.name, row=place), text, _quoted(profile.name))
    return reading.refused(finding) if differs else replace(reading, findings=(finding,))


def _read_span(
    sheet: Sheet, table: Table, span: range, before: Mapping[str, Profile]
) -> Iterator[RowReading]:
    columns = {field: column for column, field in table.fields.items() if field not in _ASIDE}
    entries = _entries(sheet, table, span)
    marks = (sheet.rows[index][column] for index in entries for column in table.columns(PLAYER))
    holds_names = not any(map(cells.YES.fullmatch, marks))
    for index in entries:
        row = sheet.rows[index]
        name = row[columns[NAME]]
        reading = RowReading(index, name, before.get(key(name), Profile("", 0)))
        if index in sheet.faults:
            reading = reading.refused(Finding(sheet.faults[index], "shifted cells"))
        for field in filter(columns.__contains__, FIELDS):
            cell = _cell(table, row, field, columns[field])
            reading = _with_cell(reading, field, cell, holds_names=holds_names)
        yield _with_arms_and_notes(reading, table, row)


def _entries(sheet: Sheet, table: Table, span: range) -> list[int]:
    rows, [name], [base] = sheet.rows, table.columns(NAME), table.columns(BASE)
    # A spare row may have an unticked box, and a note may stand beside no entry.
    telling = [column for column, field in table.fields.items() if field not in (PLAYER, *_ASIDE)]
    entries = [index for index in span if _is_entry(rows[index], telling, base)]
    # A lone cell above the next headings is their title.
    is_followed = span.stop < len(rows) and span.stop not in sheet.worksheets
    if entries and is_followed and sum(map(bool, rows[entries[-1]])) == 1:
        entries.pop()
    if entries and _is_total(rows[entries[-1]], name):
        entries.pop()
    return entries


def _is_entry(row: SheetRow, telling: Sequence[int], base: int) -> bool:
    """Not an empty row, a remark or a ruled line."""
    is_remark = row[0].startswith("#") and not (row[base][-1:].isdigit() or cells.is_broken(row[0]))
    return not is_remark and any(row[column].strip("-=:`") for column in telling)


def _is_total(row: SheetRow, name: int) -> bool:
    return headings.bare(row[name] or next(filter(None, row))) in _TOTALS


def _cell(table: Table, row: SheetRow, field: str, column: int) -> str:
    is_kind = field == PLAYER and cells.is_kind_heading(table.heading(column))
    if is_kind and not cells.is_broken(row[column]):
        # "Undead" is no player's name, and "T" a mark only if the user says that marks are there.
        is_marked = column in table.chosen and cells.YES.fullmatch(row[column])
        return "yes" if is_marked or cells.is_player_kind(row[column]) else "no"
    return row[column]


def _with_arms_and_notes(reading: RowReading, table: Table, row: SheetRow) -> RowReading:
    """What cannot be read as dice goes into the notes, and keeps its heading there."""
    for column, field in table.fields.items():
        if field in _ASIDE and cells.is_broken(row[column]):
            return _with_cell(reading, field, row[column])
    if reading.profile is None:
        return reading
    profile, unread = armed(reading.profile, table, row)
    try:
        profile = checked(profile)
    except AnsageError as error:
        return reading.refused(Finding(explain(error), explain(error)))
    sentence = _("“{value}” under “{field}” is not just dice, so it goes into the notes.")
    findings = (
        Finding(
            sentence.format(value=brief(row[i]), field=brief(table.heading(i))),
            sentence,
            _quoted(row[i]),
        )
        for i in unread
    )
    reading = replace(reading, profile=profile, findings=(*reading.findings, *findings))
    kept = "" if table.columns(NOTES) else profile.notes
    notes = (_note(table, row, column) for column in sorted([*table.columns(NOTES), *unread]))
    new = (note for note in notes if " ".join(note.split()) not in kept)
    text = "; ".join(filter(None, (kept, *new)))
    return reading if text == profile.notes else _with_cell(reading, NOTES, text)


def _note(table: Table, row: SheetRow, column: int) -> str:
    heading = table.heading(column).rstrip(":")
    if cells.is_nothing(row[column]):
        return ""
    is_plain = not heading or NOTES in headings.claims([heading])
    return row[column] if is_plain else f"{heading}: {row[column]}"


def _with_cell(
    reading: RowReading, field: str, cell: str, *, holds_names: bool = False
) -> RowReading:
    if reading.profile is None:
        return reading
    trait = FIELDS[field].trait
    if field == "hp" and isinstance(dice := amount_in(cell), Dice):
        return replace(reading, profile=replace(reading.profile, hp=None, hp_dice=str(dice)))
    try:
        value, says_more = cells.value(cell, trait, holds_names=holds_names)
        value = trait.checked(value)
    except AnsageError as error:
        return reading.refused(_fault(reading.name, field, cell, error))
    findings = (*reading.findings, _remark(field, cell, value)) if says_more else reading.findings
    return replace(reading, profile=reading.profile.having({field: value}), findings=findings)


def _remark(field: str, cell: str, value: object) -> Finding:
    if field == NOTES:
        return Finding(_("The notes are cut off after {most} characters.").format(most=TEXT), field)
    result = FIELDS[field].text((COMMON,) if value == () else value)
    sentence = _("“{value}” under “{field}” is read as {result}.").format(
        value=brief(cell), field=field_label(field), result=result
    )
    return Finding(sentence, field, f"{_quoted(cell)} → {result}")


def _fault(name: str, field: str, cell: str, error: AnsageError) -> Finding:
    if cell:
        reason = _("“{value}” does not fit under “{field}”. {cause}")
    elif field == NAME:
        reason = _("The name is missing.")
    else:
        reason = _("“{name}” has nothing under “{field}”.")
    facts = {"field": field_label(field), "cause": explain(error)}
    sentence = reason.format(value=brief(cell), name=brief(name), **facts)
    return Finding(sentence, reason.format(value="", name="", **facts), _quoted(cell or name))


def _quoted(text: str) -> str:
    return text and _("“{text}”").format(text=brief(text))


def on_rows(sheet: Sheet, readings: Iterable[RowReading]) -> Iterator[tuple[str, str]]:
    """Their findings, those of one cause together: the rows, and what there is to say."""
    alike: dict[tuple[str, int], list[tuple[int, Finding]]] = {}
    for reading in readings:
        worksheet = reading.row - sheet.number(reading.row)
        for finding in reading.findings:
            alike.setdefault((finding.cause, worksheet), []).append((reading.row, finding))
    for found in alike.values():
        rows, (first, *others) = zip(*found, strict=True)
        shown = dict.fromkeys(each.instance for each in others if each.instance != first.instance)
        likewise = _("Likewise: {others}.").format(others=listed(shown, "; ")) if any(shown) else ""
        yield sheet.place(*dict.fromkeys(rows)), f"{first.sentence} {likewise}".strip()


def on_encoding(sheet: Sheet) -> str:
    """Empty if none had to be assumed."""
    sentence = _("{file} is not Unicode, and was read as {encoding}.")
    assumed = sheet.assumed_encoding
    return assumed and sentence.format(file=sheet.source, encoding=assumed)


def table_title(sheet: Sheet, table: Table) -> str:
    return _("Table from {row}").format(row=sheet.place(table.first_row))


def on_columns(table: Table) -> Iterator[str]:
    taken = (f"{table.column_name(i)} → {field_label(f)}" for i, f in sorted(table.fields.items()))
    sentence = _("Columns: {columns}.") if table.headings else _("No headings, so: {columns}.")
    yield sentence.format(columns=", ".join(taken))
    others = [
        table.column_name(i) + (f" ({table.reasons[i]})" if i in table.reasons else "")
        for i in table.filled
        if i not in table.fields
    ]
    if others:
        yield _("Passed over: {columns}.").format(columns=", ".join(others))


def passed_over(
    sheet: Sheet, tables: Sequence[Table], readings: Sequence[RowReading]
) -> Iterator[str]:
    """Worksheets, and rows such as titles and totals, that hold something and gave no entry."""
    if sheet.unread_worksheets:
        sentence = _("Worksheets passed over, as hidden or without a roster's headings: {titles}.")
        titles = listed(map(_quoted, sheet.unread_worksheets))
        yield sentence.format(titles=titles)
    read, known = {each.row for each in readings}, {table.headings for table in tables}
    rows = [
        i for i, row in enumerate(sheet.rows) if i not in read and any(row) and row not in known
    ]
    if rows and readings:
        yield _("Passed over as no entry: {rows}.").format(rows=listed(map(sheet.place, rows)))
