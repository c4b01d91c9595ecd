"""From a step's events back to what was entered, for export and for correcting without retyping."""

from collections.abc import Sequence

# Imported for their commands.
from ansage.rules import calls, conditions, delaying, joining, shouting  # noqa: F401
from ansage.rules.acting import CarryOut
from ansage.rules.command import Command, Move
from ansage.rules.events import ActionCarriedOut, ActionLapsed, Event, InitiativeRolled
from ansage.rules.initiative import Roll
from ansage.rules.state import Fight

COMMANDS = (*Command.__subclasses__(), *Move.__subclasses__())
_BY_EVENT = {command.recorded_as: command for command in COMMANDS}


def command_type(events: Sequence[Event]) -> type[Command] | None:
    """The first step has none."""
    if any(isinstance(event, ActionCarriedOut | ActionLapsed) for event in events):
        return CarryOut
    return _BY_EVENT.get(type(events[0])) if events else None


def recall(events: Sequence[Event], before: Fight) -> list[Command]:
    """One command, or one for each die where Ansage rolled several."""
    command = command_type(events)
    if command is CarryOut:
        return [CarryOut.recall_turn(events, before)]
    if command is Roll:
        return [Roll.recall(event) for event in events if isinstance(event, InitiativeRolled)]
    return [command.recall(events[0])] if command else []
