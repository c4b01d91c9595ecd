import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from ansage_desktop.controls import brush


def listed(gm, column=1):
    model = gm.fight_screen.board.model()
    return [model.index(row, column).data() for row in range(model.rowCount())]


def click_cell(gm, name, column, x):
    view = gm.fight_screen.board
    cell = view.visualRect(view.model().index(listed(gm).index(name), column))
    gm.click(view.viewport(), QPoint(cell.left() + x, cell.center().y()))


def selected(gm):
    controller = gm.window.controller
    return controller.selection and controller.fight.combatants[controller.selection].name


@pytest.mark.parametrize("height", [768, 720])
def test_the_crowd_fits_without_scrolling_also_under_a_title_bar(sit_down_in_crowd, height):
    gm = sit_down_in_crowd()
    gm.window.resize(1366, height)
    gm.wait()
    assert listed(gm)[10:13] == ["Skeleton 1–3", "Skeleton 4", "Skeleton 5, 6"]
    assert listed(gm)[6] == "Ghoul 1–3 · 2: hidden · 3: to players: Ghoul 2"
    assert gm.fight_screen.board.verticalScrollBar().maximum() == 0


def test_a_click_on_the_triangle_opens_and_closes_and_selects_nobody(sit_down_at):
    gm = sit_down_at("book", "Eydan: delay")
    click_cell(gm, "Gobblin 1–3", 1, 29)
    assert listed(gm)[:3] == ["Gobblin 1", "Gobblin 2", "Gobblin 3"]
    click_cell(gm, "Gobblin 1", 1, 29)
    assert (listed(gm)[0], selected(gm)) == ("Gobblin 1–3", None)


def test_the_arrow_keys_reach_each_member_and_open_its_row(sit_down_at):
    gm = sit_down_at("book", "Eydan: delay")
    gm.press("@board ↓ ↓")
    assert (listed(gm)[0], selected(gm)) == ("Gobblin 1–3 · Gobblin 2", "Gobblin 2")
    gm.press("Right")
    assert (listed(gm)[1], gm.fight_screen.board.currentIndex().row()) == ("Gobblin 2", 1)
    QTest.keyClick(gm.fight_screen.board, Qt.Key.Key_Left, Qt.KeyboardModifier.KeypadModifier)
    assert (len(listed(gm)), selected(gm)) == (3, "Gobblin 2")


def test_a_click_on_a_members_bar_makes_it_the_target(sit_down_in_crowd):
    gm = sit_down_in_crowd()
    click_cell(gm, "Skeleton 1–3", 2, 74)
    assert gm.cell("Gordok", "Combatant") == "Gordok", "the attacker is not called the target"
    gm.press("⏎")
    assert gm["Gordok"]["action"]["target"] == "Skeleton 3"


def test_armour_and_extra_hit_points_are_shown(sit_down_at):
    gm = sit_down_at("book", "Eydan: delay")
    gm.line("set Gordok armour 2 extra 4")
    assert (gm.cell("Gordok", "Armour"), gm.cell("Gordok", "Hit points")) == ("2", "4 extra HP")


@pytest.mark.parametrize("modifier", [Qt.NoModifier, Qt.KeypadModifier])
def test_the_arrows_fold_a_group_also_as_a_mac_sends_them(sit_down_at, modifier):
    gm = sit_down_at("book", "Eydan: delay")
    gm.press("@board ↓")
    for key, rows in ((Qt.Key_Right, 5), (Qt.Key_Left, 3)):
        QTest.keyClick(gm.fight_screen.board, key, modifier)
        assert len(listed(gm)) == rows


def test_the_ford_shows_alias_poison_and_threats(sit_down_at):
    gm = sit_down_at("ford", "set Grukk extra")
    assert gm.cell("Grukk", "Combatant") == "Grukk · “Hooded figure”"
    assert gm.cell("Eydan", "Combatant") == "Eydan · Poisoned (−2, 2 rounds)"
    assert gm.cell("Gordok", "Outcome") == "⚠ 4 attackers"


def test_a_miss_is_no_success_even_with_another_effect(sit_down_at):
    gm = sit_down_at("ford", "Eydan: attack Orc3")
    gm.line("miss; mark Orc3 Startled")
    assert gm.cell("Eydan", "Outcome") == "✗ Missed, Startled"


def test_the_notes_of_whoever_is_on_turn_or_selected_are_in_view(sit_down_at):
    gm = sit_down_at("ford", "Eydan: attack Orc3")
    assert not gm.fight_screen.reminders.isVisible()
    gm.click_row("Orc 2")
    assert gm.table(gm.fight_screen.reminders) == [["Orc 2", "Axe. Flees at 4.", ""]]
    gm.line("Eydan: hit 7")
    assert gm.table(gm.fight_screen.reminders) == [["Orc 1–4", "Axe. Flees at 4.", ""]]


@pytest.mark.parametrize("text_size", [100, 150])
def test_a_long_name_gives_way_to_its_condition(sit_down_in_crowd, text_size):
    gm = sit_down_in_crowd("mark Brother Poisoned rounds 3 damage 2", text_size=text_size)
    view = gm.fight_screen.board
    view.reveal(14)
    tag, place = view.placed(14, 1)[-1]
    assert tag.text.startswith("Poisoned") and "−2" in tag.text
    assert place.width() == tag.width(view.look)


@pytest.mark.parametrize(
    ("text", "end"),
    [
        ("Drowned Temple Guardian 1, 2", "… 1, 2"),
        ("Attacks Drowned Temple Guardian 12", "… 12"),
        ("Drowned Temple Guardian 1–4 act", "… 1–4 act"),
        ("Drowned Temple Guardian 3 und 4", "… 3 und 4"),
    ],
)
def test_a_shortened_text_keeps_the_members_numbers(sit_down, text, end):
    font = sit_down().window.context.look.body
    short = brush.shortened(text, font, 150)
    assert short.endswith(end) and brush.width_of(short, font) <= 152
