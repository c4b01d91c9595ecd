"""Play, while a fight is prepared."""

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QScrollArea, QToolButton

from ansage import show
from ansage.campaign import plans
from ansage.campaign.commands import SaveToRoster
from ansage.language import use_language
from ansage.rules.profile import Profile
from ansage.views.summary.fight import summarise

BRIDGE = """
fight Bridge
add Gordok 12 hp 30 player armour 2
add Mira 15 hp 20 player
add Guide 8 hp 9 side party
add Orc 9 x2 hp 10
Gordok: roll 3
damage Gordok 21
damage Guide, Orc1 5
mark Mira cursed
end
"""


def cast(gm, field="hp"):
    return {name: each[field] for name, each in gm.saved["combatants"].items()}


def rows(gm):
    return [cells[0] for cells in gm.table(gm.page.table)]


def tick(gm, name):
    gm.click_cell(gm.page.table, name, 0, part=0)


def add(gm, typed):
    gm.fill(gm.page.newcomers.field, typed)
    gm.press("⏎")


@pytest.fixture
def gm(sit_down):
    gm = sit_down(BRIDGE)
    gm.window.controller.enter(SaveToRoster((Profile("Grey wolf", 14, 6), Profile("Wölfin", 15))))
    gm.press("Ctrl+N")
    return gm


def test_an_empty_campaign_leads_from_the_heroes_to_the_dice(sit_down):
    gm = sit_down()
    gm.press("⏎")
    assert "Add the heroes" in gm.reads(gm.page)
    gm.press("A n n ⏎ 1 4 ⇥ 2 0 ⏎  B o ⏎ 9 ⏎  ⇥ 3 ␣ r a t ⏎ 5 ⇥ 2 ⏎ Ctrl+Return")
    assert cast(gm) == {"Ann": 20, "Bo": None, "Rat 1": 2, "Rat 2": 2, "Rat 3": 2}
    assert [name for name, is_hero in cast(gm, "player").items() if is_hero] == ["Ann", "Bo"]
    assert [each.profile.base for each in gm.campaign.history.fight.cast] == [14, 9, 5, 5, 5]
    assert gm.page is gm.fight_screen


def test_the_party_is_ticked_as_it_stands_and_allies_are_offered(gm):
    assert rows(gm) == ["Heroes, as they stand", "Gordok", "Mira · cursed", "Allies", "Guide"]
    assert cast(gm) == {"Gordok": 9, "Mira": 20}
    tick(gm, "Guide")
    assert cast(gm)["Guide"] == 4


def test_whoever_is_unticked_or_removed_leaves_no_trace(gm):
    add(gm, "2 grey")
    gm.click_cell(gm.page.table, "Mira", "Armour")
    gm.press("3 ⏎ ␣")
    gm.click_cell(gm.page.table, "Grey wolf", len(gm.page.table.columns) - 1, part=0)
    assert (cast(gm), rows(gm)[2]) == ({"Gordok": 9}, "Mira · cursed")
    gm.press("Ctrl+Return @end")
    assert "Mira" not in repr(summarise(gm.campaign.history, players=False).contributions)
    assert gm.campaign.party.heroes()[1].profile.armour == 0


def test_undo_ticks_a_hero_again_and_a_new_one_is_not_lost_by_unticking(sit_down):
    gm = sit_down("fight")
    gm.press("A n n ⏎ 1 4 ⇥ 2 0 ⏎")
    tick(gm, "Ann")
    assert cast(gm) == {} and gm.campaign.party.heroes()[0].profile == Profile("Ann", 14, 20, True)
    gm.press("Ctrl+Z")
    assert cast(gm) == {"Ann": 20}


@pytest.mark.parametrize(
    ("typed", "joined"),
    [
        ("2 wolf", {"Grey wolf 1": 6, "Grey wolf 2": 6}),
        ("wölf", {"Wölfin": None}),
        ("2x orc", {"Orc 1": 10, "Orc 2": 10}),
        ("bear", {"Bear": None}),
        ("2 bear 7 hp 40", {"Bear 1": 40, "Bear 2": 40}),
    ],
)
def test_one_field_adds_from_the_roster_from_a_past_fight_and_anew(gm, typed, joined):
    add(gm, typed)
    assert cast(gm) == {"Gordok": 9, "Mira": 20} | joined


def test_a_name_that_begins_another_can_be_new(gm):
    gm.press("g r e y ↑ ⏎")
    assert "Grey" in cast(gm)


def test_opponents_are_picked_by_mouse_and_more_join_their_kind(gm):
    newcomers = gm.page.newcomers
    for _twice in range(2):
        gm.click(newcomers.field.findChild(QToolButton))
        gm.click_cell(newcomers.options, "Grey wolf", 0)
    assert rows(gm)[-1] == "Grey wolf × 2"


