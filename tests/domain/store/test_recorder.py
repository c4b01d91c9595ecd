"""The working copy behind the library's recorder interface."""

from contextlib import closing
from itertools import product

import pytest
from eventsourcing.persistence import IntegrityError
from eventsourcing.sqlite import SQLiteApplicationRecorder, SQLiteDatastore

from ansage.rules.events import Noted
from ansage.store import errors, file
from ansage.store.application import CampaignApplication, Envelope
from ansage.store.errors import reported
from ansage.store.topics import FORMAT_VERSION
from ansage.store.working_copy import WorkingCopy
from tests.support.files import sql


@pytest.fixture
def new(tmp_path):
    file.create(path := tmp_path / "new.ansage")
    return path


@pytest.fixture
def app(new):
    with closing(WorkingCopy(new, recover=True)) as copy:
        yield CampaignApplication(copy)


def note(stream, version):
    return Envelope(stream, version, Noted(f"{stream} {version}"))


def test_a_new_file_has_todays_format_and_no_rows(new, app):
    assert sql(new, "PRAGMA user_version") == [(FORMAT_VERSION,)]
    assert app.recorder.max_notification_id() is None


def test_every_read_gives_the_position_among_all_records(app):
    saved = app.save(note("a", 1), note("b", 1)) + app.save(note("a", 2))
    assert [each.notification.id for each in saved] == [1, 2, 3]
    assert [each.position for each in app.events.get("a")] == [1, 3]
    assert list(app.events.get("a", gt=1)) == [Envelope("a", 2, Noted("a 2"), 3)]
    assert app.recorder.max_notification_id() == 3


def test_a_version_that_exists_is_refused_with_all_that_came_with_it(new, app):
    app.save(note("a", 1))
    before = new.read_bytes()
    with pytest.raises(IntegrityError):
        app.save(note("b", 1), note("a", 1))
    refused = pytest.raises(errors.NotSaved, match="something else was saved in the meantime")
    with refused, reported(new, errors.NotSaved):
        app.save(note("a", 1))
    assert (new.read_bytes(), list(app.events.get("b"))) == (before, [])
    assert app.save(note("a", 2))[0].notification.id == 2


def test_it_selects_what_the_librarys_own_recorder_selects(app):
    app.save(*(note(stream, version) for version in (1, 2, 3) for stream in "ab"))
    ours = app.recorder
    theirs = SQLiteApplicationRecorder(SQLiteDatastore(":memory:", originator_id_type="text"))
    theirs.create_table()
    theirs.insert_events(ours.select_notifications(None, 10))
    bounds = None, 0, 2, 9
    for low, high, limit, flag in product(bounds, bounds, (0, 1, 10), (False, True)):
        mine, expected = (
            [
                each.state
                for each in recorder.select_events("a", gt=low, lte=high, desc=flag, limit=limit)
            ]
            for recorder in (ours, theirs)
        )
        assert mine == expected
        for topics in ((), ["Healed.1"], ["Healed.1", "Noted.1"]):
            mine, expected = (
                recorder.select_notifications(low, limit, high, topics, inclusive_of_start=flag)
                for recorder in (ours, theirs)
            )
            assert mine == expected
