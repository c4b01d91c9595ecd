import pytest

from ansage.rules.calls import AlreadyStanding
from ansage.rules.command import NotUp, WaitsForNextRound
from tests.support.table import CAST, GOBBLINS, Table, acting, announcing


@pytest.mark.parametrize(
    ("lines", "hp", "state"),
    [
        ("damage Eydan 21", 1, "up"),
        ("damage Eydan 22", 0, "down"),
        ("damage Eydan 25\nheal Eydan 3", 0, "down"),
        ("damage Eydan 25\nheal Eydan 4", 1, "up"),
        ("damage Eydan 5\nheal Eydan 99", 22, "up"),
        ("down Eydan", 22, "down"),
        ("down Eydan\nheal Eydan 1", 22, "down"),
        ("down Eydan\nup Eydan", 22, "up"),
        ("damage Eydan 22\nup Eydan", 0, "up"),
        ("damage Eydan 22\nup Eydan\ndamage Eydan 1", -1, "down"),
        ("leave Eydan", 22, "gone"),
        ("damage Eydan 22\nleave Eydan\nheal Eydan 5", 5, "gone"),
    ],
)
def test_who_is_up(lines, hp, state):
    eydan = Table(CAST + lines)["Eydan"]
    assert (eydan["hp"], eydan["state"]) == (hp, state)


def test_hit_points_are_optional():
    ghost = Table("add Ghost 10\ndamage Ghost 99\nheal Ghost 3")["Ghost"]
    assert (ghost["hp"], ghost["state"]) == (None, "up")


def test_one_can_join_wounded():
    assert Table("add Ann 10 hp 9/30\nheal Ann 99")["Ann"]["hp"] == 30
    assert Table("add Ann 10 hp 9/30")["Ann"]["hp"] == 9


@pytest.mark.parametrize("call", ["down", "leave"])
def test_those_down_or_gone_get_no_turn(call):
    table = acting(f"{call} Eydan")
    assert table.current == GOBBLINS
    table.refuses("! Eydan: done", NotUp)


@pytest.mark.parametrize("call", ["down", "leave"])
def test_a_standing_is_not_declared_twice(call):
    Table(CAST + f"{call} Eydan").refuses(f"{call} Eydan", AlreadyStanding)


def test_back_up_one_keeps_roll_and_announcement_and_goes_next():
    table = acting("damage Eydan 22\ndone\nheal Eydan 5")
    assert (table.current, table["Eydan"]["rolled"]) == (["Eydan"], 26)
    assert table.play("hit 3")["Gobblin 1"]["hp"] == 5


def test_back_up_after_ones_turn_there_is_no_second():
    assert acting("done\ndown Eydan\nup Eydan").current == GOBBLINS


def test_back_up_without_a_roll_one_is_an_arrival():
    table = Table(CAST + "down Eydan\nroll\npass\npass\nup Eydan")
    table.refuses("Eydan: roll 5", WaitsForNextRound)


def test_back_up_during_the_announcing_one_still_announces():
    assert announcing("down Gordok\npass\nup Gordok").current == ["Gordok"]


def test_back_up_without_an_announcement_one_counts_as_skipped():
    table = announcing("down Eydan\npass\npass\nup Eydan")
    assert table.play("done")["Eydan"]["outcome"] == "lapsed"
    assert table.play("undo\nattack Gordok\nhit 1")["Gordok"]["hp"] == 29


def test_with_everyone_down_the_next_round_waits():
    shown = announcing("leave Gobblin\ndown Gordok, Eydan").show()
    assert (shown["round"], shown["phase"], shown["current"]) == (2, "initiative", [])
