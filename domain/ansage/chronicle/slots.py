"""Who stood where in a round's order."""

from collections.abc import Sequence
from itertools import groupby, takewhile

from ansage.chronicle.parts import Slot
from ansage.rules import order
from ansage.rules.events import RoundBegan
from ansage.rules.evolve import fold
from ansage.rules.state import Combatant, Fight
from ansage.rules.values import Id
from ansage.views.emblems import emblem
from ansage.views.scenes import Scene
from ansage.wording import terms


def slots(round_: Sequence[Scene]) -> list[Slot]:
    """As the round ended, with those who fell in it."""
    last = round_[-1]
    end = fold(last.before, takewhile(lambda e: not isinstance(e, RoundBegan), last.events))
    # Where rolls are kept, those who fell in earlier rounds still have theirs.
    was_out = {each.id for each in round_[0].before.cast if not each.is_up}
    present = (
        each
        for each in end.cast
        if each.turn.rolled is not None
        and (each.is_up or each.turn.announced_at or each.id not in was_out)
    )
    shouters = {shout.by for _at, shout in end.shouts}
    ranked = groupby(sorted(present, key=order.acting_rank), key=order.acting_rank)
    return [_slot(end, list(members), shouters) for _rank, members in ranked]


def _slot(fight: Fight, members: list[Combatant], shouters: set[Id]) -> Slot:
    lead = members[0]
    return Slot(
        name=terms.who(members),
        rolled=lead.turn.rolled or 0,
        initiative=lead.turn.initiative or 0,
        emblem=emblem(fight, lead),
        hidden=all(each.hidden for each in members),
        shouted=any(each.id in shouters for each in members),
        is_out=not any(each.is_up for each in members),
    )
