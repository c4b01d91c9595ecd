"""Another program writes to the open file: that stays as it is, and no answered entry is lost."""

import os
import shutil
import sqlite3
import sys
from contextlib import closing

import pytest

from ansage import Campaign, play
from ansage.campaign.soundness import check
from ansage.rules.profile import Profile
from ansage.store import errors, working_copy
from ansage.store.backups import back_up
from tests.domain.store import formats
from tests.support.files import (
    contents,
    each_connection,
    leave_hot_journal,
    made,
    memory,
    played,
    posix_only,
    saved,
    sql,
    stored,
    swap_bytes,
)

OURS, THEIRS = ("\n".join(f"note {word} {n}" for n in range(20)) for word in ("we", "it"))


def twin_in_place(path, twin):
    ours, theirs = path.read_bytes(), made(twin, THEIRS).read_bytes()
    assert ours != theirs and (len(ours), ours[:100]) == (len(theirs), theirs[:100])
    shutil.copyfile(twin, path)


def with_its_time_restored(change):
    def changed(path, twin):
        before = path.stat()
        change(path, twin)
        os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))

    return changed


def newer_copy(path, twin):
    shutil.copyfile(made(shutil.copyfile(path, twin), "fight Later"), path)


def journal_from_elsewhere(path, twin):
    leave_hot_journal(twin)
    shutil.copyfile(f"{twin}-journal", f"{path}-journal")


CHANGES = {
    "a twin": twin_in_place,
    "a twin of the same age": with_its_time_restored(twin_in_place),
    "one old byte": with_its_time_restored(lambda path, _: swap_bytes(path, b"Troll", b"Droll")),
    "an older copy": lambda path, twin: shutil.copyfile(twin, path),
    "a newer copy": newer_copy,
    "emptied": lambda path, _: path.write_bytes(b""),
    "cut short": lambda path, _: os.truncate(path, 4096),
    "lengthened": lambda path, _: path.write_bytes(path.read_bytes() + b"more"),
    "replaced": lambda path, twin: made(twin, THEIRS).replace(path),
    "a commit": lambda path, _: sql(path, "UPDATE stored_events SET topic='' WHERE rowid=1"),
    "a commit that keeps every row": lambda path, _: sql(path, "VACUUM"),
    "switched to WAL": lambda path, _: sql(path, "PRAGMA journal_mode=WAL"),
    "a killed writer": lambda path, _: leave_hot_journal(path),
    "a journal from elsewhere": journal_from_elsewhere,
}


@pytest.fixture
def twin(path, tmp_path_factory):
    with Campaign(path) as campaign:
        saved(campaign, Profile("Mira", 11))
    return shutil.copyfile(path, tmp_path_factory.mktemp("elsewhere") / "twin.ansage")


def campaign_files(path):
    return {name: data for name, data in contents(path.parent).items() if name[0] != "."}


@pytest.mark.parametrize("is_just_opened", [False, True])
@pytest.mark.parametrize("change", CHANGES)
def test_nothing_is_written_and_a_copy_holds_everything(path, twin, change, is_just_opened):
    if change == "one old byte" and sys.platform == "win32":
        pytest.skip("leaves no trace in the times there, as docs/campaign-file.md says")
    if is_just_opened:
        made(path, OURS)
    with Campaign(path, verify=False) as campaign:
        played(campaign, "" if is_just_opened else OURS)
        expected, report, before = formats.state(path), check(path), memory(campaign)
        assert not campaign.has_changed()
        CHANGES[change](path, twin)
        foreign = campaign_files(path)
        for write in (
            lambda: play(campaign, "note refused"),
            lambda: play(campaign, "fight Refused"),
            lambda: saved(campaign, Profile("Sila", 17)),
        ):
            with pytest.raises(errors.Changed):
                write()
        assert campaign.has_changed() and memory(campaign) == before
        assert [each.name for each in campaign.read_fight(1).fight.cast] == ["Eydan", "Troll"]
        assert [each.title for each in campaign.fights()] == ["Bridge", "Cave"]
        assert campaign.roster.entries() == [Profile("Mira", 11)]
        campaign.save_copy(copy := twin.with_name("copy.ansage"))
    assert campaign_files(path) == foreign
    assert (formats.state(copy), check(copy), stored(copy)) == (expected, report, before)


@pytest.mark.parametrize("change", ["a twin", "an older copy", "emptied", "a killed writer"])
def test_a_reader_takes_in_nothing_from_another_past(path, twin, change):
    with Campaign(made(path, OURS), writable=False) as reader:
        before = memory(reader)
        CHANGES[change](path, twin)
        if change == "a twin":
            made(path, "note on top of the twin")
        foreign = contents(path.parent)
        reader.save_copy(twin)
    assert stored(twin) == before and contents(path.parent) == foreign


def test_a_backup_does_not_undo_the_write_of_another_program(path, twin):
    leave_hot_journal(path)
    foreign = contents(path.parent)
    with pytest.raises(errors.StoreError):
        back_up(path, twin.parent)
    assert contents(path.parent) == foreign


def test_a_clock_that_stands_still_hides_no_twin(path, twin, monkeypatch):
    monkeypatch.setattr(working_copy, "_status", lambda _path: ())
    with Campaign(path) as campaign:
        played(campaign, OURS)
        twin_in_place(path, twin)
        with pytest.raises(errors.Changed):
            play(campaign, "note refused")
        assert campaign.has_changed()
    assert path.read_bytes() == twin.read_bytes()


def test_a_write_while_waiting_for_the_lock_is_noticed(path, twin):
    def meanwhile(statement):
        if statement == "BEGIN EXCLUSIVE":
            sql(path, "PRAGMA application_id=7")

    waiting = each_connection(trace=meanwhile)
    with Campaign(path) as campaign, waiting, pytest.raises(errors.Changed):
        play(campaign, "note refused")
    assert sql(path, "SELECT * FROM stored_events") == sql(twin, "SELECT * FROM stored_events")


@posix_only
@pytest.mark.parametrize("page_size", [512, 4096])
def test_the_same_bytes_are_no_change(path, page_size):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(f"PRAGMA page_size={page_size}; VACUUM")
    touches = (os.utime, lambda path: path.chmod(0o600), lambda p: p.write_bytes(p.read_bytes()))
    with Campaign(path) as campaign:
        for count in range(90):
            touches[count % 3](path)
            assert not campaign.has_changed()
            play(campaign, "fight Next" if count % 7 == 0 else "note " + "x" * (1 + count * 20))
        assert stored(path) == memory(campaign)


def test_play_goes_on_once_the_file_is_put_back(path, twin):
    with Campaign(path) as campaign:
        path.write_bytes(b"")
        assert campaign.has_changed()
        shutil.copyfile(twin, path)
        play(campaign, "note saved")
        assert stored(path) == memory(campaign)


def test_verifying_looks_at_the_file_as_it_now_is(path):
    with Campaign(path) as campaign:
        swap_bytes(path, b"Troll", b"Droll")
        with pytest.raises(errors.Corrupt, match="was altered"):
            campaign.verify()
