"""Where things go on the timeline. Plain arithmetic, without Qt."""

from collections.abc import Sequence

from msgspec import Struct

from ansage.rules.order import acting_rank
from ansage.rules.values import Phase
from ansage.views.board import Board, Slot

HEIGHT, TOKEN_TOP, DISC_CENTRE, AXIS = 174, 56, 28, 132
_SQUEEZE = 0.2


class Axis(Struct, frozen=True):
    """From `low` to `knee` the numbers stand closer: only a long delay ever gets there."""

    low: int
    knee: int
    high: int
    left: float
    right: float

    @property
    def pitch(self) -> float:
        steps = self.high - self.knee + (self.knee - self.low) * _SQUEEZE
        return (self.right - self.left) / steps

    def x(self, number: int) -> float:
        beyond = (number - self.knee) * (1 if number > self.knee else _SQUEEZE)
        return self.right + (self.knee - self.high + beyond) * self.pitch

    def number(self, x: float) -> int:
        beyond = (x - self.x(self.knee)) / self.pitch
        return self.knee + round(beyond / (1 if beyond > 0 else _SQUEEZE))


class Seat(Struct, frozen=True):
    slot: Slot
    x: float
    ghost_x: float | None
    """Where it stood before its delay."""


class Layout(Struct, frozen=True):
    axis: Axis
    places: list[Seat]
    cell: float
    """The width that each token has to itself."""
    slower: int = 0
    faster: int = 0
    """How many slots are left out at either end, when there are more than fit."""
    bench: tuple[Seat, ...] = ()
    """Those without a number, to the left of the axis."""


def lay_out(board: Board, width: float, scale: float) -> Layout:
    margin, narrowest, widest = 26 * scale, 38 * scale, 76 * scale
    room = width - 2 * margin
    capacity = max(int(room // narrowest), 2)
    seated = board.bench[: max(capacity - len(board.slots), capacity // 3)]
    slots, slower, faster = _around_current(board, max(capacity - len(seated), 2))
    ghosts = [at for at, slot in enumerate(slots) if _has_ghost(slot)]
    marks = [(slot.lead.turn.initiative or 0, 0, at) for at, slot in enumerate(slots)]
    marks += [(slots[at].lead.turn.rolled or 0, 1, at) for at in ghosts]
    marks.sort()
    # The axis reaches down to the floors, so that each token can be dragged as far as it may go.
    floors = [board.shown.floor(each.lead) or 0 for each in slots if not slower]
    numbers = [*(number for number, _ghost, _index in marks), *_possible(board)] or [11, 27]
    knee = min(numbers) - 1
    cell = min(widest, room / max(len(marks) + len(seated), 1))
    bench = tuple(Seat(each, margin + (at + 0.5) * cell, None) for at, each in enumerate(seated))
    right = width - margin - cell / 2
    left = min(margin + (len(bench) + 0.5) * cell, right - 1)
    axis = Axis(min([knee, *floors]), knee, max(numbers) + 1, left, right)
    xs = spread([axis.x(number) for number, _ghost, _index in marks], cell, axis.left, axis.right)
    at = {(ghost, index): x for (_number, ghost, index), x in zip(marks, xs, strict=True)}
    places = [Seat(each, at[0, index], at.get((1, index))) for index, each in enumerate(slots)]
    return Layout(axis, places, cell, slower, faster, bench)


def spread(wanted: Sequence[float], gap: float, left: float, right: float) -> list[float]:
    """Moves ascending positions as little as possible until they are `gap` apart and in bounds."""
    # Without the gaps this is an isotonic regression: pool neighbours that are out of order.
    pools: list[tuple[float, int]] = []
    for index, x in enumerate(wanted):
        total, size = x - index * gap, 1
        while pools and pools[-1][0] / pools[-1][1] > total / size:
            earlier, count = pools.pop()
            total, size = total + earlier, size + count
        pools.append((total, size))
    last_start = right - (len(wanted) - 1) * gap
    starts = (
        max(left, min(total / size, last_start)) for total, size in pools for _ in range(size)
    )
    return [start + index * gap for index, start in enumerate(starts)]


def _possible(board: Board) -> list[int]:
    """What can still be rolled, so that the axis holds still while the dice come in."""
    if board.shown.phase is not Phase.INITIATIVE:
        return []
    results = board.shown.rules.die_results
    bases = [each.profile.base for each in board.rows if each.is_up]
    return [min(bases) + results[0], max(bases) + results[-1]] if bases else []


def _is_lit(board: Board, slot: Slot) -> bool:
    marked = board.involved and (board.lit or board.targets)
    return any(each.id in marked for each in slot.members) if marked else slot.is_current


def _has_ghost(slot: Slot) -> bool:
    return slot.lead.turn.initiative != slot.lead.turn.rolled


def _around_current(board: Board, capacity: int) -> tuple[list[Slot], int, int]:
    """Slowest first. A crowd is shown in pages, which turn when the play reaches their edge."""
    slots = sorted(board.slots, key=lambda each: acting_rank(each.lead), reverse=True)
    if len(slots) + sum(map(_has_ghost, slots)) <= capacity:
        return slots, 0, 0
    size = max(capacity - min(sum(map(_has_ghost, slots)), capacity // 2), 1)
    fallback = len(slots) - 1 if board.shown.phase is Phase.INITIATIVE else 0
    now = next((index for index, each in enumerate(slots) if _is_lit(board, each)), fallback)
    stride = max(size // 2, 1)
    start = max(0, min(now // stride * stride - size // 4, len(slots) - size))
    return slots[start : start + size], start, max(len(slots) - start - size, 0)
