"""Dice in amounts, throws for a turn, and the two numbers."""

import pytest

from ansage.exporting.fight_file import fight_lines
from ansage.history.corrections import NothingCorrected
from ansage.notation.words import Unreadable
from ansage.rules import abilities, throwing
from ansage.rules.announcing import TargetHasFallen
from ansage.rules.dice import BadDie, WrongFaces, read_amount
from ansage.rules.house_rules import OneDieOnly
from ansage.rules.limits import ListTooLong
from ansage.rules.numbers import attack_number
from ansage.wording.dice import how_it_comes_about
from tests.support.table import Table

CAST = """add Ada 20 hp 30 armour 2 player
add Orc 10 x3 hp 12 dodge 2
ability Orc Axe dice 3 damage 1d6+2
roll
"""


class Loaded:
    """Dice that show these faces, one after the other."""

    def __init__(self, *faces):
        self.faces = list(faces)

    def randint(self, least, most):
        return self.faces.pop(0)


def at_the_dice(*faces, lines="Orc: attack Ada with Axe\nAda: pass\nAda: done"):
    table = Table(CAST.replace("roll", "Ada: roll 9\nOrc: roll 1") + lines)
    table._dice = Loaded(*faces)
    return table


@pytest.mark.parametrize(
    ("typed", "spelled"),
    [
        ("2d6+1", "2d6+1"),
        ("2W6 + 1", "2d6+1"),
        ("w20", "1d20"),
        ("3+1D4−2+2d6", "1d4+2d6+1"),
        ("2d6-1d4", "2d6-1d4"),
        ("2d6(3+5)+1", "2d6(3+5)+1"),
        ("9-3", "6"),
        ("2d", "None"),
        ("d6d6", "None"),
    ],
)
def test_one_reading_of_sums_and_dice(typed, spelled):
    assert str(read_amount(typed)) == spelled


@pytest.mark.parametrize(
    ("line", "refusal"),
    [
        ("damage Ada 101d6", BadDie),
        ("damage Ada 60d6+60d4", BadDie),
        ("damage Ada 1d1001", BadDie),
        ("throw 999999999d6", BadDie),
        ("damage Ada 2d6(7+1)", WrongFaces),
        ("damage Ada 2d6(3)", WrongFaces),
        ("damage Ada 2x6", Unreadable),
        ("set Orc dodge 101", abilities.PoolTooLarge),
        ("ability Orc Axe dice 101", abilities.PoolTooLarge),
        ("ability Orc Axe strikes 21", abilities.TooManyStrikes),
        ("rule pool-die 2d6", OneDieOnly),
        ("throw 2d6+1 against 3", throwing.CountsSingleDice),
        ("Orc 1: throw 13", throwing.NoSuchFace),
        ("resolve", throwing.NotThrown),
    ],
)
def test_what_no_die_can_do_is_refused(line, refusal):
    at_the_dice().refuses(line, refusal)


def test_an_amounts_dice_are_thrown_once_for_all_its_targets_and_shown_in_the_log():
    table = at_the_dice(3, 5).play("damage Orc 2d6+1")
    assert [table[f"Orc {each}"]["hp"] for each in "123"] == [3, 3, 3]
    assert "2d6(3+5)+1" in table.told


def test_dice_never_come_to_less_than_nothing():
    assert at_the_dice(1).play("damage Ada 1d4-3")["Ada"]["hp"] == 30


def test_hit_points_are_thrown_for_each_member():
    table = at_the_dice(1, 2, 6, 6).play("add Rat 3 x2 hp 2d6")
    assert (table["Rat 1"]["max_hp"], table["Rat 2"]["hp"]) == (3, 12)


def test_a_correction_throws_only_the_dice_that_are_new():
    table = at_the_dice(4, 1, 2, 5).play("damage Orc1 1d6\nadd Rat 3 x2 hp 1d6")
    table.play(
        f"correct {table.step - 1} damage Orc2 1d6\ncorrect {table.step} add Rat 3 x3 hp 1d6"
    )
    assert [table[each]["hp"] for each in ("Orc 1", "Orc 2")] == [12, 8]
    assert [table[f"Rat {each}"]["hp"] for each in "123"] == [1, 2, 5]


