"""Records with a valid checksum that Ansage would never have written."""

import pytest

from ansage import Campaign
from ansage.campaign.soundness import check, rescue
from ansage.history.campaign_changes import HeroChanged, RosterEntrySaved
from ansage.history.records import HeadMoved, StepCorrected, StepDeleted, StepInserted, StepTaken
from ansage.rules import events
from ansage.rules.events import RoundBegan, TraitsSet
from ansage.rules.profile import Profile
from ansage.rules.values import Announcement, Kind
from ansage.store import errors
from ansage.store.streams import IndexEntry, IndexUpdated, OldIndex
from tests.support.command_line import ansage
from tests.support.files import forge, forge_raw, stored
from tests.support.table import NOON

ORC = Profile("Orc", 9)


def step(*records):
    return [StepTaken(NOON, len(records)), *records]


def listed(number, begun_at):
    return IndexUpdated((IndexEntry(number, 0, "", "prepared", 1, 0, begun_at, "", 1, 0, {}),))


# The open fight has the combatants 1 to 3 and four steps, of which the second is a join.
IN_A_FIGHT = {
    "unknown victim": step(events.Damaged(9, 1)),
    "unknown attacker": step(events.Damaged(1, 1, by=9)),
    "unknown target": step(events.ActionAnnounced((1,), Announcement(Kind.ATTACK, 9))),
    "unknown target of a turn": step(events.ActionCarriedOut((1,), 9)),
    "unknown shouter": step(events.Shouted(9, "", "Common", 0, (), ())),
    "unknown listener": step(events.Shouted(1, "", "Common", 0, (), (9,))),
    "nobody": step(events.Delayed((), 3)),
    "endless rounds": step(events.ActionCarriedOut((1,), rounds=10**15)),
    "id taken": step(events.Joined((1,), ORC, (0,), None)),
    "unknown group": step(events.Joined((4,), ORC, (0,), 9)),
    "numbers missing": step(events.Joined((4, 5), ORC, (1,), 4)),
    "no name": step(events.Joined((4,), Profile("", 9), (0,), None)),
    "named before joining": step(
        events.Shouted(4, "", "", 0, (), ()), events.Joined((4,), ORC, (0,), 4)
    ),
    "house rule that is no number": step(events.HouseRuleSet("reach", "far")),
    "bad house rule": step(events.HouseRuleSet("die", "d0")),
    "round skipped": step(events.RoundBegan(7, False)),
    "note on no step": step(events.Noted("x", about=99)),
    "second start": step(events.Hid((1,)), events.FightStarted("", {})),
    "bad rules by correction": step(StepCorrected(1, (events.FightStarted("", {"die": "x"}),))),
    "correction of no step": step(StepCorrected(99, ())),
    "correction into another entry": step(StepCorrected(4, (events.ActingBegan(),))),
    "start struck": step(StepDeleted(1, ())),
    "round inserted": step(StepInserted(2, (RoundBegan(2, False),))),
    "trait out of range": step(TraitsSet((1,), {"armour": -1})),
    "unknown id in a correction": step(StepCorrected(4, (events.ActionCarriedOut((1,), 9),))),
    "roster entry": step(RosterEntrySaved(ORC)),
    "event outside a step": [events.FightEnded()],
    "empty step": step(),
    "negative size": [StepTaken(NOON, -1)],
    "no time": [StepTaken("yesterday", 1), events.FightEnded()],
    "head moved nowhere": [HeadMoved(NOON, 99)],
}


@pytest.mark.parametrize("case", IN_A_FIGHT)
def test_in_a_fight(path, case):
    sound = stored(path)
    forge(path, "fight-2", *IN_A_FIGHT[case])
    with pytest.raises(errors.Corrupt, match="steps of fight 2"):
        Campaign(path, verify=False)
    status, _out, complaint = ansage("check", path)
    assert status == 1 and "steps of fight 2" in complaint
    rescue(path, path.with_name("rescued.ansage"))
    assert stored(path.with_name("rescued.ansage")) == sound


@pytest.mark.parametrize(
    ("stream", "records"),
    [
        ("index", [events.FightEnded()]),
        ("index", [listed(1, "never")]),
        ("index", [listed(0, NOON)]),
        ("campaign", step(RosterEntrySaved(Profile("Orc", 9, hp=-1)))),
        ("campaign", step(HeroChanged("Eydan", "eydan", {"armour": -1}))),
        ("campaign", step(HeroChanged("Eydan", "eydan", {"luck": 1}))),
        ("campaign", step(events.FightEnded())),
        ("campaign", [RosterEntrySaved(ORC)]),
        ("campaign", [HeadMoved(NOON, 1)]),
        ("roster", [OldIndex(1)]),
    ],
)
def test_outside_the_fights(path, stream, records):
    forge(path, stream, *records)
    with pytest.raises(errors.Corrupt):
        check(path)
    with pytest.raises(errors.Corrupt, match=stream), Campaign(path, verify=False) as campaign:
        campaign.fights()
        campaign.roster.entries()


@pytest.mark.parametrize("rule", [("gravity", "off"), ("reroll", "every-turn")])
def test_an_unknown_house_rule_or_choice_asks_for_an_update(path, rule):
    forge(path, "fight-2", *step(events.HouseRuleSet(*rule)))
    for attempt in (Campaign, check, lambda path: rescue(path, path.with_name("rescued.ansage"))):
        with pytest.raises(errors.TooNew):
            attempt(path)


def test_a_field_of_the_wrong_type(path):
    forge_raw(path, "fight-2", "Damaged.1", b'{"whom":"Eydan","amount":1}')
    with pytest.raises(errors.Corrupt):
        Campaign(path, verify=False)
