"""A sheet's rows under one set of headings, and which column holds what."""

from collections.abc import Mapping
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from ansage.importing.spreadsheet.headings import BASE, NAME, NOTES
from ansage.importing.spreadsheet.sheet import Row
from ansage.language import _
from ansage.notation.words import brief


class Table(Struct, frozen=True):
    headings: Row
    """Empty if it has none."""
    spans: tuple[range, ...]
    """Its rows, in several runs if the same headings are repeated."""
    filled: tuple[int, ...] = ()
    """The columns that have a heading or a value."""
    fields: Mapping[int, str] = {}
    """By column. Only the notes can have several."""
    reasons: Mapping[int, str] = {}
    """By column, why one was passed over although its heading suggests a field."""
    doubts: Mapping[str, str] = {}
    """By field, what makes its column a mere guess."""
    chosen: frozenset[int] = frozenset()
    """The columns that the user has decided on."""

    @property
    def first_row(self) -> int:
        return self.spans[0].start

    @property
    def open_questions(self) -> dict[str, str]:
        """By field, what the user has yet to decide."""
        return self.missing | dict(self.doubts)

    @property
    def missing(self) -> dict[str, str]:
        return {field: need(field) for field in (NAME, BASE) if not self.columns(field)}

    def columns(self, field: str) -> list[int]:
        return sorted(column for column, each in self.fields.items() if each == field)

    def heading(self, column: int) -> str:
        return " ".join(self.headings[column].split()) if self.headings else ""

    def column_name(self, column: int) -> str:
        if heading := self.heading(column):
            return _("“{text}”").format(text=brief(heading))
        return _("Column {letter}").format(letter=letter(column))

    def assigned(self, column: int, field: str | None) -> Self:
        """With that column holding the field or, for None, passed over."""
        freed = self.without(field) if field and field != NOTES else self
        fields = {each: held for each, held in freed.fields.items() if each != column}
        doubts = {each: why for each, why in freed.doubts.items() if each in fields.values()}
        fields |= {column: field} if field else {}
        return replace(self, fields=fields, doubts=doubts, chosen=self.chosen | {column})

    def without(self, field: str) -> Self:
        fields = {column: each for column, each in self.fields.items() if each != field}
        doubts = {each: why for each, why in self.doubts.items() if each != field}
        return replace(self, fields=fields, doubts=doubts)

    def starting_at(self, first_row: int) -> Self:
        return replace(self, spans=(range(first_row, self.spans[0].stop), *self.spans[1:]))


def need(field: str) -> str:
    if field == NAME:
        return _("A column of names is needed, under a heading such as Name or Character.")
    return _(
        "A column of base initiatives is needed, under a heading such as Base, Initiative, "
        "INI or Grundinitiative."
    )


def letter(column: int) -> str:
    """A to Z, then AA, as in a spreadsheet."""
    return (letter(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)
