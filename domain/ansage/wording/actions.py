"""An announcement in words: as a sentence for the log, and as a phrase for the board."""

from ansage.language import _, ngettext
from ansage.rules.actions import Announcement, Kind
from ansage.rules.state import Combatant, Fight
from ansage.rules.turn import Turn
from ansage.rules.values import Id, Outcome, Stance
from ansage.wording import terms
from ansage.wording.effects import summary
from ansage.wording.kinds import words_for


def intent(fight: Fight, actors: list[Combatant], action: Announcement) -> str:
    sentences = words_for(action).told(has_target=action.target is not None)
    text = ngettext(*sentences.intent, len(actors))
    said = text.format(who=terms.who(actors), target=name(fight, action.target), what=action.what)
    how = details(action)
    if action.rounds:
        how.insert(0, terms.rounds(action.rounds))
    if action.stance is not Stance.NORMAL:
        how.insert(0, terms.stance(action.stance).lower())
    return f"{said} ({', '.join(how)})." if how else f"{said}."


def phrase(fight: Fight, action: Announcement, target: Id | None = None) -> str:
    """`target` is the one named on the turn, if that has been taken."""
    target = action.target if target is None else target
    text = _(words_for(action).told(has_target=target is not None).phrase)
    return text.format(target=name(fight, target), what=action.what)


def announced(fight: Fight, combatant: Combatant) -> str:
    """What it means to do this round, with all details and the progress of a sustained action."""
    turn, action = combatant.turn, combatant.turn.announcement
    if action is None:
        if turn.surprised:
            return _("Surprised")
        return _("Skipped") if turn.skipped else holding(fight, combatant)
    told = [phrase(fight, action, action.target or turn.target), *particulars(combatant, action)]
    if action.target and turn.target not in (None, action.target):
        told.insert(1, _("went for {target} instead").format(target=name(fight, turn.target)))
    return " · ".join(told)


def particulars(actor: Combatant, action: Announcement) -> list[str]:
    gathered = actor.turn.rounds if actor.turn.outcome else actor.rounds_sustained
    progress = [_progress(action, gathered)] if gathered or action.rounds else []
    return [*progress, *details(action)]


def holding(fight: Fight, combatant: Combatant) -> str:
    """The sustained action that it brings into the round."""
    if combatant.sustained is None:
        return ""
    action, gathered = combatant.sustained.action, combatant.sustained.rounds
    return f"{phrase(fight, action)} · {_progress(action, gathered)}"


def outcome(turn: Turn) -> str:
    match turn.outcome:
        case Outcome.DONE if turn.interrupted:
            return _("Interrupted")
        case Outcome.DONE if turn.effects:
            return summary(turn.effects)
        case Outcome.DONE:
            return _("Takes effect") if turn.took_effect else _("Done")
        case Outcome.REVOKED:
            return _("Revoked")
        case Outcome.LAPSED:
            return _("Lapsed")
    return ""


def details(action: Announcement) -> list[str]:
    parts = []
    if action.distance is not None:
        paces = ngettext("{count} pace", "{count} paces", action.distance)
        parts.append(paces.format(count=action.distance))
    if action.move:
        parts.append(_("movement manoeuvre"))
    parts += [_("free: {action}").format(action=free) for free in action.free]
    return [*parts, action.note] if action.note else parts


def name(fight: Fight, combatant: Id | None) -> str:
    return "" if combatant is None else fight.combatants[combatant].name


def _progress(action: Announcement, gathered: int) -> str:
    if action.kind is Kind.ATTACK:
        return _("aimed {rounds}").format(rounds=terms.rounds(gathered))
    if action.rounds is None:
        return _("{rounds} so far").format(rounds=terms.rounds(gathered))
    if action.rounds > 6:
        return f"{gathered}/{action.rounds}"
    return "●" * gathered + "○" * (action.rounds - gathered)
