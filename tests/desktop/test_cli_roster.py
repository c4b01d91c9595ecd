"""`ansage roster`."""

import json

import pytest

from ansage import Campaign
from ansage.rules.profile import Profile
from tests.support.command_line import ansage, as_json
from tests.support.files import saved
from tests.support.sheets import ROSTERS


@pytest.fixture
def campaign(tmp_path):
    return tmp_path / "campaign.ansage"


@pytest.fixture
def csv(tmp_path):
    def csv(text):
        (file := tmp_path / "party.csv").write_text(text, encoding="cp1252")
        return file

    return csv


def importing(*arguments):
    """The roster, and what was said about the import."""
    ran = ansage("roster", *arguments, "--json")
    assert ran.status == 0, ran.err
    return json.loads(ran.out), ran.err


def test_an_import_creates_the_campaign_and_lists_the_roster(campaign):
    listed, _said = importing(campaign, ROSTERS / "party.xlsx")
    assert [entry["notes"] for entry in listed] == ["Elf", None, None]
    assert [dict(list(entry.items())[:5]) for entry in listed] == [
        {"name": "Eydan", "base": 16, "hp": 22, "player": True, "languages": ["Common", "Elfisch"]},
        {"name": "Jörg", "base": 13, "hp": 30, "player": True, "languages": []},
        {"name": "Großer Bär", "base": 9, "hp": None, "player": False, "languages": []},
    ]
    assert as_json("roster", campaign) == listed
    assert ansage("roster", campaign).out.splitlines()[2].split() == ["Jörg", "13", "30", "x"]


def test_importing_again_updates_only_what_the_sheet_has(campaign, csv):
    (eydan, joerg, bear), _said = importing(campaign, ROSTERS / "party.ods")
    again, _said = importing(campaign, csv("Name;INI\nWolf;14\nJörg;+15"))
    assert again[:3] == [eydan, joerg | {"base": 15}, bear]
    assert [each["name"] for each in again[3:]] == ["Wolf"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Name;INI\nWolf;14\nBear;tall", "party.csv, row 3: “tall” does not fit"),
        ("Nom;INI\nWolf;14", "party.csv: A column of names is needed"),
        ("Wolf;14;12", "party.csv: Several columns could be"),
        ("Name;INI\n", "party.csv has no entries"),
        ("Name;INI;Basis\nWolf;20;14", "party.csv: Several columns could be"),
    ],
)
def test_a_refused_import_creates_nothing_and_changes_nothing(campaign, csv, text, message):
    ran = ansage("roster", campaign, csv(text))
    assert (ran.status, ran.out, ran.err[: len(message)]) == (1, "", message)
    assert not campaign.exists()
    Campaign(campaign, create=True).close()
    assert ansage("roster", campaign, csv(text)) == ran
    assert ansage("roster", campaign).out == "The roster is empty.\n"


def test_standard_error_says_what_became_of_each_column_of_each_table(campaign, csv):
    _roster, said = importing(campaign, csv("Name;INI;AC\nAnn;3;12\nINI;Monster\n2+1d6;Rat"))
    assert said.splitlines() == [
        "party.csv, Table from row 2: Columns: “Name” → Name, “INI” → Base initiative.",
        "party.csv, Table from row 2: Passed over: “AC” (an armour class is not armour).",
        "party.csv, Table from row 4: Columns: “INI” → Base initiative, “Monster” → Name.",
        "party.csv, row 4: “2+1d6” under “Base initiative” is read as 2.",
        "party.csv: 2 entries were imported.",
    ]


def test_an_assumed_encoding_is_named_and_another_can_be_chosen(campaign, tmp_path):
    (file := tmp_path / "mac.csv").write_bytes("Name;INI\rJörg;12".encode("macroman"))
    [entry], said = importing(tmp_path / "first.ansage", file)
    assert entry["name"] == "Jšrg" and "Windows-1252" in said and "--encoding" in said
    [entry], said = importing(campaign, file, "--encoding", "MacRoman")
    assert entry["name"] == "Jörg" and "encoding" not in said


def test_columns_are_chosen_by_heading_or_letter(campaign, csv):
    chosen = ["basis=tempo", "notes=Attack", "notizen=E", "armor=AC", "hp="]
    file = csv("Name;Tempo;AC;Attack;Loot;TP;Languages\nRat;2;1;bite;tail;1W6;-")
    [rat], _said = importing(campaign, file, *(f"--column={each}" for each in chosen))
    assert (rat["base"], rat["armour"], rat["hp"], rat["languages"]) == (2, 1, None, ["none"])
    assert rat["notes"] == "Attack: bite; Loot: tail"


def test_bad_rows_are_all_named_and_skipped_only_on_request(campaign, csv):
    file = csv("Name,INI\nGuard,5\nGuard,8\nAnn,\nBo,2,0\nRat,2")
    refused = ansage("roster", campaign, file)
    assert refused.status == 1 and "--skip-bad-rows" in refused.err and not campaign.exists()
    roster, said = importing(campaign, file, "--skip-bad-rows")
    assert [(each["name"], each["base"]) for each in roster] == [("Guard", 5), ("Rat", 2)]
    for cause in ("3: “Guard” is also in", "4: “Ann” has nothing", "5: “0” has no heading"):
        assert cause in said and cause in refused.err


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--column speed=INI", "There is no field “speed”. The fields are name, base"),
        ("--column base", "has no “=”"),
        ("--column base=Tempo", "There is no column “Tempo”. The columns are “Name”, “INI”"),
        ("--column base=Z", "There is no column “Z”"),
        ("--column notes=X", "Give a letter: D, E"),
        ("--column hp=INI --column hp=RS", "Two columns were chosen"),
        ("--column hp=INI --column base=INI", "chosen for two fields"),
        ("--column armour=RS --skip-bad-rows", "“viel” does not fit"),
        ("--encoding klingon", "There is no encoding “klingon”"),
        ("--encoding hex", "There is no encoding “hex”"),
        ("--encoding utf-8", "is not text in utf-8"),
    ],
)
def test_a_wrong_option_is_named(campaign, csv, options, message):
    ran = ansage("roster", campaign, csv("Name;INI;RS;X;X\nBär;7;viel;;"), *options.split())
    assert (ran.status, ran.out) == (1, "") and message in ran.err
    assert not campaign.exists()


def test_another_campaigns_roster_is_taken_as_it_is_even_while_that_is_open(campaign, tmp_path):
    odd = [Profile("#1", 3, side="ally", notes="-"), Profile("Total", 4, languages=("all",))]
    with Campaign(tmp_path / "other.ansage", create=True) as other:
        assert "is empty" in ansage("roster", campaign, other.path).err
        saved(other, *odd)
        before = other.path.read_bytes()
        assert importing(campaign, other.path)[0] == as_json("roster", other.path)
        assert other.path.read_bytes() == before


def test_a_file_that_is_a_campaign_in_name_only_is_refused_as_one(campaign, tmp_path):
    (other := tmp_path / "other.ansage").write_text("Dear diary")
    ran = ansage("roster", campaign, other)
    assert (ran.status, ran.err) == (1, ansage("roster", other).err)


def test_the_roster_shows_the_ability_and_the_dodge_pool_that_columns_give(tmp_path, csv):
    ran = ansage(
        "roster", tmp_path / "new.ansage", csv("Name;INI;Attack;Dodge;Damage\nOrc;9;6;3;2d6")
    )
    assert " ".join(ran.out.split()).endswith("Dodge dice Abilities Orc 9 3 Attack (6 dice · 2d6)")
