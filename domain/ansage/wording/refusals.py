"""A refusal as a sentence that names the rule and the way out."""

from ansage.errors import AnsageError, printable
from ansage.history.refusals import (
    AlreadyStruck,
    FollowsItsGroup,
    IsARevision,
    JoinedLater,
    NameTaken,
    NoFight,
    NoRoundToUndo,
    NoSuchFight,
    NoSuchStep,
    NotCorrectable,
    NothingCorrected,
    NothingToRedo,
    NothingToUndo,
    NotStrikable,
    NotTheSameEntry,
    TurnAlreadyTaken,
)
from ansage.language import _
from ansage.notation.keywords import spoken
from ansage.rules.refusals import (
    AlreadyActed,
    AlreadyAnnounced,
    AlreadyBehind,
    AlreadyHidden,
    AlreadyInFight,
    AlreadyRolled,
    AlreadyShouted,
    AlreadyStanding,
    BadDie,
    BadHouseRule,
    BelowFloor,
    ControlCharacter,
    DelayNotLower,
    DieCannotShow,
    FightIsOver,
    GroupHasOtherBase,
    ListTooLong,
    NameMissing,
    NewTarget,
    NoAttackAnnounced,
    NobodyLeftToRoll,
    NobodyNamed,
    NoSuchCondition,
    NotHidden,
    NothingSustained,
    NothingToRevoke,
    NothingToSkip,
    NotRolled,
    NotTied,
    NotUp,
    NumberOutOfRange,
    OneActorOnly,
    OutOfReach,
    OutOfTurn,
    Refusal,
    ShoutTooLate,
    ShoutTooLong,
    TargetHasFallen,
    TargetIsSelf,
    TargetMissing,
    TextMissing,
    TextTooLong,
    TooManyCombatants,
    UnknownHouseRule,
    WaitsForNextRound,
    WouldLapse,
    WrongPhase,
)
from ansage.rules.values import Phase, Standing
from ansage.wording import terms


def explain(error: AnsageError) -> str:
    """The sentence for anything that Ansage turned down."""
    if not isinstance(error, Refusal):
        return printable(str(error))
    facts = {name: _spelled(value) for name, value in vars(error).items()}
    if isinstance(error, DieCannotShow):
        facts["die"] = terms.die(error.die)
    elif isinstance(error, UnknownHouseRule | BadHouseRule):
        facts = {name: _as_typed(value) for name, value in vars(error).items()}
    return printable((_of_values(error) or _of_play(error) or _of_the_past(error)).format(**facts))


def _spelled(value: object) -> object:
    if isinstance(value, tuple):
        return ", ".join([*value[:12], "…"] if len(value) > 12 else value)
    return value


def _as_typed(words: object) -> object:
    if isinstance(words, tuple):
        return _spelled(tuple(map(spoken, words)))
    return spoken(str(words))


def _of_values(refusal: Refusal) -> str:
    match refusal:
        case NumberOutOfRange():
            return _("{value} is out of range: it must be from {least} to {most}.")
        case TextTooLong():
            return _("That text has {length} characters, and {most} are the most here.")
        case ListTooLong():
            return _("That list can hold {most} entries at most.")
        case ControlCharacter():
            return _("The text holds a control character (U+{code:04X}). Remove it.")
        case NameMissing():
            return _("A name is needed.")
        case TextMissing():
            return _("A few words are needed: say what it is.")
        case UnknownHouseRule():
            return _("There is no house rule “{name}”. There are: {known}.")
        case BadHouseRule(allowed=()):
            return _("The house rule {name} takes a whole number, not “{value}”.")
        case BadHouseRule():
            return _("The house rule {name} cannot be “{value}”. It can be: {allowed}.")
        case BadDie():
            return _(
                "“{typed}” is no die. Write it like d10 or 2d6, with at most {most_dice} dice "
                "of {most_sides} sides."
            )
        case TooManyCombatants():
            return _("A fight can hold {most} combatants at most.")
        case AlreadyInFight():
            return _("{name} is in the fight already. A player character joins only once.")
        case GroupHasOtherBase():
            return _("The group {group} has base {base}. Use that base, or another name.")
    return ""


