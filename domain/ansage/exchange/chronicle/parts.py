"""What a chronicle is made of. All text is plain; each form escapes it in its own way."""

from enum import StrEnum
from typing import NamedTuple


class Tone(StrEnum):
    PLAIN = "plain"
    SHOUT = "shout"
    FALL = "fall"


class Sentence(NamedTuple):
    text: str
    tone: Tone = Tone.PLAIN


class Aside(NamedTuple):
    """A note or a ruling of the GM's."""

    label: str
    text: str


class Paragraph(NamedTuple):
    sentences: list[Sentence]
    asides: list[Aside]


class Place(NamedTuple):
    """Those who went together in a round, and where."""

    name: str
    rolled: int
    initiative: int
    player: bool
    hidden: bool
    shouted: bool
    is_out: bool

    @property
    def numbers(self) -> str:
        delayed = self.initiative != self.rolled
        return f"{self.rolled} → {self.initiative}" if delayed else str(self.rolled)


class Chapter(NamedTuple):
    heading: str
    places: list[Place]
    """Fastest first."""
    paragraphs: list[Paragraph]


class Entry(NamedTuple):
    """A combatant, or the members of a group of whom the same is said."""

    name: str
    text: str
    health: float | None = None
    """The share of its hit points that is left."""
    is_out: bool = False


class Side(NamedTuple):
    heading: str
    player: bool
    entries: list[Entry]


class Listing(NamedTuple):
    heading: str
    sides: list[Side]


class Chronicle(NamedTuple):
    title: str
    byline: str
    lead: str
    cast: Listing
    chapters: list[Chapter]
    ending: Listing
