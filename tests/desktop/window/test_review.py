import pytest
from PySide6.QtGui import QAccessible
from PySide6.QtWidgets import QApplication

from ansage.views.log import Highlight


def click_mention(gm, row, round_, line, *, double=False):
    table = gm.page.table
    spot = table.placed(row, round_ - 1)[line][1].center().toPoint()
    (gm.double_click if double else gm.click)(table.viewport(), spot)


def test_a_cell_of_the_rounds_leads_to_its_moment_and_what_was_known(sit_down_at):
    gm = sit_down_at("evening", "end")
    gm.press("@rounds")
    table = gm.page.table
    assert table.spoken(1, 0).startswith("Shoots at Gobblin 1 · ∅ Lapsed: the target is down")
    click_mention(gm, 1, 1, 1)
    gm.press("@play")
    assert "The action of Eydan lapses" in gm.reads()
    gm.press("@rounds")
    click_mention(gm, 0, 2, 0)
    gm.press("⏎")
    known = gm.reads()
    assert "They want Mira" in known and "Wolf means to close in" in known
    assert "witch" not in known and "Sniper" not in known


@pytest.mark.parametrize(("line", "words"), [(0, "Eydan means to shoot"), (1, "Eydan hits Orc 3")])
def test_a_double_click_in_the_rounds_mends_that_entry(sit_down_at, line, words):
    gm = sit_down_at("ford", "end")
    gm.press("@rounds")
    click_mention(gm, 1, 1, line, double=True)
    assert words in gm.reads() and gm.button("Correct it")


def test_a_screen_reader_gets_each_cell_of_the_rounds_with_its_name_and_round(sit_down_at):
    gm = sit_down_at("ford", "end")
    gm.press("@rounds")
    cell = QAccessible.queryAccessibleInterface(gm.page.table)
    said = {cell.child(at).text(QAccessible.Name) for at in range(cell.childCount())}
    assert {"Wolf 2", "Round 3", "Attacks Mira · ✗ Missed"} <= said


def test_the_scrubber_marks_what_is_worth_finding(sit_down_at):
    gm = sit_down_at("evening", "end")
    gm.press("Ctrl+R")
    assert {mark for _step, mark in gm.window.replay_bar.scrubber.marks()} == set(Highlight)


def test_a_note_can_be_added_to_any_step_of_a_finished_fight(sit_down_at):
    gm = sit_down_at("evening", "end")
    gm.press("Ctrl+R PgUp t")
    shown = gm.window.controller.position
    gm.type("The turning point")
    gm.press("⏎")
    assert gm.window.controller.position == shown < gm.saved["step"] - 1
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
    assert len(gm.page.table.columns) == 3
    gm.press("Esc Ctrl+Z")
    assert gm.log[-3] == "Round 4"


def test_the_table_of_rounds_has_misses_effects_poison_and_insertions(sit_down_at):
    gm = sit_down_at("ford", "end")
    gm.press("@rounds")

    def lines(row, round_):
        return [each.text for each in gm.page.table.parts(row, round_ - 1)[1:]]

    assert lines(1, 2) == ["✓ 8 damage", "−2 (Poisoned)"]
    assert lines(2, 2) == ["✓ Orc 1–3: 9 damage; Orc 4: 3 damage"]
    assert lines(3, 2) == ["✓ Gordok: 6 healed", "−3 (Grukk)"]
    assert lines(6, 1) == ["✗ Missed"]
    click_mention(gm, 3, 2, 2)
    assert gm.window.controller.position == 49
