"""What the GM can ask for beyond the moves of the game, and why it may be refused."""

from typing import TypeAlias

from msgspec import Struct

from ansage.rules.command import Command
from ansage.rules.values import refusal


class Begin(Struct, frozen=True):
    title: str = ""


class Undo(Struct, frozen=True):
    whole_round: bool = False


class Redo(Struct, frozen=True):
    whole_round: bool = False


class ContinueFrom(Struct, frozen=True):
    step: int


class BringBack(Struct, frozen=True):
    """Returns to an undone step, by its id. Steps entered since are undone in their turn."""

    step_id: int


class Correct(Struct, frozen=True):
    step: int
    command: Command | Begin


class DeleteStep(Struct, frozen=True):
    step: int


class Insert(Struct, frozen=True):
    step: int
    command: Command | Begin


Mending: TypeAlias = Correct | DeleteStep | Insert
UndoOrRedo: TypeAlias = Undo | Redo | ContinueFrom | BringBack
Entry: TypeAlias = Command | Begin | UndoOrRedo | Mending


NoFight = refusal("There is no fight yet. Begin one with “fight” and its title.")
NothingToUndo = refusal("There is nothing to undo.")
NoRoundToUndo = refusal("There is no round to undo.")
NothingToRedo = refusal("There is nothing to redo.")
NoSuchFight = refusal("There is no fight {number}. The fights go from 1 to {newest}.")
FightIsDeleted = refusal("Fight {number} is deleted. The window's sidebar can restore it.")
NoSuchVariation = refusal("This fight has no variation {number}.")
NoSuchStep = refusal("There is no step {number}. The steps go from 1 to {last}.")
NotTheSameEntry = refusal(
    "A correction keeps the kind of entry and the actors of step {number}. For another entry, "
    "delete the step and insert one, or undo back to it."
)
NotInsertable = refusal(
    "Only damage, heal, mark, unmark, set, spend, interrupt, shout, note and tell can be inserted. "
    "For a turn, correct its step."
)
