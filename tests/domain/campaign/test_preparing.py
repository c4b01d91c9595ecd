"""The list of fights, what one fight takes over from another, and deleting."""

import pytest

from ansage import Campaign, play
from ansage.campaign import plans
from ansage.campaign.commands import (
    Delete,
    Restore,
)
from ansage.campaign.fights import evenings
from ansage.campaign.soundness import check
from ansage.history.entries import Begin, Correct, FightIsDeleted
from ansage.rules.joining import Join
from ansage.rules.profile import Profile
from tests.support.files import played

FIGHTS = """
fight Bridge
note They want a toll
add Gordok 12 hp 30 player
add Orc 9 x3 hp 10
add Guide 8 hp 9 side party
set Orc armour 1
Gordok: roll 3
note Too late for a toll
damage Orc 2, Guide 4
add Wolf 7 hp 6 hidden
reveal Wolf
end
fight Cave
"""


@pytest.fixture
def campaign(tmp_path):
    with Campaign(tmp_path / "c.ansage", create=True) as opened:
        played(opened, FIGHTS.strip())
        yield opened


def states(campaign):
    return [(each.number, each.state, each.rounds) for each in campaign.fights()]


def test_a_fight_is_prepared_until_its_first_roll(campaign):
    played(campaign, "party\nadd Rat 1\nsurprise Rat")
    assert states(campaign) == [(1, "ended", 1), (2, "prepared", 0)]
    play(campaign, "Gordok: roll 1")
    assert states(campaign)[1] == (2, "running", 1)


def test_opponents_are_copied_fresh_and_allies_with_their_wounds(campaign):
    bridge = campaign.read_fight(1)
    assert plans.opponents(bridge) == [
        Join(Profile("Orc", 9, 10, armour=1), 3),
        Join(Profile("Wolf", 7, 6, hidden=True)),
    ]
    assert plans.allies(bridge.fight) == [Join(Profile("Guide", 8, 9, wounds=4, side="party"))]
    assert plans.notes(bridge) == {2: "They want a toll"}


def test_a_fight_is_renamed_without_opening_it(campaign):
    campaign.enter(Correct(1, Begin("Toll bridge")), fight=1)
    assert [each.title for each in campaign.fights()] == ["Toll bridge", "Cave"]
    assert campaign.number == 2


def test_deleting_changes_no_number_and_can_be_undone(campaign):
    campaign.enter(Delete(2))
    assert (states(campaign), campaign.number) == ([(1, "ended", 1)], 1)
    with pytest.raises(FightIsDeleted):
        campaign.open_fight(2)
    play(campaign, "fight Tower")
    campaign.enter(Restore(2))
    assert [each.title for each in campaign.fights()] == ["Bridge", "Cave", "Tower"]


def test_a_campaign_whose_fights_are_all_deleted_opens_empty(campaign):
    for number in (1, 2):
        campaign.enter(Delete(number))
    campaign.close()
    assert check(campaign.path).fights == 2
    with Campaign(campaign.path) as reopened:
        assert (reopened.number, reopened.fights(), reopened.last_played) == (0, [], 0)
        assert [each.number for each in reopened.fights(deleted=True)] == [1, 2]
        play(reopened, "fight Anew")
        assert reopened.number == 3


def test_an_evening_goes_on_past_midnight(tmp_path):
    now = []
    with Campaign(tmp_path / "c.ansage", create=True, clock=lambda: now[-1]) as campaign:
        now.append("2026-03-01T09:00:00+00:00")
        played(campaign, "fight A\nfight B\nfight C\nfight D")
        for number, time in ((2, "06T21:00"), (1, "07T01:30"), (3, "13T20:00")):
            now.append(f"2026-03-{time}:00+00:00")
            campaign.open_fight(number)
            play(campaign, "end")
        found = evenings(campaign.fights())
    assert [[each.title for each in evening.fights] for evening in found] == [["B", "A"], ["C"]]
