"""What a prepared fight brings to the table: its reserve, cues, places and guards."""

import json

import pytest

from ansage import Campaign, show
from ansage.campaign import plans
from ansage.exporting.as_json import log_json
from ansage.exporting.as_text import log_text
from ansage.exporting.export import FileType
from ansage.exporting.fight_file import fight_lines
from ansage.importing.script import lines_of
from ansage.rules import acting, announcing, cues, joining
from ansage.rules.command import NotUp
from tests.support.exports import render
from tests.support.files import played
from tests.support.table import Table, example, summary

CAST = """add Ada 20 hp 30 player place Gate
add Orc 10 x2 hp 12 place Wall
add Wolf 5 x2 hp 6 reserve 2
rule reroll once
"""
ROLLED = CAST + "Ada: roll 9\nOrc: roll 1\n"


def due(table):
    return [each["due"] for each in table.show()["cues"]]


def test_a_reserve_is_in_no_order_until_it_arrives():
    table = Table(ROLLED)
    assert (table["Wolf 1"]["state"], table.show()["act_order"]) == (
        "reserve",
        ["Ada", "Orc 1", "Orc 2"],
    )
    assert "Wolf" not in json.dumps(table.show(players=True)) and not table.fight.due_to_arrive
    table.play("pass\npass\ndone\ndone")
    assert [each.name for each in table.fight.due_to_arrive] == ["Wolf 1", "Wolf 2"]
    table.play("arrive Wolf\nWolf: roll 1")
    assert (
        table.current == ["Wolf 1", "Wolf 2"] and "Wolf 2" in table.show(players=True)["combatants"]
    )
    table.refuses("arrive Wolf", joining.NotInReserve)


@pytest.mark.parametrize(
    "line", ["! attack Wolf1", "damage Wolf 3", "mark Wolf1 Ill", "leave Wolf", "Wolf: roll 3"]
)
def test_nothing_happens_to_a_reserve(line):
    Table(ROLLED).refuses(line, NotUp)


def test_the_past_cannot_be_mended_into_one_where_a_reserve_has_played():
    table = Table(ROLLED + "arrive Wolf\ndamage Wolf1 1")
    table.refuses("correct 3 add Orc 10 x2 reserve", NotUp)
    table.refuses(f"delete {table.step - 1}", NotUp)
    table.refuses("set Orc reserve 3", joining.TooLateForReserve)


def test_a_correction_leaves_a_reserve_in_reserve():
    assert Table(ROLLED + "correct 4 add Wolf 6 x2")["Wolf 1"]["state"] == "reserve"


@pytest.mark.parametrize("growing", ["correct 3 add Orc 10 x3 hp 12", "add Orc 10 hp 12"])
def test_a_cue_about_a_whole_group_grows_with_it(growing):
    table = Table(f"{CAST}cue Orc down Flee\ncue Orc1 down Howl\n{growing}\nstart\ndown Orc 1-2")
    assert due(table) == [False, True]
    assert due(table.play("down Orc3")) == [True, True]
    other = Table("add Bo 3")
    for command in plans.again(table.history, other.history):
        other.enter(command)
    assert [len(each.given.about) for each in other.fight.cues] == [3, 1]


def test_a_cue_follows_undo_and_corrections_and_stays_due():
    table = Table(CAST + "cue round 1 Rain\ncue Ada hp 20 Bargain\ncue Orc down Flee")
    assert due(table) == [False, False, False]
    table.play("start\ndamage Ada 10\nheal Ada 5\ndown Orc1")
    assert due(table) == [True, True, False]
    assert due(table.play(f"correct {table.step - 2} damage Ada 9\ndown Orc2")) == [
        True,
        False,
        True,
    ]
    assert due(table.play("undo")) == [True, False, False] and "cues" not in table.show(
        players=True
    )
    assert [each.is_dismissed for each in table.play("dismiss rain").fight.cues] == [
        True,
        False,
        False,
    ]
    table.refuses("dismiss", cues.NoCueDue)


