"""A power cut in the middle of a write can tear any page, the one with the header too."""

import os

import pytest

from ansage import Campaign, play
from ansage.campaign.soundness import check, rescue
from ansage.store import errors, file
from tests.support.command_line import ansage
from tests.support.files import contents, posix_only, sql, torn_campaign


@pytest.fixture
def torn(tmp_path):
    return torn_campaign(tmp_path)


@pytest.fixture(scope="module")
def whole(tmp_path_factory):
    """The same campaign as plain SQLite recovers it."""
    path = torn_campaign(tmp_path_factory.mktemp("whole"))
    assert sql(path, "PRAGMA integrity_check") == [("ok",)]
    return path


def test_it_opens_as_it_was_before_that_write_and_plays_on(torn, whole):
    assert file.header(torn) == bytes(file.HEADER_SIZE)
    with Campaign(torn) as campaign:
        assert torn.read_bytes() == whole.read_bytes()
        play(campaign, "note the lights are back")
    assert check(torn).steps == check(whole).steps + 1


@pytest.mark.parametrize("command", ["show", "log", "check"])
def test_commands_that_only_read_open_it(torn, whole, command):
    ran = ansage(command, torn)
    assert (ran.status, ran.out) == (0, ansage(command, whole).out)
    assert contents(torn.parent) == contents(whole.parent)


def test_a_rescue_keeps_all_of_it_and_changes_nothing(torn, whole, tmp_path_factory):
    before = contents(torn.parent)
    report = rescue(torn, tmp_path_factory.mktemp("rescued") / "rescued.ansage")
    assert (report.fights, report.steps) == (check(whole).fights, check(whole).steps)
    assert contents(torn.parent) == before


def test_where_it_may_not_be_changed_it_is_read_all_the_same(torn, whole, monkeypatch):
    connected, before = file.connected, contents(torn.parent)
    # SQLite opens a write-protected file in this way, but for root no file is write-protected.
    monkeypatch.setattr(file, "connected", lambda path, _mode: connected(path, "ro"))
    assert check(torn) == check(whole)
    assert contents(torn.parent) == before


def another_database(path):
    sql(other := path.with_name("recipes.db"), "CREATE TABLE recipes (name)")
    other.replace(path)


STRANGERS = {
    "text": lambda path: path.write_text("Dear diary" * 2000),
    "empty": lambda path: path.write_bytes(b""),
    "another database": another_database,
    "no journal": lambda path: file.companions(path)[0].unlink(),
    "a journal of something else": lambda path: file.companions(path)[0].write_text("x" * 9000),
}


@pytest.mark.parametrize("stranger", STRANGERS)
def test_a_journal_is_not_played_into_a_file_that_is_not_ours(torn, stranger):
    STRANGERS[stranger](torn)
    before = contents(torn.parent)
    with pytest.raises(errors.Foreign):
        Campaign(torn, create=True)
    assert contents(torn.parent) == before


@posix_only
@pytest.mark.parametrize("name", ["page.html", "lines.fight"])
def test_an_export_is_synced_and_then_its_folder(path, name, monkeypatch):
    target, synced = path.with_name(name), []

    def flush(descriptor):
        synced.append((os.fstat(descriptor).st_ino, target.exists()))

    monkeypatch.setattr("ansage.store.system.flush", flush)
    assert ansage("export", path, target, "--fight", 1).status == 0
    assert synced == [(target.stat().st_ino, False), (path.parent.stat().st_ino, True)]
