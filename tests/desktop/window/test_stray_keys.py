"""No field drops a typed character and accepts the rest, and no stray key confirms an entry."""

import pytest
from PySide6.QtWidgets import QApplication

from ansage_desktop.controls.basics import Button
from ansage_desktop.forms.number_field import NumberField

ROLLING = "fight\nadd Ann 12 hp 20 player\nadd Orc 10 x2 hp 9"
ANNOUNCING = ROLLING + "\nAnn: roll 9\nOrc: roll 1"
ACTING = ANNOUNCING + "\nattack Ann\nattack Orc1"
DIALOGS = {
    "distance": (ANNOUNCING, "a a ⇥"),
    "rounds": (ANNOUNCING, "u H e x"),
    "turn": (ACTING, "5"),
    "delay": (ACTING, "d 1 5"),
    "damage": (ACTING, "x 5"),
    "condition": (ACTING, "m w e t"),
    "correction": (ACTING + "\nhit 5", "Ctrl+R c 6"),
    "insertion": (ACTING, "Ctrl+R i a 5"),
}
WITHOUT_NUMBERS = {
    "dice": (ROLLING, "3"),
    "lapse": (ANNOUNCING + "\nskip\nskip", ""),
    "group's turn": (ACTING + "\nmiss", ""),
    "revoke": (ACTING, "r"),
    "state": (ACTING, "b"),
    "shout": (ANNOUNCING, "s H o"),
    "deletion": (ACTING + "\nhit 5", "Ctrl+R c ⇤ ⇤ Right"),
}


@pytest.mark.one_window
@pytest.mark.parametrize("case", DIALOGS)
def test_a_letter_in_any_number_stays_there_and_is_refused(sit_down, case):
    lines, keys = DIALOGS[case]
    gm = sit_down(lines)
    gm.press(keys)
    dialog, before = gm.fight_screen.card, gm.saved
    fields = [each for each in dialog.findChildren(NumberField) if each.isVisible()]
    assert fields
    for field, letter in zip(fields, "xadek/" * 3, strict=False):
        was = field.text()
        field.setFocus()
        field.selectAll()
        gm.press(f"4 {letter} ↑ ⏎")
        assert (field.text(), gm.saved) == (f"4{letter}", before)
        assert f"“4{letter}” is not a " in gm.reads(dialog)
        field.setText(was)


@pytest.mark.one_window
@pytest.mark.parametrize(("pasted", "left"), [("9 − 3", 3), (" 4\n", 5), ("4 HP", 9), ("1,0", 9)])
def test_pasted_text_counts_whole_or_not_at_all(sit_down, pasted, left):
    gm = sit_down(ACTING)
    QApplication.clipboard().setText(pasted)
    gm.press("Ctrl+V ⏎")
    assert gm["Orc 1"]["hp"] == left
    assert (gm["Ann"]["outcome"] is None) == (left == 9)


@pytest.mark.one_window
@pytest.mark.parametrize("case", DIALOGS | WITHOUT_NUMBERS)
def test_a_space_confirms_nothing_wherever_the_focus_has_landed(sit_down, case):
    lines, keys = (DIALOGS | WITHOUT_NUMBERS)[case]
    gm = sit_down(lines)
    gm.press(keys)
    dialog, before = gm.fight_screen.card, gm.saved
    gm.press("␣")
    for button in [
        each for each in dialog.findChildren(Button) if each.isVisible() and not each.isCheckable()
    ]:
        button.setFocus()
        gm.press("␣")
    assert gm.saved == before


def test_space_presses_the_button_that_tab_has_just_reached(sit_down):
    gm = sit_down(ACTING)
    while not gm.button("Carry out").hasFocus():
        gm.press("⇥")
    gm.press("␣")
    assert gm["Ann"]["outcome"] == "done"


def test_a_number_in_a_turn_that_lapses_is_not_passed_over(sit_down):
    gm = sit_down(WITHOUT_NUMBERS["lapse"][0])
    gm.press("4 ⏎")
    assert gm["Ann"]["outcome"] is None


@pytest.mark.one_window
@pytest.mark.parametrize("keys", ["r 4", "m w e t ⇥ ⇥ ⇥ ⇥ ⇥ 4"])
def test_a_digit_that_reaches_no_field_holds_the_entry_up_once(sit_down, keys):
    gm = sit_down(ACTING)
    step = gm.saved["step"]
    gm.press(f"{keys} ⏎")
    assert gm.saved["step"] == step and "“4” went into no field" in gm.reads()
    gm.press("⏎")
    assert gm.saved["step"] == step + 1


def test_a_number_that_is_no_members_is_refused(sit_down):
    gm = sit_down(ANNOUNCING)
    gm.press("7 p ⏎")
    assert "There is no number 7" in gm.reads()
    gm.press("0 ⏎")
    assert gm.saved["current"] == ["Ann"]


@pytest.mark.one_window
@pytest.mark.parametrize(
    ("keys", "meant"),
    [("1 2", [12]), ("1 0", [10]), ("1 , 2", [1, 2]), ("3 1 1 4", [3, 4, 11]), ("2 3 2", [3])],
)
def test_members_of_a_large_group_are_picked_by_their_whole_number(sit_down, keys, meant):
    gm = sit_down("fight\nadd Rat 1 x12\nadd Ann 20\nroll")
    gm.press(f"{keys} p ⏎")
    assert [number for number in range(1, 13) if gm[f"Rat {number}"]["action"]] == meant


DELAYER = "fight\nadd Ann 20\nadd Bo 15\nadd Sam 12\nAnn: roll 1\nBo: roll 1\nSam: roll 1"


@pytest.mark.one_window
@pytest.mark.parametrize(
    ("typed", "initiative"), [("b", 16), ("s", 13), ("1 4", 14), ("x", 21), ("b x", 21)]
)
def test_a_letter_in_a_delay_names_whom_to_go_after(sit_down, typed, initiative):
    gm = sit_down(DELAYER + "\npass" * 3)
    gm.press(f"d {typed} ⏎")
    assert gm["Ann"]["initiative"] == initiative
    assert ("No name fits" in gm.reads()) == (initiative == 21)
