"""What the GM can ask for beyond the moves of the game."""

from dataclasses import dataclass
from typing import TypeAlias

from ansage.rules.commands import Command


@dataclass(frozen=True)
class Begin:
    title: str = ""


@dataclass(frozen=True)
class Undo:
    whole_round: bool = False


@dataclass(frozen=True)
class Redo:
    whole_round: bool = False


@dataclass(frozen=True)
class ContinueFrom:
    step: int


@dataclass(frozen=True)
class BringBack:
    """Returns to an undone step, by its id. Steps entered since are undone in their turn."""

    step_id: int


@dataclass(frozen=True)
class Correct:
    step: int
    command: Command | Begin


@dataclass(frozen=True)
class Strike:
    step: int


Travel: TypeAlias = Undo | Redo | ContinueFrom | BringBack
Order: TypeAlias = Command | Begin | Travel | Correct | Strike
