import pytest
from PySide6.QtCore import QPoint

from ansage import Campaign, show
from ansage.campaign.commands import SaveToRoster
from ansage.rules.profile import Profile
from tests.support.table import example


def test_undo_says_what_it_will_undo(sit_down_at):
    gm = sit_down_at("book", "Eydan: delay")
    assert gm.window.header.undo.accessibleName() == "Undo: Eydan delays from 26 to 20"
    gm.click(gm.window.header.undo)
    assert gm["Eydan"]["initiative"] == 26
    gm.click(gm.window.header.redo)
    assert gm["Eydan"]["initiative"] == 20


@pytest.mark.parametrize("to_focus", ["", "/", "@board", "Ctrl+F", "s ⇥"])
@pytest.mark.parametrize("redo", ["Ctrl+Y", "Ctrl+Shift+Z"])
def test_undo_and_redo_work_wherever_the_focus_is(sit_down_at, to_focus, redo):
    gm = sit_down_at("book", "Eydan: delay")
    gm.press(f"{to_focus} Ctrl+Z")
    assert gm.saved["step"] == 11
    gm.press(f"{to_focus} {redo}" if to_focus != "/" else redo)
    assert gm.saved["step"] == 12


def test_a_field_with_typing_of_its_own_keeps_undo(sit_down_at):
    gm = sit_down_at("book", "Eydan: delay")
    gm.press("/ d o Ctrl+Z")
    assert (gm.fight_screen.quick_line.field.text(), gm.saved["step"]) == ("", 12)
    gm.press("Ctrl+Z")
    assert gm.saved["step"] == 11


def test_an_undone_announcement_is_filled_in_again(sit_down_at):
    gm = sit_down_at("book", "Gordok: attack")
    gm.press("Ctrl+Z")
    assert gm.dialog.note.text() == "weak spot"


def test_undone_rounds_can_be_redone_after_a_restart(sit_down_at, sit_down):
    gm = sit_down_at("evening", "Chief: done")
    gm.line("done")
    before = gm.saved
    gm.press("@undo-round")
    gm.window.close()
    gm = sit_down(prepared=True)
    assert (gm.saved["round"], gm.saved["phase"]) == (1, "initiative")
    gm.press("Ctrl+Y")
    assert gm.saved == before


def test_a_round_is_undone_from_the_buttons_menu_and_redone_as_one(sit_down_at):
    gm = sit_down_at("book", "Eydan: delay")
    before = gm.saved
    gm.press("Ctrl+Z")
    gm.click("More to undo")
    gm.press("↓ ↓ ⏎")
    assert gm.saved["phase"] == "initiative"
    assert "Redo the round" in gm.window.header.redo.toolTip()
    gm.click("Redo")
    assert gm.saved["step"] == 11
    gm.click("Redo")
    assert gm.saved == before


def test_on_the_campaigns_pages_undo_leaves_the_fight_alone(sit_down_at):
    gm = sit_down_at("book", "Eydan: delay")
    before, undo = gm.saved, gm.window.header.undo
    gm.press("Ctrl+U Ctrl+Z")
    assert undo.accessibleName() == "Nothing to undo"
    gm.window.controller.enter(SaveToRoster((Profile("Rat", 3),)))
    assert undo.accessibleName() == "Undo: saving Rat"
    gm.click("campaign")
    assert undo.accessibleName() == "Nothing to undo"
    gm.click("Roster")
    gm.click(undo)
    assert gm.campaign.roster.called("Rat") is None
    gm.click("Redo")
    assert gm.campaign.roster.called("Rat") and gm.saved == before


def test_the_round_bar_scrubs_and_its_end_is_the_live_fight(sit_down_at):
    gm = sit_down_at("evening", "end")
    scrubber = gm.window.replay_bar.scrubber
    end, step_54 = (QPoint(round(scrubber.x_of(step)), 20) for step in (scrubber.maximum(), 54))
    gm.drag(scrubber, end, step_54)
    assert (gm.window.header.mark.text(), gm.dialog.title) == ("Replay", "Step 54")
    assert gm.cell("Gordok", "HP") == "13 of 30 HP", "what the table saw then"
    assert "corrected later" in gm.cell("Gordok", "Combatant")
    assert "Step 54 is corrected" in gm.reads()
    gm.drag(scrubber, step_54, end)
    assert gm.window.controller.moment is None


def test_the_keys_of_replay(sit_down_at):
    gm = sit_down_at("evening", "end")
    gm.press("Ctrl+R")
    reached = []
    for key in ("Left", "PgUp", "PgUp", "Right", "PgDown", "Home", "Left", "End", "Right"):
        gm.press(key)
        reached.append(gm.window.controller.position)
    assert reached == [137, 120, 90, 91, 120, 1, 1, 138, 138]
    gm.press("Esc")
    assert gm.window.controller.moment is None


def test_replay_plays_by_itself_and_stops_at_the_end(sit_down_at, qtbot):
    gm = sit_down_at("book", "Gordok: roll")
    gm.press("Ctrl+R Left Left")
    for pace in ("1×", "2×", "4×"):
        gm.click(pace)
    gm.press("␣")
    assert gm.window.replay_bar.is_playing
    qtbot.waitUntil(lambda: not gm.window.replay_bar.is_playing, timeout=30_000)
    assert gm.window.controller.moment.number == 6


def test_replay_cannot_change_the_fight(sit_down_at):
    gm = sit_down_at("evening", "Sila: hit 5")
    stored = gm.campaign.path.read_bytes()
    gm.press("Ctrl+R Left ⏎ a k s d r x y n b m l / 5 ⏎ Ctrl+Z @undo-round @end F8")
    token = gm.token("Gordok")
    gm.drag(token, token.rect().center(), token.rect().center() - QPoint(300, 0))
    assert gm.campaign.path.read_bytes() == stored


def test_continue_from_here_is_an_undo_that_can_be_redone(sit_down_at):
    gm = sit_down_at("book", "Gordok: done")
    gm.click_log("Eydan delays")
    gm.click("Continue from here")
    assert (gm.saved["step"], gm.window.controller.moment) == (12, None)
    gm.press("Ctrl+Y")
    assert gm.saved["step"] == 15


def test_undone_steps_come_back_from_the_log_even_after_new_entries(sit_down_at):
    gm = sit_down_at("evening", "end")
    gm.click_log("Undone: Sila hits Chief for 33")
    gm.click("Bring back")
    assert gm["Chief"]["hp"] == -24
    gm.click_log("3 steps undone")
    gm.press("⏎")
    assert gm.saved == example("evening").show()


def test_an_entry_is_on_disk_before_it_is_on_screen(sit_down_at):
    gm = sit_down_at("book", "Eydan: delay")
    on_disk = []

    def look():
        with Campaign(gm.campaign.path, writable=False) as reader:
            on_disk.append((show(reader)["step"], gm.window.controller.board.step))

    gm.window.controller.changed.connect(look)
    gm.press("⏎")
    assert on_disk == [(13, 13)]


def test_the_slider_and_the_small_curves_begin_with_the_first_roll(sit_down_at):
    gm = sit_down_at("moor", "arrive Hound")
    scrubber = gm.window.replay_bar.scrubber
    gm.click(scrubber, QPoint(1, 10))
    gm.press("Right")
    assert "Gordok rolls" in gm.reads()
    gm.press("Esc @summary")
    starts = [gm.page.figures.parts(number, 1)[0].shares[0][0] for number in range(3)]
    assert starts == [0, 0, 0]
