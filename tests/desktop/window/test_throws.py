"""Dice in the card: throws for a turn, open targets, dodges and their corrections."""

import pytest
from PySide6.QtWidgets import QApplication

from tests.support.opposition import ANN_ACTS, ANN_ANNOUNCES, CAST, OPEN, THUGS_ACT, does, loaded


def test_a_guard_steps_in_after_the_throw(sit_down):
    gm = loaded(sit_down(f"{CAST}\nguard Ann\npass\nattack Ann with Club"), 9, 3, 4)
    gm.press("w 1")
    assert gm.button("Thug 2 strikes the guard: Bo")
    loaded(gm, 1).press("g")
    gm.click_cell(gm.dialog.throws, "Thug 5", 1)
    gm.click("Thug 5 strikes the guard: Bo")
    gm.press("⏎")
    assert (gm["Ann"]["hp"], gm["Bo"]["hp"]) == (32, 10)
    assert [gm[f"Thug {n}"]["effects"][0]["target"] for n in (2, 3, 5)] == ["Bo", "Ann", "Bo"]


def test_each_target_of_a_throw_has_its_own_dodge_number(sit_down):
    lines = f"{CAST}\npass defensive\npass\nThug 1: attack Bo with Club\nattack Ann with Club"
    gm = loaded(sit_down(lines), 9, 3, 4)
    gm.press("w")
    told = [cells[0] for cells in gm.table(gm.dialog.throws)]
    assert told[:4] == ["on Bo · dodges on 6", "Thug 1", "on Ann · dodges on 7", "Thug 2"]
    assert not gm.dialog.numbers.dodge.isVisible()


@pytest.mark.one_window
@pytest.mark.parametrize(("thugs", "typed"), [("Thug 1-5", "1 2"), ("Thug 1", "1")])
def test_digits_that_may_be_meant_as_damage_hold_the_turns_up_once(sit_down, thugs, typed):
    gm = loaded(sit_down(THUGS_ACT), 9, 3, 4)
    gm.line(f"{thugs}: throw")
    gm.press(f"Esc {typed} ⏎")
    assert "is no damage" in gm.reads() and not gm["Thug 1"]["effects"]
    gm.press("⏎")
    assert gm["Thug 1"]["effects"][0]["kind"] == "miss"


def test_enter_throws_for_a_spell_that_goes_off_and_then_asks_whom(sit_down):
    gm = loaded(sit_down(f"{ANN_ANNOUNCES}\nsustain Spark\npass\nThug: done"), 2)
    gm.press("⏎")
    assert gm.table(gm.dialog.throws)[0][0] == "Target open"
    assert gm["Ann"]["counters"]["Mana"]["left"] == 6
    gm.press("t 1 ⏎")
    assert (gm["Thug 1"]["hp"], gm["Ann"]["counters"]["Mana"]["left"]) == (5, 2)


@pytest.mark.one_window
@pytest.mark.parametrize("by_mouse", [False, True])
def test_a_healing_is_thrown_for_whoever_is_named(sit_down, by_mouse):
    healer = f"{CAST}\ndamage Ann 9\nability Bo Mend heal 2d6\nother Mend"
    gm = loaded(sit_down(f"{healer}\npass\npass\nThug: done\ndone"), 3)
    gm.click_row("Ann")
    gm.click("Throw") if by_mouse else gm.press("⏎")
    assert gm.table(gm.dialog.throws)[0][0] == "heals Ann"
    gm.press("⏎")
    assert gm["Ann"]["hp"] == 37


def test_the_correction_of_a_turn_counts_the_blows_before_it(sit_down):
    gm = loaded(sit_down(THUGS_ACT), 9, 3, 4)
    gm.press("w ⏎")
    assert [each.text for each in gm.fight_screen.board.parts(0, -1)[0].signs] == ["✓4"] * 5
    gm.press("Shift+C t 2 ⏎")
    assert gm.table(gm.dialog.fields.editor.preview)[0][2] == "36 → 32"


def test_the_steppers_change_what_is_added_to_dice(sit_down):
    gm = sit_down(THUGS_ACT)
    gm.press("2 d 6 ↑")
    gm.click("One more")
    assert QApplication.focusWidget().text() == "2d6+2"


def test_the_number_to_reach_may_be_typed_behind_the_dice(sit_down):
    gm = loaded(sit_down(CAST), 9, 3)
    gm.press("@dice")
    gm.type("4d12 against 7")
    gm.press("⏎")
    assert "2 successes" in gm.reads()


