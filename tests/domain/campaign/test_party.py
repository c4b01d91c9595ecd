"""The party stands as its last fight left it, whatever is prepared, undone or saved meanwhile."""

import random
import shutil

import pytest
from msgspec.structs import replace

from ansage import AnsageError, Campaign, explain, play, show
from ansage.campaign import fights as loading
from ansage.campaign.commands import ChangeHero, Delete, Restore, RestParty, Retire
from ansage.campaign.soundness import check, rescue
from ansage.exporting.export import FileType
from ansage.exporting.fight_file import fight_lines
from ansage.history.entries import Begin
from ansage.rules.abilities import Ability
from ansage.rules.calls import NameTaken
from ansage.rules.dice import Dice
from ansage.rules.joining import NoParty
from ansage.rules.limits import key
from ansage.rules.profile import LastingCondition, Profile
from ansage.views.summary.fight import summarise
from ansage.views.summary.totals import Summary
from ansage.wording.party import headline, hero_changes
from tests.support.exports import render_all
from tests.support.files import FIXTURES, played, saved
from tests.support.random_play import play_randomly

FIRST = """
fight Bridge
add Gordok 12 hp 30 player armour 2
add Mira 11 hp 18 player
add Orc 9 hp 10
Gordok: roll 3
damage Gordok 9
damage Mira 4
"""


@pytest.fixture
def campaign(tmp_path):
    with Campaign(tmp_path / "c.ansage", create=True) as opened:
        played(opened, FIRST.strip())
        yield opened


def points(campaign):
    return {each.name: f"{each.hp}/{each.profile.hp}" for each in campaign.party.heroes()}


def hero(campaign, name):
    return next(each for each in campaign.party.heroes() if each.name == name)


def in_fight(campaign):
    return {name: each["hp"] for name, each in show(campaign)["combatants"].items()}


def test_party_brings_everyone_in_one_step_and_undo_takes_it_back(campaign):
    played(campaign, "end\nfight Cave\nparty")
    assert (in_fight(campaign), campaign.history.head.number) == ({"Gordok": 21, "Mira": 14}, 2)
    play(campaign, "undo")
    assert in_fight(campaign) == {}


def test_a_fight_prepared_ahead_has_the_heroes_as_they_stand_now(campaign):
    played(campaign, "fight Cave\nparty\ndamage Mira 1")
    campaign.open_fight(1)
    played(campaign, "damage Gordok 12\nmark Gordok Cursed\nheal Mira 2\nend")
    campaign.open_fight(2)
    assert in_fight(campaign) == {"Gordok": 9, "Mira": 15}
    assert show(campaign)["combatants"]["Gordok"]["conditions"] == ["Cursed"]


def test_a_fight_that_has_started_keeps_the_heroes_it_started_with(campaign):
    played(campaign, "end\nfight Cave\nparty\nstart")
    campaign.open_fight(1)
    play(campaign, "correct 6 damage Gordok 1")
    campaign.open_fight(2)
    assert in_fight(campaign) == {"Gordok": 21, "Mira": 14}


@pytest.mark.parametrize("lines", ["undo\nundo\ndamage Mira 3\nend", "undo\nend", "undo\nredo"])
def test_retyping_an_old_fight_leaves_it_in_its_place(campaign, lines):
    played(campaign, "end\nfight Cave\nparty\nroll\nset Mira hp 5/30\nmark Mira Poisoned\nend")
    campaign.open_fight(1)
    played(campaign, lines)
    assert (points(campaign)["Mira"], len(hero(campaign, "Mira").conditions)) == ("5/30", 1)


def test_ending_a_prepared_fight_brings_no_old_values_back(campaign):
    played(campaign, "end\nfight Ahead\nparty\nfight Cave\nparty\nroll")
    played(campaign, "set Mira hp 5/30\nmark Mira Poisoned\nend")
    campaign.open_fight(2)
    play(campaign, "end")
    assert (points(campaign)["Mira"], len(hero(campaign, "Mira").conditions)) == ("5/30", 1)


