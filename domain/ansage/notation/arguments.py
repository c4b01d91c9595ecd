"""The two long rows of arguments: an announcement's and a new combatant's."""

import re

from msgspec.structs import replace

from ansage.language import _
from ansage.notation import names
from ansage.notation.keywords import spoken
from ansage.notation.words import Unreadable, Word, Words
from ansage.rules.commands import Join
from ansage.rules.state import Fight
from ansage.rules.values import Announcement, Id, Kind, Profile, Stance

OPTIONS = {
    Kind.ATTACK: ("ranged", "distance", "move"),
    Kind.APPROACH: ("distance",),
    Kind.SUSTAIN: ("rounds",),
}
TRAITS = ("hp", "player", "hidden", "speaks")


def options(kind: Kind) -> tuple[str, ...]:
    return (*Stance, *OPTIONS.get(kind, ()), "free", "note")


def announcement(kind: Kind, words: Words, fight: Fight) -> Announcement:
    action = Announcement(kind)
    if kind.has_target:
        action = replace(action, target=target(words, fight))
    if kind.is_described:
        action = replace(action, what=words.take(_("what is done")).text)
    given: set[str] = set()
    while option := words.accept(*options(kind)):
        _once(given, option)
        match option:
            case "ranged":
                action = replace(action, ranged=True)
            case "move":
                action = replace(action, move=True)
            case "distance":
                action = replace(action, distance=words.number(_("the distance in paces")))
            case "rounds":
                action = replace(action, rounds=words.number(_("the number of rounds")))
            case "free":
                action = replace(action, free=(*action.free, words.take(_("the free action")).text))
            case "note":
                action = replace(action, note=words.take(_("the note")).text)
            case _:
                action = replace(action, stance=Stance(option))
    return action


def target(words: Words, fight: Fight) -> Id | None:
    if words.peek() is None:
        raise Unreadable(_("Missing here: a target, or ? to leave an attack's target open."))
    return None if words.accept_sign("?") else names.take(words, fight).single().id


def join(words: Words) -> Join:
    name = [words.take(_("a name"))]
    while (word := words.peek()) and not (name[0].is_quoted or _ends_name(word)):
        name.append(words.take(_("a name")))
    profile = Profile(names.spelled(name), words.number(_("the base initiative")))
    members = None
    given: set[str] = set()
    while word := words.peek():
        if size := _group_size(word):
            _once(given, "x")
            words.pass_over(word)
            members = int(size[1]) if size[1] else words.number(_("the size of the group"))
            continue
        if not (trait := words.accept(*TRAITS)):
            break
        _once(given, trait)
        match trait:
            case "player":
                profile = replace(profile, player=True)
            case "hidden":
                profile = replace(profile, hidden=True)
            case "hp":
                profile = _with_hit_points(profile, words)
            case _:
                languages = [words.take(_("a language")).text]
                while words.accept_sign(","):
                    languages.append(words.take(_("a language")).text)
                profile = replace(profile, languages=tuple(languages))
    return Join(profile, members)


def _with_hit_points(profile: Profile, words: Words) -> Profile:
    word = words.peek()
    wounded = word and re.fullmatch(r"(-?[0-9]{1,12})/([0-9]{1,12})", word.text)
    if not (word and wounded):
        return replace(profile, hp=words.number(_("the hit points")))
    words.pass_over(word)
    left, most = int(wounded[1]), int(wounded[2])
    if left > most:
        raise Unreadable(_("The hit points left come first, then the maximum, as in 9/30."))
    return replace(profile, hp=most, wounds=most - left)


def _group_size(word: Word) -> re.Match[str] | None:
    return None if word.is_quoted else re.fullmatch(r"[xX×]([0-9]{0,12})", word.text)


def _ends_name(word: Word) -> bool:
    is_size = (size := _group_size(word)) and size[1]
    return word.is_number or word.keyword in TRAITS or bool(is_size) or word.text[:1].isdigit()


def _once(given: set[str], option: str) -> None:
    kind = "stance" if option in tuple(Stance) else option
    if kind in given and kind != "free":
        message = _("“{word}” repeats or contradicts an earlier word.")
        raise Unreadable(message.format(word=spoken(option)))
    given.add(kind)
