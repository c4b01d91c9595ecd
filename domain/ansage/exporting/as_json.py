"""The board, the log, the fights and the roster as JSON, which is the same in every language."""

from collections.abc import Iterable, Sequence
from typing import Any, TypeAlias

from msgspec import Struct
from msgspec.structs import asdict

from ansage.campaign import Campaign
from ansage.campaign.fights import day_of
from ansage.history.history import History
from ansage.history.records import StepInserted
from ansage.history.step import Step
from ansage.rules import order
from ansage.rules.abilities import Ability, Counter
from ansage.rules.events import Event, FightStarted, RoundBegan, Shouted, TraitsSet
from ansage.rules.evolve import evolve, recurring
from ansage.rules.numbers import attack_number, dodge_number
from ansage.rules.profile import Profile
from ansage.rules.state import Combatant, Fight, names
from ansage.rules.turn import ThrownBlow, TurnEffect
from ansage.rules.values import Id, names_combatants
from ansage.store.streams import IndexEntry
from ansage.store.topics import type_name
from ansage.views.board import Board, board
from ansage.views.scenes import scenes
from ansage.views.secrets.public import PublicFight
from ansage.views.threats import attackers
from ansage.wording.traits import IN_ROSTER, TRAIT_WORDS

Json: TypeAlias = dict[str, Any]

_BOOKKEEPING = ("group", "numbers", "hero", "heroes", "stood", "slots")


def show(campaign: Campaign, *, players: bool = False) -> Json:
    """The open fight, as `ansage show --json` prints it."""
    history = campaign.for_players() if players else campaign.history
    return board_json(board(history, history.head, players=players))


def board_json(seen: Board) -> Json:
    fight, foes = seen.fight, attackers(seen.fight)
    cues = [{"text": each.given.text, "due": each.is_due} for each in fight.cues]
    return {
        "fight": fight.title,
        "round": fight.round,
        "phase": fight.phase.value,
        **({} if seen.step is None else {"step": seen.step}),
        "current": list(names(fight.each(seen.current))),
        "announce_order": list(names(order.announce_order(fight))),
        "act_order": list(names(order.act_order(fight))),
        "combatants": {each.name: _combatant(fight, each, foes) for each in fight.everyone},
        "shouts": [_shout(fight, shout) for _at, shout in fight.shouts],
        **({} if isinstance(fight, PublicFight) else {"cues": cues}),
    }


def log_json(history: History, *, players: bool = False) -> list[Json]:
    """For the GM the steps as entered; for players what they may know, as corrected."""
    if players:
        told = scenes(history.past(), players=True)
        return [{"round": each.round, "events": _events(each.events, each.before)} for each in told]
    return [
        {"step": each.number, "round": each.round, "at": each.at, "events": _entered(history, each)}
        for each in history.in_play
    ]


def fights_json(fights: Iterable[IndexEntry]) -> list[Json]:
    shown = ("number", "title", "state", "rounds")
    return [
        {key: getattr(each, key) for key in shown} | {"date": str(day_of(each))} for each in fights
    ]


def roster_json(entries: Iterable[Profile]) -> list[Json]:
    return [
        {words.trait.field: _as_json(words.trait.of(entry)) for words in IN_ROSTER}
        | {"abilities": _by_name(entry.abilities), "counters": _by_name(entry.counters)}
        | {"hp_dice": entry.hp_dice or None}
        for entry in entries
    ]


