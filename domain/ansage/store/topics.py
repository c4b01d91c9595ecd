"""Every name under which a record was ever stored. Nothing else can be read from a file.

A topic such as `Delayed.1` stands for one shape of JSON for good. When a record's shape changes,
it gets the next topic, and the former one moves to `OLD_TOPICS` with a function that upcasts it.
"""

from collections.abc import Callable
from typing import Any, TypeAlias

from msgspec import Struct

from ansage.history import records
from ansage.rules import events
from ansage.store import catalog

FORMAT_VERSION = 2

Stored: TypeAlias = records.Record | catalog.Record
Data: TypeAlias = dict[str, Any]


class Topic(Struct, frozen=True):
    kind: type[Stored]
    since: int
    """The format that introduced it."""


class OldTopic(Struct, frozen=True):
    successor: str
    """Today's topic, or another old one."""
    upcast: Callable[[Data], Data]
    """From the JSON as it was stored to the successor's. `dict` leaves it as it is."""
    since: int


TOPICS: dict[str, Topic] = {
    "StepTaken.2": Topic(records.StepTaken, since=2),
    "HeadMoved.1": Topic(records.HeadMoved, since=1),
    "StepCorrected.1": Topic(records.StepCorrected, since=1),
    "StepStruck.1": Topic(records.StepStruck, since=1),
    "StepInserted.1": Topic(records.StepInserted, since=2),
    "FightDeleted.1": Topic(records.FightDeleted, since=2),
    "FightRestored.1": Topic(records.FightRestored, since=2),
    "VariationBegan.1": Topic(records.VariationBegan, since=2),
    "FightStarted.2": Topic(events.FightStarted, since=2),
    "HouseRuleSet.1": Topic(events.HouseRuleSet, since=1),
    "Joined.1": Topic(events.Joined, since=1),
    "InitiativeRolled.1": Topic(events.InitiativeRolled, since=1),
    "GroupRollTaken.1": Topic(events.GroupRollTaken, since=1),
    "TieDecided.1": Topic(events.TieDecided, since=1),
    "AnnouncingBegan.1": Topic(events.AnnouncingBegan, since=1),
    "Shouted.1": Topic(events.Shouted, since=1),
    "ActionAnnounced.1": Topic(events.ActionAnnounced, since=1),
    "Skipped.1": Topic(events.Skipped, since=1),
    "ActingBegan.1": Topic(events.ActingBegan, since=1),
    "Delayed.1": Topic(events.Delayed, since=1),
    "ActionCarriedOut.1": Topic(events.ActionCarriedOut, since=1),
    "ActionLapsed.1": Topic(events.ActionLapsed, since=1),
    "Revoked.1": Topic(events.Revoked, since=1),
    "Interrupted.1": Topic(events.Interrupted, since=1),
    "RoundBegan.1": Topic(events.RoundBegan, since=1),
    "Damaged.2": Topic(events.Damaged, since=2),
    "Missed.1": Topic(events.Missed, since=2),
    "TraitsSet.1": Topic(events.TraitsSet, since=2),
    "Surprised.1": Topic(events.Surprised, since=2),
    "PartyCalled.1": Topic(events.PartyCalled, since=2),
    "Rested.1": Topic(events.Rested, since=2),
    "Narrated.1": Topic(events.Narrated, since=2),
    "Healed.1": Topic(events.Healed, since=1),
    "StandingDeclared.1": Topic(events.StandingDeclared, since=1),
    "Hid.1": Topic(events.Hid, since=1),
    "Revealed.1": Topic(events.Revealed, since=1),
    "ConditionMarked.1": Topic(events.ConditionMarked, since=1),
    "ConditionRemoved.1": Topic(events.ConditionRemoved, since=1),
    "Noted.1": Topic(events.Noted, since=1),
    "Overruled.1": Topic(events.Overruled, since=1),
    "FightEnded.1": Topic(events.FightEnded, since=1),
    "FightOpened.1": Topic(catalog.FightOpened, since=1),
    "FightListed.2": Topic(catalog.FightListed, since=2),
    "AttendanceTaken.1": Topic(catalog.AttendanceTaken, since=2),
    "HeroRetired.1": Topic(catalog.HeroRetired, since=2),
    "HeroReturned.1": Topic(catalog.HeroReturned, since=2),
    "RosterEntrySaved.2": Topic(catalog.RosterEntrySaved, since=2),
    "RosterEntryRemoved.1": Topic(catalog.RosterEntryRemoved, since=1),
}


def _house_rules_as_strings(data: Data) -> Data:
    rules = {field.replace("_", "-"): str(value) for field, value in data["rules"].items()}
    return data | {"rules": rules}


def _damage_with_an_author_was_a_hit(data: Data) -> Data:
    is_hit = data.get("by") is not None
    return data | {"in_turn": is_hit, "is_hit": is_hit}


OLD_TOPICS: dict[str, OldTopic] = {
    "FightStarted.1": OldTopic("FightStarted.2", _house_rules_as_strings, since=1),
    "Damaged.1": OldTopic("Damaged.2", _damage_with_an_author_was_a_hit, since=1),
    "FightListed.1": OldTopic("FightListed.2", dict, since=1),
    # Same shapes. Release 1.0.0 would overlook a field that it does not know, so each step and
    # roster entry written since tells it by its topic to ask for an update.
    "StepTaken.1": OldTopic("StepTaken.2", dict, since=1),
    "RosterEntrySaved.1": OldTopic("RosterEntrySaved.2", dict, since=1),
}
