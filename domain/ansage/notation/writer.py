"""From a command to the line that reads back as it."""

from collections.abc import Callable, Iterator
from typing import assert_never

from ansage.history.entries import Begin
from ansage.notation import names
from ansage.notation.words import in_quotes, quoted
from ansage.rules import commands as do
from ansage.rules.recall import actors
from ansage.rules.state import Fight
from ansage.rules.values import Announcement, Id, Ids, Stance, Standing

_MOST_NAMED = 8


def write(command: do.Command | Begin, fight: Fight) -> str:
    if isinstance(command, Begin):
        return f"fight {command.title}".rstrip()
    verb = " ".join(str(word) for word in _words(command, fight) if word not in (None, ""))
    who = actors(command)
    if not who or isinstance(command, do.Declare | do.Hide | do.Reveal):
        return verb
    if isinstance(command, do.Roll | do.PutFirst):
        # These hold for a member's whole slot, and one name keeps the line short.
        who = tuple(sorted({one.slot: one.id for one in fight.each(who[::-1])}.values()))
    return f"{_row(who, fight, _in_front)}: {verb}"


def _words(command: do.Command, fight: Fight) -> tuple[object, ...]:
    def name(one: Id | None) -> str | None:
        return None if one is None else quoted(fight.combatants[one].name)

    def several(who: Ids) -> str:
        return _row(who, fight, quoted)

    match command:
        case do.SetHouseRule(rule, value):
            return ("rule", rule, value)
        case do.Join():
            return tuple(_join(command))
        case do.Roll(_, die, total):
            return ("roll", die if total is None else f"={total}")
        case do.PutFirst():
            return ("first",)
        case do.Shout(_, text, language):
            return ("shout", _language(language, text), text)
        case do.Announce(_, action):
            return tuple(_announcement(action, name(action.target)))
        case do.Skip():
            return ("skip",)
        case do.Delay(_, to):
            return ("delay", to)
        case do.DelayAfter(_, other):
            return ("delay after", name(other))
        case do.CarryOut(_, target, damage):
            return ("done" if damage is None else f"hit {damage}", name(target))
        case do.Revoke():
            return ("revoke",)
        case do.Damage(whom, amount):
            return ("damage", name(whom), amount)
        case do.Heal(whom, amount):
            return ("heal", name(whom), amount)
        case do.Interrupt(whom):
            return ("interrupt", name(whom))
        case do.Declare(who, standing):
            return ("leave" if standing is Standing.GONE else standing, several(who))
        case do.Hide(who):
            return ("hide", several(who))
        case do.Reveal(who):
            return ("reveal", several(who))
        case do.Mark(whom, text, rounds):
            return (
                "mark",
                name(whom),
                _condition(text, whom, fight),
                rounds and f"rounds {rounds}",
            )
        case do.Unmark(whom, text):
            return ("unmark", name(whom), quoted(text))
        case do.Note(text, about):
            return ("note" if about is None else f"annotate {about}", text)
        case do.End():
            return ("end",)
        case _:
            assert_never(command)


def _join(command: do.Join) -> Iterator[object]:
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
    for one in fight.each(who):
        number = str(one.number)
        counts_on = len(who) > _MOST_NAMED and one.group and one.group == group
        parts.append(number if counts_on and not names.exactly(fight, number) else spell(one.name))
        group = one.group
    return ", ".join(parts)


def _in_front(name: str) -> str:
    """Before the colon, spaces need no quotes."""
    return name if all(quoted(part) == part for part in name.split()) else quoted(name)
