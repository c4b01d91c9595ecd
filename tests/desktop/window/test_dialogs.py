"""What a GM who has read nothing tries in the card."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from ansage_desktop.controls import brush

CAST = "fight\nadd Eydan 16 hp 22 player\nadd Ork 12 x3 hp 9\nEydan: roll 9\nOrk: roll 1"


@pytest.mark.one_window
@pytest.mark.parametrize(
    ("typed", "shouter", "text"),
    [
        ("Hold the line", "Ork 1", "Hold the line"),
        ("Everyone on him", "Ork 1", "Everyone on him"),
        ("Eydan, yield", "Ork 1", "Eydan, yield"),
        ("3 more are coming", "Ork 1", "3 more are coming"),
        ("Ork 2 is mine", "Ork 1", "Ork 2 is mine"),
        ("o2 Flee", "Ork 2", "Flee"),
        ("ey:Get down", "Eydan", "Get down"),
        ("ork 2: Flee", "Ork 2", "Flee"),
    ],
)
def test_a_shout_may_begin_with_the_name_or_with_its_words(sit_down, typed, shouter, text):
    gm = sit_down(CAST)
    gm.press("s")
    gm.type(typed)
    gm.press("⏎")
    assert [(each["by"], each["text"]) for each in gm.saved["shouts"]] == [(shouter, text)]


def test_enter_after_the_shouters_name_asks_for_the_words(sit_down):
    gm = sit_down(CAST)
    gm.press("s e ⏎")
    assert gm.saved["shouts"] == [] and gm.dialog.text.hasFocus()


@pytest.mark.one_window
@pytest.mark.parametrize(
    ("typed", "victim", "left"),
    [("2", "Ork 1", 7), ("e12", "Eydan", 10), (" o3 5", "Ork 3", 4), ("ork 2 5", "Ork 2", 4)],
)
def test_digits_that_name_nobody_are_the_damage(sit_down, typed, victim, left):
    gm = sit_down(CAST)
    gm.press("x")
    gm.type(typed)
    gm.press("⏎")
    assert gm[victim]["hp"] == left


def test_a_condition_may_be_typed_at_once(sit_down):
    gm = sit_down(CAST)
    gm.press("m")
    gm.type("Entangled")
    gm.press("⏎")
    assert gm["Ork 1"]["conditions"] == ["Entangled"]


def test_a_targets_name_may_have_its_space(sit_down):
    gm = sit_down(f"{CAST}\nOrk: pass")
    gm.press("a")
    gm.type("ork 2")
    gm.press("⏎")
    assert gm["Eydan"]["action"]["target"] == "Ork 2"


def test_a_click_on_a_row_fills_an_open_target_and_keeps_a_chosen_one(sit_down):
    gm = sit_down(f"{CAST}\nOrk: pass")
    gm.click_row("Ork 3")
    gm.click_row("Ork 1")
    gm.click("Announce")
    assert gm["Eydan"]["action"]["target"] == "Ork 3"


@pytest.mark.one_window
@pytest.mark.parametrize(("die", "face"), [("d20", 20), ("3d6", 18), ("2d6", 12)])
def test_the_usual_dice_can_be_clicked(sit_down, die, face):
    gm = sit_down(f"fight\nadd Ann 10\nadd Bob 10\nrule die {die}")
    gm.click(str(face))
    assert gm["Ann"]["rolled"] == 10 + face


def test_a_long_name_keeps_its_number(sit_down):
    font = sit_down().window.context.look.body
    short = brush.shortened("Hildegard von Hohenzollern 12", font, 100)
    assert short.startswith("Hilde") and short.endswith("… 12")
    assert brush.width_of(short, font) <= 102


def test_an_aim_that_is_broken_after_its_turn_reads_as_lost(sit_down):
    gm = sit_down(f"{CAST}\nOrk: pass\nEydan: aim Ork1\ndone\ndamage Eydan 1")
    assert "Aims at Ork 1 · 1 round so far" in gm.fight_screen.notice.text
    gm.press("y")
    assert (gm.cell("Eydan", "Outcome"), gm.row("Eydan").is_forfeited) == ("∅ Interrupted", True)
    gm.press("@rounds")
    assert "interrupted" in str(gm.table(gm.page.table)).lower()


def test_a_typed_name_wins_over_the_selected_row(sit_down):
    gm = sit_down(CAST)
    gm.click_row("Eydan")
    gm.press("x o 2 ␣ 8 ⏎")
    assert (gm["Eydan"]["hp"], gm["Ork 2"]["hp"]) == (22, 1)


@pytest.mark.one_window
@pytest.mark.parametrize("keys", ["x o 5 ␣ 8", "x t r o l l ⇥ 3", "a t r e", "a o 7", "b w e"])
def test_a_name_that_fits_nobody_saves_nothing(sit_down, keys):
    gm = sit_down(CAST)
    before = gm.saved
    gm.press(f"{keys} ⏎")
    assert gm.saved == before and "No name fits" in gm.reads()


def test_backspace_starts_a_name_over_and_a_later_word_will_do(sit_down):
    gm = sit_down(f"{CAST}\nadd Orc Chief 5 hp 20")
    gm.press("x q Backspace c h i e f ␣ 7 ⏎")
    assert gm["Orc Chief"]["hp"] == 13


def test_shift_does_not_cut_a_shout_in_two(sit_down):
    gm = sit_down(f"{CAST}\nadd Orc Chief 5")
    gm.press("s O r c ␣")
    QTest.keyClick(gm.dialog.shouter, Qt.Key.Key_Shift)
    gm.type("Chief is mine")
    assert gm.dialog.entry().text == "Orc Chief is mine"


def test_all_done_keeps_the_hit_that_is_typed(sit_down):
    gm = sit_down(f"{CAST}\nOrk: attack Eydan\npass\ndone")
    gm.press("6")
    gm.click("All done")
    assert (gm["Eydan"]["hp"], gm.saved["round"]) == (16, 2)


def test_undo_tells_how_many_rolls_it_takes_back(sit_down):
    gm = sit_down("fight\nadd Ann 1\nadd Bob 2\nadd Rat 3 x2")
    gm.press("#")
    assert gm.window.header.undo.accessibleName() == "Undo: 3 rolls for initiative"
