"""Dice, abilities, counters, places, reserves and cues, on the sheet and in the table."""

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QApplication, QToolButton

from ansage.campaign.commands import SaveToRoster
from ansage.language import use_language
from ansage.rules.abilities import Ability, Counter
from ansage.rules.profile import WHEN_CALLED, Profile
from ansage.rules.values import Stance
from ansage.wording import terms
from tests.support.sheets import listed

CAST = "fight\nadd Mira 11 hp 16 player\nadd Hound 14 x2 hp 7"
ARMED = CAST + "\nability Hound Bite dice 3\nability Hound Howl\ncounter Mira Mana 7/12"


def profile(gm, name):
    return next(each.profile for each in gm.campaign.history.fight.everyone if each.name == name)


def cues(gm):
    fight = gm.campaign.history.fight
    return [(terms.moment(fight, each.given), each.given.text) for each in fight.cues]


def pick(gm, field, label):
    gm.click(field.findChild(QToolButton))
    menu = QApplication.activePopupWidget()
    wanted = next(each for each in menu.actions() if each.text() == label)
    gm.click(menu, menu.actionGeometry(wanted).center())


@pytest.fixture
def gm(sit_down):
    gm = sit_down(CAST, prepared=True)
    gm.click_cell(gm.page.table, "Hound", 0)
    return gm


def test_a_plain_fight_shows_none_of_it(gm):
    assert list(listed(gm.page.table)) == ["", "Base", "HP", "Armour"]
    rare = ("dodge_pool", "place", "reserve", "dice", "counters")
    assert not any(gm.page.sheet.fields[each].isVisible() for each in rare)
    assert gm.table(gm.page.sheet.fields["abilities"]) == [["+ Ability", "", ""]]
    assert not gm.page.cues.isVisible()


def test_an_ability_and_a_counter_by_keyboard(gm):
    gm.click("More…")
    gm.press("⇥ ⇥ ⇥ 4" + " ⇥" * 9)
    gm.type("Breath 9")
    gm.press("⏎ ⇤ B i t e ⏎ 3 ⇥ 1 W 6 + 2 ⇥ ⇥ - 1 ⇥ ⇥ 2 ⇥ ⇥ 3 ⇥ o ⇥ ⇥ ␣ ⇥ ⇥ b a r k ⏎")
    bite = Ability(
        "Bite", 3, "1d6+2", attacks_on=-1, stance=Stance.OFFENSIVE, free=("bark",), piercing=True,
        strikes=2, costs=3, counter="Breath",
    )  # fmt: skip
    hound = profile(gm, "Hound 2")
    assert (hound.dodge_pool, hound.abilities) == (4, (bite,))
    assert hound.counters == (Counter("Breath", 9, 9),)


@pytest.mark.parametrize("where", ["prepared", "in play", "from the start", "newcomer"])
def test_abilities_are_changed_renamed_and_removed_by_mouse(sit_down, where):
    lines = "fight\nadd Hound 14 hp 7 ability Bite dice 3 ability Howl"
    gm = sit_down(lines, prepared=where == "prepared")
    if where == "newcomer":
        gm.press("@add h ⏎")
    elif where != "prepared":
        gm.press("@sheet h")
        gm.click("From now on" if where == "in play" else "From the start")
    sheet = gm.page.sheet if where == "prepared" else gm.dialog.sheet
    abilities = sheet.fields["abilities"]
    gm.click_cell(abilities, "Bite", 1)
    steppers = sheet.fields["dice"].findChildren(QToolButton)
    gm.click(next(each for each in steppers if each.defaultAction().text() == "One more"))
    gm.click(sheet.fields["secret"], QPoint(8, 15))
    gm.click_cell(abilities, "Howl", 2, part=0)
    gm.click_cell(abilities, "Bite", 0, double=True)
    gm.press("M a w ⏎")
    if where == "newcomer":
        gm.click("Add")
    changed = profile(gm, "Hound 2" if where == "newcomer" else "Hound")
    assert changed.abilities == (Ability("Maw", 4, secret=True),)


@pytest.mark.parametrize(
    ("field", "typed", "said"),
    [("dice", "500", "100 dice"), ("damage", "2x6", "2x6"), ("stance", "wild", "not one of")],
)
def test_what_an_ability_cannot_take_stands_at_its_field(sit_down, field, typed, said):
    gm = sit_down(ARMED, prepared=True)
    gm.click_cell(gm.page.table, "Hound", 0)
    sheet = gm.page.sheet
    gm.click_cell(sheet.fields["abilities"], "Bite", 1)
    gm.fill(sheet.fields[field], typed)
    gm.click_cell(sheet.fields["abilities"], "Howl", 1)
    assert said in sheet.error.text() and sheet.fields[field].text() == typed
    assert profile(gm, "Hound 1").abilities == (Ability("Bite", 3), Ability("Howl"))


