"""What a fight's stream holds beside the game's events. Nothing in it is ever changed."""

from collections.abc import Mapping
from typing import TypeAlias

from msgspec import Struct

from ansage.rules.events import Event
from ansage.rules.values import Fact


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


class StepDeleted(Struct, frozen=True):
    """From here on, only `events` remain of that step: a turn taken, a loss, a new phase."""

    step: int
    events: tuple[Event, ...]


class StepInserted(Struct, frozen=True):
    """From here on, `events` count as having happened directly after that earlier step."""

    step: int
    events: tuple[Event, ...]


class CampaignTaken(Fact, frozen=True):
    """The fight starts. Its heroes and house rules stay as the updates after this have them."""


class StepUpdated(Struct, frozen=True):
    """The step with this id holds `events` in place of those that it was entered with."""

    step: int
    events: tuple[Event, ...]


class StartKept(Fact, frozen=True):
    """The start was undone after the campaign had gone on, so the fight keeps its place."""


class FightDeleted(Fact, frozen=True):
    """A change of the campaign. Format 2 had it in the fight's own stream, without the numbers."""

    fight: int = 0
    variation: int = 0


class FightRestored(Fact, frozen=True):
    fight: int = 0
    variation: int = 0


class VariationBegan(Struct, frozen=True):
    """In a variation's own stream, after a copy of the steps that it shares with its fight."""

    at: str


Updates: TypeAlias = Mapping[int, tuple[Event, ...]]
"""By step id: what a fight takes from the campaign, in place of what was entered."""
Revision: TypeAlias = StepCorrected | StepDeleted | StepInserted
Status: TypeAlias = (
    CampaignTaken | StepUpdated | StartKept | FightDeleted | FightRestored | VariationBegan
)
Record: TypeAlias = StepTaken | HeadMoved | Status | Revision | Event
