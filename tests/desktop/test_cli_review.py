"""`ansage review`."""

import shutil

import pytest

from ansage.importing.script import lines_of
from tests.support.command_line import ansage, as_json
from tests.support.files import made


@pytest.fixture(scope="module")
def _played(tmp_path_factory):
    lines = "\n".join([*lines_of("ford"), *lines_of("evening")])
    return made(tmp_path_factory.mktemp("played") / "c.ansage", lines)


@pytest.fixture
def campaign(_played, tmp_path):
    return shutil.copy(_played, tmp_path / "c.ansage")


def test_the_json_of_one_fight(campaign):
    ford = as_json("review", campaign, "--fight", 1)
    assert set(ford) == {"rounds", "seconds", "turning_point", "moments", "combatants"}
    assert ford["moments"][-1] == {"step": 70, "text": "Orc 1 and 2 get away."}
    figures = {"dealt": 19, "taken": 9, "healed": 0, "hits": 3, "misses": 0, "felled": ["Grukk"]}
    assert ford["combatants"]["Eydan"] == figures | {"felled_by": None, "lapsed": 0, "revoked": 0}
    assert as_json("review", campaign)["rounds"] == 5


def test_several_fights_say_which_one_a_step_is_in(campaign):
    both = as_json("review", campaign, "--fights", "1-2")
    assert (both["rounds"], both["fights"], both["combatants"]["Eydan"]["dealt"]) == (8, [1, 2], 27)
    assert (both["turning_point_fight"], both["turning_point"]) == (1, 39)
    assert {each["fight"] for each in both["moments"]} == {1, 2}


def test_the_text_for_the_players(campaign):
    printed = ansage("review", campaign, "--fight", 1, "--players").out
    assert printed.startswith("Night at the ford · 3 rounds")
    assert "Round 2  Turning point: Mira’s Fireball deals 38 to Orc 1–4" in printed


@pytest.mark.parametrize(
    ("arguments", "status", "reason"),
    [
        (["--fights", "2-1"], 2, "“2-1” is no range of fights"),
        (["--fights", "all"], 2, "“all” is no range of fights"),
        (["--fights", "1-999999999"], 1, "The fights go from 1 to 2."),
        (["--fight", "3"], 1, "There is no fight 3."),
        (["--fight", "1", "--fights", "1-2"], 2, "not allowed with"),
    ],
)
def test_a_bad_choice_of_fights_is_named(campaign, arguments, status, reason):
    ran = ansage("review", campaign, *arguments)
    assert (ran.status, ran.out) == (status, "")
    assert reason in ran.err


def test_among_several_the_players_get_no_fight_that_they_have_not_seen_begin(campaign, tmp_path):
    lines = "fight Treason\nadd Dragon 9\nfight The traitor\nadd Imp 9 hidden\nadd Dragon 5"
    ansage("play", campaign, "-", stdin=f"{lines}\nImp: roll 3".encode())
    both = ("--fights", "1-4", "--players")
    assert as_json("review", campaign, *both)["fights"] == [1, 2]
    assert "Dragon" not in ansage("review", campaign, *both).out
    ansage("export", campaign, tmp_path / "evening.md", *both)
    assert "traitor" not in (tmp_path / "evening.md").read_text("utf-8")
    assert "Dragon" in ansage("review", campaign, "--fights", "1-4").out
    refused = ansage("review", campaign, "--fights", "3-3", "--players")
    assert (refused.status, refused.out) == (1, "")
