"""A virus scanner or sync client has the file open. Outside Windows, that is simulated."""

import sys
import threading
from contextlib import ExitStack, contextmanager
from types import SimpleNamespace
from unittest.mock import Mock

import pytest

from ansage import AnsageError, Campaign, play
from ansage.store import errors, file, system
from ansage.store.system import Need
from tests.support.exports import export
from tests.support.files import contents, memory, stored

HELD = "another program is holding the file"
NOTHING, READING, READING_AND_WRITING = 0, 1, 3
KEPT_OUT = {
    NOTHING: set(Need),
    READING: {Need.WRITE, Need.REMOVE, Need.REPLACE},
    READING_AND_WRITING: {Need.REMOVE, Need.REPLACE},
}


@pytest.fixture
def held(monkeypatch):
    monkeypatch.setattr(system, "PATIENCE", 0.05)

    @contextmanager
    def really(path, sharing):
        import _winapi

        handle = _winapi.CreateFile(
            str(path), _winapi.GENERIC_READ, sharing, 0, _winapi.OPEN_EXISTING, 0, 0
        )
        try:
            yield
        finally:
            _winapi.CloseHandle(handle)

    @contextmanager
    def played(path, sharing):
        with monkeypatch.context() as patch:
            patch.setattr(
                system, "is_held", lambda asked, need: asked == path and need in KEPT_OUT[sharing]
            )
            yield

    return really if sys.platform == "win32" else played


def test_opening_names_the_cause(path, held):
    with held(path, NOTHING), pytest.raises(errors.Inaccessible, match=HELD):
        Campaign(path)


def test_a_file_that_may_still_be_read_opens(path, held):
    with held(path, READING), Campaign(path, writable=False) as campaign:
        assert campaign.history.fight.title == "Cave"


@pytest.mark.parametrize("sharing", [NOTHING, READING])
def test_an_entry_names_the_cause_and_can_be_tried_again(path, held, sharing):
    with Campaign(path) as campaign:
        before = memory(campaign)
        with held(path, sharing), pytest.raises(errors.NotSaved, match=HELD):
            play(campaign, "note one")
        assert memory(campaign) == before == stored(path)
        play(campaign, "note one")
        assert stored(path) == memory(campaign) != before


def test_a_program_that_shares_the_file_is_not_in_the_way(path, held):
    with Campaign(path) as campaign, held(path, READING_AND_WRITING):
        play(campaign, "note one")
        assert stored(path) == memory(campaign)


@pytest.mark.parametrize("sharing", [NOTHING, READING])
def test_an_entry_waits_for_a_program_that_lets_go(path, held, sharing, monkeypatch):
    monkeypatch.setattr(system, "PATIENCE", 60)
    with Campaign(path) as campaign, ExitStack() as holder:
        before = memory(campaign)
        holder.enter_context(held(path, sharing))
        threading.Timer(0.1, holder.close).start()
        play(campaign, "note one")
        assert stored(path) == memory(campaign) != before


def test_a_held_journal_is_no_full_disk(path, held):
    journal = file.companions(path)[0]
    with Campaign(path) as campaign:
        journal.touch()
        with held(journal, READING_AND_WRITING), pytest.raises(errors.NotSaved, match=HELD):
            play(campaign, "note one")


def test_a_held_lock_file_is_not_read_only(path, held):
    (lock := path.with_name(f".{path.name}.lock")).touch()
    with held(lock, READING), pytest.raises(errors.Inaccessible, match=HELD):
        Campaign(path)


@pytest.mark.parametrize("name", ["copy.ansage", "page.html"])
def test_a_held_file_is_not_replaced(path, held, name):
    (target := path.with_name(name)).write_text("old")
    before = contents(path.parent)
    with Campaign(path) as campaign, held(target, READING), pytest.raises(AnsageError, match=HELD):
        if target.suffix == ".html":
            export([campaign.history], target, players=False)
        else:
            campaign.save_copy(target)
    assert contents(path.parent) == before


def test_a_program_that_takes_hold_in_between_is_named_too(path, held):
    with ExitStack() as holder, pytest.raises(OSError, match=HELD):  # noqa: SIM117
        with system.waiting_for(path, Need.WRITE):
            holder.enter_context(held(path, READING))
            raise PermissionError


def test_the_lock_file_is_hidden_on_windows(path, monkeypatch):
    lock = path.with_name(f".{path.name}.lock")
    if sys.platform == "win32":
        with Campaign(path):
            assert lock.stat().st_file_attributes & 2
        return
    monkeypatch.setattr("ctypes.windll", windll := Mock(), raising=False)
    monkeypatch.setattr(system, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(system, "is_held", lambda _path, _need: False)
    with Campaign(path):
        windll.kernel32.SetFileAttributesW.assert_called_once_with(str(lock), 2)
