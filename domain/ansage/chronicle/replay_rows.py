"""A board as the rows of the page's replay: the timeline from the top, and then all the others."""

from itertools import groupby
from typing import TypeAlias

from msgspec import Struct

from ansage.language import _
from ansage.rules.state import Combatant, Fight
from ansage.rules.values import Id, Stance
from ansage.views.board import Board
from ansage.views.emblems import emblem
from ansage.wording import actions, terms
from ansage.wording.direction import left_to_right

Members: TypeAlias = tuple[Combatant, ...]


class Row(Struct, frozen=True, array_like=True):
    """`replay.js` reads the fields in this order."""

    name: str
    initiative: str
    shape: str
    style: str
    """Classes of the style sheet."""
    points: str
    health: tuple[int, ...]
    """In per cent, for each member whose hit points are known."""
    lines: tuple[tuple[str, str], ...]
    """What was announced, and what came of it."""


class Rows:
    """Words a row again only when it has changed."""

    def __init__(self) -> None:
        self._known: dict[Id, tuple[Members, Row]] = {}
        self._setting: object = None

    def of(self, board: Board) -> list[tuple[Members, Row]]:
        fight = board.shown
        # Beside its own members, this is all that a row's words depend on.
        setting = fight.round, fight.sides, [each.name for each in fight.cast]
        if setting != self._setting:
            self._known, self._setting = {}, setting
        playing = [slot.members for slot in board.slots]
        others = board.rows[sum(map(len, playing)) :]
        groups = groupby(others, key=lambda each: (each.slot, each.side, each.standing))
        return [
            self._row(fight, each) for each in (*playing, *(tuple(run) for _key, run in groups))
        ]

    def _row(self, fight: Fight, members: Members) -> tuple[Members, Row]:
        known = self._known.get(members[0].id)
        if not known or known[0] != members:
            known = self._known[members[0].id] = members, _row(fight, members)
        return known


def _row(fight: Fight, members: Members) -> Row:
    lead = members[0]
    mark, turn = emblem(fight, lead), lead.turn
    style = {
        f"side{mark.colour}": True,
        "hollow": mark.is_hollow,
        "unseen": all(each.hidden for each in members),
        "out": not lead.is_up,
        "gone": all(each.turn.outcome for each in members),
    }
    alike: dict[tuple[str, str], list[Combatant]] = {}
    for each in members:
        alike.setdefault(_doing(fight, each), []).append(each)
    lines = (
        (f"{_among(members, who)}: {intent}" if len(alike) > 1 else intent, outcome)
        for (intent, outcome), who in alike.items()
        if intent or outcome
    )
    return Row(
        left_to_right(terms.who(members)),
        str(turn.initiative) if lead.takes_part else "",
        mark.shape.value,
        " ".join(name for name, applies in style.items() if applies),
        "" if members[1:] else terms.hit_points(lead),
        tuple(
            round(100 * max(each.hp, 0) / each.profile.hp)
            for each in members
            if each.hp is not None and each.profile.hp and each.is_up
        ),
        tuple((left_to_right(intent), left_to_right(outcome)) for intent, outcome in lines),
    )


def _among(members: Members, who: list[Combatant]) -> str:
    """The row has the group's name already, unless a member has one of its own."""
    is_plain = all(
        each.is_numbered and each.profile.name == who[0].profile.name for each in members
    )
    return terms.numbers(who) if is_plain else terms.who(who)


def _doing(fight: Fight, combatant: Combatant) -> tuple[str, str]:
    if not combatant.is_up:
        return terms.standing(combatant.standing), ""
    turn, stance = combatant.turn, combatant.turn.stance
    parts = (
        actions.announced(fight, combatant),
        "" if stance is Stance.NORMAL else terms.stance(stance).lower(),
        "" if turn.rolled == turn.initiative else _("delayed from {old}").format(old=turn.rolled),
        *terms.tags(fight, combatant),
    )
    return " · ".join(filter(None, parts)), actions.outcome(turn)
