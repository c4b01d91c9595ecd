from pathlib import Path

import pytest
from PySide6.QtWidgets import QFileDialog


def test_an_empty_window_offers_the_example(sit_down):
    gm = sit_down()
    gm.click("Look at the example")
    assert (gm.saved["phase"], gm.saved["current"]) == ("acting", ["Gordok"])
    assert len(gm.campaign.fights()) == 4


def test_new_open_and_recent_campaigns(sit_down_at, picks, tmp_path):
    gm = sit_down_at("book", "Eydan: delay")
    gm.window.files.report_opening(None)
    first = gm.campaign.path
    second = picks(tmp_path / "second.ansage")
    gm.press("@new-campaign")
    assert gm.campaign.path == second
    gm.window.files.recent()[0].trigger()
    assert (gm.campaign.path, gm.saved["step"]) == (first, 12)
    gm.press("@new-campaign")
    assert "exists already" in gm.alert.text
    gm.press("@open")
    assert gm.campaign.path == second


@pytest.mark.parametrize(
    ("typed", "made"),
    [("Runde 29.12", "Runde 29.12.ansage"), ("Moor", "Moor.ansage"), ("a.ansage", "a.ansage")],
)
def test_a_new_campaign_always_gets_its_ending(sit_down, tmp_path, monkeypatch, typed, made):
    def answer(dialog):
        dialog.selectFile(str(tmp_path / typed))
        return True

    monkeypatch.setattr(QFileDialog, "exec", answer)
    gm = sit_down()
    gm.press("@new-campaign")
    assert gm.campaign.path == tmp_path / made


def test_the_dialog_asks_again_before_the_completed_name_replaces_a_file(
    sit_down, tmp_path, monkeypatch
):
    (there := tmp_path / "Runde 29.12.ansage").write_text("kept")
    offered = []

    def answer(dialog):
        offered.append(dialog.selectedFiles()[0])
        dialog.selectFile(str(tmp_path / "Runde 29.12"))
        return len(offered) == 1

    monkeypatch.setattr(QFileDialog, "exec", answer)
    sit_down("fight").press("@save-copy")
    assert (Path(offered[1]), there.read_text()) == (there, "kept")


def test_a_file_of_notation_is_pointed_to_the_command_that_plays_it(sit_down, tmp_path, picks):
    gm = sit_down()
    picks(tmp_path / "ford.fight").write_text("fight Ford\n")
    gm.press("@open")
    assert "ansage play" in gm.alert.text
