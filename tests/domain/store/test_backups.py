import shutil
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime

import pytest

from ansage import Campaign, play
from ansage.campaign.soundness import check
from ansage.store import errors
from ansage.store.backups import KEPT, back_up, backups
from tests.support.files import (
    FIXTURES,
    contents,
    each_connection,
    made,
    memory,
    spoil_index,
    sql,
    stored,
    swap_bytes,
)

ROWS = "SELECT * FROM stored_events ORDER BY rowid"


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "data" / "backups"


def test_a_backup_is_the_campaign(path, folder):
    assert backups(path, folder) == []
    start, before = datetime.now(UTC).replace(microsecond=0), contents(path.parent)
    made_ = back_up(path, folder)
    assert stored(made_) == stored(path) and check(made_) == check(path)
    assert contents(path.parent) == before
    path.unlink()
    [backup] = backups(path, folder)
    assert backup.path == made_ and start <= backup.made_at <= datetime.now(UTC)


def test_none_is_made_of_an_empty_or_unchanged_campaign(path, folder):
    assert back_up(made(path.with_name("empty.ansage"), ""), folder) is None
    assert not folder.exists()
    assert back_up(path, folder)
    Campaign(path).close()
    assert back_up(path, folder) is None


def test_another_campaign_of_the_same_length_is_a_change(tmp_path, folder):
    path = made(tmp_path / "c.ansage", "fight One")
    back_up(path, folder)
    path.unlink()
    assert back_up(made(path, "fight Two"), folder)


def test_the_oldest_make_room(path, folder):
    made_ = []
    with Campaign(path) as campaign:
        for number in range(KEPT + 2):
            play(campaign, f"note {number}")
            made_.insert(0, back_up(path, folder))
        assert stored(made_[0]) == memory(campaign)
    assert [each.path for each in backups(path, folder)] == made_[:KEPT]
    assert set(made_[0].parent.iterdir()) == set(made_[:KEPT])


def test_the_newest_is_first_even_after_the_clock_was_set_back(path, folder):
    first = back_up(path, folder)
    first = first.rename(first.with_name("0001-29990101T000000Z.ansage"))
    second = back_up(made(path, "note later"), folder)
    assert [each.path for each in backups(path, folder)] == [second, first]


def test_campaigns_of_the_same_name_are_kept_apart(path, folder, tmp_path_factory):
    namesake = shutil.copy(path, tmp_path_factory.mktemp("elsewhere"))
    ours, theirs = back_up(path, folder), back_up(namesake, folder)
    assert [each.path for each in backups(path, folder)] == [ours]
    assert [each.path for each in backups(namesake, folder)] == [theirs]


def test_damage_is_reported_and_costs_no_backup(path, folder):
    subfolder = back_up(path, folder).parent
    before = contents(subfolder)
    made(path, "note since then")
    swap_bytes(path, b"Troll", b"Droll")
    with pytest.raises(errors.Corrupt, match="fight-1"):
        back_up(path, folder)
    assert contents(subfolder) == before


def test_a_damaged_index_is_reported_too(path, folder):
    spoil_index(path)
    with pytest.raises(errors.Corrupt, match="pages do not fit"):
        back_up(path, folder)


def test_a_spoilt_or_unfinished_backup_is_made_up_for(path, folder):
    spoilt = back_up(path, folder)
    swap_bytes(spoilt, b"Troll", b"Droll")
    spoilt.with_name(".0002-20260101T000000Z.ansage.77.part").write_bytes(b"half")
    fresh = back_up(path, folder)
    assert stored(fresh) == stored(path)
    assert set(fresh.parent.iterdir()) == {spoilt, fresh}


def test_a_folder_that_cannot_be_made_is_reported(path):
    with pytest.raises(errors.NotSaved):
        back_up(path, path / "backups")


def test_between_its_reads_a_backup_holds_no_lock(tmp_path, folder, monkeypatch):
    path = shutil.copyfile(FIXTURES / "format-1.ansage", tmp_path / "long.ansage")
    with Campaign(path) as campaign, each_connection("busy_timeout=0"):
        before = campaign.history.head.number
        monkeypatch.setattr(time, "sleep", lambda _seconds: play(campaign, "note meanwhile"))
        check(back_up(path, folder))
        assert campaign.history.head.number > before + 10


def test_backups_from_another_thread_hold_whole_steps(path, folder):
    # With no patience for a lock, an entry that met the backup's would be refused.
    impatient = each_connection("busy_timeout=0")
    with Campaign(path) as campaign, impatient, ThreadPoolExecutor(1) as background:
        for _ in range(3):
            play(campaign, "note before")
            job = background.submit(back_up, path, folder)
            while not job.done():
                play(campaign, "note meanwhile")
                time.sleep(0.002)
            check(job.result())
            rows = sql(job.result(), ROWS)
            assert rows == sql(path, ROWS)[: len(rows)]
        assert stored(path) == memory(campaign)
