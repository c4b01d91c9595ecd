"""For the table of rounds: whom a turn affected, and what befell a combatant outside any turn."""

from collections.abc import Iterator

from msgspec.structs import replace

from ansage.history.past import Past
from ansage.rules.events import ConditionMarked, Damaged, Event, Healed
from ansage.rules.evolve import unfold
from ansage.rules.state import Fight, Turn, TurnEffect
from ansage.rules.values import Id, Outcome
from ansage.wording import actions, effects, terms


def outcome(fight: Fight, turn: Turn) -> str:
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
