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


class FightDeleted(Struct, frozen=True):
    """Also for a variation that is thrown away. Its steps stay, and so does its number."""

    at: str


class FightRestored(Struct, frozen=True):
    at: str


class VariationBegan(Struct, frozen=True):
    """In a variation's own stream, after a copy of the steps that it shares with its fight."""

    at: str


Revision: TypeAlias = StepCorrected | StepStruck | StepInserted
Status: TypeAlias = FightDeleted | FightRestored | VariationBegan
Record: TypeAlias = StepTaken | HeadMoved | Status | Revision | Event
