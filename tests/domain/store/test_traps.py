"""Where `eventsourcing` on SQLite would lose or misread data. Run these before a new version."""

import os
import shutil
import sqlite3
import sys
from contextlib import closing

import pytest
from eventsourcing.sqlite import SQLiteApplicationRecorder, SQLiteDatastore

from ansage import Campaign, play
from ansage.rules.values import Stance
from ansage.store import errors, file
from tests.support.files import (
    contents,
    each_connection,
    forge_raw,
    made,
    memory,
    played,
    posix_only,
    python,
    sql,
    stored,
    swap_bytes,
)


def test_there_is_no_wal_so_a_copy_made_while_open_is_whole(path):
    with Campaign(path) as campaign:
        play(campaign, "note the newest entry")
        copy = shutil.copy(path, path.with_name("copy.ansage"))
        assert stored(copy) == memory(campaign)
    with file.connected(path, "rw") as connection:
        assert connection.execute("PRAGMA journal_mode").fetchone()[0] == "delete"
        assert connection.execute("PRAGMA synchronous").fetchone()[0] == 3
        assert connection.execute("PRAGMA fullfsync").fetchone()[0] == 1
    assert set(contents(path.parent)) == {"camp.ansage", "copy.ansage"}


def test_a_write_that_is_held_up_is_taken_back(path):
    with Campaign(path) as campaign, closing(sqlite3.connect(path)) as reader:
        reader.executescript("BEGIN; SELECT * FROM stored_events")
        before = memory(campaign)
        held = pytest.raises(errors.NotSaved, match="another program is holding the file")
        with each_connection("busy_timeout=0"), held:
            play(campaign, "note refused")
        assert memory(campaign) == before == stored(path)
        reader.rollback()
        play(campaign, "note saved")
        assert stored(path) == memory(campaign) != before


def test_a_file_cannot_name_a_module_to_import(path, tmp_path, monkeypatch):
    (tmp_path / "planted.py").write_text("class Event: ...")
    monkeypatch.syspath_prepend(tmp_path)
    forge_raw(path, "fight-2", "planted:Event", b"{}")
    with pytest.raises(errors.TooNew):
        Campaign(path)
    assert "planted" not in sys.modules


def test_tuples_and_enums_come_back_as_such(tmp_path):
    lines = "fight\nadd Orc 9\nroll\npass defensive free look"
    with Campaign(made(tmp_path / "c.ansage", lines)) as campaign:
        event = campaign.history.head.events[0]
    assert event.who == (1,) and event.announcement.free == ("look",)
    assert event.announcement.stance is Stance.DEFENSIVE


def test_a_newer_event_is_refused(path):
    forge_raw(path, "fight-1", "Delayed.99", b'{"who":[1],"to":3}')
    with pytest.raises(errors.TooNew, match="newer Ansage"):
        Campaign(path)


def test_no_environment_variable_reaches_the_library(tmp_path):
    settings = {
        "PERSISTENCE_MODULE": "eventsourcing.popo",
        "INFRASTRUCTURE_FACTORY": "eventsourcing.popo:POPOFactory",
        "SQLITE_DBNAME": str(tmp_path / "elsewhere.db"),
        "SQLITE_LOCK_TIMEOUT": "soon",
        "CREATE_TABLE": "perhaps",
        "ORIGINATOR_ID_TYPE": "uuid",
        "IS_SNAPSHOTTING_ENABLED": "y",
        "AGGREGATE_CACHE_MAXSIZE": "many",
    }
    for kind in ("TZINFO", "MAPPER", "TRANSCODER", "CIPHER", "COMPRESSOR", "APPLICATION_RECORDER"):
        settings[f"{kind}_TOPIC"] = "no_such_module:Thing"
    settings |= {f"CAMPAIGNAPPLICATION_{name}": value for name, value in settings.items()}
    code = """
        from ansage import Campaign, play
        with Campaign("c.ansage", create=True) as campaign:
            play(campaign, "fight Kept")
    """
    python(code, cwd=tmp_path, env=os.environ | settings)
    assert list(contents(tmp_path)) == ["c.ansage"]
    with Campaign(tmp_path / "c.ansage") as campaign:
        assert campaign.history.fight.title == "Kept"


def test_no_table_is_added_to_another_database(tmp_path):
    sql(tmp_path / "recipes.db", "CREATE TABLE recipes (name)")
    with pytest.raises(errors.Foreign):
        Campaign(tmp_path / "recipes.db", create=True)
    assert sql(tmp_path / "recipes.db", "SELECT name FROM sqlite_master") == [("recipes",)]


def test_our_table_is_the_one_the_library_expects():
    recorder = SQLiteApplicationRecorder(SQLiteDatastore(":memory:"))
    [statement] = recorder.create_table_statements
    assert statement.replace("IF NOT EXISTS ", "") == file.TABLE


def test_a_changed_byte_is_found_though_sqlite_sees_none(path):
    swap_bytes(path, b'"amount":7', b'"amount":1')
    assert sql(path, "PRAGMA integrity_check") == [("ok",)]
    with pytest.raises(errors.Corrupt, match="“fight-1” was altered"):
        Campaign(path)


@pytest.mark.parametrize("verify", [True, False])
def test_a_gap_in_a_stream_is_found(path, verify):
    whole_step = "originator_id='fight-2' AND originator_version IN (5, 6)"
    sql(path, f"DELETE FROM stored_events WHERE {whole_step}")
    with pytest.raises(errors.Corrupt, match="record 5 of “fight-2” is missing"):
        Campaign(path, verify=verify)


@pytest.mark.parametrize("start", [100, 4096], ids=["raw from sqlite3", "wrapped by the library"])
def test_both_kinds_of_database_error_are_caught(path, start):
    with path.open("r+b") as opened:
        opened.seek(start)
        opened.write(b"\xff" * 50)
    with pytest.raises(errors.Corrupt, match="pages do not fit"):
        Campaign(path, verify=False)


def test_a_failed_save_leaves_nothing_pending_and_nothing_adopted(path):
    with Campaign(path) as campaign:
        before = memory(campaign)
        with each_connection("query_only=ON"), pytest.raises(errors.NotSaved):
            play(campaign, "fight Refused")
        assert memory(campaign) == before
        play(campaign, "note saved")
        assert [each.title for each in campaign.fights()] == ["Bridge", "Cave"]
        assert stored(path) == memory(campaign) != before


@posix_only
def test_a_stale_second_writer_is_refused(path):
    # A hard link is another name, so it gets past the lock.
    link = path.with_name("link.ansage")
    link.hardlink_to(path)
    with Campaign(path) as first, Campaign(link) as stale:
        play(first, "note first")
        with pytest.raises(errors.NotSaved, match="another program has changed"):
            play(stale, "fight Second")
        assert stored(path) == memory(first)


def test_a_saved_copy_is_whole_during_a_write(path):
    copy = path.with_name("copy.ansage")
    with Campaign(path) as campaign, closing(sqlite3.connect(path)) as writer:
        played(campaign, "note one\nundo")
        writer.execute("DELETE FROM stored_events")
        campaign.save_copy(copy)
        assert stored(copy) == memory(campaign)
