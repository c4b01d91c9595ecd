"""xlsx and ods. All visible worksheets with a roster's headings are read, one below the other.

A workbook's XML is gone through before calamine gets it, for two reasons. Calamine allocates a
worksheet's whole rectangle, and a failed allocation ends the process: one stray cell far from the
others is enough. And it finds nothing in some cells that show something.
"""

import io
import zipfile
from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from pathlib import PurePosixPath
from string import digits
from typing import NamedTuple
from xml.etree.ElementTree import Element, fromstring

from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from ansage.errors import AnsageError
from ansage.importing.spreadsheet import cells, headings
from ansage.importing.spreadsheet.headings import NAME, Choices
from ansage.importing.spreadsheet.sheet import Sheet, SheetRow, check_size, grid
from ansage.importing.user_files import LARGEST, BadFile, TooLarge
from ansage.language import _
from ansage.notation.words import brief

_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_TEXT = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}"


class _Area(NamedTuple):
    """A filled cell with its repetitions, or cells that are merged into one."""

    rows: range
    columns: range
    text: str = ""
    """What it shows, in case calamine finds nothing."""
    length: int = 0
    is_merged: bool = False


def workbook_sheet(content: bytes, source: str, choices: Choices) -> Sheet:
    try:
        worksheets, hidden = _filled_worksheets(content, source, choices)
    except (AnsageError, KeyboardInterrupt):
        raise
    except BaseException as error:  # A panic in Rust is no Exception, and cannot be imported.
        sentence = _("{file} is damaged, or is not an xlsx or ods spreadsheet.")
        raise BadFile(sentence.format(file=source)) from error
    lacking = {
        title: len(headings.REQUIRED - headings.named_fields(_headings(rows, choices), choices))
        for title, rows in worksheets.items()
    }
    complete = [title for title in worksheets if not lacking[title]]
    rows, titles = list[SheetRow](), {}
    taken = complete or sorted(worksheets, key=lacking.__getitem__)[:1]
    unread = tuple(brief(title) for title in [*worksheets, *hidden] if title not in taken)
    for title in taken:
        titles[len(rows)] = brief(title)
        rows += worksheets[title]
    return Sheet(grid(rows, source), source, titles if len(worksheets) > 1 else {}, unread)


def _filled_worksheets(
    content: bytes, source: str, choices: Choices
) -> tuple[dict[str, tuple[SheetRow, ...]], list[str]]:
    """The visible ones by their titles, and the titles of the hidden."""
    found, hidden, count, characters = {}, [], 0, 0
    copy, roots = _unpacked(content, source)
    areas = _checked_areas(roots, source)
    with CalamineWorkbook.from_filelike(copy) as book:
        for each in book.sheets_metadata:
            if each.visible != SheetVisibleEnum.Visible:
                hidden.append(each.name)
            elif each.typ == SheetTypeEnum.WorkSheet:
                values = book.get_sheet_by_name(each.name).to_python(skip_empty_area=False)
                rows = _as_shown(values, areas[each.name])
                _fill_merged(rows, areas[each.name], source, choices)
                # Many worksheets can point at the same part, which was counted only once.
                count += sum(map(len, rows))
                characters += sum(len(cell) for row in rows for cell in row)
                check_size(source, len(rows), count, characters)
                if any(map(any, rows)):
                    found[each.name] = grid(rows, source)
    return found, hidden


def _as_shown(values: Sequence[Sequence[object]], areas: Sequence[_Area]) -> list[list[str]]:
    height, width = _extent(areas)
    rows = [[""] * width for _row in range(height)]
    for area in areas:
        for y, x in product(area.rows, area.columns) if area.text else ():
            rows[y][x] = area.text
    for row, read in zip(rows, values, strict=False):
        for x, value in enumerate(read[:width]):
            row[x] = _text(value) or row[x]
    return rows


def _text(value: object) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    # Fifteen digits are what a spreadsheet shows; beyond them lies a formula's rounding error.
    return f"{value:.15g}" if isinstance(value, float) else str(value)


def _fill_merged(
    rows: list[list[str]], areas: Sequence[_Area], source: str, choices: Choices
) -> None:
    """A merged cell holds for all its rows. Only a number holds for all its columns: no title."""
    merged = [each for each in areas if each.is_merged]
    names = [x for _rank, x in headings.claims(_headings(rows, choices)).get(NAME, ())[:1]]
    filled, height, width = 0, *_extent(areas)
    # Rows that share one name are one entry, or one heading.
    below_a_name = {
        y for each in merged if each.columns.start in names for y in each.rows[1:height]
    }
    for area in merged:
        ys = range(area.rows.start, min(area.rows.stop, height))
        xs = range(area.columns.start, min(area.columns.stop, width))
        check_size(source, height, filled := filled + len(ys) * len(xs))
        text = rows[ys[0]][xs[0]] if ys and xs else ""
        for y, x in product(ys, xs if cells.is_number(text) else xs[:1]):
            rows[y][x] = rows[y][x] if y in below_a_name else text


def _headings(rows: Sequence[Sequence[str]], choices: Choices) -> Sequence[str]:
    index = headings.heading_row(rows, choices)
    return () if index is None else rows[index]


