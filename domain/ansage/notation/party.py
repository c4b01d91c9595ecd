"""The arguments of `party` and `rest`, which can name heroes who are not in the fight."""

from collections.abc import Iterator, Sequence

from ansage.language import _
from ansage.notation import amounts, names
from ansage.notation.line import Line, Speller
from ansage.notation.words import Unreadable, in_quotes, quoted
from ansage.rules.events import Joined
from ansage.rules.evolve import fold
from ansage.rules.hero import Hero
from ansage.rules.party import CallParty, NoParty, Rest
from ansage.rules.state import Fight
from ansage.rules.values import Id
from ansage.wording import terms


def read_party(line: Line) -> CallParty:
    if not (party := line.party()):
        raise NoParty
    everyone = _with_heroes(Fight(), party)
    if line.words.peek(names.everyone(everyone)) is None:
        return CallParty(tuple(party))
    try:
        named = names.targets(names.take_several(line.words, everyone))
    except names.UnknownName as unknown:
        message = _("“{word}” is not in the party: {names}.")
        listed = terms.listed(hero.name for hero in party)
        raise Unreadable(message.format(word=unknown.word, names=listed)) from unknown
    return CallParty(tuple(party[each - 1] for each in named))


def read_rest(line: Line) -> Rest:
    words, fight = line.words, line.fight
    everyone = _with_heroes(fight, [each for each in line.party() if not fight.hero(each.id)])
    word = words.peek(names.everyone(everyone))
    if word is None or (amounts.is_amount(word.text) and not names.exactly(everyone, word.text)):
        resting = [each for each in everyone.cast if each.profile.player]
    else:
        resting = [each for named in names.take_several(words, everyone) for each in named.members]
    typed = words.rest()
    absent = [each for each in resting if each.id not in fight.combatants]
    return Rest(
        tuple(each.id for each in resting if each.id in fight.combatants),
        tuple(each.name for each in absent),
        amounts.amount(typed, _("the hit points regained")) if typed else None,
        tuple(each.hero for each in absent),
    )


def write_rest(rest: Rest, spell: Speller) -> Iterator[object]:
    resting = (*(each.name for each in spell.fight.each(rest.present)), *rest.absent)
    yield from (", ".join(map(quoted if rest.amount is None else in_quotes, resting)), rest.amount)


def _with_heroes(fight: Fight, heroes: Sequence[Hero]) -> Fight:
    """Their names are then read like any other."""
    numbered = enumerate(heroes, max(fight.combatants, default=0) + 1)
    return fold(
        fight, (Joined((Id(new),), hero.profile, (0,), None, (hero.id,)) for new, hero in numbered)
    )