def test_one_step_throws_for_the_whole_slot_and_takes_no_turn():
    table = at_the_dice(7, 8, 2, 4, 1, 2, 3, 12, 1, 1, 6)
    before = table.step
    table.play("throw")
    assert (table.step, table.current) == (before + 1, ["Orc 1", "Orc 2", "Orc 3"])
    assert table["Orc 1"]["throws"] == [
        {
            "dice": [7, 8, 2],
            "successes": 2,
            "dodge_dice": None,
            "dodge_successes": None,
            "damage": 6,
            "hits": True,
        }
    ]
    assert [(each["hits"], each["damage"]) for each in table["Orc 2"]["throws"]] == [(False, None)]
    table.play("resolve but 3")
    assert (table.step, table["Ada"]["hp"], table.fight.round) == (before + 2, 26, 2)
    assert Table("\n".join(fight_lines(table.history))).show() | {"step": 0} == table.show() | {
        "step": 0
    }


@pytest.mark.parametrize(("faces", "hits"), [("9,9 dodge 9,1", True), ("9,9 dodge 9,7", False)])
def test_a_hit_takes_more_successes_than_the_dodge_has(faces, hits):
    table = at_the_dice(lines="Orc: pass\nAda: attack Orc1").play(f"throw {faces} damage 5")
    assert table["Ada"]["throws"][0]["hits"] is hits
    assert table.play("resolve")["Orc 1"]["hp"] == (7 if hits else 12)


def test_for_a_hero_only_the_opponents_dodge_is_thrown_and_the_gm_decides():
    table = at_the_dice(7, 3, lines="Orc: pass\nAda: attack Orc1").play("throw")
    [thrown] = table["Ada"]["throws"]
    assert (thrown["dice"], thrown["dodge_successes"], thrown["hits"]) == (None, 1, None)
    table.refuses("resolve", throwing.OutcomeUnknown)
    assert table.play("hit 4")["Orc 1"]["hp"] == 8


def test_without_dice_there_is_nothing_to_throw():
    at_the_dice(lines="Orc: attack Ada\nAda: pass\nAda: done").refuses(
        "throw", throwing.NothingToThrow
    )


def test_once_a_blow_fells_the_target_the_next_ones_lapse():
    table = at_the_dice(*[12, 12, 12, 6] * 3).play("set Ada hp 7/30\nthrow")
    assert throwing.Resolve((2, 3, 4)).wounds(table.fight).combatants[1].hp == -5
    table.play("resolve")
    assert table["Ada"]["hp"] == -5 and "lapses" in table.told


def test_a_corrected_throw_keeps_what_the_correction_leaves_out():
    table = at_the_dice(7, 8, 2, 4).play("Orc 1: throw")
    [thrown] = table.play(f"correct {table.step} throw 7,1,1")["Orc 1"]["throws"]
    assert (thrown["successes"], thrown["damage"]) == (1, 6)


def test_a_spell_is_thrown_once_for_all_whom_it_reaches():
    lines = "ability Ada Blast damage 2d6\nOrc: pass\nAda: other Blast"
    table = at_the_dice(1, 1, 3, 4, 1, 1, lines=lines).play("throw at Orc 1, 2\nresolve")
    assert [table[f"Orc {each}"]["hp"] for each in "123"] == [5, 5, 12]


def test_a_hit_without_a_number_throws_the_abilitys_damage():
    assert at_the_dice(5).play("Orc 1: hit")["Ada"]["hp"] == 25


def test_a_throw_for_anything_else():
    table = at_the_dice(1, 2, 3, 7, 12, 6)
    assert table.play("throw 3d6").told == "A throw of 3d6: 6 (1 2 3)."
    assert "2 successes" in table.play("end\nthrow 3W12 against 7").told


