"""What was announced or gathered and came to nothing."""

from collections.abc import Iterator
from functools import partial

from ansage.chronicle.beat import Beat, Role, single
from ansage.language import _, ngettext
from ansage.rules.events import Interrupted
from ansage.rules.state import Combatant, Fight
from ansage.rules.values import Announcement, Cause, Kind, Lapse
from ansage.wording import actions, terms


def lapsed(fight: Fight, combatant: Combatant, reason: Lapse) -> Iterator[Beat]:
    # An interruption was told when it happened.
    if reason is not Lapse.INTERRUPTED:
        action = combatant.turn.announcement
        yield Beat(
            (combatant,), partial(_lapse, action, reason), _facts(fight, action), role=Role.TURN
        )


def revoked(fight: Fight, combatant: Combatant) -> Beat:
    action = combatant.turn.announcement
    return Beat((combatant,), partial(_revoke, action), _facts(fight, action), role=Role.TURN)


def lost(combatant: Combatant, event: Interrupted) -> Iterator[Beat]:
    action = combatant.at_stake
    if action is None:
        return
    is_aim = action.kind is Kind.AIM
    if event.cause in (Cause.OTHER_ACTION, Cause.REVOKED):
        text = _("{who} gives up the aim.") if is_aim else _("{who} gives up {what}.")
    elif event.cause in (Cause.FELL, Cause.LAPSED):
        text = _("{who} has aimed in vain.") if is_aim else _("{who} will not finish {what}.")
    elif not event.rounds:
        text = (
            _("{who} is interrupted before taking aim.")
            if is_aim
            else _("{who} is interrupted, and {what} comes to nothing.")
        )
    else:
        text = (
            _("{who} is interrupted and loses {rounds} of aiming.")
            if is_aim
            else _("{who} is interrupted and loses {what} after {rounds}.")
        )
    yield single(combatant, text, what=action.what, rounds=terms.rounds(event.rounds))


def _facts(fight: Fight, action: Announcement | None) -> dict[str, object]:
    return {"target": actions.name(fight, action.target), "what": action.what} if action else {}


def _lapse(action: Announcement | None, reason: Lapse, count: int) -> str:
    if action is None or action.target is None:
        return ngettext("{who} misses the moment.", "{who} miss the moment.", count)
    if reason is Lapse.TARGET_GONE:
        return ngettext(
            "{who} was after {target}, who is gone by now.",
            "{who} were after {target}, who is gone by now.",
            count,
        )
    if action.ranged:
        return ngettext(
            "{who} had a shot ready for {target}, who is already down.",
            "{who} had shots ready for {target}, who is already down.",
            count,
        )
    return ngettext(
        "{who} comes too late: {target} is already down.",
        "{who} come too late: {target} is already down.",
        count,
    )


def _revoke(action: Announcement | None, count: int) -> str:
    if action and action.kind is Kind.ATTACK and action.target:
        return ngettext(
            "{who} meant to attack {target}, but thinks better of it.",
            "{who} meant to attack {target}, but think better of it.",
            count,
        )
    if action and action.what:
        return ngettext(
            "{who} announced “{what}”, but thinks better of it.",
            "{who} announced “{what}”, but think better of it.",
            count,
        )
    return ngettext(
        "{who} has second thoughts and lets the turn go.",
        "{who} have second thoughts and let the turn go.",
        count,
    )
