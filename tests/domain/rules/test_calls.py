"""Conditions, hiding and notes."""

from ansage.history.entries import NoSuchStep
from ansage.rules.calls import AlreadyHidden, NotHidden
from ansage.rules.effects import NoSuchCondition
from ansage.rules.limits import TextMissing
from tests.support.table import CAST, GOBBLINS, Table, acting

ROUND = "roll\npass\ndone\n"


def test_a_condition_ends_with_its_nth_round_counting_this_one():
    table = Table("add Ann 10\nmark Ann Dazed rounds 2\n" + ROUND)
    assert table["Ann"]["conditions"] == ["Dazed"]
    assert table.play(ROUND)["Ann"]["conditions"] == []
    assert table.told.endswith("Dazed ends for Ann.")


def test_without_rounds_it_stays_until_removed():
    table = Table("add Ann 10\nmark Ann Cursed\n" + 3 * ROUND)
    assert table["Ann"]["conditions"] == ["Cursed"]
    assert table.play("unmark Ann cursed")["Ann"]["conditions"] == []


def test_marking_again_renews_it():
    table = Table("add Ann 10\nmark Ann Dazed rounds 1\nmark Ann Dazed rounds 2\n" + ROUND)
    assert table["Ann"]["conditions"] == ["Dazed"]


def test_a_condition_that_is_not_there_is_refused_with_those_that_are():
    table = Table("add Ann 10\nmark Ann Dazed")
    assert table.refuses("unmark Ann Blind", NoSuchCondition).conditions == ("Dazed",)


def test_a_hidden_combatant_plays_like_any_other():
    table = acting("hide Eydan")
    assert table.current == ["Eydan"]
    assert table.play("hit 3")["Gobblin 1"]["hp"] == 5


def test_a_whole_group_hides_and_appears():
    table = Table(CAST + "hide Gobblin")
    assert [combatant.name for combatant in table.fight.cast if combatant.hidden] == GOBBLINS
    assert table.play("reveal Gobblin2\nreveal Gobblin").told == "Gobblin 1 and 3 appear."


def test_hiding_and_revealing_must_change_something():
    Table(CAST).refuses("reveal Eydan", NotHidden)
    Table(CAST + "hide Eydan").refuses("hide Eydan", AlreadyHidden)


def test_a_note_needs_words_and_a_step_that_exists():
    Table().refuses("note", TextMissing)
    Table().refuses("annotate 2 later", NoSuchStep)