@pytest.mark.parametrize(
    ("lines", "left"),
    [
        ("rest\nparty", 18),
        ("party\nrest\nparty", 18),
        ("party\nset Mira hp 3/18\nparty", 3),
        ("add Mira 3 hp 18 player\nparty", 14),
        ("add Mira 3 hp 9 player\nrest\nparty", 18),
    ],
)
def test_calling_the_party_undoes_nothing_that_was_entered_before(campaign, lines, left):
    played(campaign, f"end\nfight Two\n{lines}")
    assert in_fight(campaign)["Mira"] == left
    play(campaign, "start")
    assert points(campaign)["Mira"] == f"{left}/18"


def test_only_the_cells_of_a_sheet_that_have_changed_change_a_hero(campaign):
    sheet = Profile("Mira", 11, 18, player=True)
    saved(campaign, sheet)
    played(campaign, "end\nset Mira hp 14/40")
    change = saved(campaign, replace(sheet, notes="Owes a favour"))
    assert (points(campaign)["Mira"], hero(campaign, "Mira").profile.notes) == (
        "14/40",
        "Owes a favour",
    )
    [said] = hero_changes(change.events)
    assert said.startswith("Mira, from now on") and "Owes a favour" in said and "HP" not in said


def test_a_change_on_the_party_page_is_no_step_of_a_fight(campaign):
    played(campaign, "damage Mira 20\nend")
    story = render_all([campaign.history], FileType.MARKDOWN, players=False)
    campaign.enter(ChangeHero(hero(campaign, "Mira").having({"name": "Miranda", "wounds": 0})))
    assert render_all([campaign.history], FileType.MARKDOWN, players=False) == story
    play(campaign, "undo")
    assert points(campaign) == {"Gordok": "21/30", "Miranda": "18/18"}


def test_a_renamed_hero_has_one_row_in_a_summary(campaign):
    play(campaign, "end")
    campaign.enter(ChangeHero(hero(campaign, "Mira").having({"name": "Miranda"})))
    played(campaign, "fight Cave\nparty\nroll\ndamage Miranda 1\nend")
    fights = [summarise(campaign.read_fight(each), each, players=False) for each in (1, 2)]
    assert [each.name for each in Summary(fights).tallies if "Mira" in each.name] == ["Miranda"]


@pytest.mark.parametrize("on_the_party_page", [False, True])
def test_several_fights_play_back_with_the_rests_of_the_absent(
    campaign, tmp_path, on_the_party_page
):
    played(campaign, "end\nfight Cave\nparty Gordok\nroll\nend")
    if on_the_party_page:
        campaign.enter(RestParty(tuple(each.id for each in campaign.party.heroes()), 3))
    else:
        play(campaign, "rest 3")
    played(campaign, "fight Tower\nparty Gordok\nend")
    fights, rests = map(campaign.read_fight, (1, 2, 3)), campaign.state.rests_around([1, 2, 3])
    with Campaign(tmp_path / "other.ansage", create=True) as other:
        played(other, render_all(list(fights), FileType.FIGHT, players=False, rests=rests))
        assert points(other) == points(campaign) == {"Gordok": "24/30", "Mira": "17/18"}


def test_a_rest_after_the_last_of_several_fights_plays_back_for_all(campaign, tmp_path):
    played(campaign, "end\nfight Cave\nparty Gordok\nroll\nend")
    campaign.enter(RestParty(tuple(each.id for each in campaign.party.heroes()), 3))
    fights, rests = map(campaign.read_fight, (1, 2)), campaign.state.rests_around([1, 2])
    with Campaign(tmp_path / "other.ansage", create=True) as other:
        played(other, render_all(list(fights), FileType.FIGHT, players=False, rests=rests))
        assert points(other) == points(campaign) == {"Gordok": "24/30", "Mira": "17/18"}


def test_after_the_first_roll_only_the_missing_join(campaign):
    played(
        campaign, "end\nfight Cave\nadd Gordok 12 hp 30 player\nadd Rat 3\nGordok: roll 1\nparty"
    )
    assert in_fight(campaign) == {"Gordok": 30, "Rat": None, "Mira": 14}


def test_a_fight_counts_once_it_has_started(campaign):
    played(campaign, "fight Cave\nparty\ndamage Gordok 20\nrest Mira")
    assert points(campaign) == {"Gordok": "21/30", "Mira": "14/18"}
    for line in ("start", "roll", "end"):
        play(campaign, line)
        assert points(campaign) == {"Gordok": "1/30", "Mira": "18/18"}
        play(campaign, "undo")
        assert points(campaign) == {"Gordok": "21/30", "Mira": "14/18"}


