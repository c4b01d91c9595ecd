"""The table of rounds: each combatant's turns, and what befell it outside them."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from ansage.history.step import Past
from ansage.language import _
from ansage.rules.events import (
    ActionAnnounced,
    ActionCarriedOut,
    ActionLapsed,
    ConditionMarked,
    Damaged,
    Event,
    Healed,
    Interrupted,
    Revoked,
    Skipped,
    StandingDeclared,
    Surprised,
)
from ansage.rules.evolve import unfold
from ansage.rules.state import Combatant, Fight, Turn, TurnEffect
from ansage.rules.values import Cause, Id, Outcome
from ansage.views.board import round_just_over
from ansage.wording import actions, effects, terms


class Cell(Struct, frozen=True):
    """One combatant in one round."""

    announced: str
    happened: str
    came_off: bool | None
    """None if it had no turn."""
    announced_in: int | None
    happened_in: int | None


def cells(past: Past) -> dict[tuple[int, Id], Cell]:
    """By round and combatant: what was announced, beside what happened and why."""
    announced_in: dict[tuple[int, Id], int] = {}
    happened_in: dict[tuple[int, Id], int] = {}
    losses: dict[tuple[int, Id], Cause] = {}
    for played in past.played():
        number = played.number
        for event, before, after in unfold(played.before, played.events):
            match event:
                case ActionAnnounced(who) | Skipped(who) | Surprised(who):
                    announced_in |= {(before.round, each): number for each in who}
                case ActionCarriedOut(who) | ActionLapsed(who) | Revoked(who):
                    happened_in |= {(before.round, each): number for each in who}
                case Interrupted(whom, cause):
                    losses[before.round, whom] = cause
                case Damaged() | StandingDeclared():
                    for combatant in before.cast:
                        if combatant.is_up and not after.combatants[combatant.id].is_up:
                            happened_in.setdefault((before.round, combatant.id), number)
    return {
        place: Cell(
            actions.announced(fight, combatant)
            if combatant.turn.announced_at or combatant.turn.surprised
            else "",
            _happened(fight, combatant, losses.get(place)),
            combatant.turn.came_off if combatant.turn.outcome else None,
            announced_in.get(place),
            happened_in.get(place),
        )
        for fight in _round_ends(past)
        for combatant in fight.cast
        if (place := (fight.round, combatant.id)) in announced_in or place in happened_in
    }


def out_of_turn(past: Past) -> dict[tuple[int, Id], list[tuple[int, str]]]:
    """By round and combatant: the GM's calls and recurring amounts, each with its step."""
    found: dict[tuple[int, Id], list[tuple[int, str]]] = {}
    last = past.last.fight.last_round
    for played in past.played():
        for event, before, _after in unfold(played.before, played.events):
            for whom, text in _told(event, before):
                place = (min(before.round, last), whom)
                found.setdefault(place, []).append((played.number, text))
    return found


def _round_ends(past: Past) -> list[Fight]:
    """Each round as it ended, the last one as it stands."""
    ends = [
        round_just_over(each.after)
        for each in past.played()
        if each.after.round > each.before.round
    ]
    last = past.last.fight
    return [*ends, last] if last.has_round_begun else ends


def _happened(fight: Fight, combatant: Combatant, loss: Cause | None) -> str:
    turn = combatant.turn
    parts = [_outcome(fight, turn)] if turn.outcome else []
    if turn.lapse:
        parts[0] += f": {terms.lapse(turn.lapse)}"
    if turn.delayed_to is not None:
        parts.append(_("delayed {old} → {new}").format(old=turn.rolled, new=turn.initiative))
    if loss and not turn.lapse:
        parts.append(_("lost what was sustained: {why}").format(why=terms.cause(loss)))
    if not combatant.is_up:
        parts.append(terms.standing(combatant.standing))
    return " · ".join(parts)


def _outcome(fight: Fight, turn: Turn) -> str:
    """It names the targets, unless the announcement beside it does."""
    announced = turn.target or (turn.announcement and turn.announcement.target)
    is_plain = all(effect.target in (announced, None) for effect in turn.effects)
    if is_plain or turn.interrupted or turn.outcome is not Outcome.DONE:
        return actions.outcome(turn)
    alike: dict[TurnEffect, list[Id]] = {}
    for effect in turn.effects:
        whom = alike.setdefault(replace(effect, target=None, absorbed=0), [])
        whom += [] if effect.target is None else [effect.target]
    return "; ".join(
        ": ".join(filter(None, (terms.who(fight.each(tuple(whom))), effects.summary((effect,)))))
        for effect, whom in alike.items()
    )


def _told(event: Event, before: Fight) -> Iterator[tuple[Id, str]]:
    if isinstance(event, Damaged | Healed | ConditionMarked) and not event.in_turn:
        author = before.find(event.by)
        source = author.name if author else ""
        if isinstance(event, ConditionMarked):
            text = event.text
        else:
            text = f"{'−' if isinstance(event, Damaged) else '+'}{event.amount}"
            source = event.condition or source
        yield event.whom, f"{text} ({source})" if source else text
