"""Every way in which the rules say no. `ansage.wording.refusals` turns them into sentences."""

from typing import ClassVar, dataclass_transform

from ansage.errors import AnsageError
from ansage.rules.values import Phase, Ruling, Standing


@dataclass_transform(eq_default=False)
class Refusal(AnsageError):
    """A subclass lists its facts as fields. With a `ruling`, the GM can overrule it."""

    ruling: ClassVar[Ruling | None] = None

    def __init_subclass__(cls) -> None:
        cls.__match_args__ = tuple(cls.__annotations__)  # type: ignore[misc, attr-defined]

    def __init__(self, *facts: object, **named: object) -> None:
        """What a dataclass would do, without compiling sixty of them at every start."""
        super().__init__(*facts)
        unnamed = (each for each in type(self).__annotations__ if each not in named)
        vars(self).update(zip(unnamed, facts, strict=True), **named)


# Values


class NumberOutOfRange(Refusal):
    value: int
    least: int
    most: int


class TextTooLong(Refusal):
    length: int
    most: int


class ListTooLong(Refusal):
    most: int


class ControlCharacter(Refusal):
    code: int


class NameMissing(Refusal): ...


class TextMissing(Refusal): ...


class UnknownHouseRule(Refusal):
    name: str
    known: tuple[str, ...]


class BadHouseRule(Refusal):
    name: str
    value: str
    allowed: tuple[str, ...]


class BadDie(Refusal):
    typed: str
    most_dice: int
    most_sides: int


# Who and when


class FightIsOver(Refusal): ...


class WrongPhase(Refusal):
    now: Phase
    needed: Phase


class NobodyNamed(Refusal): ...


class OneActorOnly(Refusal):
    names: tuple[str, ...]


class NotUp(Refusal):
    name: str
    standing: Standing


class NotRolled(Refusal):
    name: str


class WaitsForNextRound(Refusal):
    name: str


class OutOfTurn(Refusal):
    ruling = Ruling.OUT_OF_TURN
    name: str
    current: tuple[str, ...]
    phase: Phase


class AlreadyActed(Refusal):
    name: str


# Joining


class TooManyCombatants(Refusal):
    most: int


class AlreadyInFight(Refusal):
    name: str


class GroupHasOtherBase(Refusal):
    group: str
    base: int


# Initiative


class AlreadyRolled(Refusal):
    name: str


class NobodyLeftToRoll(Refusal): ...


class DieCannotShow(Refusal):
    ruling = Ruling.DIE_RANGE
    result: int
    die: str


class NotTied(Refusal):
    name: str


# Announcing


class AlreadyAnnounced(Refusal):
    ruling = Ruling.CHANGED_ANNOUNCEMENT
    name: str


class NothingToSkip(Refusal):
    name: str


class TargetMissing(Refusal): ...


class TargetIsSelf(Refusal):
    name: str


class TargetHasFallen(Refusal):
    ruling = Ruling.FALLEN_TARGET
    name: str
    standing: Standing


class OutOfReach(Refusal):
    ruling = Ruling.REACH
    distance: int
    reach: int


# Shouting


class ShoutTooLong(Refusal):
    ruling = Ruling.SHOUT_LENGTH
    words: int
    most: int


class ShoutTooLate(Refusal):
    ruling = Ruling.LATE_SHOUT
    name: str


class AlreadyShouted(Refusal):
    ruling = Ruling.SECOND_SHOUT
    name: str


# Delaying


class DelayNotLower(Refusal):
    name: str
    initiative: int


class AlreadyBehind(Refusal):
    name: str
    other: str


class BelowFloor(Refusal):
    ruling = Ruling.DELAY_FLOOR
    name: str
    floor: int


# Acting


class NothingToRevoke(Refusal):
    name: str


class WouldLapse(Refusal):
    name: str


class NewTarget(Refusal):
    ruling = Ruling.NEW_TARGET
    name: str
    announced: str


class NoAttackAnnounced(Refusal):
    ruling = Ruling.NO_ATTACK
    name: str


# The GM's calls


class NothingSustained(Refusal):
    name: str


class AlreadyStanding(Refusal):
    name: str
    standing: Standing


class AlreadyHidden(Refusal):
    name: str


class NotHidden(Refusal):
    name: str


class NoSuchCondition(Refusal):
    name: str
    text: str
    conditions: tuple[str, ...]
