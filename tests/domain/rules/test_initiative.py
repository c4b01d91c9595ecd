import pytest

from ansage.rules import house_rules
from ansage.rules.command import WrongPhase
from ansage.rules.dice import BadDie, Dice, Handful
from ansage.rules.events import InitiativeRolled
from ansage.rules.initiative import AlreadyRolled, DieCannotShow, NobodyLeftToRoll
from tests.support.table import CAST, GOBBLINS, Table, announcing


def test_initiative_is_base_plus_die():
    assert Table(CAST).play("Eydan: roll 10")["Eydan"]["initiative"] == 26


def test_a_total_may_be_called_out_instead():
    assert Table(CAST).play("Gordok: roll =21")["Gordok"]["initiative"] == 21


def test_all_who_have_yet_to_roll_are_current():
    assert Table(CAST).play("Eydan: roll 1").current == ["Gordok", *GOBBLINS]


def test_ansage_rolls_one_die_for_each_slot_still_missing():
    table = Table(CAST).play("Eydan: roll 10\nroll")
    rolls = table.happened(InitiativeRolled)
    assert [roll.who for roll in rolls] == [(1,), (3, 4, 5)]
    assert [roll.total - roll.die for roll in rolls] == [14, 15]


def test_ansage_rolls_only_for_the_one_named():
    assert Table(CAST).play("Gordok: roll").current == ["Eydan", *GOBBLINS]


def test_a_members_roll_is_its_groups():
    table = Table(CAST).play("Gobblin 2: roll 8")
    assert [table[name]["rolled"] for name in GOBBLINS] == [23, 23, 23]


@pytest.mark.parametrize("result", [0, 13, 21, -1])
def test_a_result_that_the_die_cannot_show_is_refused(result):
    assert Table(CAST).refuses(f"Gordok: roll {result}", DieCannotShow).result == result


def test_rolling_twice_cannot_even_be_overruled():
    Table(CAST).play("Gordok: roll 7").refuses("! Gordok: roll 8", AlreadyRolled)


@pytest.mark.parametrize("line", ["roll", "roll 5"])
def test_with_all_rolls_in_nobody_is_left_to_roll(line):
    announcing().refuses(line, NobodyLeftToRoll)


def test_the_last_roll_begins_the_announcing():
    table = Table(CAST).play("Gordok: roll 1\nEydan: roll 1")
    assert table.show()["phase"] == "initiative"
    assert table.play("roll 1").show()["phase"] == "announcing"


def test_so_does_the_leaving_of_the_last_one_missing():
    table = Table(CAST).play("Gordok: roll 1\nEydan: roll 1\nleave Gobblin")
    assert table.show()["phase"] == "announcing"


@pytest.mark.parametrize("line", ["pass", "done", "delay 5", "skip", "revoke"])
def test_nothing_is_played_before_initiative(line):
    Table(CAST).refuses(f"Gordok: {line}", WrongPhase)


@pytest.mark.parametrize(
    ("typed", "dice"),
    [("d10", (1, 10)), ("2W6", (2, 6)), ("w20", (1, 20)), (" 3 D 8 ", (3, 8)), ("1d6", (1, 6))],
)
def test_dice_are_read_in_both_spellings(typed, dice):
    assert Dice.read(typed) == Dice((Handful(*dice),))


@pytest.mark.parametrize("typed", ["", "d", "6", "0d6", "d0", "2d6+1", "-1d6", "d²", "2x6"])
def test_what_is_no_die_is_refused(typed):
    with pytest.raises(BadDie):
        house_rules.checked("die", typed)


def test_every_die_is_thrown():
    throws = iter([2, 5, 6])
    assert Dice.read("3d6").thrown(lambda sides: next(throws)).total == 13
