"""The board's columns. A new one is a row in `columns`, with the function that makes its cell."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from msgspec import Struct
from PySide6.QtGui import QColor

from ansage.language import _, pgettext
from ansage.rules.state import Combatant
from ansage.rules.values import Phase, Stance
from ansage.wording import actions, terms
from ansage_desktop.board.cells import BAR_ROOM, BarCell, BarsCell, Cell, MemberBar, SignsCell
from ansage_desktop.board.names import name_cell, width_of_names
from ansage_desktop.board.rows import STANCE_SIGNS, Listing, Row, Status
from ansage_desktop.controls import brush
from ansage_desktop.theme import Look


class Column(Struct, frozen=True):
    title: str
    width: float | Callable[[float], float]
    """0 hides it. A function is given the room that the fixed columns leave."""
    cell: Callable[[Look, Row], Cell]


def columns(look: Look, listing: Listing, width: int) -> tuple[Column, ...]:
    """On a narrow board, the stance shrinks to a sign before the announcement."""
    px, is_narrow, wanted = look.px, width < look.px(700), width_of_names(look, listing)
    cast = listing.board.rows
    initiatives = [each.turn.initiative for each in cast]
    armours = [each.profile.armour for each in cast]
    has_much_to_tell = any(effect.text for each in cast for effect in each.turn.effects)
    armour = pgettext("short for armour", "Arm.") if is_narrow else _("Armour")

    def titled(title: str, least: int) -> int:
        return max(brush.width_of(title.upper(), look.caption) + px(10), px(least))

    def fitting(numbers: Iterable[int | None], least: int) -> int:
        return max(brush.width_of(_digits(numbers), look.strong) + px(7), least)

    def names(room: float) -> float:
        return min(max(wanted, room * 0.34), room * (0.6 if is_narrow else 0.56))

    return (
        Column(_("Init"), fitting(initiatives, px(32 if is_narrow else 38)), _initiative),
        Column(_("Combatant"), names, name_cell),
        Column(
            _("HP") if is_narrow else _("Hit points"),
            _width_of_hit_points(look, cast, with_bar=not is_narrow),
            partial(_hit_points, with_bar=not is_narrow),
        ),
        Column(armour, fitting(armours, titled(armour, 26)) if any(armours) else 0, _armour),
        Column(_("Stance"), 0 if is_narrow else titled(_("Stance"), 60), _stance),
        Column(
            _("Announced"),
            lambda room: room - names(room),
            partial(_announced, with_stance=is_narrow),
        ),
        Column(
            _("Outcome"),
            min(px(176 if has_much_to_tell else 136), width / 5.2),
            partial(_outcome, is_short=is_narrow),
        ),
    )


def _initiative(look: Look, row: Row) -> Cell:
    number = str(row.combatant.turn.initiative) if row.combatant.takes_part else "–"
    ink = row.glow if row.is_current else row.ink
    return Cell("" if row.repeats_initiative else number, look.strong, ink, number)


def _width_of_hit_points(look: Look, cast: Sequence[Combatant], *, with_bar: bool) -> int:
    most = _digits(each.profile.hp for each in cast)
    left = max(most, _digits(each.hp for each in cast))
    extra = _digits(each.extra_hp for each in cast)
    if not (most or extra):
        return 0
    px, numbers = look.px, f"{left}/{most}" + (f" +{extra}" if extra else "")
    needed = brush.width_of(numbers, look.small) + px(10 + BAR_ROOM * with_bar)
    return max(needed, px((112 if with_bar else 52) + 22 * bool(extra)))


def _digits(numbers: Iterable[int | None]) -> str:
    """As long as the longest of them. A column that fits this seldom has to move."""
    return "0" * max((len(str(each)) for each in numbers if each), default=0)


def _hit_points(look: Look, row: Row, *, with_bar: bool) -> Cell:
    lead, spoken = row.combatant, _of_each(row, map(_spoken_points, row.members))
    if not spoken:
        return Cell("", look.small, row.ink, "")
    if len(row.members) > 1:
        bars = (MemberBar(_share(m), bool(m.extra_hp), _ring(look, row, m)) for m in row.members)
        return BarsCell("", look.small, row.ink, spoken, tuple(bars))
    points = "" if lead.hp is None else f"{lead.hp}/{lead.profile.hp}"
    extra = f"+{lead.extra_hp}" if lead.extra_hp else ""
    return BarCell(points, look.small, row.ink, spoken, _share(lead) if with_bar else None, extra)


def _share(combatant: Combatant) -> float | None:
    left, most = combatant.hp, combatant.profile.hp
    return None if left is None or not most else left / most


def _ring(look: Look, row: Row, member: Combatant) -> QColor | None:
    if member is row.selected:
        return look.colours.text
    if member in row.targets:
        return row.glow
    is_singled_out = row.lit[:1] == [member] and row.board.fight.phase is Phase.ACTING
    return row.glow if is_singled_out else None


def _spoken_points(combatant: Combatant) -> str:
    left, most, extra = combatant.hp, combatant.profile.hp, combatant.extra_hp
    parts = [] if left is None else [_("{left} of {most} HP").format(left=left, most=most)]
    return ", ".join([*parts, _("{value} extra HP").format(value=extra)] if extra else parts)


def _armour(look: Look, row: Row) -> Cell:
    armour = row.combatant.profile.armour
    spoken = _("armour {value}").format(value=armour) if armour else ""
    return Cell(str(armour or ""), look.cell, row.ink, spoken)


def _stance(look: Look, row: Row) -> Cell:
    if not row.combatant.is_up:
        return Cell("", look.cell, row.ink, "")
    stance, colours = row.combatant.turn.stance, look.colours
    numbers = f"{stance.attack}/{stance.dodge}"
    spoken = f"{terms.stance(stance)}  {stance.attack} / {stance.dodge}"
    if stance is Stance.NORMAL:
        return Cell(numbers, look.cell, colours.muted, spoken)
    ink = colours.enemy if stance is Stance.OFFENSIVE else colours.player
    return Cell(f"{STANCE_SIGNS[stance]} {numbers}", look.cell, ink, spoken)


def _announced(look: Look, row: Row, *, with_stance: bool) -> Cell:
    texts = [actions.announced(row.board.shown, each) for each in row.members]
    text, stance = " / ".join(dict.fromkeys(filter(None, texts))), row.combatant.turn.stance
    if with_stance and stance is not Stance.NORMAL:
        text = f"{STANCE_SIGNS[stance]} {text}"
    return Cell(text, look.struck if row.is_forfeited else look.cell, row.ink, _of_each(row, texts))


def _outcome(look: Look, row: Row, *, is_short: bool) -> Cell:
    if len(set(row.statuses)) == 1:
        status, font = row.statuses[0], look.strong if row.status == _("Now") else look.cell
        is_number = is_short and status and status.brief[-1].isdecimal()
        text = status.brief if status and is_number else row.status
        return Cell(text, font, _ink(look, status), row.status)
    spoken = _of_each(row, (each.text if each else "" for each in row.statuses))
    signs = tuple((each.brief if each else "·", _ink(look, each)) for each in row.statuses)
    return SignsCell("", look.cell, row.ink, spoken, signs)


def _ink(look: Look, status: Status | None) -> QColor:
    if status and status.text == _("Now"):
        return look.colours.accent_text
    return look.colours.enemy if status and status.is_warning else look.colours.muted


def _of_each(row: Row, texts: Iterable[str]) -> str:
    """One text where all members have the same, and else each with its member's name."""
    named = list(zip(row.members, texts, strict=True))
    if len({text for _member, text in named}) == 1:
        return named[0][1]
    return "; ".join(f"{member.name}: {text}" for member, text in named if text)
