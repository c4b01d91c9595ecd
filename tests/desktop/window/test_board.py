import random

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QAbstractButton, QApplication

from ansage_desktop.board.view import BoardView
from ansage_desktop.controls import brush
from ansage_desktop.theme import DARK, Look


def titles(gm):
    return [column.title for column in gm.fight_screen.board.columns]


def test_twelve_rows_fit_without_scrolling(sit_down_at):
    gm = sit_down_at("evening", "Sniper: roll 1")
    gm.press("@groups")
    board = gm.fight_screen.board
    assert board.model().rowCount() == 12
    assert board.verticalScrollBar().maximum() == 0


def test_selecting_a_row_marks_its_target_and_who_threatens_it(sit_down_at):
    gm = sit_down_at("evening", "Eydan: delay")
    gm.line("Gobblin: delay 15")
    gm.click_row("Gordok")
    marked = {name: gm.row(name).relation for name in gm.saved["combatants"]}
    assert {name: mark for name, mark in marked.items() if mark} == {
        "Gobblin 1": "target of Gordok",
        "Sniper": "threatens Gordok",
    }


def test_the_attacker_is_warned_as_soon_as_the_target_falls(sit_down_at):
    gm = sit_down_at("evening", "Eydan: delay")
    gm.line("down Gobblin1")
    assert gm.cell("Gordok", "Outcome") == "⚠ Target down"


def test_a_finished_round_stays_readable_until_the_next_ones_first_entry(sit_down_at):
    gm = sit_down_at("book", "Eydan: done")
    assert gm.cell("Gobblin 3", "Outcome") == "↺ Revoked"
    gm.press("4 ⏎")
    assert gm.cell("Gobblin 3", "Outcome") == "Has to roll"


def test_a_loss_is_always_shown(sit_down_at):
    gm = sit_down_at("evening", "Mira: done")
    gm.line("down Mira")
    assert gm.fight_screen.notice.text.startswith("Mira loses Fireball")


def test_no_to_the_question_about_damage_is_no_entry(sit_down_at):
    gm = sit_down_at("evening", "Wolf: hit 5")
    step = gm.saved["step"]
    gm.click("No")
    assert (gm.fight_screen.notice.text, gm.saved["step"], gm["Eydan"]["sustained"]) == (
        "",
        step,
        1,
    )


def test_a_rows_menu_has_the_gms_calls(sit_down_at):
    gm = sit_down_at("evening", "Sniper: roll 1")
    gm.press("@board " + "↓ " * 9 + "⏎")
    menu = QApplication.activePopupWidget()
    first = next(each for each in menu.actions() if each.text() == "Goes first in the tie")
    gm.click(menu, menu.actionGeometry(first).center() + QPoint(1, 0))
    assert gm.saved["act_order"][7:9] == ["Gordok", "Sila"]


def test_a_disabled_actions_letter_moves_no_selection(sit_down_at):
    gm = sit_down_at("evening", "Sniper: roll 1")
    gm.press("@board ↓ r e g")
    assert gm.row("Eydan").selected


def test_a_shout_in_between_leaves_the_announcement_as_typed(sit_down_at):
    gm = sit_down_at("book", "Gobblin: roll")
    gm.press("a g 2 ↑")
    gm.click("Shout")
    gm.press("e ⏎ ⏎ ⏎")
    assert (gm["Gordok"]["action"]["target"], gm["Gordok"]["stance"]) == ("Gobblin 2", "offensive")


def test_no_dialog_covers_the_timeline_or_the_board(sit_down_at):
    gm = sit_down_at("ford", "Mira: hit 11")
    for key in "sdxmtl":
        gm.press(key)
        assert gm.fight_screen.card.is_opened_by_hand and not gm.dialog.isWindow()
        place = gm.dialog.rect().translated(gm.dialog.mapTo(gm.window, QPoint()))
        for part in (gm.fight_screen.timeline, gm.fight_screen.board):
            assert not place.intersects(part.rect().translated(part.mapTo(gm.window, QPoint())))
        gm.press("Esc")


