import pytest
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QApplication, QToolButton

from ansage.language import use_language
from ansage.rules.profile import Profile

BRIDGE = """
fight Bridge
add Gordok 12 hp 30 player armour 2
add Mira 15 hp 20 player
add Guide 8 hp 9 side party
add Orc 9 x2 hp 10
Gordok: roll 3
damage Gordok 21
damage Mira, Guide 5
mark Mira cursed
end
"""


def party(gm):
    heroes = gm.campaign.party.heroes()
    return {each.name: (each.hp, *(c.text for c in each.conditions)) for each in heroes}


def click_line(gm, view, line):
    gm.click(view.viewport(), view.visualRect(view.model().index(line, 0)).center())


@pytest.fixture
def gm(sit_down):
    return sit_down(BRIDGE)


@pytest.fixture
def away(sit_down):
    """Another fight is open than the heroes' last."""
    return sit_down(BRIDGE + "fight Cave")


def test_the_page_shows_everyone_as_they_stand(gm):
    gm.click("Party and rest…")
    model = gm.overlay.list.model()
    rows = [[model.index(row, at).data() for at in range(4)] for row in range(model.rowCount())]
    assert rows == [["Gordok", "9/30", "", "12"], ["Mira", "15/20", "cursed", "15"]]


def test_a_rest_is_for_all_or_the_chosen_and_can_be_undone(away):
    before = party(away)
    away.press("Ctrl+B ⇥ 4")
    away.click("The chosen rest")
    assert party(away) == {"Gordok": (13,), "Mira": (15, "cursed")}
    away.press("⇥ Backspace r")
    assert party(away) == {"Gordok": (30,), "Mira": (20,)}
    away.press("Ctrl+Z Ctrl+Z")
    assert (party(away), away.saved["step"]) == (before, 1)


def test_what_is_no_number_rests_and_changes_nobody(gm):
    before = party(gm)
    gm.press("Ctrl+B ⇥ 4 x r")
    assert "4x" in gm.overlay.message.text()
    gm.press("Backspace")
    gm.click(gm.overlay.form.points)
    gm.press("Ctrl+A 7 x ⏎")
    assert "7x" in gm.overlay.message.text()
    assert party(gm) == before


def test_values_go_to_the_roster_and_an_emptied_one_wins(away):
    away.press("Ctrl+B")
    fields = away.overlay.form.profile.fields
    for field, text in (("hp", "35"), ("armour", "")):
        away.click(fields[field])
        away.press("Ctrl+A Backspace")
        away.type(text)
    assert away.overlay.form.points.value == 14
    away.press("⏎")
    assert away.campaign.party.heroes()[0].profile == Profile("Gordok", 12, 35, True, wounds=21)
    away.click("Undo")
    assert away.campaign.party.heroes()[0].profile == Profile(
        "Gordok", 12, 30, True, wounds=21, armour=2
    )


def test_present_points_and_conditions_go_into_the_last_fight(away):
    away.press("Ctrl+B ↓ ⏎ ⇥ ⇥ 2 1 ⏎")
    assert "more than the maximum" in away.overlay.message.text()
    away.press("Ctrl+A 1 8")
    click_line(away, away.overlay.form.conditions, 0)
    away.click(away.overlay.form.condition)
    away.type("lame")
    away.press("⏎")
    assert party(away)["Mira"] == (18, "lame")
    assert (away.saved["step"], away.campaign.roster.entries()) == (1, [])
    away.press("Ctrl+Z")
    assert party(away)["Mira"] == (15, "cursed")


@pytest.mark.parametrize("has_played", [True, False])
def test_a_hero_is_renamed_also_in_the_roster_and_the_prepared_fights(sit_down, has_played):
    gm = sit_down((BRIDGE if has_played else "") + "fight Cave")
    gm.campaign.roster.save([Profile("Gordok", 14, 35, player=True), Profile("Troll", 3)])
    gm.press("Ctrl+B Esc F5")
    before = party(gm)
    gm.press("Ctrl+B F2 T r o l l ⏎")
    assert "already" in gm.overlay.message.text()
    gm.press("Ctrl+A T o r ⏎")
    assert list(party(gm).values()) == list(before.values())
    assert next(iter(party(gm))) == next(iter(gm.saved["combatants"])) == "Tor"
    assert [each.name for each in gm.campaign.roster.entries()] == ["Troll", "Tor"]
    gm.press("Ctrl+Z")
    assert party(gm) == before and "Gordok" in gm.saved["combatants"]


