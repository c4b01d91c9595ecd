"""A turn that did damage. Of all that was announced, the most striking detail picks the words."""

from collections.abc import Iterator

from msgspec.structs import replace

from ansage.chronicle import incidents, turns
from ansage.chronicle.beat import Beat, single
from ansage.chronicle.parts import Tone
from ansage.language import _
from ansage.rules.actions import Announcement, Kind
from ansage.rules.events import ActionCarriedOut, Damaged
from ansage.rules.state import Combatant, Fight
from ansage.rules.values import Id, Stance
from ansage.wording import actions, terms


def hit(
    fight: Fight, combatant: Combatant, event: Damaged, nth: int, *, falls: bool, is_stopped: bool
) -> Iterator[Beat]:
    """`fight` has the turn in it, and not yet the damage. `nth` varies the commonest sentences."""
    turn, victim = combatant.turn, fight.combatants[event.whom]
    action = turn.announcement
    if action and action.kind is not Kind.ATTACK:
        deed = ActionCarriedOut((combatant.id,), turn.target, turn.rounds, turn.took_effect)
        yield from turns.done(fight, combatant, deed)
        yield incidents.wounded(victim, event.amount, falls=falls)
        return
    threatened = _threatened_by(victim) if is_stopped else None
    if not event.amount:
        text = _("{who} hits {whom}, but does no harm.")
    elif falls:
        text = _felling(combatant, action, threatened)
    else:
        text = _wounding(combatant, action, nth) or _usual_hit(nth)
    yield replace(
        single(
            combatant,
            text,
            Tone.FALL if falls else Tone.PLAIN,
            whom=victim.name,
            amount=event.amount,
            rounds=terms.rounds(turn.rounds),
            other=actions.name(fight, threatened),
        ),
        how=action.note if action else "",
    )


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
