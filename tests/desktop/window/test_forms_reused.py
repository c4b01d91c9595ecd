"""A form is built once and used for all: it keeps what is typed, and nothing that is stale."""

import pytest

from ansage import show

ANN = "fight\nrule die d1\nadd Ann 9 hp 20 player"
ROUND = "pass\ndone\ndone\nroll"


def is_public(gm, text):
    return text in str(show(gm.campaign, players=True))


def last(gm):
    return gm.campaign.history.head.events[0]


def test_a_name_means_somebody_of_the_fight_that_is_open(sit_down):
    second = "fight Two\nadd Wolf 4 hp 9\nadd Orc 5 hp 9\nparty\nroll"
    gm = sit_down(f"{ANN}\nadd Orc 5 hp 9\nadd Wolf 4 hp 9\nroll\n{second}")
    gm.window.controller.open_fight(1)
    gm.press("x")
    gm.click_row("Wolf")
    gm.press("3 ⏎")
    gm.go_to("Two")
    gm.press("x W o l f ⇥ 4 ⏎")
    assert (gm["Wolf"]["hp"], gm["Ann"]["hp"]) == (5, 20)


def test_a_target_whose_joining_is_undone_is_refused(sit_down):
    gm = sit_down(f"{ANN}\nadd Orc 5 hp 9\nroll\nadd Wolf 20 hp 9")
    gm.click_row("Wolf")
    gm.press("Ctrl+Z ⏎")
    assert "No name fits “Wolf”" in gm.reads()


def test_a_sheet_does_not_follow_into_another_fight(sit_down):
    gm = sit_down(f"{ANN}\nroll\nfight Two\nadd Rat 3\nroll")
    gm.press("v")
    gm.window.controller.open_fight(1)
    assert not gm.fight_screen.card.is_opened_by_hand


def test_a_note_outlasts_a_look_at_another_tab(sit_down):
    gm = sit_down(f"{ANN}\nroll")
    gm.press("t L o o t @rounds @play ⏎")
    assert last(gm).text == "Loot"


def test_a_typed_hit_outlasts_a_dismissed_cue_and_the_choice_of_a_member(sit_down):
    lines = f"{ANN}\nadd Orc 20 x2\ncue round 1 Fog\nroll\npass\nattack Ann"
    gm = sit_down(lines)
    gm.press("5 @dismiss")
    gm.dialog.members.take_key("2")
    gm.press("⏎")
    assert (gm["Ann"]["hp"], gm.saved["current"]) == (15, ["Orc 1"])


def test_escape_gives_up_a_typed_hit(sit_down):
    gm = sit_down(f"{ANN}\nadd Orc 20\nroll\npass\nattack Ann")
    gm.press("5 Esc ⏎")
    assert gm["Ann"]["hp"] == 20


def test_a_shouts_language_stays_as_it_was_picked(sit_down):
    gm = sit_down(f"{ANN}\nadd Orc 5 speaks Common,Orcish\nroll")
    gm.press("s ⇤ ↓ ⇥")
    gm.type("Attack at dawn")
    gm.press("⏎")
    assert (last(gm).text, last(gm).language) == ("Attack at dawn", "Orcish")


@pytest.mark.parametrize(
    ("lines", "keys"),
    [
        (
            "add Orc 5 x2 ability Doom rounds 3 secret\nability Orc2 Doom dice 4\nroll",
            "u D o o m ⏎",
        ),
        (f"add Orc 5\nroll\nother Doom secret\n{ROUND}\npass\n{ROUND}", "o D ⏎"),
        (
            f"add Orc 5 ability Doom dice 1\nroll\nattack Ann with Doom secret\n{ROUND}",
            "a a ⏎",
        ),
        (
            "add Orc 5\nroll\nsustain Doom rounds 3 secret\npass\ndone\ndone\nroll\nsustain Dom",
            "Ctrl+R c Ctrl+A D o o m ⏎",
        ),
    ],
)
def test_what_was_secret_is_not_announced_openly(sit_down, lines, keys):
    gm = sit_down(f"{ANN}\n{lines}")
    gm.press(keys)
    assert "Doom" in str(gm.saved["combatants"]) and gm.saved["current"] == ["Ann"]
    assert not is_public(gm, "Doom")


def test_an_ability_that_is_made_secret_while_the_card_is_up_is_not_given_away(sit_down):
    gm = sit_down(f"{ANN}\nadd Orc 5 ability Fang dice 3\nroll")
    gm.line("ability Orc Fang secret")
    gm.press("Esc ⏎")
    assert gm["Orc"]["announcement"] and not is_public(gm, "Fang")


