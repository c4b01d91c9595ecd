"""A refusal as a sentence that names the rule and the way out."""

from ansage.errors import AnsageError
from ansage.history import refusals as past
from ansage.language import _
from ansage.notation.keywords import spoken
from ansage.rules import refusals as no
from ansage.rules.values import Phase, Standing
from ansage.wording import terms


def explain(error: AnsageError) -> str:
    """The sentence for anything that Ansage turned down."""
    if not isinstance(error, no.Refusal):
        return str(error)
    facts = {name: _spelled(value) for name, value in vars(error).items()}
    if isinstance(error, no.DieCannotShow):
        facts["die"] = terms.die(error.die)
    elif isinstance(error, no.UnknownHouseRule | no.BadHouseRule):
        facts = {name: _as_typed(value) for name, value in vars(error).items()}
    return (_of_values(error) or _of_play(error) or _of_the_past(error)).format(**facts)


def _spelled(value: object) -> object:
    if isinstance(value, tuple):
        return ", ".join([*value[:12], "…"] if len(value) > 12 else value)
    return value


def _as_typed(words: object) -> object:
    if isinstance(words, tuple):
        return _spelled(tuple(map(spoken, words)))
    return spoken(str(words))


def _of_values(refusal: no.Refusal) -> str:
    match refusal:
        case no.NumberOutOfRange():
            return _("{value} is out of range: it must be from {least} to {most}.")
        case no.TextTooLong():
            return _("That text has {length} characters, and {most} are the most here.")
        case no.ListTooLong():
            return _("That list can hold {most} entries at most.")
        case no.ControlCharacter():
            return _("The text holds a control character (U+{code:04X}). Remove it.")
        case no.NameMissing():
            return _("A name is needed.")
        case no.TextMissing():
            return _("A few words are needed: say what it is.")
        case no.UnknownHouseRule():
            return _("There is no house rule “{name}”. There are: {known}.")
        case no.BadHouseRule(allowed=()):
            return _("The house rule {name} takes a whole number, not “{value}”.")
        case no.BadHouseRule():
            return _("The house rule {name} cannot be “{value}”. It can be: {allowed}.")
        case no.BadDie():
            return _(
                "“{typed}” is no die. Write it like d10 or 2d6, with at most {most_dice} dice "
                "of {most_sides} sides."
            )
        case no.TooManyCombatants():
            return _("A fight can hold {most} combatants at most.")
        case no.AlreadyInFight():
            return _("{name} is in the fight already. A player character joins only once.")
        case no.GroupHasOtherBase():
            return _("The group {group} has base {base}. Use that base, or another name.")
    return ""