def test_the_order_of_play_counts_and_not_the_fights_numbers(campaign):
    played(campaign, "end\nfight Second\nfight Third\nparty\nroll\ndamage Gordok 1\nend")
    campaign.open_fight(2)
    played(campaign, "party\nroll\ndamage Gordok 2")
    assert (points(campaign)["Gordok"], campaign.last_played) == ("18/30", 2)


@pytest.mark.parametrize(
    "line",
    ["end", "note Later", "correct 6 damage Gordok 1", "undo", "set Mira hp 3/18", "mark Mira Ill"],
)
def test_tidying_an_old_fight_does_not_make_it_the_last(campaign, line):
    played(campaign, "fight Cave\nparty\nroll\ndamage Gordok 5")
    campaign.open_fight(1)
    play(campaign, line)
    assert (points(campaign)["Gordok"], campaign.last_played) == ("16/30", 2)


def test_mending_the_last_fight_carries_over(campaign):
    played(campaign, "end\ncorrect 6 damage Gordok 2\nstrike 7")
    assert points(campaign) == {"Gordok": "28/30", "Mira": "18/18"}


def test_whoever_sits_a_fight_out_stays_in_the_party(campaign):
    played(campaign, "end\nfight Cave\nparty Gor\nroll\ndamage Gordok 1\nend\nfight Tower\nparty")
    assert in_fight(campaign) == {"Gordok": 20, "Mira": 14}


def test_only_open_ended_conditions_carry_over_and_no_extra_points(campaign):
    lines = "mark Mira Cursed damage 1 secret\nmark Mira Dazed rounds 9\nmark Mira Slow until Orc"
    played(campaign, f"{lines}\nset Mira extra 5\nhide Mira\nend\nfight Cave\nparty Mira")
    [mira] = campaign.history.fight.cast
    assert [(each.text, each.damage, each.secret) for each in mira.conditions] == [
        ("Cursed", 1, True)
    ]
    assert (mira.extra_hp, mira.hidden) == (0, False)


def test_values_saved_in_the_roster_reach_the_hero_and_the_wounds_stay(campaign):
    play(campaign, "end")
    saved(campaign, Profile("gordok", 14, 36, player=True))
    gordok = campaign.party.heroes()[0]
    assert (gordok.profile.base, gordok.hp, gordok.profile.armour) == (14, 27, 2)


def test_what_is_saved_during_a_fight_falls_between_its_steps(campaign):
    saved(campaign, Profile("Gordok", 14, 36, player=True))
    played(campaign, "set Gordok base 15\nend")
    assert (hero(campaign, "Gordok").profile.base, points(campaign)["Gordok"]) == (15, "27/36")
    played(campaign, "fight Cave\nadd Gordok 3 hp 5 player\nroll")
    assert points(campaign)["Gordok"] == "5/5"


def test_a_player_character_of_the_roster_belongs_to_the_party(campaign):
    saved(campaign, Profile("Sila", 17, 20, player=True), Profile("Wolf", 9))
    assert list(points(campaign)) == ["Gordok", "Mira", "Sila"]


def test_the_retired_are_left_out_until_called_back_or_added_again(campaign):
    campaign.enter(Retire((campaign.party.id_for("Mira"),)))
    played(campaign, "damage Mira 1\nend")
    assert list(points(campaign)) == ["Gordok"]
    campaign.enter(Retire((campaign.party.id_for("Mira"),), call_back=True))
    assert points(campaign)["Mira"] == "13/18"
    campaign.enter(Retire((campaign.party.id_for("Mira"),)))
    played(campaign, "fight Cave\nadd Mira 5 hp 7 player\nroll")
    assert points(campaign)["Mira"] == "7/7"


def test_a_renamed_hero_is_not_there_twice(campaign):
    saved(campaign, Profile("Mira", 11, 18, player=True))
    played(campaign, "end\nfight Cave\nparty\nroll\nset Mira name Miranda\nend")
    assert points(campaign) == {"Gordok": "21/30", "Miranda": "14/18"}


