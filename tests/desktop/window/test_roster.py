"""The roster's page, and the preview of an import."""

import pytest
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QApplication

from ansage import Campaign
from ansage.campaign.commands import SaveToRoster
from ansage.rules.profile import Profile
from tests.support.sheets import listed

SHEET = "Name;Basis;LP;Spieler\nGördis;+13;20,0;x\nOger;9;40;\n"
ENTRIES = [Profile("Gördis", 13, 20, player=True), Profile("Oger", 9, 40)]
BEASTS = [Profile("Bär", 7, notes="frisst Wölfe"), Profile("Wolf", 14), Profile("Wölfin", 15)]


def paste(gm, text):
    QApplication.clipboard().setText(text)
    gm.press("Ctrl+V")
    return gm.overlay


@pytest.fixture
def gm(sit_down):
    gm = sit_down()
    gm.window.controller.enter(SaveToRoster(tuple(BEASTS)))
    gm.press("Ctrl+U")
    return gm


def test_a_search_finds_names_before_notes_and_cells_are_edited(gm):
    gm.type("WÖLF")
    assert listed(gm.page.table)["Name"] == ["Wölfin", "Wolf", "Bär"]
    gm.type("E")
    assert "1 of 3" in gm.reads(gm.page)
    gm.press("↓ Right 8 ⏎")
    assert gm.campaign.roster.entries()[0] == Profile("Bär", 8, notes="frisst Wölfe")


def test_the_click_that_saves_a_new_name_chooses_the_row_that_it_was_meant_for(gm):
    gm.fill(gm.page.sheet.fields["name"], "Zebra")
    gm.click_cell(gm.page.table, "Wolf", 0)
    assert [each.name for each in gm.page.table.chosen] == ["Wolf"]
    assert listed(gm.page.table)["Name"] == ["Zebra", "Wolf", "Wölfin"]
    gm.press("Ctrl+B Ctrl+U")
    assert listed(gm.page.table)["Name"] == ["Wolf", "Wölfin", "Zebra"]


def test_somebody_of_the_roster_is_added_as_a_hero_with_their_values(gm):
    gm.press("Ctrl+B")
    gm.fill(gm.page.new_hero, "bär")
    gm.press("⏎")
    [hero] = gm.campaign.party.heroes()
    assert (hero.name, hero.profile.base, hero.profile.notes) == ("Bär", 7, "frisst Wölfe")


def test_a_new_entry_is_in_view_and_replaces_none(gm):
    gm.type("x")
    gm.fill(gm.page.new_entry, "wolf")
    gm.press("⏎")
    assert "already" in gm.page.message.text()
    gm.press("Ctrl+A E b e r ⏎ 9 ⇥ 2 0 ⏎")
    assert gm.campaign.roster.entries() == [*BEASTS, Profile("Eber", 9, 20)]
    assert gm.page.table.chosen == [Profile("Eber", 9, 20)]


def test_a_renamed_entry_stays_chosen(gm):
    gm.fill(gm.page.sheet.fields["name"], "Zottel")
    gm.press("⇥ 3 ⏎")
    assert gm.page.table.chosen == [Profile("Zottel", 3, notes="frisst Wölfe")]
    assert len(gm.campaign.roster.entries()) == 3


def test_all_that_a_search_finds_can_be_removed(gm):
    gm.press("w o l ↓ Ctrl+A")
    gm.click("Remove")
    assert gm.campaign.roster.entries() == BEASTS[:1]
    gm.press("Ctrl+Z")
    assert gm.campaign.roster.entries() == BEASTS


def test_rare_columns_appear_once_they_are_used(gm):
    assert list(listed(gm.page.table)) == ["Name", "Base", "HP", "Player", "Languages", "Notes"]
    for field, text in (("armour", "2"), ("side", "Pack")):
        gm.fill(gm.page.sheet.fields[field], text)
    gm.press("⏎")
    shown = listed(gm.page.table)
    assert (shown["Armour"][0], shown["Side"][0]) == ("2", "Pack")


