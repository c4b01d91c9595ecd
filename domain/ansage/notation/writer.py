"""From a command to the line that reads back as it."""

from collections.abc import Callable, Iterator
from typing import assert_never

from ansage.history.entries import Begin
from ansage.notation import names
from ansage.notation.words import in_quotes, quoted
from ansage.rules.commands import (
    Announce,
    CarryOut,
    Command,
    Damage,
    Declare,
    Delay,
    DelayAfter,
    End,
    Heal,
    Hide,
    Interrupt,
    Join,
    Mark,
    Note,
    PutFirst,
    Reveal,
    Revoke,
    Roll,
    SetHouseRule,
    Shout,
    Skip,
    Unmark,
)
from ansage.rules.recall import actors
from ansage.rules.state import Fight
from ansage.rules.values import Announcement, Id, Ids, Stance, Standing

_MOST_NAMED = 8


def write(command: Command | Begin, fight: Fight) -> str:
    if isinstance(command, Begin):
        return f"fight {command.title}".rstrip()
    verb = " ".join(str(word) for word in _words(command, fight) if word not in (None, ""))
    who = actors(command)
    if not who or isinstance(command, Declare | Hide | Reveal):
        return verb
    if isinstance(command, Roll | PutFirst):
        # These hold for a member's whole slot, and one name keeps the line short.
        who = tuple(
            sorted({combatant.slot: combatant.id for combatant in fight.each(who[::-1])}.values())
        )
    return f"{_row(who, fight, _in_front)}: {verb}"


def _words(command: Command, fight: Fight) -> tuple[object, ...]:
    def name(combatant: Id | None) -> str | None:
        return None if combatant is None else quoted(fight.combatants[combatant].name)

    def several(who: Ids) -> str:
        return _row(who, fight, quoted)

    match command:
        case SetHouseRule(rule, value):
            return ("rule", rule, value)
        case Join():
            return tuple(_join(command))
        case Roll(_, die, total):
            return ("roll", die if total is None else f"={total}")
        case PutFirst():
            return ("first",)
        case Shout(_, text, language):
            return ("shout", _language(language, text), text)
        case Announce(_, action):
            return tuple(_announcement(action, name(action.target)))
        case Skip():
            return ("skip",)
        case Delay(_, to):
            return ("delay", to)
        case DelayAfter(_, other):
            return ("delay after", name(other))
        case CarryOut(_, target, damage):
            return ("done" if damage is None else f"hit {damage}", name(target))
        case Revoke():
            return ("revoke",)
        case Damage(whom, amount):
            return ("damage", name(whom), amount)
        case Heal(whom, amount):
            return ("heal", name(whom), amount)
        case Interrupt(whom):
            return ("interrupt", name(whom))
        case Declare(who, standing):
            return ("leave" if standing is Standing.GONE else standing, several(who))
        case Hide(who):
            return ("hide", several(who))
        case Reveal(who):
            return ("reveal", several(who))
        case Mark(whom, text, rounds):
            return (
                "mark",
                name(whom),
                _condition(text, whom, fight),
                rounds and f"rounds {rounds}",
            )
        case Unmark(whom, text):
            return ("unmark", name(whom), quoted(text))
        case Note(text, about):
            return ("note" if about is None else f"annotate {about}", text)
        case End():
            return ("end",)
        case _:
            assert_never(command)


def _join(command: Join) -> Iterator[object]:
    profile = command.profile
    yield from ("add", quoted(profile.name), profile.base)
    if command.members:
        yield f"x{command.members}"
    if profile.hp is not None:
        yield (
            f"hp {profile.hp - profile.wounds}/{profile.hp}"
            if profile.wounds
            else f"hp {profile.hp}"
        )
    yield from (trait for trait in ("player", "hidden") if getattr(profile, trait))
    if profile.languages:
        yield f"speaks {','.join(map(quoted, profile.languages))}"


def _announcement(action: Announcement, target: str | None) -> Iterator[object]:
    yield action.kind
    if action.kind.has_target:
        yield target or "?"
    if action.kind.is_described:
        yield quoted(action.what)
    yield from (flag for flag in ("ranged", "move") if getattr(action, flag))
    if action.distance is not None:
        yield f"distance {action.distance}"
    if action.rounds is not None:
        yield f"rounds {action.rounds}"
    if action.stance is not Stance.NORMAL:
        yield action.stance
    yield from (f"free {quoted(free)}" for free in action.free)
    if action.note:
        yield f"note {quoted(action.note)}"


def _language(language: str, text: str) -> str:
    if ")" in language or '"' in language:
        return f"({in_quotes(language)})"
    return f"({language})" if language or text.startswith("(") else ""


def _condition(text: str, whom: Id, fight: Fight) -> str:
    """In quotes where it could be read as part of the name before it, as in `Wolf 2`."""
    reads_as_name = names.matches(fight, fight.combatants[whom].name + text)
    return in_quotes(text) if reads_as_name else quoted(text)


def _row(who: Ids, fight: Fight, spell: Callable[[str], str]) -> str:
    """A crowd is counted on ("Rat 1, 2, 3"), or its names would outgrow a line."""
    parts, group = [], None
    for combatant in fight.each(who):
        number = str(combatant.number)
        counts_on = len(who) > _MOST_NAMED and combatant.group and combatant.group == group
        parts.append(
            number if counts_on and not names.exactly(fight, number) else spell(combatant.name)
        )
        group = combatant.group
    return ", ".join(parts)


def _in_front(name: str) -> str:
    """Before the colon, spaces need no quotes."""
    return name if all(quoted(part) == part for part in name.split()) else quoted(name)
