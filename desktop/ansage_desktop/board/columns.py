"""The board's columns, each with the function that makes its cell."""

from collections.abc import Callable, Iterable
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter

from ansage.language import _, pgettext
from ansage.rules.numbers import attack_number, dodge_number
from ansage.rules.state import Combatant, Condition
from ansage.rules.values import Phase, Stance
from ansage.views.board import Board
from ansage.views.emblems import emblem
from ansage.views.rounds_table import About
from ansage.wording import actions, dice, terms
from ansage_desktop.board.rows import Fold, Row, Status
from ansage_desktop.controls import brush, cells
from ansage_desktop.controls.cells import Bar, Cell, Handle, Icon, Part, Tag, Text, width_of
from ansage_desktop.controls.columns import Column
from ansage_desktop.emblems import Dot
from ansage_desktop.signs import STANCE_SIGNS
from ansage_desktop.theme import Look

_MEMBER_PITCH = 27


class MemberBars(Part, frozen=True):
    """A small bar for each member of a shared row."""

    shares: tuple[float | None, ...]
    extras: tuple[bool, ...]
    rings: tuple[QColor | None, ...]
    """Around those who are selected or on turn."""
    length: float

    def width(self, look: Look) -> float:
        return look.px(min(_MEMBER_PITCH * len(self.shares), self.length))

    def paint(self, painter: QPainter, look: Look, rect: QRectF) -> None:
        px, pitch, middle = look.px, rect.width() / len(self.shares), rect.center().y()
        width = pitch - min(px(6), pitch / 4)
        members = zip(self.shares, self.extras, self.rings, strict=True)
        for at, (share, has_extra, ring) in enumerate(members):
            left = rect.left() + at * pitch
            if share is not None:
                Bar(share).paint(painter, look, QRectF(left, rect.top(), width, rect.height()))
            if has_extra:
                brush.box(
                    painter, QRectF(left, middle - px(7), width, px(2)), 1, look.colours.player
                )
            if ring:
                around = QRectF(left - 2.5, middle - px(5.5), width + 5, px(11))
                brush.box(painter, around, px(5), None, ring)


class MemberSigns(Part, frozen=True):
    """A short sign for each member of a shared row. Short of room, they lose their numbers."""

    signs: tuple[Text, ...]

    def width(self, look: Look) -> float:
        return width_of(look, self.signs)

    def paint(self, painter: QPainter, look: Look, rect: QRectF) -> None:
        signs, left = self.signs, rect.left()
        if sum(each.width(look) for each in signs) > rect.width():
            signs = tuple(replace(each, text=each.text[0]) for each in signs)
        gap = (rect.width() - sum(each.width(look) for each in signs)) / (len(signs) - 1)
        for sign in signs:
            sign.paint(painter, look, QRectF(left, rect.top(), sign.width(look), rect.height()))
            left += sign.width(look) + gap


class Announced(Text, frozen=True):
    """Where its first clause finds no room, the gist stands in for that."""

    gist: str = ""

    def fitted(self, look: Look, room: float) -> str:
        first, dot, rest = self.text.partition(" · ")
        is_cut = brush.width_of(first + ("…" if rest else ""), self.style(look)[0]) > room
        return self.gist + dot + rest if self.gist and is_cut else self.text

    def paint(self, painter: QPainter, look: Look, rect: QRectF) -> None:
        brush.write(painter, rect, self.fitted(look, rect.width()), *self.style(look))


