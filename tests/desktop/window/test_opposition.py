"""Abilities, dice, counters, reserves, places and guards in the card."""

import random
from itertools import cycle

import pytest
from PySide6.QtWidgets import QApplication, QToolButton

from ansage import Campaign, show
from ansage_desktop.controls.basics import Button
from ansage_desktop.controls.cells import Icon
from ansage_desktop.play.abilities import AbilityPicker
from tests.support.table import Table, example

CAST = """fight
rule die d1
add Ann 5 hp 40 armour 1 player
add Bo 1 hp 20 player notes "Afraid of fire"
add Thug 9 x5 hp 9 dodge 2
ability Thug Club dice 2 damage 1d6+1
ability Thug Sling dice 1 damage 1 ranged
ability Ann "Weak spot" attacks-on +2 piercing offensive free shouts
counter Ann Mana 6
ability Ann Spark rounds 1 damage 2d6 costs 4 Mana secret
roll"""
ANN_ANNOUNCES = f"{CAST}\npass"
THUGS_ACT = f"{CAST}\npass\nattack Thug1\nattack Ann with Club"
ANN_ACTS = f"{THUGS_ACT}\nThug: miss"


def loaded(gm, *faces):
    """From now on the dice show these, over and over."""
    coming = cycle(faces)
    gm.campaign._throw = lambda sides: min(next(coming), sides)
    return gm


def does(gm, lines, line):
    """Whether the last step is the one that this line makes."""
    return gm.campaign.history.head.events == Table(f"{lines}\n{line}").events


def pick_from_menu(gm, words):
    menu = QApplication.activePopupWidget()
    entry = next(each for each in menu.actions() if words in each.text())
    gm.click(menu, menu.actionGeometry(entry).center())


def test_the_card_names_the_ability_its_target_and_the_armour(sit_down):
    gm = loaded(sit_down(THUGS_ACT), 9, 3, 4)
    assert "Club on Ann" in gm.reads() and "\nClub\n" not in gm.reads()
    gm.press("w")
    assert "Thug 1–5 attack on" in gm.reads()
    assert "5 − 1 armour" in gm.table(gm.dialog.throws)[0][-1]


def test_a_healers_own_roll_heals(sit_down):
    healer = f"{CAST}\ndamage Ann 9\nability Bo Mend heal 2d6\nother Mend"
    gm = sit_down(f"{healer}\npass\npass\nThug: done\ndone")
    gm.press("7 ⇥ a ⏎")
    assert gm["Ann"]["hp"] == 38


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


def test_a_condition_ends_for_all_at_once_and_enter_lifts_no_alias(sit_down):
    gm = sit_down(f"{CAST}\nset Thug alias Man\nmark everyone Fog")
    gm.press("b e v e ⏎")
    assert not any(each["conditions"] for each in gm.saved["combatants"].values())
    gm.press("b e v e ⏎ Ctrl+Z b t 1 ⏎")
    assert "Thug" not in str(show(gm.campaign, players=True))


def test_an_inserted_interruption_is_first_offered_for_whoever_was_hurt(sit_down):
    both = f"{CAST}\nsustain Hum rounds 3\nsustain Chant rounds 3\npass"
    gm = sit_down(f"{both}\ndamage Bo 2\nnote Later")
    gm.click_log("Bo takes")
    gm.press("i")
    gm.choose(gm.dialog.forgotten, "An interruption")
    gm.click("Insert it")
    assert "Bo loses" in gm.log[-1]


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


def test_a_wound_out_of_turn_is_among_the_steps_to_correct(sit_down):
    gm = sit_down(f"{THUGS_ACT}\ndamage Bo 9")
    gm.press("Shift+C ⏎ 6 ⏎")
    assert gm["Bo"]["hp"] == 14


def test_escape_gives_up_what_is_typed_for_a_turn(sit_down):
    gm = sit_down(ANN_ACTS)
    gm.press("7 x Escape 3 ⏎")
    assert gm["Thug 1"]["hp"] == 6


