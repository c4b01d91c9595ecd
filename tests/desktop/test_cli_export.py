"""`ansage export`."""

import errno
import os

import pytest

from ansage import Campaign
from ansage.importing.script import play
from ansage_desktop.main import main

LINES = ("fight Früher", "fight Später", "add Ada 10 player", "add Lurker 5 hidden", "roll")


@pytest.fixture
def campaign(tmp_path):
    path = tmp_path / "game.ansage"
    with Campaign(path, create=True) as opened:
        for line in LINES:
            play(opened, line)
    return path


def export(*arguments):
    return main(["export", *map(str, arguments)])


@pytest.mark.parametrize(
    ("name", "start"),
    [("a.html", "<!DOCTYPE html>"), ("a.MD", "# Später"), ("a.Fight", "fight Später")],
)
def test_the_ending_picks_the_form(campaign, tmp_path, name, start):
    before = campaign.read_bytes()
    assert export(campaign, tmp_path / name) == 0
    assert (tmp_path / name).read_text("utf-8").startswith(start)
    assert campaign.read_bytes() == before


def test_an_earlier_fight_is_exported_while_the_campaign_is_open(campaign, tmp_path):
    with Campaign(campaign):
        assert export(campaign, tmp_path / "a.md", "--fight", 1) == 0
    assert (tmp_path / "a.md").read_text("utf-8").startswith("# Früher")


def test_the_players_edition_replaces_the_gm_s(campaign, tmp_path):
    out = tmp_path / "a.html"
    export(campaign, out)
    assert "Lurker" in out.read_text("utf-8")
    assert export(campaign, out, "--players") == 0
    assert "Lurker" not in out.read_text("utf-8")


@pytest.mark.parametrize(
    ("name", "flags", "reason"),
    [
        ("a.pdf", (), "must end in .html, .md or .fight"),
        ("a.fight", ("--players",), "every secret"),
        ("a.md", ("--fight", 3), "3"),
        ("nowhere/a.md", (), "could not be written"),
    ],
)
def test_a_refusal_is_a_sentence_and_writes_nothing(campaign, capsys, name, flags, reason):
    before = set(campaign.parent.iterdir())
    assert export(campaign, campaign.parent / name, *flags) == 1
    assert reason in capsys.readouterr().err
    assert set(campaign.parent.iterdir()) == before


def test_a_folder_is_not_replaced(campaign, tmp_path):
    (tmp_path / "a.md").mkdir()
    assert export(campaign, tmp_path / "a.md") == 1
    assert (tmp_path / "a.md").is_dir()


def test_a_full_disk_leaves_the_old_file(campaign, tmp_path, monkeypatch, capsys):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    out = tmp_path / "a.md"
    out.write_text("old")
    before = set(tmp_path.iterdir())
    monkeypatch.setattr("ansage.store.system.flush", full)
    assert export(campaign, out) == 1
    assert "No space left" in capsys.readouterr().err
    assert (out.read_text(), set(tmp_path.iterdir())) == ("old", before)


def test_the_campaign_itself_is_never_overwritten(campaign, capsys):
    renamed = campaign.rename(campaign.with_suffix(".fight"))
    before = renamed.read_bytes()
    assert export(renamed, renamed) == 1
    assert "is a campaign" in capsys.readouterr().err
    assert renamed.read_bytes() == before


@pytest.mark.skipif(os.name == "nt", reason="links need a privilege there")
def test_nor_is_it_overwritten_through_a_link(campaign, tmp_path):
    (tmp_path / "a.md").symlink_to(campaign)
    before = campaign.read_bytes()
    assert export(campaign, tmp_path / "a.md") == 1
    assert campaign.read_bytes() == before


@pytest.mark.parametrize("mode", [0o444, 0o464], ids=oct)
def test_a_write_protected_file_is_not_replaced(campaign, tmp_path, capsys, mode):
    (out := tmp_path / "a.md").write_text("old")
    out.chmod(mode)
    before = set(tmp_path.iterdir())
    assert export(campaign, out) == 1
    assert "is write-protected" in capsys.readouterr().err
    assert (out.read_text(), set(tmp_path.iterdir())) == ("old", before)


@pytest.mark.skipif(os.name == "nt", reason="has no such permission bits")
def test_a_private_file_stays_private(campaign, tmp_path):
    (out := tmp_path / "a.md").touch(mode=0o600)
    assert export(campaign, out) == 0
    assert ("Lurker" in out.read_text("utf-8"), out.stat().st_mode & 0o777) == (True, 0o600)


@pytest.fixture
def evening(tmp_path):
    path = tmp_path / "evening.ansage"
    with Campaign(path, create=True) as opened:
        for title, more in (("Gate", ["roll", "end"]), ("Yard", ["roll"]), ("Traitor", [])):
            for line in (f"fight {title}", "add Ada 10 hp 9 player", "add Orc 5", *more):
                play(opened, line)
    return path


@pytest.mark.parametrize("arguments", [["a.html"], ["a.md"], ["a.md", "--short"], ["a.fight"]])
def test_an_evening_is_one_file_without_the_fights_that_are_only_prepared(evening, arguments):
    out = evening.with_name(arguments[0])
    assert export(evening, out, "--fights", "1-3", *arguments[1:]) == 0
    text = out.read_text("utf-8")
    assert [title in text for title in ("Gate", "Yard", "Traitor")] == [True, True, False]


@pytest.mark.parametrize("command", ["show", "log", "review", "export"])
def test_the_players_get_the_last_fight_that_has_started(evening, capsys, command):
    out = [evening.with_name("a.md")] if command == "export" else []

    def output(*flags):
        assert main([command, str(evening), *map(str, out), *flags]) == 0
        return out[0].read_text("utf-8") if out else capsys.readouterr().out

    assert output("--players") == output("--players", "--fight", "2")
    assert output() == output("--fight", "3") != output("--fight", "2")


@pytest.mark.parametrize("command", ["show", "log", "review", "export"])
def test_the_players_get_nothing_before_a_fight_has_started(tmp_path, capsys, command):
    path, out = tmp_path / "c.ansage", tmp_path / "a.md"
    with Campaign(path, create=True) as campaign:
        play(campaign, "fight The traitor")
    assert main([command, str(path), *[str(out)] * (command == "export"), "--players"]) == 1
    said = capsys.readouterr()
    assert (said.out, out.exists()) == ("", False) and "No fight has started" in said.err


def test_an_evening_in_the_notation_plays_back(evening, tmp_path):
    export(evening, tmp_path / "a.fight", "--fights", "1-2")
    assert main(["play", str(tmp_path / "copy.ansage"), str(tmp_path / "a.fight")]) == 0
    with Campaign(tmp_path / "copy.ansage") as copy:
        listed = sorted((each.title, each.state) for each in copy.fights())
    assert listed == [("Gate", "ended"), ("Yard", "running")]


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (["--short"], "ends in .md"),
        (["--fights", "3-3"], "None of these fights has been played"),
        (["--fights", "2-9"], "There are no fights 2 to 9"),
    ],
)
def test_what_gives_no_chronicle_is_refused(evening, tmp_path, capsys, arguments, reason):
    assert export(evening, tmp_path / "a.html", *arguments) != 0
    assert reason in capsys.readouterr().err
    assert not (tmp_path / "a.html").exists()
