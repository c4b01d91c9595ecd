"""The data of the page's replay: a frame a step, with the board as it stood after it.

It holds finished words and positions, and neither ids nor step numbers. Rows and arrows are stored
once, since few of them change from one frame to the next. `replay.js` reads all fields by position.
"""

from collections.abc import Iterator
from itertools import groupby

from msgspec import Struct

from ansage.language import _, left_to_right
from ansage.rules import events
from ansage.rules.state import Combatant, Fight, grouped
from ansage.rules.values import Id, Phase
from ansage.views.board import alike, on_show, rows_of
from ansage.views.emblems import emblem
from ansage.views.involved import involved_in
from ansage.views.scenes import KnownFight, Scene
from ansage.views.threats import threatened
from ansage.wording import actions, terms
from ansage.wording.events import tell

_ROLLING = events.InitiativeRolled | events.AnnouncingBegan
# The last roll and the last announcement belong to the phase that they end.
_PHASES = {events.InitiativeRolled: Phase.INITIATIVE, events.ActionAnnounced: Phase.ANNOUNCING}


class Frame(Struct, frozen=True, array_like=True):
    text: str
    is_narration: bool
    heading: int
    rows: list[int]
    arrows: list[int]
    """These three are indices into the replay's lists."""
    actors: list[int]
    """Positions in `rows`."""
    blows: list[tuple[int, int]]
    """From one position to another."""


class ReplayRow(Struct, frozen=True, array_like=True):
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


class Replay:
    def __init__(self, known: KnownFight) -> None:
        self.frames: list[Frame] = []
        self.frame_of: list[int] = []
        """For each scene."""
        self._headings: dict[str, int] = {}
        self._arrows: dict[tuple[int, int], int] = {}
        self._rows: dict[ReplayRow, int] = {}
        self._worded: dict[Id, tuple[tuple[Combatant, ...], int]] = {}
        self._setting: object = None
        for scenes, text in _steps(known):
            if text:
                self.frames.append(self._frame(scenes, text))
            self.frame_of += [max(len(self.frames) - 1, 0)] * len(scenes)

    def data(self) -> dict[str, object]:
        return {
            "frames": self.frames,
            "headings": list(self._headings),
            "rows": list(self._rows),
            "arrows": list(self._arrows),
        }

    def _frame(self, scenes: list[Scene], text: str) -> Frame:
        first, after = scenes[0], scenes[-1].after
        rows = alike(rows_of(shown := on_show(after)))
        happened = first.events if len(scenes) == 1 else ()
        phase = next((_PHASES.get(type(each)) for each in first.events), None)
        at = {each.id: index for index, members in enumerate(rows) for each in members}
        targets = (shown.find(threatened(shown, members[0])) for members in rows)
        threats = [(row, at[each.id]) for row, each in enumerate(targets) if each and each.is_up]
        involved = involved_in(happened, first.before, shown)
        blows = () if phase is Phase.ANNOUNCING else involved.pairs
        round_ = terms.round_title(min(shown.round, after.last_round))
        heading = f"{round_} · {terms.phase(phase or shown.phase)}"
        # Beside its own members, this is all that a row depends on.
        names = [(each.name, each.side) for each in shown.cast]
        if self._setting != (setting := (shown.round, shown.phase is Phase.ENDED, names)):
            self._worded, self._setting = {}, setting
        return Frame(
            left_to_right(text),
            any(isinstance(each, events.Narrated) for each in happened),
            self._headings.setdefault(heading, len(self._headings)),
            [self._index_of(shown, members) for members in rows],
            [self._arrows.setdefault(each, len(self._arrows)) for each in threats],
            sorted({at[each] for each in involved.actors or involved.targets}),
            sorted({(at[by], at[whom]) for by, whom in blows}),
        )

    def _index_of(self, fight: Fight, members: tuple[Combatant, ...]) -> int:
        earlier, index = self._worded.get(members[0].id, ((), 0))
        if earlier != members:
            index = self._rows.setdefault(_row(fight, members), len(self._rows))
            self._worded[members[0].id] = members, index
        return index


def _steps(known: KnownFight) -> Iterator[tuple[list[Scene], str]]:
    """The line-up is one step, and so are rolls that follow each other."""

    def shared_text(scene: Scene) -> str:
        if scene in known.line_up:
            return _("The combatants line up.")
        is_roll = scene.events and scene.holds_only(_ROLLING)
        return _("Initiative is rolled.") if is_roll else ""

    for text, run in groupby(known.scenes, shared_text):
        scenes = list(run)
        if text and (len(scenes) > 1 or scenes[0] in known.line_up):
            yield scenes, text
        else:
            yield from (([each], tell(each.events, each.before)) for each in scenes)


def _row(fight: Fight, members: tuple[Combatant, ...]) -> ReplayRow:
    lead, mark = members[0], emblem(fight, members[0])
    style = {
        f"side{mark.colour}": True,
        "hollow": mark.is_hollow,
        "unseen": all(each.hidden for each in members),
        "out": not lead.is_up,
        "gone": all(each.turn.outcome for each in members),
    }
    doing = grouped(members, lambda each: _doing(fight, each))
    lines = (
        (f"{terms.numbers(who)}: {intent}" if len(doing) > 1 else intent, outcome)
        for (intent, outcome), who in doing.items()
        if intent or outcome
    )
    points = ((each.hp, each.profile.hp) for each in members if each.is_up)
    return ReplayRow(
        left_to_right(terms.who(members)),
        str(lead.turn.initiative) if lead.takes_part else "",
        mark.shape.name,
        " ".join(name for name, applies in style.items() if applies),
        "" if members[1:] else terms.hit_points(lead),
        tuple(round(100 * max(left or 0, 0) / most) for left, most in points if most),
        tuple((left_to_right(intent), left_to_right(outcome)) for intent, outcome in lines),
    )


def _doing(fight: Fight, combatant: Combatant) -> tuple[str, str]:
    if not combatant.is_up:
        return terms.standing(combatant.standing), ""
    turn = combatant.turn
    parts = (
        actions.with_stance(fight, combatant),
        "" if turn.rolled == turn.initiative else _("delayed from {old}").format(old=turn.rolled),
        *terms.tags(fight, combatant),
    )
    return " · ".join(filter(None, parts)), actions.outcome(turn)