def test_those_who_are_named_after_a_spell_is_thrown_still_dodge(sit_down):
    caster = f"{CAST}\nability Ann Blast rounds 1 dice 2 damage 5\npass\nsustain Blast"
    gm = loaded(sit_down(f"{caster}\npass\nThug: done"), 9, 3, 8, 8, 1, 1)
    gm.press("w t 1 , 2 ⏎")
    assert [cells[:3] for cells in gm.table(gm.dialog.throws)] == [
        ["on Thug 1 · dodges on 7", "", ""],
        ["Ann · #1", "9 3", "dodge · 8 8"],
        ["on Thug 2 · dodges on 7", "", ""],
        ["Ann · #2", "9 3", "dodge · 1 1"],
    ]
    gm.press("⏎")
    assert (gm["Thug 1"]["hp"], gm["Thug 2"]["hp"]) == (9, 4)


def test_a_thrown_turn_that_is_corrected_to_itself_is_refused(sit_down):
    gm = loaded(sit_down(THUGS_ACT), 9, 3, 4)
    gm.press("w ⏎")
    last = gm.campaign.history.head
    gm.press("Shift+C ⏎ ⏎")
    assert gm.campaign.history.head is last and "already" in gm.reads()


def test_five_armed_opponents_attack_and_the_hero_dodges_one(sit_down):
    gm = loaded(sit_down(THUGS_ACT), 9, 3, 4)
    with gm.within(4):
        gm.press("w 2")
        assert "Ann: 40 → 24" in gm.reads()
        gm.press("⏎")
    kinds = [gm[f"Thug {number}"]["effects"][0]["kind"] for number in range(1, 6)]
    assert (kinds, gm["Ann"]["hp"]) == (["hit", "miss", "hit", "hit", "hit"], 24)


def test_a_heros_attack_with_the_opponents_dodge_thrown(sit_down):
    gm = loaded(sit_down(ANN_ACTS), 8, 2)
    with gm.within(4):
        gm.press("w")
        assert gm.table(gm.dialog.throws) == [["Ann", "", "dodge of Thug 1 · 8 2", "1 success"]]
        gm.press("1 1 ⏎")
    assert gm["Thug 1"]["hp"] == -2


def test_a_throw_by_mouse_alone_and_through_undo(sit_down):
    gm = loaded(sit_down(THUGS_ACT), 9, 3, 4)
    gm.click("Throw for Thug 1–5")
    gm.click_cell(gm.dialog.throws, "Thug 5", 0, part=0)
    gm.click("Carry out")
    assert gm["Ann"]["hp"] == 24
    loaded(gm, 1).press("Ctrl+Z")
    assert gm["Ann"]["hp"] == 40 and "Ann: 40 → 24" in gm.reads()
    gm.click("Miss")
    assert (gm["Ann"]["hp"], gm.saved["current"]) == (40, ["Ann"])


def test_a_number_that_is_no_blows_holds_the_turns_up(sit_down):
    gm = loaded(sit_down(THUGS_ACT), 9)
    gm.press("w 8 ⏎")
    assert gm["Ann"]["hp"] == 40 and "“8” went into no field" in gm.reads()


def test_a_proposal_is_changed_or_added_to(sit_down):
    gm = loaded(sit_down(THUGS_ACT), 9, 3, 4)
    gm.press("w 1 ↓ ; ; * W e t ⏎")
    assert (gm["Ann"]["hp"], gm["Ann"]["conditions"]) == (36, ["Wet"])
    assert gm.dialog.title == "Thug 1 and 3–5 act"
    gm.press("⏎")
    assert gm["Ann"]["hp"] == 24


def test_one_turn_of_those_resolved_is_corrected_without_a_new_throw(sit_down):
    gm = loaded(sit_down(THUGS_ACT), 9, 3, 4)
    gm.press("w ⏎")
    loaded(gm, 1).press("Shift+C t 2 ⏎")
    assert QApplication.focusWidget().text() == "1d6(4)+1"
    gm.press("Backspace ⏎")
    assert gm["Ann"]["hp"] == 24


def test_the_faces_of_a_throw_are_corrected_in_their_fields(sit_down):
    gm = sit_down(f"{THUGS_ACT}\nThug 1: throw 9,3 damage 5")
    gm.click_row("Thug 1")
    gm.press("Shift+C")
    assert "says that already" in gm.reads() and QApplication.focusWidget().text() == "9 3"
    gm.press("1 3 ␣ 3 ⏎")
    assert "cannot show 13" in gm.reads()
    gm.press("Ctrl+A 9 , 1 1 ⇥ ⇥ 7 ⏎")
    assert gm.table(gm.dialog.throws)[0][1] == "9 11"
    gm.press("⏎")
    assert gm["Ann"]["hp"] == 34


