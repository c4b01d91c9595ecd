"""Sheets as the tables of other games keep them. Nothing in them is misread in silence."""

import pytest

from ansage import AnsageError
from ansage.importing.spreadsheet import pasted_sheet, read_sheet
from ansage.importing.spreadsheet.table import find_tables
from ansage.rules.profile import Profile
from tests.support.sheets import ROSTERS, account, imported


def read(text, *choices):
    return imported(pasted_sheet(text), choices=choices)


def told(text):
    return account(pasted_sheet(text))


@pytest.mark.parametrize("heading", ["Lebenskraft", "LK", "Avg. HP", "Hit Point Maximum", "LE max"])
def test_headings_of_hit_points(heading):
    assert read(f"Name;INI;TP;{heading}\nEber;9;1W6;14") == [Profile("Eber", 9, 14)]


@pytest.mark.parametrize("cell", ["33 (6d8+6)", "6W8+6 (33)", "33 LP", "9/33", "33 [wounded]"])
def test_hit_points_with_more_beside_them(cell):
    text = f"Name;INI;LP\nWight;5;{cell}"
    assert read(text) == [Profile("Wight", 5, 33)]
    assert f"“{cell}” under “Hit points” is read as 33." in told(text)


@pytest.mark.parametrize(("cell", "base"), [("12+1W6", 12), ("9 + W6", 9), ("−1 (9)", -1)])
def test_a_base_with_its_die_or_its_score(cell, base):
    assert read(f"Name;INI\nOrk;{cell}") == [Profile("Ork", base)]


@pytest.mark.parametrize(
    "headings", ["initiative;initiative_bonus", "Init;Init Mod", "INI;INI-Bonus"]
)
def test_beside_a_bonus_the_initiative_may_be_the_roll(headings):
    text = f"Name;{headings}\nAnn;17;2\nBo;4;3"
    [table] = find_tables(pasted_sheet(text))
    assert table.columns("base") == [2] and "Several columns" in table.doubts["base"]
    assert [each.base for each in read(text, ("base", "B"))] == [17, 4]


@pytest.mark.parametrize(
    "text",
    [
        "Name;Initiative;Init Bonus\nAnn;;2",
        "Name;INI;INI-Mod\nAnn;2;-1",
        "Name;Initiative (rolled);Initiative bonus\nAnn;17;2",
    ],
    ids=["not rolled yet", "a penalty", "says so"],
)
def test_where_no_question_is_needed(text):
    assert read(text) == [Profile("Ann", 2)]


def test_a_type_marks_the_players_among_other_kinds():
    found = read("Name;Type;Init\nAnn;Player;3\nName;Type;Init\nRat;beast;2\nImp;;1")
    assert [each.player for each in found] == [True, False, False]


def test_one_table_may_name_the_players_and_the_next_tick_them():
    found = read("Name;INI;Spieler\nAnn;3;Eva\nName;INI;Spieler\nBo;2;x")
    assert [each.player for each in found] == [True, True]


def test_a_chosen_type_column_may_hold_marks():
    assert read("Name;Type;Init\nAnn;x;3", ("player", "Type")) == [Profile("Ann", 3, player=True)]


@pytest.mark.parametrize(
    ("cell", "languages", "is_remarked"),
    [
        *((cell, ("none",), False) for cell in ("-", "—", "--", "None", "keine")),
        ("", (), False),
        ("n/a", (), False),
        ("Sign language, Alte Sprache", ("Sign language", "Alte Sprache"), False),
        ("understands Giant and Orc but can't speak them", ("Giant", "Orc"), True),
        ("versteht Orkisch, kann aber nicht sprechen", ("Orkisch",), True),
        ("Versteht Garethi, spricht es aber nicht", ("Garethi",), True),
        ("Elvish (cannot speak)", ("Elvish",), True),
        ("Draconic; telepathy 60 ft.", ("Draconic",), True),
        ("Elemental (Flame, Stone), Common", ("Elemental", "Common"), True),
        ("Sylvan [dialect; rare", ("Sylvan",), True),
        ("Draconic; Common; 3 more", ("Draconic", "Common"), True),
        ("Orkisch und 2 weitere", ("Orkisch",), True),
        ("Marsh; Common (plus any 1d4 from victims)", ("Marsh", "Common"), True),
        ("Flame, Deep telepathy 60", ("Flame", "Deep"), True),
        ("Goblin.", ("Goblin",), False),
        ("All", ("All",), False),
        ("all languages, telepathy 120 ft.", ("all",), True),
        ("Common plus two other languages", ("Common",), True),
        ("any one language (usually Dwarvish)", ("Dwarvish",), True),
        ("understands the languages it knew in life but doesn't speak", (), True),
    ],
)
def test_languages_in_a_bestiary(cell, languages, is_remarked):
    text = f"Name\tINI\tLanguages\nGuard\t2\t{cell}"
    assert read(text)[0].languages == languages
    assert ("is read as" in told(text)) == is_remarked


def test_armour_side_and_notes():
    text = "Name;INI;Rüstung;RS;Seite;Notizen;Kommentar\nAlrik;9;Leder;2;Verbündeter;mutig;laut"
    assert read(text) == [Profile("Alrik", 9, armour=2, side="party", notes="mutig; laut")]


