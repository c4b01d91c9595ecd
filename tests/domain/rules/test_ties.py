import pytest

from ansage.rules.command import AlreadyActed, OneActorOnly
from ansage.rules.initiative import NotTied
from ansage.rules.order import TieBreak
from ansage.views.board import board
from tests.support.table import Table, announcing


def tied(cast):
    table = Table(cast)
    return table.play(f"{', '.join(table.current)}: roll =20")


@pytest.mark.parametrize(
    ("cast", "faster", "reason"),
    [
        ("add Ann 10 player\nadd Bo 11", "Bo", TieBreak.BASE),
        ("add Ann 10\nadd Bo 10 player", "Bo", TieBreak.PLAYER),
        ("add Ann 10\nadd Bo 10", "Ann", TieBreak.JOINED),
    ],
)
def test_a_tie_is_mirrored_between_the_two_orders(cast, faster, reason):
    table = tied(cast)
    assert table.show()["act_order"][0] == faster
    assert table.show()["announce_order"] == table.show()["act_order"][::-1]
    assert board(table.history).slots[0].tie is reason


def test_the_gm_can_put_a_tied_combatant_first():
    table = tied("add Ann 12\nadd Bo 10").play("Bo: first")
    assert (table.show()["act_order"], table.current) == (["Bo", "Ann"], ["Ann"])
    assert board(table.history).slots[0].tie is TieBreak.GM


def test_the_latest_choice_wins():
    table = tied("add Ann 12\nadd Bo 11\nadd Cy 10").play("Bo: first\nCy: first")
    assert table.show()["act_order"] == ["Cy", "Bo", "Ann"]


def test_the_choice_holds_for_one_round():
    table = tied("rule reroll once\nadd Ann 12\nadd Bo 10").play("Bo: first")
    assert table.play("pass\npass\ndone\ndone").show()["act_order"] == ["Ann", "Bo"]


def test_without_a_tie_nobody_is_put_first():
    announcing().refuses("Gordok: first", NotTied)


def test_whoever_has_acted_is_not_put_first():
    tied("add Ann 12\nadd Bo 10").play("pass\npass\ndone").refuses("Ann: first", AlreadyActed)


def test_only_one_slot_is_put_first():
    tied("add Ann 12\nadd Bo 11\nadd Cy 10").refuses("Bo, Cy: first", OneActorOnly)


def test_a_group_is_put_first_as_a_whole():
    table = tied("add Ann 12\nadd Rat 10 x2").play("Rat 2: first")
    assert table.show()["act_order"] == ["Rat 1", "Rat 2", "Ann"]


def test_a_member_who_was_down_shares_the_choice():
    table = tied("add Ann 12\nadd Rat 10 x2").play("down Rat1\nRat: first\nup Rat1")
    assert table.show()["act_order"] == ["Rat 1", "Rat 2", "Ann"]


def test_a_member_who_delayed_still_announces_with_its_group():
    table = tied("add Ann 12\nadd Rat 10 x2").play("Rat 1: delay 15\nRat 2: first")
    assert table.show()["announce_order"] == ["Ann", "Rat 1", "Rat 2"]
    assert table.show()["act_order"] == ["Rat 2", "Ann", "Rat 1"]


def test_a_reinforcement_shares_the_choice_even_after_a_delay():
    table = tied("add Ann 12\nadd Rat 10 x1").play("Rat: first\nRat: delay 15\nadd Rat 10 x1")
    assert table.show()["announce_order"] == ["Ann", "Rat 1", "Rat 2"]


def test_a_delayer_put_first_leaves_the_announcing_order_alone():
    table = tied("add Ann 12\nadd Bo 10").play("Ann: delay 15\nBo: delay 15\nBo: first")
    assert table.show()["act_order"] == ["Bo", "Ann"]
    assert table.show()["announce_order"] == ["Bo", "Ann"]
    assert table.play("Bo: delay 14").show()["announce_order"] == ["Bo", "Ann"]


def test_a_choice_after_a_delay_keeps_the_choice_before_it():
    table = tied("add Ann 12\nadd Bo 10").play("Bo: first\nAnn: delay 15\nBo: delay 15\nBo: first")
    assert table.show()["announce_order"] == ["Ann", "Bo"]


def test_a_turn_taken_out_of_order_is_not_explained_as_a_tie():
    table = tied("add Ann 12\nadd Bo 10").play("pass\npass\n! Bo: done")
    assert [slot.tie for slot in board(table.history).slots] == [None, None]
