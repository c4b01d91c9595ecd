import pytest

from ansage.history import corrections, entries
from ansage.history.corrections import (
    FollowsItsGroup,
    IsARevision,
    JoinedLater,
    NotCorrectable,
    NothingCorrected,
    TurnAlreadyTaken,
)
from ansage.history.entries import NoSuchStep, NotTheSameEntry
from ansage.rules.announcing import Announce, ShoutTooLong
from ansage.rules.calls import NameTaken
from ansage.rules.command import OneActorOnly
from ansage.rules.delaying import DelayAfter
from ansage.rules.effects import Apply, Damage, Heal, Mark
from ansage.rules.events import Overruled
from ansage.rules.initiative import DieCannotShow
from ansage.rules.values import Announcement, Kind
from tests.support.table import CAST, GOBBLINS, ROLLS, Table, acting, announcing

AIMED = "pass\npass\naim Gordok\ndone\ndone\ndone\n" + ROLLS + "pass\npass\n"
"""Eydan has aimed for a round. His next announcement is step 19."""


def test_hit_points_carry_forward_and_later_play_is_kept():
    table = acting("hit 3\ndamage Gobblin1 2\ncorrect 11 Eydan: hit 1")
    assert (table["Gobblin 1"]["hp"], table.step, table.current) == (5, 13, GOBBLINS)


def test_so_does_who_is_down():
    assert acting("hit 3\ncorrect 11 hit 8").current == ["Gobblin 2", "Gobblin 3"]
    assert acting("hit 8\ncorrect 11 hit 3").current == GOBBLINS


def test_a_correction_is_a_step_that_can_be_undone():
    table = acting("hit 3\ncorrect 11 hit 1\ncorrect 11 hit 2")
    assert [table.play(line)["Gobblin 1"]["hp"] for line in ("", "undo", "undo")] == [6, 7, 5]


def test_corrections_of_different_steps_add_up_in_either_order():
    history = "damage Gordok 1\ndamage Gordok 2\n"
    first, second = "correct 5 damage Gordok 10\n", "correct 6 damage Gordok 5\n"
    assert Table(CAST + history + first + second)["Gordok"]["hp"] == 15
    assert Table(CAST + history + second + first)["Gordok"]["hp"] == 15


def test_a_correction_can_end_the_round():
    assert acting("done\ndone\ndamage Gordok 3\ncorrect 13 damage Gordok 30").fight.round == 2


def test_a_phase_change_stands():
    table = acting("done\ndone\ndamage Gordok 30\ncorrect 13 damage Gordok 3")
    assert (table.fight.round, table["Gordok"]["state"]) == (2, "up")


def test_a_corrected_roll_resorts_only_those_still_to_go():
    table = acting("done\ncorrect 6 Gordok: roll =30")
    assert table.show()["act_order"] == ["Eydan", "Gordok", *GOBBLINS]
    assert table.current == ["Gordok"]


def test_whoever_has_acted_does_not_go_again_on_a_lower_roll():
    assert acting("done\ncorrect 5 roll 1\ndone\ndone").fight.round == 2


def test_one_of_several_dice_can_be_corrected():
    table = Table(CAST + "roll")
    eydan = table["Eydan"]["rolled"]
    table.play("correct 5 Gobblin: roll =40")
    assert (table["Gobblin 3"]["rolled"], table["Eydan"]["rolled"]) == (40, eydan)


def test_a_reinforcement_follows_its_groups_corrected_roll():
    assert announcing("add Gobblin 15 x1\ncorrect 7 roll 1")["Gobblin 4"]["rolled"] == 16


def test_a_corrected_base_changes_a_die_roll_but_not_a_total():
    table = Table(CAST + "Gordok: roll =21\nEydan: roll 10")
    table.play("correct 2 add Gordok 10 player\ncorrect 3 add Eydan 10 player")
    assert (table["Gordok"]["rolled"], table["Eydan"]["rolled"]) == (21, 20)


def test_a_corrected_name_holds_in_earlier_steps_too():
    table = acting("hit 3\ncorrect 4 add Kobold 15 x3 hp 10\ncorrect 11 hit 4 Kobold1")
    assert table["Kobold 1"]["hp"] == 6


def test_a_reinforcement_is_corrected_from_what_its_group_is_by_now():
    table = Table("add Rat 10 x1\nadd Rat 10 x1 hp 3\ncorrect 2 add Mouse 12 x1")
    [entered] = corrections.entered(table.history.past(), 3)
    assert (entered.profile.name, entered.profile.base) == ("Mouse", 12)
    table.refuses("correct 3 add Mouse 12 x1 hp 3", NothingCorrected)
    table.refuses("correct 3 add Mouse 9 x1 hp 3", FollowsItsGroup)
    assert "Mouse 2 joins (base 12, 4 HP)" in table.play("correct 3 add Mouse 12 x1 hp 4").told