def test_other_dice_are_corrected_in_the_form_that_threw_them(sit_down):
    gm = sit_down(f"{CAST}\nAnn: throw 2d6(1+5) against 5")
    gm.press("Ctrl+R c")
    assert "says that already" in gm.reads()
    gm.fill(gm.dialog.fields.dice, "2d6(6+5)")
    gm.press("⏎")
    assert "2 successes" in gm.log[-1]


def test_several_blows_need_no_ruling(sit_down):
    twin = f"{CAST}\nability Ann Twin dice 1 damage 3 strikes 2"
    lines = f"{twin}\npass\nattack Thug1 with Twin\npass\nThug: done"
    gm = sit_down(lines)
    gm.press("4 ; 2 ␣ t 2 ⏎")
    assert does(gm, lines, "hit 4; hit 2 Thug2")
    loaded(gm, 9, 1, 1).press("Ctrl+Z ⇥ t 2 , 3")
    gm.click("Throw")
    gm.press("⏎")
    assert [gm[f"Thug {number}"]["hp"] for number in (1, 2, 3)] == [9, 6, 6]


def test_a_spell_is_thrown_and_then_given_its_targets(sit_down):
    gm = loaded(sit_down(f"{ANN_ANNOUNCES}\nsustain Spark\npass\nThug: done"), 2)
    gm.press("w ⏎")
    assert "Who is meant?" in gm.reads()
    gm.press("t 1 - 2 ⏎")
    assert [gm[f"Thug {number}"]["hp"] for number in (1, 2, 3)] == [5, 5, 9]


def test_the_guard_is_offered_and_takes_the_throw(sit_down):
    gm = sit_down(f"{CAST}\nguard Ann\npass\nattack Ann with Club")
    loaded(gm, 9, 3, 2).click("Strike the guard: Bo")
    assert "Bo: Afraid of fire" in gm.reads()
    gm.press("w ⏎")
    assert (gm["Ann"]["hp"], gm["Bo"]["hp"]) == (40, 17)


@pytest.mark.one_window
@pytest.mark.parametrize("typed", ["2d6+1", "2W6 + 1"])
def test_an_amount_may_hold_dice_which_a_preview_does_not_throw(sit_down, typed):
    gm = loaded(sit_down(ANN_ACTS), 2)
    gm.type(typed)
    assert "thrown when you confirm" in str(gm.table(gm.dialog.editor.preview))
    gm.press("⏎")
    loaded(gm, 6).press("Shift+C ⏎ ; * W e t ⏎")
    assert (gm["Thug 1"]["hp"], gm["Thug 1"]["conditions"]) == (4, ["Wet"])


def test_no_preview_shows_faces_that_the_entry_will_not_have(sit_down):
    gm = sit_down(f"{ANN_ACTS}\nhit 3")
    gm.press("Shift+C ⏎ 2 d 6")
    assert "Ansage rolls the dice." in gm.reads() and "→" not in gm.dialog.changes.text()
    gm.press("Esc /")
    gm.type("damage Bo 3d6")
    assert gm.fight_screen.quick_line.preview.text().endswith("Ansage rolls the dice.")


def test_a_free_throw(sit_down):
    gm = loaded(sit_down(THUGS_ACT), 8, 3)
    gm.press("@dice 3 d 1 2 ⇥ 7 ⏎")
    assert "2 successes (8 3 8 against 7)" in gm.reads()
    for button in ("+ d6", "+ d6", "+ d4", "Throw"):
        gm.click(button)
    assert "2d6+1d4" in gm.log[-1]


def test_a_guard_who_steps_in_after_the_dodge_gets_a_dodge_of_their_own(sit_down):
    lines = f"{CAST}\npass\nattack Thug1\nThug 1-4: pass\nguard Thug1\nset Thug5 dodge 3"
    gm = loaded(sit_down(f"{lines}\nThug: done"), 9)
    gm.press("w")
    assert len(gm["Ann"]["throws"][0]["dodge_dice"]) == 2
    gm.press("g")
    assert not gm.dialog.throws.isVisible()
    gm.press("w")
    assert len(gm["Ann"]["throws"][0]["dodge_dice"]) == 3
    gm.press("4 ⏎")
    assert (gm["Thug 1"]["hp"], gm["Thug 5"]["hp"]) == (9, 5)


def test_dice_at_an_open_target_wait_for_another_once_it_has_fallen(sit_down):
    gm = loaded(sit_down(f"{CAST}\npass\npass\nattack ? with Club\ndamage Bo 12"), 9, 9, 4)
    gm.press("w b")
    assert "Bo dodges on" in gm.reads()
    gm.press("⏎")
    assert (gm["Bo"]["hp"], gm.saved["current"]) == (-2, ["Thug 3", "Thug 4", "Thug 5"])
    gm.press("a ⏎")
    assert gm["Ann"]["hp"] == 28


