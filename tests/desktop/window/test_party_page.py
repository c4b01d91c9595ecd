"""The pages Party and House rules, and tending heroes after a fight."""

import pytest
from PySide6.QtWidgets import QApplication, QToolButton

from ansage.rules.profile import Profile
from tests.desktop.window.test_preparing_fights import BRIDGE


def party(gm):
    heroes = gm.campaign.party.heroes()
    return {each.name: (each.hp, *(c.text for c in each.conditions)) for each in heroes}


@pytest.fixture
def gm(sit_down):
    gm = sit_down(BRIDGE)
    gm.press("Ctrl+B")
    return gm


def test_the_page_shows_everyone_as_they_stand(gm):
    shown = [cells[:4] for cells in gm.table(gm.page.table)]
    assert shown == [["Gordok", "12", "9/30", "2"], ["Mira · cursed", "15", "20/20", ""]]


def test_a_rest_is_for_the_ticked_and_can_be_undone(gm):
    before, step = party(gm), gm.saved["step"]
    gm.click_cell(gm.page.table, "Mira", 0, part=0)
    gm.fill(gm.page.amount, "4")
    gm.press("⏎")
    assert party(gm) == {"Gordok": (13,), "Mira": (20, "cursed")}
    gm.press("␣")
    gm.click("Rest the ticked heroes")
    assert party(gm) == {"Gordok": (30,), "Mira": (20,)}
    gm.press("Ctrl+Z Ctrl+Z")
    assert (party(gm), gm.saved["step"]) == (before, step)


def test_a_rest_takes_dice(gm):
    gm.fill(gm.page.amount, "2W1+2")
    gm.press("⏎")
    assert party(gm)["Gordok"] == (13,)
    assert gm.window.context.bubble.text().endswith("= 4)")


@pytest.mark.parametrize(("typed", "said"), [("7x", "7x"), ("31", "more than the maximum")])
def test_what_is_refused_changes_nobody_and_stands_at_its_field(gm, typed, said):
    before, sheet = party(gm), gm.page.sheet
    gm.fill(sheet.fields["points"], typed)
    gm.click("Rest the ticked heroes")
    assert said in sheet.error.text() and sheet.fields["points"].text() == typed
    assert 0 < sheet.error.y() - sheet.fields["points"].parentWidget().geometry().bottom() < 20
    gm.press("Esc")
    gm.fill(gm.page.amount, "4x")
    gm.press("⏎")
    assert "4x" in gm.page.message.text() and party(gm) == before


def test_new_values_keep_the_wounds_and_each_is_one_change(gm):
    gm.fill(gm.page.sheet.fields["hp"], "35")
    gm.fill(gm.page.sheet.fields["armour"], "")
    gm.press("⏎")
    assert gm.page.sheet.fields["points"].text() == "14"
    assert gm.campaign.party.heroes()[0].profile == Profile("Gordok", 12, 35, True, wounds=21)
    gm.press("Ctrl+Z")
    profile = gm.campaign.party.heroes()[0].profile
    assert (profile.hp, profile.armour) == (35, 2)


def test_present_points_and_conditions(gm):
    gm.press("↓")
    gm.fill(gm.page.sheet.fields["points"], "18")
    conditions = gm.page.sheet.fields["conditions"]
    gm.click_cell(conditions, "cursed", 2, part=0)
    gm.click_cell(conditions, "+ Condition", 0)
    gm.press("l a m e ⏎ ↓ i l l Ctrl+N")
    assert party(gm)["Mira"] == (18, "lame", "ill")


def test_a_hero_is_renamed_in_place_also_in_a_prepared_fight(gm):
    gm.press("Ctrl+N Ctrl+B M i r a ⏎")
    assert "already" in gm.page.message.text()
    gm.press("Ctrl+A T o r ⏎")
    assert next(iter(party(gm))) == next(iter(gm.saved["combatants"])) == "Tor"
    gm.press("Ctrl+Z")
    assert "Gordok" in gm.saved["combatants"]


def test_a_hero_retires_and_is_called_back(gm):
    gm.press("Del")
    assert list(party(gm)) == ["Mira"]
    gm.click("Call back")
    assert party(gm)["Gordok"] == (9,)


