"""Counters, places, guards, cues, the reserve and the notes, where the GM and the players look."""

import pytest
from PySide6.QtWidgets import QApplication

from ansage import Campaign, play
from tests.desktop.window.test_players_screen import assert_legible, everything_on, with_screen
from tests.support.gm import bows

NOTES = "fight\nnote They want the relic\nnote " + "The priest flees first. " * 5 + "Finis"
PLAYED = "\nadd Ann 30 player\nadd Rat 1\nroll\nRat: attack Ann"


def reminders(gm):
    table = gm.fight_screen.reminders
    return [(label, text) for label, text, _cross in gm.table(table)] if table.isVisible() else []


@pytest.fixture
def all_announced(sit_down_at):
    return sit_down_at("moor", "Eydan: aim Yrsa")


def test_a_plain_fight_shows_none_of_it(sit_down_at):
    gm = sit_down_at("book", "Eydan: delay")
    assert not gm.fight_screen.reminders.isVisible()
    assert "Place" not in [each.title for each in gm.fight_screen.board.columns]


def test_the_board_has_counters_places_and_abilities_but_no_reserve(all_announced):
    gm = all_announced
    assert gm.cell("Mira", "Combatant") == "Mira · Mana 12/12"
    assert (gm.cell("Gordok", "Place"), gm.cell("Yrsa", "Place")) == ("Path", "Altar")
    assert "Dagger" in gm.cell("Cultist 1", "Announced")
    tokens = [each.accessibleName() for each in gm.fight_screen.timeline.tokens.values()]
    assert "Hound" not in repr([gm.table(gm.fight_screen.board), tokens])


def test_members_in_different_places_share_no_row(sit_down):
    gm = sit_down("fight\nadd Rat 1 x3 place Cellar\nroll\nset Rat2 place Stairs")
    rows = [cells[1:3] for cells in gm.table(gm.fight_screen.board)]
    assert rows == [["Rat 1, 3", "Cellar"], ["Rat 2", "Stairs"]]


def test_a_guard_is_drawn_for_the_whole_round_or_until_it_falls(sit_down_at):
    gm = sit_down_at("moor", "Cultist 4: done")
    (guard,) = (each for each in bows(gm) if each.is_guard)
    ends = (gm.token(name).geometry().center().x() for name in ("Cultist 1", "Yrsa"))
    assert [guard.start, guard.end] == pytest.approx(list(ends), abs=2)
    gm.line("down Cultist4")
    assert not any(each.is_guard for each in bows(gm))


def test_the_reserve_says_when_it_comes(sit_down_at):
    gm = sit_down_at("moor", "Gordok: done")
    assert dict(reminders(gm))["Reserve"] == "Hound 1 and 2: next round  ·  Worm: when called"
    gm.line("Mira: done")
    assert dict(reminders(gm))["Reserve"].startswith("Hound 1 and 2: now")
    gm.click_cell(gm.fight_screen.reminders, "Reserve", 1)
    assert dict(reminders(gm))["Reserve"] == "Worm: when called"
    assert gm.cell("Hound 1", "Outcome") == "Has to roll"
    told = [getattr(each, "text", "") for each in gm.fight_screen.timeline.figures]
    assert "Has to roll" in told and "Sitting out" not in told


def test_a_reserve_that_is_due_still_arrives_by_its_key_once_all_have_rolled(sit_down_at):
    gm = sit_down_at("moor", "Mira: done")
    gm.press("# + 4 ⏎")
    assert gm["Hound 1"]["rolled"] == 18
    gm.press("Esc +")
    assert "No reserve is due." in gm.window.context.bubble.text()


def test_the_cues_that_are_yet_to_come_unfold_with_a_click(sit_down_at):
    gm = sit_down_at("moor", "Mira: done")
    gm.click_cell(gm.fight_screen.reminders, "Later", 1)
    later = "Yrsa at 20 or less: She offers a bargain · Yrsa completes: The ground opens"
    assert dict(reminders(gm))["Later"] == later


