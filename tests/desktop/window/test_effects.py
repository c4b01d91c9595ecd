"""The effects editor, in a turn and out of turn."""

import pytest
from PySide6.QtWidgets import QApplication

from tests.support.table import example

FIREBALL, ATTACK, FALLEN = "set Grukk extra", "Mira: hit 11", "Wolf 1: hit 7"


def played(until, line):
    table = example("ford", until=until)
    table.play(line)
    return table


def after(until, line):
    return played(until, line).show()


@pytest.mark.one_window
@pytest.mark.parametrize(
    ("until", "typed", "line"),
    [
        (ATTACK, "", "miss"),
        (ATTACK, "9-3", "hit 6"),
        (ATTACK, "4 + 3", "hit 7"),
        (ATTACK, "-3", "done; damage Orc1 3"),
        (ATTACK, ";-2", "miss; damage Orc1 2"),
        (ATTACK, "4;", "hit 4"),
        (ATTACK, "4;+2 go", "hit 4; heal Gordok 2"),
        (ATTACK, "4;*Gordok Out of breath", 'hit 4; mark Gordok "Out of breath"'),
        (FIREBALL, "", "done"),
        (FIREBALL, "7 orc", "hit 7 Orc"),
        (FIREBALL, "7 Orc 1, 3, gr", "hit 7 Orc 1, 3, Grukk"),
        (FIREBALL, "7 gr;mira 2;odo 3", "hit 7 Grukk; hit 2 Mira; hit 3 Odo"),
        (FIREBALL, "7 w;*Burning", "hit 7 Wolf; mark Wolf Burning"),
        (FALLEN, "", "done"),
        (FALLEN, "4", "done"),
    ],
)
def test_what_is_typed_in_a_turn_does_what_the_line_does(sit_down_at, until, typed, line):
    gm = sit_down_at("ford", until)
    gm.type(typed)
    gm.press("⏎")
    assert gm.saved == after(until, line), gm.reads()


@pytest.mark.one_window
@pytest.mark.parametrize(
    ("typed", "effect"),
    [
        ("o2", ("miss", "Orc 2", 0)),
        ("o2 4", ("hit", "Orc 2", 2)),
        ("orc 2 4", ("hit", "Orc 2", 2)),
        ("4 o2", ("hit", "Orc 2", 2)),
        ("mi11", ("hit", "Mira", 11)),
    ],
)
@pytest.mark.parametrize(("rule", "key"), [("no", "F8"), ("no", "⏎ F8"), ("yes", "⏎")])
def test_with_the_target_down_a_name_is_the_new_one(sit_down_at, typed, effect, rule, key):
    gm = sit_down_at("ford", FALLEN)
    gm.line(f"rule retarget {rule}")
    gm.press("Esc")
    gm.type(typed)
    assert gm["Wolf 2"]["outcome"] is None
    gm.press(key)
    assert [tuple(each.values()) for each in gm["Wolf 2"]["effects"]] == [effect]


def test_with_the_target_down_a_letter_that_begins_no_name_is_the_windows(sit_down_at):
    gm = sit_down_at("ford", FALLEN)
    gm.press("r ⏎")
    assert gm["Wolf 2"]["outcome"] == "revoked"


@pytest.mark.one_window
@pytest.mark.parametrize(
    ("until", "typed", "said"),
    [
        (ATTACK, "4x", "“4x” is not a number"),
        (ATTACK, "4a", "“4a” is not a number"),
        (ATTACK, "4 5", "“4 5” is not a number"),
        (ATTACK, "1.5", "“1.5” is not a number"),
        (ATTACK, "3-9", "out of range"),
        (ATTACK, "4 o2", "cannot choose another"),
        (ATTACK, "+4", "Who is meant"),
        (FIREBALL, "7", "Who is meant"),
        (FIREBALL, "3;18", "“3;18” is not a number"),
        (FIREBALL, "7 o1 2", "No name fits"),
        (FIREBALL, "7 o1-9", "No name fits"),
        ("leave Orc", "o9 4", "No name fits"),
    ],
)
def test_what_cannot_be_taken_stays_on_screen_and_is_refused(sit_down_at, until, typed, said):
    gm = sit_down_at("ford", until)
    before = gm.saved
    gm.type(typed)
    gm.press("⏎")
    assert gm.saved == before and said in gm.reads()


def test_the_preview_has_each_targets_armour_and_points(sit_down_at):
    gm = sit_down_at("ford", FIREBALL)
    gm.type("11 o1-3;5 o4;9 gr")
    assert [line[:3] for line in gm.table(gm.dialog.editor.preview)] == [
        ["Orc 1 and 2", "11 − 2 armour", "14 → 5"],
        ["Orc 3", "11 − 2 armour", "9 → 0, down"],
        ["Orc 4", "5 − 2 armour", "14 → 11"],
        ["Grukk", "9 damage", "extra 5 → 0, 18 → 14"],
    ]


