"""A moment as the rows of the page's replay: the timeline from the top, and then all the others."""

from collections import defaultdict
from typing import TypeAlias

from msgspec import Struct

from ansage.language import _, left_to_right
from ansage.rules.order import acting_rank
from ansage.rules.state import Combatant, Fight
from ansage.rules.values import Id, Ids, Phase, Stance
from ansage.views.board import threatened
from ansage.views.emblems import emblem
from ansage.wording import actions, terms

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


class Drawn(Struct, frozen=True):
    members: Members
    row: int
    """An index into `Rows.worded`."""
    threatens: Ids


class Rows:
    """Most rows stay as they are from one step to the next, so each is worded and stored once."""

    def __init__(self) -> None:
        self.worded: dict[Row, int] = {}
        self._drawn: dict[Id, Drawn] = {}
        self._setting: object = None

    def of(self, fight: Fight) -> list[Drawn]:
        # Beside its own members, this is all that a row depends on.
        setting = fight.round, fight.phase is Phase.ENDED, [(e.name, e.side) for e in fight.cast]
        if setting != self._setting:
            self._drawn, self._setting = {}, setting
        playing, others = defaultdict(list), defaultdict(list)
        for each in fight.cast:
            if each.takes_part:
                playing[acting_rank(each)].append(each)
            else:
                others[not each.is_up, each.slot, each.side, each.standing].append(each)
        ranked = (*sorted(playing.items()), *sorted(others.items(), key=lambda row: row[0][:2]))
        return [self._draw(fight, tuple(members)) for _rank, members in ranked]

    def _draw(self, fight: Fight, members: Members) -> Drawn:
        drawn = self._drawn.get(members[0].id)
        if not drawn or drawn.members != members:
            row = self.worded.setdefault(_row(fight, members), len(self.worded))
            targets = tuple(filter(None, (threatened(fight, each) for each in members)))
            drawn = self._drawn[members[0].id] = Drawn(members, row, targets)
        return drawn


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