def _unpacked(content: bytes, source: str) -> tuple[io.BytesIO, dict[str, Element]]:
    """The workbook with only its XML, so without pictures, and each part's root."""
    copy = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as packed, zipfile.ZipFile(copy, "w") as unpacked:
        endings = (".xml", ".rels", "mimetype")
        parts = [part for part in packed.infolist() if part.filename.lower().endswith(endings)]
        if sum(part.file_size for part in parts) > LARGEST:
            raise TooLarge(source)
        contents = {part.filename: packed.open(part).read(part.file_size) for part in parts}
        for name, xml in contents.items():
            # Counting end tags finds most oversized files long before parsing them would.
            last_value = max(xml.rfind(b"</v>"), xml.rfind(b"</is>"), 0)
            check_size(source, xml.count(b"</row>", 0, last_value), xml.count(b"</v>"))
            # Calamine refuses the whole worksheet for an error value that it does not know.
            unpacked.writestr(name, xml.replace(b' t="e"', b' t="str"'))
    copy.seek(0)
    return copy, {n: fromstring(xml) for n, xml in contents.items() if xml and n != "mimetype"}


def _checked_areas(roots: Mapping[str, Element], source: str) -> dict[str, list[_Area]]:
    """By the worksheets' titles."""

    def everywhere(path: str) -> list[Element]:
        return [each for root in roots.values() for each in root.iterfind(path)]

    # An xlsx file stores each text once, and calamine copies it into every cell that uses it.
    shared = [len("".join(text.itertext())) for text in everywhere("{*}si")]
    parts = [(name, list(_xlsx_areas(root, shared))) for name, root in roots.items()]
    tables = [
        (table.get(f"{_TABLE}name", ""), list(_ods_areas(table)))
        for table in everywhere(f".//{_TABLE}table")
    ]
    count = characters = 0
    for _name, areas in (*parts, *tables):
        height, width = _extent(areas)
        count, characters = count + height * width, characters + sum(a.length for a in areas)
        check_size(source, height, count, characters)
    by_file = {PurePosixPath(name).name.lower(): areas for name, areas in parts}
    by_id = {
        link.get("Id"): by_file.get(PurePosixPath(link.get("Target", "")).name.lower(), [])
        for link in everywhere("{*}Relationship")
        if link.get("Type", "").endswith("/worksheet")
    }
    return dict(tables) | {
        sheet.get("name", ""): by_id.get(link, [])
        for sheet in everywhere("{*}sheets/{*}sheet")
        for attribute, link in sheet.items()
        if attribute.endswith("}id")
    }


def _extent(areas: Sequence[_Area]) -> tuple[int, int]:
    ends = ((each.rows.stop, each.columns.stop) for each in areas if not each.is_merged)
    rows, columns = zip((0, 0), *ends, strict=True)
    return max(rows), max(columns)


def _xlsx_areas(root: Element, shared: list[int]) -> Iterator[_Area]:
    y, namespace = 0, root.tag.removesuffix("worksheet")
    for row in root.iter(f"{namespace}row"):
        y, x = int(row.get("r", y + 1)), 0
        for cell in row:
            y, x = _address(cell.get("r", "")) or (y, x + 1)
            value, kind = (
                cell.findtext(f"{namespace}v", cell.findtext(f"{namespace}is")),
                cell.get("t"),
            )
            # A formula may well yield the empty text.
            has_result = value or (value == "" and kind == "str")
            text = "" if has_result or cell.find(f"{namespace}f") is None else cells.UNCALCULATED
            if value is not None or text:
                length = shared[int(value)] if value and kind == "s" else 0
                yield _Area(range(y - 1, y), range(x - 1, x), text, length)
    for merged in root.iter(f"{namespace}mergeCell"):
        first, _colon, last = merged.get("ref", "").partition(":")
        if (start := _address(first)) and (end := _address(last)):
            yield _Area(range(start[0] - 1, end[0]), range(start[1] - 1, end[1]), is_merged=True)


def _address(address: str) -> tuple[int, int] | None:
    """Such as (7, 3) for C7."""
    letters = address.upper().rstrip(digits)
    column = sum(26**i * (ord(each) - 64) for i, each in enumerate(reversed(letters[:7])))
    return (int(address[len(letters) :]), column) if letters else None


def _ods_areas(table: Element) -> Iterator[_Area]:
    def run(start: int, element: Element, attribute: str) -> range:
        return range(start, start + int(element.get(f"{_TABLE}number-{attribute}", 1)))

    rows = range(0)
    for row in table.iter(f"{_TABLE}table-row"):
        rows, columns = run(rows.stop, row, "rows-repeated"), range(0)
        for cell in row:
            columns = run(columns.stop, cell, "columns-repeated")
            text = "\n".join("".join(each.itertext()) for each in cell.iterfind(f"{_TEXT}p"))
            has_value = any("value" in name for name in cell.attrib)
            if f"{_TABLE}formula" in cell.attrib and not (text or has_value):
                text = cells.UNCALCULATED
            if text or has_value:
                spaces = sum(int(each.get(f"{_TEXT}c", 1)) for each in cell.iter(f"{_TEXT}s"))
                length = spaces + sum(map(len, [*cell.itertext(), *cell.attrib.values()]))
                yield _Area(rows, columns, text, length * len(rows) * len(columns))
            if any(name.endswith("-spanned") for name in cell.attrib):
                down, across = (
                    run(rows.start, cell, "rows-spanned"),
                    run(columns.start, cell, "columns-spanned"),
                )
                yield _Area(down, across, is_merged=True)
