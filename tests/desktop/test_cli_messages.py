"""What is quoted in a message can neither steer the terminal nor turn the text around."""

import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ansage import AnsageError, Campaign, explain, play
from tests.support.command_line import ansage

UNSAFE = "\a\b\t\n\r\x1b\x7f\x85\x9b\u2028\u202a\u202d\u202e\u2066\u2067\u2069"
seeded = settings(derandomize=True, database=None, deadline=None, max_examples=15)
unsafe_words = st.builds(
    "x{}{}y".format, st.sampled_from(UNSAFE), st.text(UNSAFE + "ä1", max_size=3)
)


def assert_printable(message):
    assert message
    assert not [each for each in message if each in UNSAFE or unicodedata.category(each) == "Cc"]


@pytest.fixture(scope="module")
def campaign(tmp_path_factory):
    path = tmp_path_factory.mktemp("messages") / "campaign.ansage"
    assert ansage("play", path, "-", stdin="fight Ambush\nadd W\u202eolf 14".encode()).status == 0
    return path


@pytest.mark.parametrize(
    "line",
    ["{} 3", "damage {} 3", "rule {} on", "rule reroll {}", "rule die {}", "add W\u202eolf {}"],
)
@seeded
@given(word=unsafe_words)
def test_a_refused_line(campaign, line, word):
    with Campaign(campaign) as opened, pytest.raises(AnsageError) as raised:
        play(opened, line.format(word))
    assert_printable(explain(raised.value))


def test_a_name_that_is_in_the_fight(campaign):
    ran = ansage("play", campaign, "-", stdin="reveal W\u202eolf".encode())
    assert "W�olf" in ran.err


@pytest.mark.parametrize(
    "command",
    [
        "show {word}",
        "check {word}",
        "play {campaign} {word}",
        "roster {campaign} {word}",
        "export {campaign} {word}",
        "export {campaign} {word}/a.md",
        "show {campaign} {word}",
        "show {campaign} --step {word}",
        "--{word}",
    ],
)
@seeded
@given(word=unsafe_words)
def test_file_names_and_other_arguments(campaign, command, word):
    ran = ansage(*(each.format(campaign=campaign, word=word) for each in command.split()))
    assert ran.status in (1, 2)
    # Wrong usage is answered with the usage first.
    assert_printable(ran.err.removesuffix("\n").rpartition(": error: ")[2])


@pytest.mark.parametrize("rows", ['"{}";"{}"', 'Wolf;"{}"', '"A\u202e";1\n"A\u202e";2'])
@seeded
@given(word=unsafe_words)
def test_cells(campaign, rows, word):
    sheet = campaign.with_name("party\u202e.csv")
    sheet.write_text("Name;INI\n" + rows.format(word, word), encoding="utf-8")
    ran = ansage("roster", campaign, sheet)
    assert ran.err.startswith("party�.csv, row ")
    assert_printable(ran.err.removesuffix("\n"))


def test_the_name_of_a_sound_campaign(tmp_path):
    Campaign(path := tmp_path / "a\u202eb", create=True).close()
    assert ansage("check", path).out.startswith("a�b is sound")