def test_hit_points_are_thrown_for_each_and_stay_through_other_changes(gm):
    gm.click_cell(gm.page.table, "Hound", "HP")
    gm.press("2 0 d 6 ⏎")
    thrown = [gm[f"Hound {n}"]["hp"] for n in (1, 2)]
    assert min(thrown) >= 20 and listed(gm.page.table)["HP"][-1].startswith("20d6")
    gm.fill(gm.page.sheet.fields["members"], "3")
    gm.click("Keep in the roster")
    assert [gm[f"Hound {n}"]["hp"] for n in (1, 2)] == thrown and gm["Hound 3"]["hp"] >= 20
    assert gm.campaign.roster.called("Hound").profile == Profile("Hound", 14, hp_dice="20d6")
    gm.fill(gm.page.sheet.fields["hp"], "1d2")
    gm.press("⏎")
    assert gm["Hound 1"]["hp"] <= 2
    gm.press("Ctrl+Return v h ⏎ ⇥ 2 d 6 ⏎")
    assert "need a number" in gm.reads()


def test_place_and_arrival_get_their_columns_once_they_are_used(gm):
    gm.click("More…")
    gm.fill(gm.page.sheet.fields["place"], "Path")
    pick(gm, gm.page.sheet.fields["reserve"], "when called")
    gm.click_cell(gm.page.table, "Mira", 0)
    assert profile(gm, "Hound 1").reserve == WHEN_CALLED
    pick(gm, gm.page.sheet.fields["place"], "Path")
    gm.click_cell(gm.page.table, "Hound", "Arrives")
    gm.press("3 ⏎")
    shown = listed(gm.page.table)
    assert (shown["Place"][1::2], shown["Arrives"][1::2]) == (["Path", "Path"], ["", "round 3"])
    gm.press("⏎ Backspace ⏎")
    assert "Arrives" not in listed(gm.page.table) and gm["Hound 1"]["state"] == "up"


def test_cues_are_written_changed_and_removed_by_mouse(gm):
    written = gm.page.cues
    gm.click("+ Cue")
    gm.fill(written.fields.text, "Fog")
    gm.click("Save")
    gm.click_cell(written.list, "+ Cue", 0)
    gm.choose(written.fields.moment, "Goes down")
    gm.fill(written.fields.text, "Silence")
    gm.click_cell(written.list, "Round 2", 1)
    gm.fill(written.fields.number, "3")
    gm.click("Save")
    assert cues(gm) == [("Round 3", "Fog"), ("Hound 1 and 2 down", "Silence")]
    gm.click_cell(written.list, "Round 3", 2, part=0)
    assert len(cues(gm)) == 1
    gm.click_cell(gm.page.table, "Hound", len(gm.page.table.columns) - 1, part=0)
    assert cues(gm) == [] and not written.isVisible()


def test_a_half_written_cue_is_taken_by_the_start_and_one_is_added_in_play(gm):
    gm.click("+ Cue")
    gm.press("F o g Ctrl+Return  @cue F l e e ⇥ ↓ ⇥ m ⇥ 5 ⏎")
    assert cues(gm) == [("Round 2", "Fog"), ("Mira at 5 or less", "Flee")]


def test_counters_stand_on_the_party_page_and_a_rest_refills_them(sit_down):
    gm = sit_down(ARMED + "\nend")
    gm.press("Ctrl+B")
    gm.click_cell(gm.page.sheet.fields["counters"], "Mana", 1, double=True)
    gm.press("5 / 1 4 ⏎")
    assert gm.table(gm.page.table)[0][0] == "Mira · Mana 5/14"
    gm.click("Rest the ticked heroes")
    assert gm.campaign.party.heroes()[0].profile.counters == (Counter("Mana", 14, 14),)


def test_the_roster_keeps_dice_and_abilities_in_german(sit_down):
    use_language("de")
    gm = sit_down(language="de")
    gm.window.controller.enter(SaveToRoster((Profile("Hund", 14, abilities=(Ability("Biss"),)),)))
    gm.press("Ctrl+U")
    gm.fill(gm.page.sheet.fields["hp"], "2w6")
    gm.click_cell(gm.page.sheet.fields["abilities"], "Biss", 1)
    gm.press("3 ⇥ 1 w 4 ⏎")
    shown = listed(gm.page.table)
    assert (shown["LP"], shown["Fähigkeiten"]) == (["2W6"], ["Biss (3 Würfel · 1W4)"])


def test_the_house_rules_for_pools_and_aiming(sit_down):
    gm = sit_down()
    gm.menu("house-rules")
    gm.fill(gm.page.fields["pool-die"], "d10")
    gm.fill(gm.page.fields["aim-bonus"], "1")
    gm.press("Ctrl+N")
    rules = gm.campaign.history.fight.rules
    assert (rules.pool_die, rules.aim_bonus) == ("d10", 1)


