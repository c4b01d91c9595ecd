from ansage.errors import AnsageError
from ansage.rules.command import OneActorOnly
from ansage.rules.joining import AlreadyInFight, GroupHasOtherBase
from tests.support.table import CAST, GOBBLINS, Table, acting, announcing


def cast(table):
    return list(table.show()["combatants"])


def test_members_are_listed_by_number_in_both_orders():
    shown = announcing().show()
    assert shown["announce_order"][1:4] == shown["act_order"][1:4] == GOBBLINS


def test_members_go_in_any_order_within_their_slot():
    assert acting("done\nGobblin 3: done").current == ["Gobblin 1", "Gobblin 2"]


def test_one_entry_speaks_for_all_still_to_go():
    table = announcing("pass\nGobblin 2: approach Eydan\nGobblin: attack Gordok")
    assert [table[name]["action"]["kind"] for name in GOBBLINS] == ["attack", "approach", "attack"]


def test_each_member_has_its_own_hit_points():
    table = Table(CAST).play("damage Gobblin2 3")
    assert [table[name]["hp"] for name in GOBBLINS] == [8, 5, 8]


def test_a_member_that_delays_alone_leaves_the_slot():
    table = acting("done\nGobblin 1: delay 15\nGobblin: done")
    assert table.show()["act_order"] == ["Eydan", "Gobblin 2", "Gobblin 3", "Gordok", "Gobblin 1"]
    assert (table.current, table["Gobblin 1"]["outcome"]) == (["Gordok"], None)


def test_numbers_are_never_reused():
    table = Table("add Rat 10 x2\nleave Rat2\nadd rat 10 x2")
    assert cast(table) == ["Rat 1", "Rat 2", "Rat 3", "Rat 4"]


def test_a_number_that_somebody_bears_is_passed_over():
    assert cast(Table('add "Rat 2" 9\nadd Rat 10 x2')) == ["Rat 2", "Rat 1", "Rat 3"]


def test_a_second_creature_of_the_same_name_is_numbered_and_rolls_for_itself():
    assert Table("add Wolf 14\nadd wolf 14\nWolf: roll 3").current == ["Wolf 2"]


def test_a_player_character_joins_only_once():
    Table(CAST).refuses("add gordok 14 player", AlreadyInFight)


def test_reinforcements_have_their_groups_base():
    assert Table(CAST).refuses("add Gobblin 12 x2", GroupHasOtherBase).base == 15


def test_a_hit_is_one_members():
    assert acting("done").refuses("Gobblin: hit 3", OneActorOnly).names == tuple(GOBBLINS)


def test_a_group_can_change_the_announcement_of_those_yet_to_act():
    table = acting("done\nGobblin 1: done\n! Gobblin: pass")
    assert [table[name]["action"]["kind"] for name in GOBBLINS] == ["attack", "pass", "pass"]


def test_where_a_group_misses_those_who_did_not_attack_are_done():
    table = announcing("pass\nGobblin 2: approach Eydan\nGobblin: attack Gordok\npass\ndone")
    table.play("Gobblin: miss")
    assert [len(table[name]["effects"]) for name in GOBBLINS] == [1, 0, 1]
    assert {table[name]["outcome"] for name in GOBBLINS} == {"done"}


SCATTERED = "add Orc 8 x3\ndown Orc1\nleave Orc2\n"


def standings(table):
    return [each["state"] for each in table.show()["combatants"].values()]


def hidden(table):
    return [each.name for each in table.fight.cast if each.hidden]


def test_a_group_that_leaves_or_hides_leaves_its_fallen_where_they_are():
    assert standings(Table(SCATTERED + "leave Orc")) == ["down", "gone", "gone"]
    assert hidden(Table(SCATTERED + "hide Orc")) == ["Orc 3"]
    Table(SCATTERED + "leave Orc").refuses("leave Orc", AnsageError)


def test_the_fallen_leave_where_they_are_named():
    assert standings(Table(SCATTERED + "leave Orc 1-3")) == ["gone"] * 3


def test_a_group_that_gets_up_or_is_revealed_does_so_without_those_who_left():
    assert standings(Table(SCATTERED + "up Orc")) == ["up", "gone", "up"]
    assert hidden(Table(SCATTERED + "hide Orc 1-3\nreveal Orc")) == ["Orc 2"]


def test_a_group_that_left_comes_back_by_its_name():
    assert standings(Table("add Orc 8 x2\nleave Orc\nup Orc")) == ["up", "up"]