def test_dice_that_went_for_a_guard_go_on_once_the_guard_has_fallen(sit_down):
    lines = f"{CAST}\nguard Ann\npass\nattack Ann with Club\ndamage Bo 18"
    gm = loaded(sit_down(lines), 9, 9, 4)
    gm.press("w g g ⏎")
    assert (gm["Bo"]["state"], gm.saved["current"][0]) == ("down", "Thug 2")
    gm.press("⏎")
    assert (gm["Ann"]["hp"], gm.saved["current"]) == (28, ["Thug 2"])
    gm.fill(gm.dialog.editor.fields.targets, "Ann")
    loaded(gm, 1).click("Throw")
    gm.press("⏎")
    assert gm["Ann"]["hp"] == 24


def test_an_attacker_with_a_number_of_their_own_shows_it(sit_down):
    lines = f"{CAST}\npass\npass\nThug 2: attack Ann with Club defensive\nattack Ann with Club"
    gm = sit_down(lines)
    gm.press("w")
    assert ["≥ 8" in cells[1] for cells in gm.table(gm.dialog.throws)[:3]] == [False, True, False]


def test_one_of_several_blows_is_moved_by_a_click(sit_down):
    ogre = "add Ogre 30 hp 9\nability Ogre Fists dice 1 damage 2 strikes 2\nroll"
    gm = loaded(sit_down(f"{CAST}\n{ogre}\npass\npass\npass\nattack Ann with Fists"), 9)
    gm.press("w")
    gm.click_row("Bo")
    assert "Bo:" not in gm.reads()
    gm.click_cell(gm.dialog.throws, "Ogre · #2", 1)
    gm.click_row("Thug 1")
    gm.click_cell(gm.dialog.throws, "Ogre · #2", 1)
    gm.click_row("Bo")
    assert "on Bo" in gm.log[-1]
    gm.press("⏎")
    assert (gm["Ann"]["hp"], gm["Bo"]["hp"]) == (39, 18)


def test_with_the_target_open_a_name_may_come_first_and_the_other_letters_stay_keys(sit_down):
    gm = loaded(sit_down(OPEN), 12)
    gm.press("a n n ␣ 5 ⏎")
    assert does(gm, OPEN, "Thug1: hit 5 Ann")
    gm.press("w")
    assert gm["Thug 2"]["throws"]


def test_a_group_shares_two_targets_out_among_its_blows(sit_down):
    gm = loaded(sit_down(OPEN), 12)
    gm.press("w a , b ⏎ ⏎")
    assert (gm["Ann"]["hp"], gm["Bo"]["hp"], gm.saved["current"]) == (
        40 - 3 * 6,
        20 - 2 * 7,
        ["Ann"],
    )


def test_a_semicolon_after_the_name_takes_an_open_throw_into_the_fields(sit_down):
    gm = loaded(sit_down(OPEN), 12)
    gm.press("w b ; ⏎")
    assert (gm["Bo"]["hp"], gm.saved["current"][0]) == (13, "Thug 2")


def test_two_open_blows_need_their_target_before_they_are_changed_by_hand(sit_down):
    lines = OPEN.replace("Club dice", "Club strikes 2 dice")
    gm = loaded(sit_down(lines), 12)
    gm.press("w ;")
    assert "Who is meant?" in gm.reads()
    gm.press("b ; ⏎")
    assert gm["Bo"]["hp"] == 20 - 2 * 7


def test_naming_the_open_blows_target_leaves_the_other_throws_and_the_ticks_alone(sit_down):
    announced = "Thug1: attack Ann with Club\nThug 2-5: attack ? with Club"
    gm = loaded(sit_down(f"{CAST}\nset Bo dodge 1\npass\npass\n{announced}"), 12)
    gm.press("w")
    assert "40 → 40" not in gm.reads()
    gm.click_cell(gm.dialog.throws, "Thug 3", 0, part=0)
    loaded(gm, 1).fill(gm.dialog.targets, "b")
    gm.press("⏎ ⏎")
    assert (gm["Ann"]["hp"], gm["Bo"]["hp"]) == (40 - 6, 20 - 3 * 7)
    assert gm.campaign.history.fight.cast[4].turn.damage is None


@pytest.mark.parametrize(("face", "button"), [(12, "Miss"), (1, "Carry out")])
def test_an_open_blow_that_misses_still_moves_up_to_its_target(sit_down, face, button):
    cast = "add Ann 1 hp 9 player place Gate\nadd Troll 30 place Hill ability Club dice 1 damage 1"
    gm = loaded(sit_down(f"fight\n{cast}\nroll\npass\nattack ? with Club move"), face)
    gm.press("w a")
    gm.click(button)
    assert (gm["Troll"]["place"], gm["Ann"]["hp"]) == ("Gate", 9)