@pytest.mark.parametrize(
    ("action", "place"),
    [("attack Ada move", "Gate"), ("approach Ada", "Gate"), ("attack Ada ranged", "Wall")],
)
def test_another_place_is_out_of_reach_but_for_the_books_two_ways(action, place):
    table = Table(ROLLED)
    table.refuses("attack Ada", announcing.InAnotherPlace)
    assert table.play(f"{action}\npass\ndone\ndone")["Orc 1"]["place"] == place


def test_whoever_has_no_place_is_near_to_all():
    assert Table(ROLLED + 'set Ada place ""\nattack Ada')["Orc 1"]["action"]["target"] == "Ada"


def test_a_guard_may_take_the_blow_for_this_round():
    table = Table(ROLLED + "Orc 1: pass\nOrc 2: guard Orc1\nattack Orc1 ranged")
    assert table["Orc 1"]["guarded_by"] == ["Orc 2"]
    assert table.play("hit 5 Orc2")["Orc 2"]["hp"] == 7
    table.play("done\npass\nattack Orc1 ranged").refuses("hit 5 Orc2", acting.NewTarget)


def test_a_forgotten_interruption_is_inserted_and_can_be_deleted():
    table = Table(ROLLED + "pass\nsustain Storm rounds 3\ndone\ndamage Ada 2")
    table.play(f"note Later\ninsert {table.step} interrupt Ada")
    assert table["Ada"]["sustained"] == 0
    assert table.play(f"delete {table.step}")["Ada"]["sustained"] == 1


def test_opponents_are_used_again_with_their_whole_plan():
    plan = "ability Wolf Bite\ncue Orc2 down Flee\ncue Ada hp 9 Gloat\ncue round 2 Rain\n"
    table, other = (
        Table(plan.join((CAST, "roll\narrive Wolf\nset Orc place Gate"))),
        Table("add Bo 3"),
    )
    for command in plans.again(table.history, other.history):
        other.enter(command)
    wolf, cues = other["Wolf 2"], [each.given for each in other.fight.cues]
    assert (other["Orc 1"]["place"], wolf["state"], [*wolf["abilities"]]) == (
        "Wall",
        "reserve",
        ["Bite"],
    )
    assert [(e.text, e.about) for e in cues] == [("Flee", (other.id_of("Orc 2"),)), ("Rain", ())]


def test_the_rite_in_the_moor():
    def after(line):
        return example("moor", until=line)

    table = after("Cultist: roll 7")
    assert [table[each]["state"] for each in ("Hound 1", "Worm")] == ["reserve", "reserve"]
    table.play("Mira: pass").refuses("Gordok: attack Yrsa", announcing.InAnotherPlace)
    table = after("Cultist 3: throw")
    assert [table[f"Cultist {n}"]["throws"][0]["successes"] for n in "123"] == [3, 0, 2]
    table = after("Gordok: done")
    assert (table["Gordok"]["hp"], table["Gordok"]["place"]) == (26, "Altar")
    assert [table[f"Cultist {n}"]["place"] for n in "1234"] == ["Path", "Path", "Path", "Altar"]
    assert due(after("Mira: done")) == [True, False, False]
    table = after("Gordok: attack Yrsa with")
    assert [table[e]["attack"] for e in ("Gordok", "Eydan", "Hound 1", "Cultist 1")] == [9, 7, 7, 8]
    table = after("Eydan: hit")
    assert (table["Cultist 4"]["hp"], table["Yrsa"]["hp"], due(table)) == (
        4,
        20,
        [True, True, False],
    )
    assert table["Eydan"]["throws"][0]["dodge_successes"] == 1
    table = after("mark Mira")
    assert (table["Mira"]["hp"], table["Mira"]["dodge"]) == (12, 9)
    table = after("Mira: hit")
    assert [table[f"Hound {n}"]["state"] for n in "12"] == ["down", "down"]
    assert (table["Mira"]["conditions"], table["Mira"]["counters"]["Mana"]["left"]) == (["Fog"], 7)
    table = after("end")
    assert (table["Yrsa"]["state"], table["Yrsa"]["counters"]["Mana"]["left"]) == ("down", 3)
    assert due(table) == [True, True, True]
    assert "Worm" not in [each.name for each in summary(table).tallies]
    history = table.history
    seen = [
        table.show(players=True),
        log_json(history, players=True),
        *log_text(history, players=True),
    ]
    seen += (render(history, form, players=True) for form in (FileType.HTML, FileType.MARKDOWN))
    for secret in (
        "Worm",
        "worm",
        "Yrsa",
        "rolls in",
        "bargain",
        "ground opens",
        "11 9 8",
        "success",
    ):
        assert secret not in json.dumps(seen).replace('"successes"', "")


