"""What a chronicle is made of. All text is plain; each form escapes it in its own way."""

from enum import StrEnum

from msgspec import Struct

from ansage.views.emblems import Emblem


class Tone(StrEnum):
    PLAIN = "plain"
    SHOUT = "shout"
    FALL = "fall"
    NARRATION = "narration"


class Sentence(Struct, frozen=True):
    text: str
    tone: Tone = Tone.PLAIN


class Aside(Struct, frozen=True):
    """A note or a ruling of the GM's."""

    label: str
    text: str


class Paragraph(Struct, frozen=True):
    sentences: list[Sentence]
    asides: list[Aside]

    @property
    def is_narration(self) -> bool:
        return any(each.tone is Tone.NARRATION for each in self.sentences)


class Slot(Struct, frozen=True):
    """Those who went together in a round, and where."""

    name: str
    rolled: int
    initiative: int
    emblem: Emblem
    hidden: bool
    shouted: bool
    is_out: bool

    @property
    def numbers(self) -> str:
        delayed = self.initiative != self.rolled
        return f"{self.rolled} → {self.initiative}" if delayed else str(self.rolled)


class Chapter(Struct, frozen=True):
    heading: str
    slots: list[Slot]
    """Fastest first."""
    paragraphs: list[Paragraph]


class Entry(Struct, frozen=True):
    """A combatant, or the members of a group of whom the same is said."""

    name: str
    text: str
    health: float | None = None
    """The share of its hit points that is left."""
    is_out: bool = False


class Side(Struct, frozen=True):
    heading: str
    emblem: Emblem
    entries: list[Entry]


class Listing(Struct, frozen=True):
    heading: str
    sides: list[Side]


class Chronicle(Struct, frozen=True):
    title: str
    day: str
    lead: str
    cast: Listing
    chapters: list[Chapter]
    ending: Listing
