"""Every format that was ever released must always open. Never change a fixture: add one."""

import json
import shutil

import msgspec
import pytest

from ansage import Campaign, play
from ansage.campaign.soundness import check, rescue
from ansage.history.records import StepCorrected
from ansage.rules.events import Damaged, Healed, Noted
from ansage.store import codec, errors
from ansage.store.backups import back_up
from ansage.store.streams import OldIndex
from ansage.store.topics import FORMAT_VERSION, OLD_TOPICS, TOPICS, OldTopic
from tests.domain.store import formats
from tests.support.files import FIXTURES, forge_raw, sql

RECORDED = {
    version: json.loads(path.read_bytes())
    for version in range(1, FORMAT_VERSION + 1)
    if (path := FIXTURES / f"format-{version}.json").exists()
}
EVERY_TOPIC = {*TOPICS, *OLD_TOPICS}.union(*(each["types"] for each in RECORDED.values()))
ROWS = "SELECT * FROM stored_events ORDER BY rowid"


def copy_of(version, folder):
    return shutil.copyfile(FIXTURES / f"format-{version}.ansage", folder / "fixture.ansage")


def format_of(path):
    return sql(path, "PRAGMA user_version")[0][0]


def supersede(monkeypatch, kind, upcast=dict, by=None):
    """Gives a record its next topic, as the manual says, and returns the former one."""
    [old] = [name for name, topic in TOPICS.items() if topic is kind]
    name, number = old.split(".")
    new = f"{name}.{int(number) + 1}"
    monkeypatch.setitem(OLD_TOPICS, old, OldTopic(new, upcast))
    monkeypatch.delitem(TOPICS, old)
    monkeypatch.setitem(TOPICS, new, by or kind)
    return old


def renaming(old, new):
    return lambda data: {new if name == old else name: value for name, value in data.items()}


@pytest.mark.parametrize("version", RECORDED)
def test_it_opens_whole_and_can_be_played_on(version, tmp_path):
    path, expected = copy_of(version, tmp_path), RECORDED[version]
    assert check(path)._asdict() == expected["report"]
    assert formats.state(path) == expected["state"]
    Campaign(path).close()
    assert path.read_bytes() == (FIXTURES / f"format-{version}.ansage").read_bytes()
    with Campaign(path) as campaign:
        play(campaign, "note years later")
    assert check(path).steps == expected["report"]["steps"] + 1


def test_format_2_keeps_its_party_traits_and_variations(tmp_path):
    today = formats.state_since_format_2(copy_of(2, tmp_path))
    recorded = RECORDED[2]["state since format 2"]
    # The party now stands in the order in which its heroes came.
    for each in (today, recorded):
        each["party"].sort(key=lambda hero: hero["name"])
    assert today == recorded


def test_format_3_keeps_its_heroes_dice_and_plans(tmp_path):
    path, recorded = copy_of(3, tmp_path), RECORDED[3]
    assert formats.state_since_format_2(path) == recorded["state since format 2"]
    assert formats.holds(formats.state_since_format_3(path), recorded["state since format 3"])


def test_the_fixtures_hold_every_topic_between_them():
    assert set().union(*(each["types"] for each in RECORDED.values())) == EVERY_TOPIC


def test_only_the_newest_format_may_lack_a_fixture():
    assert set(RECORDED) >= set(range(1, FORMAT_VERSION))


@pytest.mark.parametrize("version", RECORDED)
def test_a_fixture_holds_every_type_and_is_written_the_same_today(version, tmp_path):
    rows = sql(copy_of(version, tmp_path), ROWS)
    assert {topic for _stream, _version, topic, _state in rows} == set(RECORDED[version]["types"])
    for stream, place, topic, state in rows:
        record = codec.decode(topic, state, stream, place)
        written_topic, written = codec.encode(record, stream, place)
        assert (written_topic == topic) == (topic in TOPICS)
        assert codec.decode(written_topic, written, stream, place) == record