def test_a_thrown_turn_that_is_corrected_to_itself_is_refused(sit_down):
    gm = loaded(sit_down(THUGS_ACT), 9, 3, 4)
    gm.press("w ⏎")
    last = gm.campaign.history.head
    gm.press("Shift+C ⏎ ⏎")
    assert gm.campaign.history.head is last and "already" in gm.reads()


# The budgets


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


def test_announcing_a_kept_called_shot_at_a_new_target(sit_down):
    gm = sit_down(ANN_ANNOUNCES)
    with gm.within(6):
        gm.press("1 t 3")
        assert "Attacks on 8 (6 offensive + 2 Weak spot), dodges on 8" in gm.reads()
        gm.press("⏎")
    assert does(gm, ANN_ANNOUNCES, 'attack Thug3 with "Weak spot"')


def test_a_spells_cost_takes_no_key(sit_down):
    gm = sit_down(f"{ANN_ANNOUNCES}\nsustain Spark\npass\nThug: done")
    assert "Spark goes off now." in gm.reads()
    gm.press("3 ␣ t 1 ⏎")
    assert gm["Ann"]["counters"] == {"Mana": {"left": 2, "max": 6}}


# Announcing


def test_a_plain_fight_shows_none_of_it(sit_down_at):
    gm = sit_down_at("book", "Gobblin: roll")
    while gm.saved["round"] == 1:
        shown = (each for each in gm.fight_screen.card.findChildren(Button) if each.isVisible())
        assert not {each.accessibleName() for each in shown} & {
            "Throw",
            "Reserve",
            "Close in instead",
        }
        assert not gm.dialog.findChild(AbilityPicker) or gm.dialog.abilities.isHidden()
        gm.press("⏎")


@pytest.mark.one_window
@pytest.mark.parametrize(
    ("keys", "line"),
    [
        ("a a ⏎", "attack Ann with Club"),
        ("f a ⏎", "attack Ann with Sling"),
        ("w f a ⏎", "attack Ann with Sling"),
        ("2 3 w w a b ⏎", "Thug 2, 3: attack Bo with Club"),
    ],
)
def test_an_attack_takes_the_fitting_weapon(sit_down, keys, line):
    lines = f"{ANN_ANNOUNCES}\npass"
    gm = sit_down(lines)
    gm.press(keys)
    assert does(gm, lines, line)


def test_last_rounds_called_shot_is_kept_by_enter_and_dropped_by_attack(sit_down):
    gm = sit_down(
        f'{ANN_ANNOUNCES}\nattack Thug1 with "Weak spot"\npass\nThug: done\nmiss\ndone\nroll\npass'
    )
    gm.press("⏎")
    assert gm["Ann"]["attack"] == 8
    gm.press("Ctrl+Z a ⏎")
    assert gm["Ann"]["attack"] == 7


@pytest.mark.one_window
@pytest.mark.parametrize("keys", ["2 ⏎", "u s ⏎", "2 u ⏎", "u s p a r k ⏎"])
def test_a_secret_spell_stays_secret_however_it_is_chosen(sit_down, keys):
    gm = sit_down(ANN_ANNOUNCES)
    gm.press(keys)
    action = gm.campaign.history.head.events[0].announcement
    assert (action.ability, action.rounds, action.secret) == ("Spark", 1, True)


@pytest.mark.one_window
@pytest.mark.parametrize("by_mouse", [False, True])
def test_the_eye_makes_any_announcement_secret(sit_down, by_mouse):
    gm = sit_down(f"{ANN_ANNOUNCES}\npass")
    gm.click("Secret") if by_mouse else gm.press("⇤ ␣ ⇥")
    gm.press("o")
    gm.type("Bribery")
    gm.press("⏎")
    assert "Bribery" in str(gm.saved) and "Bribery" not in str(show(gm.campaign, players=True))
    gm.press("Shift+C ⏎")
    gm.click("Secret")
    gm.click("Correct it")
    assert "Bribery" in str(show(gm.campaign, players=True))


