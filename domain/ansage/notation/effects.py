"""Effects in a line, with `;` between them, and the end of a condition."""

from collections.abc import Iterator, Sequence

from msgspec.structs import asdict

from ansage.language import Keyword, _
from ansage.notation import names, options
from ansage.notation.line import Line, Speller
from ansage.notation.moves import read_target
from ansage.notation.options import ATTACKS_ON, DAMAGE, DODGES_ON, HEAL, ROUNDS, UNTIL, WHILE
from ansage.notation.words import Unreadable, brief, in_a_row, quoted
from ansage.rules.acting import CarryOut
from ansage.rules.command import Command
from ansage.rules.dice import stored_amount
from ansage.rules.effects import Apply, Aspect, Damage, Effect, Heal, Hit, Mark, Miss, Unmark
from ansage.rules.limits import key
from ansage.rules.state import Condition, ids
from ansage.rules.values import Ids

DONE = Keyword("done", "fertig", "erledigt")
HIT = Keyword("hit", "treffer")
MISS = Keyword("miss", "daneben", "verfehlt")
MARK = Keyword("mark", "markieren", "zustand")
LASTING, THIS_FIGHT = Keyword("lasting", "dauerhaft"), Keyword("this-fight", "dieser-kampf")
_CHANGES, _SECRECY = (DAMAGE, HEAL, ATTACKS_ON, DODGES_ON), (options.SECRET, options.PUBLIC)
_OPTIONS = (ROUNDS, UNTIL, LASTING, *_CHANGES, WHILE, THIS_FIGHT, *_SECRECY)
_ASPECTS = {
    "damage": Aspect.AMOUNT,
    "heal": Aspect.AMOUNT,
    "attacks_on": Aspect.ATTACK,
    "dodges_on": Aspect.DODGE,
    "secret": Aspect.SECRECY,
}
"""What a field takes back when it is given as 0, or as `public`."""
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
    named = names.take_several(line.words, line.fight, leave=1)
    bearers = [member for each in named for member in each.members]
    conditions = (quoted(each.text) for bearer in bearers for each in bearer.conditions)
    return Unmark(ids(bearers), line.words.take(_("the condition"), conditions).text)


def opening(command: CarryOut | Apply) -> Keyword:
    """The verb that its line begins with."""
    first = command.effects[0] if command.effects else None
    if isinstance(command, CarryOut) and (command.target or not isinstance(first, Hit | Miss)):
        return DONE
    return _KEYWORDS[type(command.effects[0])]


def write_effects(command: CarryOut | Apply, spell: Speller) -> Iterator[str]:
    parts: list[Sequence[object]] = [
        (_KEYWORDS[type(effect)], *_written(effect, command.effects[:index], spell))
        for index, effect in enumerate(command.effects)
    ]
    if isinstance(command, CarryOut) and opening(command) is DONE:
        parts.insert(0, (DONE, spell.name(command.target)))
    line = "; ".join(map(in_a_row, parts))
    yield line.removeprefix(str(opening(command))).lstrip()


def _further(line: Line, *keywords: Keyword) -> Iterator[Effect]:
    while line.words.accept_sign(";"):
        if not (keyword := line.words.accept(*keywords)):
            message = _("After a ; comes another effect: {effects}.")
            raise Unreadable(message.format(effects=", ".join(each.spoken for each in keywords)))
        yield _read(keyword, line)


def _read(keyword: Keyword, line: Line) -> Effect:
    if keyword is HIT:
        ability = None if line.has_amount() else line.by.ability()
        if ability and ability.damage:
            return Hit(stored_amount(ability.damage), _struck(line))
        return Hit(line.words.amount(_("the damage")), _struck(line))
    if keyword is MISS:
        return Miss(_struck(line))
    targets = _targets(line)
    if keyword is DAMAGE:
        return Damage(targets, line.words.amount(_("the damage")))
    if keyword is HEAL:
        return Heal(targets, line.words.amount(_("the hit points")))
    return _read_mark(targets, line.words.take(_("the condition")).text, line)


def _struck(line: Line) -> Ids:
    return line.targets() if line.has_name() and not line.words.accept_sign("?") else ()


def _targets(line: Line) -> Ids:
    """With one more argument to come, a last number could be that or a member's."""
    named = names.take_several(line.words, line.fight, leave=1)
    last, rest = named[-1], line.words.in_this_effect(2)
    number = rest[0].text if len(rest) == 1 and not rest[0].is_quoted else ""
    is_number = number[:1].isdigit()
    if last.is_group and is_number and names.matches(line.fight, f"{last.name} {number}"):
        message = _(
            "“{group} {number}” can mean two things. For {group} {number} alone, go on after the "
            "number. For {number} on the whole group, list its members: {members}."
        )
        members = names.span_of(last.those_up)
        raise Unreadable(message.format(group=last.name, number=brief(number), members=members))
    return names.targets(named)


def _read_mark(targets: Ids, text: str, line: Line) -> Mark:
    # Where a ; is taken for text, what follows it must not pass for an option.
    offered = _OPTIONS if line.words.splits_effects else (ROUNDS,)
    values = options.read_options(line.words, offered, {UNTIL: line.name, WHILE: line.name})
    clears = {aspect for field, aspect in _ASPECTS.items() if values.get(field) == 0}
    if values.pop("lasting", False):
        clears.add(Aspect.LENGTH)
    values.setdefault("secret", _was_secret(text, line.corrects))
    return Mark(targets, text, **values, clears=frozenset(clears))


def _was_secret(text: str, corrects: Sequence[Command]) -> bool:
    """A text that the corrected step does not have may be the new name of any that it has."""
    entries = (each for each in corrects if isinstance(each, Apply | CarryOut))
    marks = [each for entry in entries for each in entry.effects if isinstance(each, Mark)]
    same = [each for each in marks if key(each.text) == key(text)]
    return any(each.secret for each in same or marks)


def _written(effect: Effect, earlier: Sequence[Effect], spell: Speller) -> Iterator[object]:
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
            until, holder = (spell.fight.find(each) for each in (effect.until, effect.holder))
            named = {"until": until and until.name, "holder": holder and holder.name}
            yield from options.write_options(_OPTIONS, asdict(effect) | named, asdict(Mark((), "")))
            yield from _cleared(effect, earlier, spell)


def _cleared(mark: Mark, earlier: Sequence[Effect], spell: Speller) -> Iterator[object]:
    """The words for "none", where a line without them would keep something."""
    held = (each.condition(mark.text) for each in spell.fight.each(mark.targets))
    again = (e for e in earlier if isinstance(e, Mark) and key(e.text) == key(mark.text))
    before: list[Condition | Mark] = [*filter(None, held), *again]
    is_again = bool(before)

    def drops(field: str) -> bool:
        return not getattr(mark, field) and any(getattr(each, field) for each in before)

    has_no_end = is_again and not (mark.rounds or mark.until)
    if Aspect.LENGTH in mark.clears and (has_no_end or drops("holder") or drops("this_fight")):
        yield LASTING
    for keyword, field in ((ATTACKS_ON, "attacks_on"), (DODGES_ON, "dodges_on")):
        if _ASPECTS[field] in mark.clears and drops(field):
            yield f"{keyword} 0"
    if is_again and Aspect.AMOUNT in mark.clears and not (mark.damage or mark.heal):
        yield f"{DAMAGE} 0"
    was_secret = is_again or _was_secret(mark.text, spell.corrects)
    if was_secret and Aspect.SECRECY in mark.clears and not mark.secret:
        yield options.PUBLIC