def test_the_names_make_room_for_a_condition(sit_down):
    gm = sit_down("fight\nadd Häuptling 13 hp 20\nadd Ann 10\nroll")
    view = gm.fight_screen.board
    names, outcome = view.columnWidth(1), view.visualRect(view.model().index(0, 4))
    gm.line("mark Häuptling Blutvergiftung rounds 2 damage 1")
    assert view.columnWidth(1) > names + 60
    assert view.visualRect(view.model().index(0, 4)) == outcome


def test_a_group_whose_turn_it_is_has_one_highlight(sit_down):
    gm = sit_down("fight\nadd Ann 30\nadd Rat 1 x3\nroll")
    gm.press("@groups")
    joins = [gm.row(name).joins for name in ("Ann", "Rat 1", "Rat 2", "Rat 3")]
    assert joins == [None, (False, True), (True, True), (True, False)]


def test_the_names_make_room_for_the_mark_of_a_later_correction(sit_down):
    gm = sit_down("fight\nadd Gordokson 13 hp 20\nroll\ndamage Gor 9\ncorrect 4 damage Gor 4")
    view, look = gm.fight_screen.board, gm.window.context.look
    gm.press("Ctrl+R Left")
    assert gm.cell("Gordokson", "Combatant") == "Gordokson · corrected later"
    wanted = brush.width_of("Gordokson", look.body) + brush.width_of("corrected later", look.tag)
    assert view.columnWidth(1) - 8 > wanted + 30


def test_an_entry_repaints_only_the_cells_that_it_changes(sit_down_at, monkeypatch):
    gm, painted, paint = sit_down_at("evening", "Eydan: delay"), set(), BoardView.paint_cell

    def record(view, painter, rect, number, at):
        painted.add((view.rows.members(number)[0].name, at))
        paint(view, painter, rect, number, at)

    monkeypatch.setattr(BoardView, "paint_cell", record)
    gm.line("damage Chief 3")
    assert painted == {("Chief", 2)}


def test_a_column_is_out_of_sight_until_the_fight_uses_it(sit_down):
    gm = sit_down("fight\nadd Ann 10\nroll")
    assert titles(gm) == ["Init", "Combatant", "Announced", "Outcome"]
    gm.line("add Bob 10 hp 9")
    gm.line("set Bob armour 2")
    assert titles(gm)[2:4] == ["Hit points", "Armour"]


def test_selecting_and_taking_turns_move_no_column(sit_down_in_crowd):
    gm = sit_down_in_crowd()
    view = gm.fight_screen.board
    widths = [view.columnWidth(at) for at in range(len(view.columns))]
    for keys in ("@board " + "↓ " * 12, "↓", "Esc k", "k"):
        gm.press(keys)
        assert [view.columnWidth(at) for at in range(len(view.columns))] == widths


def test_a_stance_is_told_in_words_beside_the_announcement(sit_down_at):
    gm = sit_down_at("evening", "Sila: hit 5")
    view = gm.fight_screen.board
    at = (view.rows.numbers[gm.row("Gordok").lead.id], titles(gm).index("Announced"))
    assert [part.text for part in view.parts(*at)] == [
        "Attacks Gobblin 1 · weak spot",
        "▲ offensive",
    ]


def test_a_miss_a_revoke_and_a_lapse_each_have_their_own_sign(sit_down_at):
    gm = sit_down_at("ford", "Orc 4: miss")
    assert [gm.cell(f"Orc {number}", "Outcome")[0] for number in (1, 2, 4)] == ["↺", "✓", "✗"]
    gm = sit_down_at("evening", "Eydan: done", name="evening")
    assert gm.cell("Eydan", "Outcome") == "∅ Lapsed"


