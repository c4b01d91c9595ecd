"""`ansage play`, from files and from standard input."""

import os
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import ansage_resources
from ansage import Campaign
from ansage.importing.script import lines_of
from ansage.importing.user_files import LARGEST
from tests.support.command_line import ANSAGE, ansage, as_json


@pytest.fixture
def campaign(tmp_path):
    return tmp_path / "campaign.ansage"


@pytest.fixture(params=["file", "stdin"])
def play(request, campaign, tmp_path):
    def play(content):
        if request.param == "stdin":
            return ansage("play", campaign, "-", stdin=content)
        play.source.write_bytes(content)
        return ansage("play", campaign, play.source)

    play.source = "-" if request.param == "stdin" else tmp_path / "lines.fight"
    return play


def play_example(campaign, name):
    file = ansage_resources.path("examples", "en", f"{name}.fight")
    ran = subprocess.run([*ANSAGE, "play", campaign, file], capture_output=True, check=True)
    assert (len(ran.stdout.splitlines()), ran.stderr) == (len(lines_of(name)), b"")
    return as_json("show", campaign)


def test_the_book(campaign):
    board = play_example(campaign, "book")
    assert (board["round"], board["phase"], board["step"]) == (2, "initiative", 16)


def test_the_evening(campaign):
    board = play_example(campaign, "evening")
    up = {
        name: combatant["hp"]
        for name, combatant in board["combatants"].items()
        if combatant["state"] == "up"
    }
    assert up == {"Gordok": 9, "Eydan": 17, "Mira": 13, "Sila": 20, "Bertram": 18, "Chief": 6}
    assert board["phase"] == "ended"


def test_each_line_is_saved_and_answered_before_the_next_is_sent(campaign):
    buffered = {name: value for name, value in os.environ.items() if name != "PYTHONUNBUFFERED"}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
    command = [*ANSAGE, "play", campaign, "-"]
    with ThreadPoolExecutor() as reader, subprocess.Popen(command, env=buffered, **pipes) as child:
        for step, line in enumerate(["fight Ambush\n", "\n# soon\nadd Jörg 13\r\n"], 1):
            child.stdin.write(line.encode())
            try:
                answer = reader.submit(child.stdout.readline).result(timeout=60)
            except TimeoutError:
                child.kill()
                raise
            assert answer.startswith(b"%d. " % step)
            assert as_json("show", campaign)["step"] == step
        assert "Jörg" in answer.decode()
        assert child.communicate()[0] == b""
    assert child.returncode == 0


@pytest.mark.parametrize(
    ("encoding", "end"),
    [
        ("utf-8", "\n"),
        ("utf-8-sig", "\r\n"),
        ("cp1252", "\r\n"),
        ("utf-16", "\r\n"),
        ("cp1252", "\r"),
    ],
)
def test_a_refusal_names_its_line_and_keeps_what_came_before(play, campaign, encoding, end):
    lines = ["fight Ambush", "", " # a\x0cb", "\tadd  Bär\u00a09 ", "damage Wolf 3", "add Wolf 14"]
    ran = play(end.join(lines).encode(encoding))
    assert (ran.status, len(ran.out.splitlines())) == (1, 2)
    assert ran.err.startswith(f"{play.source}:5: Nobody here is called “Wolf”")
    assert list(as_json("show", campaign)["combatants"]) == ["Bär"]


@pytest.mark.parametrize("title", ["Ü", "× … €", "龍の戦い"])
def test_short_utf_8_is_not_taken_for_windows_1252(play, campaign, title):
    assert play(f"fight {title}".encode()).status == 0
    assert as_json("show", campaign)["fight"] == title


def test_files_joined_together(play, campaign):
    assert (
        play("fight Ambush\n".encode("utf-8-sig") + "add Wolf 14".encode("utf-8-sig")).status == 0
    )
    assert as_json("show", campaign)["step"] == 2


