"""What the GM can ask for beyond the moves of the game."""

from typing import TypeAlias

from msgspec import Struct

from ansage.rules.command import Command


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


class Strike(Struct, frozen=True):
    step: int


class Insert(Struct, frozen=True):
    step: int
    command: Command | Begin


Mending: TypeAlias = Correct | Strike | Insert
UndoOrRedo: TypeAlias = Undo | Redo | ContinueFrom | BringBack
Entry: TypeAlias = Command | Begin | UndoOrRedo | Mending
