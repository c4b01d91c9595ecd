"""No turn is skipped or doubled, whatever happens to the order in mid-round."""

import pytest

from tests.support.table import Table

CAST = "add Ann 40\nadd Bo 30\nadd Cy 20\nadd Di 18\nAnn, Bo, Cy, Di: roll 2\n"


def the_rest(table, verb):
    """Who is called up, until the phase ends."""
    called, phase = [], table.fight.phase
    while table.fight.phase is phase:
        called += table.current
        table.play(verb)
    return " ".join(called)


def bos_turn(lines):
    return Table(CAST + "pass\n" * 4 + "done\n" + lines)


@pytest.mark.parametrize("call", ["leave", "down"])
@pytest.mark.parametrize(("who", "rest"), [("Bo", "Cy Di"), ("Ann", "Bo Cy Di"), ("Cy", "Bo Di")])
def test_no_turn_is_skipped_or_doubled_when_somebody_is_removed(call, who, rest):
    assert the_rest(bos_turn(f"{call} {who}"), "done") == rest


def test_nor_when_the_current_announcer_is_removed():
    assert the_rest(Table(CAST + "pass\nleave Cy"), "pass") == "Bo Ann"


def test_removing_the_last_to_act_begins_one_new_round():
    assert bos_turn("done\ndone\nleave Di").fight.round == 2


def test_no_turn_is_skipped_or_doubled_when_somebody_is_added():
    assert the_rest(bos_turn("add Ed 50"), "done") == "Bo Cy Di"


@pytest.mark.parametrize(("total", "rest"), [(1, "Ed Cy Bo Ann"), (35, "Cy Bo Ed Ann")])
def test_nor_when_somebody_is_added_to_the_announcing(total, rest):
    assert the_rest(Table(CAST + f"pass\nadd Ed 9\nroll ={total}"), "pass") == rest


@pytest.mark.parametrize(
    ("line", "rest"),
    [
        ("Bo: delay 25", "Bo Cy Di"),
        ("Bo: delay 22", "Cy Bo Di"),
        ("Bo: delay 16", "Cy Di Bo"),
        ("Cy: delay 11", "Bo Di Cy"),
        ("! Cy: done", "Bo Di"),
    ],
)
def test_no_turn_is_skipped_or_doubled_when_somebody_delays_or_jumps_in(line, rest):
    assert the_rest(bos_turn(line), "done") == rest