@pytest.mark.parametrize("line", ["note " + "x" * 10_000, "# " + "€" * 99_999], ids=["note", "#"])
def test_an_overlong_line_is_refused_whole(play, line):
    ran = play(f"fight Ambush\n{line}\n".encode())
    assert ran.err == f"{play.source}:2: A line can hold 10000 characters at most.\n"


def test_the_longest_line_is_read_as_one(play):
    ran = play(f"#{'🐉' * 9_999}\r\nundo".encode())
    assert ran.err.startswith(f"{play.source}:2: ")


def test_a_refusal_that_can_be_overruled_says_how(play):
    ran = play(b"fight Ambush\nadd Wolf 14\nroll 13")
    assert "A ! at the start" in ran.err
    assert play(b"! roll 13").status == 0


@pytest.mark.parametrize(
    ("content", "cause"),
    [(None, "There is no file"), (b"\0\1\2", "is not text"), (b"\n" * (LARGEST + 1), "10 MB")],
    ids=["missing", "binary", "huge"],
)
def test_an_unusable_file_creates_no_campaign(campaign, tmp_path, content, cause):
    file = tmp_path / "lines.fight"
    if content:
        file.write_bytes(content)
    ran = ansage("play", campaign, file)
    assert (ran.status, cause in ran.err, campaign.exists()) == (1, True, False)


@pytest.mark.parametrize("content", [b"damage Orc 3", b"# Tonight\n\nfihgt", b"x" * 100_000])
def test_a_refused_first_line_leaves_no_campaign(play, campaign, content):
    assert play(content)[0] == 1
    assert set(campaign.parent.iterdir()) <= {play.source}


def test_a_refusal_removes_no_campaign_that_was_there(play, campaign):
    assert play(b"")[0] == 0
    assert play(b"fihgt")[0] == 1 and campaign.exists()


def test_lines_go_to_the_newest_fight_wherever_the_gm_left_off(campaign):
    ansage("play", campaign, "-", stdin=b"fight First\nfight Second")
    with Campaign(campaign) as opened:
        opened.open_fight(1)
    ansage("play", campaign, "-", stdin=b"add Wolf 14")
    assert [as_json("show", campaign, "--fight", n)["step"] for n in (1, 2)] == [1, 2]


def test_a_second_writer_is_told_so(campaign):
    with Campaign(campaign, create=True):
        ran = ansage("play", campaign, "-", stdin=b"fight Ambush")
    assert (ran.status, "open in another Ansage" in ran.err) == (1, True)


@settings(derandomize=True, database=None, deadline=None, max_examples=40)
@given(st.sampled_from([b"", b"\xff\xfe", b"\xef\xbb\xbf", b"fight "]), st.binary(max_size=20))
def test_any_input_is_played_or_refused_in_one_line(tmp_path_factory, start, rest):
    campaign = tmp_path_factory.getbasetemp() / "any-input.ansage"
    ran = ansage("play", campaign, "-", stdin=start + rest)
    assert (ran.status, ran.err[:2], ran.err.count("\n")) in [(0, "", 0), (1, "-:", 1)]


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize("name", ["OTTO", "MZ", "BMö"])
def test_a_line_that_starts_like_a_binary_file_is_text(play, campaign, encoding, name):
    assert play(f"fight Ambush\nadd {name} 9".encode()).status == 0
    assert play(f"{name}: roll 3\r\n".encode(encoding)).status == 0
    assert as_json("show", campaign)["combatants"][name]["rolled"] == 12


def test_the_end_of_file_mark_of_dos_is_passed_over(play, campaign):
    assert play("fight Höhle\r\n\x1a".encode()).status == 0
    assert as_json("show", campaign)["fight"] == "Höhle"


def test_windows_1252_that_looks_like_utf_8_up_to_its_last_letter(play, campaign):
    assert play("fight Fuß… im Café\n".encode("cp1252")).status == 0
    assert as_json("show", campaign)["fight"] == "Fuß… im Café"
