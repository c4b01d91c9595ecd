"""The board's columns. A new one is a row in `columns`, with the function that makes its cell."""

from collections.abc import Callable
from functools import partial

from msgspec import Struct

from ansage.language import _
from ansage.rules.state import Combatant
from ansage.views.board import Board
from ansage.wording import actions, terms
from ansage_desktop.board.cells import BarCell, Cell, NameCell, Tag
from ansage_desktop.board.rows import STANCE_SIGNS, Row
from ansage_desktop.controls import brush
from ansage_desktop.theme import Look


class Column(Struct, frozen=True):
    title: str
    width: float | Callable[[float], float]
    """0 hides it. A function is given the room that the fixed columns leave."""
    cell: Callable[[Look, Row], Cell]


def columns(look: Look, board: Board, width: int) -> tuple[Column, ...]:
    px, is_narrow, wanted = look.px, width < look.px(800), _width_of_names(look, board)
    has_hit_points = any(each.hp is not None for each in board.rows)

    def names(room: float) -> float:
        return min(max(wanted, room * 0.34), room * 0.55)

    return (
        Column(_("Init"), px(38), _initiative),
        Column(_("Combatant"), names, _name),
        Column(
            _("HP") if is_narrow else _("Hit points"),
            px(58 if is_narrow else 112) if has_hit_points else 0,
            _hit_points,
        ),
        Column(
            _("Stance") if is_narrow else _("Stance · att. / dodge"),
            px(64 if is_narrow else 152),
            partial(_stance, is_short=is_narrow),
        ),
        Column(_("Announced"), lambda room: room - names(room), _announced),
        Column(_("Outcome"), min(px(142), width / 5), _outcome),
    )


def _initiative(look: Look, row: Row) -> Cell:
    number = str(row.combatant.turn.initiative) if row.combatant.takes_part else "–"
    ink = look.colours.accent_text if row.is_current else row.ink
    return Cell("" if row.repeats_initiative else number, look.strong, ink, number)


def _name(look: Look, row: Row) -> Cell:
    combatant, colours, tags = row.combatant, look.colours, _tags(look, row.board, row.combatant)
    if row.relation:
        tags = ((row.relation, colours.accent, colours.on_accent), *tags)
    font, name = look.strong if row.is_current else look.body, combatant.name
    spoken = " · ".join([name, *(text for text, _fill, _ink in tags)])
    return NameCell(name, font, row.ink, spoken, combatant.profile.player, combatant.hidden, tags)


def _hit_points(look: Look, row: Row) -> Cell:
    left, most = row.combatant.hp, row.combatant.profile.hp
    if left is None or not most:
        return Cell("", look.small, row.ink, "")
    spoken = _("{left} of {most} HP").format(left=left, most=most)
    return BarCell(f"{left}/{most}", look.small, row.ink, spoken, left / most)


def _stance(look: Look, row: Row, *, is_short: bool) -> Cell:
    if not row.combatant.is_up:
        return Cell("", look.cell, row.ink, "")
    stance = row.combatant.turn.stance
    numbers = f"{stance.attack} / {stance.dodge}"
    spoken = f"{terms.stance(stance)}  {numbers}"
    text = f"{STANCE_SIGNS[stance]} {numbers if is_short else spoken}"
    return Cell(text, look.cell, row.ink, spoken)


def _announced(look: Look, row: Row) -> Cell:
    text = actions.announced(row.board.shown, row.combatant)
    return Cell(text, look.struck if row.is_forfeited else look.cell, row.ink, text)


def _outcome(look: Look, row: Row) -> Cell:
    if row.status == _("Now"):
        return Cell(row.status, look.strong, look.colours.accent_text, row.status)
    ink = look.colours.enemy if row.is_warned else look.colours.muted
    return Cell(row.status, look.cell, ink, row.status)


def _tags(look: Look, board: Board, combatant: Combatant) -> tuple[Tag, ...]:
    colours = look.colours
    tags = tuple((tag, colours.raised, colours.text) for tag in terms.tags(board.fight, combatant))
    if combatant.id in board.corrected:
        return ((_("corrected later"), colours.replay, colours.on_token), *tags)
    return tags


def _width_of_names(look: Look, board: Board) -> int:
    longest = max(board.rows, key=lambda combatant: len(combatant.name), default=None)
    widths = (
        brush.width_of(each.name, look.strong)
        + sum(brush.width_of(tag[0], look.tag) + look.px(13) for tag in _tags(look, board, each))
        for each in board.rows
        if each is longest or each.conditions or each.hidden or each.id in board.corrected
    )
    return max(widths, default=0) + look.px(32)
