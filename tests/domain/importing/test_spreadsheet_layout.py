"""Finding separators, headings and entries."""

import pytest

from ansage import AnsageError
from ansage.importing.spreadsheet import pasted_sheet
from ansage.importing.spreadsheet.entries import profiles
from ansage.importing.spreadsheet.layout import Layout, guess_layout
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


def test_without_headings_there_is_a_guess_and_a_sentence():
    sheet = pasted_sheet("Party\nEydan;16,0;22\nMonster;9,0;30")
    layout, doubt = guess_layout(sheet)
    assert layout == Layout(1, {"name": 0, "base": 1})
    assert "column of names" in doubt and "column of base initiatives" in doubt


def test_one_missing_heading_is_named():
    layout, doubt = guess_layout(pasted_sheet("Name;LP;Tempo\nEydan;22;16"))
    assert layout == Layout(1, {"name": 0, "hp": 1, "base": 2})
    assert doubt.startswith("A column of base initiatives is needed")


def test_rival_headings_are_named_and_the_gm_may_choose():
    sheet = pasted_sheet("Name;INI;Basis\nEydan;26;16\nName;INI;Basis\nWolf;15;14")
    assert "could be “Base initiative”: “INI”, “Basis”" in guess_layout(sheet)[1]
    chosen = Layout(1, {"name": 0, "base": 2})
    assert profiles(sheet, chosen) == [Profile("Eydan", 16), Profile("Wolf", 14)]


@pytest.mark.parametrize("columns", [{"name": 0}, {"name": 0, "base": 5}])
def test_a_layout_needs_a_name_and_a_base(columns):
    with pytest.raises(AnsageError, match="base initiatives is needed"):
        profiles(pasted_sheet("Eydan\t16"), Layout(0, columns))


def test_an_empty_sheet_says_so():
    assert guess_layout(pasted_sheet("")) == (Layout(0, {}), "There are no filled cells.")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Name;INI\n", "no entries"),
        ("Name,INI,LP\nEydan,20,0,22", "row 2: “22” has no heading"),
        ('Name;INI;Notiz\nEydan;16;"Elf\nWolf;14;', "row 2: A quotation mark is not closed"),
        ("sep=;\nName;INI\nEydan;x", "row 3: “x”"),
        ("Name;INI\nEydan;16\nName;INI;Basis\nWolf;1;2", "row 3: Several columns"),
    ],
)
def test_what_would_be_misread_is_refused(text, message):
    with pytest.raises(AnsageError, match=message):
        imported(pasted_sheet(text))
