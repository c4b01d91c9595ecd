"""Any turn can become any other, a forgotten entry is inserted, and an `add` is taken back."""

import pytest

from ansage import AnsageError, explain
from ansage.history.corrections import DealtWithSince
from ansage.history.entries import NotInsertable
from tests.support.table import CAST, Table, acting


def gobblins(table):
    return [each.hp for each in table.fight.cast if each.group]


@pytest.mark.parametrize(
    ("played", "meant", "left", "outcome"),
    [
        ("miss", "hit 3", [5, 8, 8], "done"),
        ("hit 3", "miss", [8, 8, 8], "done"),
        ("hit 3", "hit 3 Gobblin2", [8, 5, 8], "done"),
        ("hit 3", "hit 3; damage Gobblin3 1", [5, 8, 7], "done"),
        ("hit 3; damage Gobblin3 1", "revoke", [8, 8, 8], "revoked"),
        ("revoke", "hit 2", [6, 8, 8], "done"),
    ],
)
def test_a_turn_becomes_another(played, meant, left, outcome):
    table = acting(f"{played}\nGobblin1: hit 1\ncorrect 11 Eydan: {meant}")
    assert (gobblins(table), table["Eydan"]["outcome"]) == (left, outcome)
    assert table["Gordok"]["hp"] == 29


def test_one_members_part_of_a_shared_turn_is_corrected_alone():
    table = acting("miss\nGobblin: miss\ncorrect 12 Gobblin2: hit 4")
    kinds = [table[f"Gobblin {number}"]["effects"][0]["kind"] for number in (1, 2, 3)]
    assert (kinds, table["Gordok"]["hp"]) == (["miss", "hit", "miss"], 26)


def test_an_insertion_takes_effect_in_its_place():
    table = acting("heal Gordok 5\ninsert 10 damage Gordok 7")
    assert (table["Gordok"]["hp"], table.step) == (28, 12)


@pytest.mark.parametrize(
    ("mending", "left"), [("undo", 30), ("strike 12", 30), ("correct 12 damage Gordok 9", 26)]
)
def test_an_insertion_is_mended_like_any_step(mending, left):
    assert acting(f"heal Gordok 5\ninsert 10 damage Gordok 7\n{mending}")["Gordok"]["hp"] == left


def test_what_cannot_be_inserted_says_why():
    acting().refuses("insert 10 Eydan: hit 3", NotInsertable)
    table = acting("add Wolf 3 hp 5")
    assert "Wolf" in explain(table.refuses("insert 10 damage Wolf 1", AnsageError))


@pytest.mark.parametrize("size", [2, 5])
def test_an_add_changes_its_number_of_members(size):
    assert len(gobblins(acting(f"correct 4 add Gobblin 15 x{size} hp 8"))) == size


def test_an_add_is_struck_only_while_no_step_has_dealt_with_it():
    table = Table(f"{CAST}damage Eydan 1\nstrike 2")
    assert "Gordok" not in table.show()["combatants"]
    assert table.refuses("strike 3", DealtWithSince).number == 5
