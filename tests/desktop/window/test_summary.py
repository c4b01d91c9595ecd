"""The summary: how it opens and closes, and the ways from it into replay."""

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtGui import QAccessible

from ansage.importing.script import lines_of
from ansage.store.errors import StoreError

FORD, EVENING = lines_of("ford"), lines_of("evening")


@pytest.fixture
def ford(sit_down):
    return sit_down(FORD, summary=True)


def screen(gm):
    return gm.page


def table(gm):
    model = screen(gm).figures.model()
    cells = range(model.columnCount())
    rows = ([model.index(at, cell).data() for cell in cells] for at in range(model.rowCount()))
    return {name: figures for name, *figures in rows}


def click_cell(gm, name, column):
    view = screen(gm).figures
    index = view.model().index(list(table(gm)).index(name), column)
    gm.click(view.viewport(), view.visualRect(index).center())


def steps(gm):
    model = screen(gm).steps.list.model()
    return [model.index(at, 0).data() for at in range(model.rowCount())]


def replayed(gm):
    assert gm.fight_screen.isVisible() and not gm.window.summary.isVisible()
    return gm.campaign.number, gm.window.controller.moment.number


def cover(gm, qtbot, scope, title):
    gm.choose(screen(gm).scope, scope)
    qtbot.waitUntil(lambda: screen(gm).title.text() == title)


def test_a_finished_fight_opens_with_it_in_the_whole_window(ford):
    assert not ford.fight_screen.isVisible()
    assert "Night at the ford\n3 rounds" in ford.reads(screen(ford))
    assert table(ford)["Mira"] == ["30", "4", "", "4 / 0", "Orc 3", ""]
    assert table(ford)["Orc 1–4"] == ["15", "49", "", "4 / 2", "", "1"]


def test_it_is_not_built_until_the_ended_dialog_leads_there(sit_down):
    gm = sit_down(FORD[:-1])
    gm.line("end")
    assert screen(gm) is None
    gm.click("Summary")
    assert table(gm)["Odo"][2] == "6"


def test_the_board_is_one_key_away_and_the_summary_follows_what_is_entered(ford):
    ford.press("Esc")
    ford.line("correct 47 Odo: done; heal Gordok 9")
    ford.press("@summary")
    assert table(ford)["Odo"][2] == "9"
    ford.press("Ctrl+Z")
    assert ford.fight_screen.isVisible()
    ford.press("@summary")
    assert table(ford)["Odo"][2] == "6"


def test_no_key_opens_something_behind_it(ford):
    ford.press("/")
    assert ford.fight_screen.quick_line.field.hasFocus() and ford.fight_screen.isVisible()


def test_a_group_opens_and_closes(ford):
    click_cell(ford, "Orc 1–4", 0)
    assert list(table(ford))[4:10] == ["Orc 1–4", "Orc 1", "Orc 2", "Orc 3", "Orc 4", "Grukk"]
    assert table(ford)["Orc 4"][:2] == ["4", "15"]
    ford.press("⏎")
    assert "Orc 1" not in table(ford)


def test_a_click_on_a_number_leads_to_its_steps_and_into_replay(ford):
    click_cell(ford, "Gordok", 2)
    assert steps(ford) == [
        "Gordok takes 6 from Orc 1.",
        "Gordok takes 0 from Orc 2.",
        "Gordok takes 5 from Orc 2.",
    ]
    ford.click(screen(ford).steps.list.viewport(), QPoint(40, 20))
    assert replayed(ford) == (1, 18)
    ford.click("Summary")
    assert screen(ford).steps.list.hasFocus(), "as it was left"


def test_the_keys_go_the_same_way(ford):
    ford.press("⇤ ↓ ⏎")
    assert screen(ford).steps.title.text() == "Eydan · Dealt: 19"
    ford.press("Esc")
    assert screen(ford).figures.hasFocus() and screen(ford).moments.isVisible()
    ford.press("⏎ ↓ ⏎")
    assert replayed(ford) == (1, 41)


def test_moments_and_the_curve_lead_into_replay(ford):
    ford.click("Replay from here")
    assert replayed(ford) == (1, 39)
    ford.press("@summary ↑ ⏎")
    assert replayed(ford) == (1, 22)
    ford.press("@summary")
    ford.click(screen(ford).chart, QPoint(screen(ford).chart.width() - 5, 50))
    assert replayed(ford) == (1, 72), "the poison's last round"