@pytest.mark.parametrize(("code", "spell"), [("en", "Fireball"), ("de", "Feuerball")])
def test_what_mira_brings_from_the_moor_into_the_next_fight(tmp_path, code, spell):
    with Campaign(tmp_path / "c.ansage", create=True) as campaign:
        played(campaign, "\n".join((*lines_of("moor", code), "fight Next", "party")))
        mira = show(campaign)["combatants"]["Mira"]
    assert (mira["hp"], mira["max_hp"], mira["counters"]["Mana"]["left"]) == (12, 16, 7)
    assert (list(mira["abilities"]), mira["conditions"], mira["place"]) == ([spell], [], None)


@pytest.mark.parametrize(
    ("lines", "mending"),
    [
        ("set Orc reserve 3", "correct 3 add Orc 10 reserve 0"),
        ("arrive Orc\nset Orc reserve 0", "delete 5"),
        ("arrive Orc", "insert 5 set Orc reserve 2"),
    ],
)
def test_no_mending_moves_anybody_into_or_out_of_the_reserve_after_the_start(lines, mending):
    table = Table(f"add Ada 20 player\nadd Orc 10 reserve\nstart\n{lines}")
    table.refuses(mending, joining.TooLateForReserve)


def test_no_correction_of_an_insertion_reaches_somebody_who_was_in_reserve_then():
    table = Table("add Ada 20 hp 9\nadd Orc 10 reserve\nstart\narrive Orc\ninsert 4 damage Ada 1")
    table.refuses("correct 6 damage Orc 1", NotUp)


def test_players_see_a_heros_numbers_and_costs_with_the_announced_ability():
    table = example("moor", until='Gordok: attack Yrsa with "Weak spot" offensive')
    seen = table.show(players=True)["combatants"]
    assert seen["Gordok"]["attack"] == 9 and not seen["Cultist 1"]["abilities"]
    told = "".join(log_text(example("moor").history, players=True))
    assert "Mira spends 5 Mana (12 → 7)" in told and told.count("Mana (") == 1


def test_a_heros_secret_ability_stays_one():
    table = Table(ROLLED + "ability Ada Hex attacks-on +2 secret\npass\nother Hex")
    seen = table.show(players=True)
    assert "Hex" not in json.dumps(seen) and seen["combatants"]["Ada"]["attack"] == 7


@pytest.mark.parametrize("after", ["Yrsa: done", 'Yrsa: sustain "Call the worm"'])
def test_later_turns_are_counted_anew_after_an_inserted_interruption(after):
    step, table = example("moor", until=after).step, example("moor", until="Gordok: hit 21")
    misfits = table.preview(f"insert {step} interrupt Yrsa").misfits
    assert [each.partition(": ")[2] for each in misfits] == [
        "Yrsa’s action no longer went off here. What it did stands."
    ]
    table.play(f"insert {step} interrupt Yrsa")
    assert table["Yrsa"]["counters"]["Mana"]["left"] == 9 and due(table) == [True, True, False]
    assert table.fight.combatants[table.id_of("Yrsa")].turn.rounds == 2
    assert not any("completes" in each.text for each in summary(table).moments)
    assert table.play("undo")["Yrsa"]["counters"]["Mana"]["left"] == 3


def test_a_place_is_spelled_as_the_others_have_it():
    table = Table(CAST + "set Ada place wall\nadd Bo 3 place WALL")
    assert table["Ada"]["place"] == table["Bo"]["place"] == "Wall"
    assert table.play("set Orc, Ada, Bo place wall")["Ada"]["place"] == "wall"


def test_fog_is_lifted_from_all_who_are_in_it():
    table = Table(ROLLED + "mark everyone Fog\nunmark Orc1 Fog\nunmark everyone fog")
    assert table.told == "Fog ends for Ada and Orc 2."
    assert (
        Table("\n".join(fight_lines(table.history))).show()["combatants"]
        == table.show()["combatants"]
    )
