"""The arguments that say who somebody is: those of `add`, `set`, `party` and `rest`."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from ansage.language import Keyword, _
from ansage.notation import names
from ansage.notation.effects import PUBLIC
from ansage.notation.line import Line, Speller
from ansage.notation.words import (
    Unreadable,
    Word,
    Words,
    amount,
    in_quotes,
    is_amount,
    quoted,
    repeated,
)
from ansage.rules.calls import SetTraits
from ansage.rules.command import Command
from ansage.rules.events import Joined
from ansage.rules.evolve import fold
from ansage.rules.joining import CallParty, Join, NoParty, Rest
from ansage.rules.profile import Hero, Profile, Sort
from ansage.rules.state import Fight, ids
from ansage.rules.values import Id, Ids
from ansage.wording import terms
from ansage.wording.traits import OPTIONAL, TRAIT_WORDS, TraitWords

VISIBLE = Keyword("visible", "sichtbar")
_HIDDEN = next(words.keyword for words in OPTIONAL if words.trait.field == "hidden")
_OPTIONS = {words.keyword: words for words in OPTIONAL}
_SETTABLE = {words.keyword: words for words in TRAIT_WORDS if words.trait.sort is not Sort.FLAG}
# Other options' words may be part of a name, as in `add Dark Side 12`.
_ENDING_A_NAME = [
    words.keyword
    for words in OPTIONAL
    if words.trait.field in ("hp", "player", "hidden", "languages")
]


def read_join(line: Line) -> Join:
    words = line.words
    name = [words.take(_("a name"))]
    while (word := words.peek()) and not (name[0].is_quoted or _ends_name(word)):
        name.append(words.take(_("a name")))
    base = words.number(_("the base initiative"))
    members, given, fields = None, list[Keyword](), _secrets_of_joining(line.corrects)
    while True:
        if (word := words.peek()) and (size := _group_size(word)):
            if members is not None:
                raise repeated("x")
            words.pass_over(word)
            members = int(size[1]) if size[1] else words.number(_("the size of the group"))
        elif option := words.accept(*_OPTIONS, VISIBLE, given=given):
            given += (_HIDDEN, VISIBLE) if option in (_HIDDEN, VISIBLE) else (option,)
            fields |= (
                {"hidden": False} if option is VISIBLE else _read_trait(_OPTIONS[option], words)
            )
        else:
            return Join(Profile(names.spelled(name), base, **fields), members)


def write_join(join: Join, spell: Speller) -> Iterator[object]:
    profile = join.profile
    yield from (quoted(profile.name), profile.base, join.members and f"x{join.members}")
    kept = _secrets_of_joining(spell.corrects)
    for option in OPTIONAL:
        trait = option.trait
        if trait.field == "hidden" and kept.get("hidden") and not profile.hidden:
            yield VISIBLE
        elif trait.is_set_in(profile) or kept.get(trait.field):
            yield option.keyword
            yield _written_trait(option, trait.of(profile), profile.wounds or None)


def read_changes(line: Line) -> SetTraits:
    named = names.take_several(line.words, line.fight, leave=1)
    given, values = list[Keyword](), dict[str, Any]()
    offered = (*_SETTABLE, PUBLIC) if line.corrects else tuple(_SETTABLE)
    while option := line.words.accept(*offered, given=given):
        given.append(option)
        values |= {} if option is PUBLIC else _read_trait(_SETTABLE[option], line.words)
    # New points are for a group's members who are up. All else holds for the fallen too.
    if values.keys() & {"hp", "extra_hp"} and not values.keys() & {"name", "base"}:
        who = names.targets(named)
    else:
        who = ids(member for each in named for member in each.members)
    return SetTraits(who, values if PUBLIC in given else _alias_set(who, line.corrects) | values)


def write_changes(changes: SetTraits, spell: Speller) -> Iterator[object]:
    yield spell.names(changes.who)
    for option in _SETTABLE.values():
        if (value := changes.values.get(option.trait.field)) is not None:
            yield from (option.keyword, _written_trait(option, value, changes.values.get("wounds")))
    if _alias_set(changes.who, spell.corrects) and changes.values.get("alias") is None:
        yield PUBLIC


def _secrets_of_joining(corrects: Sequence[Command]) -> dict[str, Any]:
    was = next((each.profile for each in corrects if isinstance(each, Join)), None)
    return {"hidden": was.hidden, "alias": was.alias} if was else {}


def _alias_set(who: Ids, corrects: Sequence[Command]) -> dict[str, Any]:
    """The alias that the corrected step gave to any of them."""
    was = next((each for each in corrects if isinstance(each, SetTraits)), None)
    alias = was.values.get("alias") if was and set(was.who) & set(who) else None
    return {"alias": alias} if alias else {}


def _read_trait(option: TraitWords, words: Words) -> dict[str, Any]:
    field = option.trait.field
    match option.trait.sort:
        case Sort.FLAG:
            return {field: True}
        case Sort.NUMBER:
            wounded = _read_wounded(words) if field == "hp" else None
            return wounded or {field: words.number(_(option.noun))}
        case Sort.TEXT:
            return {field: words.take(_(option.noun)).text}
        case Sort.LANGUAGES:
            languages = [words.take(_(option.noun)).text]
            while words.accept_sign(","):
                languages.append(words.take(_(option.noun)).text)
            return {field: tuple(languages)}


def _written_trait(option: TraitWords, value: Any, wounds: Any) -> object:
    match option.trait.sort:
        case Sort.FLAG:
            return None
        case Sort.NUMBER:
            is_wounded = option.trait.field == "hp" and wounds is not None
            return f"{value - wounds}/{value}" if is_wounded else value
        case Sort.TEXT:
            return quoted(value)
        case Sort.LANGUAGES:
            return ",".join(map(quoted, value or [""]))


def _read_wounded(words: Words) -> dict[str, Any] | None:
    word = words.peek()
    wounded = word and re.fullmatch(r"(-?[0-9]{1,12})/([0-9]{1,12})", word.text)
    if not (word and wounded):
        return None
    words.pass_over(word)
    left, most = int(wounded[1]), int(wounded[2])
    if left > most:
        raise Unreadable(_("The hit points left come first, then the maximum, as in 9/30."))
    return {"hp": most, "wounds": most - left}


def _group_size(word: Word) -> re.Match[str] | None:
    return None if word.is_quoted else re.fullmatch(r"[xX×]([0-9]{0,12})", word.text)


def _ends_name(word: Word) -> bool:
    is_size = (size := _group_size(word)) and size[1]
    return word.is_number or word.text[:1].isdigit() or bool(is_size or word.among(_ENDING_A_NAME))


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
    if word is None or (is_amount(word.text) and not names.exactly(everyone, word.text)):
        resting = [each for each in everyone.cast if each.profile.player]
    else:
        resting = [each for named in names.take_several(words, everyone) for each in named.members]
    typed = words.rest()
    absent = [each for each in resting if each.id not in fight.combatants]
    return Rest(
        tuple(each.id for each in resting if each.id in fight.combatants),
        tuple(each.name for each in absent),
        amount(typed, _("the hit points regained")) if typed else None,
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
