"""A turn that went as announced. One with nothing said of its result is not called a miss."""

from collections.abc import Iterator
from functools import partial

from ansage.chronicle.beat import Beat, Role
from ansage.language import _, ngettext, pgettext
from ansage.rules.events import ActionCarriedOut
from ansage.rules.state import Combatant, Fight
from ansage.rules.values import Announcement, Kind, Stance
from ansage.wording import actions, terms


def done(fight: Fight, combatant: Combatant, event: ActionCarriedOut) -> Iterator[Beat]:
    action = combatant.turn.announcement
    # Players never heard what a hidden combatant announced, and may have nothing to be told.
    if action is None and event.target is None:
        return
    facts: dict[str, object] = {
        "target": actions.name(fight, event.target),
        "what": action.what if action else "",
        "rounds": terms.rounds(event.rounds),
    }
    role = Role.CLIMAX if event.took_effect else Role.TURN
    how = action.note if action else ""
    yield Beat((combatant,), partial(_deed, action, event), facts, role=role, how=how)


def _deed(action: Announcement | None, event: ActionCarriedOut, count: int) -> str:
    match action:
        case None:
            return ngettext("{who} turns on {target}.", "{who} turn on {target}.", count)
        case Announcement(Kind.ATTACK):
            return (
                _open_attack(action, count)
                if event.target is None
                else _attack(action, event, count)
            )
        case Announcement(Kind.APPROACH) if event.target is None:
            return ngettext("{who} moves forward.", "{who} move forward.", count)
        case Announcement(Kind.APPROACH):
            return ngettext("{who} closes in on {target}.", "{who} close in on {target}.", count)
        case Announcement(Kind.AIM) if event.target is None:
            return ngettext("{who} takes aim.", "{who} take aim.", count)
        case Announcement(Kind.AIM) if event.rounds > 1:
            return ngettext(
                "{who} keeps aiming at {target}.", "{who} keep aiming at {target}.", count
            )
        case Announcement(Kind.AIM):
            return ngettext("{who} takes aim at {target}.", "{who} take aim at {target}.", count)
        case Announcement(Kind.SUSTAIN):
            return _sustained(action, event, count)
        case Announcement(Kind.OTHER, what=what) if count == 1 and _is_predicate(what):
            return _("{who} {what}.")
        case Announcement(Kind.OTHER):
            return ngettext(
                "{who} spends the turn on “{what}”.", "{who} spend the turn on “{what}”.", count
            )
        case Announcement(Kind.PASS, stance=Stance.DEFENSIVE):
            return ngettext("{who} stays on guard.", "{who} stay on guard.", count)
        case Announcement(Kind.PASS):
            return ngettext("{who} lets the moment pass.", "{who} let the moment pass.", count)
    return f"{actions.deed_sentence(action, event, count)}."


def _is_predicate(what: str) -> bool:
    """GMs mostly type what follows a name, such as "runs away". Anything else is quoted."""
    verb = what.split()[0]
    ending = pgettext("how a verb ends in the third person singular", "s")
    is_verb = verb.islower() and verb.endswith(ending) and not verb.endswith(2 * ending)
    return is_verb and what[-1].isalnum()


def _open_attack(action: Announcement, count: int) -> str:
    if action.ranged:
        return ngettext("{who} shoots.", "{who} shoot.", count)
    if action.stance is Stance.DEFENSIVE:
        return ngettext("{who} attacks with care.", "{who} attack with care.", count)
    return ngettext("{who} goes on the attack.", "{who} go on the attack.", count)


def _attack(action: Announcement, event: ActionCarriedOut, count: int) -> str:
    match action:
        case _ if event.rounds:
            return ngettext(
                "After {rounds} of aiming, {who} attacks {target}.",
                "After {rounds} of aiming, {who} attack {target}.",
                count,
            )
        case Announcement(ranged=True):
            return ngettext("{who} shoots at {target}.", "{who} shoot at {target}.", count)
        case Announcement(move=True):
            return ngettext("{who} rushes at {target}.", "{who} rush at {target}.", count)
        case Announcement(stance=Stance.OFFENSIVE):
            return ngettext("{who} presses {target} hard.", "{who} press {target} hard.", count)
        case Announcement(stance=Stance.DEFENSIVE):
            return ngettext(
                "{who} attacks {target} with care.", "{who} attack {target} with care.", count
            )
    return ngettext("{who} attacks {target}.", "{who} attack {target}.", count)


def _sustained(action: Announcement, event: ActionCarriedOut, count: int) -> str:
    if event.took_effect:
        return ngettext(
            "{who} completes {what}, and it takes effect.",
            "{who} complete {what}, and it takes effect.",
            count,
        )
    if event.rounds == 1:
        return ngettext("{who} begins {what}.", "{who} begin {what}.", count)
    if event.rounds + 1 == action.rounds and event.rounds:
        return ngettext(
            "{who} is one round short of completing {what}.",
            "{who} are one round short of completing {what}.",
            count,
        )
    return ngettext("{who} keeps {what} going.", "{who} keep {what} going.", count)
