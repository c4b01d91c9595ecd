import pytest

from ansage.rules.events import ActionCarriedOut, Interrupted
from ansage.rules.sustaining import NothingSustained
from ansage.rules.values import Cause
from tests.support.table import Table

CAST = "rule reroll once\nadd Ann 20 hp 9\nadd Bo 10 hp 9\nadd Cy 5 hp 9\nAnn, Bo, Cy: roll 1\n"


def holding(action, rounds=1):
    """Ann has kept it up for that many rounds, and is next to announce."""
    return Table(CAST + f"pass\npass\n{action}\ndone\ndone\ndone\n" * rounds + "pass\npass")


def test_the_count_rises_on_the_turn_and_not_before():
    table = holding("aim Bo").play("aim Bo")
    assert table["Ann"]["sustained"] == 1
    assert table.play("done")["Ann"]["sustained"] == 2


def test_a_spell_takes_effect_on_its_last_round():
    table = holding("sustain Fire rounds 3", 2).play("sustain Fire rounds 3\ndone")
    assert (table.told, table["Ann"]["sustained"]) == ("Ann completes Fire.", 0)


def test_its_length_need_only_be_said_once():
    table = holding("sustain Fire rounds 2").play("sustain FIRE\ndone")
    assert table.happened(ActionCarriedOut)[0].took_effect


def test_without_a_length_it_goes_on():
    assert holding("sustain Shield", 4)["Ann"]["sustained"] == 4


def test_the_attack_spends_the_aim_and_shows_it():
    table = holding("aim Bo", 2).play("attack Bo ranged\nhit 3")
    assert table.told == "Ann hits Bo for 3 (aimed 2 rounds, 9 → 6)."
    assert table["Ann"]["sustained"] == 0


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ("attack Cy", Cause.OTHER_ACTION),
        ("attack ?", Cause.OTHER_ACTION),
        ("aim Cy", Cause.OTHER_ACTION),
        ("approach Bo", Cause.OTHER_ACTION),
        ("sustain Fire", Cause.OTHER_ACTION),
        ("pass", Cause.OTHER_ACTION),
        ("attack Bo\n! done Cy", Cause.OTHER_ACTION),
        ("aim Bo\nrevoke", Cause.REVOKED),
        ("attack Bo\nrevoke", Cause.REVOKED),
        ("skip\ndone", Cause.LAPSED),
        ("aim Bo\ndown Bo\ndone", Cause.LAPSED),
        ("damage Ann 9", Cause.FELL),
        ("down Ann", Cause.FELL),
        ("leave Ann", Cause.FELL),
        ("interrupt Ann", Cause.GM),
    ],
)
def test_any_interruption_loses_everything_and_says_so(lines, cause):
    table = holding("aim Bo", 2).play(lines)
    assert table.happened(Interrupted) == [Interrupted(table.id_of("Ann"), cause, 2)]
    assert table["Ann"]["sustained"] == 0
    assert "Ann loses the aim (2 rounds" in table.told


@pytest.mark.parametrize(
    "lines", ["Ann: delay 15", "Ann: shout Wait", "aim Bo free speak", "damage Ann 1", "skip"]
)
def test_what_does_not_interrupt(lines):
    assert holding("aim Bo").play(lines)["Ann"]["sustained"] == 1


def test_another_spell_starts_from_nothing():
    assert holding("sustain Fire", 2).play("sustain Ice\ndone")["Ann"]["sustained"] == 1


@pytest.mark.parametrize("rounds", [0, 1])
def test_interrupted_before_its_turn_it_lapses(rounds):
    table = holding("aim Bo", rounds).play("aim Bo\ninterrupt Ann\ndone")
    assert (table["Ann"]["outcome"], table["Ann"]["sustained"]) == ("lapsed", 0)


def test_interrupted_before_announcing_it_can_begin_anew():
    assert holding("aim Bo", 2).play("interrupt Ann\naim Bo\ndone")["Ann"]["sustained"] == 1


def test_an_attack_outlives_the_loss_of_its_aim():
    table = holding("aim Bo").play("attack Bo\ninterrupt Ann\nhit 3")
    assert table.told == "Ann hits Bo for 3 (9 → 6)."


def test_a_completed_spell_is_not_lost_to_its_own_damage():
    table = holding("sustain Fire rounds 2").play("rule damage-interrupts always\nsustain Fire")
    assert table.play("hit 2 Ann").happened(Interrupted) == []


def test_with_nothing_sustained_nothing_is_interrupted():
    Table(CAST).refuses("interrupt Ann", NothingSustained)


def test_each_member_keeps_the_length_of_its_own_spell():
    table = Table("add Imp 9 x2\nroll\nImp 1: sustain Fire rounds 2\nImp 2: sustain Fire rounds 5")
    table.play("done\nroll\nsustain Fire\ndone")
    assert table.told == "Imp 1 completes Fire. Imp 2 sustains Fire (round 2 of 5)."


def test_a_corrected_length_holds_for_the_rounds_that_did_not_repeat_it():
    table = Table("add Ann 1\nroll\nsustain Fire rounds 2\ndone\nroll\nsustain Fire")
    table.play("correct 4 sustain Fire rounds 4\ndone")
    assert table.told == "Ann sustains Fire (round 2 of 4)."
