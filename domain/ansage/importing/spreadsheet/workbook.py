"""xlsx and ods. All visible worksheets with a roster's headings are read, one below the other.

A workbook is first checked against the limits. Calamine allocates a worksheet's whole rectangle,
and a failed allocation ends the process. One stray cell far from the others is enough for that.
"""

import io
import zipfile
from collections.abc import Iterator
from string import digits
from typing import TypeAlias
from xml.etree.ElementTree import Element, fromstring

from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from ansage.errors import AnsageError
from ansage.importing.spreadsheet import headings
from ansage.importing.spreadsheet.headings import Choices
from ansage.importing.spreadsheet.sheet import Sheet, SheetRow, check_size, grid
from ansage.importing.user_files import LARGEST, BadFile, TooLarge
from ansage.language import _
from ansage.notation.words import brief

_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_TEXT = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}"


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
    rows, titles = list[SheetRow](), {}
    taken = complete or sorted(worksheets, key=lacking.__getitem__)[:1]
    unread = tuple(brief(title) for title in [*worksheets, *hidden] if title not in taken)
    for title in taken:
        titles[len(rows)] = brief(title)
        rows += worksheets[title]
    return Sheet(grid(rows, source), source, titles if len(worksheets) > 1 else {}, unread)


def _filled_worksheets(
    content: bytes, source: str
) -> tuple[dict[str, tuple[SheetRow, ...]], list[str]]:
    """The visible ones by their titles, and the titles of the hidden."""
    found, cells, characters = {}, 0, 0
    copy = checked_copy(content, source)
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


def _lacking_headings(rows: tuple[SheetRow, ...], choices: Choices) -> int:
    index = headings.heading_row(rows, choices)
    named = headings.named_fields(() if index is None else rows[index], choices)
    return len(headings.REQUIRED - named)


# Of each filled cell: its row, its column and the length of its text.
_Cells: TypeAlias = Iterator[tuple[int, int, int]]


def checked_copy(content: bytes, source: str) -> io.BytesIO:
    """The workbook with only the parts that were checked, so without pictures."""
    copy, roots = io.BytesIO(), []
    with zipfile.ZipFile(io.BytesIO(content)) as packed, zipfile.ZipFile(copy, "w") as unpacked:
        endings = (".xml", ".rels", "mimetype")
        parts = [part for part in packed.infolist() if part.filename.lower().endswith(endings)]
        if sum(part.file_size for part in parts) > LARGEST:
            raise TooLarge(source)
        contents = [(part.filename, packed.open(part).read(part.file_size)) for part in parts]
        for _name, xml in contents:
            # Counting end tags finds most oversized files long before parsing them would.
            last_value = max(xml.rfind(b"</v>"), xml.rfind(b"</is>"), 0)
            check_size(source, xml.count(b"</row>", 0, last_value), xml.count(b"</v>"))
        for name, xml in contents:
            if xml and name != "mimetype":
                roots.append(fromstring(xml))
            # Calamine would read an error such as #REF! as an empty cell.
            unpacked.writestr(name, xml.replace(b' t="e"', b' t="str"'))
    # An xlsx file stores each text once, and calamine copies it into every cell that uses it.
    shared = [len("".join(text.itertext())) for root in roots for text in root.iterfind("{*}si")]
    worksheets = [_xlsx_cells(root, shared) for root in roots] + [
        _ods_cells(table) for root in roots for table in root.iter(f"{_TABLE}table")
    ]
    cells = characters = 0
    for worksheet in worksheets:
        rows, columns, lengths = zip((0, 0, 0), *worksheet, strict=True)
        cells, characters = cells + max(rows) * max(columns), characters + sum(lengths)
        check_size(source, max(rows), cells, characters)
    copy.seek(0)
    return copy


def _xlsx_cells(root: Element, shared: list[int]) -> _Cells:
    y, namespace = 0, root.tag.removesuffix("worksheet")
    for row in root.iter(f"{namespace}row"):
        y, x = int(row.get("r", y + 1)), 0
        for cell in row:
            x += 1
            if letters := (address := cell.get("r", "").upper()).rstrip(digits):
                y = int(address.removeprefix(letters))
                x = sum(26**i * (ord(each) - 64) for i, each in enumerate(reversed(letters[:7])))
            value = cell.findtext(f"{namespace}v", cell.findtext(f"{namespace}is"))
            if value is not None:
                yield y, x, shared[int(value)] if value and cell.get("t") == "s" else 0


def _ods_cells(table: Element) -> _Cells:
    y = 0
    for row in table.iter(f"{_TABLE}table-row"):
        height = int(row.get(f"{_TABLE}number-rows-repeated", 1))
        y, x = y + height, 0
        for cell in row:
            width = int(cell.get(f"{_TABLE}number-columns-repeated", 1))
            x += width
            if any("value" in name or "formula" in name for name in cell.attrib):
                spaces = sum(int(each.get(f"{_TEXT}c", 1)) for each in cell.iter(f"{_TEXT}s"))
                length = spaces + sum(map(len, [*cell.itertext(), *cell.attrib.values()]))
                yield y, x, length * height * width
