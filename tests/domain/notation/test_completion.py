import pytest

from ansage.notation.reader import complete
from tests.support.table import acting


def offers(typed, lines=""):
    return complete(typed, acting(lines).history)[1]


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("at", ["attack"]),
        ("! ey", ["Eydan:"]),
        ("gob2", ["Gobblin2:"]),
        ("Eydan: d", ["delay", "done", "damage"]),
        ("attack go", ["Gordok", "Gobblin1", "Gobblin2", "Gobblin3"]),
        ('attack "gor', ["Gordok"]),
        ("hit 3 gob2", ["Gobblin2"]),
        ("attack Gordok r", ["ranged"]),
        ("attack Gordok ranged r", []),
        ("attack Gordok distance ", []),
        ("pass offensive ", ["free", "note", "secret", "public"]),
        ("delay ", ["after"]),
        ("delay after e", ["Eydan"]),
        ("rule reroll ", ["every-round", "once"]),
        ("add Wolf 9 h", ["hp", "hidden"]),
        ("undo ", ["round"]),
        ("shout a", []),
        ("Nobody: a", []),
    ],
)
def test_what_is_offered(typed, offered):
    assert offers(typed) == offered


def test_the_offer_replaces_only_the_word_being_typed():
    assert complete("Eydan: hit 3 gor", acting().history) == ("Eydan: hit 3 ", ["Gordok"])


def test_the_fallen_come_last():
    assert offers("attack ", "down Gordok")[-1] == "Gordok"


@pytest.mark.parametrize("name", ["Wolf", "Fort"])
def test_unmark_offers_the_conditions(name):
    assert offers(f"unmark {name} ", f'add {name} 9\nmark {name} "On fire"') == ['"On fire"']
