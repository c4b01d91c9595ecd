"""Until a fight starts it follows the campaign, and has its heroes and house rules of today."""

from collections.abc import Iterator, Sequence

from msgspec.structs import asdict, replace

from ansage.campaign.party import Party
from ansage.campaign.state import CampaignState
from ansage.history.entries import Correct, Entry, Insert
from ansage.history.history import History
from ansage.history.records import Updates
from ansage.rules import events
from ansage.rules.calls import NameTaken, SetTraits
from ansage.rules.events import Event, Joined
from ansage.rules.house_rules import HouseRules
from ansage.rules.joining import Join, marks
from ansage.rules.profile import Hero, HeroId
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
            return _renaming(entry, history, campaign.party, number)
        case Insert(_, SetTraits() as command) | Correct(_, SetTraits() as command):
            return replace(entry, command=_renaming(command, history, campaign.party, number))
    return entry


def _joining_as(hero: HeroId, join: Join, history: History, party: Party) -> Join:
    if not history.fight.is_prepared:
        return replace(join, hero=hero)
    if hero in party:
        return replace(join, hero=hero, stood=standing(hero, history, party))
    return replace(join, hero=hero, stood=Hero(hero, join.profile.for_another_fight))


def _renaming(command: SetTraits, history: History, party: Party, number: int) -> SetTraits:
    """A newcomer who is given the name of an absent hero was that hero, under a mistyped name."""
    name, renamed = command.values.get("name"), history.fight.find(next(iter(command.who), None))
    if not (isinstance(name, str) and renamed and renamed.hero):
        return command
    meant = party.id_for(name)
    first = next(each for step in history.in_play if (each := step.fight.find(renamed.id)))
    if history.fight.hero(meant) or not (meant in party or meant == first.hero):
        return command
    if first.hero != meant and first.hero in party and party.member(first.hero).origin != number:
        raise NameTaken(name=name)
    return replace(command, hero=meant)
