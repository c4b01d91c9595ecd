"""What the GM can ask of the campaign itself. Each command is decided into events, or refused."""

from collections.abc import Iterator
from typing import Any, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from ansage.campaign.state import CampaignState
from ansage.history import campaign_changes as changes
from ansage.history.campaign_changes import CampaignEvent, HeroChanged
from ansage.history.entries import Entry, NoFight, NoSuchFight, NoSuchVariation
from ansage.history.records import FightDeleted, FightRestored
from ansage.rules import house_rules, limits
from ansage.rules.calls import NameTaken
from ansage.rules.command import Command, Referee
from ansage.rules.dice import Amount, Throw
from ansage.rules.effects import ConditionContradicts
from ansage.rules.events import HouseRuleSet
from ansage.rules.joining import Rest
from ansage.rules.profile import (
    NO_HERO,
    Hero,
    HeroId,
    LastingCondition,
    Profile,
    changed_alike,
    checked,
    differences,
    for_roster,
)
from ansage.rules.values import refusal
from ansage.store.streams import IndexEntry


class CampaignCommand(Struct, frozen=True):
    def decide(self, campaign: CampaignState, throw: Throw) -> Iterator[CampaignEvent]:
        """With no event, nothing is saved."""
        raise NotImplementedError


class SaveToRoster(CampaignCommand, frozen=True):
    """Adds entries, or updates those of the same name. A player character is a hero."""

    profiles: tuple[Profile, ...]
    in_place_of: str = ""
    """The name of an entry that is renamed by this."""

    def decide(self, campaign: CampaignState, throw: Throw) -> Iterator[CampaignEvent]:
        latest = {limits.key(each.name): each for each in map(for_roster, self.profiles)}
        if self.in_place_of and limits.key(self.in_place_of) not in latest:
            for profile in (each for each in latest.values() if campaign.roster.called(each.name)):
                raise NameTaken(name=profile.name)
            yield from RemoveFromRoster((self.in_place_of,)).decide(campaign, throw)
        for profile in latest.values():
            yield from _saving(campaign, profile)


def _saving(campaign: CampaignState, profile: Profile) -> Iterator[CampaignEvent]:
    party, entry, hero_id = campaign.party, campaign.roster.called(profile.name), NO_HERO
    if profile.player:
        is_known = entry and entry.hero and not party.called(profile.name)
        hero_id = entry.hero if entry and is_known else party.id_for(profile.name)
        entry = campaign.roster.of_hero(hero_id)
    if entry and entry.saved == profile:
        return
    yield changes.RosterEntrySaved(profile, hero_id)
    if hero_id in party:
        # A cell that says what it said last time must not undo what has happened since.
        hero = party.member(hero_id).hero
        blank = Profile(profile.name, ~profile.base, player=True)
        updated = changed_alike(hero.profile, entry.saved if entry else blank, profile)
        if values := differences(hero.profile, updated):
            yield HeroChanged(hero.name, hero.id, values)


class RemoveFromRoster(CampaignCommand, frozen=True):
    """A hero who is in any fight stays in the party."""

    names: tuple[str, ...]

    def decide(self, campaign: CampaignState, throw: Throw) -> Iterator[CampaignEvent]:
        for entry in dict.fromkeys(filter(None, map(campaign.roster.called, self.names))):
            yield changes.RosterEntryRemoved(entry.saved.name)


class ChangeHero(CampaignCommand, frozen=True):
    """Makes the hero with this id stand so. Only what differs is recorded."""

    hero: Hero

    def decide(self, campaign: CampaignState, throw: Throw) -> Iterator[CampaignEvent]:
        was, profile = campaign.party.member(self.hero.id).hero, checked(self.hero.profile)
        values: dict[str, Any] = differences(was.profile, profile)
        if limits.key(profile.name) != limits.key(was.name):
            namesake = campaign.roster.called(profile.name)
            if campaign.party.called(profile.name) or (namesake and namesake.hero != was.id):
                raise NameTaken(name=profile.name)
        if was.having(values).profile.wounds != profile.wounds:
            values["wounds"] = profile.wounds
        conditions = [_checked(each) for each in self.hero.conditions]
        marked = tuple(each for each in conditions if each not in was.conditions)
        lifted = tuple(each.text for each in was.conditions if each not in conditions)
        if values or marked or lifted:
            yield HeroChanged(was.name, was.id, values, marked, lifted)


