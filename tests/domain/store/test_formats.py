"""Every format that was ever written must always open. Never change a fixture: add one."""

import json
import shutil

import pytest

from ansage import Campaign, play
from ansage.campaign.soundness import check
from ansage.store import codec, file
from tests.domain.store import formats
from tests.domain.store.files import FIXTURES, sql

VERSIONS = range(1, file.FORMAT_VERSION + 1)
ROWS = "SELECT * FROM stored_events ORDER BY rowid"


def expected(version):
    return json.loads((FIXTURES / f"format-{version}.json").read_bytes())


def copy_of(version, folder):
    return shutil.copyfile(FIXTURES / f"format-{version}.ansage", folder / "fixture.ansage")


@pytest.mark.parametrize("version", VERSIONS)
def test_it_opens_whole_and_can_be_played_on(version, tmp_path):
    path = copy_of(version, tmp_path)
    assert check(path)._asdict() == expected(version)["report"]
    assert formats.state(path) == expected(version)["state"]
    with Campaign(path) as campaign:
        play(campaign, "note years later")
    assert check(path).steps == expected(version)["report"]["steps"] + 1


def test_the_newest_fixture_holds_every_type_and_is_written_the_same_today(tmp_path):
    rows = sql(copy_of(file.FORMAT_VERSION, tmp_path), ROWS)
    assert {topic for _stream, _version, topic, _state in rows} == set(codec.TYPES)
    for stream, version, topic, state in rows:
        record = codec.decode(topic, state, stream, version)
        written_topic, written = codec.encode(record, stream, version)
        assert written_topic == topic
        # Its announcements leave out a field that has a default.
        assert (
            json.loads(written.replace(b',"despite_fall":false', b""))["data"]
            == json.loads(state.replace(b',"despite_fall":false', b""))["data"]
        )


@pytest.mark.parametrize("topic", sorted({*codec.TYPES, *expected(file.FORMAT_VERSION)["types"]}))
def test_no_type_changes_under_its_name(topic):
    """To change a field, default or enum value, see "Changing the format" in the manual."""
    assert formats.shape(codec.TYPES[topic]) == expected(file.FORMAT_VERSION)["types"][topic]
