"""What a fight's stream holds beside the game's events. Nothing in it is ever changed."""

from dataclasses import dataclass
from typing import TypeAlias

from ansage.rules.events import Event


@dataclass(frozen=True)
class StepTaken:
    """Opens a step, made of the next `size` records. It continues from wherever the head is."""

    at: str
    size: int


@dataclass(frozen=True)
class HeadMoved:
    """Undo, redo or bringing back. `to` counts steps in the order entered, undone ones too."""

    at: str
    to: int


@dataclass(frozen=True)
class StepCorrected:
    """From here on, `events` count in place of those of that earlier step."""

    step: int
    events: tuple[Event, ...]


@dataclass(frozen=True)
class StepStruck:
    """From here on, only `events` remain of that step: a turn taken, a loss, a new phase."""

    step: int
    events: tuple[Event, ...]


Revision: TypeAlias = StepCorrected | StepStruck
Record: TypeAlias = StepTaken | HeadMoved | Revision | Event