def test_an_earlier_effect_can_be_changed_or_removed(sit_down_at):
    gm = sit_down_at("ford", FIREBALL)
    gm.type("1 o1;2 o2;3 o3;")
    gm.press("Backspace 4")
    gm.click_cell(gm.dialog.editor.preview, "Orc 1", 3)
    gm.press("5")
    gm.click_cell(gm.dialog.editor.preview, "Orc 2", 4)
    gm.press("⏎")
    assert gm.saved == after(FIREBALL, "hit 5 Orc1; hit 4 Orc3")


def test_a_spell_by_mouse_alone(sit_down_at):
    gm = sit_down_at("ford", FIREBALL)
    gm.click("Pick a number")
    gm.click("17")
    for name in ("Grukk", "Odo", "Odo", "Eydan"):
        gm.click_row(name)
    gm.click(gm.dialog.editor.more)
    gm.click("Heal")
    gm.pick("Wolf 1, 2")
    gm.click("One more")
    gm.click("Carry out")
    assert gm.saved == after(FIREBALL, "hit 17 Eydan, Grukk; heal Wolf 1-2 1")


def test_a_click_on_a_groups_token_or_shared_row_means_all_of_it(sit_down_at):
    gm = sit_down_at("ford", FIREBALL)
    gm.click(gm.token("Orc 1"))
    board = gm.fight_screen.board
    wolf = next(each.id for each in board.board.rows if each.name == "Wolf 1")
    shared = board.model().index(board.rows.numbers[wolf], 1)
    gm.click(board.viewport(), board.visualRect(shared).center())
    gm.press("3 ⏎")
    assert gm.saved == after(FIREBALL, "hit 3 Orc, Wolf")


def test_a_look_at_a_row_does_not_turn_an_attack_away(sit_down_at):
    gm = sit_down_at("ford", ATTACK)
    gm.click_row("Grukk")
    gm.press("4 ⏎")
    assert gm.saved == after(ATTACK, "hit 4")


def test_all_done_is_a_miss_for_those_who_attack(sit_down):
    gm = sit_down(
        "fight\nadd Ann 1\nadd Rat 9 x3\nrule die d1\nroll\npass\nRat 1, 3: attack Ann\npass"
    )
    gm.press("a")
    kinds = [[each["kind"] for each in gm[f"Rat {number}"]["effects"]] for number in (1, 2, 3)]
    assert (kinds, gm.saved["current"]) == ([["miss"], [], ["miss"]], ["Ann"])


def test_a_turn_that_does_no_harm_shows_no_fields_until_one_is_wanted(sit_down_at):
    gm = sit_down_at("ford", "leave Orc")
    gm.press("⏎")
    assert not gm.dialog.editor.fields.isVisible()
    gm.press("␣ + 2 ␣ e ⏎")
    assert gm["Eydan"]["hp"] == 15


@pytest.mark.one_window
@pytest.mark.parametrize(
    ("keys", "line"),
    [
        ("x o 1 , 2 ␣ 3 ⇥ ⇥ ⇥ m ⏎", "Mira: damage Orc 1, 2 3"),
        ("x o r c : 2 ; + 1 ␣ g ⏎", "damage Orc 1, 2, 4 2; heal Gordok 1"),
        ("x + g ␣ 2 + 2 ⏎", "heal Gordok 4"),
        ("m e ⇥ Q ⇥ ⇥ m ⇥ ⇥ 1 ⇥ ␣ ⏎", "mark Eydan Q until Mira heal 1 secret"),
    ],
)
def test_out_of_turn(sit_down_at, keys, line):
    gm = sit_down_at("ford", ATTACK)
    gm.press(keys)
    assert gm.campaign.history.head.events == played(ATTACK, line).history.head.events, gm.reads()


def test_the_empty_field_says_what_it_takes_while_it_has_the_focus(sit_down_at):
    gm = sit_down_at("ford", ATTACK)
    field = QApplication.focusWidget()
    assert field.placeholderText() == "Damage"
    gm.type("+")
    assert field.placeholderText() == "Healing"
    labelled = field.grab().toImage()
    field.setPlaceholderText("")
    assert field.hasFocus()
    assert field.grab().toImage() != labelled


def test_the_name_that_a_refusal_asks_for_is_typed_next(sit_down):
    gm = sit_down("fight\nadd Ada 1 hp 30\nadd Wolf 20\nroll\nAda: pass\nWolf: attack ?")
    gm.press("9 ⏎")
    assert "Who is meant?" in gm.reads()
    gm.press("a ⏎")
    assert gm["Ada"]["hp"] == 21


def test_the_fields_stay_where_they_are_as_the_preview_and_a_remark_come(sit_down_at):
    gm = sit_down_at("ford", ATTACK)
    gm.press("x")
    amount, places = gm.dialog.editor.fields.amount, set()
    for keys in ("o 1", "␣ 3", ";", "q q"):
        gm.press(keys)
        places.add(amount.mapTo(gm.window, amount.rect().center()).y())
    assert "qq" in gm.reads() and len(places) == 1
