"""`ansage show` and `ansage log`, and what all subcommands have in common."""

import re
import shutil
import subprocess
import sys

import pytest

from ansage import Campaign, play
from ansage.importing.script import lines_of
from tests.support.command_line import ANSAGE, ansage, as_json
from tests.support.files import made

READERS = ["show", "log", "roster"]


@pytest.fixture(scope="module")
def campaign(tmp_path_factory):
    """The book's round, then a fight with a secret."""
    path = tmp_path_factory.mktemp("reading") / "campaign.ansage"
    lines = [*lines_of("book"), "fight Cellar", "add Mira 11 hp 16 player", "add Lurker 9 hidden"]
    with Campaign(path, create=True) as opened:
        for line in lines:
            play(opened, line)
    return path


def test_the_board_as_json(campaign):
    board = as_json("show", campaign, "--fight", 1, "--step", 12)
    gobblins = ["Gobblin 1", "Gobblin 2", "Gobblin 3"]
    overall = {
        "fight": "Gordok, Eydan and the gobblins",
        "round": 1,
        "phase": "acting",
        "step": 12,
        "current": gobblins,
        "announce_order": ["Gordok", *gobblins, "Eydan"],
        "act_order": [*gobblins, "Gordok", "Eydan"],
    }
    eydan = {
        "state": "up",
        "hp": None,
        "rolled": 26,
        "initiative": 20,
        "floor": 13,
        "stance": "normal",
        "attack": 7,
        "dodge": 7,
        "action": {"kind": "attack", "target": "Gobblin 1"},
        "outcome": None,
        "sustained": 0,
        "conditions": [],
    }
    assert board.items() >= overall.items()
    assert board["combatants"]["Eydan"].items() >= eydan.items()
    assert board["combatants"]["Gobblin 1"]["action"] == {"kind": "attack", "target": None}
    [shout] = board["shouts"]
    assert shout.items() >= {"by": "Eydan", "words": 5, "may_react": ["Gordok"]}.items()


def test_the_board_as_text_is_the_newest_fights(campaign):
    out = ansage("show", campaign).out
    assert out.startswith("Cellar · Round 1 · Initiative · Step 3\n")
    assert re.search(r"Mira +16/16", out)


def test_the_log(campaign):
    steps = as_json("log", campaign, "--fight", 1)
    assert [(each["step"], each["round"]) for each in steps] == [(n, 1) for n in range(1, 17)]
    assert steps[7]["events"][0].items() >= {"type": "Shouted", "by": "Eydan"}.items()
    assert "12  Eydan delays from 26 to 20." in ansage("log", campaign, "--fight", 1).out


@pytest.mark.parametrize("command", ["show", "log", "show --json", "log --json"])
def test_players_see_neither_the_hidden_nor_step_numbers(campaign, command, tmp_path):
    campaign = made(shutil.copyfile(campaign, tmp_path / "started.ansage"), "start")
    gm, players = (ansage(*command.split(), campaign, *flag).out for flag in ([], ["--players"]))
    assert "Lurker" in gm and "Mira" in players
    assert not re.search("Lurker|step", players, re.IGNORECASE)


@pytest.mark.parametrize("command", READERS)
def test_readers_change_nothing_and_work_beside_a_writer(campaign, command):
    before = campaign.read_bytes()
    older_fight = [] if command == "roster" else ["--fight", 1]
    alone = ansage(command, campaign, *older_fight)
    assert (alone.status, list(campaign.parent.iterdir())) == (0, [campaign])
    with Campaign(campaign):
        assert ansage(command, campaign, *older_fight) == alone
    assert campaign.read_bytes() == before


@pytest.mark.parametrize("command", READERS)
def test_readers_create_nothing(tmp_path, command):
    ran = ansage(command, tmp_path / "typo.ansage")
    assert (ran.status, ran.out, list(tmp_path.iterdir())) == (1, "", [])
    assert ran.err.startswith("There is no campaign file")


@pytest.mark.parametrize("command", READERS)
def test_a_foreign_file_is_a_sentence(tmp_path, command):
    (letter := tmp_path / "letter.txt").write_text("Dear GM")
    sentence = "letter.txt is not an Ansage campaign. It was left as it is.\n"
    assert ansage(command, letter) == (1, "", sentence)


@pytest.mark.parametrize("flag", ["--fight", "--step"])
@pytest.mark.parametrize("number", [-1, 0, 4])
def test_a_fight_or_step_that_is_not_there(campaign, flag, number):
    ran = ansage("show", campaign, flag, number)
    assert (ran.status, ran.out) == (1, "")
    assert ran.err.startswith(f"There is no {flag[2:]} {number}.")


@pytest.mark.parametrize("line", ["show", "play c", "show c --step x", "log c --js", "shwo c"])
def test_wrong_usage_has_status_2(line):
    ran = ansage(*line.split())
    assert (ran.status, ran.out, ran.err[:13]) == (2, "", "usage: ansage")


@pytest.mark.parametrize("command", ["play", "show", "log", "export", "roster", "check"])
def test_help(command):
    assert f"\n  {command} " in ansage("--help").out
    ran = ansage(command, "--help")
    assert (ran.status, ran.out.startswith(f"usage: ansage {command} ")) == (0, True)


def test_version():
    ran = ansage("--version")
    assert (ran.status, bool(re.fullmatch(r"Ansage \d+\.\d+\.\d+\n", ran.out))) == (0, True)


def test_subcommands_import_no_qt_and_nothing_heavy_before_its_use(campaign):
    script = (
        "import sys, ansage.importing.spreadsheet; from ansage_desktop.main import main\n"
        f"assert not any(main([each, sys.argv[1]]) for each in {READERS})\n"
        "print({'PySide6', 'python_calamine', 'chardet'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script, campaign]).split()[-1] == b"set()"


@pytest.mark.parametrize("more", [(), ("--help",)])
def test_a_reader_that_goes_away_causes_no_complaint(campaign, more, monkeypatch):
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*ANSAGE, "log", campaign, *more], **pipes) as child:
        child.stdout.close()
        assert child.stderr.read() == b""
    assert child.returncode == 1
