"""What a cell may hold, and what importing does to entries that are already there."""

import pytest

from ansage import AnsageError
from ansage.importing.spreadsheet import pasted_sheet
from ansage.rules.profile import Profile
from tests.support.sheets import imported


def read(text, known=()):
    return imported(pasted_sheet(text), known)


def refusal(text):
    with pytest.raises(AnsageError) as raised:
        read(text)
    return str(raised.value)


@pytest.mark.parametrize(
    ("cell", "base"),
    [("+13", 13), ("20,0", 20), ("20.00", 20), ("−2", -2), ("'+3", 3), (" 7 ", 7), ("1,6E+01", 16)],
)
def test_numbers_as_people_write_them(cell, base):
    assert read(f"Name;INI\nEydan;{cell}") == [Profile("Eydan", base)]


@pytest.mark.parametrize("cell", ["12,5", "1.000", "1W6+2", "NaN", "#REF!", "13. Mai", "1.65E+01"])
def test_a_bad_number_is_named_with_its_row_and_value(cell):
    message = refusal(f"Party\n\nName;INI\nEydan;16\n\nWolf;{cell}")
    assert f"row 6: “{cell}” does not fit under “Base initiative”" in message


@pytest.mark.parametrize(
    ("row", "reason"),
    [
        (";12;3", "The name is missing"),
        ("Wolf;;3", "“Wolf” has nothing under “Base initiative”"),
        ("Wolf", "“Wolf” has nothing under “Base initiative”"),
        ("Wolf;12;0", "“0” does not fit under “Hit points”. 0 is out of range"),
        ("Wo\x07lf;12;3", "“Wo�lf” does not fit under “Name”"),
    ],
)
def test_other_bad_cells(row, reason):
    assert f"row 3: {reason}" in refusal(f"Name;INI;LP\nEydan;16;22\n{row}")


@pytest.mark.parametrize("cell", ["", "-", "–", "n/a"])
def test_hit_points_may_be_left_open(cell):
    assert read(f"Name;INI;LP\nWolf;14;{cell}")[0].hp is None


@pytest.mark.parametrize(
    "pair",
    ["x/", "Ja/Nein", "yes/no", "1/0", "SC/NSC", "PC/npc", "WAHR/FALSCH", "✔/–", "Anna/SL", "Ben/"],
)
def test_the_player_column(pair):
    rows = "Name;INI;Spieler\nEydan;16;{}\nWolf;14;{}".format(*pair.split("/"))
    assert [each.player for each in read(rows)] == [True, False]


@pytest.mark.parametrize("cell", ["vielleicht", "?", "7"])
def test_among_marks_another_word_is_not_taken_for_a_players_name(cell):
    assert f"row 3: “{cell}”" in refusal(f"Name;INI;Spieler\nEydan;16;ja\nWolf;14;{cell}")


@pytest.mark.parametrize(("kinds", "player"), [(("SC", "NSC"), True), (("Elf", "Tier"), False)])
def test_a_type_column_counts_only_if_it_tells_players_from_others(kinds, player):
    rows = "Name;INI;Typ\nEydan;16;{}\nWolf;14;{}".format(*kinds)
    assert [each.player for each in read(rows)] == [player, False]


@pytest.mark.parametrize("between", [", ", ";", " / ", " und ", "\n"])
def test_languages(between):
    [eydan] = read(f'Name\tINI\tSprachen\nEydan\t16\t"Gemeinsprache{between}Altes Elfisch"')
    assert eydan.languages == ("Common", "Altes Elfisch")


def test_an_absent_column_keeps_the_known_value_and_an_empty_cell_clears_it():
    known = [Profile("Eydan", 16, 22, player=True, languages=("Elvish",))]
    assert read("Name;INI\neydan;17", known) == [Profile("eydan", 17, 22, True, False, ("Elvish",))]
    assert read("Name;INI;LP;SC;Sprachen\nEydan;17;;;", known) == [Profile("Eydan", 17)]


def test_a_name_may_repeat_only_with_the_same_values():
    assert read("Name;INI\nWolf;14\nWOLF;+14") == [Profile("Wolf", 14)]
    assert "row 4: “wolf” is also in row 2" in refusal("Name;INI\nWolf;14\nBär;9\nwolf;15")