def test_cells_and_the_sheet_change_a_whole_group(gm):
    add(gm, "2 orc")
    gm.click_cell(gm.page.table, "Orc", "HP")
    gm.press("1 2 ⏎")
    gm.fill(gm.page.sheet.fields["members"], "3")
    gm.click(gm.page.sheet.fields["hidden"], QPoint(8, 15))
    orcs = [each for each in gm.campaign.history.fight.cast if each.group]
    assert [(each.hp, each.hidden) for each in orcs] == [(12, True)] * 3
    assert gm.window.header.undo.accessibleName() == "Undo: new values for Orc"


def test_a_value_that_a_typed_line_has_set_can_still_be_changed(gm):
    add(gm, "2 orc")
    gm.line("set Orc armour 1 hp 7")
    gm.click_cell(gm.page.table, "Orc", "Armour")
    gm.press("4 ⏎")
    gm.fill(gm.page.sheet.fields["members"], "3")
    gm.press("⏎")
    assert [(gm[f"Orc {n}"]["armour"], gm[f"Orc {n}"]["hp"]) for n in (1, 2, 3)] == [(4, 7)] * 3


def test_a_ticked_player_character_stays_ticked_and_the_next_is_none(gm):
    add(gm, "bran")
    gm.click("More…")
    gm.click(gm.page.sheet.fields["player"], QPoint(8, 15))
    gm.fill(gm.page.sheet.fields["hp"], "12")
    add(gm, "3 gobblin")
    heroes = [name for name, is_hero in cast(gm, "player").items() if is_hero]
    assert (heroes, cast(gm)["Bran"]) == (["Gordok", "Mira", "Bran"], 12)


def test_the_start_takes_what_is_filled_in(gm):
    gm.press("o g r e ⏎ 8 ⇥ 3 0")
    gm.click("Start the fight")
    assert (cast(gm)["Ogre"], gm.page) == (30, gm.fight_screen)


@pytest.mark.parametrize(("keys", "said"), [("o g r e", "not added yet"), ("o g ⏎ 8 x", "8x")])
@pytest.mark.parametrize("leaving", ["Ctrl+Return", "Ctrl+B", "Ctrl+N"])
def test_what_is_half_typed_holds_the_page_until_escape(gm, keys, said, leaving):
    page = gm.page
    gm.press(f"{keys} {leaving}")
    assert (gm.page, gm.campaign.number) == (page, 2) and said in gm.reads(page)
    gm.press(f"Esc {leaving}")
    assert (gm.page, gm.campaign.number) != (page, 2)


def test_a_refused_value_is_reported_when_another_row_is_chosen(gm):
    gm.press("o g r e ⏎ 8 x")
    top = gm.page.mapTo(gm.window, gm.page.rect().topLeft())
    gm.click_cell(gm.page.table, "Mira", 0)
    told = gm.window.context.bubble.text()
    assert "“8x” was not taken" in told and told.count("⚠") == 1
    assert gm.page.mapTo(gm.window, gm.page.rect().topLeft()) == top, "no row moves under the mouse"


def test_a_side_is_surprised_and_that_can_be_changed(gm):
    add(gm, "orc")
    for label, who in (
        ("Surprised: Party", 2),
        ("Surprised: Enemies", 1),
        ("Nobody is surprised", 0),
    ):
        gm.choose(gm.page.surprise, label)
        assert sum(cast(gm, "surprised").values()) == who


def test_notes_are_saved_on_moving_on_and_a_refused_one_stays(gm):
    gm.click(gm.page.notes)
    gm.press("D a r k ⏎ W e t Ctrl+B Esc")
    assert list(plans.notes(gm.campaign.history).values()) == ["Dark", "Wet"]
    gm.page.notes.setPlainText("x" * 5_000)
    gm.press("Ctrl+Return")
    assert "5000 characters" in gm.reads(gm.page)
    gm.fill(gm.page.notes, "Dry")
    gm.press("Ctrl+N")
    assert list(plans.notes(gm.campaign.read_fight(2)).values()) == ["Dry"]
    assert gm.page.notes.text() == ""


def test_an_opponent_is_kept_in_the_roster(gm):
    gm.press("2 ␣ b e a r ⏎ 7 ⇥ 4 0")
    gm.click("Keep in the roster")
    assert gm.campaign.roster.called("Bear").profile == Profile("Bear", 7, 40)
    assert not gm.button("Update the roster").isEnabled()


def test_updating_the_roster_keeps_every_value_that_was_not_changed(gm):
    hag = Profile("Hag", 1, 70, armour=2, extra_hp=8, alias="Old woman", notes="Lies")
    gm.window.controller.enter(SaveToRoster((hag,)))
    add(gm, "hag")
    assert not gm.button("Update the roster").isEnabled()
    gm.fill(gm.page.sheet.fields["hp"], "80")
    gm.press("⏎")
    gm.click("Update the roster")
    assert gm.campaign.roster.called("Hag").profile == replace(hag, hp=80)


def test_too_many_are_refused_and_the_text_stays(gm):
    add(gm, "9999 orc")
    assert "1000 combatants" in gm.reads(gm.page) and gm.page.newcomers.field.text() == "9999 orc"


def test_the_keys_of_play_wait_for_the_start(gm):
    gm.menu("damage")
    assert not gm.window.context.actions.by_id["damage"].is_enabled
    assert gm.page is not gm.fight_screen


