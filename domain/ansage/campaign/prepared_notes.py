"""The notes that the GM prepares for a fight, as one text that can be edited."""

from collections.abc import Iterable, Iterator
from itertools import zip_longest

from ansage.history import progress
from ansage.history.entries import Correct, Entry, Strike
from ansage.history.history import History
from ansage.rules import limits
from ansage.rules.calls import Note
from ansage.rules.events import Noted


def by_step(history: History) -> dict[int, str]:
    """Those made before the first roll, or later on the title, by their step."""
    past = history.past()
    first = progress.first_played(past)
    return {
        number: event.text
        for number in past.numbers
        for event in past.events(number)
        if isinstance(event, Noted)
        if event.about == 1 or (event.about is None and not (first and number > first.number))
    }


def rewritten(history: History, lines: Iterable[str]) -> Iterator[Entry]:
    """What it takes for the notes to read as these lines."""
    typed = filter(None, (limits.text(line, limits.TEXT) for line in lines))
    past, old = history.past(), by_step(history)
    for step, text in zip_longest(old, typed):
        if step is None:
            yield Note(text, None if history.fight.is_prepared else 1)
        elif text is None:
            yield Strike(step)
        elif text != old[step]:
            (about,) = (each.about for each in past.events(step) if isinstance(each, Noted))
            yield Correct(step, Note(text, about))
