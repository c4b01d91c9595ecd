import random
from types import SimpleNamespace

from ansage.views import log
from ansage_desktop.log import lines
from ansage_desktop.log.view import LogList


def test_only_the_lines_in_view_are_worded(sit_down, monkeypatch):
    worded, sentence = set(), log.sentence
    watched = SimpleNamespace(sentence=lambda *of: worded.add(of[1].number) or sentence(*of))
    monkeypatch.setattr(lines, "log", watched)
    gm = sit_down(["fight", "add Ann 9 hp 999", *["damage Ann 1"] * 200])
    assert 202 in worded and min(worded) > 170
    gm.press("Ctrl+R Home")
    assert 1 in worded and worded.isdisjoint(range(30, 170))


def test_wherever_it_is_scrolled_it_paints_a_page_of_whole_lines(sit_down_at, monkeypatch):
    gm, painted, paint = sit_down_at("evening", "end"), set(), LogList.paint_cell
    monkeypatch.setattr(
        LogList, "paint_cell", lambda *given: painted.add(given[-1].row()) or paint(*given)
    )
    view, bar = gm.fight_screen.log.list, gm.fight_screen.log.list.verticalScrollBar()
    for lowest in (0, *random.Random(1).sample(range(20, bar.maximum()), 20), bar.maximum()):
        painted.clear()
        bar.setValue(lowest)
        gm.wait()
        assert lowest in view.in_view and len(view.in_view) > 3 and painted >= set(view.in_view)
        places = (view.visualRect(view.model().index(line, 0)) for line in view.in_view)
        assert all(view.viewport().rect().contains(place) for place in places)


def test_a_tall_dialog_leaves_no_half_line_of_the_log(sit_down):
    gm = sit_down("fight\nadd Orc 5")
    log = gm.fight_screen.log
    gm.window.resize(1366, 720)
    gm.press("n Ctrl+D")
    assert log.height() < 30 and not log.list.isVisible()
    gm.press("Esc")
    assert log.list.isVisible()
