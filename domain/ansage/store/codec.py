"""Records as bytes. A closed table of names decides what a file can contain.

A topic such as `Delayed.1` is a promise, which is why the table is spelled out: a class may be
renamed, its topic never. A record with new fields gets a further topic, `Delayed.2`. Both are read
and the last is written.
"""

import zlib
from functools import cache
from typing import Any, TypeAlias

import msgspec

from ansage.history import records
from ansage.history.records import Record, Revision
from ansage.rules import events as ev
from ansage.rules.events import Event
from ansage.store.catalog import FightListed, FightOpened, RosterEntryRemoved, RosterEntrySaved

Stored: TypeAlias = Record | FightOpened | FightListed | RosterEntrySaved | RosterEntryRemoved

TYPES: dict[str, type[Stored]] = {
    "StepTaken.1": records.StepTaken,
    "HeadMoved.1": records.HeadMoved,
    "StepCorrected.1": records.StepCorrected,
    "StepStruck.1": records.StepStruck,
    "FightStarted.1": ev.FightStarted,
    "HouseRuleSet.1": ev.HouseRuleSet,
    "Joined.1": ev.Joined,
    "InitiativeRolled.1": ev.InitiativeRolled,
    "GroupRollTaken.1": ev.GroupRollTaken,
    "TieDecided.1": ev.TieDecided,
    "AnnouncingBegan.1": ev.AnnouncingBegan,
    "Shouted.1": ev.Shouted,
    "ActionAnnounced.1": ev.ActionAnnounced,
    "Skipped.1": ev.Skipped,
    "ActingBegan.1": ev.ActingBegan,
    "Delayed.1": ev.Delayed,
    "ActionCarriedOut.1": ev.ActionCarriedOut,
    "ActionLapsed.1": ev.ActionLapsed,
    "Revoked.1": ev.Revoked,
    "Interrupted.1": ev.Interrupted,
    "RoundBegan.1": ev.RoundBegan,
    "Damaged.1": ev.Damaged,
    "Healed.1": ev.Healed,
    "StandingDeclared.1": ev.StandingDeclared,
    "Hid.1": ev.Hid,
    "Revealed.1": ev.Revealed,
    "ConditionMarked.1": ev.ConditionMarked,
    "ConditionRemoved.1": ev.ConditionRemoved,
    "Noted.1": ev.Noted,
    "Overruled.1": ev.Overruled,
    "FightEnded.1": ev.FightEnded,
    "FightOpened.1": FightOpened,
    "FightListed.1": FightListed,
    "RosterEntrySaved.1": RosterEntrySaved,
    "RosterEntryRemoved.1": RosterEntryRemoved,
}
_TOPICS = {kind: topic for topic, kind in TYPES.items()}


class UnknownTopic(Exception):
    """An intact record of a kind that this version does not know."""


class _Sealed(msgspec.Struct):
    crc: int
    data: msgspec.Raw


class _Nested(msgspec.Struct):
    topic: str
    data: msgspec.Raw


class _Revision(msgspec.Struct):
    step: int
    events: list[_Nested]


def encode(record: Stored, stream: str, version: int) -> tuple[str, bytes]:
    topic, data = _TOPICS[type(record)], _plain(record)
    return topic, msgspec.json.encode(_Sealed(_checksum(stream, version, topic, data), data))


def decode(topic: str, state: bytes, stream: str, version: int) -> Stored:
    """Raises ValueError for anything altered or malformed."""
    return _typed(topic, unseal(topic, state, stream, version))


def unseal(topic: str, state: bytes, stream: str, version: int) -> msgspec.Raw:
    # SQLite lets any column hold any type.
    if (type(topic), type(state), type(stream), type(version)) != (str, bytes, str, int):
        raise ValueError("wrong type of column")
    sealed = _parsed(state, _Sealed)
    if sealed.crc != _checksum(stream, version, topic, sealed.data):
        raise ValueError("wrong checksum")
    data: msgspec.Raw = sealed.data
    return data


def _checksum(stream: str, version: int, topic: str, data: msgspec.Raw) -> int:
    # With its place and name in the sum, a record cannot be moved or relabelled unnoticed.
    return zlib.crc32(data, zlib.crc32(f"{stream} {version} {topic} ".encode()))


def _plain(record: Stored) -> msgspec.Raw:
    if isinstance(record, Revision):
        nested = [_Nested(_TOPICS[type(event)], _plain(event)) for event in record.events]
        return msgspec.Raw(msgspec.json.encode(_Revision(record.step, nested)))
    return msgspec.Raw(msgspec.json.encode(record))


def _typed(topic: str, data: msgspec.Raw) -> Stored:
    if topic not in TYPES:
        raise UnknownTopic(topic)
    kind = TYPES[topic]
    if not issubclass(kind, Revision):
        record: Stored = _parsed(data, kind)
        return record
    revision = _parsed(data, _Revision)
    return kind(revision.step, tuple(_event(each) for each in revision.events))


def _event(nested: _Nested) -> Event:
    if nested.topic in TYPES and not issubclass(TYPES[nested.topic], Event):
        raise ValueError(f"{nested.topic} inside a correction")
    event = _typed(nested.topic, nested.data)
    assert isinstance(event, Event)
    return event


def _parsed(data: bytes | msgspec.Raw, kind: type) -> Any:
    try:
        return _decoder(kind).decode(data)
    except (msgspec.DecodeError, TypeError, RecursionError) as error:
        raise ValueError(str(error)) from error


@cache
def _decoder(kind: type) -> msgspec.json.Decoder[Any]:
    return msgspec.json.Decoder(kind)