def test_a_new_hero_cannot_replace_another(gm):
    gm.fill(gm.page.new_hero, "mira")
    gm.press("⏎")
    assert "already" in gm.page.message.text() and gm.campaign.roster.entries() == []
    gm.press("Ctrl+A B o ⏎ 7 ⇥ 9 ⏎")
    gm.click("Next fight")
    assert gm["Bo"]["hp"] == 9


def test_heroes_are_tended_after_the_end_by_keyboard(sit_down):
    gm = sit_down(BRIDGE)
    gm.press("@heal g o r ␣ 6 ⏎ x m i ␣ 2 ⏎ v g o r ⏎ 1 4 ⇥ 3 5 ⏎")
    assert party(gm) == {"Gordok": (15,), "Mira": (18, "cursed")}
    profile = gm.campaign.party.heroes()[0].profile
    assert (profile.base, profile.hp, gm.saved["phase"]) == (14, 35, "ended")


def test_heroes_are_tended_after_the_end_by_mouse(sit_down):
    gm = sit_down(BRIDGE)
    gm.click_row("Gordok")
    gm.menu("heal")
    steppers = (each for each in gm.dialog.findChildren(QToolButton) if each.isVisible())
    gm.click(next(each for each in steppers if each.defaultAction().text() == "One more"))
    gm.click("Apply")
    board = gm.fight_screen.board
    board.menu_wanted.emit(2, board.mapToGlobal(board.rect().center()))
    menu = QApplication.activePopupWidget()
    offered = {each.text().split("\t")[0]: each for each in menu.actions() if each.text()}
    assert {"Damage…", "Healing…", "Condition…", "Sheet…"} < set(offered)
    gm.click(menu, menu.actionGeometry(offered["cursed ends"]).center())
    assert party(gm) == {"Gordok": (10,), "Mira": (20,)}


def test_house_rules_are_the_campaigns_until_the_running_fight_is_given_them(sit_down):
    gm = sit_down("fight Ford\nadd Rat 3\nstart")
    gm.menu("house-rules")
    assert not gm.page.use_now.isVisible()
    gm.click("once a fight")
    gm.fill(gm.page.fields["die"], "dice")
    gm.press("Ctrl+B")
    assert "dice" in gm.page.errors["die"].text()
    gm.press("Ctrl+A 2 d 6 ⏎")
    assert (gm.campaign.rules.die, gm.campaign.history.fight.rules.die) == ("2d6", "d12")
    assert "“Ford” is running with other rules" in gm.reads(gm.page)
    gm.press("Ctrl+Z")
    assert gm.page.fields["die"].text() == "d12"
    gm.click("Use them from now on")
    assert gm.campaign.history.fight.rules.reroll == "once" and not gm.page.use_now.isVisible()


def test_a_new_hero_takes_the_values_behind_the_name(gm):
    gm.fill(gm.page.new_hero, "Selka 14 hp 18")
    gm.press("⏎")
    assert party(gm)["Selka"] == (18,)


def test_undo_says_what_it_took_back_where_the_page_stays_the_same(sit_down):
    gm = sit_down("fight\nadd Ann 3 hp 9 player\nend")
    gm.press("Ctrl+B")
    gm.click("Rest the ticked heroes")
    gm.press("Ctrl+Z")
    assert gm.window.context.bubble.text().startswith("Undone: ")


@pytest.mark.parametrize("by_click", [False, True])
def test_a_condition_can_be_secret(gm, by_click):
    conditions = gm.page.sheet.fields["conditions"]
    gm.click_cell(conditions, "+ Condition", 0)
    gm.type("Marked" if by_click else "Marked (secret)")
    gm.press("⏎")
    if by_click:
        gm.click_cell(conditions, "Marked", 1)
    [held] = gm.campaign.party.called("Gordok").conditions
    assert (held.text, held.secret) == ("Marked", True)


def test_it_says_that_a_running_fight_takes_no_change(sit_down):
    gm = sit_down("fight Ford\nadd Ada 3 hp 9 player\nroll")
    gm.press("Ctrl+B")
    assert "“Ford” is running" in gm.reads(gm.page)
