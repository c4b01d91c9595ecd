"""From a name as typed to those meant, in a line of notation and in the window's fields."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import groupby

from msgspec import Struct
from msgspec.structs import replace

from ansage.language import Keyword, _
from ansage.notation.words import Unreadable, Word, Words, brief, quoted
from ansage.rules.abilities import Ability, Counter
from ansage.rules.limits import COMBATANTS, NAME, key
from ansage.rules.state import Combatant, Fight, grouped
from ansage.rules.values import Id, Ids
from ansage.wording.terms import listed

_MOST_WORDS = 8
_SPAN = "([0-9]{1,7}) ?[-−–] ?([0-9]{1,7})"
_WORD_BREAK = re.compile(r"[\s\-–'’\"„“(]+")
_WITHOUT_STROKE = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ð": "d", "æ": "ae", "œ": "oe"})
_LOOSEST = 3
EVERYONE = Keyword("everyone", "alle")


class Named(Struct, frozen=True):
    name: str
    members: list[Combatant]
    is_group: bool

    @property
    def those_up(self) -> list[Combatant]:
        """Of a group's name. Whoever is named singly or by number counts either way."""
        if all(each.profile.reserve for each in self.members):
            return self.members
        return [each for each in self.members if each.is_up or not self.is_group]

    def single(self) -> Combatant:
        if self.is_group or self.members[1:]:
            message = _("{group} is a group. Name one of them: {names}.")
            names = listed(each.name for each in self.members)
            raise Unreadable(message.format(group=self.name, names=names))
        return self.members[0]


class UnknownName(Unreadable):
    def __init__(self, typed: str, fight: Fight) -> None:
        self.word = brief(typed)
        if names := listed(dict.fromkeys(each.name for each in _index(fight).slots)):
            message = _("Nobody here is called “{word}”. In the fight: {names}.")
        else:
            message = _("Nobody here is called “{word}”. Add combatants first.")
        super().__init__(message.format(word=self.word, names=names))


class _Index:
    """Built once for a cast, because one line can look up thousands of names."""

    def __init__(self, combatants: Mapping[Id, Combatant]) -> None:
        self.combatants = combatants
        self.slots = [
            Named(first.profile.name if first.group else first.name, members, bool(first.group))
            for members in grouped(combatants.values(), lambda each: each.slot).values()
            for first in members[:1]
        ]
        """Each group once, and everyone who is in none."""
        self.exact = {key(slot.name): slot for slot in reversed(self.slots)}
        self.numbered: dict[str, list[Named]] = {}
        for combatant in combatants.values():
            single = Named(combatant.name, [combatant], is_group=False)
            self.exact[key(combatant.name)] = single
            if combatant.group and not combatant.is_numbered:
                self.slots.append(single)
            self.numbered.setdefault(_split(key(combatant.name))[1], []).append(single)


_latest = _Index({})


def fitting(typed: str, names: Iterable[str]) -> list[str]:
    """The names with a word that begins so, whatever its accents. The closest come first."""
    wanted, names = _key(typed), list(names)
    levels = range(_LOOSEST + 1)
    return list(dict.fromkeys(name for at in levels for name in names if _begins(name, wanted, at)))


def find(fight: Fight, typed: str, *, loosely: bool = False) -> Named:
    candidates = matches(fight, typed, loosely=loosely)
    if len(candidates) == 1:
        return candidates[0]
    if not candidates and fight.cast and EVERYONE.matches(typed):
        return Named(EVERYONE.spoken, list(fight.cast), is_group=True)
    if not candidates:
        raise UnknownName(typed, fight)
    message = _("“{word}” could be {names}. Type more of the name.")
    names = listed(each.name for each in candidates)
    raise Unreadable(message.format(word=brief(typed), names=names))


def matches(fight: Fight, typed: str, *, loosely: bool = False) -> list[Named]:
    """An exact name wins. Else any beginning fits, with a member's number after it.

    Where that finds nobody, `loosely` goes on to later words, and then leaves accents aside.
    """
    if exact := exactly(fight, typed):
        return [exact]
    if not (wanted := _key(typed)):
        return []
    index, (stem, number) = _index(fight), _split(wanted)
    numbered = index.numbered.get(number, []) if stem and number else []
    for level in range(_LOOSEST + 1 if loosely else 1):
        members = [each for each in numbered if _begins(each.name, stem, level)]
        if found := members or [each for each in index.slots if _begins(each.name, wanted, level)]:
            return found
    return _spanned(fight, wanted, loosely=loosely)


def _spanned(fight: Fight, typed: str, *, loosely: bool) -> list[Named]:
    """Namesakes from one number to another, as in "Orc 1-3"."""
    if not (found := re.fullmatch(rf"(.*[^0-9]){_SPAN}", _key(typed))):
        return []
    ends = [matches(fight, found[1] + number, loosely=loosely) for number in (found[2], found[3])]
    if any(len(named) != 1 or named[0].is_group for named in ends):
        return []
    first, last = (named[0].members[0] for named in ends)
    namesakes = (each for each in fight.everyone if each.profile.name == first.profile.name)
    members = [each for each in namesakes if first.number <= each.number <= last.number]
    return [Named(span_of(members), members, is_group=False)] if last in members[1:] else []


def span_of(members: list[Combatant]) -> str:
    """As it can be typed."""
    numbers = [each.number for each in members]
    is_a_run = numbers[1:] and numbers == list(range(numbers[0], numbers[-1] + 1))
    if is_a_run and members[0].is_numbered:
        return f"{members[0].name}-{numbers[-1]}"
    return listed(each.name for each in members)