def _of_play(refusal: no.Refusal) -> str:
    match refusal:
        case no.FightIsOver():
            return _("This fight has ended. Undo its end, or begin a new fight.")
        case no.WrongPhase(Phase.INITIATIVE):
            return _("Initiative comes first: everyone has to roll.")
        case no.WrongPhase(Phase.ANNOUNCING):
            return _("Nobody acts before everyone has announced or been skipped.")
        case no.WrongPhase():
            return _("The announcing is over. With nothing announced, a turn passes empty.")
        case no.NobodyNamed():
            return _("Say who does it.")
        case no.OneActorOnly():
            return _("That is for one combatant at a time. Name one of them: {names}.")
        case no.NotUp(standing=Standing.DOWN):
            return _("{name} is down and gets no turn. Heal them or mark them up first.")
        case no.NotUp():
            return _("{name} has left the fight. Mark them up to bring them back.")
        case no.NotRolled():
            return _("{name} has to roll initiative first.")
        case no.WaitsForNextRound():
            return _("{name} has no initiative in this round and takes part from the next.")
        case no.OutOfTurn(phase=Phase.ANNOUNCING):
            return _("Not the turn of {name}: the slowest announce first. Next: {current}.")
        case no.OutOfTurn():
            return _("Not the turn of {name}: the fastest act first. Next: {current}.")
        case no.AlreadyActed():
            return _("{name} has had their turn in this round. Undo or correct it instead.")
        case no.AlreadyRolled():
            return _("{name} has rolled already. Correct that step to change the roll.")
        case no.NobodyLeftToRoll():
            return _("Everyone has rolled already.")
        case no.DieCannotShow():
            return _("A {die} cannot show {result}. If that is the total, enter ={result}.")
        case no.NotTied():
            return _("{name} is tied with nobody.")
        case no.AlreadyAnnounced():
            return _("{name} has announced, and that cannot be changed, only revoked.")
        case no.NothingToSkip():
            return _("{name} has announced or been skipped already.")
        case no.TargetMissing():
            return _("Name the target.")
        case no.TargetIsSelf():
            return _("Name someone other than {name}.")
        case no.TargetHasFallen(standing=Standing.DOWN):
            return _("{name} is down. Choose another target.")
        case no.TargetHasFallen():
            return _("{name} has left the fight. Choose another target.")
        case no.OutOfReach():
            return _(
                "{distance} paces are beyond the reach of {reach}. Make a movement manoeuvre, "
                "or spend the round closing in."
            )
        case no.ShoutTooLong():
            return _("That is {words} words, and a shout has {most} at most.")
        case no.ShoutTooLate():
            return _("A shout comes before one's own announcement, and {name} is past that.")
        case no.AlreadyShouted():
            return _("{name} has shouted already: one shout a round.")
        case no.DelayNotLower():
            return _("A delay lowers the initiative, and {name} is on {initiative}.")
        case no.AlreadyBehind():
            return _("{name} comes after {other} already.")
        case no.BelowFloor():
            return _("{name} can delay down to {floor}, and no further.")
        case no.NothingToRevoke():
            return _("{name} has announced no action that could be revoked.")
        case no.WouldLapse():
            return _("{name}’s action lapses, so it cannot hit. Take the turn without damage.")
        case no.NewTarget():
            return _("{name} announced {announced} as the target and cannot choose another.")
        case no.NoAttackAnnounced():
            return _("{name} has announced no attack for this round.")
        case no.NothingSustained():
            return _("{name} is sustaining nothing that could be interrupted.")
        case no.AlreadyStanding(standing=Standing.UP):
            return _("{name} is up already.")
        case no.AlreadyStanding(standing=Standing.DOWN):
            return _("{name} is down already.")
        case no.AlreadyStanding():
            return _("{name} has left already.")
        case no.AlreadyHidden():
            return _("{name} is hidden already.")
        case no.NotHidden():
            return _("{name} is not hidden.")
        case no.NoSuchCondition(conditions=()):
            return _("{name} has no conditions.")
        case no.NoSuchCondition():
            return _("{name} is not marked “{text}”, but: {conditions}.")
    return ""


def _of_the_past(refusal: no.Refusal) -> str:
    match refusal:
        case past.NoFight():
            return _("There is no fight yet. Begin one with “fight” and its title.")
        case past.NothingToUndo():
            return _("There is nothing to undo.")
        case past.NoRoundToUndo():
            return _("There is no round to undo.")
        case past.NothingToRedo():
            return _("There is nothing to redo.")
        case past.NoSuchFight():
            return _("There is no fight {number}. The fights go from 1 to {newest}.")
        case past.NoSuchStep():
            return _("There is no step {number}. The steps go from 1 to {last}.")
        case past.NotCorrectable():
            return _("Step {number} has no values to correct. Undo back to it instead.")
        case past.NotStrikable():
            return _(
                "Step {number} cannot be struck. Damage, healing, shouts, delays, conditions "
                "and notes can."
            )
        case past.IsARevision():
            return _("Step {number} is itself a correction. Correct step {of} again, or undo.")
        case past.AlreadyStruck():
            return _("Step {number} is struck already.")
        case past.NotTheSameEntry():
            return _(
                "A correction gives new values and keeps the verb and actors of step {number}."
            )
        case past.NothingCorrected():
            return _("Step {number} says that already.")
        case past.TurnAlreadyTaken():
            return _("That turn has been taken, so the target in step {number} stands.")
        case past.JoinedLater():
            return _("{name} joined after step {number}. Name somebody who was there.")
        case past.NameTaken():
            return _("Somebody else is called {name} already.")
        case past.FollowsItsGroup():
            return _(
                "Reinforcements share their group's name and base. Correct where {group} joined."
            )
    raise NotImplementedError(type(refusal).__name__)
