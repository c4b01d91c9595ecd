import random

import pytest
from eventsourcing.persistence import IntegrityError

from ansage import Campaign, play, show
from ansage.campaign.commands import (
    ChangeHero,
    ChooseHouseRule,
    Delete,
    Prepare,
    SaveToRoster,
    UndoChange,
)
from ansage.campaign.soundness import check
from ansage.history.entries import Begin, NoFight, NoSuchFight
from ansage.rules.calls import Start
from ansage.rules.joining import CallParty, Join
from ansage.rules.profile import Profile
from ansage.rules.values import Refusal
from ansage.store.errors import NotSaved
from tests.support.files import contents, each_connection, made, memory, played, stored
from tests.support.random_play import play_randomly


@pytest.fixture
def campaign(path):
    with Campaign(path) as opened:
        yield opened


def dice(campaign):
    return [campaign.read_fight(each.number).fight.rules.die for each in campaign.fights()]


def listing(campaign):
    return [(f.number, f.title, f.round, f.state) for f in campaign.fights()]


@pytest.mark.parametrize("seed", range(4))
def test_reopened_equals_live(tmp_path, seed):
    path, dice = tmp_path / "c.ansage", random.Random(seed)
    with Campaign(path, create=True, throw=lambda sides: dice.randint(1, sides)) as live:
        live.enter(Begin("Random"))
        for count, _entry in enumerate(play_randomly(live, seed, 120), 1):
            if count % 20 == 0:
                assert stored(path) == memory(live)
                assert live.fights()[0].round == live.history.fight.last_round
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
    assert listing(campaign) == [(1, "Bridge", 1, "ended"), (2, "Cave", 1, "prepared")]
    played(campaign, "roll\npass\npass\ndone\ndone\ncorrect 1 fight Grotto")
    assert listing(campaign)[1] == (2, "Grotto", 2, "running")
    played(campaign, "undo\nundo")
    assert listing(campaign)[1] == (2, "Cave", 1, "running")


def test_a_paused_fight_resumes_with_its_redo_and_the_one_last_worked_on_opens(path):
    with Campaign(path) as campaign:
        play(campaign, "undo")
        paused = memory(campaign)
        campaign.open_fight(1)
        play(campaign, "note Later")
    with Campaign(path) as campaign:
        assert (campaign.number, campaign.newest) == (1, 2)
        campaign.open_fight(2)
        assert memory(campaign) == paused
        assert "It is dark" in play(campaign, "redo")
        for number in (0, 3):
            with pytest.raises(NoSuchFight):
                campaign.open_fight(number)


def test_a_house_rule_reaches_every_fight_that_has_not_started(campaign):
    campaign.open_fight(1)
    played(campaign, "undo\nrule die d20\nfight Third")
    assert dice(campaign) == ["d20", "d20", "d20"]
    play(campaign, "start")
    campaign.enter(ChooseHouseRule("die", "d6"))
    assert dice(campaign) == ["d20", "d6", "d20"]
    campaign.enter(UndoChange())
    assert dice(campaign) == ["d20", "d20", "d20"]


def test_a_rule_set_in_a_prepared_fight_holds_there(campaign):
    play(campaign, "rule die d8")
    campaign.enter(ChooseHouseRule("die", "d6"))
    played(campaign, "start\nfight Third")
    assert dice(campaign) == ["d12", "d8", "d6"]


def test_a_deleted_fight_passes_no_rule_on(campaign):
    play(campaign, "rule die d8")
    campaign.enter(Delete(2))
    play(campaign, "fight Third")
    assert dice(campaign) == ["d12", "d12"]


def test_a_new_campaign_rolls_a_d12(tmp_path):
    with Campaign(tmp_path / "c.ansage", create=True, throw=lambda sides: sides) as campaign:
        played(campaign, "fight A\nadd Ada 3 player\nadd Orc 5\nAda: roll 11\nroll")
        assert [each.turn.rolled for each in campaign.history.fight.cast] == [14, 17]


def test_looking_changes_no_byte(path):
    before = contents(path.parent)
    with Campaign(path) as campaign:
        for number in (1, 2):
            campaign.open_fight(number)
            assert show(campaign) and campaign.party.heroes() and campaign.fights()
            campaign.begin_variation(campaign.history.head)
    assert contents(path.parent) == before


def test_each_change_is_one_transaction(campaign):
    hero = campaign.party.called("Eydan")
    entries = (
        Prepare("Tower", (CallParty((hero,)), Join(Profile("Orc", 9), 2))),
        Prepare("Again", (CallParty((hero,)),), opponents_of=campaign.newest + 1),
        ChangeHero(hero.having({"name": "Edda", "hp": 30, "wounds": 2})),
        SaveToRoster((Profile("Edda", 3, player=True), Profile("Wolf", 9))),
        Start(),
        UndoChange(),
    )
    statements = []
    with each_connection(trace=statements.append):
        for count, entry in enumerate(entries, 1):
            campaign.enter(entry)
            assert statements.count("COMMIT") == count


def test_many_fights_are_listed_in_order_without_loading_one(tmp_path):
    titles = [f"No. {number}" for number in range(1, 31)]
    path = made(tmp_path / "c.ansage", "\n".join(f"fight {title}" for title in titles))
    with Campaign(path) as campaign:
        statements = []
        campaign._store._copy.connection.set_trace_callback(statements.append)
        assert [each.title for each in campaign.fights()] == titles
        assert not any("fight-" in each for each in statements)
        assert campaign.read_fight(10).fight.title == "No. 10"
    assert check(path).fights == 30


def test_an_entry_that_was_planned_on_a_stale_version_is_refused_by_the_library(path):
    def throw_while_another_entry_is_saved(_sides):
        while waiting:
            play(campaign, waiting.pop())
        return 1

    waiting = ["note In between"]
    with Campaign(path, throw=throw_while_another_entry_is_saved) as campaign:
        with pytest.raises(NotSaved, match="saved in the meantime") as refused:
            play(campaign, "roll")
        assert isinstance(refused.value.__cause__, IntegrityError)
        assert campaign.history.head.events[0].text == "In between"
        assert stored(path) == memory(campaign)


def test_opponents_come_again_with_their_names_prepared_conditions_and_later_secrets(tmp_path):
    with Campaign(tmp_path / "again.ansage", create=True) as campaign:
        played(campaign, "fight\nadd Orc 9 x3 ability Hex dice 3\nset Orc3 name Boss")
        played(campaign, "mark Orc1, Boss Rabid secret heal 1\nstart\nability Orc1 Hex secret")
        played(campaign, "mark Orc2 Prone\nend")
        campaign.enter(Prepare(opponents_of=1))
        cast = campaign.history.fight.cast
    assert [each.name for each in cast] == ["Orc 1", "Orc 2", "Boss"]
    marked = [[(e.text, e.secret, e.heal) for e in each.conditions] for each in cast]
    assert marked == [[("Rabid", True, 1)], [], [("Rabid", True, 1)]]
    assert [each.profile.abilities[0].secret for each in cast] == [True, False, False]
