"""Why a step cannot be undone, redone or corrected."""

from ansage.rules.refusals import Refusal
from ansage.translatable import N_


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


class NoSuchStep(Refusal):
    sentence = N_("There is no step {number}. The steps go from 1 to {last}.")
    number: int
    last: int


class NotCorrectable(Refusal):
    sentence = N_("Step {number} has no values to correct. Undo back to it instead.")
    number: int


class NotStrikable(Refusal):
    sentence = N_(
        "Step {number} cannot be struck. Damage, healing, shouts, delays, conditions and notes can."
    )
    number: int


class IsARevision(Refusal):
    sentence = N_("Step {number} is itself a correction. Correct step {of} again, or undo.")
    number: int
    of: int


class AlreadyStruck(Refusal):
    sentence = N_("Step {number} is struck already.")
    number: int


class NotTheSameEntry(Refusal):
    sentence = N_("A correction gives new values and keeps the verb and actors of step {number}.")
    number: int


class NothingCorrected(Refusal):
    sentence = N_("Step {number} says that already.")
    number: int


class TurnAlreadyTaken(Refusal):
    sentence = N_("That turn has been taken, so the target in step {number} stands.")
    number: int


class JoinedLater(Refusal):
    sentence = N_("{name} joined after step {number}. Name somebody who was there.")
    name: str
    number: int


class NameTaken(Refusal):
    sentence = N_("Somebody else is called {name} already.")
    name: str


class FollowsItsGroup(Refusal):
    sentence = N_("Reinforcements share their group's name and base. Correct where {group} joined.")
    group: str
