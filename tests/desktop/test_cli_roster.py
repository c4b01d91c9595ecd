"""`ansage roster`."""

import pytest

from ansage import Campaign
from tests.support.command_line import ansage, as_json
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


def test_an_import_creates_the_campaign_and_lists_the_roster(campaign):
    listed = as_json("roster", campaign, ROSTERS / "party.xlsx")
    assert [entry["notes"] for entry in listed] == ["Elf", None, None]
    assert [dict(list(entry.items())[:5]) for entry in listed] == [
        {"name": "Eydan", "base": 16, "hp": 22, "player": True, "languages": ["Common", "Elfisch"]},
        {"name": "Jörg", "base": 13, "hp": 30, "player": True, "languages": []},
        {"name": "Großer Bär", "base": 9, "hp": None, "player": False, "languages": []},
    ]
    assert as_json("roster", campaign) == listed
    assert ansage("roster", campaign).out.splitlines()[2].split() == ["Jörg", "13", "30", "x"]


def test_importing_again_updates_only_what_the_sheet_has(campaign, csv):
    eydan, joerg, bear = as_json("roster", campaign, ROSTERS / "party.ods")
    again = as_json("roster", campaign, csv("Name;INI\nWolf;14\nJörg;+15"))
    assert again[:3] == [eydan, joerg | {"base": 15}, bear]
    assert [each["name"] for each in again[3:]] == ["Wolf"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Name;INI\nWolf;14\nBär;groß", "party.csv, row 3: “groß” does not fit"),
        ("Wolf;14", "party.csv: A column of names is needed"),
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
