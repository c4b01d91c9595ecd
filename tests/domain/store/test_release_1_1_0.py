"""A campaign that release 1.1.0 wrote, beside what that release made of it."""

import json
import shutil
from operator import itemgetter

import pytest

from ansage import Campaign, play, show
from ansage.campaign.commands import Restore
from ansage.campaign.soundness import check
from tests.domain.store.formats import holds
from tests.support.command_line import ansage
from tests.support.files import FIXTURES, played

RELEASE = FIXTURES.with_name("release-1.1.0")
PRINTED = json.loads((RELEASE / "printed.json").read_bytes())
PARTY = json.loads((RELEASE / "party.json").read_bytes())
BY_NAME = itemgetter("name")


@pytest.fixture(params=["as it was", "upgraded"])
def old(request, tmp_path):
    path = shutil.copyfile(RELEASE / "campaign.ansage", tmp_path / "old.ansage")
    if request.param == "upgraded":
        with Campaign(path) as campaign:
            played(campaign, "note Years later\nundo")
    return path


def party(campaign):
    return [
        {
            "name": each.hero.name,
            "retired": each.is_retired,
            "left": each.hero.hp,
            **{
                field: getattr(each.hero.profile, field)
                for field in ("base", "hp", "armour", "notes")
            },
            "languages": list(each.hero.profile.languages),
            "conditions": [[c.text, c.damage, c.secret] for c in each.hero.conditions],
        }
        for each in campaign.party.members()
    ]


def test_its_party_is_the_same(old):
    before = old.read_bytes()
    with Campaign(old) as campaign:
        assert sorted(party(campaign), key=BY_NAME) == sorted(PARTY, key=BY_NAME)
    assert old.read_bytes() == before


@pytest.mark.parametrize("command", [each for each in PRINTED if "--fight 2" not in each])
def test_its_json_is_the_same(old, command):
    name, *options = command.split()
    status, out, _complaint = ansage(name, old, *options, "--json")
    assert status == 0 and holds(json.loads(out), PRINTED[command])


def test_its_prepared_fight_has_the_heroes_as_they_stand_and_all_that_was_entered(old):
    released = PRINTED["show --fight 2"]["combatants"]
    with Campaign(old) as campaign:
        campaign.open_fight(2)
        today = show(campaign)["combatants"]
    assert list(today) == list(released) and holds(today["Hound 1"], released["Hound 1"])
    assert (released["Ada"]["hp"], today["Ada"]["hp"], today["Ada"]["armour"]) == (18, 13, 1)


def test_it_plays_on_with_its_party_and_its_d10(old):
    with Campaign(old, throw=lambda sides: sides) as campaign:
        played(campaign, "fight Years later\nparty\nadd Orc 1\nroll")
        present = show(campaign)["combatants"]
        assert present.pop("Orc")["rolled"] == 11
        assert {name: each["hp"] for name, each in present.items()} == {
            each["name"]: each["left"] for each in PARTY if not each["retired"]
        }
        play(campaign, "end")
        campaign.enter(Restore(4))
        assert [each.number for each in campaign.fights()] == [1, 2, 3, 4, 5, 6, 7, 8]
    assert check(old).fights == 8


def test_a_name_given_in_a_deleted_fight_makes_no_second_hero():
    with Campaign(RELEASE / "renamed-in-a-deleted-fight.ansage", writable=False) as campaign:
        found = [(e["left"], e["retired"]) for e in party(campaign) if e["name"] == "Nbx"]
    assert found == [(17, True)]
