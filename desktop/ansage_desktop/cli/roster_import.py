"""`ansage roster CAMPAIGN FILE`: what the window's preview shows goes to standard error."""

import sys
from argparse import Namespace
from collections.abc import Iterator, Sequence

from ansage import Campaign
from ansage.campaign.commands import SaveToRoster
from ansage.errors import printable
from ansage.importing.spreadsheet import entries, read_sheet
from ansage.importing.spreadsheet.entries import RowReading, compared, profiles, read_rows
from ansage.importing.spreadsheet.headings import Choices
from ansage.importing.spreadsheet.sheet import Sheet
from ansage.importing.spreadsheet.table import Table, find_tables, read_choice, with_choices
from ansage.importing.user_files import BadFile, NotText, known_encoding
from ansage.language import _, ngettext
from ansage.rules.profile import Profile
from ansage.wording.party import hero_changes


def import_roster(arguments: Namespace) -> None:
    choices = [read_choice(each) for each in arguments.column]
    encoding = None if arguments.encoding is None else known_encoding(arguments.encoding)
    advice = _("Choose another encoding with --encoding NAME, such as --encoding MacRoman.")
    try:
        sheet = read_sheet(arguments.file, encoding, choices)
    except NotText as error:
        raise BadFile(f"{error} {advice}") from error
    if sheet.assumed_encoding:
        _remark(f"{entries.on_encoding(sheet)} {advice}")
    tables = _settled_tables(sheet, choices)

    def read(known: Sequence[Profile]) -> list[RowReading]:
        readings = compared(sheet, read_rows(sheet, tables, known))
        _refuse_bad_rows(sheet, readings, skips=arguments.skip_bad_rows)
        return readings

    # A refused import must not leave an empty campaign behind.
    into_new = None if arguments.campaign.exists() else read([])
    with Campaign(arguments.campaign, create=True) as campaign:
        readings = into_new or read(list(campaign.roster.as_saved()))
        change = campaign.enter(SaveToRoster(tuple(profiles(readings))))
    for sentence in _account(sheet, tables, readings):
        _remark(sentence)
    for sentence in hero_changes(change.events if change else ()):
        _remark(f"{sheet.source}: {sentence}")


def _settled_tables(sheet: Sheet, choices: Choices) -> list[Table]:
    if sheet.roster and choices:
        raise BadFile(_("{file} is a campaign, and has no columns.").format(file=sheet.source))
    tables = with_choices(find_tables(sheet, choices), choices)
    for table in tables:
        if questions := table.open_questions:
            flags = " ".join(f"--column {field}=" + _("HEADING") for field in questions)
            advice = _("Choose with {flags}, by heading or letter: {columns}.").format(
                flags=flags, columns=", ".join(map(table.column_name, table.filled[:60]))
            )
            raise BadFile(" ".join([_prefix(sheet, tables, table), *questions.values(), advice]))
    return tables


def _refuse_bad_rows(sheet: Sheet, readings: Sequence[RowReading], *, skips: bool) -> None:
    bad = [each for each in readings if each.fault]
    if not readings:
        raise BadFile(_("{file} has no entries below its headings.").format(file=sheet.source))
    if not bad or (skips and len(bad) < len(readings)):
        return
    *others, last = _on_rows(sheet, bad)
    for sentence in others:
        _remark(sentence)
    if len(bad) < len(readings):
        way_on = _("--skip-bad-rows takes the other rows.")
    else:
        way_on = _("--column FIELD=HEADING takes another column, and --column FIELD= none.")
    raise BadFile(" ".join([last, _("Nothing was imported."), way_on]))


def _account(
    sheet: Sheet, tables: Sequence[Table], readings: Sequence[RowReading]
) -> Iterator[str]:
    for table in tables:
        yield from (f"{_prefix(sheet, tables, table)} {each}" for each in entries.on_columns(table))
    yield from (f"{sheet.source}: {each}" for each in entries.passed_over(sheet, tables, readings))
    yield from _on_rows(sheet, [each for each in readings if each.profile])
    for line in _on_rows(sheet, [each for each in readings if each.fault]):
        yield f"{line} " + _("Skipped.")
    count = len(profiles(readings))
    imported = ngettext("{count} entry was imported.", "{count} entries were imported.", count)
    yield f"{sheet.source}: {imported.format(count=count)}"


def _on_rows(sheet: Sheet, readings: Sequence[RowReading]) -> list[str]:
    return [f"{sheet.source}, {rows}: {text}" for rows, text in entries.on_rows(sheet, readings)]


def _prefix(sheet: Sheet, tables: Sequence[Table], table: Table) -> str:
    title = f", {entries.table_title(sheet, table)}" if len(tables) > 1 else ""
    return f"{sheet.source}{title}:"


def _remark(sentence: str) -> None:
    if sys.stderr:
        print(printable(sentence), file=sys.stderr)
