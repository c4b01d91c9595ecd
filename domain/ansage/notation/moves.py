"""The arguments of a roll, a delay, an announcement and a shout."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from msgspec.structs import asdict, replace

from ansage.language import Keyword, _
from ansage.notation import names, options
from ansage.notation.line import Line, Speller
from ansage.notation.options import ANEW, DISTANCE, NOTE, RANGED, ROUNDS, WITH
from ansage.notation.words import Unreadable, in_quotes, quoted
from ansage.rules import abilities
from ansage.rules.announcing import Announce, Shout
from ansage.rules.command import Command
from ansage.rules.delaying import Delay, DelayAfter
from ansage.rules.initiative import Roll
from ansage.rules.order import acting_rank
from ansage.rules.state import Combatant
from ansage.rules.values import Announcement, Id, Kind

AFTER = Keyword("after", "nach")
DETAILS = (RANGED, Keyword("move", "bewegung", "manöver", "bewegungsmanöver"), DISTANCE, ROUNDS)
_OF_ANY_KIND = (*options.STANCES, options.FREE, NOTE, options.SECRET, options.PUBLIC)
_LANGUAGE = re.compile(r'\((?:"((?:[^"]|"")*)"|([^)]*))\)\s*')


def read_roll(line: Line) -> Roll:
    if line.words.peek() is None:
        return Roll(line.by.rolling() if line.by.named else ())
    if line.words.accept_sign("="):
        return Roll(line.by.rolling(), total=line.words.number(_("the total")))
    return Roll(line.by.rolling(), die=line.words.number(_("the result of the die")))


def write_roll(roll: Roll, spell: Speller) -> Iterator[object]:
    yield roll.die if roll.total is None else f"={roll.total}"


def read_delay(line: Line) -> Delay | DelayAfter:
    if not line.words.accept(AFTER):
        return Delay(line.by.acting(), line.words.number(_("the initiative to delay to")))
    members, delaying = names.take(line.words, line.fight).members, line.by.acting()
    others = [member for member in members if member.takes_part and member.id not in delaying]
    return DelayAfter(delaying, max(others or members, key=acting_rank).id)


def write_delay(delay: Delay | DelayAfter, spell: Speller) -> Iterator[object]:
    if isinstance(delay, Delay):
        yield delay.to
    else:
        yield from (AFTER, spell.name(delay.other))


def read_announcement(kind: Kind, line: Line) -> Announce:
    words, fields = line.words, dict[str, Any]()
    if kind.has_target:
        fields["target"] = read_target(line)
    actor = next(line.fight.each(who := line.by.announcing()), None)
    kept = actor.profile.abilities if actor else ()
    if kind.is_described:
        fields["what"] = words.take(_("what is done"), (quoted(each.name) for each in kept)).text
    offered = [*(each for each in DETAILS if each.english in kind.details), *_OF_ANY_KIND]
    offered += [WITH] * (kind is Kind.ATTACK) + [ANEW] * bool(kept)
    readers = {
        NOTE: lambda: words.take(_("the note")).text,
        WITH: lambda: names.take_kept(words, _("the ability"), kept),
    }
    fields |= options.read_options(words, offered, readers)
    is_anew, free = fields.pop("anew", False), fields.pop("free", ())
    usual = _usual(actor, Announcement(kind, **fields), line.corrects)
    usual = Announcement(kind, secret=usual.secret) if is_anew else usual
    return Announce(who, replace(usual, **fields, free=usual.free + free))


def _usual(
    actor: Combatant | None, action: Announcement, corrects: Sequence[Command]
) -> Announcement:
    """What a line need not say: all that its ability knows, and that a secret stays one."""
    ability = actor and abilities.called(actor.profile.abilities, action.ability or action.what)
    usual = ability.announcement(action.kind) if ability else Announcement(action.kind)
    was_secret = any(each.announcement.secret for each in corrects if isinstance(each, Announce))
    is_secret = was_secret or bool(actor and actor.keeps_secret(action))
    return replace(usual, secret=is_secret)


def write_announcement(announce: Announce, spell: Speller) -> Iterator[object]:
    action = announce.announcement
    usual = _usual(next(spell.fight.each(announce.who), None), action, spell.corrects)
    if action.kind.has_target:
        yield spell.name(action.target) or "?"
    if action.kind.is_described:
        yield quoted(action.what)
    elif action.ability:
        yield from (WITH, quoted(action.ability))
    lacks_detail = any(getattr(usual, f) and not getattr(action, f) for f in ("ranged", "rounds"))
    if lacks_detail or action.free[: len(usual.free)] != usual.free:
        usual = Announcement(action.kind, secret=usual.secret)
        yield ANEW
    yield from options.write_options((*DETAILS, *_OF_ANY_KIND), asdict(action), asdict(usual))


def read_target(line: Line) -> Id | None:
    if not line.has_name():
        raise Unreadable(_("Missing here: a target, or ? to leave an attack's target open."))
    return None if line.words.accept_sign("?") else line.name()


def read_shout(line: Line) -> Shout:
    speaker, text = line.by.speaker(), line.words.rest()
    found = _LANGUAGE.match(text)
    if found is None:
        return Shout(speaker, text, _secret_language(line))
    language = found[2] if found[1] is None else found[1].replace('""', '"')
    return Shout(speaker, text[found.end() :], language)


def _secret_language(line: Line) -> str:
    """That of the shout which the line corrects, if no hero speaks it."""
    heroes = [each.profile for each in line.fight.cast if each.profile.player]
    shouted = (each.language for each in line.corrects if isinstance(each, Shout))
    return next((each for each in shouted if not any(h.understands(each) for h in heroes)), "")


def write_shout(shout: Shout, spell: Speller) -> Iterator[object]:
    if ")" in shout.language or '"' in shout.language:
        yield f"({in_quotes(shout.language)})"
    elif shout.language or shout.text.startswith("("):
        yield f"({shout.language})"
    yield shout.text