def test_a_target_can_be_corrected_until_the_turn_is_taken():
    table = acting("correct 10 attack Gobblin2 ranged")
    assert table["Eydan"]["action"]["target"] == "Gobblin 2"
    table.play("hit 3").refuses("correct 10 attack Gobblin3 ranged", TurnAlreadyTaken)


def test_other_details_can_be_corrected_afterwards():
    assert acting("done\ncorrect 10 attack Gobblin1 defensive")["Eydan"]["dodge"] == 6


def test_an_aim_broken_by_a_mistyped_target_comes_back():
    table = announcing(AIMED + "aim Gobblin1")
    assert table["Eydan"]["sustained"] == 0
    assert table.play("correct 19 aim Gordok\ndone")["Eydan"]["sustained"] == 2


def test_and_is_lost_if_the_corrected_target_is_another():
    assert announcing(AIMED + "aim Gordok\ncorrect 19 aim Gobblin1")["Eydan"]["sustained"] == 0


def test_a_corrected_shout_reaches_those_who_could_react_then():
    table = announcing("Eydan: shout Flee\npass\npass\ncorrect 8 shout (Goblin) Flee")
    assert table.show()["shouts"][0]["may_react"] == GOBBLINS


def test_a_delay_a_condition_and_the_title_can_be_corrected():
    table = acting("delay 20\nmark Eydan Dazed\ncorrect 11 delay 22\ncorrect 12 mark Eydan Blind")
    assert (table["Eydan"]["initiative"], table["Eydan"]["conditions"]) == (22, ["Blind"])
    assert table.play("correct 1 fight Act 2: the road").fight.title == "Act 2: the road"


def test_a_finished_fight_can_be_corrected():
    table = acting("hit 3\nend\ncorrect 11 hit 8")
    assert (table["Gobblin 1"]["state"], table.show()["phase"]) == ("down", "ended")


def test_a_correction_keeps_to_the_rules_of_its_time_unless_overruled():
    table = announcing("rule die d20")
    table.refuses("correct 5 roll 15", DieCannotShow)
    assert table.play("correct 5 ! roll 15").happened(Overruled)


def test_a_ruling_given_then_need_not_be_given_again():
    table = announcing("! shout a b c d e f\nEydan: shout Hey\ncorrect 8 shout a b c d e f g")
    assert table.show()["shouts"][0]["words"] == 7
    table.refuses("correct 9 shout a b c d e f", ShoutTooLong)


@pytest.mark.parametrize(
    ("line", "refusal"),
    [
        ("correct 11 damage Gobblin1 3", NotTheSameEntry),
        ("correct 11 Gordok: hit 4", NotTheSameEntry),
        ("correct 11 undo", NotTheSameEntry),
        ("correct 10 aim Gobblin1", NotTheSameEntry),
        ("correct 9 Gobblin 1: attack Eydan", NotTheSameEntry),
        ("correct 5 Eydan: roll", NotTheSameEntry),
        ("correct 14 annotate 3 Late", NotTheSameEntry),
        ("correct 5 roll 10", NothingCorrected),
        ("correct 12 hit 2", OneActorOnly),
        ("correct 15 hide Eydan", NotCorrectable),
        ("correct 13 hit 2", IsARevision),
        ("correct 2 add Eydan 14", NameTaken),
        ('correct 2 add "Gobblin 2" 14', NameTaken),
        ("correct 0 hit 2", NoSuchStep),
        ("correct 16 hit 2", NoSuchStep),
    ],
)
def test_what_is_no_correction(line, refusal):
    acting("hit 3\ndone\ncorrect 11 hit 4\nannotate 2 Late\nhide Gordok").refuses(line, refusal)


@pytest.mark.parametrize(
    ("step", "command"),
    [
        (8, Announce((1,), Announcement(Kind.ATTACK, 6))),
        (11, Apply((Damage((6,), 1),))),
        (12, Apply((Heal((6,), 1),))),
        (13, Apply((Mark((6,), "Dazed"),))),
        (14, DelayAfter((2,), 6)),
    ],
)
def test_a_dialog_cannot_name_somebody_who_joined_later(step, command):
    table = acting("damage Eydan 1\nheal Eydan 1\nmark Eydan Dazed\ndelay 20\nadd Wolf 14")
    with pytest.raises(JoinedLater):
        table.enter(entries.Correct(step, command))