def test_the_two_numbers_add_stance_ability_conditions_and_aim():
    table = Table("rule aim-bonus 2\nadd Ada 20 player\nadd Orc 1\nrule reroll once\nroll")
    table.play("ability Ada Feint attacks-on +3 dodges-on -1\nmark everyone Fog attacks-on +1")
    table.play("pass\naim Orc\ndone\ndone\npass\nattack Orc with Feint offensive")
    assert (table["Ada"]["attack"], table["Ada"]["dodge"], table["Orc"]["attack"]) == (8, 7, 8)
    number = attack_number(table.fight, table.fight.combatants[1])
    assert how_it_comes_about(number) == "6 offensive + 3 Feint + 1 Fog − 2 aim"
    assert table.play("done\ndone")["Ada"]["attack"] == 8
    assert table.play("mark Ada Fog rounds 2")["Ada"]["attack"] == 8
    assert table.play("mark Ada Fog attacks-on 0")["Ada"]["attack"] == 7


@pytest.mark.parametrize("line", ["down Orc1", "leave Orc1", "damage Orc1 12", "interrupt Orc1"])
def test_a_condition_ends_with_whoever_holds_it(line):
    table = at_the_dice(lines="Orc: sustain Grip\nmark Ada Held while Orc1\ndamage Orc1 1")
    assert table["Ada"]["conditions"] == ["Held"]
    assert table.play(line)["Ada"]["conditions"] == [] and "Held ends for Ada" in table.told


def test_a_name_comes_before_the_word_for_everyone():
    table = Table("add Allen 3 hp 9\nadd Bo 3 hp 9\ndamage alle 1")
    assert (table["Allen"]["hp"], table["Bo"]["hp"]) == (8, 9)


def test_an_allowed_attack_on_the_fallen_is_resolved_as_thrown():
    lines = "damage Ada 30\n! Orc: attack Ada with Axe"
    table = at_the_dice(12, 12, 12, 6, lines=lines).play("Orc 1: throw\nOrc 1: resolve")
    assert table["Ada"]["hp"] == -6


@pytest.mark.parametrize(("dice", "points"), [("1d4(1)-3", 1), ("1d4(2)+1000000", 1_000_000)])
def test_thrown_hit_points_stay_within_the_limits(dice, points):
    table = Table(f"add Rat 5 hp {dice}")
    assert table["Rat"]["max_hp"] == points
    assert f"= {points})" in table.told


def test_a_spell_is_not_thrown_before_it_goes_off():
    lines = "ability Ada Fire rounds 2 damage 6\nOrc: pass\nAda: sustain Fire"
    table = at_the_dice(*[1] * 6, lines=lines)
    table.refuses("throw at Orc", throwing.StillBuildingUp)
    table.play("done\nOrc: done\nAda: roll 9\nOrc: roll 1\nOrc: pass\nAda: sustain Fire")
    assert table.play("throw at Orc 1\nresolve")["Orc 1"]["hp"] == 6


def test_resolving_at_the_fallen_needs_a_ruling_like_any_hit():
    table = at_the_dice(lines="Orc: pass\nAda: attack ?\ndown Orc 1\nthrow 12 damage 5")
    table.refuses("resolve at Orc 1", TargetHasFallen)
    assert table.play("! resolve at Orc 1")["Orc 1"]["hp"] == 7


def test_a_correction_that_repeats_one_of_the_resolved_turns_corrects_nothing():
    table = at_the_dice(*[12, 12, 12, 6] * 3).play("throw\nresolve")
    table.refuses(f"correct {table.step} Orc 1: hit 1d6+2", NothingCorrected)


@pytest.mark.parametrize(
    ("axe", "told"),
    [("dice 1 damage 3", "Orc 1–13 throw: 4 of 13 blows hit."), ("damage 1d8", "Orc 1–13 throw.")],
)
def test_the_throw_of_a_crowd_is_told_without_its_dice(axe, told):
    table = Table(f"add Ada 1 hp 99\nadd Orc 30 x13\nability Orc Axe {axe}\nroll\nAda: pass")
    table.play("Orc: attack Ada with Axe")._dice = Loaded(*[8] * 4, *[2] * 9)
    assert table.play("Orc: throw").told == told