@pytest.mark.parametrize("language", ["en", "de"])
def test_each_page_fits_a_laptop_with_large_text(sit_down, language):
    use_language(language)
    gm = sit_down(BRIDGE, text_size=150, language=language)
    gm.window.controller.enter(SaveToRoster((Profile("Rat", 3),)))
    for keys in ("Ctrl+N r a t ⏎", "Ctrl+B", "Ctrl+U", "@house-rules"):
        gm.press(keys)
        least = gm.page.minimumSizeHint()
        assert least.boundedTo(gm.window.pages.size()) == least, keys
        for area in gm.page.findChildren(QScrollArea):
            assert area.widget().width() <= area.viewport().width(), keys


def test_undo_takes_a_row_away_from_under_its_open_cell(gm):
    add(gm, "orc")
    gm.click_cell(gm.page.table, "Orc", "Base")
    gm.press("7 x ⏎ @undo Ctrl+Return")
    assert (list(cast(gm)), gm.page) == (["Gordok", "Mira"], gm.fight_screen)


def test_the_commands_can_be_looked_at_from_an_open_cell(gm):
    add(gm, "orc")
    gm.click_cell(gm.page.table, "Orc", "HP")
    gm.press("7 Ctrl+K Esc")
    assert cast(gm)["Orc"] == 7
    assert gm.page.isAncestorOf(gm.window.focusWidget())


@pytest.mark.parametrize("keys", ["Shift+C", "Ctrl+R Esc"])
def test_the_keyboard_never_goes_to_the_card_while_that_is_out_of_sight(gm, keys):
    gm.click_cell(gm.page.table, "Mira", 0)
    gm.window.header.start.setFocus()
    gm.press(keys)
    assert gm.page is not gm.fight_screen and gm.window.focusWidget().isVisible()


def test_a_new_hero_cannot_take_the_place_of_one_who_is_not_here(gm):
    tick(gm, "Gordok")
    gm.fill(gm.page.new_hero, "Gorda")
    gm.press("⏎")
    gm.fill(gm.page.sheet.fields["name"], "gordok")
    gm.press("⏎")
    assert "Gordok" in gm.page.sheet.error.text()
    assert list(cast(gm)) == ["Mira", "Gorda"]


def test_whoever_came_hidden_to_a_past_fight_comes_hidden_again(sit_down):
    gm = sit_down("fight\nadd Ada 3 player\nadd Lurker 9 hidden\nroll\nreveal Lurker\nend")
    gm.press("Ctrl+N")
    add(gm, "lur")
    assert [each.name for each in gm.campaign.history.fight.cast if each.hidden] == ["Lurker"]


def test_a_hero_who_has_retired_since_is_marked(gm):
    gm.press("Ctrl+B Del Esc")
    assert "Gordok · retired" in rows(gm)


def test_an_alias_from_play_and_a_hidden_ally_stay_secret_in_the_next_fight(sit_down):
    cast_ = "add Ada 3 player\nadd Spy 9\nadd Ghost 1 side party hidden"
    gm = sit_down(f"fight\n{cast_}\nroll\nset Spy alias Monk\nend")
    gm.press("Ctrl+N")
    add(gm, "spy")
    tick(gm, "Ghost")
    gm.press("Ctrl+Return")
    assert sorted(show(gm.campaign, players=True)["combatants"]) == ["Ada", "Monk"]


def test_undo_right_after_adding_takes_them_out_again(gm):
    add(gm, "2 orc")
    gm.press("Ctrl+Z")
    assert list(cast(gm)) == ["Gordok", "Mira"] and not gm.page.newcomers.field.text()


def test_a_new_maximum_keeps_the_wounds_and_a_rest_fills_it(gm):
    gm.click_cell(gm.page.table, "Gordok", "HP")
    gm.press("3 6 ⏎")
    assert (gm["Gordok"]["hp"], gm["Gordok"]["max_hp"]) == (15, 36)
    gm.press("Ctrl+B")
    gm.click("Rest the ticked heroes")
    assert gm["Gordok"]["hp"] == 36


def test_opponents_are_used_again_with_the_notes_and_as_hidden_as_they_were(sit_down):
    gm = sit_down("fight Den\nadd Shade 9\nnote It wants the ring\nroll\nhide Shade\nend")
    gm.pick_for_fight("Den", "Use the opponents again")
    assert gm.page.notes.text() == "It wants the ring" and gm.campaign.history.fight.cast[0].hidden


def test_unticking_a_new_hero_moves_no_row_and_a_groups_condition_names_its_bearers(sit_down):
    cast = "add Al 1 player\nadd Bo 2 player\nadd Orc 3 x3\nmark Orc1-2 Rabid"
    gm = sit_down(f"fight\n{cast}", prepared=True)
    gm.click_cell(gm.page.table, "Al", 0, part=0)
    assert "Al" not in gm.saved["combatants"]
    assert [each.lead.name for each in gm.page.rows] == ["Al", "Bo", "Orc 1"]
    assert "Orc × 3 · 1, 2: Rabid" in rows(gm)
