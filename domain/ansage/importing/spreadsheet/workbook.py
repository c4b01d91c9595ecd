"""xlsx and ods. All visible worksheets with a roster's headings are read, one below the other."""

from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from ansage.errors import AnsageError
from ansage.importing.spreadsheet import archive, headings
from ansage.importing.spreadsheet.headings import Choices
from ansage.importing.spreadsheet.sheet import Row, Sheet, check_size, grid
from ansage.importing.user_files import BadFile
from ansage.language import _
from ansage.notation.words import brief


def workbook_sheet(content: bytes, source: str, choices: Choices) -> Sheet:
    try:
        worksheets, hidden = _filled_worksheets(content, source)
    except (AnsageError, KeyboardInterrupt):
        raise
    except BaseException as error:  # A panic in Rust is no Exception, and cannot be imported.
        sentence = _("{file} is damaged, or is not an xlsx or ods spreadsheet.")
        raise BadFile(sentence.format(file=source)) from error
    lacking = {title: _lacking_headings(rows, choices) for title, rows in worksheets.items()}
    complete = [title for title in worksheets if not lacking[title]]
    rows, titles = list[Row](), {}
    taken = complete or sorted(worksheets, key=lacking.__getitem__)[:1]
    unread = tuple(brief(title) for title in [*worksheets, *hidden] if title not in taken)
    for title in taken:
        titles[len(rows)] = brief(title)
        rows += worksheets[title]
    return Sheet(grid(rows, source), source, titles if len(worksheets) > 1 else {}, unread)


def _filled_worksheets(content: bytes, source: str) -> tuple[dict[str, tuple[Row, ...]], list[str]]:
    """The visible ones by their titles, and the titles of the hidden."""
    found, cells, characters = {}, 0, 0
    copy = archive.checked_copy(content, source)
    with CalamineWorkbook.from_filelike(copy) as book:
        hidden = [
            each.name for each in book.sheets_metadata if each.visible != SheetVisibleEnum.Visible
        ]
        for each in book.sheets_metadata:
            if each.visible == SheetVisibleEnum.Visible and each.typ == SheetTypeEnum.WorkSheet:
                values = book.get_sheet_by_name(each.name).to_python(skip_empty_area=False)
                rows = [[_text(cell) for cell in row] for row in values]
                # Many worksheets can point at the same part, which was counted only once.
                cells += sum(map(len, rows))
                characters += sum(len(cell) for row in rows for cell in row)
                check_size(source, len(rows), cells, characters)
                if rows:
                    found[each.name] = grid(rows, source)
    return found, hidden


def _text(value: object) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    # Fifteen digits are what a spreadsheet shows; beyond them lies a formula's rounding error.
    return f"{value:.15g}" if isinstance(value, float) else str(value)


def _lacking_headings(rows: tuple[Row, ...], choices: Choices) -> int:
    index = headings.heading_row(rows, choices)
    named = headings.named_fields(() if index is None else rows[index], choices)
    return len(headings.REQUIRED - named)
