"""The summary: how it opens and closes, and the ways from it into replay."""

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtGui import QAccessible

from ansage.importing.script import lines_of
from ansage.store.errors import Inaccessible
from ansage_desktop.review.summary.tables import FiguresTable

FORD, EVENING = lines_of("ford"), lines_of("evening")


@pytest.fixture
def ford(sit_down):
    return sit_down(FORD, summary=True)


def table(gm):
    """Without the column of hit points, which only a single fight has."""
    first = 1 if gm.window.controller.overview else 2
    return {cells[0]: cells[first:] for cells in gm.table(gm.page.figures)}


def listed(gm):
    return [text for (text,) in gm.table(gm.page.moments.list)]


def replayed(gm):
    assert gm.page is gm.fight_screen
    return gm.campaign.number, gm.window.controller.moment.number


def sum_up_the_campaign(gm, qtbot):
    gm.press("@campaign-summary")
    qtbot.waitUntil(lambda: gm.page.summary is not None)


def test_a_finished_fight_opens_with_it_in_the_whole_window(ford):
    assert not ford.fight_screen.isVisible()
    assert "3 rounds" in ford.reads(ford.page)
    assert table(ford)["Mira"] == ["30", "4", "", "4 / 0", "Orc 3", ""]
    assert table(ford)["Orc 1–4"] == ["15", "49", "", "4 / 2", "", "1"]


def test_it_is_not_built_until_the_ended_dialog_leads_there(sit_down):
    gm = sit_down(FORD[:-1])
    gm.line("end")
    assert not gm.window.findChildren(FiguresTable)
    gm.click("Summary")
    assert table(gm)["Odo"][2] == "6"


def test_the_board_is_one_key_away_and_the_summary_follows_what_is_entered(ford):
    ford.press("Esc")
    ford.line("correct 47 Odo: done; heal Gordok 9")
    ford.press("@summary")
    assert table(ford)["Odo"][2] == "9"
    ford.press("Ctrl+Z")
    assert table(ford)["Odo"][2] == "6"


def test_each_row_shows_how_its_hit_points_went(ford):
    figures = ford.page.figures
    points = {name: told for name, told, *_rest in ford.table(figures)}
    assert (points["Mira"], points["Orc 1–4"]) == ("12/16", "8/56")
    course, _points = figures.parts(list(points).index("Gordok"), 1)
    assert [round(share * 30) for _x, share in course.shares] == [30, 24, 19, 25]


def test_a_column_without_a_figure_is_left_out(sit_down):
    lines = ["fight", "add Ada 3 hp 9 player", "roll", "damage Ada 4", "end"]
    figures = sit_down(lines, summary=True).page.figures
    assert [each.title for each in figures.columns[2:]] == ["Dealt", "Taken"]


def test_a_group_opens_and_closes(ford):
    ford.click_cell(ford.page.figures, "Orc 1–4", 0)
    assert list(table(ford))[4:10] == ["Orc 1–4", "Orc 1", "Orc 2", "Orc 3", "Orc 4", "Grukk"]
    assert table(ford)["Orc 4"][:2] == ["4", "15"]
    ford.press("⏎")
    assert "Orc 1" not in table(ford)


def test_a_click_on_a_number_leads_to_its_steps_and_into_replay(ford):
    ford.click_cell(ford.page.figures, "Gordok", "Taken")
    assert [each.rpartition(" · ")[2] for each in listed(ford)] == [
        "Gordok takes 6 from Orc 1.",
        "Gordok takes 0 from Orc 2.",
        "Gordok takes 5 from Orc 2.",
    ]
    ford.click_cell(ford.page.moments.list, "Round 1 · Step 18", 0, double=True)
    assert replayed(ford) == (1, 18)
    ford.click("Summary")
    assert len(listed(ford)) == 3 and ford.page.moments.list.hasFocus(), "as it was left"


def test_the_keys_go_the_same_way(ford):
    ford.press("⇤ ↓ ⏎")
    assert ford.page.moments.title.text() == "Eydan · Dealt: 19"
    ford.press("Esc")
    assert ford.page.figures.hasFocus() and ford.page.moments.title.text() == "Key moments"
    ford.press("⏎ ↓ ⏎")
    assert replayed(ford) == (1, 41)