@pytest.mark.one_window
@pytest.mark.parametrize("keys", ["⏎", "u ⏎", "a Esc u ⏎", "o ⏎"])
def test_what_was_secret_last_round_stays_so(sit_down, keys):
    gm = sit_down("fight\nadd Hag 1\nroll\nsustain Curse rounds 3 secret\ndone\nroll")
    gm.press(keys)
    action = gm.campaign.history.fight.combatants[1].turn.announcement
    assert (action.what, action.secret) == ("Curse", True)


@pytest.mark.one_window
@pytest.mark.parametrize("then", ["Shoot", "Attack", "Other"])
def test_what_the_eye_made_secret_stays_so_whatever_is_chosen_next(sit_down, then):
    gm = sit_down(ANN_ANNOUNCES)
    for name in ("Spark", "Secret", "Secret", "Weak spot", then):
        gm.click(name)
    gm.type("Hide" if then == "Other" else "t1")
    gm.click("Announce")
    assert gm.campaign.history.head.events[0].announcement.secret


def test_a_correction_to_another_ability_keeps_the_secret(sit_down):
    gm = sit_down(f"{ANN_ANNOUNCES}\npass\nattack Ann with Club secret")
    gm.press("Shift+C ⏎")
    gm.click("Sling")
    gm.click("Correct it")
    assert gm.campaign.history.fight.combatants[3].turn.announcement.secret


@pytest.mark.one_window
@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ("w f t 1 ⏎", ("Weak spot", True, None)),
        ("2 u End ␣ u p ⏎ Backspace Backspace Backspace ⏎", ("Spark", False, 1)),
        ("2 u End ␣ u p ⏎ ⏎", ("", False, 1)),
        ("2 u Ctrl+A H u m ⏎", ("", False, None)),
    ],
)
def test_a_chosen_ability_stays_while_the_action_can_be_it(sit_down, keys, expected):
    gm = sit_down(ANN_ANNOUNCES)
    gm.press(keys)
    action = gm.campaign.history.head.events[0].announcement
    assert (action.ability, action.ranged, action.rounds) == expected


def test_a_click_on_the_ability_that_is_filled_in_keeps_it_and_a_second_drops_it(sit_down):
    gm = sit_down(f"{ANN_ANNOUNCES}\npass")
    gm.click("Club")
    assert gm.button("Club").isChecked()
    gm.click("Club")
    assert not gm.button("Club").isChecked()


def test_whoever_was_guarded_is_not_filled_in_for_an_attack(sit_down):
    gm = sit_down(f"{CAST}\nguard Ann\npass\npass\nThug: done\ndone\ndone\nroll")
    assert gm.dialog.target.text() == "Ann"
    gm.press("a")
    assert gm.dialog.target.text() == ""


def test_too_little_mana_asks_for_its_ruling_at_once(sit_down):
    gm = sit_down(f"{ANN_ANNOUNCES}\nspend Ann Mana 3")
    gm.click("Spark")
    assert "That takes 4 Mana, and Ann has 3." in gm.reads()
    gm.click("Overrule")
    assert gm["Ann"]["action"]


def test_a_correction_chooses_another_ability(sit_down):
    gm = sit_down(THUGS_ACT)
    gm.press("Shift+C ⏎")
    assert "says that already" in gm.reads()
    gm.click("Sling")
    gm.click("Correct it")
    assert "Sling" in gm.cell("Thug 1", "Announced")


