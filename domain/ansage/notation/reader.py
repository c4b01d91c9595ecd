"""From a line to an order."""

import re
import unicodedata

from msgspec.structs import replace

from ansage.history import corrections, entries
from ansage.history import refusals as no
from ansage.history.history import History
from ansage.language import _
from ansage.notation import arguments, names, who
from ansage.notation.keywords import VERBS, keyword, spoken_verbs
from ansage.notation.words import Unreadable, Words, brief
from ansage.rules import commands as do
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


def read(line: str, history: History) -> tuple[entries.Order, bool]:
    """The entry, and whether the GM overrules objections to it."""
    if len(line) > LONGEST_LINE:
        raise Unreadable(_("A line can hold {most} characters at most.").format(most=LONGEST_LINE))
    words, overrule = _opened(unicodedata.normalize("NFC", line))
    named = who.take(words, history.fight)
    verb = _verb(words, named, history.fight)
    if verb != "fight" and not history.line:
        raise no.NoFight
    if verb in WITH_ACTORS and history.fight.phase is Phase.ENDED:
        raise FightIsOver
    order: entries.Order
    match verb:
        case "undo" | "redo":
            whole_round = bool(words.accept("round"))
            order = entries.Undo(whole_round) if verb == "undo" else entries.Redo(whole_round)
        case "strike":
            order = entries.Strike(words.number(_("the number of a step")))
        case "correct":
            step = words.number(_("the number of a step"))
            words, insists = _opened(words.rest())
            order, overrule = _correction(step, words, history), overrule or insists
        case _:
            order = _entry(verb, words, who.Who(history.fight, named))
    words.finish()
    return order, overrule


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
    account = history.account()
    if revision := account.step(step).revision:
        raise no.IsARevision(step, revision.step)
    before = account.before(step)
    entered = [each for each in corrections.entered(account, step) if isinstance(each, do.Command)]
    corrected: Ids = tuple(one for each in entered for one in actors(each))
    named = who.take(words, before)
    verb = _verb(words, named, before)
    if verb in ("undo", "redo", "strike", "correct"):
        raise no.NotTheSameEntry(step)
    return entries.Correct(step, _entry(verb, words, who.Who(before, named, corrected)))


def _entry(verb: str, words: Words, by: who.Who) -> do.Command | entries.Begin:
    if verb == "fight":
        return entries.Begin(words.rest())
    return _move(verb, words, by) if verb in WITH_ACTORS else _call(verb, words, by.fight)


def _move(verb: str, words: Words, by: who.Who) -> do.Command:
    fight = by.fight
    match verb:
        case "roll" if words.peek() is None:
            return do.Roll(by.rolling() if by.named else ())
        case "roll" if words.accept_sign("="):
            return do.Roll(by.rolling(), total=words.number(_("the total")))
        case "roll":
            return do.Roll(by.rolling(), die=words.number(_("the result of the die")))
        case "first":
            return do.PutFirst(by.acting())
        case "shout":
            return _shout(by.speaker(), words.rest())
        case "skip":
            return do.Skip(by.announcing())
        case "delay" if words.accept("after"):
            members, delaying = names.take(words, fight).members, by.acting()
            others = [one for one in members if one.takes_part and one.id not in delaying]
            return do.DelayAfter(delaying, max(others or members, key=acting_rank).id)
        case "delay":
            return do.Delay(by.acting(), words.number(_("the initiative to delay to")))
        case "done" | "hit":
            damage = words.number(_("the damage")) if verb == "hit" else None
            target = arguments.target(words, fight) if words.peek() else None
            return do.CarryOut(by.acting(), target, damage)
        case "revoke":
            return do.Revoke(by.acting())
    return do.Announce(by.announcing(), arguments.announcement(Kind(verb), words, fight))


def _shout(speaker: Id, text: str) -> do.Shout:
    found = _LANGUAGE.match(text)
    if found is None:
        return do.Shout(speaker, text)
    language = found[2] if found[1] is None else found[1].replace('""', '"')
    return do.Shout(speaker, text[found.end() :], language)


def _call(verb: str, words: Words, fight: Fight) -> do.Command:
    match verb:
        case "add":
            return arguments.join(words)
        case "rule":
            name, value = words.take(_("the house rule")).text, words.take(_("its value")).text
            return do.SetHouseRule(keyword(name) or brief(name), keyword(value) or brief(value))
        case "damage":
            return do.Damage(
                names.take(words, fight, leave=1).one().id, words.number(_("the damage"))
            )
        case "heal":
            return do.Heal(
                names.take(words, fight, leave=1).one().id, words.number(_("the hit points"))
            )
        case "interrupt":
            return do.Interrupt(names.take(words, fight).one().id)
        case "down" | "up":
            each = (named.one() for named in names.take_several(words, fight))
            return do.Declare(ids(each), Standing(verb))
        case "leave":
            return do.Declare(_several(words, fight), Standing.GONE)
        case "hide":
            return do.Hide(_several(words, fight))
        case "reveal":
            return do.Reveal(_several(words, fight))
        case "mark" | "unmark":
            whom = names.take(words, fight, leave=1).one().id
            text = words.take(_("the condition")).text
            if verb == "unmark":
                return do.Unmark(whom, text)
            lasts = words.accept("rounds")
            return do.Mark(whom, text, words.number(_("the number of rounds")) if lasts else None)
        case "note":
            return do.Note(words.rest())
        case "annotate":
            about = words.number(_("the number of a step"))
            return do.Note(words.rest(), about)
        case "end":
            return do.End()
    raise NotImplementedError(verb)


def _several(words: Words, fight: Fight) -> Ids:
    return ids(one for named in names.take_several(words, fight) for one in named.members)
