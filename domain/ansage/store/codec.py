"""Records as rows: JSON with a checksum. Old topics are upcast here, on their way in."""

import zlib
from typing import TypeAlias, TypeVar

import msgspec

from ansage.history.records import Revision, StepUpdated
from ansage.rules.events import Event
from ansage.store.streams import Stored
from ansage.store.topics import OLD_TOPICS, TOPICS, topic_of

Row: TypeAlias = tuple[str, int, str, bytes]
"""Stream, version, topic and state, as in the table."""

_T = TypeVar("_T")
# msgspec has one class of error, so its message tells a new field or kind from a malformed record.
_FROM_A_NEWER_VERSION = ("Object contains unknown field", "Invalid enum value")


class FromNewerVersion(Exception):
    """An intact record with a topic, field or word that this version does not know."""


class _Sealed(msgspec.Struct, frozen=True):
    crc: int
    data: msgspec.Raw


class _Nested(msgspec.Struct, frozen=True):
    topic: str
    data: msgspec.Raw


class _Revision(msgspec.Struct, frozen=True):
    step: int
    events: list[_Nested]


def encode(record: Stored, stream: str, version: int) -> tuple[str, bytes]:
    topic = topic_of(record)
    return topic, _seal(topic, _data(record), stream, version)


def decode(topic: str, state: bytes, stream: str, version: int) -> Stored:
    """Raises ValueError for anything altered or malformed."""
    return _record(*_upcast(topic, _unseal(topic, state, stream, version)))


def moved(row: Row, target: str) -> Row:
    """The row as it is stored, with the checksum for another stream."""
    stream, version, topic, state = row
    data = _unseal(topic, state, stream, version)
    return target, version, topic, _seal(topic, data, target, version)


def _seal(topic: str, data: msgspec.Raw, stream: str, version: int) -> bytes:
    return msgspec.json.encode(_Sealed(_checksum(stream, version, topic, data), data))


def _unseal(topic: str, state: bytes, stream: str, version: int) -> msgspec.Raw:
    # SQLite lets any column hold any type.
    if (type(topic), type(state), type(stream), type(version)) != (str, bytes, str, int):
        raise ValueError("wrong type of column")
    sealed = _parsed(state, _Sealed)
    if sealed.crc != _checksum(stream, version, topic, sealed.data):
        raise ValueError("wrong checksum")
    return sealed.data


def _checksum(stream: str, version: int, topic: str, data: msgspec.Raw) -> int:
    # With its place and name in the sum, a record cannot be moved or relabelled unnoticed.
    return zlib.crc32(data, zlib.crc32(f"{stream} {version} {topic} ".encode()))


def _data(record: Stored) -> msgspec.Raw:
    if isinstance(record, Revision | StepUpdated):
        nested = [_Nested(topic_of(event), _data(event)) for event in record.events]
        return msgspec.Raw(msgspec.json.encode(_Revision(record.step, nested)))
    return msgspec.Raw(msgspec.json.encode(record))


def _upcast(topic: str, data: msgspec.Raw) -> tuple[str, msgspec.Raw]:
    while old := OLD_TOPICS.get(topic):
        try:
            data = msgspec.Raw(msgspec.json.encode(old.upcast(_parsed(data, dict))))
        except (LookupError, TypeError, AttributeError, RecursionError) as error:
            raise ValueError(f"not the shape of {topic}") from error
        topic = old.successor
    if topic not in TOPICS:
        raise FromNewerVersion(topic)
    return topic, data


def _record(topic: str, data: msgspec.Raw) -> Stored:
    kind = TOPICS[topic]
    if not issubclass(kind, Revision | StepUpdated):
        return _parsed(data, kind)
    revision = _parsed(data, _Revision)
    events = (_event(*_upcast(each.topic, each.data)) for each in revision.events)
    return kind(revision.step, tuple(events))


def _event(topic: str, data: msgspec.Raw) -> Event:
    kind = TOPICS[topic]
    if not issubclass(kind, Event):
        raise ValueError(f"{topic} inside a correction")
    return _parsed(data, kind)


def _parsed(data: bytes | msgspec.Raw, kind: type[_T]) -> _T:
    try:
        return msgspec.json.decode(data, type=kind)
    except (msgspec.DecodeError, TypeError, RecursionError) as error:
        if str(error).startswith(_FROM_A_NEWER_VERSION):
            raise FromNewerVersion(str(error)) from error
        raise ValueError(str(error)) from error
