"""What the GM prepared for a fight: its notes, its cues, and opponents and allies to use again."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby, zip_longest

from msgspec.structs import replace

from ansage.history.entries import Correct, DeleteStep, Entry
from ansage.history.history import History
from ansage.rules import abilities, events, limits
from ansage.rules.calls import Note, SetTraits
from ansage.rules.command import Command
from ansage.rules.cues import SetCue
from ansage.rules.effects import Apply, Mark
from ansage.rules.joining import Join
from ansage.rules.profile import PARTY, LastingCondition, Profile, checked
from ansage.rules.state import Combatant, Fight, grouped
from ansage.rules.values import Id, Ids, recast


def again(played: History, prepared: History) -> list[Command]:
    """What brings one fight's opponents into another, with its cues and notes."""
    fresh = _opponents(played)
    ids = {each.id: Id(new) for new, each in enumerate(fresh, prepared.head.headcount + 1)}
    heroes = {each.hero: each.id for each in prepared.fight.everyone if each.hero}
    ids |= {each.id: heroes[each.hero] for each in played.fight.everyone if each.hero in heroes}
    cued = []
    for cue in cues(played).values():
        if ids.keys() >= set(about := [each.id for each in played.fight.watched(cue)]):
            cued.append(replace(SetCue.recall(cue), about=tuple(map(ids.__getitem__, about))))
    noted = map(Note, notes(played).values())
    return [*_joining_again(fresh, played.fight), *_as_prepared(fresh, ids), *cued, *noted]


def _as_prepared(combatants: list[Combatant], ids: Mapping[Id, Id]) -> Iterator[Command]:
    """What no joining says: a member's own name, and the conditions without an end."""
    bearers = defaultdict[LastingCondition, Ids](tuple)
    for each in combatants:
        if not each.is_numbered and each.name != each.profile.name:
            yield SetTraits((ids[each.id],), {"name": each.name})
        for condition in each.as_hero.conditions:
            bearers[condition] += (ids[each.id],)
    for condition, who in bearers.items():
        yield Apply((recast(condition, Mark, targets=who),))


def reinforcements(fight: Fight) -> Iterator[Profile]:
    """For each kind that is here: unhurt, rested, and with the values that most of them have."""
    others = (each for each in fight.everyone if not each.hero)
    for kind in grouped(others, lambda each: each.profile.name).values():
        [(usual, _count)] = Counter(_fresh(each, fight) for each in kind).most_common(1)
        yield replace(usual, reserve=0)


def opponents(history: History) -> list[Join]:
    """To use them again: unhurt, and as they were prepared or as they came in later."""
    return _joining_again(_opponents(history), history.fight)


def _joining_again(combatants: list[Combatant], last: Fight) -> list[Join]:
    return _joins((each, _fresh(each, last)) for each in combatants)


def _opponents(history: History) -> list[Combatant]:
    fresh: dict[Id, Combatant] = {}
    for played in history.past().played():
        after = played.after
        fresh |= {
            each.id: each for each in after.everyone if after.is_prepared or each.id not in fresh
        }
    return [each for each in fresh.values() if not each.profile.player and each.side != PARTY]


def _fresh(combatant: Combatant, last: Fight) -> Profile:
    """What was made secret in play, and still is, stays so."""
    counters = abilities.refilled(combatant.profile.counters)
    then, now = combatant.profile, last.find(combatant.id) or combatant
    hidden, alias = combatant.hidden or now.hidden, then.alias or now.profile.alias
    secrets = {each.name for each in now.profile.abilities if each.secret}
    kept = tuple(replace(e, secret=True) if e.name in secrets else e for e in then.abilities)
    rested = replace(then, wounds=0, counters=counters)
    return checked(replace(rested, hidden=hidden, alias=alias, abilities=kept))


def cues(history: History) -> dict[int, events.CueSet]:
    """By their step, each about a group as large as it was made since."""
    past, given = history.past(), {each.given for each in history.fight.cues}
    return {
        step: replace(cue, about=tuple(each.id for each in past.before(step).watched(cue)))
        for step, cue in past.all_events(events.CueSet)
        if cue in given
    }


def allies(fight: Fight) -> list[Join]:
    """Those who are still up, with their wounds. Whoever is still hidden stays so."""
    standing = (each for each in fight.cast if each.is_up and each.side == PARTY)
    found = (each for each in standing if not each.profile.player)
    return _joins((each, replace(each.profile_to_go, hidden=each.hidden)) for each in found)


def _joins(combatants: Iterable[tuple[Combatant, Profile]]) -> list[Join]:
    """Members of a group who are alike join together."""
    runs = groupby(combatants, key=lambda pair: (pair[0].group, pair[0].slot, pair[1]))
    return [
        Join(profile, len(list(run)) if group else None) for (group, _slot, profile), run in runs
    ]


def notes(history: History) -> dict[int, str]:
    """Those made before the start, or later on the title, by their step."""
    past = history.past()
    return {
        step: note.text
        for step, note in past.all_events(events.Noted)
        if note.about == 1 or (note.about is None and past.after(step).is_prepared)
    }


def notes_rewritten(history: History, lines: Iterable[str]) -> Iterator[Entry]:
    """What it takes for the notes to read as these lines."""
    typed = filter(None, (limits.text(line, limits.TEXT) for line in lines))
    old = notes(history)
    for step, text in zip_longest(old, typed):
        if step is None:
            yield Note(text, None if history.fight.is_prepared else 1)
        elif text is None:
            yield DeleteStep(step)
        elif text != old[step]:
            yield Correct(step, Note(text))
