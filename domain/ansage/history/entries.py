"""What the GM can ask for beyond the moves of the game, and why it may be refused."""

from typing import TypeAlias

from msgspec import Struct

from ansage.rules.command import Command
from ansage.rules.values import Refusal
from ansage.translatable import N_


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


class NoFight(Refusal):
    sentence = N_("There is no fight yet. Begin one with “fight” and its title.")


class NothingToUndo(Refusal):
    sentence = N_("There is nothing to undo.")


class NoRoundToUndo(Refusal):
    sentence = N_("There is no round to undo.")


class NothingToRedo(Refusal):
    sentence = N_("There is nothing to redo.")


class NoSuchFight(Refusal):
    sentence = N_("There is no fight {number}. The fights go from 1 to {newest}.")
    number: int
    newest: int


class FightIsDeleted(Refusal):
    sentence = N_("Fight {number} is deleted. The window's sidebar can restore it.")
    number: int


class NoSuchVariation(Refusal):
    sentence = N_("This fight has no variation {number}.")
    number: int


class NoSuchStep(Refusal):
    sentence = N_("There is no step {number}. The steps go from 1 to {last}.")
    number: int
    last: int


class NotCorrectable(Refusal):
    sentence = N_(
        "Step {number} has no values to correct. Enter what should hold from now on, or undo back "
        "to it."
    )
    number: int


class OnlyDeletable(NotCorrectable):
    sentence = N_("Step {number} cannot be corrected. Delete it, and enter it anew.")
    number: int


class NotDeletable(Refusal):
    sentence = N_(
        "Step {number} cannot be deleted, since the play that followed rests on it. Enter what "
        "should hold from now on, or undo back to it."
    )
    number: int


class OnlyCorrectable(NotDeletable):
    sentence = N_(
        "Step {number} cannot be deleted, since the play that followed rests on it. Correct it, or "
        "undo back to it."
    )
    number: int


class IsARevision(Refusal):
    sentence = N_("Step {number} is itself a correction. Correct step {of} again, or undo.")
    number: int
    of: int


class AlreadyDeleted(Refusal):
    sentence = N_("Step {number} is deleted already.")
    number: int


class NotTheSameEntry(Refusal):
    sentence = N_(
        "A correction keeps the kind of entry and the actors of step {number}. For another entry, "
        "delete the step and insert one, or undo back to it."
    )
    number: int


class NothingCorrected(Refusal):
    sentence = N_("Step {number} says that already.")
    number: int


class TurnAlreadyTaken(Refusal):
    sentence = N_(
        "That turn has been taken, so the target in step {number} stands. Correct the turn itself."
    )
    number: int


class JoinedLater(Refusal):
    sentence = N_("{name} joined after step {number}. Name somebody who was there.")
    name: str
    number: int


class DealtWithSince(Refusal):
    sentence = N_(
        "Step {number} involves {name}. Mend that step first, or have them leave the fight."
    )
    name: str
    number: int


class NotInsertable(Refusal):
    sentence = N_(
        "Only damage, heal, mark, unmark, set, shout, note and tell can be inserted. For a turn, "
        "correct its step."
    )


class FollowsItsGroup(Refusal):
    sentence = N_("Reinforcements share their group's name and base. Correct where {group} joined.")
    group: str
