"""From a name as typed to the combatants meant."""

import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby

from msgspec import Struct

from ansage.language import _
from ansage.notation.words import Unreadable, Word, Words, brief, quoted
from ansage.rules.limits import NAME, key
from ansage.rules.state import Combatant, Fight
from ansage.rules.values import Id, Ids
from ansage.wording.terms import listed

_MOST_WORDS = 8
_SPAN = "([0-9]{1,7}) ?[-−–] ?([0-9]{1,7})"


class Named(Struct, frozen=True):
    name: str
    members: list[Combatant]
    is_group: bool

    @property
    def those_up(self) -> list[Combatant]:
        """Of a group's name. Whoever is named singly or by number counts either way."""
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
        if names := listed(each.name for each in dict(_index(fight).slots).values()):
            message = _("Nobody here is called “{word}”. In the fight: {names}.")
        else:
            message = _("Nobody here is called “{word}”. Add combatants first.")
        super().__init__(message.format(word=self.word, names=names))


class _Index:
    """Built once for a cast, because one line can look up thousands of names."""

    def __init__(self, combatants: Mapping[Id, Combatant]) -> None:
        self.combatants = combatants
        slots: dict[Id, Named] = {}
        for combatant in combatants.values():
            slot = Named(
                combatant.profile.name if combatant.group else combatant.name,
                [],
                bool(combatant.group),
            )
            slots.setdefault(combatant.slot, slot).members.append(combatant)
        self.slots = [(key(slot.name), slot) for slot in slots.values()]
        """Each group once, and everyone who is in none."""
        self.exact = dict(reversed(self.slots))
        self.numbered: dict[str, list[tuple[str, Named]]] = {}
        for combatant in combatants.values():
            self.exact[key(combatant.name)] = single = Named(
                combatant.name, [combatant], is_group=False
            )
            if combatant.group and not combatant.is_numbered:
                self.slots.append((key(combatant.name), single))
            stem, number = _split(key(combatant.name))
            self.numbered.setdefault(number, []).append((stem, single))


_latest = _Index({})


def find(fight: Fight, typed: str) -> Named:
    candidates = matches(fight, typed)
    if len(candidates) == 1:
        return candidates[0]
    if not candidates:
        raise UnknownName(typed, fight)
    message = _("“{word}” could be {names}. Type more of the name.")
    names = listed(each.name for each in candidates)
    raise Unreadable(message.format(word=brief(typed), names=names))


def matches(fight: Fight, typed: str) -> list[Named]:
    """An exact name wins. Else any beginning fits, with a member's number after it."""
    if exact := exactly(fight, typed):
        return [exact]
    if not (wanted := _key(typed)):
        return []
    index, (stem, number) = _index(fight), _split(wanted)
    numbered = index.numbered.get(number, []) if stem and number else []
    members = [each for name, each in numbered if name.startswith(stem)]
    found = members or [each for name, each in index.slots if name.startswith(wanted)]
    return found or _spanned(fight, wanted)


def _spanned(fight: Fight, typed: str) -> list[Named]:
    """Namesakes from one number to another, as in "Orc 1-3"."""
    if not (found := re.fullmatch(rf"(.*[^0-9]){_SPAN}", _key(typed))):
        return []
    ends = [matches(fight, found[1] + number) for number in (found[2], found[3])]
    if any(len(named) != 1 or named[0].is_group for named in ends):
        return []
    first, last = (named[0].members[0] for named in ends)
    namesakes = (each for each in fight.cast if each.profile.name == first.profile.name)
    members = [each for each in namesakes if first.number <= each.number <= last.number]
    return [Named(span_of(members), members, is_group=False)] if last in members[1:] else []


def span_of(members: list[Combatant]) -> str:
    """As it can be typed."""
    numbers = [each.number for each in members]
    if (
        numbers[1:]
        and numbers == list(range(numbers[0], numbers[-1] + 1))
        and members[0].is_numbered
    ):
        return f"{members[0].name}-{numbers[-1]}"
    return listed(each.name for each in members)


def targets(named: Iterable[Named]) -> Ids:
    for each in (named := list(named)):
        if not each.those_up:
            raise Unreadable(_("None of {group} is up. Name one of them.").format(group=each.name))
    return tuple(sorted({member.id for each in named for member in each.those_up}))


def exactly(fight: Fight, typed: str) -> Named | None:
    return _index(fight).exact.get(_key(typed))


def find_next(fight: Fight, previous: Named, typed: str) -> Named:
    """In a row of names, a bare number goes on counting in the same group: "Gobblin 2, 3"."""
    counts_on = _is_numbers(typed) and not exactly(fight, typed)
    return find(fight, f"{previous.members[0].profile.name} {typed}" if counts_on else typed)


def take(words: Words, fight: Fight, *, leave: int = 0) -> Named:
    """A name as an argument. People leave out the quotes, so `Gobblin 1` is read as one too."""
    ahead = words.in_this_effect(_MOST_WORDS + leave)
    for size in range(len(ahead) - leave, 1, -1):
        run = ahead[:size]
        if any(word.is_quoted or word.is_punctuation for word in run):
            continue
        is_member = size == 2 and run[1].is_number and len(matches(fight, spelled(run))) == 1
        is_span = _is_numbers(run[-1].text) and _spanned(fight, spelled(run))
        if is_member or is_span or exactly(fight, spelled(run)):
            words.pass_over(run[-1])
            return find(fight, spelled(run))
    return find(fight, words.take(_("a name"), everyone(fight)).text)


def take_several(words: Words, fight: Fight, *, leave: int = 0) -> list[Named]:
    named = [take(words, fight, leave=leave)]
    while words.accept_sign(","):
        word = words.peek()
        if word and not word.is_quoted and _is_numbers(word.text):
            named.append(find_next(fight, named[-1], words.take(_("a name")).text))
        else:
            named.append(take(words, fight, leave=leave))
    return once_each(named)


def between_commas(run: list[Word]) -> list[str]:
    parts = groupby(run, key=lambda word: word.is_sign(","))
    return [spelled(part) for is_comma, part in parts if not is_comma]


def find_several(fight: Fight, typed: list[str]) -> list[Named]:
    named = [find(fight, typed[0])]
    for name in typed[1:]:
        named.append(find_next(fight, named[-1], name))
    return once_each(named)


def everyone(fight: Fight) -> Iterator[str]:
    """For completion, with the fallen last."""
    for combatant in sorted(fight.cast, key=lambda combatant: not combatant.is_up):
        yield as_word(combatant.name)


def in_front(fight: Fight) -> Iterator[str]:
    groups = (as_word(member.profile.name) for member in fight.cast if member.group)
    return (f"{name}:" for name in (*groups, *everyone(fight)))


def as_word(name: str) -> str:
    return quoted(name.replace(" ", ""))


def once_each(named: Iterable[Named]) -> list[Named]:
    return list({(each.name, each.is_group): each for each in named}.values())


def spelled(run: Iterable[Word]) -> str:
    return " ".join(word.text for word in run)


def _index(fight: Fight) -> _Index:
    global _latest
    index = _latest
    if index.combatants is not fight.combatants:
        index = _latest = _Index(fight.combatants)
    return index


def _is_numbers(typed: str) -> bool:
    return typed.isdecimal() or bool(re.fullmatch(_SPAN, typed))


def _key(typed: str) -> str:
    """Empty for text far longer than any name, which can be slow to normalise."""
    return key(typed) if len(typed) <= 4 * NAME else ""


def _split(name: str) -> tuple[str, str]:
    stem = re.sub(r"(?<![0-9])[0-9]+$", "", name)
    return stem, name[len(stem) :]
