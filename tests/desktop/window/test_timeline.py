import random
from itertools import combinations, pairwise

import pytest
from PySide6.QtCore import QPoint

from ansage_desktop.timeline.layout import spread
from tests.support.gm import bows


def crowd(size, totals):
    lines = ["fight", *(f"add N{number}x 10" for number in range(size))]
    return lines + [f"N{number}x: roll ={totals(number)}" for number in range(size)]


@pytest.mark.parametrize("totals", [lambda n: 20, lambda n: 10 + n % 4, lambda n: n * n])
def test_twenty_tokens_never_cover_each_other(sit_down, totals):
    timeline = sit_down(crowd(20, totals)).fight_screen.timeline
    places = [token.geometry() for token in timeline.tokens.values()]
    assert len(places) == 20
    assert all(timeline.rect().contains(place) for place in places)
    assert not any(combatant.intersects(other) for combatant, other in combinations(places, 2))


def test_in_a_crowd_the_current_token_and_row_stay_in_view(sit_down):
    gm = sit_down(crowd(80, lambda n: n))
    for number in range(0, 80, 8):
        assert gm.token(f"N{number}x").slot.is_current
        view = gm.fight_screen.board
        assert view.viewport().rect().contains(view.visualRect(view.model().index(79 - number, 1)))
        gm.press("k " * 8)


@pytest.mark.parametrize("seed", range(20))
def test_spreading_keeps_the_order_the_gap_and_the_bounds(seed):
    dice = random.Random(seed)
    wanted = sorted(
        dice.choice((0, 500, dice.uniform(0, 1000))) for _ in range(dice.randint(1, 26))
    )
    xs = spread(wanted, 40, 0, 1000)
    assert xs[0] >= 0 and xs[-1] <= 1000 + 1e-6
    assert all(right - left >= 40 - 1e-6 for left, right in pairwise(xs))


def test_what_has_room_stays_on_its_number():
    assert spread([100, 300, 310, 700], 40, 0, 1000) == [100, 285, 325, 700]


def drag_to(gm, name, x):
    token = gm.token(name)
    gm.drag(token, token.rect().center(), QPoint(x - token.x(), 30))


def test_dragging_a_token_delays_it(sit_down_at):
    gm = sit_down_at("book", "Eydan: attack")
    drag_to(gm, "Eydan", gm.token("Gordok").geometry().center().x())
    assert gm["Eydan"]["initiative"] == 21
    assert gm.saved["act_order"][-2:] == ["Gordok", "Eydan"]


def test_a_drag_stops_at_the_floor_and_never_speeds_up(sit_down_at):
    gm = sit_down_at("book", "Eydan: attack")
    drag_to(gm, "Gordok", 1300)
    assert gm.saved["step"] == 11
    drag_to(gm, "Eydan", 0)
    assert gm["Eydan"]["initiative"] == 13


def test_a_token_is_named_with_what_decided_its_tie(sit_down_at):
    gm = sit_down_at("evening", "Sniper: roll 1")
    assert gm.token("Sila").accessibleName() == "Sila, initiative 21. First in the tie: higher base"


def test_the_announcer_sees_who_is_coming_for_him(sit_down_in_crowd):
    gm = sit_down_in_crowd()
    assert "⚠ Threatened by Skeleton 1–3" in gm.reads()
    assert len(bows(gm)) == 6
    assert [each.count for each in bows(gm) if each.is_strong] == [3]
    gm.click_row("Sila")
    assert sorted(each.count for each in bows(gm) if each.is_strong) == [2, 3]


def test_a_group_that_announces_is_told_which_member_is_threatened(sit_down_in_crowd):
    gm = sit_down_in_crowd("Gordok: attack Cultist Archer 2")
    assert "⚠ Gordok threatens Cultist Archer 2" in gm.reads()


def test_the_surprised_have_a_token_that_cannot_be_dragged(sit_down_at):
    gm = sit_down_at("ford", "Eydan: attack Orc3")
    assert gm.token("Gordok").accessibleName() == "Gordok, sitting out"
    assert len(bows(gm)) == 4
    drag_to(gm, "Gordok", 0)
    assert gm.saved["step"] == 16


def test_repainting_only_the_changed_arrows_leaves_the_whole_picture(sit_down_at):
    gm, dice = sit_down_at("ford", "Gordok: hit 4"), random.Random(1)
    timeline = gm.fight_screen.timeline
    for _key in range(50):
        gm.press(dice.choice(("Ctrl+Z", "Ctrl+Z", "Ctrl+Y", "@board ↓")))
        place = timeline.rect().translated(timeline.mapTo(gm.window, QPoint()))
        on_screen = gm.window.screen().grabWindow(gm.window.winId()).copy(place).toImage()
        assert on_screen == gm.window.grab(place).toImage().convertToFormat(on_screen.format())