def test_an_ability_leaves_what_else_was_announced(sit_down):
    orc = "add Orc 5 ability Axe dice 3 ability Club dice 2\nroll"
    gm = sit_down(
        f"{ANN}\n{orc}\nattack Ann with Axe offensive distance 8 move free spits note low"
    )
    gm.press("Ctrl+R c")
    gm.click("Club")
    gm.press("⏎")
    action = gm["Orc"]["announcement"]
    assert (action["ability"], action["stance"], action["move"]) == ("Club", "offensive", True)
    assert (action["distance"], action["free"], action["note"]) == (8, ["spits"], "low")


def test_a_group_keeps_a_weapon_that_its_members_have_in_different_forms(sit_down):
    orcs = "add Orc 5 x2 ability Axe dice 3\nability Orc2 Axe dice 4\nroll"
    gm = sit_down(f"{ANN}\n{orcs}\nattack Ann with Axe ranged move")
    gm.press("Ctrl+R c ↓ ⏎")
    action = gm["Orc 2"]["announcement"]
    assert (action["ability"], action["stance"], action["move"]) == ("Axe", "defensive", True)


def test_a_correction_lifts_nothing_from_another_condition(sit_down):
    gm = sit_down(f"{ANN}\nroll\nmark Ann Hexed secret damage 1\nmark Ann Wet")
    gm.press("Ctrl+R c")
    gm.fill(gm.dialog.fields.editor.fields.text, "Hexed")
    gm.press("⏎")
    [held] = gm.campaign.history.fight.cast[0].conditions
    assert (held.text, held.secret, held.damage) == ("Hexed", True, 1)


def test_a_corrected_spending_keeps_its_amount(sit_down):
    gm = sit_down(f"{ANN}\ncounter Ann Mana 9\nadd Orc 5 counter Mana 9\nroll\nspend Ann Mana 4")
    gm.press("Ctrl+R c o ⏎")
    assert [gm[each]["counters"]["Mana"]["left"] for each in ("Ann", "Orc")] == [9, 5]


def test_a_second_ability_of_one_name_is_refused(sit_down):
    gm = sit_down(f"{ANN}\nadd Orc 5 ability Doom rounds 3 secret\nroll")
    gm.press("v")
    gm.click_cell(gm.dialog.sheet.fields["abilities"], "+ Ability", 0)
    gm.type("doom dice 4")
    gm.press("⏎")
    assert "is in this list already" in gm.reads() and gm["Orc"]["abilities"]["Doom"]["secret"]


def test_a_groups_sheet_has_only_the_abilities_that_are_alike(sit_down):
    orcs = "add Orc 5 x2 ability Axe dice 3 ability Fang dice 1\nability Orc2 Fang secret\nroll"
    gm = sit_down(f"{ANN}\n{orcs}")
    gm.press("v")
    assert [each.name for each in gm.dialog.sheet.fields["abilities"].items] == ["Axe"]


def test_an_ability_that_is_half_typed_joins_with_the_newcomer(sit_down):
    gm = sit_down(f"{ANN}\nroll")
    gm.press("n W o l f ⏎")
    gm.click_cell(gm.dialog.sheet.fields["abilities"], "+ Ability", 0)
    gm.type("Bite dice 4")
    gm.click(gm.fight_screen.card.foot.buttons[0])
    assert gm["Wolf"]["abilities"]["Bite"]["dice"] == 4


def test_one_more_of_a_hidden_group_is_hidden(sit_down):
    gm = sit_down(f"{ANN}\nadd Wolf 5 x2\nadd Wolf 5 x1\nhide Wolf", prepared=True)
    gm.fill(gm.page.newcomers.field, "wolf")
    gm.press("⏎ Ctrl+Return")
    assert "Wolf 4" in gm.saved["combatants"] and not is_public(gm, "Wolf")


def test_the_preparing_fields_forget_whoever_is_taken_out(sit_down):
    gm = sit_down(f"{ANN}\nadd Wolf 5\nadd Orc 4", prepared=True)
    gm.click("+ Cue")
    gm.press("F l e e ⇥ ↓ ↓")
    gm.fill(gm.page.newcomers.field, "wolf")
    gm.menu("undo")
    gm.menu("undo")
    gm.press("⏎")
    assert list(gm.saved["combatants"]) == ["Ann", "Wolf"]
    gm.click("Save")
    assert [each.given.about for each in gm.campaign.history.fight.cues] == [(2,)]