def columns(
    look: Look, board: Board, open_: Callable[[str | About, Row], object], *, is_narrow: bool
) -> list[Column[Row]]:
    """Only those that the fight uses. A double click opens an action, or an entry to mend."""
    has_points = any(each.profile.hp or each.extra_hp for each in board.rows)
    has_armour = any(each.profile.armour for each in board.rows)
    has_places = any(each.profile.place for each in board.rows)
    has_much_to_tell = any(effect.text for each in board.rows for effect in each.turn.effects)
    outcomes = 72 if is_narrow else 120 if has_places else 176 if has_much_to_tell else 140
    points = Column(
        _("HP") if is_narrow else _("Hit points"),
        partial(_hit_points, look, with_bar=not is_narrow),
        least=52 if is_narrow else 116,
        spoken=lambda row: _of_each(row, map(_spoken_points, row.members)),
        open=partial(open_, "damage"),
    )
    armour = Column(
        pgettext("short for armour", "Arm.") if is_narrow or has_places else _("Armour"),
        lambda row: Text(str(row.lead.profile.armour or ""), _ink(look, row), look.cell),
        open=partial(open_, "sheet"),
    )
    place = Column[Row](
        _("Place"),
        lambda row: Text(row.lead.profile.place, _ink(look, row), look.cell),
        most=100,
        open=partial(open_, "sheet"),
    )
    return [
        Column(_("Init"), partial(_initiative, look), least=32, spoken=_spoken_initiative),
        Column(
            _("Combatant"),
            partial(_combatant, look),
            stretch=1,
            least=134 if is_narrow else 170,
            most=210 if is_narrow else 250 if has_places else 280,
            sample=partial(_lasting_combatant, look),
            open=partial(open_, "sheet"),
        ),
        *([points] if has_points else []),
        *([armour] if has_armour and not (is_narrow and has_places) else []),
        *([place] if has_places else []),
        Column(
            _("Announced"),
            partial(_announced, look),
            stretch=4,
            least=80 if is_narrow else 190,
            most=0,
            spoken=_spoken_announcement,
            open=partial(open_, About.ANNOUNCED),
        ),
        Column(
            _("Outcome"),
            partial(_outcome, look, is_brief=is_narrow),
            stretch=int(is_narrow),
            least=outcomes,
            most=0,
            spoken=_spoken_outcome,
            open=partial(open_, About.HAPPENED),
        ),
    ]


def glow(look: Look, board: Board) -> QColor:
    return look.colours.replay if board.involved else look.colours.accent_text


def _ink(look: Look, row: Row) -> QColor:
    return look.colours.muted if row.is_muted else look.colours.text


def _of_each(row: Row, texts: Iterable[str]) -> str:
    """One text where all members have the same, and else each with its member's name."""
    told = list(texts)
    if len(set(told)) == 1:
        return told[0]
    named = zip(row.members, told, strict=True)
    return "; ".join(f"{member.name}: {text}" for member, text in named if text)


def _initiative(look: Look, row: Row) -> Cell:
    ink = glow(look, row.board) if row.lit else _ink(look, row)
    return None if row.repeats_initiative else Text(_spoken_initiative(row), ink, look.strong)


def _spoken_initiative(row: Row) -> str:
    return str(row.lead.turn.initiative) if row.lead.takes_part else "–"


# Names and tags


def _combatant(look: Look, row: Row) -> Cell:
    colours, tags = look.colours, list[Tag]()
    if (selected := row.selected) and row.fold is Fold.SHARED:
        points = terms.hit_points(selected)
        after = points and f": {points}"
        tags.append(
            Tag(selected.name + after, f"{selected.number}{after}", colours.text, colours.card)
        )
    if row.relation:
        tags.append(Tag(row.relation, row.brief_relation, colours.accent, colours.on_accent))
    if row.board.involved:
        tags += (Tag(each, "", colours.replay_ground, colours.replay) for each in _roles(row))
    name = Text(_name(row), _ink(look, row), look.strong if row.lit else look.body)
    return [*_before_name(row), name, *tags, *_tags(look, row)]


def _lasting_combatant(look: Look, row: Row) -> Cell:
    """Without what a selection or a turn adds."""
    return [*_before_name(row), Text(_name(row), font=look.strong), *_tags(look, row)]


def _before_name(row: Row) -> list[Part | None]:
    dot = Dot(emblem(row.board.shown, row.lead), all(each.hidden for each in row.members))
    is_open = {Fold.SHARED: False, Fold.FIRST: True}.get(row.fold)
    return [dot, Handle(is_open) if row.is_in_group else None]


def _name(row: Row) -> str:
    lead, *further = row.members
    return f"{lead.profile.name} {terms.numbers(row.members)}" if further else lead.name


def _roles(row: Row) -> list[str]:
    """In replay. The row's outline says the rest, but not which of its members it means."""
    has_actors, everyone = bool(row.board.lit), len(row.members)
    roles = ((row.lit, _("acts")), (row.targets, _("target") if has_actors else _("affected")))
    texts = [f"{terms.numbers(some)}: {word}" for some, word in roles if 0 < len(some) < everyone]
    return [*texts, _("target")] if has_actors and len(row.targets) == everyone else texts


def _tags(look: Look, row: Row) -> Iterable[Tag]:
    return cells.shared_tags(row.members, partial(_own_tags, look, row.board), terms.numbers)