def test_a_hero_retires_and_is_called_back(gm):
    gm.press("Ctrl+B Del")
    assert list(party(gm)) == ["Mira"]
    gm.click("Call back")
    assert party(gm)["Gordok"] == (9,)


def test_a_new_hero_cannot_replace_another(gm):
    gm.press("Ctrl+B Ctrl+N m i r a ⇥ 3 ⏎")
    assert "already" in gm.overlay.message.text()
    assert gm.campaign.roster.entries() == []


def test_a_new_fight_offers_the_allies_and_a_rest(gm):
    gm.press("Ctrl+N")
    for line in (0, 2):
        click_line(gm, gm.overlay.list, line)
    gm.click(gm.overlay.rested, QPoint(8, 8))
    gm.click("Begin")
    assert {name: each["hp"] for name, each in gm.saved["combatants"].items()} == {
        "Mira": 20,
        "Guide": 4,
    }
    assert party(gm) == {"Gordok": (9,), "Mira": (20,)}
    assert gm.fight_screen.fight_bar.isHidden()


def test_heroes_are_tended_after_the_end_by_keyboard(gm):
    gm.press("@heal g o r ␣ 6 ⏎ x m i ␣ 2 ⏎ b ⏎ m g o r ⇥")
    gm.type("lame")
    gm.press("⏎")
    assert party(gm) == {"Gordok": (15, "lame"), "Mira": (13,)}
    gm.press("v g o r ⇥ ⇥ 1 4 ⏎")
    assert (gm.campaign.party.heroes()[0].profile.base, gm.saved["phase"]) == (14, "ended")


def test_heroes_are_tended_after_the_end_by_mouse(gm):
    gm.click_row("Mira")
    gm.click("Healing…")
    steppers = (each for each in gm.dialog.findChildren(QToolButton) if each.isVisible())
    gm.click(next(each for each in steppers if each.defaultAction().text() == "One more"))
    gm.click("Apply")
    board = gm.fight_screen.board
    board.menu_wanted.emit(2, board.mapToGlobal(board.rect().center()))
    menu = QApplication.activePopupWidget()
    offered = {each.text().split("\t")[0]: each for each in menu.actions() if each.text()}
    assert {"Damage…", "Healing…", "Condition…", "Change values…"} < set(offered)
    assert "Goes down" not in offered
    gm.click(menu, menu.actionGeometry(offered["cursed ends"]).center())
    assert party(gm)["Mira"] == (16,)


@pytest.mark.parametrize("language", ["en", "de"])
@pytest.mark.parametrize("keys", ["Ctrl+B", "Ctrl+B r", "Ctrl+N", "Ctrl+J", "Ctrl+U ↓ ⏎ ⏎"])
def test_each_window_fits_a_laptop_with_large_text(sit_down, language, keys):
    use_language(language)
    heroes = "".join(f"add Hero{letter} 3 hp 9 player\n" for letter in "abcdefg")
    marks = "".join(f"mark Gordok {text}\n" for text in ("lame", "ill", "cursed"))
    gm = sit_down(BRIDGE.replace("end", heroes + marks), text_size=150)
    gm.campaign.roster.save([Profile("Rat", 3)])
    gm.press(keys)
    least = gm.overlay.minimumSizeHint()
    assert least.width() <= 1366 and least.height() <= 708


def test_without_a_party_the_choice_of_heroes_says_how_to_get_one(sit_down):
    gm = sit_down("fight\nadd Rat 3")
    gm.press("Shift+F5")
    assert "no party yet" in gm.reads(gm.overlay)
