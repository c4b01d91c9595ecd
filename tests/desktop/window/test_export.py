import os
import sys
from pathlib import Path

import pytest
from PySide6.QtCore import QStandardPaths
from PySide6.QtWidgets import QApplication, QProgressDialog, QPushButton

FIGHT = ["add Ada 10 hp 9 player", "add Orc 5", "roll", "end"]


def test_the_whole_evening_is_saved_as_a_page_and_copied_as_a_message(sit_down, picks, tmp_path):
    gm = sit_down(["fight Gate", *FIGHT, "fight Yard", *FIGHT])
    gm.press("@export")
    preview = gm.overlay.preview
    assert "Gate" not in preview.toPlainText()
    gm.click("The evening")
    assert "Gate" in preview.toPlainText()
    page = picks(tmp_path / "evening.html")
    gm.click("Save as…")
    assert page.read_text("utf-8").count('class="replay') == 2
    gm.click("Chat message")
    gm.click("Copy to the clipboard")
    message = QApplication.clipboard().text()
    assert "- **Gate**: It ends in round 1" in message and "The cast" not in message


def test_a_lone_fight_has_no_evening_to_offer(sit_down):
    gm = sit_down(["fight Gate", *FIGHT])
    gm.press("@export")
    assert not gm.overlay.extent.isVisible()


def test_a_variation_says_that_it_is_one(sit_down):
    gm = sit_down(["fight Gate", *FIGHT])
    gm.press("Ctrl+R Left @vary @export")
    assert gm.overlay.preview.toPlainText().startswith("Variation 1: Gate")
    gm.click("Notation")
    assert gm.overlay.preview.toPlainText().startswith("# Variation 1\nfight Gate")


def test_a_long_campaign_is_previewed_in_part_and_exported_whole(sit_down):
    gm = sit_down([line for number in range(1, 12) for line in (f"fight Gate {number}", *FIGHT)])
    gm.press("@export")
    for choice in ("The evening", "Markdown", "Copy to the clipboard"):
        gm.click(choice)
    assert "The preview ends after 10 fights" in gm.reads(gm.overlay)
    assert "Gate 11" not in gm.overlay.preview.toPlainText()
    assert "Gate 11" in QApplication.clipboard().text()


def test_a_long_export_shows_how_far_it_is_and_can_be_cancelled(
    sit_down, picks, tmp_path, monkeypatch
):
    gm = sit_down(
        [line for title in ("Gate", "Yard", "Hall") for line in (f"fight {title}", *FIGHT)]
    )
    gm.press("@export")
    gm.click("The evening")
    page, campaign = picks(tmp_path / "evening.html"), gm.overlay.controller.campaign
    page.write_text("earlier")
    read_fight, shown = campaign.read_fight, []

    def cancel_at_the_second(number):
        bar = gm.overlay.findChildren(QProgressDialog)[-1]
        shown.append(bar.labelText())
        if number == 2:
            bar.findChild(QPushButton).click()
        return read_fight(number)

    monkeypatch.setattr(campaign, "read_fight", cancel_at_the_second)
    gm.click("Save as…")
    assert shown == ["Reading fight 1 of 3…", "Reading fight 2 of 3…"]
    assert "Cancelled" in gm.reads(gm.overlay)
    assert page.read_text() == "earlier"
    assert not list(tmp_path.glob("*.part"))


@pytest.fixture
def browse(sit_down, monkeypatch):
    """Clicks the button, and gives the page and the environment that a browser would get."""

    def browse(*, opens=True):
        seen = []
        monkeypatch.setattr(
            "ansage_desktop.controls.file_dialogs.QDesktopServices.openUrl",
            lambda url: seen.append((Path(url.toLocalFile()), dict(os.environ))) or opens,
        )
        gm = sit_down(["fight Gate", *FIGHT])
        gm.press("@export")
        gm.click("Look at it in the browser")
        return gm, *seen[0]

    return browse


@pytest.fixture(autouse=True)
def downloads(tmp_path, monkeypatch):
    (folder := tmp_path / "Downloads").mkdir()
    monkeypatch.setattr(QStandardPaths, "writableLocation", lambda location: str(folder))
    return folder


def test_the_browser_gets_a_page_that_a_sandbox_can_read(browse, downloads):
    _gm, page, _environment = browse()
    assert page == downloads / "Ansage previews" / "Gate.html"
    assert "Gate" in page.read_text("utf-8")


def test_the_browser_gets_none_of_a_frozen_builds_libraries(browse, monkeypatch, tmp_path):
    bundle = str(tmp_path / "_internal")
    monkeypatch.setattr(sys, "_MEIPASS", bundle, raising=False)
    monkeypatch.setenv("LD_LIBRARY_PATH", os.pathsep.join([bundle, "own"]))
    monkeypatch.setenv("QT_PLUGIN_PATH", f"{bundle}/plugins")
    before = dict(os.environ)
    _gm, _page, environment = browse()
    assert environment["LD_LIBRARY_PATH"] == "own" and "QT_PLUGIN_PATH" not in environment
    assert os.environ == before


def test_without_a_browser_the_gm_is_told_where_the_page_is(browse):
    gm, page, _environment = browse(opens=False)
    assert f"No browser has opened. The page is at {page}." in gm.reads(gm.overlay)


def test_the_players_get_no_fight_that_is_only_prepared(sit_down):
    gm = sit_down("fight Ambush\nadd Orc 3", prepared=True)
    gm.menu("export")
    assert not gm.overlay.edition.value and "Ambush" in gm.overlay.preview.toPlainText()
    gm.click("For the players")
    assert not gm.overlay.preview.toPlainText()
    assert "once it has started" in gm.overlay.message.text()
