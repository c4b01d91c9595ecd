import pytest

from ansage.rules import delaying
from ansage.rules.announcing import TargetIsSelf
from ansage.rules.command import AlreadyActed, NotRolled
from ansage.rules.delaying import AlreadyBehind, BelowFloor, DelayNotLower
from tests.support.table import GOBBLINS, Table, acting, announcing


def test_a_delay_changes_neither_the_announcing_order_nor_the_action():
    table = announcing("Eydan: delay 15\npass\npass")
    assert (table.current, table.show()["announce_order"][-1]) == (["Eydan"], "Eydan")
    assert acting("delay 15")["Eydan"]["action"] == {"kind": "attack", "target": "Gobblin 1"}


def test_the_delayer_goes_behind_all_on_that_number():
    table = acting("Eydan: delay 21\nGobblin: delay 21")
    assert table.show()["act_order"] == ["Gordok", "Eydan", *GOBBLINS]


def test_one_can_delay_again_and_the_floor_stays():
    eydan = acting("Eydan: delay 20\nEydan: delay 13")["Eydan"]
    assert (eydan["rolled"], eydan["initiative"], eydan["floor"]) == (26, 13, 13)


def test_the_floor_is_rounded_up():
    assert acting().refuses("Gordok: delay 10", BelowFloor).floor == 11


@pytest.mark.parametrize("to", [26, 27])
def test_a_delay_lowers(to):
    acting().refuses(f"! Eydan: delay {to}", DelayNotLower)


def test_in_a_tie_one_can_step_behind_on_the_same_number():
    table = Table("add Ann 12\nadd Bo 10\nAnn, Bo: roll =20")
    table.refuses("Bo: delay 20", DelayNotLower)
    assert table.play("Ann: delay after Bo").show()["act_order"] == ["Bo", "Ann"]


def test_delaying_after_somebody_takes_their_number():
    table = acting("Eydan: delay after Gordok")
    assert (table["Eydan"]["initiative"], table.show()["act_order"][-1]) == (21, "Eydan")


def test_delaying_after_a_group_goes_behind_its_last_member():
    table = acting("Gobblin 2: delay 18\nEydan: delay after Gobblin")
    assert table.show()["act_order"][-2:] == ["Gobblin 2", "Eydan"]


def test_a_member_can_delay_after_its_own_group():
    assert acting("done\nGobblin 1: delay after Gobblin").current == ["Gobblin 2", "Gobblin 3"]


@pytest.mark.parametrize(
    ("other", "refusal"),
    [("Eydan", AlreadyBehind), ("Gordok", TargetIsSelf), ("Wolf", NotRolled)],
)
def test_after_whom_one_cannot_delay(other, refusal):
    acting("add Wolf 14").refuses(f"Gordok: delay after {other}", refusal)


def test_after_ones_turn_it_is_too_late():
    acting("done").refuses("! Eydan: delay 20", AlreadyActed)


def test_a_delay_lasts_one_round():
    table = acting("rule reroll once\ndelay 20\ndone\ndone\ndone")
    assert table["Eydan"]["initiative"] == 26


def test_the_span_on_offer_is_what_needs_no_ruling():
    table = acting("done")
    gordok, eydan = table.fight.each((1, 2))
    assert delaying.span(table.fight, gordok) == range(11, 21)
    assert not delaying.span(table.fight, eydan)


def test_those_who_delay_from_different_numbers_are_not_given_one():
    assert announcing("Gordok, Eydan: delay 14").told == "Gordok and Eydan delay to 14."