def test_the_preview_says_what_it_does_to_a_hero(sit_down):
    gm = sit_down("fight\nadd Ann 3 hp 9 player\nend")
    window = paste(gm, "Name;INI;LP;Spieler\nAnn;3;12;x\nRat;2;1;")
    assert "Ann, from now on: at most 12 HP." in window.remarks.toPlainText()


def test_a_spreadsheet_by_menu_is_previewed_first(sit_down, picks, tmp_path):
    gm = sit_down("fight")
    picks(tmp_path / "party.csv").write_bytes(SHEET.encode("cp1252"))
    gm.press("@import")
    assert listed(gm.overlay.rows)["Name"][0] == "Gördis"
    assert gm.campaign.roster.entries() == []
    gm.click("Import 2 entries")
    assert gm.campaign.roster.entries() == ENTRIES


def test_a_spreadsheet_by_dropping_it(sit_down, tmp_path):
    gm = sit_down()
    (tmp_path / "party.csv").write_bytes(SHEET.encode("utf-16"))
    dragged = QMimeData()
    dragged.setUrls([QUrl.fromLocalFile(tmp_path / "party.csv")])
    plain = (Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier)
    gm.window.dropEvent(QDropEvent(QPointF(), Qt.DropAction.CopyAction, dragged, *plain))
    gm.wait()
    gm.press("⏎")
    assert gm.campaign.roster.entries() == ENTRIES


def test_pasted_cells_without_headings_get_their_columns_assigned(sit_down):
    gm = sit_down()
    QApplication.clipboard().setText("20\tAnn\t13\n40\tOger\t9\n")
    gm.press("Ctrl+V")
    window = gm.overlay
    assert "⚠" in window.doubt.text()
    for column, field in enumerate(["Hit points", "Name", "Base initiative"]):
        gm.choose(window.columns.choosers[column], field)
    gm.click("Import 2 entries")
    assert gm.campaign.roster.entries() == [Profile("Ann", 13, 20), Profile("Oger", 9, 40)]


def test_a_bad_cell_is_named_and_nothing_is_imported(sit_down):
    gm = sit_down()
    QApplication.clipboard().setText("Name\tBase\nAnn\t13\nOger\tslow\n")
    gm.press("Ctrl+V ⏎")
    message = gm.overlay.message.text()
    assert "3" in message and "slow" in message
    assert [each.name for each in gm.overlay.rows.chosen] == ["Oger"]
    assert gm.campaign.roster.entries() == []


def test_a_field_takes_pasted_text_and_leaves_cells_to_the_roster(sit_down):
    gm = sit_down("fight")
    QApplication.clipboard().setText("Oger")
    gm.press("Ctrl+V")
    field = gm.window.focusWidget()
    QApplication.clipboard().setText("Name\tBase\nAnn\t13\n")
    gm.press("Ctrl+V ⏎")
    assert field.text() == "Oger"
    assert gm.campaign.roster.entries() == [Profile("Ann", 13)]


def test_another_campaigns_roster_is_previewed_and_only_read(sit_down, picks, tmp_path):
    with Campaign(picks(tmp_path / "other.ansage"), create=True) as other:
        other.enter(SaveToRoster(tuple(BEASTS)))
    before, gm = other.path.read_bytes(), sit_down("fight")
    gm.press("Ctrl+U")
    gm.click("From another campaign…")
    gm.press("↓ ␣ ⏎")
    assert gm.campaign.roster.entries() == [BEASTS[0], BEASTS[2]]
    assert other.path.read_bytes() == before


@pytest.mark.parametrize("focus", ["", "⇥", "Ctrl+U", "⇥ /"])
def test_lines_with_commas_open_the_preview_wherever_the_focus_is(sit_down, focus):
    gm = sit_down("fight")
    gm.press(focus)
    assert "no headings" in paste(gm, "Ann, -2\nBo, 4\n").doubt.text()
    gm.press("⏎")
    assert gm.campaign.roster.entries() == [Profile("Ann", -2), Profile("Bo", 4)]