def test_moments_and_the_curve_lead_into_replay(ford):
    ford.click("Replay from here")
    assert replayed(ford) == (1, 39)
    ford.press("@summary ↑ ⏎")
    assert replayed(ford) == (1, 22)
    ford.press("@summary")
    ford.click(ford.page.chart, QPoint(ford.page.chart.width() - 5, 50))
    assert replayed(ford) == (1, 72), "the poison's last round"


def test_a_moment_is_tried_another_way_from_just_before_it(ford):
    ford.click("Try it another way")
    assert (ford.campaign.variation, ford.campaign.history.head.number) == (1, 38)
    assert ford.fight_screen.isVisible() and ford.window.controller.can_play


def test_the_export_covers_what_the_summary_covers(sit_down, qtbot):
    gm = sit_down([*FORD, *EVENING], summary=True)
    sum_up_the_campaign(gm, qtbot)
    gm.click("Export…")
    assert "The tale of 2 fights" in gm.overlay.preview.toPlainText()


def test_the_campaign_adds_heroes_up_and_leads_into_another_fight(sit_down, qtbot):
    gm = sit_down([*FORD, *EVENING], summary=True)
    sum_up_the_campaign(gm, qtbot)
    assert table(gm)["Eydan"][0] == "27"
    gm.click_cell(gm.page.figures, "1 · Night at the ford", 0)
    gm.click_cell(gm.page.figures, "Wolf 1 and 2", "Felled")
    gm.press("⏎")
    assert replayed(gm)[0] == 1


def test_many_fights_show_progress_and_can_be_left_meanwhile(sit_down, qtbot):
    gm = sit_down(
        ["fight", "add Ada 3 hp 9 player", "roll", "damage Ada 1", "end"] * 30, summary=True
    )
    gm.window.context.actions.trigger("campaign-summary")
    assert gm.page.progress.isVisible() and 0 < gm.page.progress.value() < 30
    gm.press("Esc")
    assert gm.fight_screen.isVisible()
    sum_up_the_campaign(gm, qtbot)
    assert table(gm)["Ada"][1] == "30"
    assert gm.page.chart.accessibleName() == "The party’s hit points after each fight"


def test_a_fight_that_cannot_be_read_is_reported(sit_down, monkeypatch):
    def unreadable(_number):
        raise Inaccessible(gm.campaign.path, "the disk is gone")

    gm = sit_down([*EVENING, *FORD], summary=True)
    monkeypatch.setattr(gm.campaign, "read_fight", unreadable)
    gm.press("@campaign-summary")
    assert "the disk is gone" in gm.reads(gm.page)
    gm.press("@summary")
    assert gm.page.figures.isVisible()


def test_another_language_keeps_it_open_on_the_same_fights(sit_down, qtbot):
    gm = sit_down([*FORD, *EVENING], summary=True)
    sum_up_the_campaign(gm, qtbot)
    gm.window.context.actions.trigger("language-de")
    qtbot.waitUntil(lambda: "Schlüsselmomente" in gm.reads(gm.page))
    assert len(gm.page.summary.fights) == 2


def test_a_screen_reader_reaches_numbers_moments_and_the_curve(ford):
    def read(widget, text):
        return QAccessible.queryAccessibleInterface(widget).text(text)

    figures = QAccessible.queryAccessibleInterface(ford.page.figures)
    said = [figures.child(at).text(QAccessible.Description) for at in range(figures.childCount())]
    assert {"Mira · Dealt: 30", "Orc 1–4: Enter opens it", "Grukk · Down"} <= set(said)
    assert ford.page.moments.list.currentIndex().data().startswith("Round 2 · Turning point · ")
    assert "Party 76% · Enemies 0%" in read(ford.page.chart, QAccessible.Description)


def test_names_stay_text(sit_down):
    gm = sit_down(["fight <h1>T", 'add "<b>R&D" 3 hp 4', 'down "<b>R&D"', "end"], summary=True)
    assert listed(gm) == ["Round 1 · <b>R&D goes down."]
    assert "&lt;b&gt;R&amp;D" in gm.page.figures.model().index(0, 0).data(3)


@pytest.mark.parametrize("lines", ["fight\nend", "fight\nadd Ada 3\nend"])
def test_a_fight_in_which_nothing_happened(sit_down, lines):
    gm = sit_down(lines, summary=True)
    gm.click(gm.page.figures.viewport())
    gm.press("↓ ⏎")
    assert gm.page.figures.isVisible() and not listed(gm)
