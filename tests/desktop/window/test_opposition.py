"""Abilities, secrets, counters, reserves, places and guards in the card."""

import random

import pytest
from PySide6.QtWidgets import QApplication, QToolButton

from ansage import Campaign, show
from ansage_desktop.controls.basics import Button
from ansage_desktop.controls.cells import Icon
from ansage_desktop.play.abilities import AbilityPicker
from tests.support.opposition import ANN_ACTS, ANN_ANNOUNCES, CAST, THUGS_ACT, does, loaded
from tests.support.table import example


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


def test_a_wound_out_of_turn_is_among_the_steps_to_correct(sit_down):
    gm = sit_down(f"{THUGS_ACT}\ndamage Bo 9")
    gm.press("Shift+C ⏎ 6 ⏎")
    assert gm["Bo"]["hp"] == 14


def test_escape_gives_up_what_is_typed_for_a_turn(sit_down):
    gm = sit_down(ANN_ACTS)
    gm.press("7 x Escape 3 ⏎")
    assert gm["Thug 1"]["hp"] == 6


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


def test_a_cue_is_corrected_in_its_fields(sit_down):
    gm = sit_down(f"{CAST}\ncue round 3 Fog")
    gm.click_log("Fog")
    gm.click("Correct…")
    gm.fill(gm.dialog.fields.fields.number, "2")
    gm.click("Correct it")
    assert [each.given.number for each in gm.window.controller.fight.cues] == [2]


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


def test_the_eye_in_a_field_makes_it_secret(sit_down):
    gm = sit_down("fight\nadd Hag 1\nroll")
    gm.press("u")
    gm.type("Curse")
    gm.click(gm.dialog.what.findChild(QToolButton))
    gm.press("⏎")
    assert gm.campaign.history.head.events[0].announcement.secret
    assert gm.fight_screen.board.parts(0, 2)[0] == Icon("eye-off")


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


def test_reinforcements_come_rested_and_as_most_of_their_kind_are(sit_down):
    pack = "fight\nadd Ann 1 player\nadd Wolf 9 x3 hp 2d6 armour 1 counter Rage 5\nroll"
    gm = sit_down(f"{pack}\nspend Wolf1 Rage 4\nspend Wolf2 Rage 1\nset Wolf3 armour 8 alias Big")
    gm.press("n w o l f ⏎")
    assert gm.dialog.sheet.fields["hp"].text() == "2d6" and gm.button("More…").isEnabled()
    gm.press("⏎")
    new = gm.campaign.history.fight.cast[-1].profile
    assert (new.armour, new.alias, new.counters[0].left) == (1, "", 5)