def test_a_moment_is_tried_another_way_from_just_before_it(ford):
    ford.click("Try it another way")
    assert (ford.campaign.variation, ford.campaign.history.head.number) == (1, 38)
    assert ford.fight_screen.isVisible() and ford.window.controller.can_play


def test_the_export_covers_what_the_summary_covers(sit_down, qtbot):
    gm = sit_down([*FORD, *EVENING], summary=True)
    cover(gm, qtbot, "The campaign", "Fights 1 to 2")
    gm.click("Export…")
    assert "The tale of 2 fights" in gm.overlay.preview.toPlainText()


def test_the_campaign_adds_heroes_up_and_leads_into_another_fight(sit_down, qtbot):
    gm = sit_down([*FORD, *EVENING], summary=True)
    cover(gm, qtbot, "The campaign", "Fights 1 to 2")
    assert table(gm)["Eydan"][0] == "27"
    click_cell(gm, "1 · Night at the ford", 0)
    click_cell(gm, "Wolf 1 and 2", 5)
    gm.press("⏎")
    assert replayed(gm)[0] == 1
    gm.press("@summary")
    assert screen(gm).title.text() == "Fights 1 to 2"
    gm.window.controller.open_fight(2)
    assert screen(gm).title.text() == "Ambush on the forest road"


def test_many_fights_show_progress_and_can_be_left_meanwhile(sit_down, qtbot):
    gm = sit_down(
        ["fight", "add Ada 3 hp 9 player", "roll", "damage Ada 1", "end"] * 30, summary=True
    )
    gm.choose(screen(gm).scope, "The evening")
    assert screen(gm).progress.isVisible() and 0 < screen(gm).progress.value() < 30
    gm.press("Esc")
    assert gm.fight_screen.isVisible()
    gm.press("@summary")
    qtbot.waitUntil(screen(gm).figures.isVisible)
    assert table(gm)["Ada"][1] == "30"
    assert screen(gm).chart.accessibleName() == "The party’s hit points after each fight"


def test_a_fight_that_cannot_be_read_is_reported(sit_down, monkeypatch):
    def unreadable(_number):
        raise StoreError(gm.campaign.path, "The disk is gone.")

    gm = sit_down([*EVENING, *FORD], summary=True)
    monkeypatch.setattr(gm.campaign, "read_fight", unreadable)
    gm.choose(screen(gm).scope, "The campaign")
    assert "The disk is gone." in gm.reads(screen(gm))
    gm.choose(screen(gm).scope, "This fight")
    assert screen(gm).figures.isVisible()


def test_another_language_keeps_it_open_on_the_same_fights(sit_down, qtbot):
    gm = sit_down([*FORD, *EVENING], summary=True)
    cover(gm, qtbot, "The campaign", "Fights 1 to 2")
    gm.window.context.actions.trigger("language-de")
    qtbot.waitUntil(lambda: screen(gm).title.text() == "Kämpfe 1 bis 2")
    gm.press("Esc")
    assert "Der Kampf" in gm.reads()


def test_a_screen_reader_reaches_numbers_moments_and_the_curve(ford):
    def read(widget, text):
        return QAccessible.queryAccessibleInterface(widget).text(text)

    figures = QAccessible.queryAccessibleInterface(screen(ford).figures)
    said = [figures.child(at).text(QAccessible.Description) for at in range(figures.childCount())]
    assert {"Mira · Dealt: 30", "Orc 1–4: Enter opens it", "Grukk · Down"} <= set(said)
    assert read(ford.window.focusWidget(), QAccessible.Name).startswith("Round 2: Turning point: ")
    assert "Party 76% · Enemies 0%" in read(screen(ford).chart, QAccessible.Description)


def test_names_stay_text(sit_down):
    gm = sit_down(["fight <h1>T", 'add "<b>R&D" 3 hp 4', 'down "<b>R&D"', "end"], summary=True)
    (card,) = (each for each in screen(gm).moments.cards if each.isVisible())
    assert card.sentence.text() == "<b>R&D goes down."
    assert card.sentence.textFormat().name == "PlainText"
    assert "&lt;b&gt;R&amp;D" in screen(gm).figures.model().index(0, 0).data(3)


@pytest.mark.parametrize("lines", ["fight\nend", "fight\nadd Ada 3\nend"])
def test_a_fight_in_which_nothing_happened(sit_down, lines):
    gm = sit_down(lines, summary=True)
    gm.click(screen(gm).figures.viewport())
    gm.press("↓ ⏎")
    assert gm.window.summary.isVisible()
    assert not [each for each in screen(gm).moments.cards if not each.isHidden()]
