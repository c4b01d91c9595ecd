"""An xlsx or ods file, checked against the limits before calamine reads it.

Calamine allocates a worksheet's whole rectangle, and a failed allocation ends the process. One
stray cell far from the others is enough for that.
"""

import io
import zipfile
from collections.abc import Iterator
from string import digits
from typing import TypeAlias
from xml.etree.ElementTree import Element, fromstring

from ansage.importing.spreadsheet.sheet import check_size
from ansage.importing.user_files import LARGEST, TooLarge

_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_TEXT = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}"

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
