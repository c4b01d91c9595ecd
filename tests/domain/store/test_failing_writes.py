"""An entry that cannot be saved is refused with the cause, changes nothing and can be retried."""

import shutil
import tempfile
from pathlib import Path

import pytest

from ansage import Campaign, play
from ansage.campaign.soundness import check
from ansage.store import errors
from tests.support.files import each_connection, memory, posix_only, python, stored

LONG_NOTE = "note " + "x" * 2000
# Prints the refusal, whether memory is unchanged, and whether a retry is saved.
ATTEMPT = """
import os, resource, signal, sys
from ansage import AnsageError, Campaign, play
from tests.support.files import memory, stored
path = sys.argv[1]
{setup}
before = memory(campaign)
try:
    play(campaign, "note " + "x" * 2000)
except AnsageError as error:
    print(error)
print(memory(campaign) == before)
{remedy}
print(stored(path) == before)
play(campaign, "note again")
print(stored(path) == memory(campaign) != before)
"""
# Root may write to anything.
AS_A_USER = """
if os.getuid() == 0:
    for each in (os.path.dirname(path), path):
        os.chown(each, 65534, 65534)
    os.setuid(65534)
"""


def attempt(path, setup, remedy):
    root = Path(__file__).parents[3]
    cause, *checks = python(ATTEMPT.format(setup=setup, remedy=remedy), path, cwd=root)
    assert checks == ["True"] * 3
    check(path)
    return cause


@pytest.fixture
def reachable(path):
    """Outside pytest's folders, which no other user may enter."""
    with tempfile.TemporaryDirectory() as folder:
        yield shutil.copy(path, folder)


def test_a_full_database(path):
    with Campaign(path) as campaign:
        full = each_connection("max_page_count=1")
        with full, pytest.raises(errors.NotSaved, match="the disk is full"):
            for _ in range(3):
                before = memory(campaign)
                play(campaign, LONG_NOTE)
        assert memory(campaign) == before == stored(path)
        play(campaign, LONG_NOTE)
        assert stored(path) == memory(campaign) != before


@posix_only
@pytest.mark.parametrize("room", ["600", "os.path.getsize(path) + 100"], ids=["journal", "file"])
def test_a_disk_that_takes_no_more(path, room):
    with Campaign(path) as campaign:
        # Fills the last page, and makes the file larger than an entry's journal.
        for _ in range(15):
            play(campaign, LONG_NOTE)
    setup = f"""
campaign = Campaign(path)
limits = resource.getrlimit(resource.RLIMIT_FSIZE)
resource.setrlimit(resource.RLIMIT_FSIZE, ({room}, limits[1]))
"""
    remedy = "resource.setrlimit(resource.RLIMIT_FSIZE, limits)"
    assert "the disk is full" in attempt(path, setup, remedy)


@posix_only
@pytest.mark.parametrize(
    "setup",
    [
        "os.chmod(path, 0o444); campaign = Campaign(path)",
        "campaign = Campaign(path); os.chmod(path, 0o444)",
        "campaign = Campaign(path); os.chmod(os.path.dirname(path), 0o555)",
    ],
    ids=["before opening", "while open", "folder"],
)
def test_a_read_only_file(reachable, setup):
    remedy = "os.chmod(path, 0o644); os.chmod(os.path.dirname(path), 0o755)"
    assert "read-only" in attempt(reachable, AS_A_USER + setup, remedy)


@posix_only
def test_a_read_only_folder_can_be_read_but_not_written(reachable):
    code = f"""
import os, sys
from ansage import AnsageError, Campaign
path = sys.argv[1]
{AS_A_USER}
os.chmod(path, 0o444)
os.chmod(os.path.dirname(path), 0o555)
print(Campaign(path, writable=False).history.fight.title)
try:
    Campaign(path)
except AnsageError as error:
    print(error)
"""
    assert python(code, reachable) == [
        "Cave",
        "camp.ansage cannot be opened: the file or its folder is read-only.",
    ]


@posix_only
def test_a_file_moved_away_and_back(path):
    with Campaign(path) as campaign:
        before = memory(campaign)
        away = path.rename(path.with_name("away.ansage"))
        with pytest.raises(errors.NotSaved, match="moved or deleted"):
            play(campaign, "note lost?")
        assert memory(campaign) == before == stored(away)
        assert not path.exists()
        away.rename(path)
        play(campaign, "note saved")
        assert stored(path) == memory(campaign) != before


@posix_only
def test_the_same_bytes_in_a_new_file_as_on_a_stick_plugged_in_again(path):
    with Campaign(path) as campaign:
        play(campaign, "note before")
        shutil.copy(path, path.with_name("other")).replace(path)
        assert not campaign.has_changed()
        play(campaign, "note after")
        assert stored(path) == memory(campaign)


def test_an_older_copy_written_over_the_open_file_gets_no_gap(path):
    older = path.read_bytes()
    with Campaign(path) as campaign:
        play(campaign, "note one")
        path.write_bytes(older)
        with pytest.raises(errors.NotSaved, match="another program has changed"):
            play(campaign, "note two")
    assert path.read_bytes() == older
