"""From a name as typed to the combatants meant."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from ansage.language import _
from ansage.notation.words import Unreadable, Word, Words, brief
from ansage.rules.limits import key
from ansage.rules.state import Combatant, Fight

_MOST_WORDS = 8
_MOST_LISTED = 12


class Named(NamedTuple):
    name: str
    members: list[Combatant]
    is_group: bool

    def one(self) -> Combatant:
        if self.is_group:
            message = _("{group} is a group. Name one of them: {names}.")
            names = listed(one.name for one in self.members)
            raise Unreadable(message.format(group=self.name, names=names))
        return self.members[0]


def find(fight: Fight, typed: str) -> Named:
    candidates = matches(fight, typed)
    if len(candidates) == 1:
        return candidates[0]
    if candidates:
        message = _("“{word}” could be {names}. Type more of the name.")
    elif fight.combatants:
        message = _("Nobody here is called “{word}”. In the fight: {names}.")
    else:
        message = _("Nobody here is called “{word}”. Add combatants first.")
    names = listed(each.name for each in candidates or _parties(fight))
    raise Unreadable(message.format(word=brief(typed), names=names))


def matches(fight: Fight, typed: str) -> list[Named]:
    """An exact name wins. Else any beginning fits, with a member's number after it."""
    wanted = key(typed)
    if exact := exactly(fight, wanted):
        return [exact]
    stem, number = _split(wanted)
    numbered = [
        _single(one)
        for one in fight.cast
        if stem and number and (parts := _split(key(one.name)))[1] == number
        if parts[0].startswith(stem)
    ]
    return numbered or [
        each for each in _parties(fight) if wanted and key(each.name).startswith(wanted)
    ]


def exactly(fight: Fight, typed: str) -> Named | None:
    wanted = key(typed)
    one = next((one for one in fight.cast if key(one.name) == wanted), None)
    if one:
        return _single(one)
    return next((each for each in _parties(fight) if key(each.name) == wanted), None)


def take(words: Words, fight: Fight, *, leave: int = 0) -> Named:
    """A name as an argument. People leave out the quotes, so `Gobblin 1` is read as one too."""
    ahead = words.ahead(_MOST_WORDS + leave)
    for size in range(len(ahead) - leave, 1, -1):
        run = ahead[:size]
        if any(word.is_quoted or word.is_sign(",:=") for word in run):
            continue
        is_member = size == 2 and run[1].is_number and len(matches(fight, spelled(run))) == 1
        if is_member or exactly(fight, spelled(run)):
            words.pass_over(run[-1])
            return find(fight, spelled(run))
    return find(fight, words.take(_("a name")).text)


def spelled(run: Iterable[Word]) -> str:
    return " ".join(word.text for word in run)


def listed(names: Iterable[str]) -> str:
    every = list(names)
    return ", ".join(every if len(every) <= _MOST_LISTED else [*every[:_MOST_LISTED], "…"])


def _parties(fight: Fight) -> list[Named]:
    """Each group once, and everyone who is in none."""
    slots: dict[int, Named] = {}
    for one in fight.cast:
        party = Named(one.profile.name if one.group else one.name, [], bool(one.group))
        slots.setdefault(one.slot, party).members.append(one)
    return list(slots.values())


def _single(one: Combatant) -> Named:
    return Named(one.name, [one], is_group=False)


def _split(name: str) -> tuple[str, str]:
    stem = re.sub(r"(?<![0-9])[0-9]+$", "", name)
    return stem, name[len(stem) :]
