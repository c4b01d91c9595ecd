"""The cell with a combatant's emblem, name and tags."""

from collections.abc import Sequence

from msgspec import Struct
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPolygonF

from ansage.language import _
from ansage.rules.state import Combatant, Condition
from ansage.views.board import Board
from ansage.views.emblems import Emblem, emblem
from ansage.wording import terms
from ansage_desktop import emblems
from ansage_desktop.board.cells import Cell
from ansage_desktop.board.rows import Fold, Listing, Row
from ansage_desktop.controls import brush
from ansage_desktop.theme import Look

HANDLE = 34
"""How far from the left a click opens or closes a shared row."""
_DOT, _SHORTEST_NAME, _SHORTEST_TAG = 19, 64, 62


class Tag(Struct, frozen=True):
    text: str
    brief: str
    fill: QColor
    ink: QColor


class NameCell(Cell, frozen=True):
    emblem: Emblem
    hidden: bool
    fold: Fold
    indent: int
    tags: tuple[Tag, ...]

    def paint(self, painter: QPainter, look: Look, rect: QRectF) -> None:
        px, middle = look.px, rect.center().y()
        dot = QRectF(rect.left() + 1, middle - px(5.5), px(11), px(11))
        emblems.paint(painter, look, dot, self.emblem, is_hidden=self.hidden)
        if self.fold in (Fold.SHARED, Fold.FIRST):
            self._paint_handle(painter, look, QPointF(rect.left() + px(_DOT + 4), middle))
        rest = rect.adjusted(px(self.indent), 0, px(4), 0)
        chips = self.chips(look, rest.width())
        room = rest.adjusted(0, 0, -sum(width + px(4) for _tag, _text, width in chips), 0)
        name = brush.shortened(self.text, self.font, int(room.width()))
        left = rest.left() + brush.write(painter, room, name, self.font, self.ink) + px(5)
        for tag, text, width in chips:
            chip = QRectF(left, middle - px(9), width, px(18))
            brush.box(painter, chip, px(5), tag.fill)
            text = brush.shortened(text, look.tag, int(width) - 4)
            brush.write(painter, chip.adjusted(2, 0, -2, 0), text, look.tag, tag.ink, brush.CENTRE)
            left += width + px(3)

    def chips(self, look: Look, room: float) -> list[tuple[Tag, str, float]]:
        """Short of room, tags become brief, then the name gives way, then the last are counted."""
        px, name = look.px, brush.width_of(self.text, self.font)

        def sized(tag: Tag, text: str) -> tuple[Tag, str, float]:
            return tag, text, brush.width_of(text, look.tag) + px(8)

        def excess(chips: Sequence[tuple[Tag, str, float]], beside: float) -> float:
            return beside + sum(width + px(4) for _tag, _text, width in chips) - room

        chips = [sized(tag, tag.text) for tag in self.tags]
        if not chips or excess(chips, name) <= 0:
            return chips
        least = min(name, px(_SHORTEST_NAME))
        for shown in range(len(self.tags), -1, -1):
            chips = [sized(tag, tag.brief) for tag in self.tags[:shown]]
            chips += [sized(tag, f"+{len(self.tags) - shown}") for tag in self.tags[shown:][:1]]
            tag, text, width = chips[0]
            if (over := excess(chips, least)) <= 0:
                break
            if shown == 1 and width - over >= px(_SHORTEST_TAG):
                return [(tag, text, width - over), *chips[1:]]
        return chips

    def _paint_handle(self, painter: QPainter, look: Look, at: QPointF) -> None:
        corners = ((-2.5, -4), (3.5, 0), (-2.5, 4))
        points = (QPointF(x, y) if self.fold is Fold.SHARED else QPointF(y, x) for x, y in corners)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(look.colours.muted)
        painter.drawPolygon(QPolygonF([at + each * look.scale for each in points]))