@pytest.mark.one_window
@pytest.mark.parametrize(
    ("way", "keys", "line"),
    [
        ("Moves up", "⇥ ␣", "attack Yrsa move"),
        ("Moves up", ">", "attack Yrsa move"),
        ("Close in instead", "⇥ ⇥ ⏎", "approach Yrsa"),
    ],
)
@pytest.mark.parametrize("by_mouse", [False, True])
def test_an_attack_on_another_place_offers_two_ways(sit_down_at, way, keys, line, by_mouse):
    gm = sit_down_at("moor", "Mira: sustain")
    gm.press("a y")
    assert "Yrsa is in another place (Altar)" in gm.reads()
    gm.click(way) if by_mouse else gm.press(keys)
    gm.press("⏎")
    assert gm.campaign.history.head.events == example("moor", "Mira: sustain").play(line).events


# Throwing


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


def test_a_cue_is_corrected_in_its_fields(sit_down):
    gm = sit_down(f"{CAST}\ncue round 3 Fog")
    gm.click_log("Fog")
    gm.click("Correct…")
    gm.fill(gm.dialog.fields.fields.number, "2")
    gm.click("Correct it")
    assert [each.given.number for each in gm.window.controller.fight.cues] == [2]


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


# Conditions, counters and the reserve


@pytest.mark.one_window
@pytest.mark.parametrize(
    ("keys", "line"),
    [
        ("m e v e ␣ F o g ⇥ ⇥ ⇥ ⇥ ⇥ ⇥ ⏎ + 1 ⇥ ⇥ ⇥ ␣", "mark everyone Fog attacks-on +1 this-fight"),
        ("m b ␣ P i n ⇥ ⇥ ⇥ ⇥ ⇥ ⇥ ⏎ ⇥ - 2 ⇥ t 2", "mark Bo Pin dodges-on -2 while Thug2"),
        ("b a ↑ ⇥ ↑", "spend Ann Mana 2"),
    ],
)
def test_it_does_what_the_line_does_and_opens_so_for_correcting(sit_down, keys, line):
    gm = sit_down(THUGS_ACT)
    gm.press(f"{keys} ⏎")
    assert does(gm, THUGS_ACT, line), gm.reads()
    gm.press("Ctrl+R c")
    assert "says that already" in gm.reads()


def test_one_stray_letter_does_not_mean_everyone(sit_down):
    gm = sit_down(THUGS_ACT)
    before = gm.saved
    gm.press("x e ␣ 5 ⏎")
    assert gm.saved == before and "No name fits" in gm.reads()


def test_a_forgotten_interruption_is_inserted(sit_down_at):
    gm = sit_down_at("moor", "Eydan: roll 4")
    gm.click_log("Mira sustains")
    gm.click("Insert after it")
    gm.choose(gm.dialog.forgotten, "An interruption")
    gm.click_cell(gm.dialog.fields.options, "Yrsa", 0)
    gm.click("Insert it")
    assert not gm["Yrsa"]["sustained"] and gm["Mira"]["sustained"]


def test_a_reserve_that_is_due_arrives_with_one_key(sit_down_at):
    gm = sit_down_at("moor", "Mira: done")
    gm.press("+")
    assert [gm[name]["state"] for name in ("Hound 1", "Hound 2", "Worm")] == ["up", "up", "reserve"]


@pytest.mark.one_window
@pytest.mark.parametrize("by_mouse", [False, True])
def test_any_other_arrives_with_two_clicks_and_is_asked_for_its_die(sit_down_at, by_mouse):
    gm = sit_down_at("moor", "Mira: sustain")
    if by_mouse:
        gm.click("Reserve")
        pick_from_menu(gm, "Worm")
    else:
        gm.press("b w ⏎")
    gm.press("3 ⏎")
    assert gm["Worm"]["rolled"] == 12


