"""A condition that is marked again keeps what is not restated."""

import pytest

from ansage.rules.events import ConditionMarked
from ansage.rules.evolve import evolve
from ansage.wording import terms
from tests.support.table import Table, acting

BLEEDING = "add Ada 9 player\nadd Orc 8 x2 hp 9\nmark Orc1 bleeding rounds 3 damage 2 secret\n"


def conditions(table, name="Orc 1"):
    bearer = table.fight.combatants[table.id_of(name)]
    return [terms.condition(table.fight, each) for each in bearer.conditions]


@pytest.mark.parametrize(
    ("options", "held"),
    [
        ("", "−2, 3 rounds, secret"),
        ("rounds 5", "−2, 5 rounds, secret"),
        ("until Ada", "−2, until Ada has acted, secret"),
        ("lasting", "−2, secret"),
        ("damage 4", "−4, 3 rounds, secret"),
        ("heal 1", "+1, 3 rounds, secret"),
        ("damage 0", "3 rounds, secret"),
        ("public", "−2, 3 rounds"),
        ("dauerhaft offen", "−2"),
    ],
)
def test_only_what_is_restated_changes(options, held):
    assert conditions(Table(f"{BLEEDING}mark Orc1 bleeding {options}")) == [f"bleeding ({held})"]


def test_the_rounds_go_on_counting():
    table = Table(BLEEDING + "roll\n" + "pass\n" * 2 + "done\n" * 2 + "mark Orc1 bleeding")
    assert conditions(table) == ["bleeding (−2, 2 rounds, secret)"]


def test_each_target_keeps_its_own():
    table = Table(BLEEDING + "mark Orc bleeding rounds 1")
    assert conditions(table) == ["bleeding (−2, 1 round, secret)"]
    assert conditions(table, "Orc 2") == ["bleeding (1 round)"]


def test_what_ends_with_a_turn_is_marked_afresh_in_it():
    table = acting("mark Gordok dazed until Eydan\ndone; mark Gordok dazed")
    assert conditions(table, "Gordok") == ["dazed"]


def test_a_stored_mark_replaces_the_condition_whole():
    fight = evolve(Table(BLEEDING).fight, ConditionMarked(2, "bleeding", None))
    assert terms.condition(fight, fight.combatants[2].conditions[0]) == "bleeding"