def name_cell(look: Look, row: Row) -> Cell:
    colours, tags = look.colours, _tags(look, row.board, row.members)
    if row.board.involved:
        tags[:0] = _parts_played(look, row)
    if row.relation:
        tags.insert(0, Tag(row.relation, row.brief_relation, colours.accent, colours.on_accent))
    if row.selected and row.fold is Fold.SHARED:
        points, number = terms.hit_points(row.selected), row.selected.number
        texts = (
            ": ".join(filter(None, (str(each), points))) for each in (row.selected.name, number)
        )
        tags.insert(0, Tag(next(texts), next(texts), colours.text, colours.card))
    font, name = look.strong if row.is_current else look.body, _name(row.members)
    spoken = " · ".join([name, *(tag.text for tag in tags)])
    worn, hidden = emblem(row.board.shown, row.combatant), all(m.hidden for m in row.members)
    return NameCell(
        name, font, row.ink, spoken, worn, hidden, row.fold, _indent(row.combatant), tuple(tags)
    )


def width_of_names(look: Look, listing: Listing) -> int:
    board, rows = listing.board, [members for members, _fold in listing.rows]
    longest = max(rows, key=lambda row: len(row[0].name) + 6 * (len(row) > 1), default=None)
    widths = (
        brush.width_of(_name(row), look.strong)
        + sum(brush.width_of(tag.text, look.tag) + look.px(12) for tag in _tags(look, board, row))
        + look.px(_indent(row[0]))
        for row in rows
        if row is longest or any(_has_tags(board, each) for each in row)
    )
    return max(widths, default=0) + look.px(13)


def _parts_played(look: Look, row: Row) -> list[Tag]:
    """In replay. The row's outline says the rest, but not which of its members it means."""
    colours, has_actors = look.colours, bool(row.board.lit)
    parts = ((row.lit, _("acts")), (row.targets, _("target") if has_actors else _("affected")))
    texts = [
        f"{terms.numbers(some)}: {word}" for some, word in parts if 0 < len(some) < len(row.members)
    ]
    if has_actors and len(row.targets) == len(row.members):
        texts.append(_("target"))
    return [Tag(text, text, colours.replay_ground, colours.replay) for text in texts]


def _name(members: Sequence[Combatant]) -> str:
    lead, *further = members
    return f"{lead.profile.name} {terms.numbers(members)}" if further else lead.name


def _indent(combatant: Combatant) -> int:
    return HANDLE if combatant.is_numbered else _DOT


def _has_tags(board: Board, each: Combatant) -> bool:
    return bool(each.conditions or each.hidden or each.profile.alias or each.id in board.corrected)


def _tags(look: Look, board: Board, members: Sequence[Combatant]) -> list[Tag]:
    """A tag that only some members of a shared row have begins with their numbers."""
    bearers: dict[str, tuple[Tag, list[Combatant]]] = {}
    for member in members:
        for tag in _own_tags(look, board, member) if _has_tags(board, member) else ():
            bearers.setdefault(tag.text, (tag, []))[1].append(member)
    tags = []
    for tag, some in bearers.values():
        who = f"{terms.numbers(some)}: " if len(some) < len(members) else ""
        tags.append(Tag(who + tag.text, who + tag.brief, tag.fill, tag.ink))
    return tags


def _own_tags(look: Look, board: Board, combatant: Combatant) -> list[Tag]:
    """The most pressing first, since the last may be left out."""
    colours, alias = look.colours, combatant.profile.alias
    words = [(terms.condition(board.fight, each), _brief(each)) for each in combatant.conditions]
    words += [(_("hidden"), _("hidden"))] if combatant.hidden else []
    words += [(terms.in_quotes(alias), terms.in_quotes(alias))] if alias else []
    tags = [Tag(text, brief, colours.raised, colours.text) for text, brief in words]
    if combatant.id in board.corrected:
        text = _("corrected later")
        tags.insert(0, Tag(text, text, colours.replay, colours.on_token))
    return tags


def _brief(condition: Condition) -> str:
    if condition.damage:
        return f"{condition.text} −{condition.damage}"
    return f"{condition.text} +{condition.heal}" if condition.heal else condition.text
