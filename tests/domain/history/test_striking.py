import pytest

from ansage.history.refusals import (
    AlreadyStruck,
    DealtWithSince,
    IsARevision,
    NoSuchStep,
    NotStrikable,
)
from tests.support.table import GOBBLINS, acting, announcing


@pytest.mark.parametrize(
    "line",
    [
        "damage Eydan 30",
        "heal Eydan 2",
        "Eydan: shout Duck",
        "Eydan: delay 14",
        "mark Eydan Blind",
        "unmark Eydan Dazed",
    ],
)
def test_a_struck_step_is_as_if_it_had_not_been_entered(line):
    table = announcing("damage Eydan 5\nmark Eydan Dazed")
    before = table.show()
    assert table.play(line).show() != before | {"step": 10}
    assert table.play("strike 10").show() == before | {"step": 11}


def test_striking_a_hit_leaves_the_turn_taken():
    table = acting("hit 8\nstrike 11")
    assert (table["Gobblin 1"]["hp"], table["Eydan"]["outcome"]) == (8, "done")
    assert table.current == GOBBLINS


def test_a_struck_shout_leaves_room_for_another():
    table = announcing("shout One\nstrike 8\nshout Two")
    assert [shout["text"] for shout in table.show()["shouts"]] == ["Two"]


def test_a_strike_can_be_undone_or_corrected_back():
    assert acting("hit 3\nstrike 11\nundo")["Gobblin 1"]["hp"] == 5
    assert acting("hit 3\nstrike 11\ncorrect 11 hit 3")["Gobblin 1"]["hp"] == 5


@pytest.mark.parametrize(
    ("step", "refusal"),
    [
        (1, NotStrikable),
        (2, DealtWithSince),
        (5, NotStrikable),
        (8, NotStrikable),
        (11, AlreadyStruck),
        (12, IsARevision),
        (13, NoSuchStep),
    ],
)
def test_what_cannot_be_struck(step, refusal):
    acting("note Oops\nstrike 11").refuses(f"strike {step}", refusal)
