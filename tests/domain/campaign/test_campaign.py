import random

import pytest

from ansage import Campaign, play
from ansage.campaign.soundness import check
from ansage.history.entries import Begin, NoFight, NoSuchFight
from ansage.rules.values import Refusal
from tests.support.files import made, memory, played, stored
from tests.support.random_play import play_randomly


@pytest.fixture
def campaign(path):
    with Campaign(path) as opened:
        yield opened


def listing(campaign):
    return [(f.number, f.title, f.round, f.is_under_way, f.has_ended) for f in campaign.fights()]


@pytest.mark.parametrize("seed", range(4))
def test_reopened_equals_live(tmp_path, seed):
    path, dice = tmp_path / "c.ansage", random.Random(seed)
    with Campaign(path, create=True, throw=lambda sides: dice.randint(1, sides)) as live:
        live.enter(Begin("Random"))
        for count, _entry in enumerate(play_randomly(live, seed, 120), 1):
            if count % 20 == 0:
                assert stored(path) == memory(live)
                assert live.fights()[0].round == live.history.fight.round
        played(live, "undo")
        assert stored(path) == memory(live)
    assert check(path).steps == len(memory(live)[-1])


def test_a_new_campaign_is_empty(tmp_path):
    with Campaign(tmp_path / "c.ansage", create=True) as campaign:
        assert (campaign.fights(), campaign.roster.entries(), campaign.party.members()) == (
            [],
            [],
            [],
        )
        with pytest.raises(NoFight):
            campaign.open_fight(1)
    assert check(campaign.path) == (0, 0, 0)


def test_a_refusal_and_a_plan_write_nothing(campaign):
    before = campaign.path.read_bytes(), memory(campaign)
    campaign.plan(Begin("Only planned"))
    with pytest.raises(Refusal):
        play(campaign, "Eydan: done")
    assert (campaign.path.read_bytes(), memory(campaign)) == before


def test_the_list_follows_play_undo_and_corrections(campaign):
    assert listing(campaign) == [(1, "Bridge", 1, True, True), (2, "Cave", 1, False, False)]
    played(campaign, "roll\npass\npass\ndone\ndone\ncorrect 1 fight Grotto")
    assert listing(campaign)[1] == (2, "Grotto", 2, True, False)
    played(campaign, "undo\nundo")
    assert listing(campaign)[1] == (2, "Cave", 1, True, False)


def test_a_paused_fight_resumes_with_its_redo_and_is_where_one_left_off(path):
    with Campaign(path) as campaign:
        play(campaign, "undo")
        paused = memory(campaign)
        campaign.open_fight(1)
    with Campaign(path) as campaign:
        assert (campaign.number, campaign.newest) == (1, 2)
        campaign.open_fight(2)
        assert memory(campaign) == paused
        assert "It is dark" in play(campaign, "redo")
        for number in (0, 3):
            with pytest.raises(NoSuchFight):
                campaign.open_fight(number)


def test_a_new_fight_inherits_the_house_rules_of_the_newest(campaign):
    play(campaign, "rule die 2d6")
    campaign.open_fight(1)
    play(campaign, "fight Third")
    assert (campaign.number, campaign.history.fight.rules.die) == (3, "2d6")
    assert campaign.read_fight(1).fight.rules.die == "d10"


def test_many_fights_are_listed_in_order_without_loading_one(tmp_path):
    titles = [f"No. {number}" for number in range(1, 31)]
    path = made(tmp_path / "c.ansage", "\n".join(f"fight {title}" for title in titles))
    with Campaign(path) as campaign:
        statements = []
        campaign._store._copy.connection.set_trace_callback(statements.append)
        assert [each.title for each in campaign.fights()] == titles
        assert statements and not any("fight-" in each for each in statements)
        assert campaign.read_fight(10).fight.title == "No. 10"
    assert check(path).fights == 30
