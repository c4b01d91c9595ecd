import pytest

from ansage.rules.announcing import ShoutTooLate, count_words
from ansage.rules.command import NotUp, OneActorOnly
from tests.support.table import CAST, GOBBLINS, Table, acting, announcing


def shouted(table):
    return table.show()["shouts"][-1]


@pytest.mark.parametrize(
    ("text", "words"),
    [("„ Der vorderste von euch stirbt“", 5), ("Run – now !", 2), ("don't re-roll 2", 3), ("", 0)],
)
def test_a_word_has_a_letter_or_digit(text, words):
    assert count_words(text) == words


def test_one_may_shout_out_of_turn_and_even_before_rolling():
    assert shouted(announcing("Eydan: shout Duck"))["may_react"] == ["Gordok"]
    assert shouted(Table(CAST + "Eydan: shout Duck"))["may_react"] == ["Gordok"]


def test_the_text_is_optional():
    assert shouted(announcing("Eydan: shout"))["text"] is None


@pytest.mark.parametrize("lines", ["Gordok: pass", "down Gordok", "leave Gordok"])
def test_whoever_has_announced_or_is_not_up_cannot_react(lines):
    assert shouted(announcing(f"{lines}\nEydan: shout Duck"))["may_react"] == []


def test_whoever_was_skipped_can_still_react_and_shout():
    table = announcing("skip\nEydan: shout Duck")
    assert shouted(table)["may_react"] == ["Gordok"]
    assert shouted(table.play("Gordok: shout Why"))["may_react"] == ["Eydan"]


def test_enemies_who_understand_may_react():
    shout = shouted(announcing("Eydan: shout (goblin) Flee"))
    assert (shout["language"], shout["may_react"]) == ("Goblin", GOBBLINS)


def test_a_shout_is_in_the_shouters_first_language():
    table = announcing("add Chief 13 speaks Goblin,Common\nChief: shout Charge")
    assert shouted(table)["may_react"] == GOBBLINS


def test_common_has_a_german_name():
    table = announcing("Gobblin 1: shout (Gemeinsprache) Gnade")
    assert shouted(table)["may_react"] == ["Gordok", "Eydan"]


def test_each_round_allows_a_new_shout():
    table = announcing("Eydan: shout One\npass\npass\npass\ndone\ndone\ndone\nEydan: shout Two")
    assert [shout["text"] for shout in table.show()["shouts"]] == ["Two"]


def test_a_turn_that_passed_empty_is_too_late_as_well():
    announcing("pass\npass\nskip\ndone").refuses("Eydan: shout Wait", ShoutTooLate)


def test_the_fallen_do_not_shout():
    acting("down Gordok").refuses("! Gordok: shout Help", NotUp)


def test_a_group_does_not_shout_as_one():
    announcing().refuses("Gobblin: shout Charge", OneActorOnly)


@pytest.mark.parametrize("word", ["All", "alle"])
def test_whoever_speaks_all_languages_understands_every_shout_and_shouts_in_common(word):
    table = Table(f"fight\nadd Warden 9 speaks {word}\nadd Imp 8 speaks Flame\nadd Ann 7")
    table.play("Imp: shout Burn\nWarden: shout Halt")
    heard = [(shout.language, shout.understood_by) for _clock, shout in table.fight.shouts]
    assert heard == [("Flame", (1,)), ("Common", (3,))]
