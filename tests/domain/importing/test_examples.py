"""The campaign that shows what Ansage does."""

from ansage import Campaign, play
from ansage.importing.script import create_example
from ansage.rules.values import Phase
from tests.support.table import example, summary


def points(campaign):
    return {each.profile.name: each.profile.hp for each in campaign.party.heroes()}


def test_it_opens_on_the_book_and_its_heroes_keep_their_hit_points(tmp_path):
    create_example(tmp_path / "example.ansage").close()
    with Campaign(tmp_path / "example.ansage") as campaign:
        assert (campaign.number, campaign.history.fight.phase) == (1, Phase.ACTING)
        for line in ("done", "done", "end"):
            assert points(campaign) == {"Gordok": 30, "Eydan": 22, "Mira": 16, "Sila": 20}
            play(campaign, line)
        assert None not in points(campaign).values()


def test_the_fireball_of_the_evening_is_mira_s():
    moments = [each.text for each in summary(example("evening")).moments]
    assert "Mira’s Fireball deals 21 to Gobblin 4–6 and fells Gobblin 4 and 5." in moments
