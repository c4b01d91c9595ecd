"""Who goes when. Both orders come from one ranking, so a tie is always mirrored between them."""

from collections.abc import Iterable
from enum import Enum, auto
from itertools import groupby
from math import inf
from typing import TypeAlias

from ansage.rules.state import Combatant, Fight
from ansage.rules.values import Phase

Rank: TypeAlias = tuple[int, int, int, bool, int]
"""Sorts the fastest first. Those of equal rank form a slot."""


class TieBreak(Enum):
    DELAY = auto()
    GM = auto()
    BASE = auto()
    PLAYER = auto()
    JOINED = auto()


def rolled_rank(combatant: Combatant) -> Rank:
    turn, profile = combatant.turn, combatant.profile
    return (-(turn.rolled or 0), -turn.first_at, -profile.base, not profile.player, combatant.slot)


def acting_rank(combatant: Combatant) -> Rank:
    turn, profile = combatant.turn, combatant.profile
    place = -turn.first_at
    if turn.delayed_at:
        is_chosen = turn.first_after_delay_at > turn.delayed_at
        place = -turn.first_after_delay_at if is_chosen else turn.delayed_at
    return (-(turn.initiative or 0), place, -profile.base, not profile.player, combatant.slot)


def tie_break(faster: Combatant, slower: Combatant) -> TieBreak | None:
    """What put one before the other, if they are on the same number."""
    ahead, behind = acting_rank(faster), acting_rank(slower)
    if ahead[0] != behind[0] or ahead == behind:
        return None
    if ahead[1] != behind[1]:
        return TieBreak.GM if ahead[1] < 0 else TieBreak.DELAY
    if ahead[2] != behind[2]:
        return TieBreak.BASE
    return TieBreak.PLAYER if ahead[3] != behind[3] else TieBreak.JOINED


def slowest_first(combatants: Iterable[Combatant]) -> list[Combatant]:
    # A reversed sort is still stable, so a group's members stay in the order of their numbers.
    return sorted(combatants, key=rolled_rank, reverse=True)


def as_played(combatants: Iterable[Combatant]) -> list[Combatant]:
    """Turns already taken in the order played, then the others, fastest first."""
    fastest_first = sorted(combatants, key=acting_rank)
    played = sorted(fastest_first, key=lambda each: each.turn.acted_at or inf)
    return [
        combatant
        for _rank, slot in groupby(played, key=acting_rank)
        for combatant in sorted(slot, key=lambda each: (each.number or inf, each.id))
    ]


def announce_order(fight: Fight) -> list[Combatant]:
    return slowest_first(each for each in fight.cast if each.takes_part)


def act_order(fight: Fight) -> list[Combatant]:
    return as_played(each for each in fight.cast if each.takes_part)


def yet_to_roll(fight: Fight) -> list[Combatant]:
    return [each for each in fight.cast if each.has_to_roll]


def yet_to_announce(fight: Fight) -> list[Combatant]:
    return [each for each in fight.cast if not each.turn.announced_at and each.takes_part]


def yet_to_act(fight: Fight) -> list[Combatant]:
    return [each for each in fight.cast if not each.turn.acted_at and each.takes_part]


def fastest_slot(combatants: list[Combatant]) -> list[Combatant]:
    ranks = [acting_rank(each) for each in combatants]
    best = min(ranks, default=None)
    return [combatant for combatant, rank in zip(combatants, ranks, strict=True) if rank == best]


def current(fight: Fight) -> list[Combatant]:
    """Those still to go in the slot whose turn it is; during initiative, all yet to roll."""
    match fight.phase:
        case Phase.INITIATIVE:
            return yet_to_roll(fight)
        case Phase.ANNOUNCING:
            waiting = yet_to_announce(fight)
            slowest = max(waiting, key=rolled_rank, default=None)
            return [each for each in waiting if slowest and each.slot == slowest.slot]
        case Phase.ACTING:
            return fastest_slot(yet_to_act(fight))
        case Phase.ENDED:
            return []
