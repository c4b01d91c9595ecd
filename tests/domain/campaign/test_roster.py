import pytest
from msgspec.structs import replace

from ansage import Campaign, play
from ansage.rules.joining import Join
from ansage.rules.limits import NameMissing
from ansage.rules.profile import Profile


@pytest.fixture
def campaign(path):
    with Campaign(path) as opened:
        yield opened


def test_the_roster_is_kept_by_name_and_outside_undo(campaign):
    campaign.roster.save([Profile("Old Wolf", 9), Profile("Mira", 11), Profile("Typo", 1)])
    campaign.roster.save([Profile("oldwolf", 12, hp=8, wounds=3, hidden=True)])
    campaign.roster.remove("TYPO")
    play(campaign, "undo")
    with Campaign(campaign.path, writable=False) as reopened:
        assert reopened.roster.entries() == [Profile("oldwolf", 12, hp=8), Profile("Mira", 11)]


def test_the_roster_writes_all_or_nothing_and_nothing_needless(campaign):
    mira = Profile("Mira", 11)
    campaign.roster.save([mira])
    before = campaign.path.read_bytes()
    with pytest.raises(NameMissing):
        campaign.roster.save([Profile("Sila", 17), Profile("", 1)])
    campaign.roster.save([replace(mira, base=3), mira])
    campaign.roster.remove("Nobody")
    assert campaign.path.read_bytes() == before


def test_joining_copies_the_values_of_the_roster(campaign):
    campaign.roster.save([Profile("Mira", 11)])
    campaign.enter(Join(campaign.roster.entries()[0], None))
    campaign.roster.save([Profile("Mira", 20)])
    assert list(campaign.read_fight(2).fight.cast)[-1].profile.base == 11
