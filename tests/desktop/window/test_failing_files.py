import sqlite3
import sys
from contextlib import closing

import pytest

from ansage import Campaign, play, show
from ansage_desktop.startup import faults
from tests.support.files import torn_campaign


def another(path, *lines):
    with Campaign(path, create=True) as campaign:
        for line in lines:
            play(campaign, line)
    return path


def alter(path, words):
    with closing(sqlite3.connect(path)) as file, file:
        change = "UPDATE stored_events SET state = CAST(replace(state, ?, 'X') AS BLOB)"
        file.execute(change, (words,))


needs_posix = pytest.mark.skipif(sys.platform == "win32", reason="an open file cannot be moved")


@needs_posix
def test_a_moved_file_refuses_the_entry_and_it_can_be_tried_again(sit_down_at):
    gm = sit_down_at("book", "Gobblin 3: revoke")
    path = gm.campaign.path
    away = path.rename(path.with_name("away"))
    gm.press("⏎")
    assert "moved" in gm.alert.text
    assert gm.row("Gordok").lit, "the screen shows what is saved"
    away.rename(path)
    gm.click("Try again")
    assert (gm.saved["current"], gm.alert.text) == (["Eydan"], "")


@needs_posix
def test_the_gm_can_carry_on_in_a_copy(sit_down_at, picks, tmp_path):
    gm = sit_down_at("book", "Gobblin 3: revoke")
    gm.campaign.path.unlink()
    gm.press("⏎")
    copy = picks(tmp_path / "copy.ansage")
    gm.click("Carry on in a copy…")
    with Campaign(copy, writable=False) as reader:
        assert show(reader)["step"] == gm.saved["step"] == 15


def test_a_second_writer_is_offered_read_only(sit_down, picks, tmp_path):
    gm = sit_down()
    with Campaign(picks(another(tmp_path / "busy.ansage", "fight Busy", "add Ann 3"))):
        gm.press("@open")
        assert "open in another Ansage" in gm.alert.text
        gm.click("Open read-only")
        gm.press("n a ⏎ Ctrl+Z")
        assert (gm.saved["step"], gm.button("Start the fight").isEnabled()) == (2, False)


def test_a_foreign_file_is_left_as_it_was(sit_down_at, picks, tmp_path):
    gm = sit_down_at("book", "Eydan: delay")
    picks(tmp_path / "letter.ansage").write_bytes(b"Dear Eydan")
    gm.press("@open")
    assert "not an Ansage campaign" in gm.alert.text
    assert ((tmp_path / "letter.ansage").read_bytes(), gm.saved["step"]) == (b"Dear Eydan", 12)


def test_a_campaign_opens_after_a_power_cut(sit_down, picks, tmp_path):
    gm = sit_down()
    torn = picks(torn_campaign(tmp_path / "torn"))
    gm.press("@open")
    assert (gm.campaign.path, gm.campaign.writable, gm.alert.text) == (torn, True, "")


def test_the_sound_part_of_a_damaged_file_opens_as_a_copy(sit_down, picks, tmp_path):
    gm = sit_down()
    damaged = picks(another(tmp_path / "old.ansage", "fight", "add Ann 3", "add Bob 4"))
    alter(damaged, "Bob")
    before = damaged.read_bytes()
    gm.press("@open")
    assert "damaged" in gm.alert.text
    picks(tmp_path / "rescued.ansage")
    gm.click("Open the sound part as a copy")
    assert (list(gm.saved["combatants"]), damaged.read_bytes()) == (["Ann"], before)


def test_damage_in_another_fight_stops_the_writing_once_the_backup_finds_it(
    sit_down, picks, tmp_path
):
    gm = sit_down()
    alter(picks(another(tmp_path / "old.ansage", "fight", "add Bob 4", "fight")), "Bob")
    gm.press("@open")
    gm.window.files.backup_clock.back_up().join()
    gm.wait()
    assert "damaged" in gm.alert.text
    assert not gm.campaign.writable


def test_a_backup_opens_as_a_copy(sit_down_at, picks, tmp_path):
    gm = sit_down_at("book", "Eydan: delay")
    gm.window.files.report_opening(None)
    gm.window.files.backup_clock.back_up().join()
    gm.press("⏎")
    restored = picks(tmp_path / "restored.ansage")
    gm.press("Alt+C" + " ↑" * 3 + " Right ⏎")
    assert (gm.campaign.path, gm.saved["step"]) == (restored, 12)


@pytest.mark.qt_no_exception_capture
def test_an_unexpected_exception_is_logged_and_the_fight_goes_on(sit_down_at, monkeypatch):
    gm = sit_down_at("book", "Gobblin 3: revoke")
    monkeypatch.setattr(sys, "excepthook", sys.excepthook)
    faults.catch(gm.window.context)
    with monkeypatch.context() as broken:
        broken.setattr(gm.campaign, "enter", lambda *_order, **_how: 1 / 0)
        gm.click("Carry out")
    assert "you can carry on" in gm.alert.text
    assert "ZeroDivisionError" in faults.log_file().read_text("utf-8")
    gm.click("Carry out")
    assert gm.saved["current"] == ["Eydan"]


def test_an_entry_made_before_the_backup_has_found_damage_changes_no_byte(
    sit_down, picks, tmp_path
):
    gm = sit_down()
    damaged = picks(another(tmp_path / "old.ansage", "fight", "add Bob 4", "fight"))
    alter(damaged, "Bob")
    before = damaged.read_bytes()
    gm.press("@open")
    gm.fill(gm.page.newcomers.field, "Ann")
    gm.press("⏎")
    assert "damaged" in gm.alert.text
    assert (gm.campaign.writable, damaged.read_bytes()) == (False, before)
