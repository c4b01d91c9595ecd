"""How much memory a workbook's XML will take once it is read.

Calamine allocates a worksheet's whole rectangle, and a failed allocation ends the process. One
stray cell in the far corner is enough for that.
"""

import re
from collections import Counter
from xml.parsers import expat

from ansage.importing.spreadsheet.sheet import CELLS, CHARACTERS, ROWS, TooManyCells

_ADDRESS = re.compile(r"([A-Z]{1,7})([0-9]+)")


class Extent:
    """The cells and the text that all worksheets together will unfold to."""

    def __init__(self, source: str) -> None:
        self._source = source
        self._cells = self._text = 0
        # An xlsx file stores each text once, and calamine copies it into every cell that uses it.
        self._lengths: list[int] = []
        self._uses: Counter[int] = Counter()
        self._is_in_strings = self._is_shared = self._holds_value = False
        self._row = self._column = self._height = self._width = 0
        self._rows_alike = self._cells_alike = 1

    def measure(self, xml: bytes) -> None:
        self._rows_alike = self._cells_alike = 1
        self._is_in_strings = self._is_shared = self._holds_value = False
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler = self._element
        parser.CharacterDataHandler = self._content
        parser.StartDoctypeDeclHandler = self._doctype
        parser.Parse(xml, True)

    def finish(self) -> None:
        copies = (length * self._uses[index] for index, length in enumerate(self._lengths))
        self._refuse_if(sum(copies) > CHARACTERS)

    def _element(self, tag: str, attributes: dict[str, str]) -> None:
        match tag.rpartition(":")[2]:
            case "sheetData" | "table":
                self._cells += self._height * self._width
                self._row = self._height = self._width = 0
            case "row":
                self._row, self._column = _count(attributes, "r", self._row + 1), 0
            case "c":
                self._address(attributes.get("r"))
                self._is_shared = attributes.get("t") == "s"
            case "v" | "is":
                self._filled()
            case "table-row":
                self._rows_alike = _count(attributes, "table:number-rows-repeated")
                self._row, self._column = self._row + self._rows_alike, 0
            case "table-cell" | "covered-table-cell":
                self._cells_alike = _count(attributes, "table:number-columns-repeated")
                self._column += self._cells_alike
                self._holds_value = any("value" in name or "formula" in name for name in attributes)
                if self._holds_value:
                    self._filled()
                    self._characters(sum(map(len, attributes.values())))
            case "s":
                self._characters(_count(attributes, "text:c"))
            case "si":
                self._is_in_strings = True
                self._lengths.append(0)
            case "sst":
                self._refuse_if(_count(attributes, "uniqueCount") > CELLS)

    def _address(self, address: str | None) -> None:
        self._column += 1
        if address is not None:
            if not (found := _ADDRESS.fullmatch(address.upper())):
                raise ValueError(address)
            self._row = int(found[2])
            self._column = sum(26**i * (ord(c) - 64) for i, c in enumerate(reversed(found[1])))

    def _filled(self) -> None:
        self._height, self._width = max(self._height, self._row), max(self._width, self._column)
        self._refuse_if(self._height > ROWS or self._cells + self._height * self._width > CELLS)

    def _content(self, text: str) -> None:
        if self._is_in_strings:
            self._lengths[-1] += len(text)
        elif self._is_shared and text.isdecimal():
            self._uses[int(text)] += 1
        elif self._holds_value:
            self._characters(len(text))

    def _characters(self, count: int) -> None:
        self._text += count * self._rows_alike * self._cells_alike
        self._refuse_if(self._text > CHARACTERS)

    def _doctype(self, *_declaration: object) -> None:
        raise ValueError("no spreadsheet program declares entities")

    def _refuse_if(self, is_too_much: bool) -> None:
        if is_too_much:
            raise TooManyCells(self._source)


def _count(attributes: dict[str, str], name: str, default: int = 1) -> int:
    return abs(int(attributes.get(name, default)))
