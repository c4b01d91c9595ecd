import pytest
from msgspec.structs import replace

from ansage import Campaign, play
from ansage.campaign.commands import (
    RedoChange,
    RemoveFromRoster,
    UndoChange,
)
from ansage.rules.joining import Join
from ansage.rules.limits import NameMissing
from ansage.rules.profile import Profile
from tests.support.files import saved


@pytest.fixture
def campaign(path):
    with Campaign(path) as opened:
        yield opened


def test_the_roster_is_kept_by_name_and_outside_a_fights_undo(campaign):
    saved(campaign, Profile("Old Wolf", 9), Profile("Mira", 11), Profile("Typo", 1))
    saved(campaign, Profile("oldwolf", 12, hp=8, wounds=3, hidden=True))
    campaign.enter(RemoveFromRoster(("TYPO",)))
    play(campaign, "undo")
    with Campaign(campaign.path, writable=False) as reopened:
        assert reopened.roster.entries() == [Profile("oldwolf", 12, hp=8), Profile("Mira", 11)]


def test_the_roster_writes_all_or_nothing_and_nothing_needless(campaign):
    mira = Profile("Mira", 11)
    saved(campaign, mira)
    before = campaign.path.read_bytes()
    with pytest.raises(NameMissing):
        saved(campaign, Profile("Sila", 17), Profile("", 1))
    saved(campaign, replace(mira, base=3), mira)
    campaign.enter(RemoveFromRoster(("Nobody",)))
    assert campaign.path.read_bytes() == before


def test_joining_copies_the_values_of_the_roster(campaign):
    saved(campaign, Profile("Mira", 11))
    campaign.enter(Join(campaign.roster.entries()[0], None))
    saved(campaign, Profile("Mira", 20))
    assert list(campaign.read_fight(2).fight.cast)[-1].profile.base == 11


def test_a_change_is_undone_and_redone_after_a_restart(campaign):
    saved(campaign, Profile("Mira", 11))
    saved(campaign, Profile("Mira", 12), Profile("Wolf", 9))
    campaign.close()
    for entry, bases in ((UndoChange(), [11]), (UndoChange(), []), (RedoChange(), [11])):
        with Campaign(campaign.path) as reopened:
            reopened.enter(entry)
            assert [each.base for each in reopened.roster.entries()] == bases
