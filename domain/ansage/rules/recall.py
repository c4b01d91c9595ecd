"""From a step's events back to what was entered, for export and for correcting without retyping."""

from collections.abc import Sequence

# Imported for their commands.
from ansage.rules import calls, changes, conditions, delaying, joining, shouting, surprise  # noqa: F401
from ansage.rules.acting import CarryOut, recall_turn
from ansage.rules.command import Command, Move
from ansage.rules.effects import Apply, recalled
from ansage.rules.events import (
    EffectEvent,
    Event,
    InitiativeRolled,
    TurnEvent,
)
from ansage.rules.initiative import Roll
from ansage.rules.party import CallParty
from ansage.rules.state import Fight

COMMANDS = (*Command.__subclasses__(), *Move.__subclasses__())
_BY_EVENT = {command.recorded_as: command for command in COMMANDS}


def command_type(events: Sequence[Event]) -> type[Command] | None:
    """`CarryOut` stands for any turn. The first step has none."""
    if any(isinstance(event, TurnEvent) for event in events):
        return CarryOut
    if events and isinstance(events[0], EffectEvent):
        return Apply
    return _BY_EVENT.get(type(events[0])) if events else None


def recall(events: Sequence[Event], before: Fight) -> list[Command]:
    """One command, or one for each die where Ansage rolled several."""
    command = command_type(events)
    if command is CarryOut:
        return [recall_turn(events, before)]
    if events and isinstance(first := events[0], EffectEvent):
        return [Apply(recalled(events), first.by)]
    if command is CallParty:
        # What the party was is the campaign's to know.
        return []
    if command is Roll:
        return [Roll.recall(event) for event in events if isinstance(event, InitiativeRolled)]
    return [command.recall(events[0])] if command else []
