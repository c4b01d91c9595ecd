"""Sentences in a box that nobody can scroll: as large as they fit."""

from collections.abc import Sequence

from msgspec import Struct
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor

from ansage.language import ngettext
from ansage.views.emblems import Emblem
from ansage_desktop.players.canvas import LEADING, SMALLEST, Canvas, square


class Sentence(Struct, frozen=True):
    text: str
    ink: QColor
    emblem: Emblem | None = None
    is_bold: bool = False


class _Piece(Struct, frozen=True):
    sentence: Sentence
    text: str
    row: int
    x: float
    is_first: bool


class TextBox:
    """A sentence a line. If that is too high even in the smallest type, short ones share a line."""

    def __init__(
        self, canvas: Canvas, sentences: Sequence[Sentence], width: float, most: float, largest: int
    ) -> None:
        self._canvas, self._width = canvas, width
        ways = [(size, False) for size in range(largest, SMALLEST - 1, -2)] + [(SMALLEST, True)]
        for self.size, is_packed in ways:
            self._pieces = self._set(sentences, is_packed=is_packed)
            self._rows = self._pieces[-1].row + 1 if self._pieces else 0
            if self.height <= most:
                return
        self._cut(max(int(most / (SMALLEST * LEADING)), 2))

    @property
    def pitch(self) -> float:
        return self.size * LEADING

    @property
    def height(self) -> float:
        return self._rows * self.pitch

    def paint(self, room: QRectF) -> None:
        """Spare height goes between the lines, up to a point."""
        canvas, size = self._canvas, self.size
        pitch = min(room.height() / max(self._rows, 1), size * 1.5)
        for piece in self._pieces:
            sentence, top = piece.sentence, room.top() + piece.row * pitch
            line = QRectF(room.left() + piece.x, top, self._width - piece.x, pitch)
            if sentence.emblem and piece.is_first:
                dot = square(line.left() + size * 0.36, line.center().y(), size * 0.68)
                canvas.emblem(dot, sentence.emblem)
            line.adjust(self._indent(sentence), 0, 0, 0)
            canvas.write(line, piece.text, size, sentence.ink, bold=sentence.is_bold)

    def _indent(self, sentence: Sentence) -> float:
        return self.size * 1.15 if sentence.emblem else 0

    def _set(self, sentences: Sequence[Sentence], *, is_packed: bool) -> list[_Piece]:
        canvas, size, pieces = self._canvas, self.size, list[_Piece]()
        taken: list[float] = []
        for each in sentences:
            indent = self._indent(each)
            wide = indent + canvas.width_of(each.text, size, each.is_bold)
            gaps = (row for row, x in enumerate(taken) if is_packed and x + wide <= self._width)
            if (row := next(gaps, None)) is not None:
                pieces.append(_Piece(each, each.text, row, taken[row], is_first=True))
                taken[row] += wide + size
                continue
            texts = canvas.wrapped(each.text, size, self._width - indent, each.is_bold)
            for index, text in enumerate(texts):
                pieces.append(_Piece(each, text, len(taken), 0, is_first=not index))
                taken.append(indent + canvas.width_of(text, size, each.is_bold) + size)
        return sorted(pieces, key=lambda piece: piece.row)

    def _cut(self, rows: int) -> None:
        """The last line says how much is missing."""
        kept = [each for each in self._pieces if each.row < rows - 1]
        count = len(self._pieces) - len(kept)
        text = ngettext("and {count} more line", "and {count} more lines", count).format(
            count=count
        )
        rest = _Piece(Sentence(text, self._canvas.colours.muted), text, rows - 1, 0, is_first=True)
        self._pieces, self._rows = [*kept, rest], rows
