"""Finding separators, headings and entries."""

import pytest

from ansage import AnsageError
from ansage.importing.spreadsheet import pasted_sheet
from ansage.importing.spreadsheet.table import find_tables
from ansage.rules.profile import Profile
from tests.support.sheets import imported

PARTY = [Profile("Eydan", 16, 22), Profile("Großer Bär", 9, 30)]
FORMS = {
    "commas": "name,base,hp\nEydan,16,22\nGroßer Bär,9,30\n",
    "decimal commas": "Name;Basis;LP\r\nEydan;16,0;22,0\r\nGroßer Bär;9,0;30,0\r\n",
    "pasted": "HEALTH\tInitiative\tCharacter\n22\t16\tEydan\n30\t9\tGroßer Bär",
    "old Mac": "Name;INI;LP\rEydan;16;22\rGroßer Bär;9;30\r",
    "hint": "sep=:\nName:INI:LP\nEydan:16:22\nGroßer Bär:9:30",
    "title": "Helden, Monster, Schurken\n\n;Name;INI;LP\n;Eydan;16;22\n;;;\n;Großer Bär;9;30\n;;;",
    "padded": 'Name , "INI", LP\n Eydan , 16, 22\n"Großer\u00a0Bär\u200b" , 9 , 30',
    "extra": 'Nr;Name;Volk;Ini-Basis;Lebenspunkte:\n1;Eydan;"a;\nb";16;22\n2;Großer Bär;;9;30',
    "maximum": "Name;INI (Basis);LP;LP (max.);TP\nEydan;16;3;22;1W6\nGroßer Bär;9;4;30;2W6",
    "total": "Name;INI;LP\nEydan;16;22\nGroßer Bär;9;30\nSumme;25;52",
    "total in front": "Nr;Name;INI;LP\n1;Eydan;16;22\n2;Großer Bär;9;30\nTotal;;25;52",
    "remarks": "# May\nName,INI,LP\nEydan,16,22\n# new, and big, and brown, too\nGroßer Bär,9,30",
    "markdown": "| Name | INI | LP |\n|---|--:|--|\n| Eydan | 16 | 22 |\n| Großer Bär | 9 | 30 |",
    "two tables": "Name;INI;LP\nEydan;16;22\n\nMonster\nHP;Creature;Base\n30;Großer Bär;9",
    "spare rows": "Name;INI;LP;SC\nEydan;16;22;FALSE\nGroßer Bär;9;30;FALSE\n;;;FALSE",
    "twin columns": "Name;INI;Basis;LP\nEydan;16;16;22\nGroßer Bär;9;9;30",
    "formatted to the end": "Name;INI;LP\nEydan;16;22\nGroßer Bär;9;30\n" + ";;\n" * 300_000,
}


@pytest.mark.parametrize("form", FORMS)
def test_ordinary_forms_give_the_same_party(form):
    assert imported(pasted_sheet(FORMS[form])) == PARTY


def test_without_headings_there_is_a_guess_and_a_question():
    [table] = find_tables(pasted_sheet("Party\nEydan;16,0;22\nMonster;9,0;30"))
    assert (table.first_row, table.fields) == (1, {0: "name", 1: "base"})
    assert table.doubts == {
        "base": "Several columns could be “Base initiative”: Column B, Column C."
    }


def test_without_headings_a_single_column_of_numbers_is_the_base():
    assert imported(pasted_sheet("Ann, -2\nBo, 4")) == [Profile("Ann", -2), Profile("Bo", 4)]


def test_unknown_headings_are_both_asked_for():
    [table] = find_tables(pasted_sheet("Nom;Vitesse\nEydan;16"))
    assert "column of names" in table.doubts["name"]
    assert "column of base initiatives" in table.doubts["base"]


def test_one_missing_heading_is_named():
    [table] = find_tables(pasted_sheet("Name;LP;Tempo\nEydan;22;16"))
    assert (table.first_row, table.fields) == (1, {0: "name", 1: "hp", 2: "base"})
    [doubt] = table.doubts.values()
    assert doubt.startswith("A column of base initiatives is needed")


def test_rival_headings_are_named_and_the_gm_may_choose():
    sheet = pasted_sheet("Name;INI;Basis\nEydan;26;16\nName;INI;Basis\nWolf;15;14")
    assert "could be “Base initiative”: “INI”, “Basis”" in find_tables(sheet)[0].doubts["base"]
    chosen = imported(sheet, choices=[("base", "Basis")])
    assert chosen == [Profile("Eydan", 16), Profile("Wolf", 14)]


def test_a_table_needs_a_name_and_a_base():
    with pytest.raises(AnsageError, match="base initiatives is needed"):
        imported(pasted_sheet("Eydan\t16"), choices=[("base", "")])


def test_an_empty_sheet_says_so():
    with pytest.raises(AnsageError, match="has no filled cells"):
        find_tables(pasted_sheet(""))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Name,INI,LP\nEydan,20,0,22", "row 2: “22” has no heading"),
        ('Name;INI;Notiz\nEydan;16;"Elf\nWolf;14;', "row 2: A quotation mark is not closed"),
        ("sep=;\nName;INI\nEydan;x", "row 3: “x”"),
        ("Name;INI\nEydan;16\nName;INI;Basis\nWolf;1;2", "row 4: Several columns"),
    ],
)
def test_what_would_be_misread_is_refused(text, message):
    with pytest.raises(AnsageError, match=message):
        imported(pasted_sheet(text))
