"""What came of a turn: deeds and losses."""

from itertools import groupby

from ansage.language import _, ngettext
from ansage.rules.actions import Announcement, Kind
from ansage.rules.events import ActionCarriedOut, Interrupted
from ansage.rules.state import Combatant, Fight
from ansage.wording import actions, terms
from ansage.wording.kinds import words_for


def carried_out(before: Fight, event: ActionCarriedOut) -> str:
    alike = groupby(before.each(event.who), key=lambda combatant: combatant.turn.announcement)
    return " ".join(_deed(before, list(actors), action, event) for action, actors in alike)


def loss(before: Fight, event: Interrupted) -> str:
    combatant = before.combatants[event.whom]
    action = combatant.at_stake
    if action and action.kind is Kind.SUSTAIN:
        text = _("{who} loses {what} ({why}).")
    else:
        text = _("{who} loses the aim ({why}).") if action else _("{who} is interrupted ({why}).")
    why = [terms.rounds(event.rounds)] if event.rounds else []
    why.append(terms.cause(event.cause))
    return text.format(who=combatant.name, what=action.what if action else "", why=", ".join(why))


def deed_sentence(action: Announcement | None, event: ActionCarriedOut, count: int) -> str:
    """With `who`, `target` and `what` still to be filled in."""
    if action is None:
        return ngettext("{who} acts", "{who} act", count)
    if event.took_effect:
        return ngettext("{who} completes {what}", "{who} complete {what}", count)
    return ngettext(*words_for(action).told(has_target=event.target is not None).deed, count)


def _deed(
    fight: Fight, actors: list[Combatant], action: Announcement | None, event: ActionCarriedOut
) -> str:
    text = deed_sentence(action, event, len(actors))
    target, what = actions.name(fight, event.target), action.what if action else ""
    said = text.format(who=terms.who(actors), target=target, what=what)
    if not (action and event.rounds) or event.took_effect:
        return f"{said}."
    if action.kind is Kind.ATTACK:
        progress = _("aimed {rounds}")
    else:
        progress = _("round {count} of {length}") if action.rounds else _("{rounds} so far")
    facts = {"rounds": terms.rounds(event.rounds), "count": event.rounds, "length": action.rounds}
    return f"{said} ({progress.format(**facts)})."