@pytest.mark.parametrize("topic", sorted(EVERY_TOPIC))
def test_a_topic_keeps_its_shape_or_has_an_upcaster(topic):
    """To change a field, default or enum value, see "Changing the format" in the manual."""
    versions = [version for version in RECORDED if topic in RECORDED[version]["types"]]
    assert topic in TOPICS or topic in OLD_TOPICS
    if versions and topic in TOPICS and TOPICS[topic] is not OldIndex:
        assert formats.extends(
            formats.shape(TOPICS[topic]), RECORDED[max(versions)]["types"][topic]
        )


def test_a_field_is_renamed_twice_behind_upcasters(tmp_path, monkeypatch):
    path = copy_of(1, tmp_path)
    supersede(monkeypatch, Damaged, renaming("amount", "loss"))
    with pytest.raises(errors.TooNew):
        check(path)
    supersede(monkeypatch, Damaged, renaming("loss", "amount"))
    assert check(path)._asdict() == RECORDED[1]["report"]
    assert formats.state(path) == RECORDED[1]["state"]


def test_a_class_with_a_renamed_field_reads_the_old_rows(tmp_path, monkeypatch):
    class Renamed(msgspec.Struct, frozen=True):
        whom: int
        points: int

    rows = sql(copy_of(1, tmp_path), "SELECT * FROM stored_events WHERE topic='Healed.1'")
    supersede(monkeypatch, Healed, renaming("amount", "points"), by=Renamed)
    assert rows
    for stream, place, topic, state in rows:
        data = json.loads(state)["data"]
        assert codec.decode(topic, state, stream, place) == Renamed(data["whom"], data["amount"])


def test_an_event_inside_a_correction_is_upcast(monkeypatch):
    old = codec.encode(StepCorrected(1, (Noted("old"),)), "s", 1)
    supersede(monkeypatch, Noted, lambda data: {**data, "text": data["text"].upper()})
    record = codec.decode(*old, "s", 1)
    assert record == StepCorrected(1, (Noted("OLD"),))


def test_a_row_that_its_upcaster_cannot_take_is_damage(path, monkeypatch):
    old = supersede(monkeypatch, Healed, lambda data: {"amount": data["amount"]})
    forge_raw(path, "fight-2", old, b"{}")
    with pytest.raises(errors.Corrupt, match="was altered"):
        Campaign(path)


def test_the_format_rises_with_the_first_write(tmp_path):
    path = copy_of(1, tmp_path)
    with Campaign(path) as campaign:
        assert format_of(path) == 1
        play(campaign, "note in the new shape")
        assert format_of(path) == FORMAT_VERSION
        play(campaign, "undo")
        campaign.save_copy(tmp_path / "copy")
    rescue(path, tmp_path / "rescued")
    for each in (path, tmp_path / "copy", tmp_path / "rescued", back_up(path, tmp_path / "kept")):
        assert format_of(each) == FORMAT_VERSION


def test_copies_keep_old_rows_as_they_are_stored(tmp_path, monkeypatch):
    path = copy_of(1, tmp_path)
    supersede(monkeypatch, Noted)
    rescue(path, tmp_path / "rescued")
    with Campaign(path) as campaign:
        campaign.save_copy(tmp_path / "copy")
    fights = "SELECT * FROM stored_events WHERE originator_id LIKE 'fight-%' ORDER BY 1, 2"
    for each in (tmp_path / "copy", tmp_path / "rescued", back_up(path, tmp_path / "kept")):
        assert sql(each, fights) == sql(path, fights)


@pytest.mark.parametrize(
    ("topic", "data"),
    [
        ("ActionAnnounced.1", b'{"who":[1],"announcement":{"kind":"dance"}}'),
        ("Joined.1", b'{"who":[4],"profile":{"name":"A","base":1,"luck":3},"numbers":[0]}'),
    ],
    ids=["kind of action", "field of a combatant"],
)
def test_what_a_later_version_added_asks_for_an_update(path, topic, data):
    forge_raw(path, "fight-2", topic, data)
    with pytest.raises(errors.TooNew):
        Campaign(path)
