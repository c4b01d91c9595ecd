"""The arguments that say who somebody is: those of `add`, `set`, `party` and `rest`."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from msgspec.structs import replace

from ansage.language import _
from ansage.notation import names
from ansage.notation.abilities import read_ability, read_counter, write_change
from ansage.notation.line import Line, Speller
from ansage.notation.options import PUBLIC, VISIBLE, each_option
from ansage.notation.words import Unreadable, Word, Words, amount_or_dice, in_quotes, quoted
from ansage.rules import abilities
from ansage.rules.abilities import Ability, Removed
from ansage.rules.calls import SetTraits
from ansage.rules.command import Command
from ansage.rules.dice import Dice, read_amount
from ansage.rules.events import Joined
from ansage.rules.evolve import fold
from ansage.rules.joining import CallParty, Join, NoParty, Rest
from ansage.rules.profile import WHEN_CALLED, Hero, Profile, Sort
from ansage.rules.state import Combatant, Fight, ids
from ansage.rules.values import Id, Ids
from ansage.wording import terms
from ansage.wording.traits import OPTIONAL, TRAIT_WORDS, WORDS_OF, TraitWords

_HP = WORDS_OF["hp"].keyword
_OPTIONS = {words.keyword: words for words in OPTIONAL}
_SETTABLE = {words.keyword: words for words in TRAIT_WORDS if words.trait.sort is not Sort.FLAG}
# Other options' words may be part of a name, as in `add Dark Side 12`.
_ENDING_A_NAME = [WORDS_OF[field].keyword for field in ("hp", "player", "hidden", "languages")]


def read_join(line: Line) -> Join:
    words = line.words
    name = [words.take(_("a name"))]
    while (word := words.peek()) and not (name[0].is_quoted or _ends_name(word)):
        name.append(words.take(_("a name")))
    base = words.number(_("the base initiative"))
    members, dice = _read_size(words, None), tuple[Dice, ...]()
    profile = replace(_kept_in_correcting(line.corrects), name=names.spelled(name), base=base)
    for option in each_option(words, (*_OPTIONS, VISIBLE)):
        if option is VISIBLE:
            profile = replace(profile, hidden=False)
        elif option is _HP and (word := words.peek()) and isinstance(read_amount(word.text), Dice):
            dice = words.several(lambda: Dice.read(words.take(_("the hit points")).text))
            profile = replace(profile, hp_dice=str(dice[0].unthrown))
        else:
            profile = profile.having(_read_trait(_OPTIONS[option], words, profile.abilities))
        members = _read_size(words, members)
    return Join(profile, members, dice=tuple(each for each in dice if each.is_thrown))


def _read_size(words: Words, members: int | None) -> int | None:
    while (word := words.peek()) and (size := _group_size(word)):
        if members is not None:
            raise words.repeated("x")
        words.pass_over(word)
        members = int(size[1]) if size[1] else words.number(_("the size of the group"))
    return members


def write_join(join: Join, spell: Speller) -> Iterator[object]:
    profile, kept = join.profile, _kept_in_correcting(spell.corrects)
    yield from (quoted(profile.name), profile.base, join.members and f"x{join.members}")
    if profile.hp_dice:
        yield from (_HP, ",".join(map(str, join.dice)) or profile.hp_dice)
    yield VISIBLE if kept.hidden and not profile.hidden else None
    for option in OPTIONAL:
        trait = option.trait
        if trait.sort is Sort.KEPT:
            changes = abilities.changes_between(trait.of(kept), trait.of(profile))
            yield from _written_trait(option, changes, None, kept.abilities)
        elif trait.is_set_in(profile) or (trait.is_set_in(kept) and trait.sort is not Sort.FLAG):
            yield from _written_trait(option, trait.of(profile), profile.wounds or None, ())


def read_changes(line: Line, only: TraitWords | None = None) -> SetTraits:
    """With `only`, the verb stands for that option."""
    named = names.take_several(line.words, line.fight, leave=1)
    bearers = [member for each in named for member in each.members]
    offered = (*_SETTABLE, PUBLIC) if line.corrects else tuple(_SETTABLE)
    values, is_public = dict[str, Any](), False
    for option in [only.keyword] if only else each_option(line.words, offered):
        if option is PUBLIC:
            is_public = True
            continue
        kept = _abilities(bearers, line.corrects, values.get("abilities", ()))
        for field, new in _read_trait(_SETTABLE[option], line.words, kept).items():
            is_list = _SETTABLE[option].trait.sort is Sort.KEPT
            values[field] = (*values.get(field, ()), *new) if is_list else new
    if only:
        _check_removal(values[only.trait.field][0], only, bearers)
    # New points are for a group's members who are up. All else holds for the fallen too.
    is_points = values.keys() & {"hp", "extra_hp"} and not values.keys() & {"name", "base"}
    who = names.targets(named) if is_points else ids(bearers)
    return SetTraits(who, values if is_public else _secrets_set(who, line.corrects) | values)


def write_changes(changes: SetTraits, spell: Speller) -> Iterator[object]:
    yield spell.names(changes.who)
    if _secrets_set(changes.who, spell.corrects).keys() - changes.values.keys():
        # First, since an ability would take it for an option of its own.
        yield PUBLIC
    kept = _abilities(spell.fight.each(changes.who), spell.corrects)
    for option in _SETTABLE.values():
        if (value := changes.values.get(option.trait.field)) is not None:
            yield from _written_trait(option, value, changes.values.get("wounds"), kept)


def _check_removal(change: object, option: TraitWords, bearers: Sequence[Combatant]) -> None:
    kept = [each for bearer in bearers for each in option.trait.of(bearer.profile)]
    if isinstance(change, Removed) and not abilities.called(kept, change.name):
        is_ability = option.trait.field == "abilities"
        missing = abilities.no_such_ability if is_ability else abilities.no_such_counter
        raise missing(bearers[0].name, change.name, abilities.merged((), kept))


def _kept_in_correcting(corrects: Sequence[Command]) -> Profile:
    """Secrets, abilities and counters stay, unless the line says otherwise."""
    was = next((each.profile for each in corrects if isinstance(each, Join)), Profile("", 0))
    kept = ("hidden", "alias", "reserve", "abilities", "counters")
    return Profile("", 0, **{field: getattr(was, field) for field in kept})


def _abilities(
    bearers: Iterable[Combatant], corrects: Sequence[Command], changes: Sequence[Any] = ()
) -> list[Ability]:
    """Theirs, with those that a corrected step gave, and then with these changes."""
    was: Any = next((each.values for each in corrects if isinstance(each, SetTraits)), {})
    changes = (*was.get("abilities", ()), *changes)
    return [each for one in bearers for each in abilities.merged(one.profile.abilities, changes)]


def _secrets_set(who: Ids, corrects: Sequence[Command]) -> dict[str, Any]:
    """The alias and the reserve that the corrected step gave to any of them."""
    steps = (each for each in corrects if isinstance(each, SetTraits) and set(each.who) & set(who))
    was = next((each.values for each in steps), {})
    return {field: was[field] for field in ("alias", "reserve") if was.get(field)}


def _read_trait(option: TraitWords, words: Words, kept: Sequence[Ability]) -> dict[str, Any]:
    field = option.trait.field
    match option.trait.sort:
        case Sort.FLAG:
            return {field: True}
        case Sort.NUMBER if field == "hp" and (wounded := words.accept_fraction()):
            if wounded[0] > wounded[1]:
                raise Unreadable(_("The hit points left come first, then the maximum, as in 9/30."))
            return {"hp": wounded[1], "wounds": wounded[1] - wounded[0]}
        case Sort.NUMBER if field == "reserve" and not ((word := words.peek()) and word.is_number):
            return {field: WHEN_CALLED}
        case Sort.NUMBER:
            return {field: words.number(_(option.noun))}
        case Sort.TEXT:
            return {field: words.take(_(option.noun)).text}
        case Sort.LANGUAGES:
            return {field: words.several(lambda: words.take(_(option.noun)).text)}
        case Sort.KEPT:
            change = read_ability(words, kept) if field == "abilities" else read_counter(words)
            return {field: (change,)}


def _written_trait(
    option: TraitWords, value: Any, wounds: Any, kept: Sequence[Ability]
) -> Iterator[object]:
    if option.trait.sort is Sort.KEPT:
        for change in value:
            yield option.keyword
            yield from write_change(change, replaces=bool(abilities.called(kept, change.name)))
        return
    yield option.keyword
    match option.trait.sort:
        case Sort.NUMBER if option.trait.field == "hp" and wounds is not None:
            yield f"{value - wounds}/{value}"
        case Sort.NUMBER if (option.trait.field, value) != ("reserve", WHEN_CALLED):
            yield value
        case Sort.TEXT:
            yield quoted(value)
        case Sort.LANGUAGES:
            yield ",".join(map(quoted, value or [""]))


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
    amount = word and read_amount(word.text)
    # "W2" is the second wolf before it is a die.
    finding = names.matches if isinstance(amount, Dice) else names.exactly
    if word is None or (amount is not None and not finding(everyone, word.text)):
        resting = [each for each in everyone.combatants.values() if each.profile.player]
    else:
        resting = [each for named in names.take_several(words, everyone) for each in named.members]
    typed = words.rest()
    absent = [each for each in resting if each.id not in fight.combatants]
    return Rest(
        tuple(each.id for each in resting if each.id in fight.combatants),
        tuple(each.name for each in absent),
        amount_or_dice(typed, _("the hit points regained")) if typed else None,
        tuple(each.hero for each in absent),
    )


def write_rest(rest: Rest, spell: Speller) -> Iterator[object]:
    resting = (*(each.name for each in spell.fight.each(rest.present)), *rest.absent)
    yield from (", ".join(map(quoted if rest.amount is None else in_quotes, resting)), rest.amount)


def _with_heroes(fight: Fight, heroes: Sequence[Hero]) -> Fight:
    """Their names are then read like any other."""
    numbered = enumerate(heroes, max(fight.combatants, default=0) + 1)
    joined = (Joined((Id(new),), hero.profile, (0,), None, (hero.id,)) for new, hero in numbered)
    return fold(fight, joined)
