from ansage.history.history import History
from ansage.rules.state import ids, names
from ansage.views.board import board
from ansage.views.threats import attackers
from tests.support.table import GOBBLINS, ROLLS, acting, announcing


def slots(table):
    return [(slot.lead.name, slot.is_current, slot.has_gone) for slot in board(table.history).slots]


def test_with_no_fight_the_board_is_empty():
    assert board(History()).rows == ()


def test_slots_are_fastest_first_in_both_phases():
    assert slots(announcing("pass")) == [
        ("Eydan", False, False),
        ("Gobblin 1", True, False),
        ("Gordok", False, True),
    ]
    assert slots(acting("done")) == [
        ("Eydan", False, True),
        ("Gobblin 1", True, False),
        ("Gordok", False, False),
    ]


def test_those_waiting_and_then_the_fallen_come_last():
    rows = board(acting("down Eydan\nadd Wolf 9").history).rows
    assert names(rows) == (*GOBBLINS, "Gordok", "Wolf", "Eydan")


def test_the_round_just_over_is_shown_until_the_first_roll():
    table = acting("done\ndone\nhit 3")
    seen = board(table.history)
    assert (seen.fight.round, seen.shown.round, seen.is_between_rounds) == (2, 1, True)
    assert seen.rows[-1].turn.damage == 3
    assert board(table.play(ROLLS.split("\n")[0]).history).shown.round == 2


def test_threats_are_those_still_to_strike():
    table = acting()
    assert ids(attackers(table.fight)[3]) == (1, 2)
    assert ids(attackers(table.play("done").fight)[3]) == (1,)