@pytest.mark.parametrize(
    "renaming",
    [
        "set Gordok name Tor",
        "set Gordok name Bor\nset Bor name Tor",
        "insert 4 set Gordok name Tor",
        "correct 2 add Tor 12 hp 30 player armour 2",
    ],
)
def test_a_renamed_hero_is_known_in_a_fight_prepared_ahead(campaign, renaming):
    played(campaign, "end\nfight Cave\nparty")
    campaign.open_fight(1)
    played(campaign, renaming)
    assert list(points(campaign)) == ["Tor", "Mira"]
    campaign.open_fight(2)
    play(campaign, "roll")
    assert in_fight(campaign) == {"Tor": 21, "Mira": 14}
    assert list(points(campaign)) == ["Tor", "Mira"]


def test_a_hero_who_is_renamed_again_leaves_no_second_one_in_the_roster(campaign):
    play(campaign, "set Gordok name Bor")
    saved(campaign, Profile("Bor", 12, 30, player=True))
    play(campaign, "set Bor name Tor")
    assert points(campaign) == {"Tor": "21/30", "Mira": "14/18"}


@pytest.mark.parametrize("start", ["note Soon", "roll"])
def test_a_hero_cannot_take_the_name_of_one_who_stayed_at_home(campaign, start):
    played(campaign, f"end\nfight Cave\nparty Gordok\n{start}")
    with pytest.raises(NameTaken):
        play(campaign, "set Gordok name Mira")
    assert points(campaign) == {"Gordok": "21/30", "Mira": "14/18"}


def test_a_mistyped_newcomer_becomes_the_hero_who_was_meant_and_can_be_taken_back(campaign):
    played(campaign, "end\nfight Cave\nadd Mria 11 hp 18 player\nroll\nset Mria name Mira")
    assert list(points(campaign)) == ["Gordok", "Mira"]
    play(campaign, "set Mira name Mria")
    assert points(campaign) == {"Gordok": "21/30", "Mira": "14/18", "Mria": "18/18"}


@pytest.mark.parametrize("start", ["note Soon", "roll"])
def test_heroes_who_swap_their_names_stay_who_they_are(campaign, start):
    gordok = hero(campaign, "Gordok").id
    played(campaign, f"end\nfight Cave\nparty\n{start}")
    played(campaign, "set Gordok name X\nset Mira name Gordok\nset X name Mira\nend")
    assert (hero(campaign, "Mira").id, points(campaign)["Mira"]) == (gordok, "21/30")


def test_a_hero_in_reserve_rests_too(campaign):
    played(campaign, "end\nfight Cave\nparty\nset Mira reserve 2\nrest\nend")
    assert points(campaign) == {"Gordok": "30/30", "Mira": "18/18"}


def test_an_import_keeps_the_options_of_an_ability_that_no_cell_holds(campaign):
    def with_axe(dice):
        return Profile("Gordok", 12, 30, player=True, abilities=(Ability("Axe", dice, "1d6"),))

    saved(campaign, with_axe(5))
    play(campaign, "ability Gordok Axe piercing damage 2d6")
    saved(campaign, with_axe(6))
    assert hero(campaign, "Gordok").profile.abilities == (Ability("Axe", 6, "2d6", piercing=True),)


@pytest.mark.parametrize(
    "since", ["counter Mira Mana remove", "counter Mira Mana 1/9", "unmark Mira Ill"]
)
def test_a_fight_plays_back_though_what_was_prepared_no_longer_fits(campaign, tmp_path, since):
    played(campaign, "counter Mira Mana 9\nmark Mira Ill\nend\nfight Cave\nparty")
    played(campaign, "spend Mira Mana 4\nunmark Mira Ill\nannotate 4 Cured\ninsert 4 heal Mira 1")
    campaign.open_fight(1)
    play(campaign, since)
    campaign.open_fight(2)
    play(campaign, "start")
    with Campaign(tmp_path / "again.ansage", create=True) as again:
        played(again, "\n".join(fight_lines(campaign.history)))
        assert show(again)["combatants"] == show(campaign)["combatants"]


def test_unless_it_is_asked_for_players_are_shown_no_prepared_fight(campaign):
    played(campaign, "end\nfight Secret\nadd Dragon 3")
    with Campaign(campaign.path, writable=False) as reader:
        assert show(reader, players=True)["fight"] == "Bridge"
        reader.open_fight(2)
        assert show(reader, players=True)["fight"] == "Secret"


