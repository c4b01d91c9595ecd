"""The line of play for one audience, with all corrections applied."""

from collections.abc import Iterator
from itertools import groupby

from msgspec import Struct

from ansage.history.past import Past
from ansage.rules.events import Event, RoundBegan
from ansage.rules.evolve import evolve
from ansage.rules.state import Fight
from ansage.views.secrets.events import known
from ansage.views.secrets.state import PlayersView, unseen


class Scene(Struct, frozen=True):
    step: int | None
    """Players get no step numbers, whose gaps would give something away."""
    round: int
    events: tuple[Event, ...]
    before: Fight


def scenes(past: Past, *, players: bool) -> Iterator[Scene]:
    if players:
        return _for_players(past)
    return (Scene(n, past.step(n).round, past.events(n), past.before(n)) for n in past.numbers)


def _for_players(past: Past) -> Iterator[Scene]:
    view, now = PlayersView(frozenset()), past.last.fight
    for number in past.numbers:
        if (hidden := unseen(past.after(number), now)) != view.unseen:
            view = PlayersView(hidden)
        fight = past.before(number)
        # A round's end is told apart from its last turn, which may have been a hidden one.
        for _is_new_round, run in groupby(past.events(number), key=lambda e: type(e) is RoundBegan):
            before, seen = fight, list[Event]()
            for event in run:
                seen += known(view, event, fight, fight := evolve(fight, event))
            if seen:
                yield Scene(None, before.round, tuple(seen), view.fight(before))