def test_a_cue_stays_until_it_is_dismissed_and_never_takes_the_keyboard(sit_down_at):
    gm, cue = sit_down_at("moor", "Mira: done"), ("Round 2", "Fog rolls in")
    gm.press("g 9 ⏎")
    typing_in = QApplication.focusWidget()
    assert cue in reminders(gm) and gm.dialog.isAncestorOf(typing_in)
    gm.click_cell(gm.fight_screen.reminders, "Round 2", 2, part=0)
    assert cue not in reminders(gm) and QApplication.focusWidget() is typing_in
    gm.press("Ctrl+Z")
    assert cue in reminders(gm)


def test_the_keys_dismiss_a_cue_too(sit_down_at):
    gm = sit_down_at("moor", "Mira: done")
    gm.press("@board ⇥ ↓ ↓ Del")
    assert [label for label, _text in reminders(gm)] == ["Later", "Reserve"]
    gm.press("Ctrl+Z Ctrl+K d i s m ⏎")
    assert [label for label, _text in reminders(gm)] == ["Later", "Reserve"]


def test_the_fights_notes_are_one_click_away(sit_down):
    gm = sit_down(NOTES + PLAYED)
    ((_label, brief),) = reminders(gm)
    assert brief.startswith("They want the relic") and "Finis" not in brief
    gm.click_cell(gm.fight_screen.reminders, "Notes", 1)
    gm.press("⏎")
    assert reminders(gm)[0][1].endswith("Finis")
    assert gm.fight_screen.reminders.verticalScrollBar().maximum() == 0


def test_a_fight_that_is_taken_up_later_says_where_it_stood(sit_down, tmp_path):
    path, then = tmp_path / "campaign.ansage", "2020-05-01T20:00:00+00:00"
    with Campaign(path, create=True, clock=lambda: then) as campaign:
        for line in (NOTES + PLAYED).splitlines():
            play(campaign, line)
    gm = sit_down()
    stood, notes = reminders(gm)
    assert stood == ("Where it stood", "Round 1 · Ann announces next.")
    assert notes[1].endswith("Finis")
    gm.press("⏎")
    assert [label for label, _text in reminders(gm)] == ["Notes"]


def test_the_rounds_tell_of_arrivals_and_costs(sit_down_at):
    gm = sit_down_at("moor", "end")
    gm.press("@rounds")
    rows = dict(
        zip([each.name for each in gm.page.table.rows], gm.table(gm.page.table), strict=True)
    )
    assert "Worm" not in rows
    assert rows["Hound 1"][0] == "" and "Arrives" in rows["Hound 1"][1]
    assert "−5 Mana" in rows["Mira"][1]


def test_players_see_only_their_own_counters_and_nothing_of_the_plan(all_announced):
    screen = with_screen(all_announced)
    assert_legible(screen)
    seen = everything_on(screen)
    for known in ("Mana 12/12", "Cultist 4 guards Veiled woman", "Dagger", "sustains something"):
        assert known in seen
    assert "Altar: Veiled woman" in seen
    assert [each.is_guard for each in screen.content.attacks].count(True) == 1
    for secret in ("9/9", "Yrsa", "worm", "Worm", "Hound", "Fog"):
        assert secret not in seen


def test_with_large_text_on_a_laptop_the_board_keeps_four_rows_and_the_cue_its_place(sit_down):
    others = "".join(f"\nadd {name} 9" for name in ("Bat", "Orc", "Owl", "Elk"))
    lines = f"{NOTES}\nadd Worm 9 reserve\ncue round 1 Fog{others}\nadd Ann 30 player\nroll"
    gm = sit_down(lines, text_size=150)
    gm.window.resize(1366, 738)
    gm.wait()
    board, listed = gm.fight_screen.board, gm.fight_screen.reminders
    assert len(listed.rows) == 3 and listed.rows[listed.in_view[-1]].is_cue
    assert board.viewport().height() >= 4 * board.rowHeight(0)


def test_the_folded_notes_take_the_room_that_the_window_has(sit_down):
    gm = sit_down(NOTES + PLAYED)
    at_the_start = dict(reminders(gm))["Notes"]
    gm.press("⏎")
    assert dict(reminders(gm))["Notes"] == at_the_start
