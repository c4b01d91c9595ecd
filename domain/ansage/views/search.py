"""Finding steps by the words of their sentences, and what was announced before."""

from msgspec import Struct

from ansage.history.history import History
from ansage.rules.events import ActionAnnounced
from ansage.rules.values import Announcement
from ansage.views import log


class Told(Struct, frozen=True):
    """A step, as a search lists it."""

    step_id: int
    number: int
    round: int
    sentence: str
    is_undone: bool


def fits(sentence: str, search: str) -> bool:
    """Every word must occur, in any order and any case."""
    folded = sentence.casefold()
    return all(word in folded for word in search.casefold().split())


def every_step(history: History) -> list[Told]:
    """In the order entered, with those that were undone."""
    return [
        Told(
            step.id,
            step.number,
            history.round_of(step),
            log.sentence(history, step),
            not history.is_in_play(step),
        )
        for step in history.steps
    ]


def announcements(history: History) -> list[Announcement]:
    """As they stand after corrections, the latest first."""
    past = history.past()
    events = (event for number in reversed(past.numbers) for event in past.events(number))
    return [event.announcement for event in events if isinstance(event, ActionAnnounced)]