@pytest.mark.parametrize("text", ["Orc 1, 2", "Bite +4, 1d6\nClaw +2, 1d4"])
def test_other_text_with_commas_stays_in_the_field(sit_down, text):
    gm = sit_down("fight")
    assert paste(gm, text) is None
    assert gm.window.focusWidget().text() == text


def test_columns_are_named_and_can_be_sent_into_the_notes(sit_down):
    gm = sit_down()
    window = paste(gm, "Name,Init,AC,Attack,HP\nRat,2,12,bite,7 (2d6)")
    choosers = window.columns.choosers
    became = ["Name", "Base initiative", "Passed over", "Attack dice", "Hit points"]
    assert [each.currentText() for each in choosers.values()] == became
    assert "an armour class is not armour" in gm.reads(window)
    assert "“7 (2d6)” under “Hit points” is read as 7" in window.remarks.toPlainText()
    gm.choose(choosers[2], "Notes")
    gm.choose(choosers[3], "Notes")
    gm.click("Import 1 entry")
    assert gm.campaign.roster.entries() == [Profile("Rat", 2, 7, notes="AC: 12; Attack: bite")]


def test_each_table_has_its_own_columns(sit_down):
    gm = sit_down()
    window = paste(gm, "Name;INI\nAnn;3\nName;INI;Basis\nRat;12;2")
    assert "Table from row 4: Several columns" in window.doubt.text()
    gm.choose(window.columns.choosers[2], "Base initiative")
    assert not window.doubt.isVisible()
    gm.click("Import 2 entries")
    assert gm.campaign.roster.entries() == [Profile("Ann", 3), Profile("Rat", 2)]


def test_rows_are_left_out_by_their_tick_or_all_bad_ones_at_once(sit_down):
    gm = sit_down()
    window = paste(gm, "Name;INI\nGuard;5\nGuard;8\nAnn;\nRat;2")
    assert listed(window.rows)["Result"] == ["new", "⚠ bad row", "⚠ bad row", "new"]
    first = window.rows.visualRect(window.rows.model().index(0, 0))
    gm.click(window.rows.viewport(), QPoint(first.left() + 10, first.center().y()))
    gm.click("Leave out 1 bad row")
    assert listed(window.rows)["Result"] == ["left out", "new", "left out", "new"]
    gm.press("⏎")
    assert gm.campaign.roster.entries() == [Profile("Guard", 8), Profile("Rat", 2)]


@pytest.mark.parametrize(("name", "said"), [("Jörg", "read as Windows-1252"), ("Èç", "not text")])
def test_another_encoding_can_be_chosen(sit_down, picks, tmp_path, name, said):
    gm = sit_down()
    picks(tmp_path / "mac.csv").write_bytes(f"Name;INI\r{name};12".encode("macroman"))
    gm.press("@import")
    assert said in gm.overlay.source.text()
    gm.choose(gm.overlay.encoding, "MacRoman")
    gm.click("Import 1 entry")
    assert gm.campaign.roster.entries() == [Profile(name, 12)]


def test_the_preview_shows_the_ability_and_the_dodge_pool_that_columns_give(sit_down):
    gm = sit_down()
    window = paste(gm, "Name;INI;Angriff;Ausweichen;Schaden\nOrk;9;Axt 6;3;2W6+1")
    shown = listed(window.rows)
    assert (shown["Abilities"], shown["Dodge"]) == (["Axt (6 dice · 2d6+1)"], ["3"])


def test_a_heros_row_has_what_fights_changed_and_the_players_tick_loses_none_of_it(sit_down):
    gm = sit_down()
    gm.window.controller.enter(SaveToRoster((Profile("Ann", 9, 20, armour=6, player=True),)))
    gm.press("Ctrl+N Ctrl+Return")
    gm.line("set Ann armour 7")
    gm.line("counter Ann Mana 7/12")
    gm.press("Esc @end Ctrl+U")
    assert listed(gm.page.table)["Armour"] == ["7"]
    for _twice in range(2):
        gm.click("Player character")
    assert gm.campaign.party.called("Ann").profile.armour == 7
    assert [each.left for each in gm.campaign.party.called("Ann").profile.counters] == [7]
