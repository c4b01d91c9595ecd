"""The line of play for one audience, with all corrections applied."""

from collections.abc import Iterator
from functools import cached_property
from itertools import groupby, takewhile
from types import UnionType

from msgspec import Struct

from ansage.history.history import History
from ansage.history.step import Past
from ansage.rules import events
from ansage.rules.events import Event
from ansage.rules.evolve import unfold
from ansage.rules.incidents import Incident, incidents
from ansage.rules.state import Fight, ids
from ansage.rules.values import Ids, Phase, mentioned
from ansage.views.secrets.events import known
from ansage.views.secrets.state import PlayersView, for_players, without_waiting

# Half of all steps hold nothing else, and need not be analysed.
_PREPARING = (
    events.InitiativeRolled | events.ActionAnnounced | events.AnnouncingBegan | events.ActingBegan
)
_SIGHT = {events.Joined, events.Arrived, events.Hid, events.Revealed, events.StandingDeclared}
_CUES = events.CueSet | events.CueDismissed
_LINING_UP = (
    events.FightStarted
    | events.PlayBegan
    | events.HouseRuleSet
    | events.PartyCalled
    | events.Joined
    | events.Arrived
    | events.Spent
    | events.TraitsSet
    | events.Rested
    | events.ConditionMarked
    | events.ConditionRemoved
)


class When(Struct, frozen=True):
    """In which fight, round and step something happened."""

    fight: int
    round: int
    step: int | None
    """None for the players."""
    order: int
    """Which scene it is. After an insertion, step numbers no longer go as the story does."""


class Scene:
    def __init__(
        self,
        step: int | None,
        before: Fight,
        events: tuple[Event, ...],
        after: Fight,
        views: tuple[PlayersView, PlayersView] | None = None,
    ) -> None:
        self.step = step
        """Players get no step numbers, whose gaps would give something away."""
        self.round, self.events = before.round, events
        self._before, self._after, self._views = before, after, views

    @cached_property
    def before(self) -> Fight:
        """Filtered only when asked for, since a story passes over most scenes."""
        return self._views[0].fight(self._before) if self._views else self._before

    @cached_property
    def after(self) -> Fight:
        """As a board shows it: for the players, no phase waits for anybody hidden."""
        return without_waiting(self._views[1].fight(self._after)) if self._views else self._after

    @cached_property
    def incidents(self) -> list[Incident]:
        return incidents(self.before, self.events)

    def holds(self, *kinds: type[Event]) -> bool:
        return any(isinstance(each, kinds) for each in self.events)

    def holds_only(self, *kinds: type[Event] | UnionType) -> bool:
        return all(isinstance(each, kinds) for each in self.events)


class KnownFight:
    """All that one audience knows of a fight. Its story and its summary are made from this."""

    def __init__(self, history: History, *, players: bool) -> None:
        self.history = history
        self.last = for_players(history.fight) if players else history.fight
        happened = scenes(history.past(), players=players)
        self.scenes = list(happened if players else map(self._without_the_plan, happened))
        self.is_secret = players and self.last.is_prepared and not self.last.shouts
        """Among several, players get no fight that they have not seen begin."""
        # Mending the wounded after the end would hide what the fight cost.
        afterwards = self.scenes[::-1] if self.last.phase is Phase.ENDED else []
        ended = takewhile(lambda each: each.before.phase is Phase.ENDED, afterwards)
        self.ending = [self.last, *(each.before for each in ended if _mends(each))][-1]

    def _without_the_plan(self, scene: Scene) -> Scene:
        """Cues and the reserve are what the GM had in mind, and not what happened."""
        waiting = ids((*scene.after.reserve, *self.last.reserve))
        for event in scene.events:
            concerned = set(mentioned(event, witnesses=False)) if waiting else set()
            if isinstance(event, _CUES) or (concerned and concerned.issubset(waiting)):
                return Scene(scene.step, scene.before, (), scene.after)
        return scene

    def eventful(self, number: int) -> dict[When, list[Incident]]:
        """The steps that can count for a summary, in which this is the fight of that number."""
        last_round = max(self.last.rounds_played, 1)
        return {
            When(number, min(scene.round, last_round), scene.step, order): scene.incidents
            for order, scene in enumerate(self.scenes)
            if not scene.holds_only(_PREPARING)
        }

    @cached_property
    def line_up(self) -> set[Scene]:
        """The scenes before the first roll that only set the stage."""
        opening = (events.InitiativeRolled, events.FightEnded)
        early = takewhile(lambda each: not each.holds(*opening), self.scenes)
        staging = (scene for scene in early if scene.holds_only(_LINING_UP))
        return {each for each in staging if not any(getattr(e, "by", None) for e in each.events)}

    @cached_property
    def brought_along(self) -> dict[Scene, list[events.ConditionMarked]]:
        """The conditions that latecomers are given as they join, before any other entry."""
        newcomers: Ids = ()
        brought = {}
        for scene in self.scenes:
            joinings = (each for each in scene.events if isinstance(each, events.Joined))
            joined = tuple(who for each in joinings for who in each.who)
            bearers = joined or newcomers
            marks = [each for each in scene.events if isinstance(each, events.ConditionMarked)]
            is_theirs = all(each.whom in bearers and not each.by for each in marks)
            brought[scene] = marks if joined or is_theirs else []
            newcomers = bearers if joined or brought[scene] else ()
        return brought


def _mends(scene: Scene) -> bool:
    sets_points = (isinstance(e, events.TraitsSet) and "hp" in e.values for e in scene.events)
    risen = (each.risen for each in scene.incidents)
    return scene.holds(events.Rested, events.Healed) or any(sets_points) or any(risen)


def scenes(past: Past, *, players: bool, within: range | None = None) -> Iterator[Scene]:
    """`within` limits them to those step numbers, with what was inserted behind these."""
    if players:
        return _for_players(past, within or past.numbers)
    return (
        Scene(each.number, each.before, each.events, each.after)
        for each in past.played_within(within or past.numbers)
    )


def _for_players(past: Past, within: range) -> Iterator[Scene]:
    view = PlayersView(past.after(within.start - 1), past.last.fight)
    for played in past.played_within(within):
        kinds = set(map(type, played.events))
        if kinds & _SIGHT:
            view = view.at(played.after)
        # A new name is told under the old one.
        later = view.at(played.after) if events.TraitsSet in kinds else view
        before = played.before
        # A round's end is told apart from its last turn, which may have been a hidden one.
        for _is_end, run in groupby(played.events, lambda each: type(each) is events.RoundBegan):
            unfolded = list(unfold(before, run))
            after = unfolded[-1][2]
            if seen := tuple(each for states in unfolded for each in known(view, *states)):
                yield Scene(None, before, seen, after, (view, later))
            before = after
        view = later
