"""A fight played on another way, which counts for nothing."""

import pytest

from ansage import Campaign, play, show
from ansage.campaign.commands import Delete, Restore
from ansage.campaign.soundness import check, rescue
from ansage.history.entries import Begin, Correct, NoSuchVariation
from tests.support.files import played

FIGHTS = """
fight Bridge
note They want a toll
add Gordok 12 hp 30 player
add Orc 9 x3 hp 10
add Guide 8 hp 9 side party
set Orc armour 1
Gordok: roll 3
damage Orc 2, Guide 4
end
fight Cave
"""


@pytest.fixture
def campaign(tmp_path):
    with Campaign(tmp_path / "c.ansage", create=True) as opened:
        played(opened, FIGHTS.strip())
        yield opened


def test_a_variation_leaves_the_real_fight_as_it_was(campaign, tmp_path):
    campaign.open_fight(1)
    real, listed = show(campaign), campaign.fights()
    campaign.begin_variation(campaign.history.line[6])
    play(campaign, "damage Gordok 30")
    assert (show(campaign)["combatants"]["Gordok"]["hp"], campaign.history.shared_steps) == (0, 7)
    assert (campaign.fights(), campaign.last_played) == (listed, 1)
    campaign.open_fight(1)
    assert show(campaign) == real
    campaign.close()
    assert check(campaign.path).fights == rescue(campaign.path, tmp_path / "r.ansage").fights == 2
    for path in (campaign.path, tmp_path / "r.ansage"):
        with Campaign(path) as reopened:
            assert len(reopened.variations(1)) == 1
            assert reopened.read_fight(1, 1).head.number == 8


def test_a_variation_can_be_thrown_away(campaign):
    campaign.begin_variation(campaign.history.head)
    play(campaign, "note What if")
    campaign.enter(Delete(2, 1))
    assert (campaign.variation, campaign.variations(2)) == (0, [])
    with pytest.raises(NoSuchVariation):
        campaign.open_fight(2, 2)
    campaign.enter(Restore(2, 1))
    assert [each.variation for each in campaign.variations(2)] == [1]


def test_a_variation_from_after_the_end_starts_before_it(campaign):
    for line in ("fight Short", "add Ann 9", "end", "note Over"):
        play(campaign, line)
    campaign.begin_variation(campaign.history.head)
    assert (campaign.history.head.number, campaign.read_fight(campaign.number).head.number) == (
        2,
        4,
    )


@pytest.mark.parametrize(("lines", "kept"), [((), 0), (("note What if", "undo"), 1)])
def test_a_variation_is_kept_on_leaving_if_anything_was_entered(campaign, lines, kept):
    campaign.begin_variation(campaign.history.head)
    for line in lines:
        play(campaign, line)
    campaign.open_fight(2)
    assert (campaign.variation, len(campaign.variations(2))) == (0, kept)


def test_the_real_fight_can_be_renamed_while_a_variation_is_open(campaign):
    campaign.begin_variation(campaign.history.head)
    campaign.begin_variation(campaign.history.head)
    campaign.enter(Correct(1, Begin("Renamed")), fight=campaign.number)
    assert campaign.history.fight.title != "Renamed"
    campaign.open_fight(2)
    assert campaign.history.fight.title == "Renamed"
