"""What release 1.0.0 stored and printed. It wrote these fixtures: never make them again."""

import inspect
import json
import shutil
from pathlib import Path

import pytest

import ansage as package
from ansage.campaign.commands import ChooseHouseRule
from tests.support.command_line import ansage, as_json

RELEASE = Path(__file__).parents[1] / "fixtures" / "release-1.0.0"
PRINTED = json.loads((RELEASE / "printed.json").read_bytes())

for step in PRINTED["log --fight 1 --players"]:
    for event in (each for each in step["events"] if each.get("language") == "Squeak"):
        # The one change, which the changelog names: no hero speaks this.
        event.update(language=None, understood_by=[], may_react=[])


def cut_to(printed, promised, *, without=()):
    """Later versions may add keys, so only the release's are compared."""
    if isinstance(printed, dict) and isinstance(promised, dict):
        names = [key for key in printed if key in promised or key[0].isupper()]
        return {
            key: promised[key]
            if key in without
            else cut_to(printed[key], promised.get(key), without=without)
            for key in names
        }
    if isinstance(printed, list) and isinstance(promised, list) and len(printed) == len(promised):
        return [cut_to(*pair, without=without) for pair in zip(printed, promised, strict=True)]
    return printed


def printed_by(command, path):
    name, *options = command.split()
    return as_json(name, path, *options)


@pytest.mark.parametrize("command", PRINTED)
def test_its_campaign_prints_the_same_json_and_stays_as_it_is(command, tmp_path):
    path = shutil.copyfile(RELEASE / "campaign.ansage", tmp_path / "old.ansage")
    assert cut_to(printed_by(command, path), PRINTED[command]) == PRINTED[command]
    assert path.read_bytes() == (RELEASE / "campaign.ansage").read_bytes()


def test_its_lines_and_its_spreadsheet_mean_the_same(tmp_path):
    path = tmp_path / "new.ansage"
    with package.Campaign(path, create=True) as campaign:
        campaign.enter(ChooseHouseRule("die", "d10"))
    assert ansage("play", path, RELEASE / "campaign.fight").status == 0
    assert ansage("roster", path, RELEASE / "roster.csv").status == 0
    for command, promised in PRINTED.items():
        assert cut_to(printed_by(command, path), promised, without=["at"]) == promised, command


def test_its_python_interface_is_still_there(tmp_path):
    from ansage.campaign.soundness import rescue

    assert set(package.__all__) >= {"AnsageError", "Campaign", "explain", "play", "show"}
    options = inspect.signature(package.Campaign).parameters
    assert {"path", "writable", "create", "verify", "throw", "clock"} <= options.keys()
    fights, steps, records = rescue(RELEASE / "campaign.ansage", tmp_path / "rescued.ansage")
    assert (fights, steps) == (2, 96)
    assert records > steps
    with package.Campaign(tmp_path / "rescued.ansage") as campaign:
        assert [each.title for each in campaign.fights()][-1] == "Still running"
        assert [each.name for each in campaign.roster.entries()] == ["Ada", "Wolf", "Irrlicht"]
        campaign.verify()
        campaign.trust()
        campaign.open_fight(1)
        assert (campaign.number, campaign.newest, campaign.writable) == (1, 2, True)
        assert campaign.read_fight(2).fight.title == "Still running"
        campaign.save_copy(tmp_path / "copy.ansage")
        campaign.give_up_writing()
        assert package.show(campaign, players=True)["phase"] == "ended"
