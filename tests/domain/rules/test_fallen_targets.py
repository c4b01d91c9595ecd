import pytest

from ansage.rules.acting import WouldLapse, looming_lapse
from ansage.rules.events import ActionLapsed
from ansage.rules.values import Lapse
from tests.support.table import Table, acting, announcing


@pytest.mark.parametrize(
    ("call", "reason"), [("down", Lapse.TARGET_DOWN), ("leave", Lapse.TARGET_GONE)]
)
def test_the_attacker_is_warned_at_once_and_the_action_lapses(call, reason):
    table = acting(f"{call} Gobblin1")
    eydan = table.id_of("Eydan")
    assert looming_lapse(table.fight, table.fight.combatants[eydan]) is reason
    assert table.play("done").events == (ActionLapsed((eydan,), reason),)


def test_an_action_that_would_lapse_cannot_hit():
    acting("down Gobblin1").refuses("! hit 3", WouldLapse)


def test_a_target_back_up_in_time_is_hit():
    assert acting("down Gobblin1\nup Gobblin1\nhit 3")["Gobblin 1"]["hp"] == 5


def test_in_one_entry_one_members_action_lapses_and_anothers_does_not():
    table = announcing("pass\nGobblin 1: attack Eydan\nattack Gordok\npass\ndown Eydan\ndone")
    assert (table["Gobblin 1"]["outcome"], table["Gobblin 2"]["outcome"]) == ("lapsed", "done")


def test_an_attack_that_the_gm_allowed_on_someone_lying_there_does_not_lapse():
    table = Table("add Ann 10 player\nadd Rat 5 hp 3\ndamage Rat 3\nAnn: roll 1")
    table.play("! attack Rat\nhit 2")
    assert table["Rat"]["hp"] == -2
