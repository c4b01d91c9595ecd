"""Effects in a line, with `;` between them, and the end of a condition."""

from collections.abc import Iterator
from typing import Any

from ansage.language import _
from ansage.notation import names
from ansage.notation.amounts import amount
from ansage.notation.announcements import ROUNDS, read_target
from ansage.notation.line import Line, Speller
from ansage.notation.words import Unreadable, brief, quoted
from ansage.rules.acting import CarryOut
from ansage.rules.conditions import Unmark
from ansage.rules.effects import Apply, Damage, Effect, Heal, Hit, Mark, Miss
from ansage.rules.values import Ids
from ansage.wording.keywords import Keyword

DONE = Keyword("done", "fertig", "erledigt")
HIT = Keyword("hit", "treffer")
MISS = Keyword("miss", "daneben", "verfehlt")
DAMAGE = Keyword("damage", "schaden")
HEAL = Keyword("heal", "heilen", "heilung")
MARK = Keyword("mark", "markieren", "zustand")
UNTIL, SECRET = Keyword("until", "bis"), Keyword("secret", "geheim")
_KEYWORDS = {Hit: HIT, Miss: MISS, Damage: DAMAGE, Heal: HEAL, Mark: MARK}


def read_turn(opening: Keyword, line: Line) -> CarryOut:
    if opening is DONE:
        target, effects = read_target(line) if line.has_name() else None, list[Effect]()
    else:
        target, effects = None, [_read(opening, line)]
    effects += _further(line, HIT, MISS, DAMAGE, HEAL, MARK)
    return CarryOut(line.by.acting(), target, tuple(effects))


def read_call(opening: Keyword, line: Line) -> Apply:
    return Apply((_read(opening, line), *_further(line, DAMAGE, HEAL, MARK)), line.by.author())


def read_unmark(line: Line) -> Unmark:
    whom = line.name(leave=1)
    conditions = (quoted(each.text) for each in line.fight.combatants[whom].conditions)
    return Unmark(whom, line.words.take(_("the condition"), conditions).text)


def opening(command: CarryOut | Apply) -> Keyword:
    """The verb that its line begins with."""
    first = command.effects[0] if command.effects else None
    if isinstance(command, CarryOut) and (command.target or not isinstance(first, Hit | Miss)):
        return DONE
    return _KEYWORDS[type(command.effects[0])]


def write_effects(command: CarryOut | Apply, spell: Speller) -> Iterator[str]:
    parts = [(_KEYWORDS[type(effect)], *_written(effect, spell)) for effect in command.effects]
    if isinstance(command, CarryOut) and opening(command) is DONE:
        parts.insert(0, (DONE, spell.name(command.target)))
    line = "; ".join(
        " ".join(str(word) for word in part if word not in (None, "")) for part in parts
    )
    yield line.removeprefix(str(opening(command))).lstrip()


def _further(line: Line, *keywords: Keyword) -> Iterator[Effect]:
    while line.words.accept_sign(";"):
        if not (keyword := line.words.accept(*keywords)):
            message = _("After a ; comes another effect: {effects}.")
            raise Unreadable(message.format(effects=", ".join(each.spoken for each in keywords)))
        yield _read(keyword, line)


def _read(keyword: Keyword, line: Line) -> Effect:
    if keyword is HIT:
        return Hit(_amount(line, _("the damage")), _struck(line))
    if keyword is MISS:
        return Miss(_struck(line))
    targets = _targets(line)
    if keyword is DAMAGE:
        return Damage(targets, _amount(line, _("the damage")))
    if keyword is HEAL:
        return Heal(targets, _amount(line, _("the hit points")))
    return Mark(targets, line.words.take(_("the condition")).text, **_condition_options(line))


def _amount(line: Line, what: str) -> int:
    word = line.words.take(what)
    return amount(f'"{word.text}"' if word.is_quoted else word.text, what)


def _struck(line: Line) -> Ids:
    return line.targets() if line.has_name() and not line.words.accept_sign("?") else ()


def _targets(line: Line) -> Ids:
    """With one more argument to come, a last number could be that or a member's."""
    named = names.take_several(line.words, line.fight, leave=1)
    last, rest = named[-1], line.words.in_this_effect(2)
    is_bare_number = len(rest) == 1 and not rest[0].is_quoted and rest[0].text[:1].isdigit()
    if (
        last.is_group
        and is_bare_number
        and names.matches(line.fight, f"{last.name} {rest[0].text}")
    ):
        message = _(
            "“{group} {number}” can mean two things. For {group} {number} alone, go on after the "
            "number. For {number} on the whole group, list its members: {members}."
        )
        members = names.span_of(last.those_up)
        raise Unreadable(
            message.format(group=last.name, number=brief(rest[0].text), members=members)
        )
    return names.targets(named)


def _condition_options(line: Line) -> dict[str, Any]:
    words, options, given = line.words, dict[str, Any](), list[Keyword]()
    lengths, amounts = (ROUNDS, UNTIL), (DAMAGE, HEAL)
    # Where a ; is taken for text, what follows it must not pass for an option.
    offered = (*lengths, *amounts, SECRET) if words.splits_effects else (ROUNDS,)
    while option := words.accept(*offered, given=given):
        given += next((pair for pair in (lengths, amounts) if option in pair), (option,))
        if option is ROUNDS:
            options["rounds"] = words.number(_("the number of rounds"))
        elif option is UNTIL:
            options["until"] = line.name()
        else:
            options[option.english] = option is SECRET or _amount(line, _("the hit points"))
    return options


def _written(effect: Effect, spell: Speller) -> Iterator[object]:
    targets = spell.names(effect.targets)
    match effect:
        case Hit():
            yield from (effect.amount, targets)
        case Miss():
            yield targets
        case Damage() | Heal():
            yield from (targets, effect.amount)
        case Mark():
            yield from (targets, spell.text_after(effect.targets[-1], effect.text))
            options = {
                ROUNDS: effect.rounds,
                UNTIL: spell.name(effect.until),
                DAMAGE: effect.damage,
                HEAL: effect.heal,
            }
            yield from (f"{keyword} {value}" for keyword, value in options.items() if value)
            yield SECRET if effect.secret else None
