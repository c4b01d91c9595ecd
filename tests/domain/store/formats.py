"""What is kept beside the fixture of a format version, as the code of today gives it."""

import enum
import json
import types
import typing

import msgspec

from ansage import Campaign
from ansage.exporting.as_json import board_json, roster_json
from ansage.rules.events import Event
from ansage.views.board import board

# What the manual promises of `show --json`. Keys may be added to that, so only these are compared.
_BOARD = ("fight", "round", "phase", "step", "current", "announce_order", "act_order")
_COMBATANT = ("state", "hp", "rolled", "initiative", "stance", "action", "outcome", "sustained")
_PROFILE = ("name", "base", "hp", "player", "hidden", "languages", "wounds")
_LISTED = ("number", "title", "begun_at", "round")
_RULES = ("delay_floor", "die", "reroll", "shout_words", "reach", "damage_interrupts", "retarget")
_TRAITS = ("armour", "extra_hp", "side", "alias", "notes")
_CONDITION = ("text", "last_round", "until", "damage", "heal", "secret")


def state(path):
    with Campaign(path, writable=False) as campaign:
        found = {
            "open": campaign.number,
            "listed": [_listed(each) for each in campaign.fights()],
            "roster": [_picked(each, _PROFILE) for each in campaign.roster.entries()],
            "fights": [_fight(campaign.read_fight(each.number)) for each in campaign.fights()],
        }
    return json.loads(json.dumps(found))


def state_since_format_2(path):
    """What format 1 could not hold."""
    with Campaign(path, writable=False) as campaign:
        found = {
            "deleted": [each.number for each in campaign.fights(deleted=True)],
            "roster": [_picked(each, _TRAITS) for each in campaign.roster.entries()],
            "party": [
                _figure(each.hero) | {"retired": each.is_retired}
                for each in campaign.party.members()
            ],
            "fights": [],
        }
        for listed in campaign.fights():
            campaign.open_fight(listed.number)
            fight = campaign.history.fight
            variations = {
                e.variation: campaign.read_fight(e.number, e.variation)
                for e in campaign.variations(listed.number)
            }
            found["fights"].append(
                {
                    "enemy_wounds": fight.rules.enemy_wounds,
                    "cast": [_figure(each) for each in fight.cast],
                    "variations": {number: _fight(each) for number, each in variations.items()},
                }
            )
    return json.loads(json.dumps(found))


def state_since_format_3(path):
    """Heroes' ids and the campaign's own undo, and each board with its dice and its plan."""
    with Campaign(path, writable=False) as campaign:
        found = {
            "heroes": msgspec.to_builtins([each.hero for each in campaign.party.members()]),
            "roster": roster_json(campaign.roster.entries()),
            "rules": campaign.rules.values,
            "changes": [campaign.changes.head, len(campaign.changes.line)],
            "boards": [board_json(board(campaign.read_fight(e.number))) for e in campaign.fights()],
        }
    return json.loads(json.dumps(found))


def holds(today, released):
    """JSON may gain keys."""
    if isinstance(released, dict):
        return all(key in today and holds(today[key], released[key]) for key in released)
    if isinstance(released, list):
        return len(today) == len(released) and all(map(holds, today, released))
    return today == released


def shape(kind):
    """A type with every name, default and enum value that is stored for it."""
    if isinstance(kind, typing.NewType):
        return shape(kind.__supertype__)
    if isinstance(kind, msgspec.StructMeta):
        hints = typing.get_type_hints(kind)
        return {
            field.name + _default(field): shape(hints[field.name])
            for field in msgspec.structs.fields(kind)
        }
    if typing.get_origin(kind) is typing.Literal:
        return "|".join(sorted(typing.get_args(kind)))
    if typing.get_origin(kind) is tuple:
        return [shape(typing.get_args(kind)[0])]
    if typing.get_origin(kind) is dict:
        return {"any name": shape(typing.get_args(kind)[1])}
    if typing.get_origin(kind) in (types.UnionType, typing.Union):
        options = typing.get_args(kind)
        # The events in a correction carry their own versioned names.
        if kind == Event:
            return "event"
        return " or ".join(str(shape(each)) for each in options)
    if issubclass(kind, enum.Enum):
        return "|".join(sorted(each.value for each in kind))
    return "null" if kind is types.NoneType else kind.__name__


def extends(today, recorded):
    """Whether a shape is the recorded one, but for added words and fields with a default."""
    if isinstance(recorded, dict):
        kept = all(name in today and extends(today[name], recorded[name]) for name in recorded)
        return kept and all("=" in name for name in today.keys() - recorded.keys())
    if isinstance(recorded, list):
        return extends(today[0], recorded[0])
    return set(recorded.split("|")) <= set(today.split("|"))


def _listed(entry):
    progress = {"is_under_way": entry.state != "prepared", "has_ended": entry.state == "ended"}
    return _picked(entry, _LISTED) | progress


def _picked(value, names):
    return {name: getattr(value, name) for name in names}


def _figure(figure):
    conditions = [
        {name: getattr(each, name, None) for name in _CONDITION} for each in figure.conditions
    ]
    return _picked(figure.profile, _PROFILE + _TRAITS) | {
        "left": figure.hp,
        "conditions": conditions,
    }


def _default(field):
    return "" if field.default is msgspec.NODEFAULT else f"={json.dumps(field.default)}"


def _fight(history):
    seen = board_json(board(history))
    return {
        **{key: seen[key] for key in _BOARD},
        "redo": len(history.line) - history.head.number,
        "rules": _picked(history.fight.rules, _RULES),
        "combatants": {
            name: {key: combatant[key] for key in (*_COMBATANT, "conditions")}
            for name, combatant in seen["combatants"].items()
        },
    }
