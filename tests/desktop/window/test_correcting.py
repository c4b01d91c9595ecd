import pytest

from ansage.history import corrections
from ansage_desktop.review.correct import CorrectDialog


def test_from_one_combatants_history_with_a_preview(sit_down_at):
    gm = sit_down_at("evening", "Chief: hit 6")
    gm.press("h c h")
    assert all("Chief" in line or line.startswith("Round") for line in gm.log)
    gm.press("↑")
    while "for 14" not in gm.reads():
        gm.press("↑")
    gm.press("c 4")
    assert "Gordok: hit points -1/30 → 9/30" in gm.reads()
    assert gm["Gordok"]["hp"] == -1, "a preview saves nothing"
    gm.press("⏎")
    assert (gm["Gordok"]["hp"], gm.saved["current"]) == (9, ["Gordok"])
    gm.press("Ctrl+Z")
    assert gm["Gordok"]["state"] == "down"


def test_the_preview_lists_what_no_longer_fits(sit_down_at):
    gm = sit_down_at("evening", "Sniper: done")
    gm.click_log("Gordok hits Gobblin 1")
    gm.press("c 2")
    assert "lapsed though its target was up" in gm.reads()


def test_striking_from_the_log(sit_down_at):
    gm = sit_down_at("evening", "Sila: hit 5")
    gm.click_log("Gobblin 1 hits Gordok")
    gm.click("Strike…")
    assert "27/30 → 30/30" in gm.reads()
    gm.click("Strike it")
    assert (gm["Gordok"]["hp"], gm["Gobblin 1"]["outcome"]) == (30, "done")


def test_every_step_of_the_evening_opens_with_its_own_values(sit_down_at):
    gm = sit_down_at("evening", "end")
    past, opened = gm.campaign.history.past(), 0
    gm.press("Ctrl+R Home")
    for number in past.numbers:
        if not corrections.objection_to_correcting(past, number):
            gm.press("c")
            assert isinstance(gm.dialog, CorrectDialog)
            assert f"Step {number} says that already." in gm.reads()
            gm.press("Esc")
            opened += 1
        gm.press("Right")
    assert opened > 100


@pytest.mark.parametrize(
    ("words", "keys", "fact", "value"),
    [
        ("Eydan rolls", "3", "rolled", 19),
        ("Eydan joins", "⇥ 1 2", "rolled", 22),
        ("Eydan means", "g 2 ↓", "stance", "defensive"),
        ("Eydan delays", "1 5", "initiative", 15),
    ],
)
def test_values_are_corrected_in_their_own_fields(sit_down_at, words, keys, fact, value):
    gm = sit_down_at("book", "Eydan: delay")
    gm.press("Ctrl+F")
    gm.type(words)
    gm.press("⏎")
    while not gm.dialog.sentence.text().startswith(words):
        gm.press("↑")
    gm.press(f"c {keys} ⏎")
    assert gm["Eydan"][fact] == value


def test_one_die_of_several_that_ansage_rolled(sit_down):
    gm = sit_down("fight\nadd Ann 10\nadd Bob 20\nrule die d1\nroll")
    gm.press("Ctrl+R c")
    gm.choose(gm.dialog.which, "Bob")
    gm.click(gm.dialog.first_field)
    gm.press("Ctrl+A 5 ⏎")
    assert "cannot show 5" in gm.reads()
    gm.press("F8")
    assert (gm["Ann"]["rolled"], gm["Bob"]["rolled"]) == (11, 25)


def test_the_log_keeps_the_step_in_view_under_a_tall_dialog(sit_down_at):
    gm = sit_down_at("evening", "Sila: hit 4")
    gm.press("Ctrl+R Home Right c")
    gm.wait()
    log = gm.fight_screen.log.list
    assert log.content.index_of(gm.window.controller.moment) in log.in_view
