"""Initiative, entered as it is called out."""

import pytest

CAST = """fight
add Ansgar 10 hp 9 player
add Tjark 12 hp 9 player
add Éowyn 11 hp 9 player
add Eydan 9 hp 9 player
add Orc 5 x2 hp 9
start"""


def rolled(gm):
    everyone = gm.saved["combatants"].items()
    return {name: each["rolled"] for name, each in everyone if each["rolled"] is not None}


@pytest.mark.one_window
@pytest.mark.parametrize(
    ("typed", "results"),
    [
        ("tj7", {"Tjark": 19}),
        ("Tjark 7", {"Tjark": 19}),
        ("a12", {"Ansgar": 22}),
        ("7", {"Ansgar": 17}),
        ("o=20", {"Orc 1": 20, "Orc 2": 20}),
        ("eo3", {"Éowyn": 14}),
        ("ey3", {"Eydan": 12}),
    ],
)
def test_a_name_and_its_die(sit_down, typed, results):
    gm = sit_down(CAST)
    gm.type(typed)
    gm.press("⏎")
    assert rolled(gm) == results


def test_a_bare_number_is_for_the_next_who_has_not_rolled(sit_down):
    gm = sit_down(CAST)
    gm.press("t 1 ⏎  2 ⏎  o ⏎ 3 ⏎  4 ⏎")
    assert rolled(gm) == {"Tjark": 13, "Ansgar": 12, "Orc 1": 8, "Orc 2": 8, "Éowyn": 15}


@pytest.mark.one_window
@pytest.mark.parametrize("keys", ["⏎", "a", "a ⏎", "k ⏎", "e ⏎", "r ⏎", "t j Esc ⏎", "1 3 ⏎"])
def test_a_key_too_many_at_the_end_of_a_round_rolls_nobodys_dice(sit_down, keys):
    gm = sit_down(CAST)
    gm.press(keys)
    assert rolled(gm) == {}


def test_one_key_rolls_for_the_opponents_and_one_for_all(sit_down):
    gm = sit_down(CAST)
    gm.press("*")
    assert list(rolled(gm)) == ["Orc 1", "Orc 2"]
    gm.press("#")
    assert gm.saved["phase"] == "announcing"


def test_a_letter_that_begins_no_name_is_the_windows(sit_down):
    gm = sit_down(CAST)
    gm.press("x t 3 ⏎")
    assert gm["Tjark"]["hp"] == 6


def test_esc_empties_the_line(sit_down):
    gm = sit_down(CAST)
    gm.press("t Esc 1 ⏎")
    assert rolled(gm) == {"Ansgar": 11}


@pytest.mark.one_window
@pytest.mark.parametrize(
    ("keys", "who"),
    [
        ("⇥ ⏎ ⏎", {"Orc 1", "Orc 2"}),
        ("⇥ ⏎ ↓ ⏎", {"Ansgar", "Tjark", "Éowyn", "Eydan"}),
        ("⇥ ⏎ o 2 , t ⏎", {"Orc 2", "Tjark"}),
    ],
)
def test_the_surprised_get_no_die(sit_down, keys, who):
    gm = sit_down(CAST)
    gm.press(keys)
    assert {name for name, each in gm.saved["combatants"].items() if each["surprised"]} == who
    assert "without a roll" in gm.reads()
    assert not who & {name for name, _die in gm.table(gm.dialog.slots)}


def test_a_side_is_surprised_by_mouse_alone(sit_down):
    gm = sit_down(CAST)
    gm.click("Surprise")
    gm.click("They sit this round out")
    assert gm["Orc 1"]["surprised"]


def test_a_hero_goes_before_an_opponent_whose_name_begins_alike(sit_down):
    gm = sit_down(f"{CAST}\nadd Troll 3")
    gm.press("t 7 ⏎ t 2 ⏎")
    assert rolled(gm) == {"Tjark": 19, "Troll": 5}
