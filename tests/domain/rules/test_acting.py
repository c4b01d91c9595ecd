import pytest

from ansage.rules.acting import NothingToRevoke
from ansage.rules.announcing import TargetMissing
from ansage.rules.command import AlreadyActed, FightIsOver, OutOfTurn
from ansage.rules.events import ActionCarriedOut, Revoked
from tests.support.table import GOBBLINS, acting, announcing


def test_the_fastest_acts_first():
    table = acting()
    assert table.current == ["Eydan"]
    assert table.play("done").current == GOBBLINS
    assert table.play("done").current == ["Gordok"]


def test_the_last_turn_begins_the_next_round():
    shown = acting("done\ndone\ndone").show()
    assert (shown["round"], shown["phase"], shown["act_order"]) == (2, "initiative", [])


def test_whoever_passed_still_gets_a_turn():
    table = announcing("pass\npass\npass")
    assert table.current == ["Eydan"]
    assert table.play("done")["Eydan"]["outcome"] == "done"


def test_nobody_goes_twice():
    acting("done").refuses("! Eydan: done", AlreadyActed)


def test_a_hit_is_the_turn_and_its_damage_in_one_step():
    table = acting("hit 3")
    assert (table.step, table["Eydan"]["outcome"], table["Gobblin 1"]["hp"]) == (11, "done", 5)


def test_an_open_target_is_named_on_the_turn():
    table = announcing("pass\npass\nattack ?")
    table.refuses("hit 3", TargetMissing)
    assert table.play("hit 3 Gobblin2")["Gobblin 2"]["hp"] == 5


def test_an_open_target_may_stay_open():
    table = announcing("pass\npass\nattack ?\ndone")
    assert table.events == (ActionCarriedOut((table.id_of("Eydan"),), None),)


def test_any_other_action_can_hit_somebody_named():
    assert announcing("pass\npass\nother kicks\nhit 2 Gordok")["Gordok"]["hp"] == 28


def test_naming_the_announced_target_again_is_no_new_target():
    assert acting("hit 3 Gobblin1")["Gobblin 1"]["hp"] == 5


def test_a_revoked_action_is_forfeited_and_the_stance_stands():
    table = announcing("pass\npass\nattack Gobblin1 defensive free perceive\nrevoke")
    eydan = table["Eydan"]
    assert table.events == (Revoked((table.id_of("Eydan"),)),)
    assert (eydan["outcome"], eydan["dodge"]) == ("revoked", 6)
    assert eydan["announcement"]["free"] == ["perceive"]


def test_nothing_takes_the_place_of_a_revoked_action():
    acting("revoke").refuses("! Eydan: attack Gobblin2", AlreadyActed)


def test_one_revokes_on_ones_own_turn():
    acting().refuses("Gordok: revoke", OutOfTurn)


@pytest.mark.parametrize("announced", ["pass", "skip"])
def test_without_an_action_there_is_nothing_to_revoke(announced):
    announcing(f"pass\npass\n{announced}").refuses("revoke", NothingToRevoke)


@pytest.mark.parametrize("line", ["done", "roll 5", "shout Hey", "add Rat 1", "end"])
def test_nothing_is_played_after_the_end(line):
    acting("end").refuses(line, FightIsOver)


def test_a_fight_can_end_in_mid_round_and_still_take_notes():
    table = acting("done\nend\nnote They fled.")
    assert (table.show()["phase"], table.current, table.told) == ("ended", [], "Note: “They fled.”")
