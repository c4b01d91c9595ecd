"""An attack that hit or missed. The most striking detail of its announcement picks the words."""

from functools import partial

from msgspec.structs import replace

from ansage.chronicle.beat import Beat, Role, single
from ansage.chronicle.parts import Tone
from ansage.language import _, ngettext
from ansage.rules.events import Damaged, Missed
from ansage.rules.state import Combatant, Fight
from ansage.rules.values import Announcement, Id, Kind, Stance
from ansage.wording import actions, terms


def hit(
    fight: Fight, combatant: Combatant, event: Damaged, nth: int, *, falls: bool, is_stopped: bool
) -> Beat:
    """`fight` has the turn in it, and not yet the damage. `nth` varies the commonest sentences."""
    turn, victim = combatant.turn, fight.combatants[event.whom]
    action = turn.announcement
    amount = victim.loss(event)
    threatened = _threatened_by(victim) if is_stopped else None
    if not amount:
        text = _("{who} hits {whom}, but does no harm.")
    elif falls:
        text = _felling(combatant, action, threatened)
    else:
        text = _wounding(combatant, action, nth) or _usual_hit(nth)
    return replace(
        single(
            combatant,
            text,
            Tone.FALL if falls else Tone.PLAIN,
            whom=victim.name,
            amount=amount,
            rounds=terms.rounds(turn.rounds),
            other=actions.name(fight, threatened),
        ),
        how=action.note if action else "",
        role=Role.TURN,
    )


def missed(fight: Fight, event: Missed) -> Beat:
    actor = fight.combatants[event.by]
    action, facts = actor.turn.announcement, dict[str, object](whom=actions.name(fight, event.whom))
    wording = partial(_miss, event.whom is None, bool(action and action.ranged))
    return Beat((actor,), wording, facts, role=Role.TURN, how=action.note if action else "")


def _miss(is_open: bool, is_ranged: bool, count: int) -> str:
    if is_open:
        return ngettext("{who} misses.", "{who} miss.", count)
    if is_ranged:
        return ngettext(
            "{who} shoots at {whom} and misses.", "{who} shoot at {whom} and miss.", count
        )
    return ngettext("{who} misses {whom}.", "{who} miss {whom}.", count)


def _threatened_by(combatant: Combatant) -> Id | None:
    action = combatant.turn.announcement
    return (
        action.target
        if action and action.kind is Kind.ATTACK and not combatant.turn.acted_at
        else None
    )


def _felling(combatant: Combatant, action: Announcement | None, threatened: Id | None) -> str:
    if combatant.turn.rounds:
        return _("After {rounds} of aiming, {who} brings {whom} down with {amount} damage.")
    if threatened == combatant.id:
        return _("{who} is the quicker of the two and fells {whom} with {amount} damage.")
    if threatened:
        return _("{who} fells {whom} with {amount} damage, cutting short an attack on {other}.")
    if action and action.ranged:
        return _("{who} shoots {whom} down with {amount} damage.")
    if combatant.turn.stance is Stance.OFFENSIVE:
        return _("{who} holds nothing back and fells {whom} with {amount} damage.")
    return _("{who} brings {whom} down with {amount} damage.")


def _wounding(combatant: Combatant, action: Announcement | None, nth: int) -> str | None:
    if combatant.turn.rounds:
        return _("After {rounds} of aiming, {who} hits {whom} for {amount} damage.")
    match action:
        case Announcement(ranged=True):
            return _("A shot from {who} finds {whom} for {amount} damage.")
        case Announcement(move=True):
            return _("{who} rushes at {whom} and hits for {amount} damage.")
        case Announcement(stance=Stance.OFFENSIVE) if nth % 2:
            return _("{who} presses {whom} hard and hits for {amount} damage.")
        case Announcement(stance=Stance.OFFENSIVE):
            return _("Throwing caution aside, {who} hits {whom} for {amount} damage.")
        case Announcement(stance=Stance.DEFENSIVE):
            return _("Fighting warily, {who} hits {whom} for {amount} damage.")
    return None


def _usual_hit(nth: int) -> str:
    return (
        _("{who} hits {whom} for {amount} damage."),
        _("{who} goes for {whom} and deals {amount} damage."),
        _("{who} gets through to {whom} for {amount} damage."),
    )[nth % 3]
