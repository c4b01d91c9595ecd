from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QApplication

from ansage.rules.profile import Profile
from tests.support.sheets import listed

SHEET = "Name;Basis;LP;Spieler\nGördis;+13;20,0;x\nOger;9;40;\n"
ENTRIES = [Profile("Gördis", 13, 20, player=True), Profile("Oger", 9, 40)]


def test_an_empty_window_offers_the_example(sit_down):
    gm = sit_down()
    gm.click("Look at the example")
    assert (gm.saved["phase"], gm.saved["current"]) == ("acting", ["Gordok"])
    assert len(gm.campaign.fights()) == 3


def test_a_new_fight_offers_the_last_party_with_its_wounds(sit_down_at):
    gm = sit_down_at("evening", "end")
    gm.press("Ctrl+N")
    gm.type("The ford")
    gm.press("⏎")
    wounds = {name: combatant["hp"] for name, combatant in gm.saved["combatants"].items()}
    assert wounds == {"Gordok": 9, "Eydan": 17, "Mira": 13, "Sila": 20}
    gm.type("gordok")
    gm.press("⇥ 1 4 ⇥ ⇥ ⇥ ⇥ ␣ ⏎")
    assert "joins only once" in gm.reads()


def test_a_fight_is_paused_resumed_and_renamed(sit_down_at):
    gm = sit_down_at("book", "Eydan: delay")
    paused = gm.saved
    gm.line("fight Next week")
    gm.press("Ctrl+J")
    assert gm.overlay.list.topLevelItem(1).text(1) == "Running, round 1"
    gm.press("↑ ⏎")
    assert gm.saved == paused
    gm.press("Ctrl+J")
    gm.click("Rename…")
    gm.press("Ctrl+A W a l d ⏎")
    assert [each.title for each in gm.campaign.fights()] == ["Wald", "Next week"]


def test_new_open_and_recent_campaigns(sit_down_at, picks, tmp_path):
    gm = sit_down_at("book", "Eydan: delay")
    gm.window.files.report_opening(None)
    first = gm.campaign.path
    second = picks(tmp_path / "second.ansage")
    gm.press("Ctrl+Shift+N")
    assert gm.campaign.path == second
    gm.click("Back to campaign")
    assert (gm.campaign.path, gm.saved["step"]) == (first, 12)
    gm.press("Ctrl+Shift+N")
    assert "exists already" in gm.alert.text
    gm.press("Ctrl+O")
    assert gm.campaign.path == second


def test_house_rules_are_explained_and_set(sit_down_at):
    gm = sit_down_at("book", "Gobblin: roll")
    gm.press("Ctrl+Shift+H")
    explained = gm.reads(gm.overlay)
    assert "down to 13" in explained and "down to 8" in explained
    gm.press("↓ ⇥ x ⏎")
    assert "is no die" in gm.reads(gm.overlay)
    assert gm["Eydan"]["floor"] == 13
    gm.press("Ctrl+A 2 W 6 ⏎")
    assert (gm["Eydan"]["floor"], gm.campaign.history.fight.rules.die) == (8, "2d6")


def test_the_roster_is_kept_and_added_from(sit_down):
    gm = sit_down("fight")
    gm.press("Ctrl+U W o l f ⇥ 1 4 ⇥ 1 2 ⏎ Esc")
    for _twice in range(2):
        gm.press("w o l f ⇥ ⏎")
    assert {name: combatant["hp"] for name, combatant in gm.saved["combatants"].items()} == {
        "Wolf": 12,
        "Wolf 2": 12,
    }


def test_a_spreadsheet_by_menu_is_previewed_first(sit_down, picks, tmp_path):
    gm = sit_down("fight")
    picks(tmp_path / "party.csv").write_bytes(SHEET.encode("cp1252"))
    gm.press("Ctrl+I")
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
    assert gm.overlay.rows.chosen_rows == [1]
    assert gm.campaign.roster.entries() == []


def test_a_field_takes_pasted_text_and_leaves_cells_to_the_roster(sit_down):
    gm = sit_down("fight")
    QApplication.clipboard().setText("Oger")
    gm.press("Ctrl+V")
    QApplication.clipboard().setText("Name\tBase\nAnn\t13\n")
    gm.press("Ctrl+V ⏎")
    assert gm.dialog.form.name.text() == "Oger"
    assert gm.campaign.roster.entries() == [Profile("Ann", 13)]
