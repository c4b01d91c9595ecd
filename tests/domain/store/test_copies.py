import pytest

from ansage import Campaign, play
from ansage.campaign.soundness import check, rescue
from ansage.store import errors
from tests.support.files import (
    contents,
    leave_hot_journal,
    made,
    memory,
    posix_only,
    stored,
)


@pytest.mark.parametrize("writable", [True, False])
def test_a_saved_copy_is_a_campaign_of_its_own(path, writable):
    copy, original = path.with_name("copy.ansage"), path.read_bytes()
    with Campaign(path, writable=writable) as campaign:
        campaign.save_copy(copy)
        assert check(copy) == check(path)
        with Campaign(copy) as other:
            assert memory(other) == memory(campaign)
            play(other, "note only here")
    assert path.read_bytes() == original
    assert set(contents(path.parent)) == {path.name, copy.name}


@posix_only
@pytest.mark.parametrize("name", ["copy.ansage", "camp.ansage"])
@pytest.mark.parametrize("fate", ["moved", "deleted"])
def test_a_copy_saves_a_file_that_is_gone(path, fate, name):
    with Campaign(path) as campaign:
        play(campaign, "note the last one")
        path.rename(path.with_name("away")) if fate == "moved" else path.unlink()
        with pytest.raises(errors.NotSaved):
            play(campaign, "note refused")
        campaign.save_copy(path.with_name(name))
    with Campaign(path.with_name(name)) as copy:
        assert memory(copy) == memory(campaign)


@pytest.mark.parametrize("write", [Campaign.save_copy, lambda old, new: rescue(old.path, new)])
def test_a_copy_never_replaces_a_write_protected_file(path, write):
    other = made(path.with_name("other.ansage"), "fight Other")
    other.chmod(0o444)
    before = contents(path.parent)
    with Campaign(path) as campaign, pytest.raises(errors.NotSaved, match="write-protected"):
        write(campaign, other)
    assert contents(path.parent) == before


def test_a_copy_never_replaces_an_open_campaign(path):
    other = made(path.with_name("other.ansage"), "fight Other")
    before = contents(path.parent)
    with Campaign(path) as campaign, Campaign(other):
        with pytest.raises(errors.NotSaved, match="the open campaign itself"):
            campaign.save_copy(path)
        with pytest.raises(errors.InUse):
            campaign.save_copy(other)
    assert contents(path.parent) == before


@pytest.mark.parametrize("target", ["missing/copy.ansage", "folder"])
def test_a_copy_that_fails_leaves_nothing_behind(path, target):
    (path.parent / "folder").mkdir()
    with Campaign(path) as campaign:
        with pytest.raises(errors.NotSaved):
            campaign.save_copy(path.parent / target)
        play(campaign, "note still writing")
    assert list(contents(path.parent)) == [path.name]


def test_the_journal_of_an_earlier_file_is_not_played_into_a_new_one(path):
    leave_hot_journal(path)
    journal = path.with_name("camp.ansage-journal")
    leftover = journal.read_bytes()
    with Campaign(path.with_name("new.ansage"), create=True) as campaign:
        play(campaign, "fight New")
        campaign.save_copy(path)
        assert stored(path) == memory(campaign)
    path.unlink()
    journal.write_bytes(leftover)
    with Campaign(path, create=True) as campaign:
        assert campaign.newest == 0


@pytest.mark.parametrize(
    "name",
    [
        "two words.ansage",
        "#1 100%25 %.ansage",
        "Räuberhöhle ß 竜.ansage",
        "it's {file}.ansage",
        "mode=memory",
        pytest.param(":memory:", marks=posix_only),
        pytest.param("what?mode=ro&x=.ansage", marks=posix_only),
        pytest.param("file:x.ansage", marks=posix_only),
    ],
)
def test_an_odd_name_is_only_a_name(tmp_path, monkeypatch, name):
    folder = tmp_path / name
    folder.mkdir()
    monkeypatch.chdir(folder)
    with Campaign(name, create=True) as campaign:
        play(campaign, "fight Kept")
        campaign.save_copy(f"{name} copy")
    assert set(contents(folder)) == {name, f"{name} copy"}
    assert stored(name) == stored(f"{name} copy") == memory(campaign)
