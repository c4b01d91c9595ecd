"""The geometry of the curve of hit points, in per cent of its box, along the replay's frames."""

from itertools import groupby

from msgspec import Struct

from ansage.chronicle.replay import Replay
from ansage.language import _
from ansage.views.emblems import Emblem, side_emblem
from ansage.views.summary.curve import Line
from ansage.views.summary.fight import FightSummary
from ansage.wording import terms

_MOST_LABELS = 12


class Trace(Struct, frozen=True):
    label: str
    emblem: Emblem
    path: str
    end: float
    """How far from the top it ends."""


class Chart(Struct, frozen=True):
    traces: list[Trace]
    rounds: list[tuple[float, int]]
    """Each as where it begins, and its number."""
    turning_point: float | None
    caption: str


def chart(summary: FightSummary, replay: Replay) -> Chart | None:
    """None while nobody has been hurt."""
    curve, span = summary.curve, max(len(replay.frames) - 1, 1)
    if len(curve.places) < 2:
        return None

    def x(frame: int) -> float:
        return round(100 * frame / span, 1)

    def trace(line: Line) -> Trace:
        heights = [round(100 * (1 - min(share, 1)), 1) for share in line.shares]
        steps = (
            f"H{x(replay.frame_of[place.order])}V{height}"
            for place, was, height in zip(curve.places[1:], heights, heights[1:], strict=False)
            if height != was
        )
        side = terms.side(line.side)
        return Trace(
            side if line.most else _("{side} (estimated)").format(side=side),
            side_emblem(summary.last, line.side),
            f"M0 {heights[0]}{''.join(steps)}H100",
            heights[-1],
        )

    by_round = groupby(range(len(replay.frames)), key=lambda index: replay.frames[index].round)
    rounds = [(x(next(frames)), number) for number, frames in by_round]
    turn = next((each for each in summary.moments if each.is_turning_point), None)
    return Chart(
        [trace(line) for line in curve.lines if line.side in summary.last.sides],
        rounds[:: len(rounds) // (_MOST_LABELS + 1) + 1],
        x(replay.frame_of[turn.place.order]) if turn else None,
        turn.labelled(turn.caption or turn.text) if turn else "",
    )
