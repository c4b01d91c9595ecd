"""What the players call each, so that no name and no number betrays anybody."""

import pytest

from ansage.exporting.as_text import board_text
from ansage.views.board import board
from tests.support.handouts import outputs
from tests.support.table import Table

ADA, START = "add Ada 10 hp 20 player\n", "\nAda: roll 5\n"


def seen(table):
    return list(table.show(players=True)["combatants"])[1:]


@pytest.mark.parametrize(
    ("lines", "names"),
    [
        ("add Ghoul 5 x2\nhide Ghoul1", ["Ghoul"]),
        ("add Ghoul 5 x3\nhide Ghoul2", ["Ghoul 1", "Ghoul 2"]),
        ("add Ghoul 5 x3\nleave Ghoul1", ["Ghoul 1", "Ghoul 2"]),
        ("add Vampire 5 alias Count\nadd Vampire 5", ["Count", "Vampire"]),
        ("add Ghoul 5 x2\nadd Bo 3 player\nsurprise Bo\nhide Ghoul1", ["Ghoul", "Bo"]),
        ("add Scout 5\nleave Scout", []),
    ],
)
def test_numbers_have_no_gap_for_anybody_never_seen(lines, names):
    assert seen(Table(ADA + lines + START)) == names


def test_a_number_once_given_is_kept():
    table = Table(ADA + "add Ghoul 5 x3\nhide Ghoul1" + START + "reveal Ghoul1")
    called = board(table.history).players_names
    assert [called[table.id_of(f"Ghoul {n}")] for n in (1, 2, 3)] == [
        "Ghoul 3",
        "Ghoul 1",
        "Ghoul 2",
    ]


def test_the_gm_sees_what_the_players_call_each():
    table = Table(ADA + "add Ghoul 5 x2\nhide Ghoul1" + START)
    assert "Ghoul 2 (to players: Ghoul)" in "\n".join(board_text(board(table.history)))


def test_an_alias_comes_without_the_name_of_its_side():
    table = Table(ADA + "add Killer 5 alias Merchant side Assassins" + START)
    assert seen(table) == ["Merchant"]
    assert not [form for form, text in outputs(table).items() if "Assassins" in text]