def targets(named: Iterable[Named]) -> Ids:
    for each in (named := list(named)):
        if not each.those_up:
            raise Unreadable(_("None of {group} is up. Name one of them.").format(group=each.name))
    return tuple(sorted({member.id for each in named for member in each.those_up}))


def only(fight: Fight, some: Iterable[Combatant]) -> Fight:
    """For finding a name among these alone."""
    return replace(fight, combatants={each.id: each for each in sorted(some, key=lambda c: c.id)})


def exactly(fight: Fight, typed: str) -> Named | None:
    return _index(fight).exact.get(_key(typed))


def _find_next(fight: Fight, previous: Named, typed: str, *, loosely: bool = False) -> Named:
    """In a row of names, a bare number goes on counting in the same group: "Gobblin 2, 3"."""
    counts_on = _is_numbers(typed) and not exactly(fight, typed)
    name = f"{previous.members[0].profile.name} {typed}" if counts_on else typed
    return find(fight, name, loosely=loosely)


def take(words: Words, fight: Fight, *, leave: int = 0) -> Named:
    """A name as an argument. People leave out the quotes, so `Gobblin 1` is read as one too."""
    ahead, loosely = words.in_this_effect(_MOST_WORDS + leave), words.names_loosely
    for size in range(len(ahead) - leave, 1, -1):
        run = ahead[:size]
        if any(word.is_quoted or word.is_punctuation for word in run):
            continue
        typed, is_pair = spelled(run), size == 2 and run[1].is_number
        is_member = is_pair and len(matches(fight, typed, loosely=loosely)) == 1
        is_span = _is_numbers(run[-1].text) and _spanned(fight, typed, loosely=loosely)
        if is_member or is_span or exactly(fight, typed):
            words.pass_over(run[-1])
            return find(fight, typed, loosely=loosely)
    return find(fight, words.take(_("a name"), everyone(fight)).text, loosely=loosely)


def take_several(words: Words, fight: Fight, *, leave: int = 0) -> list[Named]:
    named = [take(words, fight, leave=leave)]
    while words.accept_sign(","):
        word = words.peek()
        if word and not word.is_quoted and _is_numbers(word.text):
            named.append(_find_next(fight, named[-1], words.take(_("a name")).text))
        else:
            named.append(take(words, fight, leave=leave))
    return _once_each(named)


def take_kept(words: Words, what: str, kept: Sequence[Ability | Counter]) -> str:
    """A beginning that fits only one is enough."""
    typed = words.take(what, (quoted(each.name) for each in kept)).text
    found = fitting(typed, (each.name for each in kept))
    return found[0] if len(found) == 1 else typed


def between_commas(run: list[Word]) -> list[str]:
    parts = groupby(run, key=lambda word: word.is_sign(","))
    return [spelled(part) for is_comma, part in parts if not is_comma]


def find_several(fight: Fight, typed: list[str], *, loosely: bool = False) -> list[Named]:
    named = [find(fight, typed[0], loosely=loosely)]
    for name in typed[1:]:
        named.append(_find_next(fight, named[-1], name, loosely=loosely))
    return _once_each(named)


def everyone(fight: Fight) -> Iterator[str]:
    """For completion, with the fallen last."""
    for combatant in sorted(fight.everyone, key=lambda combatant: not combatant.is_up):
        yield as_word(combatant.name)


def in_front(fight: Fight) -> Iterator[str]:
    groups = (as_word(member.profile.name) for member in fight.cast if member.group)
    return (f"{name}:" for name in (*groups, *everyone(fight)))


def as_word(name: str) -> str:
    return quoted(name.replace(" ", ""))


def _once_each(named: Iterable[Named]) -> list[Named]:
    return list({(each.name, each.is_group): each for each in named}.values())


def spelled(run: Iterable[Word]) -> str:
    return " ".join(word.text for word in run)


def _index(fight: Fight) -> _Index:
    global _latest
    index = _latest
    if index.combatants is not fight.combatants:
        index = _latest = _Index(fight.combatants)
    return index


def _begins(name: str, wanted: str, level: int) -> bool:
    """From 0 to 3: the name begins so, a later word does, and the same two without accents."""
    beginning = wanted if level < 2 else without_accents(wanted)
    return any(spelling.startswith(beginning) for spelling in _spellings(name)[level])


@lru_cache(maxsize=4 * COMBATANTS)
def _spellings(name: str) -> list[list[str]]:
    later = [key(name[gap.end() :]) for gap in _WORD_BREAK.finditer(name)]
    # A member's number is no word: it would take an amount for a name.
    as_written = [[key(name)], [each for each in later if not each[:1].isdecimal()]]
    return as_written + [list(map(without_accents, each)) for each in as_written]


def without_accents(text: str) -> str:
    letters = unicodedata.normalize("NFD", text).translate(_WITHOUT_STROKE)
    return "".join(each for each in letters if not unicodedata.combining(each)) or text


def _is_numbers(typed: str) -> bool:
    return typed.isdecimal() or bool(re.fullmatch(_SPAN, typed))


def _key(typed: str) -> str:
    """Empty for text far longer than any name, which can be slow to normalise."""
    return key(typed) if len(typed) <= 4 * NAME else ""


def _split(name: str) -> tuple[str, str]:
    stem = re.sub(r"(?<![0-9])[0-9]+$", "", name)
    return stem, name[len(stem) :]
