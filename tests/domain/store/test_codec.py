import enum
import json
import typing
from contextlib import suppress

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ansage.history.history import records_of
from ansage.history.records import StepCorrected, StepTaken
from ansage.rules.events import FightEnded
from ansage.store import codec
from ansage.store.streams import Stored
from ansage.store.topics import OLD_TOPICS, TOPICS
from tests.support.files import FIXTURES, sealed, sql
from tests.support.random_play import play_randomly
from tests.support.table import Table

SEEDED = settings(derandomize=True, database=None, deadline=None, max_examples=150)
_ONE_OF_EACH = "SELECT topic, state, min(rowid) FROM stored_events GROUP BY topic"
SAMPLES = [
    (topic, json.loads(state)["data"])
    for topic, state, _row in sql(FIXTURES / "format-1.ansage", _ONE_OF_EACH)
]
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=4), inner),
    max_leaves=4,
)


def decoded(topic, data):
    return codec.decode(topic, sealed("s", 1, topic, data), "s", 1)


def kind_of(topic):
    return kind_of(OLD_TOPICS[topic].successor) if topic in OLD_TOPICS else TOPICS[topic]


def round_trip(record):
    return codec.decode(*codec.encode(record, "s", 1), "s", 1)


def example(kind):
    """A value of that type, with something in every field."""
    origin, arguments = typing.get_origin(kind), typing.get_args(kind)
    if isinstance(kind, typing.NewType):
        return example(kind.__supertype__)
    if isinstance(kind, msgspec.StructMeta):
        return kind(**{each.name: example(each.type) for each in msgspec.structs.fields(kind)})
    if origin is tuple:
        return tuple(example(each) for each in arguments if each is not ...)
    if origin is dict:
        return dict([map(example, arguments)])
    if origin is typing.Literal:
        return arguments[0]
    if origin:
        return example(arguments[0])
    return next(iter(kind)) if issubclass(kind, enum.Enum) else kind(7)


@pytest.mark.parametrize("kind", typing.get_args(Stored))
def test_every_type_of_record_has_one_topic_and_survives(kind):
    assert list(TOPICS.values()).count(kind) == 1
    assert repr(round_trip(example(kind))) == repr(example(kind))


@pytest.mark.parametrize("topic", [*TOPICS, *OLD_TOPICS])
def test_every_topic_leads_to_one_of_today(topic):
    assert (topic in TOPICS) != (topic in OLD_TOPICS)
    assert kind_of(topic) in typing.get_args(Stored)


@pytest.mark.parametrize("seed", range(4))
def test_every_record_of_random_play_survives(seed):
    for _order, change in play_randomly(Table(seed=seed), seed):
        for record in records_of(change):
            # Unlike ==, repr tells an enum from its text.
            assert repr(round_trip(record)) == repr(record)


@SEEDED
@given(st.sampled_from(SAMPLES), st.data())
def test_any_value_in_a_field_gives_a_record_or_a_refusal(sample, draw):
    topic, fields = sample
    name = draw.draw(st.sampled_from([*fields, "extra"]))
    try:
        record = decoded(topic, json.dumps({**fields, name: draw.draw(JSON)}).encode())
    except (ValueError, codec.FromNewerVersion):
        return
    assert type(record) is kind_of(topic) and round_trip(record) == record


@SEEDED
@given(st.sampled_from(SAMPLES), st.integers(0, 10_000), st.integers(1, 255))
def test_no_changed_byte_gives_another_record(sample, place, flip):
    topic, fields = sample
    state = bytearray(sealed("s", 1, topic, json.dumps(fields).encode()))
    record = codec.decode(topic, bytes(state), "s", 1)
    state[place % len(state)] ^= flip
    with suppress(ValueError):
        assert codec.decode(topic, bytes(state), "s", 1) == record


@pytest.mark.parametrize("place", [("t", 1), ("s", 2)])
def test_a_record_is_tied_to_its_place(place):
    with pytest.raises(ValueError, match="checksum"):
        codec.decode(*codec.encode(FightEnded(), "s", 1), *place)


@pytest.mark.parametrize("inner", [StepTaken("", 1), StepCorrected(1, ())])
def test_a_correction_holds_only_events(inner):
    with pytest.raises(ValueError, match="inside a correction"):
        round_trip(StepCorrected(1, (inner,)))


def test_deep_nesting_is_refused():
    nested = b"[" * 100_000 + b"]" * 100_000
    with pytest.raises(ValueError):
        decoded("Noted.1", b'{"text":%s}' % nested)
    # Where the stack is deep enough, as in newer Pythons, the unknown field is what is refused.
    with pytest.raises((ValueError, codec.FromNewerVersion)):
        decoded("Noted.1", b'{"text":"","x":%s}' % nested)
