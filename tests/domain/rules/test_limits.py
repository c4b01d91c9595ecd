import pytest

from ansage.notation.reader import complete
from ansage.notation.words import Unreadable
from ansage.rules.dice import BadDie
from ansage.rules.joining import TooManyCombatants
from ansage.rules.limits import (
    ControlCharacter,
    ListTooLong,
    NameMissing,
    NumberOutOfRange,
    TextTooLong,
)
from tests.support.table import Table, announcing


def test_a_thousand_combatants_play_a_round_and_one_more_is_refused():
    table = Table("add Rat 10 x999\nadd Cat 10\nRat, Cat: roll 5")
    assert table.refuses("add Dog 10", TooManyCombatants).most == 1000
    assert table.play("Rat: delay 15\npass\nattack Cat\ndone\ndone").fight.round == 2


@pytest.mark.parametrize("size", [1001, 1_000_000])
def test_a_group_that_is_too_large_is_refused(size):
    Table().refuses(f"add Rat 10 x{size}", TooManyCombatants)


def test_a_hundred_dice_are_the_most():
    table = Table("rule die 100d1000")
    assert table.refuses("rule die 101d6", BadDie).most_dice == 100
    table.refuses("rule die 999999999d999999999", BadDie)


def test_ten_thousand_characters_a_line_are_the_most():
    table = Table("note hi".ljust(10_000))
    assert "10000" in str(table.refuses("note hi".ljust(10_001), Unreadable))
    assert complete("at".rjust(10_001), table.fight)[1] == []


@pytest.mark.parametrize(
    ("line", "refusal"),
    [
        ("damage Gordok -1", NumberOutOfRange),
        ("heal Gordok 1000001", NumberOutOfRange),
        ("add Rat 10 x0", NumberOutOfRange),
        ("add Rat 10 hp 0", NumberOutOfRange),
        ("mark Gordok Dazed rounds 0", NumberOutOfRange),
        ("sustain Fire rounds 0", NumberOutOfRange),
        ("attack Eydan distance -1", NumberOutOfRange),
        pytest.param("damage Gordok " + "9" * 5000, Unreadable, id="digits"),
        pytest.param(f"add {'x' * 101} 10", TextTooLong, id="name"),
        pytest.param("note " + "x" * 2001, TextTooLong, id="note"),
        pytest.param("fight " + "x" * 201, TextTooLong, id="title"),
        pytest.param("pass" + " free x" * 21, ListTooLong, id="free actions"),
        ('add "" 10', NameMissing),
        ("add ? 10", NameMissing),
        ("note a\x1b[2Jb", ControlCharacter),
        ("unmark Gordok a\x1b[2Jb", ControlCharacter),
    ],
)
def test_a_value_beyond_its_limits_is_refused(line, refusal):
    announcing().refuses(line, refusal)