def test_a_groups_throw_that_was_deleted_and_put_back_is_exported():
    table = at_the_dice(*[12, 12, 12, 6] * 3).play("throw")
    table.play(f"delete {table.step}\ncorrect {table.step} Orc 2: throw 1,1,1")
    assert Table().play("\n".join(fight_lines(table.history))).fight == table.fight


def test_nothing_is_thrown_at_another_target_who_is_down():
    table = at_the_dice(lines="Orc: pass\nAda: attack Orc1\ndown Orc2")
    table.refuses("throw 9 damage 3 at Orc2", throwing.ThrownAtTheFallen)


def test_a_target_who_is_named_after_the_throw_still_dodges_the_same_dice():
    lines = "set Ada dodge 1\nOrc: attack ? with Axe\nAda: pass\nAda: done"
    table = at_the_dice(9, 1, 1, 2, 9, 9, 1, 3, 1, 1, 1, 8, 8, 8, lines=lines).play("throw")
    table.refuses("resolve at Ada", throwing.DodgeNotThrown)
    table.play("throw at Ada")
    assert [table[f"Orc {each}"]["throws"][0]["hits"] for each in "123"] == [False, True, False]
    assert table.play("resolve")["Ada"]["hp"] == 27


def test_a_correction_keeps_the_faces_of_the_dice_that_stay():
    table = at_the_dice(3, 2, 4).play("damage Ada 2d6")
    assert table.play(f"correct {table.step} damage Ada 2d6+1d4+1")["Ada"]["hp"] == 20


def test_a_guard_takes_a_blow_as_it_was_thrown_and_dodges_it_alone():
    lines = "Orc 1: guard Orc2\nOrc 2, 3: pass\nability Ada Bow dice 2 damage 1d6\n"
    table = at_the_dice(1, 2, 1, 1, lines=lines + "Ada: attack Orc2 with Bow")
    table.play("throw 9,8 damage 5").refuses("resolve at Orc1", throwing.ThrownAtOthers)
    [blow] = table.play("throw at Orc1")["Ada"]["throws"]
    assert (blow["dice"], blow["dodge_dice"], blow["damage"]) == ([9, 8], [1, 1], 5)
    assert table.play("resolve")["Orc 1"]["hp"] == 7


def test_nobody_with_dice_loses_a_turn_to_the_throw_of_another():
    refusal = at_the_dice().play("Orc 1: throw 1,1,1").refuses("Orc: resolve", throwing.NotThrown)
    assert refusal.names == ("Orc 2", "Orc 3")


def test_a_throw_that_is_corrected_after_its_turn_says_that_the_turn_stands():
    table = at_the_dice().play("Orc 1: throw 9,9,9 damage 5\nOrc 1: resolve")
    [misfit] = table.preview(f"correct {table.step - 1} Orc 1: throw 1,1,1").misfits
    assert "Orc 1’s turn went otherwise than the throw says" in misfit


def test_a_spell_has_no_dice_before_it_goes_off():
    lines = "ability Ada Ball rounds 2 damage 9\nOrc: pass\nAda: sustain Ball"
    at_the_dice(lines=lines).refuses("hit Orc1", Unreadable)


def test_a_group_takes_several_targets_in_turn_and_no_more_than_it_has_blows():
    heroes = "add Al 1 player\nadd Bo 1 player\nadd Cy 1 player\n"
    table = Table(f"{heroes}{CAST}pass\npass\npass\nattack ? with Axe\npass")
    with pytest.raises(ListTooLong):
        table.play("Orc: throw at Al, Bo, Cy, Ada")
    table.play("Orc: throw at Al, Bo")
    struck = [[each.blow.target for each in orc.turn.throws] for orc in table.fight.cast[4:]]
    assert struck == [[1], [2], [1]]