@pytest.mark.parametrize("width", [1366, 1000])
@pytest.mark.parametrize(
    ("lines", "numbers"),
    [
        ("add Dragon 9 hp 480", ["480/480"]),
        ("add Titan 9 hp 9000 extra 400", ["9000/9000", "+400"]),
        ("add Rat 9 hp 40\ndamage Rat 8040", ["-8000/40"]),
        ("rule die d100\nadd Ann 20\nroll 88", ["108"]),
        ("add Golem 9 armour 4000", ["4000"]),
    ],
)
def test_a_number_is_never_cut_short(sit_down, monkeypatch, width, lines, numbers):
    gm, is_whole, write = sit_down(f"fight\n{lines}"), {}, brush.write

    def record(painter, rect, text, font, *more, **options):
        taken = write(painter, rect, text, font, *more, **options)
        is_whole[text] = int(taken) + 2 == brush.width_of(text, font)
        return taken

    gm.window.resize(width, 768)
    gm.wait()
    monkeypatch.setattr(brush, "write", record)
    gm.fight_screen.board.grab()
    assert all(is_whole[each] for each in numbers)


def test_repainting_in_parts_leaves_the_same_picture_as_painting_anew(sit_down_at):
    gm, dice = sit_down_at("evening", "Chief: hit 6"), random.Random(1)
    view = gm.fight_screen.board.viewport()
    for _key in range(60):
        if gm.campaign.history.fight.round < 2:
            gm.press("Ctrl+Y " * 30)
        gm.press(dice.choice(("Ctrl+Z", "Ctrl+Z", "Ctrl+Y", "@undo-round", "Ctrl+Y", "@board ↓")))
        place = view.rect().translated(view.mapTo(gm.window, QPoint()))
        on_screen = gm.window.screen().grabWindow(gm.window.winId()).copy(place).toImage()
        assert on_screen == gm.window.grab(place).toImage().convertToFormat(on_screen.format())


def test_only_a_number_in_a_texts_first_clause_outlasts_its_words(qapp):
    font = Look(DARK).body
    assert brush.shortened("Drowned Temple Guardian 12", font, 120).endswith("… 12")
    for text in ("Shoots at Yrsa · aimed 1 round", "Undo: Gordok hits Cultist 4 for 8"):
        assert brush.shortened(text, font, 120) == text


@pytest.mark.parametrize(
    ("text_size", "attack", "spell"),
    [(100, "Attacks Mira · Bite", "Sustains Fireball"), (150, "→ Mira · Bite", "Fireball")],
)
def test_an_announcement_that_is_short_of_room_loses_its_verb_first(
    sit_down_at, text_size, attack, spell
):
    board = sit_down_at("moor", "Gordok: hit 8", text_size=text_size).fight_screen.board
    column = [each.title for each in board.columns].index("Announced")
    cells = (board.placed(number, column)[0] for number in range(len(board.rows)))
    shown = [part.fitted(board.look, rect.width()) for part, rect in cells if part.spoken]
    assert attack in shown
    assert any(each.startswith(f"{spell} · ●○") for each in shown)


def test_at_large_text_all_columns_are_in_view(sit_down_at):
    board = sit_down_at("moor", "Gordok: hit 8", text_size=150).fight_screen.board
    assert "Place" in [each.title for each in board.columns]
    assert board.horizontalScrollBar().maximum() == 0


@pytest.mark.parametrize(
    ("column", "words"),
    [("Combatant", "From now on"), ("Hit points", "Damage"), ("Announced", "Eydan means to shoot")],
)
def test_a_double_click_opens_what_the_cell_shows(sit_down_at, column, words):
    gm = sit_down_at("ford", "Eydan: attack Orc3")
    gm.click_cell(gm.fight_screen.board, "Eydan", column, double=True)
    card = gm.fight_screen.card
    said = [each.text() for each in card.findChildren(QAbstractButton) if each.isVisible()]
    assert card.is_opened_by_hand and words in " ".join([gm.reads(card), *said])


def test_a_member_is_indented_only_beside_its_group(sit_down):
    gm = sit_down("fight\nadd Wolf 20 x2 hp 5\nadd Cara 1\nroll\ndown Wolf1")
    board = gm.fight_screen.board
    assert len(board.parts(board.rows.numbers[1], 1)) == len(board.parts(board.rows.numbers[3], 1))
