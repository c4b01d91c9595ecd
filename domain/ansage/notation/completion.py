"""What could come next in a line that is being typed."""

import re
from contextlib import suppress

from ansage.notation import arguments, names, who
from ansage.notation.keywords import VERBS, spoken
from ansage.notation.reader import LONGEST_LINE, WITH_ACTORS
from ansage.notation.words import QUOTES, Unreadable, Words, quoted
from ansage.rules import house_rules
from ansage.rules.limits import key
from ansage.rules.state import Fight
from ansage.rules.values import Kind, Stance

_NAME_FIRST = (
    *("attack", "approach", "aim", "done", "damage", "heal", "interrupt"),
    *("down", "up", "leave", "hide", "reveal", "mark", "unmark"),
)


def complete(typed: str, fight: Fight) -> tuple[str, list[str]]:
    """The line without the word being typed, and the words that may replace that one."""
    if len(typed) > LONGEST_LINE:
        return typed, []
    begun = re.split(r"[\s:,!]", typed)[-1]
    head = typed.removesuffix(begun)
    with suppress(Unreadable):
        offered = _offered(Words(head.lstrip(" !")), fight)
        wanted = key(begun.lstrip(QUOTES))
        fitting = [word for word in offered if key(word.strip('"')).startswith(wanted)]
        # A name typed short, as in "gob2", completes as it would be read.
        short = (_as_word(each.name) for each in names.matches(fight, begun))
        return head, fitting or [w for name in short for w in (name, f"{name}:") if w in offered]
    return head, []


def _offered(words: Words, fight: Fight) -> list[str]:
    everyone = [
        _as_word(combatant.name)
        for combatant in sorted(fight.cast, key=lambda combatant: not combatant.is_up)
    ]
    named = who.take(words, fight)
    ahead = words.ahead(50)
    if not ahead:
        if named:
            return [spoken(verb) for verb in WITH_ACTORS]
        groups = dict.fromkeys(
            _as_word(combatant.profile.name) for combatant in fight.cast if combatant.group
        )
        return [*map(spoken, VERBS), *(f"{name}:" for name in (*groups, *everyone))]
    verb, given = ahead[0].keyword, [word.keyword or word.text for word in ahead[1:]]
    keywords: tuple[str, ...] = ()
    match verb, given:
        case _, [] if verb in _NAME_FIRST:
            return everyone
        case ("hit", [_]) | ("delay", ["after"]):
            return everyone
        case "unmark", [_]:
            conditions = names.find(fight, ahead[1].text).single().conditions
            return [quoted(each.text) for each in conditions]
        case "rule", [name]:
            keywords = house_rules.CHOICES.get(name, ())
        case "rule", []:
            keywords = house_rules.NAMES
        case "delay", []:
            keywords = ("after",)
        case "undo" | "redo", []:
            keywords = ("round",)
        case "mark", [_, _]:
            keywords = ("rounds",)
        case _, [*_, "hp" | "speaks" | "distance" | "rounds" | "free" | "note"]:
            pass
        case "add", [_, _, *_]:
            keywords = arguments.TRAITS
        case str(), _ if verb in tuple(Kind) and (given or verb == Kind.PASS):
            keywords = arguments.options(Kind(verb))
            if any(stance in given for stance in Stance):
                given += Stance
    return [spoken(word) for word in keywords if word not in given or word == "free"]


def _as_word(name: str) -> str:
    return quoted(name.replace(" ", ""))
