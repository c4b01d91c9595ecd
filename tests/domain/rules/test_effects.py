"""A turn is a list of effects, and the GM's calls are the same effects outside a turn."""

import pytest

from ansage.notation.words import Unreadable
from ansage.rules.values import Refusal
from ansage.wording.refusals import explain
from tests.support.handouts import given
from tests.support.table import Table

ROUND = """add Mira 11 hp 16 player
add Orc 5 x4 hp 14 armour 2
Mira: roll =20
Orc: roll =10
Orc: pass
"""
NEXT_ROUND = "Mira: roll =20\nOrc: roll =10\nOrc: pass\nMira: pass\ndone\ndone"


def attacking(lines=""):
    return Table(f"{ROUND}Mira: attack Orc1\n{lines}")


def casting(lines=""):
    return Table(f"{ROUND}Mira: other Fireball\n{lines}")


def orcs(table):
    return [table[f"Orc {number}"]["hp"] for number in range(1, 5)]


@pytest.mark.parametrize(
    ("line", "left"),
    [("hit 7", 9), ("hit 1", 14), ("hit 9-3", 10), ("hit 4 + 3", 9), ("damage Orc1 7", 7)],
)
def test_armour_counts_against_a_hit_and_not_against_damage(line, left):
    assert attacking(line)["Orc 1"]["hp"] == left


def test_a_sum_below_nothing_is_refused():
    attacking().refuses("hit 3-9", Refusal)


def test_a_miss_is_told_as_one():
    table = attacking("miss")
    assert table["Mira"]["effects"] == [{"kind": "miss", "target": "Orc 1", "amount": 0}]
    assert "misses" in table.told


@pytest.mark.parametrize(
    ("targets", "left"),
    [
        ("Orc 1, 2", [10, 10, 14, 14]),
        ("Orc 2-4", [14, 10, 10, 10]),
        ("Orc1, Orc 3-4", [10, 14, 10, 10]),
        ("Orc", [10, 10, 10, 10]),
    ],
)
def test_a_spell_hits_any_number(targets, left):
    assert orcs(casting(f"hit 6 {targets}")) == left


def test_a_groups_name_stands_for_those_who_are_up():
    assert orcs(casting("down Orc2\nhit 6 Orc")) == [10, 14, 10, 10]


@pytest.mark.parametrize("line", ["hit 6 Orc 2", "hit 6 Orc 1, 2", "hit 6; hit 6 Orc2"])
def test_an_attack_on_another_or_a_second_target_needs_a_ruling(line):
    assert attacking().refuses(line, Refusal).ruling
    assert attacking(f"! {line}")["Orc 2"]["hp"] == 10


def test_further_effects_need_no_ruling_and_share_the_step():
    table = attacking("hit 6; damage Orc2 1; mark Orc1 Prone")
    assert (orcs(table)[:2], table["Orc 1"]["conditions"]) == ([10, 13], ["Prone"])
    assert orcs(table.play("undo")) == [14] * 4


def test_a_call_with_an_author_uses_no_turn():
    table = attacking("Mira: damage Orc1 4")
    assert (table.current, table["Orc 1"]["hp"]) == (["Mira"], 10)
    assert "Mira" in table.told


def test_a_number_that_could_be_a_member_or_an_amount_is_refused_with_both_readings():
    said = explain(attacking().refuses("damage Orc 3", Unreadable))
    assert said.count("Orc") >= 2
    assert orcs(attacking("damage Orc 5")) == [9] * 4


def test_a_semicolon_in_a_text_stays_text():
    assert attacking("mark Mira a;b")["Mira"]["conditions"] == ["a;b"]


def test_extra_points_go_first_and_are_not_healed():
    table = attacking("set Mira extra 5\ndamage Mira 7\nheal Mira 9")
    assert (table["Mira"]["hp"], table["Mira"]["extra_hp"]) == (16, 0)


def test_recurring_damage_comes_with_each_round_that_it_holds_in():
    table = attacking("hit 2; mark Orc1 Burning rounds 2 damage 3\ndone")
    assert table["Orc 1"]["hp"] == 11
    assert "Burning" in table.told
    assert table.play(f"{NEXT_ROUND}\n{NEXT_ROUND}")["Orc 1"]["hp"] == 8


def test_it_spares_whoever_is_down():
    assert attacking("mark Orc1 Burning damage 3\nhit 16\ndone")["Orc 1"]["hp"] == 0


@pytest.mark.parametrize(
    ("mending", "left"),
    [
        ("strike 8", 14),
        ("correct 8 mark Orc1 Burning damage 1", 12),
        ("insert 8 unmark Orc1 Burning", 14),
        ("insert 7 mark Orc1 Bleeding damage 2", 4),
    ],
)
def test_mending_a_condition_reworks_every_round_since(mending, left):
    table = attacking(f"mark Orc1 Burning damage 3\nmiss\ndone\n{NEXT_ROUND}")
    assert table["Orc 1"]["hp"] == 8
    assert table.play(mending)["Orc 1"]["hp"] == left


def test_until_ends_with_the_round_if_that_one_is_down():
    table = attacking("mark Mira Afraid until Orc1\nhit 16")
    assert table["Mira"]["conditions"] == ["Afraid"]
    assert table.play("done")["Mira"]["conditions"] == []


def test_a_condition_has_one_length():
    attacking().refuses("mark Mira Afraid until Orc1 rounds 2", Unreadable)


def test_players_see_a_secret_conditions_wounds_and_never_its_name():
    table = attacking("mark Mira Lycanthropy damage 1 secret\nmiss\ndone")
    assert table.show(players=True)["combatants"]["Mira"]["hp"] == 15
    assert not [form for form, content in given(table).items() if "Lycanthropy" in content]


def test_players_get_the_same_whatever_an_enemys_armour_is():
    plain = Table(ROUND.replace(" armour 2", "") + "Mira: attack Orc1\nhit 7")
    assert given(attacking("hit 7")) == given(plain)
