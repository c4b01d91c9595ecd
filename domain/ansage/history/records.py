"""What a fight's stream holds beside the game's events. Nothing in it is ever changed."""

from typing import TypeAlias

from msgspec import Struct

from ansage.rules.events import Event


class StepTaken(Struct, frozen=True):
    """Opens a step, made of the next `size` records. It continues from wherever the head is."""

    at: str
    size: int


class HeadMoved(Struct, frozen=True):
    """Undo, redo or bringing back. `to` counts steps in the order entered, undone ones too."""

    at: str
    to: int


class StepCorrected(Struct, frozen=True):
    """From here on, `events` count in place of those of that earlier step."""

    step: int
    events: tuple[Event, ...]


class StepStruck(Struct, frozen=True):
    """From here on, only `events` remain of that step: a turn taken, a loss, a new phase."""

    step: int
    events: tuple[Event, ...]


class StepInserted(Struct, frozen=True):
    """From here on, `events` count as having happened directly after that earlier step."""

    step: int
    events: tuple[Event, ...]


Revision: TypeAlias = StepCorrected | StepStruck | StepInserted
Record: TypeAlias = StepTaken | HeadMoved | Revision | Event