def _checked(condition: LastingCondition) -> LastingCondition:
    limits.number(condition.attacks_on, -limits.NUMBER)
    limits.number(condition.dodges_on, -limits.NUMBER)
    if all([limits.number(condition.damage), limits.number(condition.heal)]):
        raise ConditionContradicts
    return replace(condition, text=limits.required_text(condition.text, limits.NAME))


class RestParty(CampaignCommand, frozen=True):
    """Without an amount it heals fully, lifts all conditions and refills all counters."""

    heroes: tuple[HeroId, ...]
    amount: Amount | None = None

    def decide(self, campaign: CampaignState, throw: Throw) -> Iterator[CampaignEvent]:
        names = tuple(campaign.party.member(each).hero.name for each in self.heroes)
        yield Rest((), names, self.amount, self.heroes).rested(Referee(throw=throw))


class Retire(CampaignCommand, frozen=True):
    """The party does without them, until they are called back or play in a fight again."""

    heroes: tuple[HeroId, ...]
    call_back: bool = False

    def decide(self, campaign: CampaignState, throw: Throw) -> Iterator[CampaignEvent]:
        for member in map(campaign.party.member, self.heroes):
            if member.is_retired == self.call_back:
                kind = changes.HeroReturned if self.call_back else changes.HeroRetired
                yield kind(member.hero.name, member.hero.id)


class ChooseHouseRule(CampaignCommand, frozen=True):
    """For the fights that are yet to start."""

    name: str
    value: str

    def decide(self, campaign: CampaignState, throw: Throw) -> Iterator[CampaignEvent]:
        value = house_rules.checked(self.name, self.value)
        if value != campaign.rules().value(self.name):
            yield HouseRuleSet(self.name, value)


class Delete(CampaignCommand, frozen=True):
    """The fight counts for nothing from now on. No number changes."""

    fight: int
    variation: int = 0

    def decide(self, campaign: CampaignState, throw: Throw) -> Iterator[CampaignEvent]:
        if not entry_of(campaign, self.fight, self.variation).is_deleted:
            yield FightDeleted(self.fight, self.variation)


class Restore(CampaignCommand, frozen=True):
    fight: int
    variation: int = 0

    def decide(self, campaign: CampaignState, throw: Throw) -> Iterator[CampaignEvent]:
        if entry_of(campaign, self.fight, self.variation).is_deleted:
            yield FightRestored(self.fight, self.variation)


def entry_of(campaign: CampaignState, number: int, variation: int = 0) -> IndexEntry:
    if (number, 0) not in campaign.entries:
        newest = max(campaign.entries, default=(0, 0))[0]
        raise NoSuchFight(number=number, newest=newest) if newest else NoFight
    if (number, variation) not in campaign.entries:
        raise NoSuchVariation(number=variation)
    return campaign.entries[number, variation]


class UndoChange(Struct, frozen=True):
    """Of the campaign's own changes. Each fight has its own undo."""


class RedoChange(Struct, frozen=True): ...


class Prepare(Struct, frozen=True):
    """A new fight with its first steps, all or none."""

    title: str = ""
    commands: tuple[Command, ...] = ()
    opponents_of: int = 0
    """The fight whose opponents and cues follow on these."""


CampaignEntry: TypeAlias = CampaignCommand | UndoChange | RedoChange
AnyEntry: TypeAlias = Entry | Prepare | CampaignEntry

NoneStarted = refusal("No fight has started yet, so the players have seen none.")
