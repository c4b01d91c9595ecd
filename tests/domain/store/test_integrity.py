import random
import shutil

import pytest

from ansage import AnsageError, Campaign, play
from ansage.campaign.soundness import check, rescue
from ansage.rules.profile import Profile
from ansage.store import errors
from ansage.store.topics import FORMAT_VERSION
from tests.support.command_line import ansage
from tests.support.files import (
    FIXTURES,
    contents,
    leave_hot_journal,
    saved,
    sql,
    stored,
    swap_bytes,
)


@pytest.fixture
def target(tmp_path_factory):
    return tmp_path_factory.mktemp("rescue") / "rescued.ansage"


@pytest.fixture
def long(tmp_path):
    return shutil.copyfile(FIXTURES / "format-1.ansage", tmp_path / "long.ansage")


def rescued(path, target):
    """The length of each fight's line, once the new file has proved sound and the old untouched."""
    before = contents(path.parent)
    assert rescue(path, target) == check(target)
    assert contents(path.parent) == before and list(contents(target.parent)) == [target.name]
    with Campaign(target) as campaign:
        return {f.title: len(campaign.read_fight(f.number).line) for f in campaign.fights()}


def fight_rows(path):
    return sql(path, "SELECT * FROM stored_events WHERE originator_id LIKE 'fight-%'")


def test_check_counts_undone_steps_too(path):
    with Campaign(path) as campaign:
        play(campaign, "undo")
    [(records,)] = sql(path, "SELECT count(*) FROM stored_events")
    said = f"camp.ansage is sound: 2 fights, 11 steps, {records} records.\n"
    assert ansage("check", path) == (0, said, "")


def test_check_finds_a_page_that_belongs_nowhere(path):
    data = bytearray(path.read_bytes() + bytes(4096))
    data[28:32] = (len(data) // 4096).to_bytes(4)
    path.write_bytes(data)
    for look in (check, Campaign):
        with pytest.raises(errors.Corrupt, match="pages do not fit"):
            look(path)


def test_a_fight_is_rescued_up_to_the_damage_and_the_others_whole(path, target):
    with Campaign(path) as campaign:
        saved(campaign, Profile("Mira", 11))
        saved(campaign, Profile("Ulf", 3), Profile("Sila", 17))
    swap_bytes(path, b'"amount":7', b'"amount":1')
    swap_bytes(path, b"Sila", b"Silo")
    assert rescued(path, target) == {"Bridge": 5, "Cave": 4}
    with Campaign(target) as campaign:
        assert campaign.roster.entries() == [Profile("Mira", 11)]
        campaign.open_fight(1)
        assert "40 → 37" in play(campaign, "damage Troll 3")


def test_a_step_is_rescued_whole_or_not_at_all(path, target):
    sql(path, "DELETE FROM stored_events WHERE topic='AnnouncingBegan.1'")
    assert rescued(path, target) == {"Bridge": 4, "Cave": 4}


def test_a_fight_without_its_beginning_drops_out(path, target):
    swap_bytes(path, b"Bridge", b"Fridge")
    assert rescued(path, target) == {"Cave": 4}


@pytest.mark.parametrize(
    "statement",
    [
        "PRAGMA journal_mode=WAL",
        "PRAGMA user_version=0",
        "CREATE TRIGGER t AFTER INSERT ON stored_events BEGIN SELECT 1; END",
        "DELETE FROM stored_events WHERE originator_id IN ('bookmarks', 'contents')",
    ],
)
def test_damage_around_the_fights_costs_nothing(path, target, statement):
    sound = stored(path)
    sql(path, statement)
    assert rescued(path, target) == {"Bridge": 7, "Cave": 4}
    assert stored(target) == sound


def test_an_unfinished_write_is_rolled_back_in_the_copy_only(path, target):
    leave_hot_journal(path)
    assert rescued(path, target) == {"Bridge": 7, "Cave": 4}


def test_the_less_is_cut_off_the_more_is_rescued(long, target):
    data, sound, sizes = long.read_bytes(), set(fight_rows(long)), []
    for share in (0.3, 0.6, 0.9):
        long.write_bytes(data[: int(len(data) * share)])
        sizes.append(sum(rescued(long, target).values()))
        assert set(fight_rows(target)) < sound
    assert 0 < sizes[0] < sizes[1] < sizes[2]


def test_fights_behind_a_lost_page_are_rescued(long, target):
    whole = list(rescued(long, target).values())
    data = bytearray(long.read_bytes())
    page = data.index(b"Everyone on the witch") // 4096 * 4096
    data[page : page + 4096] = bytes(4096)
    long.write_bytes(data)
    first, *later = rescued(long, target).values()
    assert 0 < first < whole[0] and later == whole[1:]


def test_what_cannot_be_rescued_makes_no_file(path, target):
    with pytest.raises(errors.NotSaved, match="the damaged campaign itself"):
        rescue(path, path)
    data = path.read_bytes()
    sql(path, f"PRAGMA user_version={FORMAT_VERSION + 1}")
    with pytest.raises(errors.TooNew):
        rescue(path, target)
    path.write_bytes(data[:4096])
    with pytest.raises(AnsageError, match="no part of it is sound"):
        rescue(path, target)
    assert not contents(target.parent)


def test_a_flipped_bit_is_harmless_or_refused(path):
    data, sound, chance, refused = path.read_bytes(), stored(path), random.Random(1), 0
    used = [place for place, byte in enumerate(data) if byte]
    for place in chance.sample(used, 100):
        flipped = bytearray(data)
        flipped[place] ^= 1 << chance.randrange(8)
        path.write_bytes(flipped)
        try:
            check(path)
        except errors.StoreError:
            refused += 1
        else:
            assert stored(path) == sound
    assert refused > 80
