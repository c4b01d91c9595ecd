"""A verb of the notation: all that reading, writing, completion and the help know of it."""

from collections.abc import Callable, Iterable
from typing import Any, Generic, TypeVar

from ansage.history.entries import Entry
from ansage.notation.line import Line, Speller
from ansage.wording.keywords import Keyword

E = TypeVar("E", bound=Entry)


class Verb(Generic[E]):
    def __init__(
        self,
        keyword: Keyword,
        entries: type[E] | tuple[type[E], ...],
        read: Callable[[Line], E],
        write: Callable[[E, Speller], Iterable[object]] = lambda entry, spell: (),
        *,
        writes: Callable[[E], bool] = lambda entry: True,
        has_actors: bool = False,
        is_text: bool = False,
        example: tuple[str, str] | None = None,
    ) -> None:
        self.keyword, self.read, self.write = keyword, read, write
        self.entries = entries if isinstance(entries, tuple) else (entries,)
        self.has_actors = has_actors
        """Whether `WHO:` can stand in front."""
        self.is_text = is_text
        """Whether free text follows, in which a colon is no end of `WHO:`."""
        self.example = example
        """A line for the help, and what it means."""
        self._writes = writes

    def writes(self, entry: Any) -> bool:
        """Several verbs can make the same kind of entry, and one of them writes it."""
        return isinstance(entry, self.entries) and self._writes(entry)