def _of_play(refusal: Refusal) -> str:
    match refusal:
        case FightIsOver():
            return _("This fight has ended. Undo its end, or begin a new fight.")
        case WrongPhase(Phase.INITIATIVE):
            return _("Initiative comes first: everyone has to roll.")
        case WrongPhase(Phase.ANNOUNCING):
            return _("Nobody acts before everyone has announced or been skipped.")
        case WrongPhase():
            return _("The announcing is over. With nothing announced, a turn passes empty.")
        case NobodyNamed():
            return _("Say who does it.")
        case OneActorOnly():
            return _("That is for one combatant at a time. Name one of them: {names}.")
        case NotUp(standing=Standing.DOWN):
            return _("{name} is down and gets no turn. Heal them or mark them up first.")
        case NotUp():
            return _("{name} has left the fight. Mark them up to bring them back.")
        case NotRolled():
            return _("{name} has to roll initiative first.")
        case WaitsForNextRound():
            return _("{name} has no initiative in this round and takes part from the next.")
        case OutOfTurn(phase=Phase.ANNOUNCING):
            return _("Not the turn of {name}: the slowest announce first. Next: {current}.")
        case OutOfTurn():
            return _("Not the turn of {name}: the fastest act first. Next: {current}.")
        case AlreadyActed():
            return _("{name} has had their turn in this round. Undo or correct it instead.")
        case AlreadyRolled():
            return _("{name} has rolled already. Correct that step to change the roll.")
        case NobodyLeftToRoll():
            return _("Everyone has rolled already.")
        case DieCannotShow():
            return _("A {die} cannot show {result}. If that is the total, enter ={result}.")
        case NotTied():
            return _("{name} is tied with nobody.")
        case AlreadyAnnounced():
            return _("{name} has announced, and that cannot be changed, only revoked.")
        case NothingToSkip():
            return _("{name} has announced or been skipped already.")
        case TargetMissing():
            return _("Name the target.")
        case TargetIsSelf():
            return _("Name someone other than {name}.")
        case TargetHasFallen(standing=Standing.DOWN):
            return _("{name} is down. Choose another target.")
        case TargetHasFallen():
            return _("{name} has left the fight. Choose another target.")
        case OutOfReach():
            return _(
                "{distance} paces are beyond the reach of {reach}. Make a movement manoeuvre, "
                "or spend the round closing in."
            )
        case ShoutTooLong():
            return _("That is {words} words, and a shout has {most} at most.")
        case ShoutTooLate():
            return _("A shout comes before one's own announcement, and {name} is past that.")
        case AlreadyShouted():
            return _("{name} has shouted already: one shout a round.")
        case DelayNotLower():
            return _("A delay lowers the initiative, and {name} is on {initiative}.")
        case AlreadyBehind():
            return _("{name} comes after {other} already.")
        case BelowFloor():
            return _("{name} can delay down to {floor}, and no further.")
        case NothingToRevoke():
            return _("{name} has announced no action that could be revoked.")
        case WouldLapse():
            return _("{name}’s action lapses, so it cannot hit. Take the turn without damage.")
        case NewTarget():
            return _("{name} announced {announced} as the target and cannot choose another.")
        case NoAttackAnnounced():
            return _("{name} has announced no attack for this round.")
        case NothingSustained():
            return _("{name} is sustaining nothing that could be interrupted.")
        case AlreadyStanding(standing=Standing.UP):
            return _("{name} is up already.")
        case AlreadyStanding(standing=Standing.DOWN):
            return _("{name} is down already.")
        case AlreadyStanding():
            return _("{name} has left already.")
        case AlreadyHidden():
            return _("{name} is hidden already.")
        case NotHidden():
            return _("{name} is not hidden.")
        case NoSuchCondition(conditions=()):
            return _("{name} has no conditions.")
        case NoSuchCondition():
            return _("{name} is not marked “{text}”, but: {conditions}.")
    return ""


def _of_the_past(refusal: Refusal) -> str:
    match refusal:
        case NoFight():
            return _("There is no fight yet. Begin one with “fight” and its title.")
        case NothingToUndo():
            return _("There is nothing to undo.")
        case NoRoundToUndo():
            return _("There is no round to undo.")
        case NothingToRedo():
            return _("There is nothing to redo.")
        case NoSuchFight():
            return _("There is no fight {number}. The fights go from 1 to {newest}.")
        case NoSuchStep():
            return _("There is no step {number}. The steps go from 1 to {last}.")
        case NotCorrectable():
            return _("Step {number} has no values to correct. Undo back to it instead.")
        case NotStrikable():
            return _(
                "Step {number} cannot be struck. Damage, healing, shouts, delays, conditions "
                "and notes can."
            )
        case IsARevision():
            return _("Step {number} is itself a correction. Correct step {of} again, or undo.")
        case AlreadyStruck():
            return _("Step {number} is struck already.")
        case NotTheSameEntry():
            return _(
                "A correction gives new values and keeps the verb and actors of step {number}."
            )
        case NothingCorrected():
            return _("Step {number} says that already.")
        case TurnAlreadyTaken():
            return _("That turn has been taken, so the target in step {number} stands.")
        case JoinedLater():
            return _("{name} joined after step {number}. Name somebody who was there.")
        case NameTaken():
            return _("Somebody else is called {name} already.")
        case FollowsItsGroup():
            return _(
                "Reinforcements share their group's name and base. Correct where {group} joined."
            )
    raise NotImplementedError(type(refusal).__name__)
