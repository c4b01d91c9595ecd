"""The sheet in the card: changing values, and adding a newcomer."""

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QApplication, QToolButton

from ansage.campaign.commands import SaveToRoster
from ansage.rules.profile import Profile

CAST = "fight\nadd Ann 9 hp 20 player\nadd Orc 5 x2 hp 9 alias Shape\nstart\nOrc: roll 1\n"
HIT = CAST + "Ann: roll 9\nOrc: pass\nAnn: attack Orc1\nAnn: hit 4"


def hidden(gm):
    return [each.name for each in gm.campaign.history.fight.cast if each.hidden]


def orcs(gm, *fields):
    return [tuple(gm[f"Orc {n}"][field] for field in fields) for n in (1, 2)]


@pytest.mark.parametrize(("since", "left"), [("From now on", 5), ("From the start", 7)])
def test_a_double_click_opens_it_for_now_or_from_the_start(sit_down, since, left):
    gm = sit_down(HIT)
    gm.press("v o ⏎")
    assert gm.dialog.sheet.fields["points"].placeholderText() == "differs"
    gm.press("Esc")
    gm.click_cell(gm.fight_screen.board, "Orc", 1, double=True)
    gm.fill(gm.dialog.whom, "orc")
    gm.click(since)
    gm.fill(gm.dialog.sheet.fields["armour"], "2")
    gm.click("Done")
    assert orcs(gm, "hp", "armour") == [(left, 2), (9, 2)]
    assert not gm.fight_screen.card.is_opened_by_hand


def test_each_field_is_one_entry_and_the_sheet_stays(sit_down):
    gm = sit_down(CAST)
    step = gm.saved["step"]
    gm.press("v a ⏎ ⇥ 3 0 ⇥ ⇥ 7 ⏎  v o 2 ⏎")
    gm.fill(gm.dialog.sheet.fields["alias"], "")
    gm.click(gm.dialog.sheet.fields["hidden"], QPoint(8, 15))
    assert (gm["Ann"]["hp"], gm["Ann"]["max_hp"], gm.saved["step"]) == (7, 30, step + 4)
    assert orcs(gm, "alias") == [("Shape",), (None,)] and hidden(gm) == ["Orc 2"]


def test_a_hero_who_came_with_the_party_is_changed_from_the_start(sit_down):
    second = "end\nfight\nparty\nadd Rat 1\nRat: roll 1\nAnn: roll 3"
    gm = sit_down(CAST + second)
    gm.press("v a ⇥ Right ⇥ 1 4 ⏎")
    assert gm["Ann"]["initiative"] == 17


def test_the_rarer_values_show_when_asked_for_or_filled_in(sit_down):
    gm = sit_down(CAST + "set Ann speaks Elvish")
    gm.press("v a ⏎")
    fields = gm.dialog.sheet.fields
    assert fields["languages"].isVisible() and not fields["extra_hp"].isVisible()
    gm.click("More…")
    gm.press("Ctrl+A A n n a ⇥")
    gm.fill(fields["extra_hp"], "5")
    gm.press("⏎")
    assert gm["Anna"]["extra_hp"] == 5


def test_a_newcomer_is_entered_whole_so_that_a_hidden_one_is_never_seen(sit_down):
    gm = sit_down(CAST)
    step = gm.saved["step"]
    gm.press("n 2 ␣ l u r k e r ⏎ 7 ⇥ 1 5")
    gm.click(gm.dialog.sheet.fields["hidden"], QPoint(8, 15))
    gm.press("Ctrl+B Esc")
    gm.click("Add")
    assert (gm["Lurker 2"]["hp"], gm.saved["step"]) == (15, step + 1)
    assert hidden(gm) == ["Lurker 1", "Lurker 2"]


def test_a_newcomer_from_the_roster_and_more_of_a_kind(sit_down):
    gm = sit_down(CAST)
    gm.window.controller.enter(SaveToRoster((Profile("Wolf", 14, 6),)))
    gm.press("@add w ⏎ ⏎  @add o ⏎ ⏎")
    assert (gm["Wolf"]["hp"], gm["Orc 3"]["hp"], gm["Orc 3"]["alias"]) == (6, 9, "Shape")


def test_a_late_hero_comes_with_wounds_and_conditions(sit_down):
    gm = sit_down(CAST + "damage Ann 4\nmark Ann Ill\nend\nfight\nadd Rat 1\nstart")
    gm.press("@add a n ⏎ ⏎")
    assert (gm["Ann"]["hp"], gm["Ann"]["conditions"]) == (16, ["Ill"])


def test_a_side_is_completed_or_picked_from_those_in_the_fight(sit_down):
    gm = sit_down(CAST + "add Wolf 3 side Wild")
    gm.press("@add e l k ⏎ ⇥ ⇥ ⇥ ⇥ w ⏎  @add b r a n ⏎")
    gm.click(gm.dialog.sheet.fields["side"].findChild(QToolButton))
    menu = QApplication.activePopupWidget()
    assert [each.text() for each in menu.actions()] == ["Party", "Enemies", "Wild"]
    gm.click(menu, menu.actionGeometry(menu.actions()[0]).center())
    gm.click("Add")
    assert (gm["Elk"]["side"], gm["Bran"]["side"]) == ("Wild", "party")


def test_a_first_ability_is_added_without_unfolding_and_brings_counters_into_sight(sit_down):
    gm = sit_down("fight\nadd Ann 10")
    gm.click_row("Ann")
    gm.press("v")
    fields = gm.dialog.sheet.fields
    assert not fields["counters"].isVisible()
    gm.click_cell(fields["abilities"], "+ Ability", 0)
    gm.type("Spark")
    gm.press("⏎")
    assert gm.campaign.history.fight.cast[0].profile.abilities[0].name == "Spark"
    assert fields["counters"].isVisible()
