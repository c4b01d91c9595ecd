"""Getting around: the list of fights, the rail, and the title in the header."""

from datetime import date

import pytest
from PySide6.QtCore import QPoint

from ansage import Campaign
from ansage.store.errors import Corrupt
from ansage_desktop.controller import Overview, Page

DUEL = "fight Duel\nadd Rat 1\n" + "Rat: roll 1\nRat: other gnaws\nRat: done\n" * 2 + "end\n"
CAMPAIGN = (
    DUEL
    + "fight Cave\nadd Wolf 14 x2 hp 6\n"
    + "fight Bridge\nadd Gordok 12 hp 30 player\nadd Orc 9 hp 10\nstart\ndamage Gordok 21"
)
TODAY = Overview(date.today()).title.upper()


def titles(gm):
    return [each.title for each in gm.campaign.fights()]


def test_fights_are_listed_as_at_the_table_prepared_and_by_evening(sit_down):
    gm = sit_down(CAMPAIGN)
    assert gm.listed == [
        *("At the table", "Bridge · round 1"),
        *("Prepared", "Cave"),
        *(TODAY, "Duel · 2 rounds"),
    ]


def test_looking_around_writes_nothing_and_leads_back(sit_down):
    gm = sit_down(CAMPAIGN)
    controller, live, stored = gm.window.controller, gm.saved, gm.campaign.path.read_bytes()
    gm.go_to("Duel")
    assert (gm.saved["fight"], controller.page) == ("Duel", Page.SUMMARY)
    gm.go_to("Cave")
    assert (controller.page, gm.window.header.mark.text()) == (Page.PLAY, "Prepared")
    gm.go_to(TODAY)
    assert controller.overview == Overview(date.today())
    gm.click("campaign")
    assert gm.window.header.heading.text() == "The campaign"
    for page in (Page.PARTY, Page.ROSTER, Page.HOUSE_RULES):
        gm.click(page.label)
        assert gm.window.header.heading.text() == page.label
    gm.press("Ctrl+J ⏎")
    assert (gm.saved, gm.campaign.path.read_bytes()) == (live, stored)


def test_it_folds_for_play_on_a_small_screen_and_opens_for_one_choice(sit_down):
    gm = sit_down(CAMPAIGN)
    sidebar, places = gm.window.sidebar, set()
    for tab in ("Rounds", "Summary", "Play"):
        gm.click(tab)
        places.add(gm.button("Play").mapTo(gm.window, QPoint()).x())
    assert sidebar.is_folded and len(places) == 1
    gm.press("Ctrl+J")
    assert not sidebar.is_folded
    gm.press("Esc")
    assert sidebar.is_folded and gm.fight_screen.card.isAncestorOf(gm.window.focusWidget())
    gm.press("Ctrl+J c ⏎")
    assert (gm.saved["fight"], sidebar.is_folded) == ("Cave", False)
    assert places == {gm.button("Play").mapTo(gm.window, QPoint()).x()}
    gm.go_to("Bridge")
    gm.window.resize(1920, 1080)
    gm.wait()
    assert not sidebar.is_folded
    gm.click("Fold the sidebar")
    gm.line("note Rain")
    assert sidebar.is_folded


def test_a_new_fight_is_prepared_with_the_party_as_it_stands(sit_down):
    gm = sit_down(CAMPAIGN + "\nend", summary=True)
    gm.click("+ Fight")
    assert (gm.window.controller.page, gm.window.header.mark.text()) == (Page.PLAY, "Prepared")
    assert {name: each["hp"] for name, each in gm.saved["combatants"].items()} == {"Gordok": 9}


def test_the_opponents_of_a_fight_are_used_again(sit_down):
    gm = sit_down(CAMPAIGN)
    gm.pick_for_fight("Cave", "Use the opponents again")
    assert (gm.campaign.number, list(gm.saved["combatants"])) == (4, ["Gordok", "Wolf 1", "Wolf 2"])


@pytest.mark.parametrize("then", ["⏎", "⇥", "@new-fight", "@quit"])
def test_a_typed_title_is_kept_however_it_is_left(sit_down, then):
    gm = sit_down(CAMPAIGN)
    gm.click("Rename the fight")
    gm.press(f"F o r d {then}")
    with Campaign(gm.campaign.path, writable=False) as reader:
        assert reader.read_fight(3).fight.title == "Ford"


def test_any_fight_is_renamed_from_the_list_and_only_esc_drops_the_title(sit_down):
    gm = sit_down(CAMPAIGN)
    gm.press("Ctrl+J d F2 X Esc")
    assert titles(gm) == ["Duel", "Cave", "Bridge"]
    gm.pick_for_fight("Duel", "Rename")
    gm.type("Rats")
    gm.go_to("Cave")
    assert titles(gm) == ["Rats", "Cave", "Bridge"]


def test_all_fights_can_be_deleted_and_come_back(sit_down):
    gm = sit_down(CAMPAIGN)
    live = gm.saved
    gm.pick_for_fight("Bridge", "Delete")
    assert titles(gm) == ["Duel", "Cave"]
    gm.click("Restore")
    assert gm.saved == live
    gm.press("Ctrl+J Del Ctrl+J Del Ctrl+J Del")
    assert gm.listed == ["DELETED · 3"]
    assert gm.window.header.undo.accessibleName() == "Undo: deleting a fight"
    gm.go_to("DELETED")
    gm.go_to("Bridge")
    assert (gm.saved, titles(gm)) == (live, ["Bridge"])


def test_the_foot_tells_of_party_and_players_screen(sit_down):
    gm = sit_down(CAMPAIGN + "\nend")
    links, told = gm.window.sidebar.links, []
    assert links["party"].accessibleDescription() == "1"
    for keys in ("", "Ctrl+P", "F4", "F4 Ctrl+P"):
        gm.press(keys)
        told.append(links["players"].accessibleDescription())
    assert told == ["off", "on", "curtain", "off"]


def test_a_fight_that_cannot_be_read_is_named_in_the_campaigns_summary(sit_down, monkeypatch):
    def unreadable(*_numbers):
        raise Corrupt(gm.campaign.path, "a record is altered")

    gm = sit_down(CAMPAIGN + "\nend")
    monkeypatch.setattr(gm.campaign, "_stored", unreadable)
    gm.click("campaign")
    assert "a record is altered" in gm.reads(gm.page)
    gm.go_to("Duel")
    assert "a record is altered" in gm.alert.text and gm.campaign.number == 3


def test_a_fight_does_not_start_with_nobody_in_it(sit_down):
    gm = sit_down("fight")
    gm.click("Start the fight")
    assert gm.window.controller.is_prepared and "Nobody" in gm.window.context.bubble.text()
