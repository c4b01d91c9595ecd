"""The data of the page's replay: a frame a step, with the board as it stood after it.

It holds finished words and positions on the timeline, and neither ids nor step numbers. Rows and
arrows are stored once, since few of them change from one frame to the next.
"""

from collections.abc import Iterator, Sequence
from itertools import groupby

from msgspec import Struct

from ansage.chronicle.line_up import line_up
from ansage.chronicle.replay_rows import Rows
from ansage.language import _, left_to_right
from ansage.rules import events
from ansage.rules.values import Phase
from ansage.views.board import board_of
from ansage.views.involved import involved_in
from ansage.views.scenes import Scene
from ansage.wording import terms
from ansage.wording.events import tell

_ROLLING = events.InitiativeRolled | events.AnnouncingBegan


class Frame(Struct, frozen=True, array_like=True):
    """`replay.js` reads the fields in this order."""

    text: str
    is_narration: bool
    round: int
    heading: int
    rows: list[int]
    arrows: list[int]
    """These three are indices into the replay's lists."""
    actors: list[int]
    """Positions in `rows`."""
    blows: list[tuple[int, int]]
    """From one position to another."""


class Replay:
    def __init__(self, scenes: Sequence[Scene]) -> None:
        self.frames: list[Frame] = []
        self.frame_of: list[int] = []
        """For each scene."""
        self._headings: dict[str, int] = {}
        self._arrows: dict[tuple[int, int], int] = {}
        self._rows = Rows()
        for step, text in _steps(scenes):
            if text:
                self.frames.append(self._frame(step, text))
            self.frame_of += [max(len(self.frames) - 1, 0)] * len(step)

    def data(self) -> dict[str, object]:
        return {
            "frames": self.frames,
            "headings": list(self._headings),
            "rows": list(self._rows.worded),
            "arrows": list(self._arrows),
        }

    def _frame(self, scenes: list[Scene], text: str) -> Frame:
        first, fight = scenes[0], scenes[-1].after
        shown = fight if fight.has_round_begun else board_of(fight).shown
        happened, phase = first.events if len(scenes) == 1 else (), _phase(first)
        rows = self._rows.of(shown)
        at = {each.id: index for index, row in enumerate(rows) for each in row.members}
        threats = dict.fromkeys(
            (index, at[target])
            for index, row in enumerate(rows)
            for target in row.threatens
            if shown.combatants[target].is_up
        )
        involved = involved_in(happened, first.before, shown)
        blows = () if phase is Phase.ANNOUNCING else involved.pairs
        number = min(shown.round, fight.last_round)
        round_ = _("Round {number}").format(number=number)
        heading = f"{round_} · {terms.phase(phase or shown.phase)}"
        return Frame(
            left_to_right(text),
            any(isinstance(each, events.Narrated) for each in happened),
            number,
            self._headings.setdefault(heading, len(self._headings)),
            [each.row for each in rows],
            [self._arrows.setdefault(each, len(self._arrows)) for each in threats],
            sorted({at[each] for each in involved.actors or involved.targets}),
            sorted({(at[by], at[whom]) for by, whom in blows}),
        )


def _steps(scenes: Sequence[Scene]) -> Iterator[tuple[list[Scene], str]]:
    """The line-up is one step, and so are rolls that follow each other."""
    lining_up = set(line_up(scenes))

    def shared_text(scene: Scene) -> str:
        if scene in lining_up:
            return _("The combatants line up.")
        is_roll = scene.events and all(isinstance(each, _ROLLING) for each in scene.events)
        return _("Initiative is rolled.") if is_roll else ""

    for text, run in groupby(scenes, shared_text):
        step = list(run)
        if text and (len(step) > 1 or step[0] in lining_up):
            yield step, text
        else:
            yield from (([each], tell(each.events, each.before)) for each in step)


def _phase(scene: Scene) -> Phase | None:
    """The last roll and the last announcement belong to the phase that they end."""
    match scene.events:
        case [events.InitiativeRolled(), *_rest]:
            return Phase.INITIATIVE
        case [events.ActionAnnounced(), *_rest]:
            return Phase.ANNOUNCING
    return None
