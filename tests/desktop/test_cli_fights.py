from datetime import date

import pytest

from ansage import Campaign
from ansage.campaign.commands import (
    Delete,
)
from tests.support.command_line import ansage, as_json

FIGHTS = b"fight Bridge\nadd Ann 9 hp 9 player\nAnn: roll 1\nend\nfight Cave\nfight Tower\n"


@pytest.fixture
def campaign(tmp_path):
    assert ansage("play", tmp_path / "c.ansage", "-", stdin=FIGHTS).status == 0
    return tmp_path / "c.ansage"


def test_play_goes_into_the_fight_named_and_the_list_follows(campaign):
    assert ansage("play", campaign, "-", "--fight", 2, stdin=b"party\nAnn: roll 2\n").status == 0
    today = date.today().isoformat()
    assert as_json("fights", campaign) == [
        {"number": 1, "title": "Bridge", "state": "ended", "rounds": 1, "date": today},
        {"number": 2, "title": "Cave", "state": "running", "rounds": 1, "date": today},
        {"number": 3, "title": "Tower", "state": "prepared", "rounds": 0, "date": today},
    ]


def test_a_deleted_fight_is_neither_listed_nor_played(campaign):
    with Campaign(campaign) as opened:
        opened.enter(Delete(2))
    rows = [line.split()[:4] for line in ansage("fights", campaign).out.splitlines()]
    assert rows[1:] == [["1", "Bridge", "Ended", "1"], ["3", "Tower", "Prepared", "0"]]
    for number, cause in ((2, "deleted"), (4, "There is no fight 4.")):
        ran = ansage("play", campaign, "-", "--fight", number, stdin=b"add Rat 1\n")
        assert ran.status == 1 and cause in ran.err
