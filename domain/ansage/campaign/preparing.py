"""A fight before its start: how it follows the campaign, whom it can take in, and its notes."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, zip_longest

from msgspec.structs import asdict, replace

from ansage.campaign.party import Party
from ansage.campaign.state import CampaignState
from ansage.history.entries import Correct, DeleteStep, Entry, Insert
from ansage.history.history import History
from ansage.history.records import Updates
from ansage.rules import abilities, events, limits
from ansage.rules.calls import Note, SetTraits
from ansage.rules.command import Command
from ansage.rules.cues import SetCue
from ansage.rules.events import Event, Joined
from ansage.rules.house_rules import HouseRules
from ansage.rules.joining import Join, marks
from ansage.rules.profile import PARTY, Hero, HeroId, Profile, checked
from ansage.rules.state import Combatant, Fight
from ansage.rules.values import Id


def updates(history: History, party: Party, rules: HouseRules) -> Updates:
    """By step id, the events that bring in its heroes and house rules as they stand now.

    All other steps are folded on top of these, so what was entered in the fight stays.
    """
    past, found, called = history.past(), {}, set[Id]()
    calls = (each for step in history.in_play for each in step.events[:1])
    called_later = {who for e in calls if isinstance(e, events.PartyCalled) for who in e.present}
    for step in history.in_play:
        entered = history.as_entered(step)
        is_in_force = past.latest_word(step.revision.step if step.revision else step.number) is step
        match entered:
            case [events.FightStarted(title), *others]:
                updated = (events.FightStarted(title, rules.values), *others)
            case [events.PartyCalled(), *_]:
                called.update(each.who[0] for each in entered if isinstance(each, Joined))
                updated = tuple(_called_anew(entered, called, history, party))
            case [Joined(stood=Hero() as stood) as joined, *others] if is_in_force:
                if joined.who[0] in called_later:
                    # The party's values then take the place of all that was typed.
                    stood = Hero(stood.id, joined.profile.for_another_fight)
                updated = tuple(_added_anew(joined, stood, others, history, party))
            case _:
                continue
        if updated != entered:
            found[step.id] = updated
    return found


def standing(hero: HeroId, history: History, party: Party) -> Hero:
    """As a hero would join this fight. Until it starts, its rests have not reached the party."""
    found = party.member(hero).hero
    for _, rest in history.past().all_events(events.Rested) if history.fight.is_prepared else ():
        found = found.rested(rest.amount) if hero in rest.heroes else found
    return found


def _called_anew(
    entered: Sequence[Event], called: set[Id], history: History, party: Party
) -> Iterator[Event]:
    for event in entered:
        match event:
            case Joined((who,), heroes=(hero_id,)) if hero_id in party:
                hero = standing(hero_id, history, party)
                yield replace(event, profile=hero.profile)
                yield from marks(hero, who)
            # Copies of how they once stood.
            case (
                events.ConditionMarked(who) | events.ConditionRemoved(who) | events.TraitsSet([who])
            ) if who in called:
                continue
            case _:
                yield event


def _added_anew(
    joined: Joined, stood: Hero, others: Sequence[Event], history: History, party: Party
) -> Iterator[Event]:
    """What was typed holds, but for what has happened to the hero since."""
    now = standing(stood.id, history, party) if stood.id in party else stood
    since = {
        f: value for f, value in asdict(now.profile).items() if getattr(stood.profile, f) != value
    }
    profile = replace(joined.profile, **since)
    yield replace(joined, profile=profile if profile.hp else replace(profile, wounds=0))
    if now.conditions != stood.conditions:
        yield from marks(now, joined.who[0])
        others = [each for each in others if not isinstance(each, events.ConditionMarked)]
    yield from others


def with_hero(entry: Entry, history: History, campaign: CampaignState, number: int) -> Entry:
    """A name is how the GM says whom they mean. What is recorded is the hero's id."""
    match entry:
        case Join(profile, None) if profile.player:
            return _joining_as(campaign.party.id_for(profile.name), entry, history, campaign.party)
        case Correct(step, Join(profile, None) as join) if profile.player:
            party = campaign.party
            hero = party.id_for(profile.name)
            match history.past().events(step):
                # Mending the name of a hero who came to the party here renames them.
                case [Joined(heroes=[was]), *_] if hero not in party and was in party:
                    hero = was if party.member(was).origin == number else hero
            return Correct(step, _joining_as(hero, join, history, party))
        case SetTraits():
            return _renaming(entry, history, campaign)
        case Insert(_, SetTraits() as command) | Correct(_, SetTraits() as command):
            return replace(entry, command=_renaming(command, history, campaign))
    return entry


def _joining_as(hero: HeroId, join: Join, history: History, party: Party) -> Join:
    if not history.fight.is_prepared:
        return replace(join, hero=hero)
    if hero in party:
        return replace(join, hero=hero, stood=standing(hero, history, party))
    return replace(join, hero=hero, stood=Hero(hero, join.profile.for_another_fight))


def _renaming(command: SetTraits, history: History, campaign: CampaignState) -> SetTraits:
    """Another hero's name makes a combatant that hero, and their first name takes that back."""
    name, renamed = command.values.get("name"), history.fight.find(next(iter(command.who), None))
    if not (isinstance(name, str) and renamed and renamed.hero):
        return command
    meant = campaign.party.id_for(name)
    first = next(each for step in history.in_play if (each := step.fight.find(renamed.id)))
    is_another = meant != renamed.hero and (meant in campaign.party or meant == first.hero)
    return replace(command, hero=meant) if is_another else command


def again(played: History, prepared: History) -> list[Command]:
    """What brings one fight's opponents into another, with the cues of its plan."""
    fresh = _opponents(played)
    ids = {each.id: Id(new) for new, each in enumerate(fresh, prepared.head.headcount + 1)}
    heroes = {each.hero: each.id for each in prepared.fight.everyone if each.hero}
    ids |= {each.id: heroes[each.hero] for each in played.fight.everyone if each.hero in heroes}
    planned = (each for each in cues(played).values() if ids.keys() >= set(each.about))
    cued = (replace(SetCue.recall(e), about=tuple(map(ids.__getitem__, e.about))) for e in planned)
    return [*opponents(played), *cued]


def opponents(history: History) -> list[Join]:
    """To use them again: unhurt, and as they were prepared or as they came in later."""
    return _joins((each, _fresh(each)) for each in _opponents(history))


def _opponents(history: History) -> list[Combatant]:
    fresh: dict[Id, Combatant] = {}
    for played in history.past().played():
        after = played.after
        fresh |= {
            each.id: each for each in after.everyone if after.is_prepared or each.id not in fresh
        }
    return [each for each in fresh.values() if not each.profile.player and each.side != PARTY]


def _fresh(combatant: Combatant) -> Profile:
    counters = abilities.refilled(combatant.profile.counters)
    return checked(replace(combatant.profile, wounds=0, hidden=combatant.hidden, counters=counters))


def cues(history: History) -> dict[int, events.CueSet]:
    """By their step."""
    given = {each.given for each in history.fight.cues}
    return {step: cue for step, cue in history.past().all_events(events.CueSet) if cue in given}


def allies(fight: Fight) -> list[Join]:
    """Those who are still up, with their wounds."""
    standing = (each for each in fight.cast if each.is_up and each.side == PARTY)
    return _joins((each, each.profile_to_go) for each in standing if not each.profile.player)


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
