"""The arguments of `roll` and `delay`."""

from collections.abc import Iterator

from ansage.language import _
from ansage.notation import names
from ansage.notation.line import Line, Speller
from ansage.rules.delaying import Delay, DelayAfter
from ansage.rules.initiative import Roll
from ansage.rules.order import acting_rank
from ansage.wording.keywords import Keyword

AFTER = Keyword("after", "nach")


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
