"""From a line to an entry, and what could come next in one that is being typed."""

import re
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from msgspec.structs import replace

from ansage.errors import AnsageError
from ansage.history import corrections
from ansage.history.entries import Begin, Entry, NoFight, NotInsertable, NotTheSameEntry
from ansage.history.history import History
from ansage.language import _
from ansage.notation import names
from ansage.notation.line import Heroes, Line, Verb, Who
from ansage.notation.verbs import ROLL, VERBS, verb_of
from ansage.notation.words import QUOTES, Unreadable, Word, Words, brief
from ansage.rules.command import Command, FightIsOver
from ansage.rules.joining import CallParty
from ansage.rules.limits import COMBATANTS, key
from ansage.rules.state import Fight
from ansage.rules.values import Ids, Phase, Refusal

LONGEST_LINE = 10_000


def is_blank(line: str) -> bool:
    return line.lstrip()[:1] in ("", "#")


def read(line: str, history: History, party: Heroes = tuple) -> tuple[Entry, bool]:
    """The entry, and whether the GM overrules objections to it."""
    if len(line) > LONGEST_LINE:
        raise Unreadable(_("A line can hold {most} characters at most.").format(most=LONGEST_LINE))
    line = unicodedata.normalize("NFC", line).strip()

    def reading(*, names_loosely: bool) -> tuple[Entry, bool]:
        words = Words(line, names_loosely=names_loosely)
        try:
            return read_words(words, history, party), words.overrules
        except Unreadable:
            # A name or a text may hold a ; without quotes, as long as no effect follows it.
            if ";" in line:
                with suppress(Unreadable):
                    words = Words(line, splits_effects=False, names_loosely=names_loosely)
                    return read_words(words, history, party), words.overrules
            raise

    # A line that can be read by the beginnings of its names never gets another meaning.
    with suppress(Unreadable):
        return reading(names_loosely=False)
    return reading(names_loosely=True)


def read_words(words: Words, history: History, party: Heroes = tuple) -> Entry:
    verb, line = _opening(words, history, history.fight, party=party)
    if Begin not in verb.entries and not history.line:
        raise NoFight
    works_after_the_end = any(getattr(each, "works_after_the_end", False) for each in verb.entries)
    if verb.has_actors and not works_after_the_end and history.fight.phase is Phase.ENDED:
        raise FightIsOver
    entry: Entry = verb.read(line)
    words.finish()
    return entry


def _read_in_place_of(words: Words, history: History, step: int) -> Command | Begin:
    past = history.past()
    if objection := corrections.objection_to_correcting(past, step):
        raise objection
    entered = corrections.with_dropped_marks(past, step)
    return _read_earlier(words, history, past.before(step), entered, NotTheSameEntry(number=step))


def _read_after(words: Words, history: History, step: int) -> Command | Begin:
    past = history.past()
    return _read_earlier(words, history, past.after(past.step(step).number), (), NotInsertable())


def _read_earlier(
    words: Words, history: History, then: Fight, corrects: Sequence[Command], otherwise: Refusal
) -> Command | Begin:
    """With the names of that time as corrected by now, or else with today's."""

    def reading(fight: Fight) -> Command | Begin:
        verb, line = _opening(words, history, fight, actors)
        if CallParty in verb.entries or not issubclass(verb.entries[0], Command | Begin):
            raise otherwise
        entry: Command | Begin = verb.read(replace(line, corrects=corrects))
        return entry

    now = history.fight.combatants
    todays = ((each, now[each.id]) for each in then.everyone)
    renamed = then.having(
        replace(old, name=new.name).with_profile(name=new.profile.name) for old, new in todays
    )
    # Naming a latecomer is refused later on, with that reason.
    joined = renamed.having(each for each in now.values() if each.id not in then.combatants)
    actors = tuple(actor for command in corrects for actor in command.actors)
    # `?:` credits nobody, where the step had an author.
    actors = () if words.accept_sign("?") else actors
    words.accept_sign(":")
    return words.first_readable(*(partial(reading, each) for each in (then, renamed, joined)))


