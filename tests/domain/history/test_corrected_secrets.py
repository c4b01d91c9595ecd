"""A correction keeps its step's secrets, unless it lifts them in so many words."""

import pytest

from ansage.exporting.export import FileType
from ansage.history.entries import Correct
from ansage.rules.calls import SetTraits
from ansage.rules.joining import Join
from ansage.rules.profile import Profile
from tests.support.exports import render
from tests.support.handouts import given
from tests.support.table import Table

CAST = "add Ada 9 player\nadd Orc 8 speaks Common,Orcish\n"
TURN = "Ada: roll =9\nOrc: roll =8\npass\npass\n"
# The step, its number, the same without the secret, the words that lift it, and the secret.
CASES = [
    ("add Lurker 3 hidden", 4, "add Lurker 3 hp 15", "visible", "Lurker"),
    ("add Lurker 3 hidden", 4, "neu Lurker 4 x2", "sichtbar", "Lurker"),
    ("add Count 3 alias Merchant", 4, "add Count 3 hp 15", 'alias ""', "Count"),
    ("add Count 3\nset Count alias Merchant", 5, "set Count armour 2", 'alias ""', "Count"),
    ("add Count 3\nset Count alias Merchant", 5, "set Count armour 2", "public", "Count"),
    ("mark Ada Cursed secret", 4, "mark Ada Cursed rounds 2", "public", "Cursed"),
    ("mark Ada Cursde secret", 4, "mark Orc Cursed", "offen", "Cursed"),
    (TURN + "done; mark Orc Hexed secret", 8, "done; mark Orc Hexed damage 1", "public", "Hexed"),
]


def is_known(table, secret):
    return any(secret in content for content in given(table).values())


def played_back(table):
    return Table().play(render(table.history, FileType.FIGHT, players=False))


@pytest.mark.parametrize(("lines", "step", "correction", "lifting", "secret"), CASES)
@pytest.mark.parametrize("lifts", [False, True])
def test_a_secret_stays_unless_it_is_lifted(lines, step, correction, lifting, secret, lifts):
    table = Table(f"{CAST}{lines}\ncorrect {step} {correction} {lifting if lifts else ''}")
    assert is_known(table, secret) is lifts
    assert played_back(table).fight == table.fight


def test_what_was_open_beside_a_secret_stays_open():
    table = Table(CAST + "mark Ada Wet; mark Ada Cursed secret")
    table.play("correct 4 mark Ada Wet rounds 2; mark Ada Cursed")
    assert table.show(players=True)["combatants"]["Ada"]["conditions"] == ["Wet"]


def test_a_foreign_shout_keeps_its_language():
    table = Table(CAST + "Orc: shout (Orcish) Flea\ncorrect 4 shout Flee")
    assert not is_known(table, "Flee")
    assert is_known(table.play("correct 4 shout (Common) Flee"), "Flee")


def test_a_form_gives_all_values_and_so_lifts_what_it_leaves_out():
    table = Table("add Count 3 hidden alias Merchant\nset Count alias Pedlar armour 1")
    table.enter(Correct(2, Join(Profile("Count", 3))))
    table.enter(Correct(3, SetTraits((1,), {"armour": 1})))
    assert list(table.show(players=True)["combatants"]) == ["Count"]
    assert played_back(table).fight == table.fight


def test_an_alias_stays_lifted_in_the_export_of_a_correction_that_gives_an_ability():
    table = Table("add Count 3\nset Count alias Pedlar\ncorrect 3 set Count public ability Bite")
    assert table["Count"]["alias"] is None
    assert played_back(table).fight == table.fight