def _own_tags(look: Look, board: Board, combatant: Combatant) -> Iterable[Tag]:
    if combatant.id in board.corrected:
        yield Tag(_("corrected later"), "", look.colours.replay, look.colours.on_token)
    # First what keeps the GM from saying too much.
    if combatant.hidden:
        yield Tag(_("hidden"))
    if called := terms.to_players(combatant, board.players_names.get(combatant.id, "")):
        yield Tag(called)
    for condition in combatant.conditions:
        told = terms.condition(board.fight, condition)
        yield Tag(told, _brief(condition), is_secret=condition.secret)
    for counter in combatant.profile.counters:
        yield Tag(dice.counter(counter), f"{counter.name} {counter.left}")


def _brief(condition: Condition) -> str:
    if condition.damage:
        return f"{condition.text} −{condition.damage}"
    return f"{condition.text} +{condition.heal}" if condition.heal else condition.text


# Hit points


def _hit_points(look: Look, row: Row, *, with_bar: bool) -> Cell:
    lead, members = row.lead, row.members
    if members[1:]:
        extras = tuple(bool(each.extra_hp) for each in members)
        rings = tuple(_ring(look, row, each) for each in members)
        bars = MemberBars(tuple(map(_share, members)), extras, rings, 96 if with_bar else 46)
        return bars if any(each.profile.hp or each.extra_hp for each in members) else None
    share, points = _share(lead), f"{lead.hp}/{lead.profile.hp}"
    return [
        Bar(share) if with_bar and share is not None else None,
        Text(points, _ink(look, row), look.small) if lead.hp is not None else None,
        Text(f"+{lead.extra_hp}", look.colours.player, look.small) if lead.extra_hp else None,
    ]


def _share(combatant: Combatant) -> float | None:
    left, most = combatant.hp, combatant.profile.hp
    return None if left is None or not most else left / most


def _ring(look: Look, row: Row, member: Combatant) -> QColor | None:
    if member is row.selected:
        return look.colours.text
    is_singled_out = row.lit[:1] == [member] and row.board.fight.phase is Phase.ACTING
    return glow(look, row.board) if is_singled_out or member in row.targets else None


def _spoken_points(combatant: Combatant) -> str:
    left, most, extra = combatant.hp, combatant.profile.hp, combatant.extra_hp
    parts = [] if left is None else [_("{left} of {most} HP").format(left=left, most=most)]
    return ", ".join([*parts, _("{value} extra HP").format(value=extra)] if extra else parts)


# Announcements and outcomes


def _announced(look: Look, row: Row) -> Cell:
    fight = row.board.shown
    texts = dict.fromkeys(filter(None, (actions.announced(fight, each) for each in row.members)))
    font, stance = look.struck if row.is_forfeited else look.cell, row.lead.turn.stance
    gist = actions.gist(fight, row.lead) if len(texts) == 1 else ""
    text = Announced(" / ".join(texts), _ink(look, row), font, gist)
    action = row.lead.turn.announcement or row.lead.at_stake
    parts = [Icon("eye-off") if action and action.secret else None, text]
    if stance is Stance.NORMAL or not row.lead.is_up:
        return parts
    sign = STANCE_SIGNS[stance]
    ink = look.colours.enemy if stance is Stance.OFFENSIVE else look.colours.player
    return [*parts, Tag(f"{sign} {terms.stance(stance).lower()}", sign, look.colours.ground, ink)]


def _spoken_announcement(row: Row) -> str:
    text = _of_each(row, (actions.announced(row.board.shown, each) for each in row.members))
    if (stance := row.lead.turn.stance) is Stance.NORMAL or not row.lead.is_up:
        return text
    numbers = _("{stance}: attacks on {attack}, dodges on {dodge}").format(
        stance=terms.stance(stance),
        attack=attack_number(row.board.shown, row.lead).total,
        dodge=dodge_number(row.lead).total,
    )
    return " · ".join(filter(None, (text, numbers)))


def _outcome(look: Look, row: Row, *, is_brief: bool) -> Cell:
    # One amount for them all would be taken for their sum.
    if len(set(row.statuses)) > 1 or (row.statuses[1:] and row.lead.turn.damage):
        signs = [each or Status("") for each in row.statuses]
        return MemberSigns(tuple(Text(s.brief, _status_ink(look, s), look.cell) for s in signs))
    if (status := row.statuses[0]) is None:
        return None
    text = status.brief if is_brief and status.brief[-1].isdecimal() else status.text
    return Text(text, _status_ink(look, status), look.strong if status.is_now else look.cell)


def _spoken_outcome(row: Row) -> str:
    return _of_each(row, (each.text if each else "" for each in row.statuses))


def _status_ink(look: Look, status: Status) -> QColor:
    if status.is_now:
        return look.colours.accent_text
    return look.colours.enemy if status.is_warning else look.colours.muted