def test_opponents_that_are_used_again_bring_their_plan(sit_down_at):
    gm = sit_down_at("moor", "end")
    planned = cues(gm)
    gm.pick_for_fight("The rite", "Use the opponents again")
    hound = profile(gm, "Hound 1")
    assert (hound.place, hound.reserve, hound.abilities[0].name) == ("Path", 2, "Bite")
    assert (gm.campaign.number, cues(gm)) == (2, planned)


def test_a_reserve_and_an_absent_hero_may_have_sides_of_their_own(sit_down):
    gm = sit_down(
        "fight\nadd Ann 3 player side Guild\nend\nfight\nadd Owl 2 side Wild reserve", prepared=True
    )
    assert [cells[0] for cells in gm.table(gm.page.table)][1::2] == ["Ann", "Owl"]


def test_a_refused_counter_does_not_pass_to_the_next_combatant(sit_down):
    gm = sit_down(ARMED, prepared=True)
    gm.click_cell(gm.page.sheet.fields["counters"], "Mana", 1, double=True)
    gm.press("9 / 4 ⏎")
    gm.click_cell(gm.page.table, "Hound", 0)
    assert "“9/4” was not taken" in gm.window.context.bubble.text()
    gm.press("Ctrl+Return")
    assert gm.page is gm.fight_screen
    assert (gm["Mira"]["counters"]["Mana"]["left"], gm["Hound 1"]["counters"]) == (7, {})


def test_a_click_into_a_number_replaces_it_with_what_is_typed(gm):
    gm.click(gm.page.sheet.fields["base"])
    gm.press("7 ⏎")
    assert gm.page.table.chosen[0].lead.profile.base == 7


def test_a_place_is_one_click_away_is_completed_and_goes_to_all_heroes(sit_down):
    gm = sit_down("fight\nadd Ann 5 player\nadd Bo 6 player\nadd Orc 7", prepared=True)
    gm.click_cell(gm.page.table, "Orc", 0)
    gm.click("+ Place")
    gm.press("F o r d ⏎")
    gm.click_cell(gm.page.table, "Ann", "Place")
    gm.press("F ⏎")
    assert [gm[name]["place"] for name in ("Ann", "Bo", "Orc")] == ["Ford"] * 3


def test_a_new_ability_may_bring_its_dice_along(gm):
    gm.click_cell(gm.page.sheet.fields["abilities"], "+ Ability", 0)
    gm.type("Big bite 3 dice 1d6")
    gm.press("⏎")
    assert gm.table(gm.page.sheet.fields["abilities"])[0][:2] == ["Big bite", "3 dice · 1d6"]


def test_an_open_ability_leaves_the_sheet_within_its_edge_in_german(sit_down):
    use_language("de")
    gm = sit_down("fight\nadd Hag 9\nability Hag Curse rounds 2", prepared=True)
    gm.click_cell(gm.page.sheet.fields["abilities"], "Curse", 1)
    gm.click(gm.page.sheet.more)
    scrolled = gm.page.sheet.parentWidget()
    assert scrolled.width() <= scrolled.parentWidget().width()


def test_a_cue_finds_its_combatant_by_the_start_of_any_word(sit_down):
    gm = sit_down('fight\nadd Orc 7\nadd "Captain Vex" 8', prepared=True)
    gm.click("+ Cue")
    gm.press("F l e e ⇥ ↓ ↓ ⇥ v e x ⏎")
    assert cues(gm) == [("Captain Vex down", "Flee")] and gm.window.context.bubble.isHidden()


def test_the_letter_that_opens_a_cell_is_no_command(gm):
    gm.click_cell(gm.page.table, "Hound", 0)
    gm.press("s")
    assert gm.window.context.bubble.isHidden()


def test_a_place_for_all_heroes_is_one_step(sit_down):
    lines = "fight\nadd Ann 1 player\nadd Bo 2 player\nadd Orc 3 place Ship"
    gm = sit_down(lines, prepared=True)
    gm.click_cell(gm.page.table, "Ann", "Place")
    gm.press("Q u a y ⏎")
    assert [gm[each]["place"] for each in ("Ann", "Bo", "Orc")] == ["Quay", "Quay", "Ship"]
    gm.press("@undo")
    assert [gm[each]["place"] for each in ("Ann", "Bo")] == [None, None]


def test_the_list_of_an_empty_campaign_says_why_it_is_empty(sit_down):
    gm = sit_down("fight", prepared=True)
    gm.click("Pick from the list")
    assert "nobody to pick" in gm.window.context.bubble.text()


def test_a_new_ability_is_typed_in_the_whole_row(sit_down):
    gm = sit_down("fight\nadd Orc 7", prepared=True)
    gm.click_cell(gm.page.table, "Orc", 0)
    abilities = gm.page.sheet.fields["abilities"]
    gm.click_cell(abilities, "+ Ability", 0)
    editor = abilities.focusWidget()
    assert editor.width() == abilities.viewport().width() and editor.placeholderText()