@pytest.mark.parametrize(
    ("heading", "cells", "reason"),
    [
        ("AC", "15 9", "an armour class is not armour"),
        ("Rüstung (RK)", "15 9", "an armour class is not armour"),
        ("Armor Class", "15 9", "an armour class is not armour"),
        ("Armor", "15 12", "all 10 or more, like an armour class"),
        ("Rüstung", "Leder Kette", "it holds no numbers"),
        ("Seite", "112 S.7", "these look like page numbers"),
    ],
)
def test_what_only_resembles_a_field_is_passed_over_by_name(heading, cells, reason):
    text = "Name;INI;{}\nAnn;1;{}\nBo;2;{}".format(heading, *cells.split())
    assert read(text) == [Profile("Ann", 1), Profile("Bo", 2)]
    assert f"Passed over: “{heading}” ({reason})." in told(text)


def test_long_notes_are_cut_off_and_a_note_alone_is_no_entry():
    text = f"Name;INI;Notiz\nAnn;1;{'x' * 3000}\n;;Beute\nBo;2;"
    assert read(text) == [Profile("Ann", 1, notes="x" * 1999 + "…"), Profile("Bo", 2)]
    assert "cut off after 2000" in told(text) and "no entry: row 3" in told(text)


@pytest.mark.parametrize("heading", ["LP", "RS", "Temp HP"])
def test_a_cell_that_does_not_fit_stops_the_import_in_any_field(heading):
    with pytest.raises(AnsageError, match="row 3: “viel” does not fit"):
        read(f"Name;INI;{heading}\nAnn;1;2\nBo;2;viel")


@pytest.mark.parametrize("heading", ["LP", "RS", "Temp HP", "Alias", "Team", "Notiz"])
def test_so_does_a_name_that_comes_again_with_another_value(heading):
    assert len(read(f"Name;INI;{heading}\nAnn;1;2\nann;1;2")) == 1
    with pytest.raises(AnsageError, match="also in row 2, with other values"):
        read(f"Name;INI;{heading}\nAnn;1;2\nann;1;3")


def test_two_columns_that_compete_for_any_field_are_asked_about():
    [table] = find_tables(pasted_sheet("Name;INI;Side;Side\nAnn;1;ally;enemy"))
    assert list(table.open_questions) == ["side"]


def test_other_columns_go_into_the_notes_with_their_headings():
    text = "Name;INI;Attack;Notes;Loot\nRat;1;bite +2;shy;-"
    [rat] = read(text, ("notes", "attack"), ("notes", "Loot"))
    assert rat.notes == "Attack: bite +2; shy"


def test_a_heading_may_end_in_a_digit():
    [table] = find_tables(pasted_sheet("Creature,Initiative Roll,Attack 2\nRat,12,bite"))
    assert list(table.open_questions) == ["base"]


def test_chosen_headings_are_found_below_a_title_and_in_each_table():
    text = "Helden\nNom;Vitesse\nAnn;3\n\nMonster\nVitesse;Nom\n5;Rat"
    found = read(text, ("name", "Nom"), ("base", "Vitesse"))
    assert found == [Profile("Ann", 3), Profile("Rat", 5)]


def test_worksheets_that_are_not_read_are_named():
    assert "Worksheets passed over" in account(read_sheet(ROSTERS / "worksheets.xlsx"))


@pytest.mark.parametrize("cell", ["keiner", "Keiner.", "niemand", "no one", "ohne", "frei", "SL."])
def test_a_word_for_nobody_is_no_players_name(cell):
    entries = read(f"Name;INI;Spieler\nEydan;16;Anna\nOger;9;{cell}")
    assert [each.player for each in entries] == [True, False]


@pytest.mark.parametrize(
    ("cell", "side"),
    [
        *((cell, "party") for cell in ("Heroes", "PCs", "The Party", "Allies", "Heldinnen")),
        *((cell, "enemies") for cell in ("Villains", "Foes", "Gegner")),
        ("City watch", "City watch"),
    ],
)
def test_the_usual_words_for_the_two_sides(cell, side):
    assert read(f"name,init,team\nBrann,2,{cell}")[0].side == side


@pytest.mark.parametrize("heading", ["temporary_health", "HP (temp)", "Temporäre LP", "THP"])
def test_headings_of_extra_hit_points(heading):
    assert read(f"name,init,max_health,{heading}\nBrann,2,44,5") == [
        Profile("Brann", 2, 44, extra_hp=5)
    ]


@pytest.mark.parametrize(
    "cell",
    ["[[Brann]]", r"[[Heroes/B\|Brann]]", "[Brann](b.md)", "**Brann**", "_Brann_", "**[[Brann]]**"],
)
def test_a_markdown_table_gives_the_text_that_it_shows(cell):
    text = "## Ambush\n\n| **Name** | Init | PC | Notes |\n|---|---|---|---|\n"
    assert read(f"{text}| {cell} | **+2** | * | 2*3*4 a_b_c |") == [
        Profile("Brann", 2, player=True, notes="2*3*4 a_b_c")
    ]


def test_the_report_on_a_bestiary_has_one_line_for_each_cause():
    rows = (f"Beast {n}\t1\t{n + 1} ({n}d8)\tDeep, telepathy {n} ft." for n in range(330))
    _columns, points, languages = told("\n".join(["Name\tINI\tHP\tLanguages", *rows])).split("\n")
    assert points.startswith("rows 2–331: “1 (0d8)” under “Hit points” is read as 1. Likewise: “2")
    assert languages.endswith("“Deep, telepathy 12 ft.” → Deep; ….")
