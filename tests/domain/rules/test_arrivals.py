"""Latecomers, and players who are out of the room."""

import pytest

from ansage.rules.announcing import NothingToSkip
from ansage.rules.command import NotRolled, WaitsForNextRound, WrongPhase
from tests.support.table import CAST, GOBBLINS, Table, acting, announcing


def test_during_initiative_the_phase_waits_for_the_arrival():
    table = Table(CAST + "Gordok, Eydan: roll 5\nadd Wolf 14\nGobblin: roll 5")
    assert (table.show()["phase"], table.current) == ("initiative", ["Wolf"])


def test_while_announcing_it_rolls_and_announces_in_its_slot():
    table = announcing("add Wolf 14")
    table.refuses("Wolf: pass", NotRolled)
    assert table.play("Wolf: roll 8").current == ["Gordok"]
    assert table.play("pass").current == ["Wolf"]


def test_if_its_slot_has_passed_it_announces_next():
    table = announcing("pass\nadd Wolf 14\nWolf: roll 1")
    assert table.current == ["Wolf"]
    assert table.show()["announce_order"][:2] == ["Wolf", "Gordok"]


def test_with_no_roll_by_the_end_of_the_announcing_it_waits():
    announcing("add Wolf 14\npass\npass\npass").refuses("Wolf: roll 5", WaitsForNextRound)


def test_a_reinforcement_takes_its_groups_roll():
    table = announcing("pass\npass\nadd Gobblin 15 x1")
    assert (table["Gobblin 4"]["rolled"], table.current) == (23, ["Gobblin 4"])


def test_while_acting_it_can_be_targeted_at_once():
    assert announcing("pass\npass\nattack ?\nadd Wolf 14 hp 9\nhit 2 Wolf")["Wolf"]["hp"] == 7


@pytest.mark.parametrize(("line", "name"), [("Wolf 14", "Wolf"), ("Gobblin 15 x1", "Gobblin 4")])
def test_while_acting_it_takes_part_from_the_next_round(line, name):
    table = acting(f"add {line}")
    table.refuses(f"! {name}: pass", WaitsForNextRound)
    assert table.play("done\ndone\ndone").fight.round == 2
    assert name in table.current


def test_an_absent_player_is_skipped():
    assert announcing("skip").current == GOBBLINS


@pytest.mark.parametrize("meanwhile", ["", "pass\npass\ndone\ndone"])
def test_they_may_announce_late_up_to_their_turn(meanwhile):
    table = announcing(f"skip\n{meanwhile}\nGordok: attack Gobblin1")
    assert table["Gordok"]["action"] == {"kind": "attack", "target": "Gobblin 1"}


def test_otherwise_their_turn_passes_empty():
    table = announcing("pass\npass\nskip\ndone")
    assert (table["Eydan"]["outcome"], table.current) == ("lapsed", GOBBLINS)


def test_skipping_belongs_to_the_announcing_and_happens_once():
    announcing("skip").refuses("Gordok: skip", NothingToSkip)
    acting().refuses("skip", WrongPhase)
