from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QApplication

from ansage.views.log import Highlight


def test_a_cell_of_the_rounds_leads_to_its_moment_and_what_was_known(sit_down_at):
    gm = sit_down_at("evening", "end")
    gm.press("@rounds")
    page = gm.page
    lapsed = page.item(1, 0)
    assert lapsed.text().startswith("Shoots at Gobblin 1\n✗ Lapsed: the target is down")
    gm.click(page.viewport(), page.visualItemRect(lapsed).bottomLeft() + QPoint(20, -5))
    assert "The action of Eydan lapses" in gm.reads()
    gm.click(page.viewport(), page.visualItemRect(page.item(0, 1)).topLeft() + QPoint(20, 5))
    known = gm.reads()
    assert "They want Mira" in known and "Wolf means to close in" in known
    assert "witch" not in known and "Sniper" not in known


def test_the_other_pages(sit_down_at):
    gm = sit_down_at("evening", "end")
    gm.press("Ctrl+R")
    gm.click("Rulings and notes")
    assert "Originally: Chief hits Gordok for 14" in gm.page.item(0, 0).text()
    gm.click("Carry on")
    assert gm.page.item(0, 0).text() == "9 of 30 HP"
    gm.click("Hit points")
    chart = gm.page.canvas
    assert [hp for _step, hp in chart.series[0][1]] == [30, 27, 23, 15, 9]
    gm.click(chart)
    assert 50 < gm.window.controller.position < 90


def test_the_scrubber_marks_what_is_worth_finding(sit_down_at):
    gm = sit_down_at("evening", "end")
    gm.press("Ctrl+R")
    assert {mark for _step, mark in gm.window.replay_bar.scrubber.marks()} == set(Highlight)


def test_a_note_can_be_added_to_any_step_of_a_finished_fight(sit_down_at):
    gm = sit_down_at("evening", "end")
    gm.press("Ctrl+R PgUp t")
    gm.type("The turning point")
    gm.press("⏎")
    assert gm.window.controller.position == 123
    assert "The turning point" in gm.reads()


def test_export_previews_copies_and_saves(sit_down_at, picks, tmp_path):
    gm = sit_down_at("evening", "end")
    gm.press("@export")
    preview = gm.overlay.preview
    assert "raise the alarm" not in preview.toPlainText(), "the players' edition comes first"
    gm.click("For the GM")
    assert "raise the alarm" in preview.toPlainText()
    page = picks(tmp_path / "evening.html")
    gm.click("Save as…")
    assert "<svg" in page.read_text("utf-8")
    gm.click("Markdown")
    gm.click("Copy to the clipboard")
    assert QApplication.clipboard().text().startswith("# Ambush on the forest road")


def test_a_fight_of_three_full_rounds_has_no_fourth_anywhere(sit_down_at):
    gm = sit_down_at("ford", "Wolf 2: done")
    for line in ("done", "done", "done", "note Over"):
        gm.line(line)
    assert gm.log[-2] == "Round 4"
    gm.line("end")
    gm.press("Esc")
    for keys in ("", "Ctrl+R Left", "@rounds"):
        gm.press(keys)
        shown = gm.reads(gm.window).lower()
        assert "round 3" in shown and "round 4" not in shown
        assert "Round 4" not in gm.log
    assert gm.page.columnCount() == 3
    gm.press("Esc Ctrl+Z")
    assert gm.log[-3] == "Round 4"


def test_the_table_of_rounds_has_misses_effects_poison_and_insertions(sit_down_at):
    gm = sit_down_at("ford", "end")
    gm.press("@rounds")
    page = gm.page

    def lines(row, round_):
        return page.item(row, round_ - 1).text().replace("\xa0", " ").split("\n")[1:]

    assert lines(1, 2) == ["✓ 8 damage", "−2 (Poisoned)"]
    assert lines(2, 2) == ["✓ Orc 1–3: 9 damage; Orc 4: 3 damage"]
    assert lines(3, 2) == ["✓ Gordok: 6 healed", "−3 (Grukk)"]
    assert lines(6, 1) == ["✗ Missed"]
    cell = page.visualRect(page.model().index(3, 1))
    gm.click(page.viewport(), cell.center() + QPoint(0, cell.height() // 3))
    assert gm.window.controller.position == 49
