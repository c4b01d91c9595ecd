import random
import re
from types import SimpleNamespace

from ansage.views import log


def test_only_the_lines_in_view_are_worded(sit_down, monkeypatch):
    worded, sentence = set(), log.sentence
    watched = SimpleNamespace(**vars(log))
    watched.sentence = lambda *of: worded.add(of[1].number) or sentence(*of)
    monkeypatch.setattr("ansage_desktop.log.log", watched)
    gm = sit_down(["fight", "add Ann 9 hp 999", *["damage Ann 1"] * 200])
    assert 202 in worded and worded.isdisjoint(range(30, 170))
    gm.press("Ctrl+R Home")
    assert 1 in worded and worded.isdisjoint(range(30, 170))


def test_the_line_that_is_shown_is_whole_in_view(sit_down_at):
    gm = sit_down_at("evening", "end")
    view = gm.fight_screen.log.list
    last = gm.saved["step"]
    for number in (1, *random.Random(1).sample(range(2, last), 15), last):
        gm.window.controller.seek(number)
        gm.wait()
        assert gm.table(view)[view.currentIndex().row()][0] == str(number)
        assert view.viewport().rect().contains(view.visualRect(view.currentIndex()))


def test_a_filter_leaves_rulings_corrections_notes_and_what_was_undone(sit_down_at):
    gm = sit_down_at("evening", "end")
    whole = gm.log
    gm.click("Rulings and notes")
    kept = [line for line in gm.log if not line.startswith("Round")]
    assert any("Originally: Chief hits Gordok for 14" in line for line in kept)
    assert all(re.search("corrected|GM allows|Note|Undone", line) for line in kept)
    gm.click_log("Originally")
    assert gm.window.controller.step.revision and len(gm.log) < 20
    gm.press("Esc")
    assert gm.log == whole


def test_what_was_changed_while_preparing_reads_as_if_typed_so_at_once(sit_down):
    gm = sit_down("fight\nadd Ann 10", prepared=True)
    gm.fill(gm.page.sheet.fields["base"], "14")
    gm.click("Start the fight")
    assert gm.log[2:] == ["Ann joins (base 14).", "The fight starts."]
    gm.press("Ctrl+R")
    assert gm.window.replay_bar.scrubber.marks() == []
