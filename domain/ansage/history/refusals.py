"""Why a step cannot be undone, redone or corrected."""

from ansage.rules.refusals import Refusal


class NoFight(Refusal): ...


class NothingToUndo(Refusal): ...


class NoRoundToUndo(Refusal): ...


class NothingToRedo(Refusal): ...


class NoSuchFight(Refusal):
    number: int
    newest: int


class NoSuchStep(Refusal):
    number: int
    last: int


class NotCorrectable(Refusal):
    number: int


class NotStrikable(Refusal):
    number: int


class IsARevision(Refusal):
    number: int
    of: int


class AlreadyStruck(Refusal):
    number: int


class NotTheSameEntry(Refusal):
    number: int


class NothingCorrected(Refusal):
    number: int


class TurnAlreadyTaken(Refusal):
    number: int


class JoinedLater(Refusal):
    name: str
    number: int


class NameTaken(Refusal):
    name: str


class FollowsItsGroup(Refusal):
    group: str
