"""The parts that a table's cell is made of, and how they share its room.

A part holds all that it paints, so a cell that stays equal needs no repainting.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import ClassVar, TypeAlias, TypeVar

from msgspec import Struct
from msgspec.structs import replace
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPolygonF

from ansage_desktop.controls import brush
from ansage_desktop.theme import Look

T = TypeVar("T")

_GAP, _SHORTEST_TEXT, _NAME_BESIDE_TAGS, _LOW_SHARE = 6, 54, 100, 0.4


class Part(Struct, frozen=True):
    span: ClassVar[float] = 0
    """Its width at 100 % text, where that does not depend on what it shows."""
    gives_way: ClassVar[bool] = False

    @property
    def spoken(self) -> str:
        return ""

    def width(self, look: Look) -> float:
        return look.px(self.span)

    def least_width(self, look: Look) -> float:
        return 0 if self.gives_way else self.width(look)

    def paint(self, painter: QPainter, look: Look, rect: QRectF) -> None:
        raise NotImplementedError


Cell: TypeAlias = str | Part | Sequence[str | Part | None] | None
"""A string is plain text. What is None or empty is left out."""
Placed: TypeAlias = list[tuple[Part, QRectF]]


class Text(Part, frozen=True):
    text: str
    ink: QColor | None = None
    font: QFont | None = None

    @property
    def spoken(self) -> str:
        return self.text

    def style(self, look: Look) -> tuple[QFont, QColor]:
        return self.font or look.body, self.ink or look.colours.text

    def width(self, look: Look) -> float:
        return brush.width_of(self.text, self.style(look)[0])

    def least_width(self, look: Look) -> float:
        return min(self.width(look), look.px(_SHORTEST_TEXT))

    def paint(self, painter: QPainter, look: Look, rect: QRectF) -> None:
        brush.write(painter, rect, self.text, *self.style(look))


class Muted(Text, frozen=True):
    def style(self, look: Look) -> tuple[QFont, QColor]:
        return self.font or look.small, look.colours.muted


class Tag(Part, frozen=True):
    """Tags stand last in their cell, the most pressing first."""

    text: str
    brief: str = ""
    fill: QColor | None = None
    ink: QColor | None = None
    is_secret: bool = False
    """It is dashed, as the dot of somebody hidden is."""

    @property
    def spoken(self) -> str:
        return self.text

    def width(self, look: Look) -> float:
        return brush.width_of(self.text, look.tag) + look.px(8)

    def paint(self, painter: QPainter, look: Look, rect: QRectF) -> None:
        chip, ink = _band(rect, look.px(18)), self.ink or look.colours.text
        outline = brush.dashed(look.colours.muted, 1) if self.is_secret else None
        brush.box(painter, chip, look.px(5), self.fill or look.colours.raised, outline)
        inside = chip.adjusted(2, 0, -2, 0)
        brush.write(painter, inside, self.text, look.tag, ink, brush.CENTRE)


class Bar(Part, frozen=True):
    """Without an ink it stands for hit points, and turns red when they are low."""

    share: float
    ink: QColor | None = None
    length: float = 48
    gives_way = True

    def width(self, look: Look) -> float:
        return look.px(self.length)

    def paint(self, painter: QPainter, look: Look, rect: QRectF) -> None:
        colours, px, bar = look.colours, look.px, _band(rect, look.px(6))
        brush.box(painter, bar, px(3), brush.faded(colours.edge, 0.55))
        if self.share > 0:
            bar.setWidth(min(max(bar.width() * self.share, px(5)), bar.width()))
            health = colours.good if self.share > _LOW_SHARE else colours.enemy
            brush.box(painter, bar, px(3), self.ink or health)


class Tick(Part, frozen=True):
    is_set: bool
    span = 18

    def paint(self, painter: QPainter, look: Look, rect: QRectF) -> None:
        colours, side = look.colours, look.px(16)
        box = _band(QRectF(rect.left(), rect.top(), side, rect.height()), side)
        if self.is_set:
            brush.box(painter, box, look.px(4), colours.accent)
            look.icon("check", colours.on_accent).paint(painter, box.toRect())
        else:
            inside = box.adjusted(0.5, 0.5, -0.5, -0.5)
            brush.box(painter, inside, look.px(4), colours.ground, colours.edge)


class Icon(Part, frozen=True):
    name: str
    meaning: str = ""
    span = 14

    @property
    def spoken(self) -> str:
        return self.meaning

    def paint(self, painter: QPainter, look: Look, rect: QRectF) -> None:
        look.icon(self.name, look.colours.muted).paint(painter, _band(rect, look.px(14)).toRect())


class Cross(Icon, frozen=True):
    """A click on it removes its row."""

    name: str = "close"


class Handle(Part, frozen=True):
    """The triangle that opens and closes a row. With None it only indents."""

    is_open: bool | None
    span = 8

    def paint(self, painter: QPainter, look: Look, rect: QRectF) -> None:
        if self.is_open is not None:
            corners = ((-2.5, -4), (3.5, 0), (-2.5, 4))
            points = (QPointF(y, x) if self.is_open else QPointF(x, y) for x, y in corners)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(look.colours.muted)
            painter.drawPolygon(QPolygonF([rect.center() + each * look.scale for each in points]))


class Wrapped(Text, frozen=True):
    """A text that `stacked` has given the height of its wrapped lines."""

    def paint(self, painter: QPainter, look: Look, rect: QRectF) -> None:
        font, ink = self.style(look)
        shaped = brush.wrapped(self.text, font, int(rect.width()))
        brush.place(painter, rect.topLeft(), shaped, font, ink)


def parts_of(cell: Cell) -> tuple[Part, ...]:
    given = (cell,) if cell is None or isinstance(cell, str | Part) else cell
    return tuple(Text(each) if isinstance(each, str) else each for each in given if each)


def shared_tags(
    members: Sequence[T], tags_of: Callable[[T], Iterable[Tag]], numbers: Callable[[list[T]], str]
) -> Iterator[Tag]:
    """For a row of several. A tag that only some of them have begins with their numbers."""
    bearers: dict[str, tuple[Tag, list[T]]] = {}
    for member in members:
        for tag in tags_of(member):
            bearers.setdefault(tag.text, (tag, []))[1].append(member)
    for tag, some in bearers.values():
        who = f"{numbers(some)}: " if len(some) < len(members) else ""
        yield replace(tag, text=who + tag.text, brief=who + (tag.brief or tag.text))


def width_of(look: Look, parts: Sequence[Part]) -> float:
    return sum(part.width(look) for part in parts) + look.px(_GAP) * max(len(parts) - 1, 0)


def in_a_line(look: Look, parts: Sequence[Part], rect: QRectF) -> Placed:
    """Short of room, the parts give way from the left, and in the end the widest does."""
    gap, room = look.px(_GAP), rect.width()
    if any(isinstance(each, Tag) for each in parts) and width_of(look, parts) > room:
        parts = _with_fewer_tags(look, parts, room)
    widths = [part.width(look) for part in parts]
    excess = sum(widths) + gap * (len(parts) - 1) - room
    for at, part in enumerate(parts if excess > 0 else ()):
        given = min(excess, widths[at] - part.least_width(look))
        widths[at], excess = widths[at] - given, excess - given
    if parts and excess > 0:
        widths[widths.index(max(widths))] -= min(excess, max(widths))
    placed, left = Placed(), rect.left()
    for part, width in zip(parts, widths, strict=True):
        placed.append((part, QRectF(left, rect.top(), width, rect.height())))
        left += width + gap
    return placed


def paint(painter: QPainter, look: Look, parts: Sequence[Part], rect: QRectF) -> None:
    for part, place in in_a_line(look, parts, rect):
        part.paint(painter, look, place)


def stacked(look: Look, parts: Sequence[Part], rect: QRectF) -> Placed:
    """The texts wrapped, the first line in the middle. Any other part stands before them."""
    placed, left, top = Placed(), rect.left(), round(rect.center().y() - look.px(16) / 2)
    for part in parts:
        if isinstance(part, Text):
            (font, ink), width = part.style(look), rect.right() - left
            height = brush.wrapped(part.text, font, int(width)).size().height()
            placed.append((Wrapped(part.text, ink, font), QRectF(left, top, width, height)))
            top += round(height)
        else:
            placed.append((part, QRectF(left, top, part.width(look), look.px(16))))
            left += part.width(look) + look.px(_GAP)
    return placed


def _with_fewer_tags(look: Look, parts: Sequence[Part], room: float) -> Sequence[Part]:
    """Tags become brief, and one sign stands for those that still find no room."""
    tags = [replace(each, text=each.brief or each.text) for each in parts if isinstance(each, Tag)]
    others = [each for each in parts if not isinstance(each, Tag)]
    room += sum(max(each.width(look) - look.px(_NAME_BESIDE_TAGS), 0) for each in others)
    for shown in range(len(tags), 0, -1):
        further = [replace(tag, text="…") for tag in tags[shown : shown + 1]]
        parts = [*others, *tags[:shown], *further]
        if width_of(look, parts) <= room:
            break
    return parts


def _band(rect: QRectF, height: float) -> QRectF:
    return QRectF(rect.left(), rect.center().y() - height / 2, rect.width(), height)
