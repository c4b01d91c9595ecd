"""Every name under which a record was ever stored. Nothing else can be read from a file.

A topic such as `Delayed.1` stands for one shape of JSON for good. When a record's shape changes,
it gets the next topic, and the former one moves to `OLD_TOPICS` with a function that upcasts it.
"""

from collections.abc import Callable
from typing import Any, TypeAlias

from msgspec import Struct

from ansage.history import campaign_changes as changes
from ansage.history import records
from ansage.rules import events
from ansage.rules.profile import first_id
from ansage.rules.state import numbered
from ansage.store import streams

FORMAT_VERSION = 3

Data: TypeAlias = dict[str, Any]


class OldTopic(Struct, frozen=True):
    successor: str
    """Today's topic, or another old one."""
    upcast: Callable[[Data], Data]
    """From the JSON as it was stored to the successor's. `dict` leaves it as it is."""


TOPICS: dict[str, type[streams.Stored]] = {
    "StepTaken.2": records.StepTaken,
    "HeadMoved.1": records.HeadMoved,
    "StepCorrected.1": records.StepCorrected,
    "StepStruck.1": records.StepDeleted,
    "StepInserted.1": records.StepInserted,
    "FightDeleted.2": records.FightDeleted,
    "FightRestored.2": records.FightRestored,
    "CampaignTaken.1": records.CampaignTaken,
    "StepUpdated.1": records.StepUpdated,
    "StartKept.1": records.StartKept,
    "VariationBegan.1": records.VariationBegan,
    "FightStarted.3": events.FightStarted,
    "HouseRuleSet.1": events.HouseRuleSet,
    "Joined.2": events.Joined,
    "PlayBegan.1": events.PlayBegan,
    "InitiativeRolled.1": events.InitiativeRolled,
    "GroupRollTaken.1": events.GroupRollTaken,
    "TieDecided.1": events.TieDecided,
    "AnnouncingBegan.1": events.AnnouncingBegan,
    "Shouted.1": events.Shouted,
    "ActionAnnounced.1": events.ActionAnnounced,
    "Skipped.1": events.Skipped,
    "ActingBegan.1": events.ActingBegan,
    "Delayed.1": events.Delayed,
    "ActionCarriedOut.1": events.ActionCarriedOut,
    "ActionLapsed.1": events.ActionLapsed,
    "Revoked.1": events.Revoked,
    "Interrupted.1": events.Interrupted,
    "RoundBegan.1": events.RoundBegan,
    "Damaged.2": events.Damaged,
    "Missed.1": events.Missed,
    "TraitsSet.2": events.TraitsSet,
    "Withdrawn.1": events.Withdrawn,
    "Surprised.1": events.Surprised,
    "PartyCalled.1": events.PartyCalled,
    "Rested.2": events.Rested,
    "Narrated.1": events.Narrated,
    "Healed.1": events.Healed,
    "StandingDeclared.1": events.StandingDeclared,
    "Hid.1": events.Hid,
    "Revealed.1": events.Revealed,
    "ConditionMarked.1": events.ConditionMarked,
    "ConditionRemoved.1": events.ConditionRemoved,
    "Spent.1": events.Spent,
    "TurnThrown.1": events.TurnThrown,
    "DiceThrown.1": events.DiceThrown,
    "Resolved.1": events.Resolved,
    "Arrived.1": events.Arrived,
    "CueSet.1": events.CueSet,
    "CueDismissed.1": events.CueDismissed,
    "Noted.1": events.Noted,
    "Overruled.1": events.Overruled,
    "FightEnded.1": events.FightEnded,
    "CampaignBegan.1": changes.CampaignBegan,
    "RosterEntrySaved.3": changes.RosterEntrySaved,
    "RosterEntryRemoved.1": changes.RosterEntryRemoved,
    "HeroChanged.1": changes.HeroChanged,
    "HeroRetired.2": changes.HeroRetired,
    "HeroReturned.2": changes.HeroReturned,
    "IndexUpdated.1": streams.IndexUpdated,
    "FightOpened.1": streams.OldIndex,
}


_NAMES = {kind: topic for topic, kind in TOPICS.items()}


def topic_of(record: streams.Stored) -> str:
    return _NAMES[type(record)]


def type_name(record: streams.Stored) -> str:
    """As JSON gives it. Like the topic, it outlasts a new name for the class."""
    return topic_of(record).partition(".")[0]


def _house_rules_as_strings(data: Data) -> Data:
    rules = {field.replace("_", "-"): str(value) for field, value in data["rules"].items()}
    return data | {"rules": rules}


def _damage_with_an_author_was_a_hit(data: Data) -> Data:
    is_hit = data.get("by") is not None
    return data | {"in_turn": is_hit, "is_hit": is_hit}


def _defaults_of_their_time(data: Data) -> Data:
    usual = {
        "delay-floor": "total",
        "die": "d10",
        "reroll": "every-round",
        "shout-words": "5",
        "reach": "5",
        "damage-interrupts": "ask",
        "retarget": "no",
        "enemy-wounds": "secret",
        "pool-die": "d12",
        "aim-bonus": "0",
    }
    return data | {"rules": usual | data["rules"]}


# A hero was their name. `campaign.old_formats` finds those who had several.


def _joining_heroes(data: Data) -> Data:
    names = (numbered(data["profile"]["name"], number) for number in data["numbers"])
    return data | {"heroes": list(map(first_id, names))} if data["profile"].get("player") else data


def _resting_heroes(data: Data) -> Data:
    return data | {"heroes": list(map(first_id, data.get("absent", ())))}


def _saved_hero(data: Data) -> Data:
    profile = data["profile"]
    return data | {"hero": first_id(profile["name"])} if profile.get("player") else data


def _named_hero(data: Data) -> Data:
    return data | {"hero": first_id(data["name"])}


def _nothing(data: Data) -> Data:
    return {}


OLD_TOPICS: dict[str, OldTopic] = {
    "StepTaken.1": OldTopic("StepTaken.2", dict),
    "FightDeleted.1": OldTopic("FightDeleted.2", _nothing),
    "FightRestored.1": OldTopic("FightRestored.2", _nothing),
    "FightStarted.1": OldTopic("FightStarted.2", _house_rules_as_strings),
    "FightStarted.2": OldTopic("FightStarted.3", _defaults_of_their_time),
    "Joined.1": OldTopic("Joined.2", _joining_heroes),
    "Damaged.1": OldTopic("Damaged.2", _damage_with_an_author_was_a_hit),
    "TraitsSet.1": OldTopic("TraitsSet.2", dict),
    "Rested.1": OldTopic("Rested.2", _resting_heroes),
    "RosterEntrySaved.1": OldTopic("RosterEntrySaved.2", dict),
    "RosterEntrySaved.2": OldTopic("RosterEntrySaved.3", _saved_hero),
    "HeroRetired.1": OldTopic("HeroRetired.2", _named_hero),
    "HeroReturned.1": OldTopic("HeroReturned.2", _named_hero),
    "FightListed.1": OldTopic("FightOpened.1", _nothing),
    "FightListed.2": OldTopic("FightOpened.1", _nothing),
    "AttendanceTaken.1": OldTopic("FightOpened.1", _nothing),
}
