"""The line of play for one audience, with all corrections applied."""

from collections.abc import Callable, Iterator
from functools import cached_property, partial
from itertools import groupby

from ansage.history.past import Past
from ansage.rules.events import Event, Hid, Joined, Revealed, RoundBegan
from ansage.rules.evolve import evolve
from ansage.rules.state import Fight
from ansage.views.secrets.events import known
from ansage.views.secrets.state import PlayersView, unseen


class Scene:
    def __init__(
        self, step: int | None, round_: int, events: tuple[Event, ...], before: Callable[[], Fight]
    ) -> None:
        self.step = step
        """Players get no step numbers, whose gaps would give something away."""
        self.round, self.events, self._before = round_, events, before

    @cached_property
    def before(self) -> Fight:
        """Filtered only when asked for, since a story passes over most scenes."""
        return self._before()


def scenes(past: Past, *, players: bool) -> Iterator[Scene]:
    if players:
        return _for_players(past)
    return (
        Scene(number, past.step(number).round, past.events(number), partial(past.before, number))
        for number in past.numbers
    )


def _for_players(past: Past) -> Iterator[Scene]:
    view, now, fight = PlayersView(frozenset()), past.last.fight, Fight()
    for number in past.numbers:
        events = past.events(number)
        if any(isinstance(event, Joined | Hid | Revealed) for event in events):
            view = view.hiding(unseen(past.after(number), now))
        # A round's end is told apart from its last turn, which may have been a hidden one.
        for _is_new_round, run in groupby(events, key=lambda event: type(event) is RoundBegan):
            before, seen = fight, list[Event]()
            for event in run:
                after = past.after(number) if event is events[-1] else evolve(fight, event)
                seen += known(view, event, fight, after)
                fight = after
            if seen:
                yield Scene(None, before.round, tuple(seen), partial(view.fight, before))