def _opening(
    words: Words, history: History, fight: Fight, corrected: Ids = (), party: Heroes = tuple
) -> tuple[Verb[Any], Line]:
    """Reads `[!] [WHO:] VERB`."""
    words.accept_overruling()
    named = _actors(words, fight)
    verb = _verb(words, fight, is_after_name=bool(named))
    in_place_of = partial(_read_in_place_of, words, history)
    after = partial(_read_after, words, history)
    return verb, Line(words, fight, Who(fight, named, corrected), in_place_of, after, party)


def _actors(words: Words, fight: Fight) -> list[names.Named]:
    """Takes `WHO:` if the line has it. A colon in a title, note or shout is part of the text."""
    ahead = words.ahead(4 * COMBATANTS)
    colon = next((index for index, word in enumerate(ahead) if word.is_sign(":")), 0)
    typed = names.between_commas(ahead[:colon])
    if not typed or _is_text(ahead, colon, typed[0], fight):
        return []
    words.pass_over(ahead[colon])
    return names.find_several(fight, typed, loosely=words.names_loosely)


def _is_text(ahead: list[Word], colon: int, first_name: str, fight: Fight) -> bool:
    if (verb := verb_of(ahead[0])) is None:
        return False
    is_name = names.matches(fight, first_name) if colon == 1 else names.exactly(fight, first_name)
    if verb.is_text:
        return not is_name or not all(map(verb_of, ahead[colon + 1 : colon + 2]))
    return colon > 1 and not names.matches(fight, first_name)


def _verb(words: Words, fight: Fight, *, is_after_name: bool) -> Verb[Any]:
    if words.peek() is None:
        words.expected += (verb.keyword.spoken for verb in VERBS if verb.has_actors)
        if not is_after_name:
            words.expected += (*(verb.keyword.spoken for verb in VERBS), *names.in_front(fight))
    word = words.take(_("a verb, such as attack, hit or delay"))
    stem, sign, total = word.text.partition("=")
    if sign and not word.is_quoted and ROLL.matches(stem):
        word = replace(word, text=stem, end=word.end - len(sign + total))
        words.pass_over(word)
    if (verb := verb_of(word)) is None:
        raise _no_verb(word.text, fight)
    if is_after_name and not verb.has_actors:
        message = _("“{word}” is the GM's own call and takes no name in front.")
        raise Unreadable(message.format(word=word.text))
    return verb


def _no_verb(typed: str, fight: Fight) -> Unreadable:
    from difflib import get_close_matches

    forms = [form for verb in VERBS for form in verb.keyword.spoken_forms]
    near = get_close_matches(typed.casefold(), forms, n=1)
    if near and not names.matches(fight, typed):
        message = _("“{word}” is no verb of the notation. Did you mean “{verb}”?")
    else:
        message = _("“{word}” is no verb of the notation. A name in front needs a colon.")
    return Unreadable(message.format(word=brief(typed), verb="".join(near)))


def complete(typed: str, history: History, party: Heroes = tuple) -> tuple[str, list[str]]:
    """The line without the word being typed, and the words that may replace that one."""
    if len(typed) > LONGEST_LINE:
        return typed, []
    begun = re.split(r"[\s:,;!]", typed)[-1]
    words = Words(head := typed.removesuffix(begun), names_loosely=True)
    with suppress(AnsageError):
        read_words(words, history, party)
    offered, wanted = dict.fromkeys(words.expected), key(begun.lstrip(QUOTES))
    fitting = [word for word in offered if key(word.strip('"')).startswith(wanted)]
    # A name typed short, as in "gob2", completes as it would be read.
    short = (names.as_word(each.name) for each in names.matches(history.fight, begun, loosely=True))
    spelled_out = [word for name in short for word in (name, f"{name}:") if word in offered]
    return head, fitting or spelled_out
