"""The line of play for one audience, with all corrections applied."""

from collections.abc import Iterator
from functools import cached_property
from itertools import groupby

from ansage.history.history import History
from ansage.history.step import Past
from ansage.rules.events import (
    Event,
    Hid,
    Joined,
    Revealed,
    RoundBegan,
    StandingDeclared,
    TraitsSet,
)
from ansage.rules.evolve import unfold
from ansage.rules.state import Fight
from ansage.views.secrets.events import known
from ansage.views.secrets.state import PlayersView, for_players, without_waiting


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


class KnownFight:
    """All that one audience knows of a fight. Its story and its summary are made from this."""

    def __init__(self, history: History, *, players: bool) -> None:
        self.history = history
        self.scenes = list(scenes(history.past(), players=players))
        self.last = for_players(history.fight) if players else history.fight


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
        if not kinds.isdisjoint((Joined, Hid, Revealed, StandingDeclared)):
            view = view.at(played.after)
        # A new name is told under the old one.
        later = view.at(played.after) if TraitsSet in kinds else view
        before = played.before
        # A round's end is told apart from its last turn, which may have been a hidden one.
        for _is_new_round, run in groupby(played.events, key=lambda each: type(each) is RoundBegan):
            unfolded = list(unfold(before, run))
            after = unfolded[-1][2]
            if seen := tuple(each for states in unfolded for each in known(view, *states)):
                yield Scene(None, before, seen, after, (view, later))
            before = after
        view = later