@pytest.mark.parametrize("seed", range(3))
def test_whatever_is_pressed_in_the_moor_is_saved_as_shown(sit_down_at, seed):
    """pytest-qt fails a test on any exception in the window."""
    keys = [*"⏎" * 12, *"wwwgg#+;;*11234ayucbmxi␣⇥↑↓", "Esc", "Esc", "F8", "Ctrl+Z", "Shift+C"]
    gm = sit_down_at("moor", ("Cultist: roll", "Eydan: aim", "Gordok: attack Yrsa with")[seed])
    before = gm.saved
    gm.press(" ".join(random.Random(seed).choices(keys, k=150)))
    with Campaign(gm.campaign.path, writable=False) as reopened:
        assert before != show(reopened) == gm.saved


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


def test_a_groups_numbers_follow_a_condition_that_comes_while_they_announce(sit_down):
    gm = sit_down(f"{CAST}\npass\npass")
    assert "Attacks on 7," in gm.reads()
    gm.line("mark everyone Fog attacks-on +1")
    assert "Attacks on 8 (7 + 1 Fog)" in gm.reads()


@pytest.mark.parametrize(("lifted", "is_secret"), [(False, True), (True, False)])
def test_a_running_secret_stays_one_when_it_is_typed_anew(sit_down, lifted, is_secret):
    hag = "fight\nadd Hag 1\nability Hag Claw dice 1\nroll"
    gm = sit_down(f"{hag}\nsustain Curse rounds 3 secret\ndone\nroll")
    gm.click("Claw")
    gm.press("u")
    gm.type("curse")
    if lifted:
        gm.click("Secret")
    gm.press("⏎")
    assert gm.campaign.history.head.events[0].announcement.secret is is_secret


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


def test_the_eye_in_a_field_makes_it_secret(sit_down):
    gm = sit_down("fight\nadd Hag 1\nroll")
    gm.press("u")
    gm.type("Curse")
    gm.click(gm.dialog.what.findChild(QToolButton))
    gm.press("⏎")
    assert gm.campaign.history.head.events[0].announcement.secret
    assert gm.fight_screen.board.parts(0, 2)[0] == Icon("eye-off")


OPEN = f"{CAST}\npass\npass\nattack ? with Club"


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


@pytest.mark.one_window
@pytest.mark.parametrize(
    ("keys", "line"),
    [
        ("x t 2 ⏎ 3 ⏎", "damage Thug2 3"),
        ("x t h u g ⏎ 2 ⏎", "damage Thug1-5 2"),
        ("x b ⏎ d 6 ⏎", "damage Bo 1d6(6)"),
        ("x ⇤ 3 ⇥ q q ⏎ b ⏎", "damage Bo 3"),
        ("d 4 0 ⏎ 6 ⏎", "Thug1: delay 6"),
    ],
)
def test_the_answer_to_a_refusal_is_simply_typed(sit_down, keys, line):
    gm = loaded(sit_down(THUGS_ACT), 6)
    gm.press(keys)
    assert does(gm, THUGS_ACT, line), gm.reads()


def test_two_open_blows_need_their_target_before_they_are_changed_by_hand(sit_down):
    lines = OPEN.replace("Club dice", "Club strikes 2 dice")
    gm = loaded(sit_down(lines), 12)
    gm.press("w ;")
    assert "Who is meant?" in gm.reads()
    gm.press("b ; ⏎")
    assert gm["Bo"]["hp"] == 20 - 2 * 7


def test_reinforcements_come_rested_and_as_most_of_their_kind_are(sit_down):
    pack = "fight\nadd Ann 1 player\nadd Wolf 9 x3 hp 2d6 armour 1 counter Rage 5\nroll"
    gm = sit_down(f"{pack}\nspend Wolf1 Rage 4\nspend Wolf2 Rage 1\nset Wolf3 armour 8 alias Big")
    gm.press("n w o l f ⏎")
    assert gm.dialog.sheet.fields["hp"].text() == "2d6" and gm.button("More…").isEnabled()
    gm.press("⏎")
    new = gm.campaign.history.fight.cast[-1].profile
    assert (new.armour, new.alias, new.counters[0].left) == (1, "", 5)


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