def test_a_new_name_in_a_prepared_fight_counts_with_that_fight(campaign):
    played(campaign, "end\nfight Cave\nparty\nset Gordok name Tor")
    assert list(points(campaign)) == ["Gordok", "Mira"]
    play(campaign, "roll")
    assert list(points(campaign)) == ["Tor", "Mira"]


def test_a_hero_who_was_added_by_mistake_for_another_stays_in_the_party(campaign):
    played(campaign, "end\nfight Cave\nadd Mira 3 hp 9 player\nroll")
    play(campaign, "correct 2 add Sila 3 hp 9 player")
    assert points(campaign) == {"Gordok": "21/30", "Mira": "14/18", "Sila": "9/9"}
    played(campaign, "fight Tower\nparty Gordok\nroll\nrest Mira")
    campaign.open_fight(2)
    play(campaign, "insert 2 damage Sila 2")
    assert points(campaign) == {"Gordok": "21/30", "Mira": "18/18", "Sila": "7/9"}


def test_a_rest_under_the_old_name_still_counts(campaign):
    played(campaign, "end\nfight Cave\nparty Gordok\nroll\nrest 3")
    campaign.open_fight(1)
    play(campaign, "set Mira name Miranda")
    assert points(campaign) == {"Gordok": "24/30", "Miranda": "17/18"}


@pytest.mark.parametrize(
    ("line", "expected", "conditions"),
    [
        ("rest", {"Gordok": "30/30", "Mira": "18/18"}, 0),
        ("rest 5", {"Gordok": "26/30", "Mira": "18/18"}, 1),
        ("rest Gordok", {"Gordok": "30/30", "Mira": "14/18"}, 1),
        ("rast Gor, Mira 1+1", {"Gordok": "23/30", "Mira": "16/18"}, 1),
    ],
)
@pytest.mark.parametrize("since", ["", "fight Cave\nparty Gordok\nroll\nend"])
def test_a_rest_heals_the_absent_too(campaign, since, line, expected, conditions):
    played(campaign, f"mark Mira Cursed\nend\n{since}".strip())
    play(campaign, line)
    assert (points(campaign), len(hero(campaign, "Mira").conditions)) == (expected, conditions)
    play(campaign, "undo")
    assert points(campaign) == {"Gordok": "21/30", "Mira": "14/18"}


def test_wounds_and_traits_change_after_the_end(campaign):
    played(campaign, "end\nheal Gordok 3\ndamage Mira 1\nmark Mira Ill\nmark Mira Sad")
    played(campaign, "unmark Mira Sad\nset Gordok hp 24/34 base 13")
    assert points(campaign) == {"Gordok": "24/34", "Mira": "13/18"}
    assert [each.text for each in hero(campaign, "Mira").conditions] == ["Ill"]
    assert hero(campaign, "Gordok").profile.base == 13


def test_a_deleted_fight_and_a_variation_do_not_count(campaign):
    played(campaign, "end\nfight Cave\nparty\nadd Sila 3 player\nroll\ndamage Gordok 5")
    campaign.begin_variation(campaign.history.head)
    play(campaign, "damage Gordok 10")
    assert points(campaign)["Gordok"] == "16/30"
    campaign.enter(Delete(2))
    assert points(campaign) == {"Gordok": "21/30", "Mira": "14/18"}
    campaign.enter(Restore(2))
    assert list(points(campaign).values()) == ["16/30", "14/18", "None/None"]


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("party Orc", "“Orc” is not in the party: Gordok, Mira."),
        ("party Gordok Mira", "Names take commas between them"),
        ("insert 2 party", "can be inserted"),
        ("insert 1 damage Mira 1", "Mira joined after step 1."),
        ("strike 2", "Enter what should hold from now on"),
        ("correct 2 party Mira", "Enter what should hold from now on"),
        ("correct 3 rest 1", "Delete it, and enter it anew."),
        ("interrupt Gordok, Mira", "one combatant at a time"),
    ],
)
def test_a_refusal_around_party_and_rest_names_a_way_that_works(campaign, line, said):
    played(campaign, "end\nfight Cave\nparty\nrest 2")
    with pytest.raises(AnsageError) as refused:
        play(campaign, line)
    assert said in explain(refused.value)


