"""From a command to the line that reads back as it."""

from collections.abc import Sequence

from ansage.history.entries import Begin
from ansage.notation.effects import DONE
from ansage.notation.line import Speller
from ansage.notation.verbs import VERBS
from ansage.notation.words import in_quotes, quoted
from ansage.rules.command import Command
from ansage.rules.initiative import PutFirst, Roll
from ansage.rules.state import Fight


def write(command: Command | Begin, fight: Fight, corrects: Sequence[Command] = ()) -> str:
    verb, spell = next(verb for verb in VERBS if verb.writes(command)), Speller(fight, corrects)
    words = (verb.keyword, *verb.write(command, spell))
    said = " ".join(str(word) for word in words if word not in (None, ""))
    if said.startswith(f"{DONE} ;"):
        said = said.replace(" ;", ";", 1)
    who = command.actors if isinstance(command, Command) else ()
    if isinstance(command, Roll | PutFirst):
        # These hold for a member's whole slot, and one name keeps the line short.
        who = tuple(sorted({each.slot: each.id for each in fight.each(who[::-1])}.values()))
    return f"{spell.names(who, _in_front)}: {said}" if who else said


def _in_front(name: str) -> str:
    """Before the colon, spaces need no quotes, but a name that begins like a verb does."""
    parts = name.split()
    is_verb = any(verb.keyword.matches(parts[0]) for verb in VERBS)
    return in_quotes(name) if is_verb or any(quoted(part) != part for part in parts) else name
