import pytest

from ansage.rules import house_rules
from ansage.rules.acting import NewTarget
from ansage.rules.announcing import OutOfReach, ShoutTooLong
from ansage.rules.delaying import BelowFloor
from ansage.rules.dice import BadDie
from ansage.rules.events import Interrupted, Overruled
from ansage.rules.house_rules import BadHouseRule, NotANumber, UnknownHouseRule
from ansage.rules.initiative import DieCannotShow
from ansage.views.board import board
from tests.support.table import CAST, Table, acting, announcing

AIMING = "pass\npass\naim Gordok\ndone\n"


def test_the_defaults():
    values = [Table().fight.rules.value(name) for name in house_rules.NAMES]
    assert values == ["total", "d12", "every-round", "5", "5", "ask", "no", "secret", "d12", "0"]


def test_the_floor_can_be_half_the_base():
    table = acting("rule delay-floor base")
    assert table.refuses("Eydan: delay 7", BelowFloor).floor == 8
    assert table.play("Eydan: delay 8")["Eydan"]["initiative"] == 8


def test_another_die_shows_other_results():
    table = Table(CAST + "rule die 2W6")
    assert table.refuses("Eydan: roll 1", DieCannotShow).die == "2d6"
    assert table.play("Eydan: roll 12")["Eydan"]["rolled"] == 28


def test_ansage_rolls_the_house_die():
    assert Table(CAST + "rule die 40d1\nroll")["Eydan"]["rolled"] == 56


def test_rolling_once_later_rounds_begin_with_announcing():
    table = acting("rule reroll once\ndone\ndone\ndone")
    assert (table.fight.round, table.show()["phase"]) == (2, "announcing")
    assert table["Eydan"]["rolled"] == 26


def test_rolling_once_a_round_waits_only_for_a_newcomers_roll():
    table = acting("rule reroll once\nadd Wolf 14\nadd Gobblin 15 x1\ndone\ndone\ndone")
    assert (table.show()["phase"], table.current) == ("initiative", ["Wolf"])


def test_the_length_of_a_shout():
    assert announcing("rule shout-words 2").refuses("shout a b c", ShoutTooLong).most == 2


def test_the_reach():
    table = announcing("rule reach 8")
    table.refuses("attack Eydan distance 9", OutOfReach)
    assert table.play("attack Eydan distance 8")["Gordok"]["announcement"]["distance"] == 8


@pytest.mark.parametrize(
    ("value", "sustained", "asks"), [("ask", 1, True), ("always", 0, False), ("never", 1, False)]
)
def test_whether_damage_interrupts(value, sustained, asks):
    table = announcing(AIMING + f"rule damage-interrupts {value}\ndamage Eydan 1")
    assert table["Eydan"]["sustained"] == sustained
    assert board(table.history).shaken == (table.id_of("Eydan") if asks else None)


def test_no_damage_never_interrupts():
    table = announcing(AIMING + "rule damage-interrupts always\ndamage Eydan 0")
    assert table.happened(Interrupted) == []


def test_retargeting_is_free_only_once_the_target_has_fallen():
    table = acting("rule retarget yes")
    table.refuses("hit 3 Gobblin2", NewTarget)
    assert table.play("down Gobblin1\nhit 3 Gobblin2").happened(Overruled) == []


def test_a_change_leaves_earlier_play_alone():
    table = announcing("shout a b c d e\nrule shout-words 1\ncorrect 2 add Gordok 13 hp 30 player")
    assert table.show()["shouts"][0]["words"] == 5
    assert table.play("undo\nundo").fight.rules.shout_words == 5


def test_a_new_fight_starts_with_the_last_ones_rules():
    assert Table("rule reach 8\nfight Next").fight.rules.reach == 8


@pytest.mark.parametrize(
    ("line", "refusal"),
    [
        ("rule flanking yes", UnknownHouseRule),
        ("rule reroll never", BadHouseRule),
        ("rule reach far", NotANumber),
        ("rule reach -1", NotANumber),
        ("rule die coin", BadDie),
    ],
)
def test_what_is_no_house_rule_is_refused(line, refusal):
    Table().refuses(line, refusal)
