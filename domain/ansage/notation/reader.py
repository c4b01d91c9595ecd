"""From a line to an order."""

import re
import unicodedata

from msgspec.structs import replace

from ansage.history import corrections, entries
from ansage.history.history import History
from ansage.history.refusals import IsARevision, NoFight, NotTheSameEntry
from ansage.language import _
from ansage.notation import arguments, names, who
from ansage.notation.keywords import VERBS, keyword, spoken_verbs
from ansage.notation.words import Unreadable, Words, brief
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
from ansage.rules.order import acting_rank
from ansage.rules.recall import actors
from ansage.rules.refusals import FightIsOver
from ansage.rules.state import Fight, ids
from ansage.rules.values import Id, Ids, Kind, Phase, Standing

LONGEST_LINE = 10_000
WITH_ACTORS = (*Kind, "roll", "first", "shout", "skip", "delay", "done", "hit", "revoke")
_LANGUAGE = re.compile(r'\((?:"((?:[^"]|"")*)"|([^)]*))\)\s*')


def is_blank(line: str) -> bool:
    return line.lstrip()[:1] in ("", "#")


def read(line: str, history: History) -> tuple[entries.Entry, bool]:
    """The entry, and whether the GM overrules objections to it."""
    if len(line) > LONGEST_LINE:
        raise Unreadable(_("A line can hold {most} characters at most.").format(most=LONGEST_LINE))
    words, overrule = _opened(unicodedata.normalize("NFC", line))
    named = who.take(words, history.fight)
    verb = _verb(words, named, history.fight)
    if verb != "fight" and not history.line:
        raise NoFight
    if verb in WITH_ACTORS and history.fight.phase is Phase.ENDED:
        raise FightIsOver
    entry: entries.Entry
    match verb:
        case "undo" | "redo":
            whole_round = bool(words.accept("round"))
            entry = entries.Undo(whole_round) if verb == "undo" else entries.Redo(whole_round)
        case "strike":
            entry = entries.Strike(words.number(_("the number of a step")))
        case "correct":
            step = words.number(_("the number of a step"))
            words, insists = _opened(words.rest())
            entry, overrule = _correction(step, words, history), overrule or insists
        case _:
            entry = _entry(verb, words, who.Who(history.fight, named))
    words.finish()
    return entry, overrule


def _opened(line: str) -> tuple[Words, bool]:
    line = line.strip()
    return Words(line.removeprefix("!")), line.startswith("!")


def _verb(words: Words, named: list[names.Named], fight: Fight) -> str:
    word = words.take(_("a verb, such as attack, hit or delay"))
    stem, sign, total = word.text.partition("=")
    if sign and not word.is_quoted and keyword(stem) == "roll":
        word = replace(word, text=stem, end=word.end - len(sign + total))
        words.pass_over(word)
    if word.keyword is None or word.keyword not in VERBS:
        from difflib import get_close_matches

        near = get_close_matches(word.text.casefold(), spoken_verbs(), n=1)
        if near and not names.matches(fight, word.text):
            message = _("“{word}” is no verb of the notation. Did you mean “{verb}”?")
        else:
            message = _("“{word}” is no verb of the notation. A name in front needs a colon.")
        raise Unreadable(message.format(word=brief(word.text), verb="".join(near)))
    if named and word.keyword not in WITH_ACTORS:
        message = _("“{word}” is the GM's own call and takes no name in front.")
        raise Unreadable(message.format(word=word.text))
    return word.keyword


def _correction(step: int, words: Words, history: History) -> entries.Correct:
    """The line is read as of its step, with the names as they are corrected by now."""
    past = history.past()
    if revision := past.step(step).revision:
        raise IsARevision(step, revision.step)
    before = past.before(step)
    entered = [each for each in corrections.entered(past, step) if isinstance(each, Command)]
    corrected: Ids = tuple(combatant for each in entered for combatant in actors(each))
    named = who.take(words, before)
    verb = _verb(words, named, before)
    if verb in ("undo", "redo", "strike", "correct"):
        raise NotTheSameEntry(step)
    return entries.Correct(step, _entry(verb, words, who.Who(before, named, corrected)))


def _entry(verb: str, words: Words, by: who.Who) -> Command | entries.Begin:
    if verb == "fight":
        return entries.Begin(words.rest())
    return _move(verb, words, by) if verb in WITH_ACTORS else _call(verb, words, by.fight)


def _move(verb: str, words: Words, by: who.Who) -> Command:
    fight = by.fight
    match verb:
        case "roll" if words.peek() is None:
            return Roll(by.rolling() if by.named else ())
        case "roll" if words.accept_sign("="):
            return Roll(by.rolling(), total=words.number(_("the total")))
        case "roll":
            return Roll(by.rolling(), die=words.number(_("the result of the die")))
        case "first":
            return PutFirst(by.acting())
        case "shout":
            return _shout(by.speaker(), words.rest())
        case "skip":
            return Skip(by.announcing())
        case "delay" if words.accept("after"):
            members, delaying = names.take(words, fight).members, by.acting()
            others = [
                combatant
                for combatant in members
                if combatant.takes_part and combatant.id not in delaying
            ]
            return DelayAfter(delaying, max(others or members, key=acting_rank).id)
        case "delay":
            return Delay(by.acting(), words.number(_("the initiative to delay to")))
        case "done" | "hit":
            damage = words.number(_("the damage")) if verb == "hit" else None
            target = arguments.target(words, fight) if words.peek() else None
            return CarryOut(by.acting(), target, damage)
        case "revoke":
            return Revoke(by.acting())
    return Announce(by.announcing(), arguments.announcement(Kind(verb), words, fight))


def _shout(speaker: Id, text: str) -> Shout:
    found = _LANGUAGE.match(text)
    if found is None:
        return Shout(speaker, text)
    language = found[2] if found[1] is None else found[1].replace('""', '"')
    return Shout(speaker, text[found.end() :], language)


def _call(verb: str, words: Words, fight: Fight) -> Command:
    match verb:
        case "add":
            return arguments.join(words)
        case "rule":
            name, value = words.take(_("the house rule")).text, words.take(_("its value")).text
            return SetHouseRule(keyword(name) or brief(name), keyword(value) or brief(value))
        case "damage":
            return Damage(
                names.take(words, fight, leave=1).single().id, words.number(_("the damage"))
            )
        case "heal":
            return Heal(
                names.take(words, fight, leave=1).single().id, words.number(_("the hit points"))
            )
        case "interrupt":
            return Interrupt(names.take(words, fight).single().id)
        case "down" | "up":
            each = (named.single() for named in names.take_several(words, fight))
            return Declare(ids(each), Standing(verb))
        case "leave":
            return Declare(_several(words, fight), Standing.GONE)
        case "hide":
            return Hide(_several(words, fight))
        case "reveal":
            return Reveal(_several(words, fight))
        case "mark" | "unmark":
            whom = names.take(words, fight, leave=1).single().id
            text = words.take(_("the condition")).text
            if verb == "unmark":
                return Unmark(whom, text)
            lasts = words.accept("rounds")
            return Mark(whom, text, words.number(_("the number of rounds")) if lasts else None)
        case "note":
            return Note(words.rest())
        case "annotate":
            about = words.number(_("the number of a step"))
            return Note(words.rest(), about)
        case "end":
            return End()
    raise NotImplementedError(verb)


def _several(words: Words, fight: Fight) -> Ids:
    return ids(
        combatant for named in names.take_several(words, fight) for combatant in named.members
    )