def _combatant(fight: Fight, combatant: Combatant, foes: dict[Id, list[Combatant]]) -> Json:
    turn, action = combatant.turn, combatant.turn.announcement
    said = action and _facts(action, fight)
    return {
        "state": combatant.standing.value,
        "hp": combatant.hp,
        **{
            words.json_key: _as_json(words.trait.of(combatant.profile))
            for words in TRAIT_WORDS
            if words.json_key
        },
        **({"hidden": True} if combatant.hidden else {}),
        "rolled": turn.rolled,
        "initiative": turn.initiative,
        "floor": fight.floor(combatant),
        "stance": turn.stance.value,
        "attack": attack_number(fight, combatant).total,
        "dodge": dodge_number(combatant).total,
        "action": said and {"kind": said["kind"], "target": said["target"]},
        "announcement": said,
        "outcome": turn.outcome and turn.outcome.value,
        "sustained": combatant.rounds_sustained,
        "extra_hp": combatant.extra_hp,
        "side": combatant.side,
        "surprised": turn.surprised,
        "threatened_by": list(names(foes.get(combatant.id, ()))),
        "effects": [_effect(fight, each) for each in turn.effects],
        "conditions": [each.text for each in combatant.conditions],
        "abilities": _by_name(combatant.profile.abilities),
        "counters": _by_name(combatant.profile.counters),
        "throws": [_throw(each) for each in turn.throws],
        "guarded_by": list(names(fight.guards(combatant.id))),
    }


def _by_name(kept: Iterable[Ability | Counter]) -> Json:
    return {each.name: _options(each) for each in kept}


def _options(kept: Ability | Counter) -> Json:
    if isinstance(kept, Counter):
        return {"left": kept.left, "max": kept.most}
    return {name: _as_json(value) for name, value in asdict(kept).items() if name != "name"}


def _throw(thrown: ThrownBlow) -> Json:
    return {
        "dice": list(thrown.blow.dice) or None,
        "successes": thrown.successes,
        "dodge_dice": list(thrown.blow.dodge) or None,
        "dodge_successes": thrown.dodge_successes,
        "damage": thrown.amount,
        "hits": thrown.hits,
    }


def _effect(fight: Fight, effect: TurnEffect) -> Json:
    target = fight.find(effect.target)
    said = {"kind": effect.kind.value, "target": target and target.name, "amount": effect.amount}
    return said | {"text": effect.text} if effect.text else said


def _shout(fight: Fight, shout: Shouted) -> Json:
    said = _facts(shout, fight)
    return {key: said[key] for key in ("by", "text", "language", "words", "may_react")}


def _entered(history: History, step: Step) -> list[Json]:
    if (revision := step.revision) is None:
        return _events(step.events, history.before(step))
    past = history.past_until(step)
    then = past.before(step.number if isinstance(revision, StepInserted) else revision.step)
    revised = _events(revision.events, then)
    opening = {"type": type_name(revision), "step": revision.step, "events": revised}
    return [opening, *_events(step.events, past.after(step.number - 1))]


def _events(events: Sequence[Event], fight: Fight) -> list[Json]:
    told = []
    for event in events:
        before, fight = fight, evolve(fight, event)
        # A change of name is about whoever had the old one.
        facts = _facts(event, before if isinstance(event, TraitsSet) else fight)
        if isinstance(event, FightStarted):
            facts["rules"] = asdict(fight.rules)
        elif isinstance(event, RoundBegan):
            facts["recurring"] = _events(list(recurring(before)), before)
        told.append({"type": type_name(event), **facts})
    return told


def _facts(record: Struct, fight: Fight) -> Json:
    """Names in place of ids, and null for text that is not set."""

    def spelled(value: Any, *, is_id: bool) -> Any:
        if isinstance(value, Struct):
            return _facts(value, fight)
        if isinstance(value, dict):
            return {name: spelled(v, is_id=False) if v else v for name, v in value.items()}
        if isinstance(value, tuple):
            return [spelled(each, is_id=is_id) for each in value]
        return fight.combatants[value].name if is_id and value else _as_json(value)

    return {
        name: spelled(value, is_id=names_combatants(type(record), name))
        for name, value in asdict(record).items()
        if name not in _BOOKKEEPING
    }


def _as_json(value: object) -> object:
    return list(value) if isinstance(value, tuple) else None if value == "" else value
