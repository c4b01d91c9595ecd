"""Traits that change in play, and surprise."""

import pytest

from ansage.rules.calls import GroupSharesBase, NameTaken
from ansage.rules.command import IsSurprised
from ansage.rules.values import Refusal
from tests.support.handouts import given
from tests.support.table import CAST, GOBBLINS, Table, acting, announcing

PASSING = "pass\npass\npass\ndone\ndone\ndone"


@pytest.mark.parametrize(
    ("options", "points"), [("hp 20", (20, 20)), ("hp 40", (25, 40)), ("hp 3/40", (3, 40))]
)
def test_a_new_maximum_caps_the_points(options, points):
    gordok = announcing(f"damage Gordok 5\nset Gordok {options}")["Gordok"]
    assert (gordok["hp"], gordok["max_hp"]) == points


def test_a_new_base_counts_from_the_next_round():
    table = announcing("set Gordok base 20")
    assert table["Gordok"]["rolled"] == 21
    assert table.play(f"{PASSING}\nGordok: roll 1")["Gordok"]["rolled"] == 21


def test_a_number_that_is_rolled_once_moves_by_the_difference():
    table = announcing(f"rule reroll once\nset Gordok base 15\n{PASSING}")
    assert table["Gordok"]["rolled"] == 22


def test_a_group_has_one_base():
    announcing().refuses("set Gobblin2 base 3", GroupSharesBase)


def test_a_renamed_member_stays_in_its_group():
    table = announcing("set Gobblin2 name Snaga\nGordok: pass")
    assert table.current == ["Gobblin 1", "Snaga", "Gobblin 3"]
    table.refuses("set Gordok name snaga", NameTaken)


def test_armour_set_in_play_leaves_earlier_hits_and_corrected_armour_reworks_them():
    table = acting("hit 5\nset Gobblin armour 2")
    assert table["Gobblin 1"]["hp"] == 3
    assert table.play("correct 4 add Gobblin 15 x3 hp 8 armour 1")["Gobblin 1"]["hp"] == 4


def test_players_start_on_the_party_and_all_others_on_the_enemies():
    table = Table(f"{CAST}add Odo 1 side helden\nadd Wolf 1 side Pack\nadd Dog 1 side pack")
    sides = [table[name]["side"] for name in ("Gordok", "Gobblin 1", "Odo", "Wolf", "Dog")]
    assert sides == ["party", "enemies", "party", "Pack", "Pack"]


def test_an_alias_covers_the_players_whole_log_until_it_is_lifted():
    table = Table("add Bertram 9\nadd Ada 1 player\nBertram: roll 3\nset Bertram alias Stranger")
    assert not [form for form, content in given(table).items() if "Bertram" in content]
    assert "Bertram" in table.play('set Bertram alias ""').show(players=True)["combatants"]


def test_whoever_speaks_none_understands_no_shout():
    table = announcing("set Eydan speaks none\nset Gobblin speaks none\nGordok: shout (none) Hey")
    assert table.show()["shouts"][0]["may_react"] == []


def test_the_surprised_sit_one_round_out_and_can_be_attacked():
    table = Table(f"{CAST}surprise Gordok, Eydan")
    assert table.current == GOBBLINS
    table.refuses("Gordok: roll 3", IsSurprised)
    table.play("Gobblin: roll 1\nattack Gordok\nGobblin1: hit 4\nmiss")
    assert (table.fight.round, table["Gordok"]["hp"]) == (2, 26)
    assert table.current == ["Gordok", "Eydan", *GOBBLINS]


def test_surprise_comes_before_the_roll():
    announcing().refuses("surprise Gordok", Refusal)