def test_without_heroes_there_is_no_party_to_call(tmp_path):
    with Campaign(tmp_path / "c.ansage", create=True) as campaign:
        play(campaign, "fight Empty")
        for line in ("party", "rest"):
            with pytest.raises(NoParty):
                play(campaign, line)


def test_the_lines_of_a_fight_play_back_in_a_campaign_without_that_party(campaign, tmp_path):
    played(campaign, "mark Gordok Cursed\nend\nfight Cave\nadd Gordok 1 player\nparty Gordok")
    played(campaign, "party Gordok\nrest Mira\nrest 2\nannotate 4 Fine\nstrike 5")
    with Campaign(tmp_path / "other.ansage", create=True) as other:
        played(other, "\n".join(fight_lines(campaign.history)))
        assert show(other)["combatants"] == show(campaign)["combatants"]


def test_a_campaign_of_format_1_gets_its_party_from_what_it_holds(tmp_path):
    path = shutil.copyfile(FIXTURES / "format-1.ansage", tmp_path / "old.ansage")
    with Campaign(path) as campaign:
        party = campaign.party.heroes()
        fights = [campaign.read_fight(each.number).fight for each in campaign.fights()]
        players = {each.name for fight in fights for each in fight.cast if each.profile.player}
        assert players and players <= {each.name for each in party}
        played(campaign, "fight Years later\nparty")
    with Campaign(path) as campaign:
        assert campaign.party.heroes() == party


def test_only_the_last_fights_are_opened_to_find_the_party(campaign, monkeypatch):
    for _each in range(8):
        played(campaign, "end\nfight Again\nparty Gordok\nroll")
    opened, load = [], loading.StoredFight
    monkeypatch.setattr(
        loading, "StoredFight", lambda s, n, *more: opened.append(n) or load(s, n, *more)
    )
    with Campaign(campaign.path, writable=False) as reader:
        assert points(reader) == {"Gordok": "21/30", "Mira": "14/18"}
    assert set(opened) == {1, 9}


@pytest.mark.parametrize("seed", range(4))
def test_the_party_is_the_same_reopened_and_without_its_index(tmp_path, seed):
    dice, path = random.Random(seed), tmp_path / "c.ansage"
    with Campaign(path, create=True, throw=lambda sides: dice.randint(1, sides)) as live:
        for visit in range(8):
            if visit % 2:
                live.open_fight(dice.randint(1, live.newest))
            else:
                live.enter(Begin())
                if live.party.heroes():
                    play(live, "party")
            list(play_randomly(live, seed * 10 + visit, entries=15))
            saved(live, Profile("Eydan", dice.randint(1, 9), 20, player=True))
        party = {key(each.hero.name): each for each in live.party.members()}
    check(path)
    rescue(path, tmp_path / "rescued.ansage")
    for each in (path, tmp_path / "rescued.ansage"):
        with Campaign(each) as reopened:
            assert {key(each.hero.name): each for each in reopened.party.members()} == party


@pytest.mark.parametrize(
    "odd", [{"attacks_on": 10**7}, {"dodges_on": -(10**7)}, {"damage": 1, "heal": 1}]
)
def test_a_hero_gets_no_condition_between_fights_that_a_fight_would_refuse(campaign, odd):
    cursed = hero(campaign, "Mira").marked([LastingCondition("Cursed", **odd)], ())
    with pytest.raises(AnsageError):
        campaign.enter(ChangeHero(cursed))
    assert hero(campaign, "Mira").conditions == ()


def test_a_rest_between_fights_throws_its_dice_once_for_all(tmp_path):
    with Campaign(tmp_path / "dice.ansage", create=True, throw=lambda sides: 3) as campaign:
        played(campaign, "fight Cave\nadd Ada 9 hp 5/20 player\nadd Bo 8 hp 7/20 player\nend")
        heroes = tuple(each.id for each in campaign.party.heroes())
        change = campaign.enter(RestParty(heroes, Dice.read("2d6+1")))
        assert [each.hp for each in campaign.party.heroes()] == [12, 14]
        assert headline(change) == "the rest of Ada, Bo (2d6(3+3)+1 = 7)"
