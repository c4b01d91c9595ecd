"""One writer, any number of readers, and kills."""

import os
import sqlite3
import threading
from contextlib import ExitStack

import pytest

from ansage import Campaign, play
from ansage.campaign.soundness import check
from ansage.rules.profile import Profile
from ansage.store import errors, file
from ansage.store.system import writer_lock
from tests.benchmarks import kills
from tests.support.command_line import ansage
from tests.support.files import (
    contents,
    each_connection,
    leave_hot_journal,
    memory,
    posix_only,
    python,
    running,
    saved,
    stored,
)

HOLD = """
    import sys
    from ansage import Campaign, play
    campaign = Campaign(sys.argv[1])
    print(play(campaign, "note held"), flush=True)
    input()
"""


def test_a_second_writer_is_told_and_a_kill_frees_the_file(path):
    with running(HOLD, path):
        with pytest.raises(errors.InUse, match="open in another Ansage"):
            Campaign(path)
        seen = stored(path)
    with Campaign(path) as campaign:
        assert memory(campaign) == seen
        assert campaign.history.head.events[0].text == "held"
    assert list(contents(path.parent)) == [path.name]


def test_a_second_writer_in_the_same_process_does_not_loosen_the_lock(path):
    code = """
        import sys
        from ansage_desktop.main import main
        print(main(["play", sys.argv[1], "-"]))
    """
    with Campaign(path):
        with pytest.raises(errors.InUse):
            Campaign(path)
        assert python(code, path, input="note second") == ["1"]


@posix_only
def test_a_symbolic_link_meets_the_same_lock(path):
    link = path.with_name("link.ansage")
    link.symlink_to(path)
    with Campaign(path), pytest.raises(errors.InUse):
        Campaign(link)


@posix_only
def test_a_lock_file_removed_while_being_taken_lets_no_second_writer_in(path, monkeypatch):
    first, connect = ExitStack(), sqlite3.connect
    first.enter_context(writer_lock(path))

    def connect_just_before_the_release(*arguments, **options):
        connection = connect(*arguments, **options)
        first.close()
        return connection

    monkeypatch.setattr(sqlite3, "connect", connect_just_before_the_release)
    with writer_lock(path), pytest.raises(errors.InUse), writer_lock(path):
        pass


def test_giving_up_writing_frees_the_file(path):
    with Campaign(path) as first:
        first.give_up_writing()
        assert not first.writable
        with pytest.raises(errors.NotSaved, match="open read-only"):
            play(first, "note refused")
        first.open_fight(1)
        with Campaign(path) as second:
            assert second.number == 2
            first.close()
            with pytest.raises(errors.InUse):
                Campaign(path)


@pytest.mark.parametrize("command", ["show", "log", "check"])
def test_readers_change_nothing_and_work_right_after_a_kill(path, command):
    before = contents(path.parent)
    expected = ansage(command, path)
    assert expected[0] == 0 and contents(path.parent) == before
    leave_hot_journal(path)
    assert ansage(command, path) == expected
    assert contents(path.parent) == before


def test_a_reader_that_stays_open_outlives_a_killed_writer(path):
    with Campaign(path, writable=False) as reader:
        leave_hot_journal(path)
        assert reader.read_fight(1).fight.title == "Bridge"


def test_a_reader_that_stays_open_sees_what_the_writer_adds(path):
    with Campaign(path, writable=False) as reader, Campaign(path) as writer:
        for line in ("note one", "damage Eydan 2"):
            play(writer, line)
            assert reader.read_fight(2).fight == writer.history.fight
        play(writer, "fight Third")
        saved(writer, Profile("Mira", 11))
        assert (reader.fights(), reader.roster.entries()) == (
            writer.fights(),
            [Profile("Mira", 11)],
        )
        reader.save_copy(path.with_name("copy"))
        assert check(path.with_name("copy")) == check(path)


def test_readers_see_whole_steps_while_a_writer_is_busy(path):
    code = """
        import itertools, sys, time
        from ansage import Campaign, play
        campaign = Campaign(sys.argv[1])
        print("open", flush=True)
        lines = itertools.cycle(["add Orc 9 x2", "roll", "end", "fight Next"])
        # In bursts, or the file would grow faster than it can be checked.
        for _request in sys.stdin:
            for line in itertools.islice(lines, 15):
                play(campaign, line)
                time.sleep(0.002)
    """
    with running(code, path) as writer:
        sizes = set()
        while len(sizes) < 10:
            assert writer.poll() is None
            os.write(writer.stdin.fileno(), b"go on\n")
            sizes.add(check(path).records)
            for command in ("show", "log"):
                status, _out, complaint = ansage(command, path)
                assert (status, complaint) == (0, "")


@posix_only
def test_opening_in_another_thread_does_not_drop_the_lock_of_a_write(path):
    probe = """
        import sqlite3, sys
        try:
            sqlite3.connect(sys.argv[1], timeout=0).execute("BEGIN IMMEDIATE")
        except sqlite3.OperationalError as error:
            print(error)
    """
    reader, seen = threading.Thread(target=file.recognise, args=[path]), []

    def just_before_the_commit(statement):
        if statement == "COMMIT":
            reader.start()
            seen.extend(python(probe, path))

    with Campaign(path) as campaign, each_connection(trace=just_before_the_commit):
        play(campaign, "note locked")
        reader.join()
    assert seen == ["database is locked"]


def test_kills_lose_no_answered_entry(tmp_path):
    tally = kills.run(4, tmp_path)
    assert tally["kills"] == 4 and tally["answered entries"] >= 4


def test_the_kill_run_would_notice_a_loss(tmp_path):
    with Campaign(tmp_path / "c.ansage", create=True) as campaign:
        for line in kills.LINES[:3]:
            play(campaign, line)
    expected = kills.records_by_line(tmp_path, kills.LINES[:5])
    assert kills.lines_saved(campaign.path, expected, answered=3) == 3
    with pytest.raises(AssertionError, match="does not hold the 4 lines"):
        kills.lines_saved(campaign.path, expected, answered=4)
