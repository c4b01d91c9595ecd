"""What can be announced. `wording.kinds` has the words for each kind."""

from enum import Flag, StrEnum, auto
from typing import Self

from ansage.rules.values import Fact, Id, Stance


class Nature(Flag):
    PLAIN = 0
    HARMS = auto()
    """It can hit without a ruling."""
    SUSTAINED = auto()
    THREATENS = auto()
    """Its target is told who is coming."""


class Kind(StrEnum):
    """Each with the word that is stored, the fields of `Announcement` it uses, and its nature."""

    ATTACK = "attack", ("target", "ranged", "move", "distance"), Nature.HARMS | Nature.THREATENS
    APPROACH = "approach", ("target", "distance")
    AIM = "aim", ("target",), Nature.SUSTAINED | Nature.THREATENS
    SUSTAIN = "sustain", ("what", "rounds"), Nature.HARMS | Nature.SUSTAINED
    OTHER = "other", ("what",), Nature.HARMS
    PASS = "pass"

    details: tuple[str, ...]
    can_harm: bool
    is_sustained: bool
    threatens: bool

    def __new__(
        cls, word: str, details: tuple[str, ...] = (), nature: Nature = Nature.PLAIN
    ) -> Self:
        kind = str.__new__(cls, word)
        kind._value_, kind.details = word, details
        kind.can_harm, kind.is_sustained = Nature.HARMS in nature, Nature.SUSTAINED in nature
        kind.threatens = Nature.THREATENS in nature
        return kind

    @property
    def has_target(self) -> bool:
        return "target" in self.details

    @property
    def is_described(self) -> bool:
        return "what" in self.details


class Announcement(Fact, frozen=True):
    kind: Kind
    target: Id | None = None
    what: str = ""
    rounds: int | None = None
    ranged: bool = False
    distance: int | None = None
    move: bool = False
    stance: Stance = Stance.NORMAL
    free: tuple[str, ...] = ()
    note: str = ""
