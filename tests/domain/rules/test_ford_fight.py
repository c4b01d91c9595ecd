"""The example with armour, sides and poison gives the results that its comments state."""

import pytest

from ansage.exporting.export import FileType
from ansage.language import use_language
from tests.support.exports import render
from tests.support.handouts import given
from tests.support.table import example


def points(table, *names):
    return [table[name]["hp"] for name in names]


def test_the_announcements_say_who_threatens_whom():
    table = example("ford", until="Eydan: attack Orc3")
    assert table["Gordok"]["threatened_by"] == ["Orc 1", "Orc 2"]
    assert table["Gordok"]["surprised"]
    assert not [form for form, content in given(table).items() if "Grukk" in content]


def test_armour_takes_part_of_one_blow_and_all_of_another():
    table = example("ford", until="Orc 2: hit 2")
    assert points(table, "Orc 3", "Gordok") == [9, 24]
    assert table["Orc 2"]["effects"] == [{"kind": "hit", "target": "Gordok", "amount": 0}]


def test_poison_works_as_the_round_ends():
    assert points(example("ford", until="Grukk: hit 4"), "Mira", "Eydan") == [12, 17]


def test_a_fireball_hits_four_in_one_step():
    table = example("ford", until="Mira: hit 11")
    assert points(table, "Orc 1", "Orc 2", "Orc 3", "Orc 4") == [5, 5, 0, 11]
    assert table.step == 39


def test_a_stun_lasts_until_the_turn_is_over():
    table = example("ford", until="Eydan: miss")
    assert (table["Orc 1"]["hp"], table["Orc 1"]["conditions"]) == (3, ["Stunned"])
    assert table.play("Orc 1: revoke")["Orc 1"]["conditions"] == []


def test_mending_changes_the_points_and_no_steps_number():
    table = example("ford", until="Odo: done; heal")
    assert (points(table, "Gordok", "Eydan", "Orc 4"), table.step) == ([25, 15, 4], 47)
    table.play("correct 41 Eydan: hit 8\ninsert 44 Grukk: damage Odo 3")
    assert (points(table, "Grukk", "Odo"), table["Grukk"]["extra_hp"]) == ([15, 17], 0)
    assert table.step == 49


@pytest.mark.parametrize("language", ["en", "de"])
def test_how_it_ends(language):
    use_language(language)
    table = example("ford")
    assert points(table, "Gordok", "Eydan", "Mira", "Odo") == [25, 13, 12, 17]
    down = [each.name for each in table.fight.cast if each.standing == "down"]
    assert [name.replace("Ork", "Orc") for name in down] == ["Orc 3", "Orc 4", "Grukk"]
    assert (table["Eydan"]["conditions"], table.fight.last_round) == ([], 3)
    assert " 4\n" not in "".join(
        line
        for line in render(table.history, FileType.MARKDOWN, players=False).splitlines(
            keepends=True
        )
        if line.startswith("#")
    )
